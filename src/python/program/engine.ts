/** The engine is state alone: the modules of one project, their memos, and the tables that they share. */

import type { Host } from '../modules/host.js';
import type { ModuleFinder, ModuleLocation } from '../modules/module-finder.js';
import type { InferenceSwitches } from '../rules.js';
import type { CharacterNames } from '../syntax/character-names.js';
import type { Target } from '../syntax/target.js';
import type { Handle } from '../types/handle.js';
import { TypeTable } from '../types/type-table.js';
import { TypeCache } from './cache.js';
import { Graph } from './graph.js';
import { MISSING_PREFIX, Module } from './module.js';
import { type Pause, Runner } from './query.js';
import { RelationState } from './relation-state.js';
import type { Answered } from './surveys.js';
import type { TextFilter } from './text-filter.js';

export interface EngineHost extends Pick<Host, 'packing' | 'digest' | 'exhaustedHeap'> {
  readonly finder: ModuleFinder;
  readonly project: ProjectFacts;
  readText(path: string): string | undefined;
  /** The oldest Python that written code must suit, where that is not the target. No type depends on it. */
  readonly oldestVersion?: number;
  /** Whether a file may give its types but not its values or its text. */
  isVeiled?(path: string): boolean;
  readonly characterNames?: CharacterNames | undefined;
  /** By the settings and the file's own comments. Inference asks through `infer/switches.ts`. */
  switchesOf?(module: Module): InferenceSwitches;
  /** For a notebook's cell, the cell before it, whose names it sees. */
  readonly previousCell?: (path: string) => string | undefined;
}

/** What no import leads to. What `check` learns of it must pass through `surveys.ts`. */
export interface ProjectFacts {
  readonly root: string;
  /** The Python files below the root: sorted, and the same whichever of them are being checked. */
  files(pause?: Pause): readonly string[];
  /** The modules that installed distributions name in a group of entry points. */
  entryPoints(group: string): readonly string[];
}

export interface Engine {
  readonly host: EngineHost;
  readonly target: Target;
  readonly runner: Runner;
  readonly relations: RelationState;
  readonly modules: Map<string, Module>;
  readonly standardModules: Map<string, Module>;
  readonly standardHandles: Map<string, Handle>;
  /** The present answers to surveys, by their keys. */
  readonly surveys: Map<string, Answered>;
  /** By path; see `text-search.ts`. */
  readonly textFilters: Map<string, TextFilter>;
  graph: Graph;
  types: TypeTable;
  /** The size of `types` at which an edit starts afresh, to shed the types of texts that are gone. */
  typeAllowance: number;
  /** Results about library types alone, and results that name the project's. Only an edit within a body spares the second. */
  libraryCache: TypeCache;
  projectCache: TypeCache;
  /** By purpose. Every change drops them. */
  readonly passingTables: Map<string, Map<unknown, unknown>>;
  nextModuleId: number;
}

export function createEngine(host: EngineHost): Engine {
  return {
    host,
    target: host.finder.target,
    runner: new Runner(),
    relations: new RelationState(),
    modules: new Map(),
    standardModules: new Map(),
    standardHandles: new Map(),
    surveys: new Map(),
    textFilters: new Map(),
    graph: new Graph(host.packing),
    types: new TypeTable(),
    typeAllowance: 0,
    libraryCache: new TypeCache(),
    projectCache: new TypeCache(),
    passingTables: new Map(),
    nextModuleId: 0,
  };
}

export function moduleAt(engine: Engine, path: string): Module {
  return engine.modules.get(path) ?? moduleFor(engine, engine.host.finder.moduleAt(path));
}

export function moduleFor(engine: Engine, location: ModuleLocation): Module {
  let module = engine.modules.get(location.path);
  if (!module) {
    module = new Module(engine, engine.nextModuleId++, location);
    engine.modules.set(location.path, module);
  }
  return module;
}

/** After `import absent`, the name is a module all the same, and nothing is known of its members. */
export function missingModule(engine: Engine, name: string): Module {
  const path = MISSING_PREFIX + name;
  return moduleFor(engine, { path, name, form: 'native', isPackage: false, origin: 'installed', isPyTyped: false });
}

/** A module of the standard library that the language itself relies on. */
export function standardModule(engine: Engine, name: string): Module {
  let module = engine.standardModules.get(name);
  if (!module) {
    const location = engine.host.finder.standardModule(name);
    if (!location) throw new Error(`The bundled stub of the module ${name} is missing`);
    module = moduleFor(engine, location);
    engine.standardModules.set(name, module);
  }
  return module;
}
