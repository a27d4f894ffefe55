/** Lists the Python files of a folder: by `include`, `exclude` and `.gitignore`, and never those of an environment. */
import type { FileCache } from '../modules/files/file-cache.js';
import { FileError } from '../modules/files/file-system.js';
import { ancestorsOf, isPythonFile, isWithin, joinPath, parentOf } from '../modules/files/paths.js';
import type { Host } from '../modules/host.js';
import { isNotebookFile } from '../modules/notebook-file.js';
import { distinctProblems, type Problem } from '../modules/problem.js';
import { MYPY_FILES } from '../modules/settings/mypy/sections.js';
import { matchesAny, type PathMatcher, type PathPattern } from '../modules/settings/path-pattern.js';
import type { Settings } from '../modules/settings/settings.js';
import type { Pause } from '../program/query.js';
import { compareText } from '../program/subjects.js';
import { Gitignore } from './gitignore.js';
import type { Projects } from './projects.js';
import { holdsInstalledCode, isSourceFile, isSourceName, SKIPPED_NAME, sourcesBelow } from './source-kinds.js';

export interface SourceFiles {
  /** Sorted. */
  readonly files: readonly string[];
  /** Apart from the files, since their cells are the modules. */
  readonly notebooks: readonly string[];
  /** Paths that do not exist, folders that cannot be read and links that loop. */
  readonly problems: readonly Problem[];
  /** The folders whose settings chose the files, even if they chose none. */
  readonly roots: readonly string[];
  /** The named paths that `exclude` covers. */
  readonly excluded: readonly string[];
  /** The Python files that Git's rules hid. They are looked for only when this is called. */
  gitignored(): HiddenFiles;
}

export interface HiddenFiles {
  readonly files: readonly string[];
  /** False if the search gave up. */
  readonly isComplete: boolean;
}

/** Says why a file or a folder is not the project's to check. */
type Objector = (path: string) => Problem | undefined;

/** What holds within one folder of the walk. */
interface Filter {
  /** The nearest project's. What its `include` names is beyond the reach of Git's rules. */
  readonly settings: Settings;
  /** Undefined for all. */
  readonly include: readonly PathPattern[] | undefined;
  /** Those of the projects around it too. */
  readonly exclude: readonly PathMatcher[];
  readonly gitignore: Gitignore;
  /** The folder itself is ignored by Git, and is walked only for what `include` names in it. */
  readonly isHidden: boolean;
}

interface Visit {
  readonly folder: string;
  readonly real: string;
  readonly filter: Filter;
}

/** An ignored folder may hold millions of files of data, which must not slow a check. */
const MOST_HIDDEN_ENTRIES = 20_000;
const MOST_ENTRIES = 200_000;

export class SourceWalk {
  readonly #host: Host;
  readonly #files: FileCache;
  readonly #projects: Projects;
  readonly #objectionTo: Objector;
  readonly #found = new Set<string>();
  readonly #problems: Problem[] = [];
  /** Each linked folder waits until the rest is done, so that a folder is listed under its own name if it can be. */
  readonly #links: Visit[] = [];
  /** The folders that have yet to be entered, the next one last. */
  readonly #waiting: Visit[] = [];
  /** The real paths of the folders walked. */
  readonly #visited = new Set<string>();
  /** Two inner projects may include each other. */
  readonly #innerProjects = new Set<string>();
  readonly #roots = new Set<string>();
  readonly #excluded: string[] = [];
  readonly #hidden: { path: string; isFolder: boolean; filter: Filter }[] = [];

  constructor(host: Host, files: FileCache, projects: Projects, objectionTo: Objector = () => undefined) {
    this.#objectionTo = objectionTo;
    this.#host = host;
    this.#files = files;
    this.#projects = projects;
  }

  /** Adds what the settings of `folder` include. */
  addProject(folder: string): void {
    this.#roots.add(folder);
    this.#addIncluded(folder, this.#filterAt(folder, this.#exclusionsWithin(folder)));
  }

