/** Hands a statement, without the blocks that it holds, to each family of rules that concerns it. */

import type { NameSymbol, Scope } from '../binding/scope.js';
import { enterContext } from '../infer/declarations/assigned-values.js';
import { decorationOf } from '../infer/declarations/decorators.js';
import { isReachable } from '../infer/flow/reachability.js';
import type { ClassDef, FunctionDef, Statement } from '../syntax/tree.js';
import { checkAliasAssignment, checkTypeStatement } from './aliases.js';
import { checkAnnotatedTarget } from './attributes.js';
import { adoptProblems, type Checker } from './checker.js';
import { checkClass } from './classes/class.js';
import { checkAssertion } from './conditions.js';
import { checkTypeComments } from './dated-forms.js';
import { checkHandlers, checkRaise } from './exceptions.js';
import { checkRootsOf } from './expressions.js';
import { checkFinallyExit } from './finally-exits.js';
import { checkFunction } from './functions.js';
import { checkImportCycle } from './import-cycles.js';
import { checkImport, checkImportFrom } from './imports.js';
import { checkOverloads } from './overloads.js';
import { checkMatch } from './patterns.js';
import { checkQualifiedVariable, checkReassignments } from './qualifiers.js';
import { checkRedeclarations } from './redeclarations.js';
import { checkReturn } from './returns.js';
import { checkStubStatement } from './stubs.js';
import { checkScopeErrors } from './syntax.js';
import { checkTransformMark } from './transforms.js';
import { checkTruthTest } from './truth.js';
import { checkTypeParameterList, checkTypeVariableAssignment } from './type-variables.js';
import { checkKnownDefinition, checkKnownReturn } from './unknown-types.js';
import { checkUnusedValue } from './unused-values.js';

export function checkStatement(cx: Checker, node: Statement): void {
  checkRootsOf(cx, node);
  checkTypeComments(cx, node);
  if (cx.module.isStub) checkStubStatement(cx, node);
  switch (node.kind) {
    case 'ExpressionStatement':
      checkUnusedValue(cx, node.value);
      break;
    case 'Assign':
      checkTypeVariableAssignment(cx, node);
      checkAliasAssignment(cx, node);
      break;
    case 'AnnotatedAssign':
      checkQualifiedVariable(cx, node);
      checkAnnotatedTarget(cx, node);
      checkAliasAssignment(cx, node);
      break;
    case 'TypeAlias':
      checkTypeParameterList(cx, node);
      checkTypeStatement(cx, node);
      break;
    case 'FunctionDef':
    case 'ClassDef':
      checkDefinition(cx, node);
      break;
    case 'Return':
      checkReturn(cx, node);
      checkKnownReturn(cx, node);
      checkFinallyExit(cx, node);
      break;
    case 'Break':
    case 'Continue':
      checkFinallyExit(cx, node);
      break;
    case 'Raise':
      checkRaise(cx, node);
      break;
    case 'Try':
      checkHandlers(cx, node);
      break;
    case 'If':
      for (const { test } of node.branches) if (isReachable(cx.engine, cx.frame, test)) checkTruthTest(cx, test);
      break;
    case 'While':
      checkTruthTest(cx, node.test);
      break;
    case 'Assert':
      checkTruthTest(cx, node.test);
      checkAssertion(cx, node);
      break;
    case 'Import':
      checkImport(cx, node);
      checkImportCycle(cx, node);
      break;
    case 'ImportFrom':
      checkImportFrom(cx, node);
      checkImportCycle(cx, node);
      break;
    case 'With':
      for (const item of node.items) if (!item.target) enterContext(cx, item);
      break;
    case 'Match':
      checkMatch(cx, node);
      break;
  }
}

export function checkScope(cx: Checker, scope: Scope): void {
  checkScopeErrors(cx, scope);
  for (const symbol of scope.symbols.values()) checkSymbol(cx, symbol);
}

/** The rules about all the declarations of a name together. */
export function checkSymbol(cx: Checker, symbol: NameSymbol): void {
  checkOverloads(cx, symbol);
  checkReassignments(cx, symbol);
  checkRedeclarations(cx, symbol);
}

function checkDefinition(cx: Checker, node: FunctionDef | ClassDef): void {
  if (node.decorators.length > 0) adoptProblems(cx, decorationOf(cx.engine, cx.module, node));
  for (const decorator of node.decorators) checkTransformMark(cx, decorator);
  checkTypeParameterList(cx, node);
  checkKnownDefinition(cx, node);
  if (node.kind === 'ClassDef') checkClass(cx, node);
  else checkFunction(cx, node);
}
