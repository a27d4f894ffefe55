/** Results keyed by types, such as members and relations. Unlike queries, they belong to no module and see no cycles. */
import { Contains, type Type } from '../types/type.js';
import type { Engine } from './engine.js';

export type CacheKey = Type | string;

export class TypeCache {
  readonly #tables = new Map<string, Map<Type, Map<unknown, unknown>>>();

  row(purpose: string, first: Type): Map<unknown, unknown> {
    let table = this.#tables.get(purpose);
    if (!table) {
      table = new Map();
      this.#tables.set(purpose, table);
    }
    let row = table.get(first);
    if (!row) {
      row = new Map();
      table.set(first, row);
    }
    return row;
  }
}

/** The entries for `first` in the tier that suits the pair. Each purpose has one type of value. */
export function cacheRow<V>(engine: Engine, purpose: string, first: Type, second: CacheKey): Map<CacheKey, V> {
  const flags = typeof second === 'string' ? first.flags : first.flags | second.flags;
  const cache = flags & Contains.Project ? engine.projectCache : engine.libraryCache;
  return cache.row(purpose, first) as Map<CacheKey, V>;
}

/** A table for results that any edit may alter, even one to a file that nothing imports. */
export function untilNextChange<V>(engine: Engine, purpose: string): Map<object, V> {
  return engine.projectCache.row(purpose, engine.types.any) as Map<object, V>;
}

/** Computes once for each pair, unless the result rests on a cycle that is still being solved. */
export function remember<V>(engine: Engine, purpose: string, first: Type, second: CacheKey, compute: () => V): V {
  const row = cacheRow<V>(engine, purpose, first, second);
  const known = row.get(second);
  if (known !== undefined || row.has(second)) return known as V;
  const { provisionalReads } = engine.runner;
  const value = compute();
  if (engine.runner.provisionalReads === provisionalReads) row.set(second, value);
  return value;
}
