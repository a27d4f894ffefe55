/**
 * What a change does at once: it drops every memo that rests on what may have changed, and leaves word in the graph.
 * Memos are cheap to make again, on demand. Which kept results still hold is decided later, by `results.ts`.
 */

import { bodyPieceOf } from '../binding/pieces.js';
import type { FunctionDef } from '../syntax/tree.js';
import { TypeTable } from '../types/type-table.js';
import { TypeCache } from './cache.js';
import type { Engine } from './engine.js';
import { type FileUnits, Graph, type Unit } from './graph.js';
import { identityOf, locate } from './imports.js';
import type { Module } from './module.js';
import { storesBy } from './summaries.js';
import { isSurveyKey, retakeSurveys } from './surveys.js';

/** Call when a file's text may have changed. */
export function fileChanged(engine: Engine, path: string): void {
  // Its text may have been searched, though no module has read it.
  engine.passingTables.clear();
  surveysChanged(engine, retakeSurveys(engine, path));
  const module = engine.modules.get(path);
  const file = engine.graph.fileAt(path);
  if (module?.hasText) {
    const changed = module.reload();
    if (changed) textChanged(engine, module, changed);
  } else if (file && (file.text !== undefined || engine.graph.undigestedFiles.has(file))) {
    // No memo rests on a module that has been unloaded, but results may.
    engine.graph.editedFiles.set(file, 'anything');
    forget(engine, []);
  }
}

function surveysChanged(engine: Engine, units: readonly Unit[]): void {
  engine.graph.changedUnits.push(...units);
  if (units.length > 0) forget(engine, units);
}

function textChanged(engine: Engine, module: Module, changed: FunctionDef | 'all'): void {
  if (module.isLibrary) {
    startAfresh(engine);
    return;
  }
  const { file } = module.units;
  const { editedFiles } = engine.graph;
  editedFiles.set(file, changed === 'all' ? 'anything' : (editedFiles.get(file) ?? 'bodies'));
  if (changed === 'all') {
    module.forgetTypes();
    forget(engine, unitsOf(file));
  } else forgetTraced(engine, unitsOfBody(module, changed));
}

function unitsOfBody({ pieces, units: { file } }: Module, node: FunctionDef): Unit[] {
  const piece = bodyPieceOf(pieces, node);
  const stores = storesBy(file, piece).flatMap(({ summaries, name }) => [...summaries, name]);
  return [file.find(`body:${piece.label}`), file.find('text:'), ...stores].filter((unit) => unit !== undefined);
}

/** Lets go of a module of the project's whose file is gone. Returns whether the engine no longer has one there. */
export function fileRemoved(engine: Engine, path: string): boolean {
  const { graph, modules } = engine;
  const [module, file] = [modules.get(path), graph.fileAt(path)];
  if (module?.isLibrary || file?.isLibrary) return !module;
  const changed = file ? unitsOf(file) : [];
  for (const { lookups } of module ? modules.values() : []) {
    for (const [key, { unit, target }] of lookups) if (target === module && lookups.delete(key)) changed.push(unit);
  }
  modules.delete(path);
  if (file) graph.removeFile(file);
  for (const unit of changed) graph.changedUnits.push(unit);
  if (file || module) forget(engine, changed);
  return true;
}

/** Call when files have come or gone, or cells have moved, once the finder has forgotten what it knew. */
export function importsChanged(engine: Engine): void {
  surveysChanged(engine, retakeSurveys(engine));
  const { graph, host, modules } = engine;
  const changed: Unit[] = [];
  // A new `__init__.py` renames the modules beside it.
  const renamed = [...modules.values()].filter(
    ({ isMissing, path, location }) =>
      !isMissing && identityOf(engine, host.finder.moduleAt(path)) !== identityOf(engine, location),
  );
  for (const { path } of renamed) modules.delete(path);
  for (const file of graph.presentFiles) {
    const units = relocate(engine, file);
    if (!units) {
      startAfresh(engine);
      return;
    }
    for (const unit of units) changed.push(unit);
  }
  for (const unit of changed) graph.changedUnits.push(unit);
  if (renamed.length > 0) forgetAllTypes(engine);
  else forget(engine, changed);
}

