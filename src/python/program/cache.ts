/** Results keyed by types, such as members and relations. Unlike queries, they belong to no module and see no cycles. */

import { IdTable } from '../syntax/id-table.js';
import { Contains, type Type } from '../types/type.js';
import type { Engine } from './engine.js';
import { addReader, type Unit } from './graph.js';

export type CacheKey = Type | string;

interface Row {
  readonly first: Type;
  readonly purpose: string;
  readonly entries: Map<unknown, unknown>;
  /** That of another purpose. */
  readonly next: Row | undefined;
}

/** A type's rows form a chain, so there must be few purposes. */
export class TypeCache {
  readonly #rows = new IdTable<Row>();

  row(purpose: string, first: Type): Map<unknown, unknown> {
    const next = this.#rows.get(first.id);
    for (let row = next; row; row = row.next) if (row.purpose === purpose && row.first === first) return row.entries;
    const entries = new Map();
    this.#rows.set(first.id, { first, purpose, entries, next });
    return entries;
  }
}

/** A result with what it rests on. One that rests on nothing is kept bare, as most are. */
class Traced<V> {
  wasUsed = false;
  bundle: Unit | undefined = undefined;

  constructor(
    readonly value: V,
    readonly marks: number,
    readonly reads: readonly Unit[],
    /** The graph's `wear` when it was last known to hold. */
    public heldAt: number,
  ) {}
}

export type Entry<V> = V | Traced<V>;

/** The entries for `first` in the tier that suits the pair. Each purpose has one type of value. */
export function cacheRow<V>(engine: Engine, purpose: string, first: Type, second: CacheKey): Map<CacheKey, Entry<V>> {
  const cache = isOfProject(first, second) ? engine.projectCache : engine.libraryCache;
  return cache.row(purpose, first) as Map<CacheKey, Entry<V>>;
}

/** Computes what is to be kept in a row. Its value counts only once it is taken out with `use`. */
export function trace<V>({ runner, graph }: Engine, compute: () => V): Entry<V> {
  const outer = runner.marks;
  const reads: Unit[] = [];
  runner.marks = 0;
  const value = graph.reading(reads, compute);
  const { marks } = runner;
  runner.marks = outer;
  if (marks === 0 && reads.length === 0) return value;
  return new Traced(value, marks, reads.length > FEW_READS ? [...new Set(reads)] : reads.slice(), graph.wear);
}

const FEW_READS = 4;

/** A row's entry, unless an edit has reached something that it rests on. */
export function entryIn<V>({ graph }: Engine, row: Map<CacheKey, Entry<V>>, key: CacheKey): Entry<V> | undefined {
  const entry = row.get(key);
  if (!(entry instanceof Traced) || entry.heldAt === graph.wear) return entry;
  if (entry.reads.some(({ forgottenAt }) => forgottenAt > entry.heldAt)) {
    row.delete(key);
    return undefined;
  }
  entry.heldAt = graph.wear;
  return entry;
}

/** The value of an entry. Whoever uses it now rests on all that it does. */
export function use<V>({ runner, graph }: Engine, entry: Entry<V>): V {
  if (!(entry instanceof Traced)) return entry;
  runner.marks |= entry.marks;
  if (entry.wasUsed && entry.reads.length > FEW_READS) {
    // The graph must hear again of the reads of a bundle that an edit has reached.
    if (entry.bundle?.lastReader === undefined) entry.bundle = graph.bundle(entry.reads);
    graph.read(entry.bundle);
  } else for (const unit of entry.reads) graph.read(unit);
  entry.wasUsed = true;
  return entry.value;
}

/** Puts an entry in its row. An edit leaves the libraries' tier alone, unless it is known to rest on the project. */
export function keep<V>(
  engine: Engine,
  row: Map<CacheKey, Entry<V>>,
  first: Type,
  second: CacheKey,
  entry: Entry<V>,
): void {
  row.set(second, entry);
  if (entry instanceof Traced && !isOfProject(first, second))
    for (const unit of entry.reads) addReader(unit, engine.graph.libraries);
}

function isOfProject(first: Type, second: CacheKey): boolean {
  return ((typeof second === 'string' ? first.flags : first.flags | second.flags) & Contains.Project) !== 0;
}

/** A table for results that any edit may alter, even one to a file that nothing imports. */
export function untilNextChange<V>({ passingTables }: Engine, purpose: string): Map<object, V> {
  let table = passingTables.get(purpose);
  if (!table) {
    table = new Map();
    passingTables.set(purpose, table);
  }
  return table as Map<object, V>;
}

/** Computes once for each pair, unless the result rests on a cycle that is still being solved. */
export function remember<V>(engine: Engine, purpose: string, first: Type, second: CacheKey, compute: () => V): V {
  const row = cacheRow<V>(engine, purpose, first, second);
  const known = entryIn(engine, row, second);
  if (known === RESTS_ON_PROJECT) return rememberUntilEdit(engine, purpose, first, second, compute);
  if (known !== undefined || row.has(second)) return use(engine, known as Entry<V>);
  const { provisionalReads } = engine.runner;
  const entry = trace(engine, compute);
  if (engine.runner.provisionalReads !== provisionalReads) return use(engine, entry);
  const isMisplaced = entry instanceof Traced && entry.reads.length > 0 && !isOfProject(first, second);
  row.set(second, isMisplaced ? (RESTS_ON_PROJECT as V) : entry);
  if (isMisplaced) engine.projectCache.row(purpose, first).set(second, entry);
  return use(engine, entry);
}

/** In the libraries' tier, in place of a result about them that the project decides, as it does `settings.DEBUG`. */
const RESTS_ON_PROJECT: unknown = {};

function rememberUntilEdit<V>(engine: Engine, purpose: string, first: Type, second: CacheKey, compute: () => V): V {
  const row = engine.projectCache.row(purpose, first) as Map<CacheKey, Entry<V>>;
  const known = entryIn(engine, row, second);
  if (known !== undefined || row.has(second)) return use(engine, known as Entry<V>);
  const { provisionalReads } = engine.runner;
  const entry = trace(engine, compute);
  if (engine.runner.provisionalReads === provisionalReads) row.set(second, entry);
  return use(engine, entry);
}
