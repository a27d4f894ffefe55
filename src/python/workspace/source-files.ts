/** Lists the Python files of a folder: by `include`, `exclude` and `.gitignore`, and never those of an environment. */
import { isEnvironmentFolder } from '../modules/environments/installation.js';
import type { FileCache } from '../modules/files/file-cache.js';
import { FileError } from '../modules/files/file-system.js';
import { isPythonFile, isWithin, joinPath, parentOf } from '../modules/files/paths.js';
import type { Host } from '../modules/host.js';
import { distinctProblems, type Problem } from '../modules/problem.js';
import { matchesAny, type PathPattern } from '../modules/settings/path-pattern.js';
import type { Settings } from '../modules/settings/settings.js';
import { Gitignore } from './gitignore.js';
import { isLibraryFolder } from './project-roots.js';
import type { Projects } from './projects.js';

export interface SourceFiles {
  /** Sorted. */
  readonly files: readonly string[];
  /** Paths that do not exist, folders that cannot be read and links that loop. */
  readonly problems: readonly Problem[];
}

/** What holds within one folder of the walk. */
interface Filter {
  readonly settingsFile: string | undefined;
  readonly include: readonly PathPattern[] | undefined;
  readonly exclude: readonly PathPattern[];
  readonly gitignore: Gitignore;
}

/** Hidden names, other languages' packages and caches. */
const SKIPPED_NAME = /^(?:\.|node_modules$|__pycache__$)/;

export class SourceWalk {
  readonly #host: Host;
  readonly #files: FileCache;
  readonly #projects: Projects;
  readonly #found = new Set<string>();
  readonly #problems: Problem[] = [];
  /** Each linked folder waits until the rest is done, so that a folder is listed under its own name if it can be. */
  readonly #links: { folder: string; real: string; filter: Filter }[] = [];
  /** The real paths of the folders walked. */
  readonly #visited = new Set<string>();
  /** Two inner projects may include each other. */
  readonly #innerProjects = new Set<string>();

  constructor(host: Host, files: FileCache, projects: Projects) {
    this.#host = host;
    this.#files = files;
    this.#projects = projects;
  }

  /** Adds what the settings of `folder` include. */
  addProject(folder: string): void {
    const settings = this.#projects.settingsAt(folder);
    this.#addIncluded(folder, settings, this.#filterAt(folder, settings));
  }

  /** Adds a file or a folder that the user named, whatever would have left it out. */
  addNamed(path: string): void {
    const kind = this.#files.kindOf(path);
    if (kind === 'file') this.#found.add(path);
    else if (kind === 'folder') this.#start(path, this.#filterAt(path, this.#projects.settingsAt(path)));
    else this.#report(path, 'no such file or folder');
  }

  finish(): SourceFiles {
    for (const { folder, real, filter } of this.#links) if (!this.#visited.has(real)) this.#walk(folder, real, filter);
    return { files: [...this.#found].sort(), problems: distinctProblems(this.#problems) };
  }

  #addIncluded(folder: string, { include, file }: Settings, outer: Filter): void {
    if (!include?.value.length) {
      this.#start(folder, { ...outer, include: undefined });
      return;
    }
    // A folder that only inherits its settings gets its own share of what they include.
    const bases = include.value.map(({ base }) => this.#files.canonicalPath(base));
    const starts = file === undefined || parentOf(file) === folder ? bases : clipTo(folder, bases);
    for (const start of starts.filter((path) => !matchesAny(outer.exclude, path))) {
      const kind = this.#files.kindOf(start);
      if (kind === 'file') this.#found.add(start);
      else if (kind) this.#start(start, { ...outer, include: include.value, gitignore: this.#gitignoreAbove(start) });
      else this.#problems.push({ source: include.source, key: include.key, message: `${start} does not exist` });
    }
  }

  #start(folder: string, filter: Filter): void {
    this.#walk(folder, this.#files.fileSystem.realPath(folder), filter);
  }

  #walk(folder: string, real: string, outer: Filter): void {
    this.#visited.add(real);
    const entries = this.#files.list(folder);
    if (entries instanceof FileError) {
      this.#report(folder, `cannot be read: ${entries.reason}`);
      return;
    }
    const filter = { ...outer, gitignore: outer.gitignore.enter(folder) };
    for (const name of [...entries.keys()].filter((each) => !SKIPPED_NAME.test(each)).sort()) {
      const [path, kind] = [joinPath(folder, name), entries.get(name)];
      if (kind === 'folder') this.#enter(path, joinPath(real, name), filter);
      else if ((kind !== 'loop' && !isPythonFile(name)) || !admitsFile(filter, path)) continue;
      else if (kind === 'file') this.#found.add(path);
      else this.#report(path, `a link that leads ${kind === 'loop' ? 'to itself' : 'nowhere'}`);
    }
  }

  /** `unlinked` is what the folder's real path would be if it were no link. */
  #enter(folder: string, unlinked: string, filter: Filter): void {
    if (matchesAny(filter.exclude, folder) || filter.gitignore.ignores(`${folder}/`)) return;
    if (isLibraryFolder(folder) || isEnvironmentFolder(this.#files.entriesOf(folder))) return;
    const real = this.#files.fileSystem.realPath(folder);
    const settings = real === unlinked ? this.#ownSettingsOf(folder, filter) : undefined;
    if (settings) this.#enterProject(folder, settings, filter);
    else if (real === unlinked) this.#walk(folder, real, filter);
    else if (isWithin(real, unlinked)) this.#report(folder, 'a link to a folder that holds it');
    else this.#links.push({ folder, real, filter });
  }

  /** The settings of an inner project, if it has some and all of it is included. */
  #ownSettingsOf(folder: string, { include, settingsFile }: Filter): Settings | undefined {
    const entries = this.#files.entriesOf(folder);
    if (!entries.has('pyproject.toml') && !entries.has('pyrightconfig.json')) return undefined;
    const settings = this.#projects.settingsAt(folder);
    return settings.file !== settingsFile && (!include || matchesAny(include, folder)) ? settings : undefined;
  }

  #enterProject(folder: string, settings: Settings, outer: Filter): void {
    if (this.#innerProjects.has(folder)) return;
    this.#innerProjects.add(folder);
    const exclude = [...outer.exclude, ...(settings.exclude?.value ?? [])];
    this.#addIncluded(folder, settings, { ...outer, settingsFile: settings.file, exclude });
  }

  /** The filter for a walk that starts at `folder`, less the rules that would leave out the folder itself. */
  #filterAt(folder: string, settings: Settings): Filter {
    return {
      settingsFile: settings.file,
      include: undefined,
      exclude: (settings.exclude?.value ?? []).filter((pattern) => !pattern.matches(folder)),
      gitignore: this.#gitignoreAbove(folder),
    };
  }

  #gitignoreAbove(folder: string): Gitignore {
    return Gitignore.above(this.#host, this.#files, folder, this.#projects.topOf(folder).path);
  }

  #report(source: string, message: string): void {
    this.#problems.push({ source, message });
  }
}

function admitsFile({ include, exclude, gitignore }: Filter, path: string): boolean {
  return (!include || matchesAny(include, path)) && !matchesAny(exclude, path) && !gitignore.ignores(path);
}

/** The parts of `paths` that lie within `folder`. */
function clipTo(folder: string, paths: readonly string[]): string[] {
  return paths.map((path) => (isWithin(path, folder) ? folder : path)).filter((path) => isWithin(folder, path));
}
