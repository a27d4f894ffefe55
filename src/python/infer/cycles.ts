/** How the results of queries behave in a cycle. It imports no sibling that infers, so queries may be built on it at load. */

import type { Engine } from '../program/engine.js';
import { Limit } from '../program/limits.js';
import { Mark, noteLimit } from '../program/marks.js';
import type { CycleRules } from '../program/query.js';
import { canonicalOf } from '../types/canonical.js';
import { rewrite } from '../types/substitute.js';
import { Contains, type Type } from '../types/type.js';
import { unionOf, widenLiterals } from '../types/union.js';

/** A type starts as `pending`, which unions ignore, and grows until it holds. */
export const TYPE_CYCLE: CycleRules<Type> = {
  seed: (engine) => engine.types.pending,
  revise(engine, supposed, computed, revisions) {
    const { types } = engine;
    if (revisions > Limit.revisions) return types.unknown;
    const next = revisions < Limit.freeRevisions ? computed : unionOf(engine, [supposed, computed]);
    if (canonicalOf(engine, next) === canonicalOf(engine, supposed)) return supposed;
    if (revisions < Limit.freeRevisions) return next;
    // `count += 1` has no last literal. Those that are written out do, and may be needed.
    if (revisions < Limit.revisions) return engine.runner.marks & Mark.arithmetic ? widenLiterals(engine, next) : next;
    noteLimit(engine, 'revisions');
    return types.unknown;
  },
  conclude: (engine, type) =>
    rewrite(engine, type, Contains.Pending, (leaf) => (leaf === engine.types.pending ? engine.types.unknown : leaf)),
};

/** For a result that holds a type among other things. */
export function cycleOfTyped<V extends { readonly type: Type }>(seed: (pending: Type) => V): CycleRules<V> {
  const withType = (old: V, value: V, type: Type): V => (type === old.type ? old : { ...value, type });
  return {
    seed: (engine) => seed(engine.types.pending),
    revise: (engine, supposed, computed, revisions) =>
      withType(supposed, computed, TYPE_CYCLE.revise(engine, supposed.type, computed.type, revisions)),
    conclude: (engine, value) => withType(value, value, TYPE_CYCLE.conclude!(engine, value.type)),
  };
}

/** For a result that depends on itself only in faulty or exotic code: what the fallback leads to is tried once. */
export function cycleWithFallback<V>(fallback: (engine: Engine) => V): CycleRules<V> {
  return { seed: fallback, revise: (_, supposed, computed, revisions) => (revisions === 0 ? computed : supposed) };
}
