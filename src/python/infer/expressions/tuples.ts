/** Tuple displays, and the operations that keep track of a tuple's elements. */

import type { Engine } from '../../program/engine.js';
import { Limit } from '../../program/limits.js';
import { noteLimit } from '../../program/marks.js';
import { elementsOf } from '../../syntax/idioms.js';
import type { Expression, ListDisplay, TupleDisplay } from '../../syntax/tree.js';
import { repeated } from '../../types/construct.js';
import { isTuple, isVariadic } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { loosened, tightened, unionOf } from '../../types/union.js';
import { unfold } from '../annotations/aliases.js';
import { elementTypeOf, tupleElementsOf } from '../classes/generics.js';
import { adopt, type Context, noteType } from '../context.js';
import { isTargetList } from '../declarations/assigned-values.js';
import { widen } from '../declarations/widening.js';
import { isAssignable } from '../relations/assignable.js';
import { argumentsExpectedBy } from '../relations/expected.js';
import { homogeneousTuple, standardClass, tupleOf } from '../standard.js';
import { optionsOf } from './displays.js';
import { infer, tryInfer } from './expression.js';
import { iterate } from './protocols.js';

/** In `a, b = [1, ""]` no one sees the list, so its elements keep their own types. */
export function isUnpackedAtOnce(node: ListDisplay): boolean {
  return isTargetList(targetOf(node));
}

function targetOf(node: Expression): Expression | undefined {
  const holder = node.parent!;
  if (holder.kind === 'Assign')
    return holder.value === node && holder.targets.length === 1 ? holder.targets[0] : undefined;
  if (!isTargetList(holder)) return undefined;
  const targets = elementsOf(targetOf(holder));
  return targets && targets.length === elementsOf(holder)?.length ? targets[holder.elements.indexOf(node)] : undefined;
}

export function inferTuple(cx: Context, node: TupleDisplay | ListDisplay, expected: Type | undefined): Type {
  const { engine } = cx;
  const isPlain = node.elements.every(({ kind }) => kind !== 'Starred');
  let isRefused = false;
  for (const option of expected && isPlain ? optionsOf(engine, expected) : []) {
    const wanted = expectedElements(engine, option, node.elements.length);
    const trials = wanted?.map((type, i) => tryInfer(cx, node.elements[i]!, type));
    isRefused ||= trials !== undefined;
    if (!trials?.every(({ type }, i) => isAssignable(engine, type, wanted![i]!))) continue;
    for (const [i, trial] of trials.entries()) {
      adopt(cx, trial);
      noteType(cx, node.elements[i]!, wanted![i]!, 'expected');
    }
    return tupleOf(
      engine,
      trials.map(({ type }) => type),
    );
  }

  const hints = expected && !isPlain ? hintsAroundStars(engine, node, expected) : undefined;
  const elements = node.elements.flatMap((element, i) => {
    const type = hints?.[i] ? inferHinted(cx, element, hints[i]) : infer(cx, element);
    if (isRefused) return tightened(engine, type);
    if (element.kind !== 'Starred') return type === engine.types.unbound ? engine.types.unknown : type;
    return tupleElementsOf(engine, type) ?? repeated(engine, iterate(cx, type, element.value, false));
  });
  if (elements.length <= Limit.tupleLength) return joinedTuple(engine, elements);
  noteLimit(engine, 'tupleLength');
  const types = elements.map((element) => elementTypeOf(engine, element));
  return homogeneousTuple(engine, loosened(engine, widen(engine, unionOf(engine, types))));
}

/** What is expected of the elements before the first `*` and after the last, and of all if they are of one type. */
function hintsAroundStars(
  engine: Engine,
  { elements }: TupleDisplay | ListDisplay,
  expected: Type,
): readonly (Type | undefined)[] | undefined {
  const isStarred = ({ kind }: Expression): boolean => kind === 'Starred';
  const [first, last] = [elements.findIndex(isStarred), elements.findLastIndex(isStarred)];
  for (const option of optionsOf(engine, expected)) {
    const wanted = expectedElements(
      engine,
      option,
      isTuple(option) && option.args.length > 1 ? option.args.length : elements.length,
    );
    if (!wanted) continue;
    const isUniform = wanted.every((type) => type === wanted[0]);
    return elements.map((element, i) => {
      if (isStarred(element)) return undefined;
      if (isUniform || i < first) return wanted[isUniform ? 0 : i];
      return i > last ? wanted.at(i - elements.length) : undefined;
    });
  }
  return undefined;
}

function inferHinted(cx: Context, node: Expression, hint: Type): Type {
  const trial = tryInfer(cx, node, hint);
  adopt(cx, trial);
  return trial.type;
}

/** A tuple of elements among which several may be unbounded: from the first of those on, they merge. */
function joinedTuple(engine: Engine, elements: readonly Type[]): Type {
  const first = elements.findIndex(isVariadic);
  if (first === elements.findLastIndex(isVariadic)) return tupleOf(engine, elements);
  const merged = unionOf(
    engine,
    elements.slice(first).map((element) => elementTypeOf(engine, element)),
  );
  return tupleOf(engine, [...elements.slice(0, first), repeated(engine, merged)]);
}

/** Undefined if the index lies outside a tuple of known length. */
export function elementAt(engine: Engine, elements: readonly Type[], index: number): Type | undefined {
  const inOrder = index < 0 ? elements.toReversed() : elements;
  const position = index < 0 ? -index - 1 : index;
  const open = inOrder.findIndex(isVariadic);
  if (open < 0 || position < open) return inOrder[position];
  return unionOf(
    engine,
    inOrder.slice(open, position + 2).map((element) => elementTypeOf(engine, element)),
  );
}

/** Undefined if where an end falls depends on the tuple's length. */
export function sliceOf(
  elements: readonly Type[],
  lower: number | undefined,
  upper: number | undefined,
): readonly Type[] | undefined {
  const open = elements.findIndex(isVariadic);
  const isKnown = (end: number | undefined): boolean =>
    end === undefined || open < 0 || (end < 0 ? elements.length + end > open : end <= open);
  return isKnown(lower) && isKnown(upper) ? elements.slice(lower, upper) : undefined;
}

function expectedElements(engine: Engine, option: Type, count: number): readonly Type[] | undefined {
  const tuple = standardClass(engine, 'builtins.tuple');
  const each = option.of === tuple ? undefined : argumentsExpectedBy(engine, tuple, option)?.[0];
  const elements = option.of === tuple ? option.args : each && [repeated(engine, each)];
  if (!elements) return undefined;
  const open = elements.findIndex(isVariadic);
  if (open < 0 ? elements.length !== count : count < elements.length - 1) return undefined;
  const filler = elements[open]?.kind === 'repeated' ? elementTypeOf(engine, elements[open]!) : engine.types.unsolved;
  const fitted =
    open < 0 ? elements : elements.toSpliced(open, 1, ...new Array<Type>(count - elements.length + 1).fill(filler));
  return fitted.map((type) => unfold(engine, type));
}
