/** What CPython would refuse to compile, or warn of. */

import { type Piece, pieceAt } from '../binding/pieces.js';
import type { Scope, ScopeError } from '../binding/scope.js';
import { report } from '../infer/context.js';
import type { Region } from '../syntax/errors/syntax-errors.js';
import { syntaxErrorsOf } from '../syntax/parse.js';
import { skipAnyString } from '../syntax/scanning/string-extent.js';
import type { FormattedString, FunctionDef, StringLiteral } from '../syntax/tree.js';
import { walkBody, walkOutsideBodies } from '../syntax/walk.js';
import type { Checker } from './checker.js';
import { isEnabled } from './checker.js';

export function checkSyntaxInBody(cx: Checker, { node, start, end }: Piece): void {
  checkSyntax(cx, cx.module.text.slice(start, end), {
    walk: (enter) => walkBody(node as FunctionDef, enter),
    holds: (offset) => start <= offset && offset < end,
  });
}

export function checkSyntaxOutsideBodies(cx: Checker): void {
  const { text, file, pieces } = cx.module;
  checkSyntax(cx, text, {
    walk: (enter) => walkOutsideBodies(file.module, enter),
    holds(offset) {
      const piece = pieceAt(pieces, offset);
      return piece?.kind !== 'body' || offset >= piece.end;
    },
  });
}

function checkSyntax(cx: Checker, text: string, region: Region): void {
  if (UNKNOWN_ESCAPE.test(text)) checkEscapes(cx, region);
  for (const error of syntaxErrorsOf(cx.module.file, cx.engine.target.version, region))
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
  outerNameAnnotated: 'is global or nonlocal, so it cannot be annotated here',
  wildcardImportInsideDefinition: 'is allowed only at module level',
  walrusRebindsIterationVariable: 'is a variable of the comprehension, so ":=" cannot assign it',
  walrusInClassComprehension: 'cannot be assigned by ":=" in a comprehension of a class body',
};

export function checkScopeErrors(cx: Checker, scope: Scope): void {
  for (const { kind, node } of scope.errors)
    report(cx, 'fault', node, `"${node.kind === 'ImportFrom' ? 'import *' : node.name}" ${SCOPE_ERRORS[kind]}`);
}

/** Parentheses of their own show that the strings are meant to be joined. */
export function checkConcatenation(cx: Checker, node: StringLiteral | FormattedString): void {
  if (!isEnabled(cx, 'reportImplicitStringConcatenation')) return;
  const { text } = cx.module;
  const quote = node.start + text.slice(node.start, node.end).search(/['"]/);
  if (skipAnyString(text, quote, text.length) >= node.end) return;
  const { parent } = node;
  const call = parent?.kind === 'Argument' ? parent.parent! : undefined;
  const isWrapped = call
    ? parent!.end > node.end
    : /^(?:\s|#.*)*\)/.test(text.slice(node.end, node.end + LONGEST_GAP)) &&
      /\((?:\s|#.*[\r\n])*$/.test(text.slice(Math.max(node.start - LONGEST_GAP, 0), node.start));
  if (!isWrapped)
    report(
      cx,
      'reportImplicitStringConcatenation',
      node,
      'These strings are joined; add a comma, or parentheses around them',
    );
}

const LONGEST_GAP = 200;

const UNKNOWN_ESCAPE = /\\[^\r\n\\'"abfnrtv0-7xNuU]/;

function checkEscapes(cx: Checker, region: Region): void {
  const { text } = cx.module;
  region.walk((node) => {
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
