/** Assignability between the elements of tuples, which may hold one part of any length. */

import { isGradual, isTypeVarTuple, isVariadic } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { unionOf } from '../../types/union.js';
import { elementTypeOf } from '../classes/generics.js';
import { withLength } from '../narrowing/tuple-length.js';
import { printType } from '../print.js';
import { tupleOf } from '../standard.js';
import { relate } from './assignable.js';
import { because, type Relation, refuse, relatePart } from './relation.js';

export function relateElements(relation: Relation, source: readonly Type[], target: readonly Type[]): boolean {
  const sourceOpen = source.findIndex(isVariadic);
  const targetOpen = target.findIndex(isVariadic);
  const stretchy = source[sourceOpen];
  if (stretchy && relation.solver?.boundsOf(stretchy) && !isAligned(source, target, sourceOpen, targetOpen)) {
    return relateAround(relation, target, source, sourceOpen, (wide, narrow) => relate(relation, narrow, wide));
  }
  const elements = stretchy?.kind === 'repeated' && isGradual(stretchy.of) ? stretched(source, target) : source;
  // `tuple[int, *tuple[int, ...]]` and `tuple[*tuple[int, ...], int]` have the same values, at every length.
  if (
    elements === source &&
    stretchy?.kind === 'repeated' &&
    target[targetOpen]?.kind === 'repeated' &&
    !isAligned(source, target, sourceOpen, targetOpen)
  ) {
    return [...target, stretchy].every((_, copies) =>
      relateElements(relation, withLength(source, source.length - 1 + copies), target),
    );
  }
  if (targetOpen >= 0) {
    return relateAround(relation, elements, target, targetOpen, (from, to) => relate(relation, from, to));
  }
  if (elements.length !== target.length || elements.some(isVariadic)) return refuseLength(relation, source, target);
  return elements.every((element, i) =>
    relatePart(
      relation,
      () => relate(relation, element, target[i]!),
      (inner) => `element ${i + 1} is "${printType(relation.engine, element)}"${because(inner)}`,
    ),
  );
}

function isAligned(source: readonly Type[], target: readonly Type[], sourceOpen: number, targetOpen: number): boolean {
  return targetOpen >= 0 && targetOpen <= sourceOpen && target.length - targetOpen <= source.length - sourceOpen;
}

/** Matches the fixed ends of `pattern`, and gives all between to its part at `open`. */
function relateAround(
  relation: Relation,
  elements: readonly Type[],
  pattern: readonly Type[],
  open: number,
  fits: (element: Type, part: Type) => boolean,
): boolean {
  const { engine } = relation;
  const end = elements.length - (pattern.length - open - 1);
  if (end < open) return refuseLength(relation, elements, pattern);
  const ends = [...elements.slice(0, open), ...elements.slice(end)];
  if (ends.some(isVariadic)) return refuseLength(relation, elements, pattern);
  if (!ends.every((element, i) => fits(element, pattern[i < open ? i : i + 1]!))) return false;

  const middle = elements.slice(open, end);
  const part = pattern[open]!;
  if (part.kind === 'repeated') {
    // `def log(*lines: str)` as a `Callable[[*Ts], None]` bounds `Ts`.
    if (middle.length === 1 && isTypeVarTuple(middle[0]!) && relation.solver?.boundsOf(middle[0]!))
      return fits(middle[0]!, tupleOf(engine, [part]));
    return fits(
      unionOf(
        engine,
        middle.map((element) => elementTypeOf(engine, element)),
      ),
      part.of,
    );
  }
  const [only] = middle;
  if (middle.length === 1 && only!.of === part.of) return true;
  if (!relation.solver?.boundsOf(part)) {
    return middle.length === 1 && (isAnyLength(only!) || (isTypeVarTuple(only!) && isOpenBelow(relation, only!, part)));
  }
  return fits(tupleOf(engine, middle), part);
}

function isOpenBelow(relation: Relation, variable: Type, part: Type): boolean {
  return (
    relation.solver?.boundsOf(variable) !== undefined && relate(relation, variable, tupleOf(relation.engine, [part]))
  );
}

function isAnyLength(element: Type): boolean {
  return element.kind === 'repeated' && isGradual(element.of);
}

/** `*tuple[Any, ...]` takes whatever length the target needs. */
function stretched(source: readonly Type[], target: readonly Type[]): readonly Type[] {
  const open = source.findIndex(isVariadic);
  const part = source[open]!;
  const copies = (count: number): Type[] => new Array<Type>(Math.max(count, 0)).fill(part.of as Type);
  const targetOpen = target.findIndex(isVariadic);
  if (targetOpen < 0) return source.toSpliced(open, 1, ...copies(target.length - source.length + 1));
  const missingAfter = target.length - targetOpen - (source.length - open);
  return source.toSpliced(open, 1, ...copies(targetOpen - open), part, ...copies(missingAfter));
}

function refuseLength(relation: Relation, source: readonly Type[], target: readonly Type[]): false {
  const count = (elements: readonly Type[]): string =>
    elements.some(isVariadic) ? `${elements.length - 1} or more` : `${elements.length}`;
  return refuse(relation, () => `its length is ${count(source)}, not ${count(target)}`);
}
