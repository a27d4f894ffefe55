/**
 * The projects of a workspace: made on first use, and kept while their configuration holds. A file's owner follows from
 * its path and the disk, and never from which projects happen to be loaded.
 */
import { type Configuration, configure, readSettings, type Site } from '../modules/configuration.js';
import { isLibraryFolder } from '../modules/environments/installation.js';
import { uvScriptEnvironment } from '../modules/environments/uv.js';
import {
  ancestorsOf,
  baseName,
  isAbsolute,
  isPythonFile,
  isWithin,
  joinPath,
  parentOf,
} from '../modules/files/paths.js';
import type { Host } from '../modules/host.js';
import { closestSearchPath } from '../modules/module-identity.js';
import { scriptMetadataOf } from '../modules/script-metadata.js';
import { originOf } from '../modules/search-path.js';
import type { CommandLine } from '../modules/settings/command-line.js';
import type { Reader, Table } from '../modules/settings/documents.js';
import type { Settings } from '../modules/settings/settings.js';
import { readMypySettingsIn, readSettingsIn } from '../modules/settings/settings-file.js';
import { withinRange } from '../modules/settings/target-choice.js';
import { baselineFolders, findBaseline } from './baseline.js';
import { Project, type Surroundings } from './project.js';
import { findTop, NO_PROJECT, type Root, rootsBetween } from './project-roots.js';
import { SourceWalk } from './source-files.js';

/** What the user has said of the workspace. */
export interface Choices {
  folders: readonly string[];
  /** By workspace folder; under undefined for all the others. */
  readonly editorSettings: Map<string | undefined, Table>;
  readonly python: string | undefined;
  readonly commandLine: CommandLine | undefined;
  readonly workingFolder: string | undefined;
  /** Sorted, so that a folder comes before those inside it. */
  namedPaths: readonly string[];
}

/** Which project owns a folder. */
interface Placement {
  readonly key: string;
  readonly site: Site;
  readonly executionRoot?: string;
  readonly reason: string;
}

interface Loaded {
  readonly project: Project;
  /** A folder that it owns, from which it can be placed again. */
  readonly folder: string;
  readonly script: Site['script'];
  readonly configuration: Configuration;
}

export class Projects {
  readonly #host: Host;
  readonly #surroundings: Surroundings;
  readonly #choices: Choices;
  readonly #loaded = new Map<string, Loaded>();
  readonly #owners = new Map<string, Project>();
  readonly #settings = new Map<string, Settings>();
  readonly #roots = new Map<string, Root[]>();
  readonly #tops = new Map<string, Root>();
  /** What each script's metadata came to when it was given an owner. */
  readonly #scripts = new Map<string, Site['script']>();

  constructor(host: Host, surroundings: Surroundings, choices: Choices) {
    this.#host = host;
    this.#surroundings = surroundings;
    this.#choices = choices;
  }

