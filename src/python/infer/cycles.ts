/** How the results of queries behave in a cycle. It imports no sibling that infers, so queries may be built on it at load. */
import { canonicalOf } from '../types/canonical.js';
import { rewrite } from '../types/substitute.js';
import { Contains, type Type } from '../types/type.js';
import { unionOf, widenLiterals } from '../types/union.js';
import type { Engine } from './engine.js';
import { Limit } from './limits.js';
import { type CycleRules, noteLimit } from './query.js';

/** A type starts as `pending`, which unions ignore, and grows until it holds. */
export const TYPE_CYCLE: CycleRules<Type> = {
  seed: (engine) => engine.types.pending,
  revise(engine, supposed, computed, round) {
    const { types } = engine;
    if (round > Limit.lastRound && supposed === types.unknown) return supposed;
    const next = round < Limit.growingRound ? computed : unionOf(engine, [supposed, computed]);
    if (canonicalOf(engine, next) === canonicalOf(engine, supposed)) return supposed;
    if (round < Limit.growingRound) return next;
    const widened = widenLiterals(engine, next);
    // Losing its literals is the last change that a type makes, however late a long chain of loops brings it.
    if (round < Limit.lastRound || widened === widenLiterals(engine, supposed)) return widened;
    noteLimit(engine, 'lastRound');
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
    revise: (engine, supposed, computed, round) =>
      withType(supposed, computed, TYPE_CYCLE.revise(engine, supposed.type, computed.type, round)),
    conclude: (engine, value) => withType(value, value, TYPE_CYCLE.conclude!(engine, value.type)),
  };
}

/** For a result that depends on itself only in faulty or exotic code: what the fallback leads to is tried once. */
export function cycleWithFallback<V>(fallback: (engine: Engine) => V): CycleRules<V> {
  return { seed: fallback, revise: (_, supposed, computed, round) => (round === 0 ? computed : supposed) };
}