  /** Adds the rest of the folder's Python too. */
  addEverything(folder: string): void {
    this.addProject(folder);
    const budget = { entries: MOST_ENTRIES };
    for (const path of sourcesBelow(this.#files, folder, () => true, budget)) this.#found.add(path);
    if (budget.entries <= 0) this.#report(folder, 'has too many files for all unchecked ones to be searched', 'error');
  }

  /** Adds a file or a folder that the user named, whatever would have left it out. */
  addNamed(path: string): void {
    this.#addNamed(path, () => this.#exclusionsWithin(path));
  }

  /** As `addNamed`, unless the `exclude` of its project, or of one between it and `home`, covers it. */
  addUnlessExcluded(path: string, home: string): void {
    const folder = this.#files.kindOf(path) === 'folder' ? path : parentOf(path);
    const owners = [folder, ...ancestorsOf(folder).filter((above) => isWithin(home, above))];
    const settings = new Set(owners.map((each) => this.#projects.settingsAt(each)));
    const exclude = [...settings].flatMap(exclusionsOf);
    if (matchesAny(exclude, path, path === folder)) this.#excluded.push(path);
    else this.#addNamed(path, () => exclude);
  }

  finish(pause?: Pause): SourceFiles {
    while (this.#waiting.length + this.#links.length > 0) {
      pause?.();
      const next = this.#waiting.pop();
      const link = next ? undefined : this.#links.shift();
      if (next) this.#enter(next.folder, next.real, next.filter);
      else if (link && !this.#visited.has(link.real)) this.#walk(link.folder, link.real, link.filter);
    }
    const found = [...this.#found].sort().filter((path) => this.#isOwn(path));
    return {
      files: found.filter((path) => !isNotebookFile(path)),
      notebooks: found.filter(isNotebookFile),
      problems: distinctProblems(this.#problems).sort((a, b) => compareText(a.source, b.source)),
      roots: [...this.#roots].sort(),
      excluded: [...new Set(this.#excluded)].sort(),
      gitignored: () => this.#gitignored(),
    };
  }

  #addNamed(path: string, exclusions: () => readonly PathMatcher[]): void {
    const kind = this.#files.kindOf(path);
    if (kind === 'file') this.#found.add(path);
    else if (!kind) this.#report(path, 'no such file or folder', 'error');
    else {
      this.#roots.add(path);
      this.#start(path, this.#filterAt(path, exclusions()));
    }
  }

  #addIncluded(folder: string, outer: Filter): void {
    const { include, file } = outer.settings;
    if (!include?.value.length) {
      this.#start(folder, { ...outer, include: undefined });
      return;
    }
    // A folder that only inherits its settings gets its own share of what they include.
    const bases = include.value.map(({ base }) => this.#files.canonicalPath(base));
    const starts = file === undefined || parentOf(file) === folder ? bases : clipTo(folder, bases);
    for (const start of starts) {
      const kind = this.#files.kindOf(start);
      const owner = this.#projects.settingsAt(kind === 'folder' ? start : parentOf(start));
      const exclude = owner.file === file ? outer.exclude : [...outer.exclude, ...exclusionsOf(owner)];
      if (!kind || matchesAny(exclude, start, kind === 'folder')) continue;
      if (kind === 'file') this.#found.add(start);
      else this.#start(start, { ...outer, include: include.value, exclude, gitignore: this.#gitignoreAbove(start) });
    }
  }

  #start(folder: string, filter: Filter): void {
    this.#walk(folder, this.#files.fileSystem.realPath(folder), filter);
  }

  #walk(folder: string, real: string, outer: Filter): void {
    this.#visited.add(real);
    if (!this.#isOwn(folder)) return;
    const entries = this.#files.list(folder);
    if (entries instanceof FileError) {
      this.#report(folder, `cannot be read: ${entries.reason}`, outer.isHidden ? 'warning' : 'error');
      return;
    }
    const filter = { ...outer, gitignore: outer.gitignore.enter(folder) };
    const admitsGenerated = filter.settings.includeGenerated?.value && !filter.isHidden && entries.has('__init__.py');
    const inner: Visit[] = [];
    for (const name of [...entries.keys()].filter((each) => !SKIPPED_NAME.test(each)).sort()) {
      const [path, kind] = [joinPath(folder, name), entries.get(name)];
      if (kind === 'folder') inner.push({ folder: path, real: joinPath(real, name), filter });
      else if ((kind !== 'loop' && !isSourceName(name)) || !isWanted(filter, path)) continue;
      else if (!admitsGenerated && isGitignored(filter, path, path))
        this.#hidden.push({ path, isFolder: false, filter });
      else if (kind === 'file' && isSourceFile(this.#files, path)) this.#found.add(path);
      else if (kind === 'loop') this.#report(path, 'skipped a link that leads to itself', severityOfLink(name));
      else if (kind === 'broken' && isPythonFile(name))
        this.#report(path, 'skipped a link that leads nowhere', 'error');
    }
    for (const visit of inner.reverse()) this.#waiting.push(visit);
  }

  /** `unlinked` is what the folder's real path would be if it were no link. */
  #enter(folder: string, unlinked: string, outer: Filter): void {
    if (matchesAny(outer.exclude, folder, true)) return;
    const isHidden = isGitignored(outer, folder, `${folder}/`);
    if (isHidden && !outer.settings.include?.value.some((pattern) => pattern.mayMatchBelow(folder))) {
      this.#hidden.push({ path: folder, isFolder: true, filter: outer });
      return;
    }
    if (holdsInstalledCode(this.#files, folder)) return;
    const real = this.#files.realPathOf(folder);
    const settings = this.#ownSettingsOf(folder, outer);
    const exclude = settings ? [...outer.exclude, ...exclusionsOf(settings)] : outer.exclude;
    const filter = { ...outer, exclude, isHidden };
    if (real !== unlinked) {
      if (isWithin(real, unlinked)) this.#report(folder, 'skipped a link to a folder that holds it', 'warning');
      else this.#links.push({ folder, real, filter });
    } else if (settings && !isHidden && isWanted(outer, folder)) this.#enterProject(folder, { ...filter, settings });
    else this.#walk(folder, real, filter);
  }

  /** The settings of an inner project, if it has some. */
  #ownSettingsOf(folder: string, outer: Filter): Settings | undefined {
    const entries = this.#files.entriesOf(folder);
    if (!['pyrightconfig.json', ...MYPY_FILES].some((name) => entries.has(name))) return undefined;
    const settings = this.#projects.settingsAt(folder);
    return settings.file !== outer.settings.file && settings.file && parentOf(settings.file) === folder
      ? settings
      : undefined;
  }

  #enterProject(folder: string, filter: Filter): void {
    if (this.#innerProjects.has(folder)) return;
    this.#innerProjects.add(folder);
    this.#roots.add(folder);
    this.#addIncluded(folder, filter);
  }

  #filterAt(folder: string, exclude: readonly PathMatcher[]): Filter {
    const settings = this.#projects.settingsAt(folder);
    return { settings, include: undefined, exclude, gitignore: this.#gitignoreAbove(folder), isHidden: false };
  }

  /** Less those that would leave out the folder itself. */
  #exclusionsWithin(folder: string): PathMatcher[] {
    return exclusionsOf(this.#projects.settingsAt(folder)).filter((pattern) => !pattern.matches(folder, true));
  }

  #gitignoreAbove(folder: string): Gitignore {
    return Gitignore.above(this.#host, this.#files, folder, this.#projects.topOf(folder).path);
  }

  #gitignored(): HiddenFiles {
    const found = new Set<string>();
    const budget = { entries: MOST_HIDDEN_ENTRIES };
    for (const { path, isFolder, filter } of this.#hidden) {
      const admits = (below: string): boolean => !matchesAny(filter.exclude, below, true);
      if (!isFolder && isSourceFile(this.#files, path)) found.add(path);
      for (const file of isFolder ? sourcesBelow(this.#files, path, admits, budget) : [])
        if (isWanted(filter, file)) found.add(file);
    }
    return { files: [...found].filter((path) => !this.#found.has(path)).sort(), isComplete: budget.entries > 0 };
  }

  #isOwn(path: string): boolean {
    const objection = this.#objectionTo(path);
    if (objection) this.#problems.push(objection);
    return !objection;
  }

  #report(source: string, message: string, severity: Problem['severity']): void {
    this.#problems.push({ source, message, severity });
  }
}

function exclusionsOf({ exclude, excludeRegex }: Settings): PathMatcher[] {
  return [...(exclude?.value ?? []), ...(excludeRegex?.value ?? [])];
}

function isWanted({ include, exclude }: Filter, path: string): boolean {
  return (!include || matchesAny(include, path)) && !matchesAny(exclude, path);
}

/** `forGit` ends in a slash if it is a folder. */
function isGitignored({ settings, gitignore, isHidden }: Filter, path: string, forGit: string): boolean {
  return (isHidden || gitignore.ignores(forGit)) && !matchesAny(settings.include?.value ?? [], path);
}

/** It is an error if it may hide code. */
function severityOfLink(name: string): Problem['severity'] {
  return isPythonFile(name) ? 'error' : 'warning';
}

/** The parts of `paths` that lie within `folder`. */
function clipTo(folder: string, paths: readonly string[]): string[] {
  return paths.map((path) => (isWithin(path, folder) ? folder : path)).filter((path) => isWithin(folder, path));
}