  get loaded(): Project[] {
    return [...this.#loaded.values()].map(({ project }) => project);
  }

  /** `path` is canonical. */
  ownerOf(path: string): Project {
    return remembered(this.#owners, path, () => this.#findOwner(this.#surroundings.notebooks.notebookOf(path) ?? path));
  }

  /** The settings that govern a folder, with no search for its environment. */
  settingsAt(folder: string): Settings {
    return this.#settingsOf(this.#siteOf(this.#rootsOf(folder)));
  }

  /** The root of the project around `folder` if that has settings, which say what it includes; or else `folder`. */
  settingsRootOf(folder: string): string {
    if (this.#namedRoot) return this.#namedRoot;
    return this.settingsAt(folder).file ? this.#rootsOf(folder)[0]!.path : folder;
  }

  topOf(folder: string): Root {
    const { workingFolder, namedPaths } = this.#choices;
    const path = this.#workspaceFolderOf(folder);
    if (path) return { path, reason: 'the workspace folder' };
    if (this.#namedRoot && isWithin(this.#namedRoot, folder))
      return { path: this.#namedRoot, reason: 'named by --project' };
    const named = namedPaths
      .filter((each) => isWithin(each, folder))
      .map((each) => ({ path: each, reason: 'the folder that was named' }));
    const working = workingFolder ? [{ path: workingFolder, reason: 'the working folder' }] : [];
    // Reading settings is costly, and all the folders of a project have the same roots around them.
    const choose = (marked: readonly Root[]): Root =>
      remembered(this.#tops, marked[0]!.path, () => {
        const having = (read: typeof readSettingsIn) => marked.find((root) => read(this.#reader(), root.path));
        return marked.length === 1 ? marked[0]! : (having(readSettingsIn) ?? having(readMypySettingsIn) ?? marked[0]!);
      });
    return findTop(this.#surroundings.files, folder, [...working, ...named], choose);
  }

  /** Whether an edit has given a script other metadata, and so perhaps another owner. */
  isScriptChanged(path: string): boolean {
    if (!this.#scripts.has(path) && !this.#owners.has(path)) return false;
    return JSON.stringify(this.#scripts.get(path)) !== JSON.stringify(this.#scriptAt(path));
  }

  /** Places and configures every project again, and returns whether any came out differently. */
  reconsider(): boolean {
    let hasChanged = [...this.#scripts.keys()].some((path) => this.isScriptChanged(path));
    for (const memo of [this.#owners, this.#settings, this.#roots, this.#tops]) memo.clear();
    if (hasChanged) this.#scripts.clear();
    const before = [...this.#loaded];
    this.#loaded.clear();
    for (const [key, loaded] of before) {
      const placement = this.#place(loaded.folder, loaded.script);
      const configuration = placement.key === key ? this.#configure(placement) : undefined;
      const { files } = this.#surroundings;
      const hasSameBaseline = loaded.project.baseline === findBaseline(files, baselineFolders(files, loaded.project));
      if (hasSameBaseline && JSON.stringify(configuration) === JSON.stringify(loaded.configuration)) {
        this.#loaded.set(key, loaded);
        loaded.project.noteNewLayout();
      } else {
        hasChanged = true;
        if (configuration) this.#load(placement, loaded.folder, configuration);
      }
    }
    return hasChanged;
  }

  /** Forgets the projects within a folder that has left the workspace. */
  unload(folder: string): void {
    for (const [key, { project }] of this.#loaded) if (isWithin(folder, project.root)) this.#loaded.delete(key);
  }

  get #namedRoot(): string | undefined {
    const project = this.#choices.commandLine?.project;
    return project && this.#surroundings.files.kindOf(project) !== 'folder' ? parentOf(project) : project;
  }

  #findOwner(path: string): Project {
    const { folders, workingFolder } = this.#choices;
    const home = folders[0] ?? workingFolder ?? ancestorsOf(this.#host.typeshed).at(-1)!;
    if (!isAbsolute(path) || isWithin(this.#host.typeshed, path)) return this.#projectIn(home);
    const { files } = this.#surroundings;
    // The listing is at hand for a source, and saves a look at each.
    const kind = isPythonFile(path) ? files.entriesOf(parentOf(path)).get(baseName(path)) : files.kindOf(path);
    const isFolder = folders.includes(path) || kind === 'folder';
    const folder = isFolder ? path : parentOf(path);
    const ownerIn = (place: string): Project => (isFolder ? this.#projectIn(place) : this.#ownerOfSource(path, place));
    if (this.#isOwnCode(path)) return ownerIn(folder);
    return this.#userOf(path) ?? ownerIn(this.#isStray(folder) ? home : folder);
  }

  /** To a server, what lies in no project is the workspace's: Pylance names a stub `file:///__stub_1.pyi`. */
  #isStray(folder: string): boolean {
    const { folders, workingFolder } = this.#choices;
    return folders.length > 0 && workingFolder === undefined && this.topOf(folder).reason === NO_PROJECT;
  }

  #isOwnCode(path: string): boolean {
    const library = ancestorsOf(path).find(isLibraryFolder);
    if (!library && this.#choices.folders.length === 0) return true;
    const folder = this.#workspaceFolderOf(path) ?? this.#choices.namedPaths.findLast((named) => isWithin(named, path));
    return folder !== undefined && (!library || isWithin(library, folder));
  }

  /** The first project whose imports can reach a `path` that is not its own code. */
  #userOf(path: string): Project | undefined {
    const isOutside = this.#workspaceFolderOf(path) === undefined;
    for (const folder of this.#foldersThatMayUse(path)) {
      const project = this.#projectIn(folder);
      const place = closestSearchPath(project.searchPaths, path);
      // An extra path may lead out of the workspace. A loose project must not capture the files of another.
      if (place && (originOf(place.kind) !== 'project' || (isOutside && this.#workspaceFolderOf(project.root))))
        return project;
    }
    return undefined;
  }

  /** The folder that holds its environment, those of the workspace, and then each that has sources. */
  *#foldersThatMayUse(path: string): Generator<string> {
    const { files } = this.#surroundings;
    const { folders, workingFolder } = this.#choices;
    const prefix = ancestorsOf(path)
      .slice(1)
      .find((above) => files.kindOf(joinPath(above, 'pyvenv.cfg')));
    if (prefix) yield parentOf(prefix);
    yield* folders;
    if (workingFolder) yield workingFolder;
    const walk = new SourceWalk(this.#host, files, this);
    for (const folder of folders) walk.addProject(folder);
    yield* new Set(walk.finish().files.map(parentOf));
  }

  /** A script stays with its project unless it has an environment of its own, or cannot run on the project's Python. */
  #ownerOfSource(path: string, folder: string): Project {
    const [project, script] = [this.#projectIn(folder), this.#scriptAt(path)];
    if (!script) return project;
    this.#scripts.set(path, script);
    const shared = { value: project.target.version, reason: '' };
    const isApart = script.prefix !== undefined || withinRange(shared, script.versions) !== shared;
    return isApart ? this.#projectIn(folder, script) : project;
  }

  #scriptAt(path: string): Site['script'] {
    const metadata = scriptMetadataOf(this.#host, this.#surroundings.files, path);
    return metadata && { versions: metadata.versions, prefix: uvScriptEnvironment(this.#reader(), path) };
  }

  #projectIn(folder: string, script?: Site['script']): Project {
    const placement = this.#place(folder, script);
    return this.#loaded.get(placement.key)?.project ?? this.#load(placement, folder, this.#configure(placement));
  }

  #configure({ site, executionRoot }: Placement): Configuration {
    return configure(this.#host, this.#surroundings.files, site, executionRoot);
  }

  #load({ key, site, reason }: Placement, folder: string, configuration: Configuration): Project {
    const project = new Project(this.#surroundings, configuration, reason);
    this.#loaded.set(key, { project, folder, script: site.script, configuration });
    return project;
  }

  #place(folder: string, script: Site['script']): Placement {
    const placement = this.#placeFolder(folder);
    const { key, site } = placement;
    return script ? { ...placement, key: `${key}\0${JSON.stringify(script)}`, site: { ...site, script } } : placement;
  }

  #placeFolder(folder: string): Placement {
    const roots = this.#rootsOf(folder);
    const site = this.#siteOf(roots);
    const { executionEnvironments, file } = this.#settingsOf(site);
    const part = executionEnvironments?.value.find(({ root }) => isWithin(root, folder));
    if (!part) return { key: site.root, site, reason: roots[0]!.reason };
    // An execution environment belongs to the project whose settings declare it, whatever lies between.
    const declaring = this.#siteOf(roots.slice(roots.findIndex(({ path }) => path === parentOf(file!))));
    const reason = `an execution environment in ${executionEnvironments!.source}`;
    return { key: `${declaring.root}\0${part.root}`, site: declaring, executionRoot: part.root, reason };
  }

  #rootsOf(folder: string): Root[] {
    return remembered(this.#roots, folder, () => {
      const roots = rootsBetween(this.#surroundings.files, this.topOf(folder), folder);
      // What lies around a root must be the same from wherever within it we look, as from a repository of its own.
      return roots[0]!.path === folder ? roots : this.#rootsOf(roots[0]!.path);
    });
  }

  #siteOf(roots: readonly Root[]): Site {
    const { folders, editorSettings, python, commandLine } = this.#choices;
    const paths = roots.map(({ path }) => path);
    return {
      root: paths[0]!,
      enclosing: paths.slice(1),
      workspaceFolders: folders,
      editorSettings: editorSettings.get(paths.at(-1)) ?? editorSettings.get(undefined) ?? {},
      python,
      commandLine,
    };
  }

  #settingsOf(site: Site): Settings {
    return remembered(this.#settings, site.root, () => readSettings(this.#reader(), site));
  }

  #workspaceFolderOf(path: string): string | undefined {
    return ancestorsOf(path).find((above) => this.#choices.folders.includes(above));
  }

  /** Its problems are dropped: `configure` meets them again and keeps them. */
  #reader(): Reader {
    return { host: this.#host, files: this.#surroundings.files, problems: [] };
  }
}

function remembered<Value>(memo: Map<string, Value>, key: string, compute: () => Value): Value {
  if (!memo.has(key)) memo.set(key, compute());
  return memo.get(key)!;
}
