/**
 * A graph as plain data, for a later process or another thread. It holds no types and no offsets into other files, and
 * its paths are portable. Nothing in it is believed until the files that it was made from have been compared.
 */
import type { Digest } from '../syntax/digest.js';
import { fileRemoved, importsChanged, startAfresh, unloadModules } from './changes.js';
import { type Engine, moduleAt } from './engine.js';
import {
  type FileUnits,
  Graph,
  mergedPairs,
  type Results,
  type StoredUnit,
  type StoredUnits,
  type Unit,
} from './graph.js';
import { catchUp, takeDigests } from './results.js';

export interface StoredGraph {
  readonly wear: number;
  /** By index, from 1. Null stands for a file that is gone. */
  readonly files: readonly (StoredFile | null)[];
}

export interface StoredFile {
  readonly path: string;
  readonly identity: Digest;
  readonly isLibrary: boolean;
  readonly text: Digest | undefined;
  readonly lookups: readonly (readonly [string, Digest])[];
  readonly reports: Results | undefined;
  /** `StoredUnits` as packed JSON. Most runs open few, and pass the others on as they are. */
  readonly units: Uint8Array;
}

export function storeGraph(engine: Engine): StoredGraph {
  catchUp(engine);
  takeDigests(engine);
  const { graph, host } = engine;
  const files = graph.files.slice(1).map((file): StoredFile | null => {
    if (file.isGone) return null;
    const { identity, isLibrary, text, reports } = file;
    return {
      path: host.finder.portablePaths.spell(file.path),
      identity,
      isLibrary,
      text,
      lookups: [...file.lookups],
      reports,
      units: file.toBytes(),
    };
  });
  return { wear: graph.wear, files };
}

/** Replaces the engine's graph, and tells it of every way in which the files may have changed since. */
export function restoreGraph(engine: Engine, stored: StoredGraph): void {
  const graph = new Graph(engine.host.packing);
  for (const each of stored.files) {
    if (!each) {
      graph.removeFile(graph.addFile('', 0, false));
      continue;
    }
    const path = engine.host.finder.portablePaths.read(each.path);
    if (path === undefined) return;
    const file = graph.addFile(path, each.identity, each.isLibrary);
    file.text = each.text;
    file.reports = each.reports;
    file.unopened = each.units;
    for (const [key, outcome] of each.lookups) file.lookups.set(key, outcome);
  }
  graph.wear = stored.wear;
  startAfresh(engine, graph);

  importsChanged(engine);
  for (const file of graph.presentFiles) {
    if (engine.graph !== graph) return;
    if (file.text === undefined) continue;
    const { text, location } = moduleAt(engine, file.path);
    const isGone = !text && location.form !== 'namespace' && engine.host.readText(file.path) === undefined;
    if (!isGone || !fileRemoved(engine, file.path)) graph.editedFiles.set(file, 'anything');
  }
}

/** Adds what another thread has found. Returns false, with nothing added, if it saw other files than this one did. */
export function absorbGraph(engine: Engine, stored: StoredGraph): boolean {
  const { graph, host } = engine;
  const paths = stored.files.map((each) => each && host.finder.portablePaths.read(each.path));
  const agrees = (each: StoredFile | null, index: number): boolean => {
    const ours = each && graph.fileAt(paths[index] ?? '');
    return !each || (paths[index] !== undefined && (!ours || isSameState(ours, each)));
  };
  if (!stored.files.every(agrees)) return false;
  // Both graphs are about to be unpacked whole.
  unloadModules(engine);

  const files = stored.files.map(
    (each, index) =>
      each && (graph.fileAt(paths[index]!) ?? graph.addFile(paths[index]!, each.identity, each.isLibrary)),
  );
  const opened = stored.files.map((each) => each && (JSON.parse(graph.packing.unpack(each.units)) as StoredUnits));
  const units = opened.map((each, index) =>
    each?.units.map((unit) => unit && (files[index]!.find(unit[0]) ?? files[index]!.add(unit[0]))),
  );
  const unitAt = (file: number, index: number): Unit | null | undefined =>
    file === 0 ? graph.libraries : units[file - 1]?.[index];

  for (const [index, theirs] of stored.files.entries()) {
    const file = files[index];
    if (!theirs || !file) continue;
    file.text ??= theirs.text;
    file.outline ??= opened[index]!.outline;
    if (theirs.reports) file.reports = { ...file.reports, ...theirs.reports };
    for (const [key, outcome] of theirs.lookups) file.lookups.set(key, outcome);
    for (const [place, unit] of opened[index]!.units.entries())
      if (unit) absorbUnit(units[index]![place]!, unit, unitAt);
  }
  graph.isStored = false;
  return true;
}

function isSameState(ours: FileUnits, { identity, text, lookups }: StoredFile): boolean {
  return (
    ours.identity === identity &&
    (ours.text === undefined || text === undefined || ours.text === text) &&
    lookups.every(([key, outcome]) => (ours.lookups.get(key) ?? outcome) === outcome)
  );
}

function absorbUnit(
  unit: Unit,
  [, digest, readers, results]: StoredUnit,
  unitAt: (file: number, index: number) => Unit | null | undefined,
): void {
  unit.digest ??= digest ?? undefined;
  unit.isOutdated = false;
  if (results) unit.results = { ...unit.results, ...results };
  const pairs: number[] = [];
  for (let i = 0; i < readers.length; i += 2) {
    const reader = unitAt(readers[i]!, readers[i + 1]!);
    if (reader) pairs.push(reader.file.index, reader.index);
  }
  unit.storedReaders = mergedPairs(unit.storedReaders, pairs);
}
