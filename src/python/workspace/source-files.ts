/** Lists the Python files of a folder: by `include`, `exclude` and `.gitignore`, and never those of an environment. */
import type { Ignore } from 'ignore';
import { isEnvironmentFolder } from '../modules/environments/installation.js';
import type { FileCache } from '../modules/files/file-cache.js';
import { FileError } from '../modules/files/file-system.js';
import { ancestorsOf, isPythonFile, isWithin, joinPath, parentOf, relativePath } from '../modules/files/paths.js';
import type { Host } from '../modules/host.js';
import type { Problem } from '../modules/problem.js';
import { matchesAny, type PathPattern } from '../modules/settings/path-pattern.js';
import type { Settings } from '../modules/settings/settings.js';
import { isLibraryFolder } from './project-roots.js';
import type { Projects } from './projects.js';

export interface SourceFiles {
  /** Sorted. */
  readonly files: readonly string[];
  /** Paths that do not exist, folders that cannot be read and links that loop. */
  readonly problems: readonly Problem[];
}

interface Gitignore {
  readonly folder: string;
  readonly rules: Ignore;
}

/** What holds within one folder of the walk. */
interface Filter {
  readonly settingsFile: string | undefined;
  readonly include: readonly PathPattern[] | undefined;
  readonly exclude: readonly PathPattern[];
  /** Outermost first. */
  readonly gitignores: readonly Gitignore[];
}

export class SourceWalk {
  readonly #host: Host;
  readonly #files: FileCache;
  readonly #projects: Projects;
  readonly #found = new Set<string>();
  readonly #problems: Problem[] = [];
  /** Each linked folder waits until the rest is done, so that a folder is listed under its own name if it can be. */
  readonly #links: { folder: string; real: string; filter: Filter }[] = [];
  readonly #visited = new Set<string>();

  constructor(host: Host, files: FileCache, projects: Projects) {
    this.#host = host;
    this.#files = files;
    this.#projects = projects;
  }

  /** Adds what the settings of `folder` include. */
  addProject(folder: string): void {
    const settings = this.#projects.settingsAt(folder);
    this.#addIncluded(
      settings,
      { ...this.#filterAt(folder, settings), exclude: settings.exclude?.value ?? [] },
      folder,
    );
  }

  /** Adds a file or a folder that the user named, whatever would have left it out. */
  addNamed(path: string): void {
    const kind = this.#files.kindOf(path);
    if (kind === 'file') this.#found.add(path);
    else if (kind === 'folder') this.#start(path, this.#filterAt(path, this.#projects.settingsAt(path)));
    else this.#problems.push({ source: path, message: 'no such file or folder' });
  }

