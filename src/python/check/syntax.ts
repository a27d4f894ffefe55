/** What CPython would refuse to compile, or warn of. */
import type { Scope, ScopeError } from '../binding/scope.js';
import { report } from '../infer/context.js';
import { syntaxErrorsOf } from '../syntax/parse.js';
import { skipAnyString } from '../syntax/scanning/string-extent.js';
import { walk } from '../syntax/walk.js';
import type { Checker } from './checker.js';

export function checkSyntax(cx: Checker): void {
  checkEscapes(cx);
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

const UNKNOWN_ESCAPE = /\\[^\r\n\\'"abfnrtv0-7xNuU]/;

function checkEscapes(cx: Checker): void {
  const { text, module } = cx.module.file;
  if (!UNKNOWN_ESCAPE.test(text)) return;
  walk(module, (node) => {
    if (node.kind !== 'String' || !node.value.includes('\\')) return;
    // Adjacent tokens make one node, and comments may lie between them.
    const opening = /#.*|(\w*)['"]/g;
    opening.lastIndex = node.start;
    for (let found = opening.exec(text); found && found.index < node.end; found = opening.exec(text)) {
      if (found[1] === undefined) continue;
      const quote = opening.lastIndex - 1;
      opening.lastIndex = skipAnyString(text, quote, text.length);
      if (!/r/i.test(found[1])) checkEscapesIn(cx, quote, text.slice(quote, opening.lastIndex));
    }
  });
}

function checkEscapesIn(cx: Checker, offset: number, token: string): void {
  for (const { 0: sequence, index } of token.matchAll(/\\./gsu)) {
    const at = { start: offset + index, end: offset + index + sequence.length };
    if (UNKNOWN_ESCAPE.test(sequence))
      report(
        cx,
        'reportInvalidStringEscapeSequence',
        at,
        `"${sequence}" is no escape; double the backslash, or use a raw string`,
      );
  }
}
