/** One project under one configuration. A change of configuration makes a new `Project`, so none should be kept. */

import { switchesIn } from '../check/directives.js';
import { FRAMEWORKS } from '../frameworks/all.js';
import { isCell, savedCellOf } from '../modules/cells.js';
import type { Configuration } from '../modules/configuration.js';
import { distributionsIn, entryModulesOf } from '../modules/distributions.js';
import type { Environment } from '../modules/environments/discovery.js';
import type { FileCache } from '../modules/files/file-cache.js';
import { isWithin } from '../modules/files/paths.js';
import type { Host } from '../modules/host.js';
import { ImportResolver } from '../modules/import-resolver.js';
import { type Problem, unquoted } from '../modules/problem.js';
import { type ScriptMetadata, scriptMetadataOf } from '../modules/script-metadata.js';
import type { SearchPath } from '../modules/search-path.js';
import type { Settings } from '../modules/settings/settings.js';
import { fileChanged, fileRemoved, importsChanged } from '../program/changes.js';
import { createEngine, type Engine } from '../program/engine.js';
import type { Pause } from '../program/query.js';
import type { Target } from '../syntax/target.js';
import { type Baseline, baselineFolders, findBaseline } from './baseline.js';
import type { Notebooks } from './notebooks.js';
import { settingsProblemsOf } from './settings-problems.js';
import type { SourceFiles, SourceWalk } from './source-files.js';

/** What the projects of a workspace share. */
export interface Surroundings {
  readonly host: Host;
  readonly files: FileCache;
  readonly notebooks: Notebooks;

  /** One that has yet to be given anything to list. */
  newWalk(): SourceWalk;
  projectOf(path: string): Project;
  veils(project: Project, path: string): boolean;
}

export class Project {
  readonly root: string;
  readonly settings: Settings;
  readonly environment: Environment | undefined;
  readonly installer: Configuration['installer'];
  /** Tells apart the projects of scripts, which share a root. */
  readonly scriptPrefix: string | undefined;
  readonly target: Target;
  readonly searchPaths: readonly SearchPath[];
  /** Why the root, the version and the platform are what they are, for people. */
  readonly reasons: Configuration['reasons'] & { readonly root: string };
  readonly finder: ImportResolver;
  readonly baseline: Baseline | undefined;
  readonly #surroundings: Surroundings;
  readonly #configuration: Configuration;
  #engine: Engine | undefined;
  #walk: SourceWalk | undefined;
  #listing: SourceFiles | undefined;

  constructor(surroundings: Surroundings, configuration: Configuration, rootReason: string) {
    const { root, searchPaths, target } = configuration;
    const { files, notebooks } = surroundings;
    this.root = root;
    this.settings = configuration.settings;
    this.environment = configuration.environment;
    this.installer = configuration.installer;
    this.scriptPrefix = configuration.scriptPrefix;
    this.target = target;
    this.searchPaths = searchPaths;
    this.#configuration = configuration;
    this.baseline = findBaseline(files, baselineFolders(files, configuration));
    this.reasons = { ...configuration.reasons, root: rootReason };
    const containerOf = (path: string): string | undefined => notebooks.notebookOf(path);
    this.finder = new ImportResolver({ files, root, searchPaths, target, containerOf });
    this.#surroundings = surroundings;
  }

  get engine(): Engine {
    const { files, notebooks, host } = this.#surroundings;
    this.#engine ??= createEngine({
      finder: this.finder,
      frameworks: FRAMEWORKS,
      oldestVersion: this.#configuration.oldestVersion,
      project: {
        root: this.root,
        files: (pause) => this.#filesBelow(pause).files,
        entryPoints: (group) =>
          distributionsIn(files, this.searchPaths).flatMap((each) => entryModulesOf(files, each, group)),
      },
      readText: (path) => notebooks.savedTextOf(path) ?? files.textOf(path),
      isVeiled: (path) => this.veils(path),
      digest: host.digest,
      packing: host.packing,
      exhaustedHeap: host.exhaustedHeap,
      characterNames: host.parsers.characterNames,
      switchesOf: (module) => switchesIn(module, this.settings),
      previousCell: (path) => notebooks.previousCell(path),
    });
    return this.#engine;
  }

  /** Mistakes in the settings and the baseline, and environments that were named but not found. */
  get problems(): Problem[] {
    return [
      ...settingsProblemsOf(this.files, this.#configuration),
      ...(this.baseline?.problem ? [this.baseline.problem] : []),
    ].map((problem) => (this.veils(problem.source) ? unquoted(problem) : problem));
  }

  get host(): Host {
    return this.#surroundings.host;
  }

  get files(): FileCache {
    return this.#surroundings.files;
  }

  /** Whether a file lies outside the project and its environment, and so gives types but no values and no text. */
  veils(path: string): boolean {
    return this.#surroundings.veils(this, savedCellOf(path)?.notebook ?? path);
  }

  scriptMetadataOf(path: string): ScriptMetadata | undefined {
    return isCell(path) ? undefined : scriptMetadataOf(this.#surroundings.host, this.files, path);
  }

  /** The cells of the notebook that `path` is a cell of, in order. None for a file. */
  cellsAround(path: string): readonly string[] {
    return this.#surroundings.notebooks.cellsAround(path);
  }

  /** The files that are its own, without those of the projects inside it. */
  sourceFiles(): SourceFiles {
    const isOwn = (path: string): boolean =>
      !isWithin(this.root, path) || this.#surroundings.projectOf(path).root === this.root;
    const below = this.#filesBelow();
    return { ...below, files: below.files.filter(isOwn) };
  }

  /** Those of inner projects too, so that no other project need be loaded. */
  #filesBelow(pause?: Pause): SourceFiles {
    if (!this.#walk) {
      this.#walk = this.#surroundings.newWalk();
      this.#walk.addProject(this.root);
    }
    this.#listing ??= this.#walk.finish(pause);
    return this.#listing;
  }

  /** For the workspace alone to call. */
  noteEdit(path: string): void {
    const movesImports = this.finder.noteEdit(path);
    if (this.#engine) fileChanged(this.#engine, path);
    if (this.#engine && movesImports) importsChanged(this.#engine);
  }

  /** For the workspace alone to call, after `noteEdit`. */
  noteRemoval(path: string): void {
    if (!this.#engine || fileRemoved(this.#engine, path)) this.finder.forget(path);
  }

  /** For the workspace alone to call, when files have come or gone. */
  noteNewLayout(): void {
    this.#walk = this.#listing = undefined;
    const changed = this.finder.reset();
    // The engine takes a library's identity to be fixed.
    if (changed.some((path) => this.finder.moduleAt(path).origin !== 'project')) this.#engine = undefined;
    if (this.#engine) importsChanged(this.#engine);
  }
}
