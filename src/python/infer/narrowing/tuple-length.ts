/** Comparisons of `len(x)` with a number, for tuples. */

import type { Engine } from '../../program/engine.js';
import type { CompareOperator } from '../../syntax/tree.js';
import { isTuple, isVariadic } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { unionOf } from '../../types/union.js';
import { tupleElementsOf } from '../classes/generics.js';
import { tupleOf } from '../standard.js';
import { narrowEach } from './alternatives.js';

/** Beyond this many added elements, `tuple[int, ...]` says more than the elements spelled out. */
const LONGEST_EXPANSION = 32;

export function narrowByLength(
  engine: Engine,
  type: Type,
  operator: CompareOperator,
  length: number,
  isPositive: boolean,
): Type {
  const holds = (actual: number): boolean => compare(actual, operator, length) === isPositive;
  return narrowEach(engine, type, (member) => {
    const elements = member.kind === 'instance' ? tupleElementsOf(engine, member) : undefined;
    if (!elements) return member;
    const open = elements.find(isVariadic);
    if (!open) return holds(elements.length) ? member : undefined;
    const shortest = elements.length - 1;
    if (!isTuple(member) || open.kind !== 'repeated' || length - shortest > LONGEST_EXPANSION) return member;

    const lengths = Array.from({ length: Math.max(length + 2 - shortest, 1) }, (_, index) => shortest + index);
    const fitting = lengths.filter(holds);
    if (!holds(lengths.at(-1)!))
      return unionOf(
        engine,
        fitting.map((each) => tupleOf(engine, withLength(elements, each))),
      );
    // There is no upper limit, so all that can be said is where the lengths begin.
    const index = elements.indexOf(open);
    const added = new Array<Type>(fitting[0]! - shortest).fill(open.of);
    return added.length === 0 ? member : tupleOf(engine, elements.toSpliced(index, 0, ...added));
  });
}

/** The elements of a tuple that has a repeated one, given its length. */
export function withLength(elements: readonly Type[], length: number): Type[] {
  return elements.flatMap((element) =>
    element.kind === 'repeated' ? new Array<Type>(length - elements.length + 1).fill(element.of) : element,
  );
}

/** What each of `count` targets takes from a tuple, where the one at `star` collects the rest. */
export function partsAroundStar(engine: Engine, elements: readonly Type[], count: number, star: number): Type[] {
  // An open tuple is read at every length that puts different elements under the targets.
  const shortest = elements.length - 1;
  const least = Math.max(shortest, count - 1);
  const layouts = elements.some(isVariadic)
    ? Array.from({ length: shortest + count + 1 - least }, (_, extra) => withLength(elements, least + extra))
    : [elements];
  const partAt = (layout: readonly Type[], index: number): readonly Type[] => {
    const fromEnd = layout.length - count + index;
    return index === star ? layout.slice(star, fromEnd + 1) : [layout[index < star ? index : fromEnd]!];
  };
  return Array.from({ length: count }, (_, index) =>
    unionOf(
      engine,
      layouts.flatMap((layout) => partAt(layout, index)),
    ),
  );
}

function compare(left: number, operator: CompareOperator, right: number): boolean {
  switch (operator) {
    case '<':
      return left < right;
    case '<=':
      return left <= right;
    case '>':
      return left > right;
    case '>=':
      return left >= right;
    case '!=':
    case 'is not':
      return left !== right;
    default:
      return left === right;
  }
}
