/** The projects of a workspace: made on first use, kept while their configuration holds, and found by a path. */
import { type Configuration, configure, readSettings, type Site } from '../modules/configuration.js';
import { ancestorsOf, isAbsolute, isWithin, parentOf } from '../modules/files/paths.js';
import type { Host } from '../modules/host.js';
import { closestSearchPath } from '../modules/module-identity.js';
import { originOf } from '../modules/search-path.js';
import type { Reader, Table } from '../modules/settings/documents.js';
import type { Settings } from '../modules/settings/settings.js';
import { Project, type Surroundings } from './project.js';
import { findTop, isLibraryFolder, type Root, rootsBetween } from './project-roots.js';

/** What the user has said of the workspace. */
export interface Choices {
  folders: readonly string[];
  /** By workspace folder; under undefined for all the others. */
  readonly editorSettings: Map<string | undefined, Table>;
  readonly python: string | undefined;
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
  readonly configuration: Configuration;
}

export class Projects {
  readonly #host: Host;
  readonly #surroundings: Surroundings;
  readonly #choices: Choices;
  readonly #loaded = new Map<string, Loaded>();
  readonly #owners = new Map<string, Project>();
  readonly #settings = new Map<string, Settings>();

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
    let owner = this.#owners.get(path);
    if (!owner) {
      owner = this.#findOwner(this.#surroundings.notebooks.notebookOf(path) ?? path);
      this.#owners.set(path, owner);
    }
    return owner;
  }

  /** The settings that govern a folder, with no search for its environment. */
  settingsAt(folder: string): Settings {
    return this.#settingsOf(this.#siteOf(this.#rootsOf(folder)));
  }

  topOf(folder: string): Root {
    const { workingFolder, namedPaths } = this.#choices;
    const path = this.#workspaceFolderOf(folder);
    if (path) return { path, reason: 'the workspace folder' };
    const named = namedPaths.map((each) => ({ path: each, reason: 'the folder that was named' }));
    const working = workingFolder ? [{ path: workingFolder, reason: 'the working folder' }] : [];
    return findTop(this.#reader(), folder, [...working, ...named]);
  }

  /** Places and configures every project again, and returns whether any came out differently. */
  reconsider(): boolean {
    this.#owners.clear();
    this.#settings.clear();
    const before = [...this.#loaded];
    this.#loaded.clear();
    let hasChanged = false;
    for (const [key, loaded] of before) {
      const placement = this.#place(loaded.folder);
      const configuration = placement.key === key ? this.#configure(placement) : undefined;
      if (JSON.stringify(configuration) === JSON.stringify(loaded.configuration)) {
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

  #findOwner(path: string): Project {
    const { folders, workingFolder } = this.#choices;
    const home = folders[0] ?? workingFolder ?? ancestorsOf(this.#host.typeshed).at(-1)!;
    if (!isAbsolute(path)) return this.#projectIn(home);
    if (isWithin(this.#host.typeshed, path)) return this.#userOf(path) ?? this.#projectIn(home);
    const isFolder = folders.includes(path) || this.#surroundings.files.kindOf(path) === 'folder';
    return (
      (this.#isOwnCode(path) ? undefined : this.#userOf(path)) ?? this.#projectIn(isFolder ? path : parentOf(path))
    );
  }

  #isOwnCode(path: string): boolean {
    const folder = this.#workspaceFolderOf(path) ?? this.#choices.namedPaths.findLast((named) => isWithin(named, path));
    return (
      folder !== undefined && !ancestorsOf(path).some((above) => isLibraryFolder(above) && !isWithin(above, folder))
    );
  }

  /** A project whose imports can reach a `path` outside it; by preference, one whose imports have. */
  #userOf(path: string): Project | undefined {
    const candidates = new Set([...this.#choices.folders.map((folder) => this.#projectIn(folder)), ...this.loaded]);
    const users = [...candidates].filter(({ root, searchPaths }) => {
      const place = closestSearchPath(searchPaths, path);
      if (!place || originOf(place.kind) !== 'project') return place !== undefined;
      // An extra path may lead out of the workspace. A loose project must not capture the files of another.
      return this.#workspaceFolderOf(root) !== undefined && this.#workspaceFolderOf(path) === undefined;
    });
    return users.find(({ finder }) => finder.hasLocated(path)) ?? users[0];
  }

  #projectIn(folder: string): Project {
    const placement = this.#place(folder);
    return this.#loaded.get(placement.key)?.project ?? this.#load(placement, folder, this.#configure(placement));
  }

  #configure({ site, executionRoot }: Placement): Configuration {
    return configure(this.#host, this.#surroundings.files, site, executionRoot);
  }

  #load({ key, reason }: Placement, folder: string, configuration: Configuration): Project {
    const project = new Project(this.#surroundings, configuration, reason);
    this.#loaded.set(key, { project, folder, configuration });
    return project;
  }

  #place(folder: string): Placement {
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
    return rootsBetween(this.#surroundings.files, this.topOf(folder), folder);
  }

  #siteOf(roots: readonly Root[]): Site {
    const { folders, editorSettings, python } = this.#choices;
    const paths = roots.map(({ path }) => path);
    return {
      root: paths[0]!,
      enclosing: paths.slice(1),
      workspaceFolders: folders,
      editorSettings: editorSettings.get(paths.at(-1)) ?? editorSettings.get(undefined) ?? {},
      python,
    };
  }

  #settingsOf(site: Site): Settings {
    let settings = this.#settings.get(site.root);
    if (!settings) {
      settings = readSettings(this.#reader(), site);
      this.#settings.set(site.root, settings);
    }
    return settings;
  }

  #workspaceFolderOf(path: string): string | undefined {
    return ancestorsOf(path).find((above) => this.#choices.folders.includes(above));
  }

  /** Its problems are dropped: `configure` meets them again and keeps them. */
  #reader(): Reader {
    return { host: this.#host, files: this.#surroundings.files, problems: [] };
  }
}
