/** The engine is state alone: the modules of one project, their memos, and the tables that they share. */

import type { ModuleDescriptor, ModuleFinder, ModuleLocation } from '../modules/module-finder.js';
import type { Target } from '../syntax/target.js';
import type { Handle } from '../types/handle.js';
import { TypeTable } from '../types/type-table.js';
import { TypeCache } from './cache.js';
import { MISSING_PREFIX, Module } from './module.js';
import { Runner } from './query.js';
import { RelationState } from './relation-state.js';

export interface EngineHost {
  readonly finder: ModuleFinder;
  readText(path: string): string | undefined;
  /** Whether a file may give its types but not its values or its text. */
  isVeiled?(path: string): boolean;
  /** For a notebook's cell, the cell before it, whose names it sees. */
  previousCell?(path: string): string | undefined;
}

export interface Engine {
  readonly host: EngineHost;
  readonly target: Target;
  readonly runner: Runner;
  readonly relations: RelationState;
  readonly modules: Map<string, Module>;
  readonly standardModules: Map<string, Module>;
  readonly standardHandles: Map<string, Handle>;
  types: TypeTable;
  /** The size of `types` at which an edit starts afresh, to shed the types of texts that are gone. */
  typeAllowance: number;
  /** Results about library types alone, and results that name the project's. An edit drops only the second. */
  libraryCache: TypeCache;
  projectCache: TypeCache;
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
    types: new TypeTable(),
    typeAllowance: 0,
    libraryCache: new TypeCache(),
    projectCache: new TypeCache(),
    nextModuleId: 0,
  };
}

export function moduleAt(engine: Engine, path: string): Module {
  return engine.modules.get(path) ?? moduleFor(engine, engine.host.finder.moduleAt(path));
}

export function moduleFor(engine: Engine, location: ModuleLocation): Module {
  let module = engine.modules.get(location.path);
  if (!module) {
    module = new Module(engine.host, engine.nextModuleId++, location);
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

/** Follows an import, or with a lone name looks for a submodule, and records that `importer` depends on the outcome. */
export function importFrom(engine: Engine, importer: Module, request: ModuleDescriptor | string): Module | undefined {
  const key =
    typeof request === 'string' ? `/${request}` : '.'.repeat(request.leadingDots) + request.nameParts.join('.');
  let edge = importer.imports.get(key);
  if (!edge) {
    const location = locate(engine, importer, request);
    edge = { request, target: location && moduleFor(engine, location) };
    importer.imports.set(key, edge);
    edge.target?.importers.add(importer);
  }
  return edge.target;
}

export function previousCellOf(engine: Engine, cell: Module): Module | undefined {
  const path = engine.host.previousCell?.(cell.path);
  const previous = path === undefined ? undefined : moduleAt(engine, path);
  previous?.importers.add(cell);
  return previous;
}

/** Call when a file's text may have changed. */
export function fileChanged(engine: Engine, path: string): void {
  const module = engine.modules.get(path);
  if (!module?.reload()) return;
  if (module.location.origin === 'stdlib') forgetAllTypes(engine);
  else invalidate(engine, [module]);
}

/** Lets go of a module of the project's whose file is gone. Returns whether the engine no longer has one there. */
export function fileRemoved(engine: Engine, path: string): boolean {
  const module = engine.modules.get(path);
  if (!module || module.isLibrary) return !module;
  invalidate(engine, [module]);
  return engine.modules.delete(path);
}

/** Call when files have come or gone, or cells have moved, once the finder has forgotten what it knew. */
export function importsChanged(engine: Engine): void {
  const affected: Module[] = [];
  for (const module of engine.modules.values()) {
    const { name, isPackage, origin } = module.location;
    const now =
      origin === 'project' && module.location.form !== 'namespace'
        ? engine.host.finder.moduleAt(module.path)
        : module.location;
    // A new `__init__.py` renames the modules beside it.
    const isRenamed = now.name !== name || now.isPackage !== isPackage;
    if (isRenamed) engine.modules.delete(module.path);
    const isCell =
      engine.host.previousCell?.(module.path) !== undefined ||
      [...module.importers].some((other) => isNextCell(module, other));
    if (isRenamed || isCell || hasMovedImport(engine, module)) affected.push(module);
  }
  invalidate(engine, affected);
}

/** Drops every type, and keeps the trees. */
export function forgetAllTypes(engine: Engine): void {
  for (const module of engine.modules.values()) {
    module.forgetTypes();
    module.handles.clear();
  }
  engine.standardHandles.clear();
  engine.types = new TypeTable();
  engine.typeAllowance = 0;
  engine.libraryCache = new TypeCache();
  engine.projectCache = new TypeCache();
}

/** A module that depends on another without importing it can only be a later cell. */
function isNextCell(module: Module, dependant: Module): boolean {
  for (const { target } of dependant.imports.values()) if (target === module) return false;
  return true;
}

function locate({ host }: Engine, importer: Module, request: ModuleDescriptor | string): ModuleLocation | undefined {
  return typeof request === 'string'
    ? host.finder.resolveSubmodule(importer.location, request)
    : host.finder.resolveImport(importer.location, request);
}

function hasMovedImport(engine: Engine, module: Module): boolean {
  return [...module.imports.values()].some((edge) => locate(engine, module, edge.request)?.path !== edge.target?.path);
}

const SPARE_TYPES = 20_000;

/** Drops the types of some modules and of all that depend on them. */
function invalidate(engine: Engine, changed: readonly Module[]): void {
  engine.projectCache = new TypeCache();
  if (changed.length === 0) return;
  engine.typeAllowance ||= 2 * engine.types.size + SPARE_TYPES;
  if (engine.types.size > engine.typeAllowance) {
    forgetAllTypes(engine);
    return;
  }
  const affected = new Set(changed);
  for (const module of affected) for (const importer of module.importers) affected.add(importer);
  for (const module of affected) {
    module.forgetTypes();
    if (module.isLibrary) engine.libraryCache = new TypeCache();
  }
}
