/** What CPython would refuse to compile. */
import type { Scope, ScopeError } from '../binding/scope.js';
import { report } from '../infer/context.js';
import { syntaxErrorsOf } from '../syntax/parse.js';
import type { Checker } from './checker.js';

export function checkSyntax(cx: Checker): void {
  for (const error of syntaxErrorsOf(cx.module.file, cx.engine.target.version))
    report(cx, 'fault', error, error.message);
}

const SCOPE_ERRORS: Record<ScopeError['kind'], string> = {
  nonlocalAtModuleLevel: 'cannot be nonlocal outside a function',
  nonlocalWithoutBinding: 'is nonlocal, but no enclosing function has it',
  nonlocalTypeParameter: 'is a type parameter, so it cannot be nonlocal',
  globalAndNonlocal: 'cannot be both global and nonlocal',
  parameterDeclaredOuter: 'is a parameter, so it cannot be global or nonlocal',
  assignedBeforeDeclaration: 'is assigned before this declaration',
  usedBeforeDeclaration: 'is used before this declaration',
  wildcardImportInsideDefinition: 'is allowed only at module level',
  walrusRebindsIterationVariable: 'is a variable of the comprehension, so ":=" cannot assign it',
  walrusInClassComprehension: 'cannot be assigned by ":=" in a comprehension of a class body',
};

export function checkScopeErrors(cx: Checker, scope: Scope): void {
  for (const { kind, node } of scope.errors)
    report(cx, 'fault', node, `"${node.kind === 'ImportFrom' ? 'import *' : node.name}" ${SCOPE_ERRORS[kind]}`);
}
