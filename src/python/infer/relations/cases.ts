/** Types that are unions in disguise: `bool`, enums, and tuples of such. */

import type { Engine } from '../../program/engine.js';
import { Limit } from '../../program/limits.js';
import { noteLimit } from '../../program/marks.js';
import { isInstanceOf, isTuple, isVariadic } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { headerOf } from '../classes/header.js';
import { enumMembersOf } from '../enums/members.js';
import { booleanLiteral, tupleOf } from '../standard.js';

/** The types that together make up this one, or undefined if it cannot be taken apart. */
export function casesOf(engine: Engine, type: Type): readonly Type[] | undefined {
  if (type.kind === 'union') return type.args;
  if (type.kind !== 'instance' || type.detail !== undefined) return undefined;
  if (isInstanceOf(type, 'builtins.bool')) return [booleanLiteral(engine, true), booleanLiteral(engine, false)];
  if (isTuple(type)) return casesOfTuple(engine, type.args);
  const members = headerOf(engine, type.of).isEnum ? enumMembersOf(engine, type.of) : undefined;
  return members?.length ? members : undefined;
}

function casesOfTuple(engine: Engine, elements: readonly Type[]): readonly Type[] | undefined {
  if (elements.some(isVariadic)) return undefined;
  let rows: Type[][] = [[]];
  for (const element of elements) {
    const cases = casesOf(engine, element) ?? [element];
    if (rows.length * cases.length > Limit.tupleExpansions) {
      noteLimit(engine, 'tupleExpansions');
      return undefined;
    }
    rows = rows.flatMap((row) => cases.map((one) => [...row, one]));
  }
  return rows.length > 1 ? rows.map((row) => tupleOf(engine, row)) : undefined;
}
