/** The expressions of a statement. The engine notes most of their problems as it infers them; the rest are found here. */

import type { Problem, TypeNote } from '../infer/context.js';
import { checkName } from '../infer/expressions/targets.js';
import { isReachable } from '../infer/flow/reachability.js';
import { evaluationOf, isExpression, type Root } from '../infer/roots.js';
import type { Node, Statement } from '../syntax/tree.js';
import { forEachChild, forEachHeaderChild } from '../syntax/walk.js';
import { checkAttribute, checkAttributeInType } from './attributes.js';
import { checkCallee } from './callees.js';
import type { Checker } from './checker.js';
import { checkComparison, checkNeedlessCall } from './conditions.js';
import { checkDeprecatedUse } from './deprecations.js';
import { checkHashable } from './hashing.js';
import { checkYield } from './returns.js';
import { checkConcatenation, checkScopeErrors } from './syntax.js';
import { checkTruthTest } from './truth.js';
import { checkArgumentsGiven, checkTypeArguments } from './type-arguments.js';
import { checkKnownType } from './unknown-types.js';

const HOLDS_ROOTS = /Pattern$|^(?:Argument|Parameter|TypeParameter|IfBranch|ExceptHandler|WithItem|MatchCase)$/;

export function checkRootsOf(cx: Checker, statement: Statement): void {
  const visit = (node: Node): void => {
    if (isExpression(node)) checkRoot(cx, node);
    else if (HOLDS_ROOTS.test(node.kind)) forEachChild(node, visit);
  };
  if (statement.kind === 'AugmentedAssign') for (const root of [statement, statement.target]) checkRoot(cx, root);
  else if (statement.kind === 'FunctionDef' || statement.kind === 'ClassDef') forEachHeaderChild(statement, visit);
  else forEachChild(statement, visit);
}

function checkRoot(cx: Checker, root: Root): void {
  if (cx.module.bound.isRuledOut(root)) return;
  const start = cx.notes.length;
  const { notes } = evaluationOf(cx.engine, cx.frame, root);
  for (let i = 0; i < notes.length; i++) {
    const note = notes[i]!;
    if (note.kind === 'problem') cx.notes.push(note);
    else if (note.kind === 'computed') checkValue(cx, note);
    else if (note.kind === 'denoted') checkTypeExpression(cx, note);
  }
  if (cx.notes.length === start) return;
  for (const note of cx.notes.splice(start)) if (note.kind === 'problem' && canArise(cx, note)) cx.notes.push(note);
}

function checkValue(cx: Checker, { node, type }: TypeNote): void {
  checkKnownType(cx, node, type);
  switch (node.kind) {
    case 'Name':
      checkDeprecatedUse(cx, node, type);
      break;
    case 'Attribute':
      checkDeprecatedUse(cx, node, type);
      checkAttribute(cx, node, type);
      break;
    case 'Subscript':
      if (type.kind === 'class' || type.carries)
        checkTypeArguments(cx, node, type.kind === 'class' ? type.of : type.carries!);
      break;
    case 'Call':
      checkCallee(cx, node);
      checkNeedlessCall(cx, node);
      break;
    case 'String':
    case 'FormattedString':
      checkConcatenation(cx, node);
      break;
    case 'Compare':
      checkComparison(cx, node);
      break;
    case 'Conditional':
      checkTruthTest(cx, node.test);
      break;
    case 'Walrus':
      if (node.target.kind === 'Name') checkName(cx, node.target, type);
      break;
    case 'Yield':
    case 'YieldFrom':
      checkYield(cx, node);
      break;
    case 'Set':
    case 'Dict':
      checkHashable(cx, node);
      break;
    case 'Comprehension':
      checkHashable(cx, node);
      for (const test of node.clauses.flatMap(({ conditions }) => conditions)) checkTruthTest(cx, test);
      checkScopeErrors(cx, cx.module.bound.scopeInside(node));
      break;
  }
}

function checkTypeExpression(cx: Checker, { node, type }: TypeNote): void {
  if (node.kind === 'Subscript') checkTypeArguments(cx, node, type);
  if (node.kind === 'Subscript' && (node.value.kind === 'Name' || node.value.kind === 'Attribute'))
    checkDeprecatedUse(cx, node.value, undefined);
  if (node.kind !== 'Name' && node.kind !== 'Attribute') return;
  if (node.kind === 'Attribute') checkAttributeInType(cx, node);
  checkDeprecatedUse(cx, node, undefined);
  checkArgumentsGiven(cx, node, type);
}

/** Part of a statement may be out of reach, as in `sys.platform == "win32" and os.startfile(path)`. */
function canArise({ engine, frame }: Checker, { node }: Problem): boolean {
  return !('kind' in node) || isReachable(engine, frame, node as Node);
}
