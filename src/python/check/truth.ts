/** Values that are tested for truth, but refuse the test or always pass it. */

import { readSpecialMember } from '../infer/classes/access.js';
import { report } from '../infer/context.js';
import { returnTypeOf } from '../infer/declarations/returns.js';
import { isAssignable } from '../infer/relations/assignable.js';
import { boolType } from '../infer/standard.js';
import type { Engine } from '../program/engine.js';
import type { Expression } from '../syntax/tree.js';
import { isFunctionLike, isInstanceOf } from '../types/predicates.js';
import type { Type } from '../types/type.js';
import { isLoose, membersOf } from '../types/union.js';
import type { Checker } from './checker.js';
import { isEnabled, quoted, reject, typeOf } from './checker.js';

export function checkTruthTest(cx: Checker, test: Expression): void {
  let operand = test;
  while (operand.kind === 'Unary' && operand.operator === 'not') operand = operand.operand;
  if (cx.module.bound.isRuledOut(operand)) return;
  const type = typeOf(cx, operand);
  const members = isLoose(type) ? [] : membersOf(type);
  const refusing = members.find((member) => refusesTest(cx.engine, member));
  if (refusing) reject(cx, test, `${quoted(cx, refusing)} has no truth value: its "__bool__" does not return a bool`);
  if (members.length === 0 || !isEnabled(cx, 'reportUnnecessaryComparison')) return;
  if (members.every(isFunctionLike))
    report(cx, 'reportUnnecessaryComparison', operand, 'A function is always true; is a call missing?');
  else if (members.every((member) => isInstanceOf(member, 'types.CoroutineType')))
    report(cx, 'reportUnnecessaryComparison', operand, 'A coroutine is always true; is "await" missing?');
}

/** A data frame and a column of a query raise when they are tested. */
function refusesTest(engine: Engine, type: Type): boolean {
  const method =
    type.kind === 'instance' && !type.of.standardName ? readSpecialMember(engine, type, '__bool__') : undefined;
  if (method?.kind !== 'function') return false;
  const result = returnTypeOf(engine, method);
  return result.kind === 'never' || !isAssignable(engine, result, boolType(engine));
}
