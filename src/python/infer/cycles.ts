/** How the results of queries behave in a cycle. It imports no sibling that infers, so queries may be built on it at load. */

import type { Engine } from '../program/engine.js';
import { Limit } from '../program/limits.js';
import { Mark, noteLimit } from '../program/marks.js';
import type { CycleRules } from '../program/query.js';
import { canonicalOf } from '../types/canonical.js';
import { instanceOf, repeated } from '../types/construct.js';
import { isTuple, isVariadic } from '../types/predicates.js';
import { rewrite } from '../types/substitute.js';
import { Contains, type Type } from '../types/type.js';
import { sameElements } from '../types/type-table.js';
import { loosened, mapUnion, membersOf, unionOf, widenLiterals } from '../types/union.js';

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
  generalize: (engine, supposed, computed, revisions) =>
    revisions < Limit.selfNesting
      ? computed
      : withoutLengthening(engine, supposed, withoutSelfNesting(engine, supposed, computed)),
  conclude: (engine, type) =>
    rewrite(engine, type, Contains.Pending, (leaf) => (leaf === engine.types.pending ? engine.types.unknown : leaf)),
};

/**
 * `return [f(x) for x in items]` is a `list[int]`, then a `list[int | list[int]]`, and so on. So where a class has come to
 * lie deeper within itself, that part is given up: as a `list[Unknown]`, it holds at once.
 */
function withoutSelfNesting(engine: Engine, supposed: Type, computed: Type): Type {
  const earlier = membersOf(supposed);
  return mapUnion(engine, computed, (member) => {
    if (member.kind !== 'instance' || member.depth <= 2 || member.alias || earlier.includes(member)) return member;
    if (!earlier.some(({ of, depth }) => of === member.of && depth < member.depth)) return member;
    const cut = withoutInner(engine, member, []);
    if (cut !== member) noteLimit(engine, 'selfNesting');
    return cut;
  });
}

/** With `Unknown` for each argument, at any depth, that may be an instance of a class around it. */
function withoutInner(engine: Engine, type: Type, outer: readonly unknown[]): Type {
  if (type.kind === 'repeated') return repeated(engine, partWithin(engine, type.of, outer));
  if (type.kind !== 'instance' || type.depth > Limit.typeDepth) return type;
  const args = type.args.map((arg) => partWithin(engine, arg, [...outer, type.of]));
  return sameElements(args, type.args) ? type : instanceOf(engine, type.of, args);
}

function partWithin(engine: Engine, part: Type, outer: readonly unknown[]): Type {
  if (membersOf(part).some(({ of }) => outer.includes(of))) return engine.types.unknown;
  return mapUnion(engine, part, (member) => withoutInner(engine, member, outer));
}

/** `self.parts += (part,)` makes a longer tuple in each round, so it is one of any length. */
function withoutLengthening(engine: Engine, supposed: Type, computed: Type): Type {
  const [earlier, tuples] = [membersOf(supposed).filter(isTuple), membersOf(computed).filter(isTuple)];
  const longest = tuples.find(({ args }) => earlier.every((each) => each.args.length < args.length));
  if (longest?.kind !== 'instance' || (earlier.length < 2 && !earlier[0]?.args.some(isVariadic))) return computed;
  const elements = tuples.flatMap(({ args }) => args.map((each) => (each.kind === 'repeated' ? each.of : each)));
  if (elements.some(isVariadic)) return computed;
  noteLimit(engine, 'tupleLength');
  const element = loosened(engine, widenLiterals(engine, unionOf(engine, elements)));
  const any = instanceOf(engine, longest.of, [repeated(engine, element)]);
  return mapUnion(engine, computed, (member) => (isTuple(member) ? any : member));
}

/** For a result that holds a type among other things. */
export function cycleOfTyped<V extends { readonly type: Type }>(seed: (pending: Type) => V): CycleRules<V> {
  const withType = (old: V, value: V, type: Type): V => (type === old.type ? old : { ...value, type });
  return {
    seed: (engine) => seed(engine.types.pending),
    revise: (engine, supposed, computed, revisions) =>
      withType(supposed, computed, TYPE_CYCLE.revise(engine, supposed.type, computed.type, revisions)),
    generalize: (engine, supposed, computed, revisions) =>
      withType(computed, computed, TYPE_CYCLE.generalize!(engine, supposed.type, computed.type, revisions)),
    conclude: (engine, value) => withType(value, value, TYPE_CYCLE.conclude!(engine, value.type)),
  };
}

/** For a result that depends on itself only in faulty or exotic code: what the fallback leads to is tried once. */
export function cycleWithFallback<V>(fallback: (engine: Engine) => V): CycleRules<V> {
  return { seed: fallback, revise: (_, supposed, computed, revisions) => (revisions === 0 ? computed : supposed) };
}
