/** No diagnostic follows from a limit: those that lost precision could explain are withheld. */
import { Mark } from '../program/marks.js';
import type { Rule } from '../rules.js';

const INEXACT: readonly Rule[] = [
  'reportAssertTypeFailure',
  'reportMatchNotExhaustive',
  'reportUnnecessaryCast',
  'reportUnnecessaryComparison',
  'reportUnnecessaryContains',
  'reportUnnecessaryIsInstance',
];

const ERASURE_EXPLAINS: ReadonlySet<Rule> = new Set([
  ...INEXACT,
  'reportUnknownArgumentType',
  'reportUnknownLambdaType',
  'reportUnknownMemberType',
  'reportUnknownParameterType',
  'reportUnknownVariableType',
  'reportUntypedBaseClass',
  'reportUntypedClassDecorator',
  'reportUntypedFunctionDecorator',
]);

const WIDENING_EXPLAINS: ReadonlySet<Rule> = new Set([
  ...INEXACT,
  'reportArgumentType',
  'reportAssignmentType',
  'reportCallIssue',
  'reportReturnType',
]);

/** Those of a statement's marks that could be the cause of a problem in it. */
export function marksThatExplain(rule: Rule, marks: number): number {
  return marks & ((ERASURE_EXPLAINS.has(rule) ? Mark.erased : 0) | (WIDENING_EXPLAINS.has(rule) ? Mark.widened : 0));
}
