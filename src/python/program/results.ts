/**
 * Results that are kept with units, as plain data: they outlive memos, and stand until something that they read is
 * found to be different. `catchUp` comes before any is used, and `takeDigests` after any is kept.
 */

import { keyOf } from '../binding/pieces.js';
import type { ClassDef } from '../syntax/tree.js';
import { startAfresh, unitsOf } from './changes.js';
import { digestOfPart, isSameOutline, outlineOf } from './digests.js';
import { type Engine, moduleAt } from './engine.js';
import type { FileUnits, Outline, Unit } from './graph.js';
import type { Module } from './module.js';
import { canBeConfirmed, confirm, retract, storesBy } from './summaries.js';
import { isPartKind, kindAndKeyOf } from './units.js';

/** Confirming a summary takes inference. Past this many, a change is so wide that checking again is as quick. */
const MOST_CONFIRMATIONS = 400;
/** The kind of the units that stand for one text of one piece, and go with it. */
export const PIECE = 'piece';

export function keepResult(unit: Unit, slot: string, result: unknown): void {
  unit.results ??= {};
  unit.results[slot] = result;
  unit.isOutdated = false;
}

/** Drops the results that the changes so far have outdated. It may be paused, and goes on when called again. */
export function catchUp(engine: Engine): void {
  if (!compareFiles(engine) || !followChanges(engine)) startAfresh(engine);
}

/** Returns false for a change that any result may rest on, as does the next. */
function compareFiles(engine: Engine): boolean {
  const { graph } = engine;
  for (const [file, extent] of graph.editedFiles) {
    const module = moduleAt(engine, file.path);
    if (file.text !== module.digest) {
      if (file.isLibrary) return false;
      graph.reading(graph.nobody, () => compare(engine, module, file, extent === 'bodies'));
    }
    graph.editedFiles.delete(file);
  }
  return true;
}

function followChanges(engine: Engine): boolean {
  const { graph } = engine;
  if (graph.changedUnits.length === 0 && graph.doubted.size === 0) return true;
  graph.isStored = false;
  /** What a summary says now does not depend on what else is found outdated. */
  const confirmed = new Set<Unit>();
  for (let budget = MOST_CONFIRMATIONS; ; budget--) {
    if (outdate(engine, graph.changedUnits.splice(0), confirmed)) return false;
    const [unit] = graph.doubted;
    if (!unit) return true;
    const isWorthAsking =
      budget > 0 && canBeConfirmed(unit) && [...graph.readersOf(unit)].some((one) => !one.isOutdated);
    if (!isWorthAsking) retract(unit);
    if (!isWorthAsking || !confirm(engine, moduleAt(engine, unit.file.path), unit)) graph.changedUnits.push(unit);
    graph.doubted.delete(unit);
    confirmed.add(unit);
  }
}

/** Outdates units and their readers, as far as the summaries among those. Returns whether the libraries are among them. */
function outdate({ graph }: Engine, changed: readonly Unit[], confirmed: ReadonlySet<Unit>): boolean {
  const reached = new Set(changed);
  for (const unit of reached) {
    if (unit === graph.libraries) return true;
    if (unit.results) unit.results = unit.file.reports = undefined;
    if (unit.isOutdated) continue;
    if (!confirmed.has(unit)) retract(unit);
    unit.isOutdated = unit.lastReader === undefined;
    for (const reader of graph.readersOf(unit)) {
      if (confirmed.has(reader)) continue;
      if (canBeConfirmed(reader) && !reader.file.isGone) graph.doubted.add(reader);
      else reached.add(reader);
    }
  }
  return false;
}

/** Finds which units an edit has changed. */
function compare(engine: Engine, module: Module, file: FileUnits, isInBodies: boolean): void {
  const { changedUnits } = engine.graph;
  const [before, now] = [file.outline, outlineOf(module)];
  const isAlike = before !== undefined && isSameOutline(before, now);
  for (const unit of isAlike && isInBodies ? unitsWithBodies(module, file) : unitsOf(file)) {
    const [kind, key] = kindAndKeyOf(unit);
    const digest = isPartKind(kind) ? digestOfPart(module, kind, key) : undefined;
    if (!isAlike || (isPartKind(kind) && digest !== unit.digest)) {
      unit.digest = digest;
      changedUnits.push(unit);
    }
    if (kind === PIECE && !module.pieceIndex.byKey.has(Number(key))) file.remove(unit);
  }
  if (isAlike) doubtStores(engine, module, before);
  engine.graph.isStored = false;
  file.text = module.digest;
  file.outline = now;
  file.reports = undefined;
}

function unitsWithBodies({ pieceIndex }: Module, file: FileUnits): Unit[] {
  const names = ['text:', ...Array.from(pieceIndex.bodies.keys(), (label) => `body:${label}`)];
  return names.flatMap((name) => file.find(name) ?? []);
}

function doubtStores({ graph }: Engine, module: Module, before: Outline): void {
  const known = new Set(before.keys);
  for (const piece of module.pieceIndex.bodies.values()) {
    for (const { attribute, summaries, name, wasPresent } of known.has(keyOf(piece))
      ? []
      : storesBy(module.units.file, piece)) {
      for (const unit of summaries) graph.doubted.add(unit);
      const isNew = name && !wasPresent && module.bound.storedAttribute(piece.section.node as ClassDef, attribute);
      if (isNew) graph.changedUnits.push(name);
    }
  }
}

/** Notes the state of all that has been read, so that a later change can be told from it. It may be paused. */
export function takeDigests(engine: Engine): void {
  const { graph } = engine;
  for (const unit of graph.undigestedUnits) {
    const [kind, key] = kindAndKeyOf(unit);
    const module = moduleAt(engine, unit.file.path);
    if (!isPartKind(kind)) confirm(engine, module, unit);
    else unit.digest = graph.reading(graph.nobody, () => digestOfPart(module, kind, key));
    graph.undigestedUnits.delete(unit);
  }
  for (const file of graph.undigestedFiles) {
    const module = moduleAt(engine, file.path);
    file.text ??= module.digest;
    if (!file.isLibrary) file.outline ??= outlineOf(module);
  }
  graph.undigestedFiles.clear();
}