/** The units that a file's new place among the others changes. Undefined if that is all of them, in every file. */
function relocate(engine: Engine, file: FileUnits): Unit[] | undefined {
  const location = engine.host.finder.moduleAt(file.path);
  const changed: Unit[] = [];
  const identity = identityOf(engine, location);
  if (identity !== file.identity) {
    if (file.isLibrary || location.origin !== 'project') return undefined;
    file.identity = identity;
    file.reports = undefined;
    changed.push(...unitsOf(file));
  }
  for (const [key, before] of file.lookups) {
    if (isSurveyKey(key)) continue;
    const outcome = identityOf(engine, locate(engine, location, key));
    if (outcome === before) continue;
    if (file.isLibrary) return undefined;
    file.lookups.set(key, outcome);
    engine.modules.get(file.path)?.lookups.delete(key);
    changed.push(file.find(`import:${key}`)!);
  }
  return changed;
}

export function unitsOf(file: FileUnits): Unit[] {
  return file.units.filter((unit) => unit !== undefined);
}

const SPARE_TYPES = 20_000;
/** Changes after which a graph is dropped, with all that they left in it. */
const LEAST_WEAR = 5000;
const WEAR_FOR_A_FILE = 10;

/** The project's cache goes whole, since an entry that nobody asks for again would keep a tree that is gone. */
function forget(engine: Engine, units: readonly Unit[]): void {
  engine.projectCache = new TypeCache();
  forgetTraced(engine, units);
}

function forgetTraced(engine: Engine, units: readonly Unit[]): void {
  const { graph } = engine;
  engine.passingTables.clear();
  if (units.length === 0) return;
  engine.typeAllowance ||= 2 * engine.types.size + SPARE_TYPES;
  if (++graph.wear > LEAST_WEAR + WEAR_FOR_A_FILE * graph.fileCount) startAfresh(engine);
  else if (engine.types.size > engine.typeAllowance || graph.forget(units)) forgetAllTypes(engine);
}

/** Drops every type, and keeps the trees and the graph. */
function forgetAllTypes(engine: Engine): void {
  for (const module of engine.modules.values()) {
    module.forgetTypes();
    module.handles.clear();
  }
  engine.graph.forgetAll();
  engine.standardHandles.clear();
  engine.types = new TypeTable();
  engine.typeAllowance = 0;
  engine.libraryCache = new TypeCache();
  engine.projectCache = new TypeCache();
  engine.passingTables.clear();
}

/**
 * For a module that has been checked: drops the bodies that no other code has looked into. Most never will be, and
 * memory that is let go of while it is young costs the collector nothing.
 */
export function shedBodies({ graph }: Engine, module: Module): void {
  const { pieceIndex, units } = module;
  const holdsOnlyResults = ({ memos, readers }: Unit): boolean => !memos && !readers;
  const unread = [...pieceIndex.bodies.values()].filter((piece) =>
    [...(units.ofPiece(piece).readers ?? [])].every(holdsOnlyResults),
  );
  const dropped = module.dropBodies(unread.map(({ node }) => node as FunctionDef));
  graph.forget(dropped.map((node) => units.ofBody(node)));
}

/** Drops the trees too. The standard library's stay, since every file needs them. */
export function unloadModules(engine: Engine): void {
  forgetAllTypes(engine);
  for (const [path, { location }] of engine.modules) if (location.origin !== 'stdlib') engine.modules.delete(path);
  engine.graph.pack();
}

/** Drops the graph and every result, for a change that anything may rest on. */
export function startAfresh(engine: Engine, graph = new Graph(engine.host.packing)): void {
  engine.graph = graph;
  forgetAllTypes(engine);
}