  finish(): SourceFiles {
    for (const { folder, real, filter } of this.#links) if (!this.#visited.has(real)) this.#walk(folder, real, filter);
    const problems = new Map(this.#problems.map((problem) => [problem.source + problem.message, problem]));
    return { files: [...this.#found].sort(), problems: [...problems.values()] };
  }

  #addIncluded({ include, file }: Settings, outer: Filter, folder: string): void {
    if (!include?.value.length) {
      this.#start(folder, { ...outer, include: undefined });
      return;
    }
    const ownsSettings = file === undefined || parentOf(file) === folder;
    for (const { base } of include.value) {
      const start = this.#files.canonicalPath(!ownsSettings && isWithin(base, folder) ? folder : base);
      if ((!ownsSettings && !isWithin(folder, start)) || matchesAny(outer.exclude, start)) continue;
      const kind = this.#files.kindOf(start);
      if (kind === 'file') this.#found.add(start);
      else if (kind) this.#start(start, { ...outer, include: include.value, gitignores: this.#gitignoresAbove(start) });
      else this.#problems.push({ source: include.source, key: include.key, message: `${base} does not exist` });
    }
  }

  #start(folder: string, filter: Filter): void {
    this.#walk(folder, this.#files.fileSystem.realPath(folder), filter);
  }

  #walk(folder: string, real: string, outer: Filter): void {
    this.#visited.add(real);
    const entries = this.#files.list(folder);
    if (entries instanceof FileError) {
      this.#problems.push({ source: folder, message: `cannot be read: ${entries.reason}` });
      return;
    }
    const filter = {
      ...outer,
      gitignores: [...outer.gitignores, ...(entries.has('.gitignore') ? this.#gitignoreIn(folder) : [])],
    };
    for (const name of [...entries.keys()].sort()) {
      const [path, kind] = [joinPath(folder, name), entries.get(name)];
      if (name.startsWith('.') || (kind !== 'folder' && kind !== 'loop' && !isPythonFile(name))) continue;
      if (matchesAny(filter.exclude, path) || isIgnored(filter.gitignores, kind === 'folder' ? `${path}/` : path))
        continue;
      if (kind === 'folder') this.#enter(path, joinPath(real, name), filter);
      else if (filter.include && !matchesAny(filter.include, path)) continue;
      else if (kind === 'file') this.#found.add(path);
      else
        this.#problems.push({
          source: path,
          message: `a link that leads ${kind === 'loop' ? 'to itself' : 'nowhere'}`,
        });
    }
  }

  /** `expected` is the folder's real path unless it is a link. */
  #enter(folder: string, expected: string, filter: Filter): void {
    if (/\/(?:node_modules|__pycache__)$/.test(folder) || isLibraryFolder(folder)) return;
    const entries = this.#files.entriesOf(folder);
    if (isEnvironmentFolder(entries)) return;
    const real = this.#files.fileSystem.realPath(folder);
    if (real !== expected) {
      if (isWithin(real, expected))
        this.#problems.push({ source: folder, message: 'a link to a folder that holds it' });
      else this.#links.push({ folder, real, filter });
      return;
    }
    const mayHaveSettings = entries.has('pyproject.toml') || entries.has('pyrightconfig.json');
    const settings = mayHaveSettings ? this.#projects.settingsAt(folder) : undefined;
    if (!settings || settings.file === filter.settingsFile) this.#walk(folder, real, filter);
    else if (!filter.include || matchesAny(filter.include, folder)) this.#enterProject(folder, settings, filter);
    else this.#walk(folder, real, filter);
  }

  #enterProject(folder: string, settings: Settings, outer: Filter): void {
    if (this.#visited.has(`project:${folder}`)) return;
    this.#visited.add(`project:${folder}`);
    const exclude = [...outer.exclude, ...(settings.exclude?.value ?? [])];
    this.#addIncluded(settings, { ...outer, settingsFile: settings.file, exclude }, folder);
  }

  /** The filter for a walk that starts at `folder`, less the rules that would leave out the folder itself. */
  #filterAt(folder: string, settings: Settings): Filter {
    return {
      settingsFile: settings.file,
      include: undefined,
      exclude: (settings.exclude?.value ?? []).filter((pattern) => !pattern.matches(folder)),
      gitignores: this.#gitignoresAbove(folder),
    };
  }

  #gitignoresAbove(folder: string): Gitignore[] {
    const ancestors = ancestorsOf(folder);
    const top =
      ancestors.find((above) => this.#files.kindOf(joinPath(above, '.git'))) ?? this.#projects.topOf(folder).path;
    const above = ancestors.slice(1, ancestors.indexOf(top) + 1).reverse();
    return above
      .flatMap((each) => this.#gitignoreIn(each))
      .filter((gitignore) => !isIgnored([gitignore], `${folder}/`));
  }

  #gitignoreIn(folder: string): Gitignore[] {
    const text = this.#files.textOf(joinPath(folder, '.gitignore'));
    if (!text) return [];
    const ignorecase = !this.#files.fileSystem.isCaseSensitive;
    return [{ folder, rules: this.#host.parsers.gitignore({ ignorecase }).add(text) }];
  }
}

/** The innermost file with an opinion decides. A folder's `path` ends in a slash. */
function isIgnored(gitignores: readonly Gitignore[], path: string): boolean {
  for (const { folder, rules } of gitignores.toReversed()) {
    const { ignored, unignored } = rules.test(relativePath(folder, path));
    if (ignored || unignored) return ignored;
  }
  return false;
}
