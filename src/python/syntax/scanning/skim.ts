/** Looks ahead through source by its strings, comments, brackets and indentation alone, without making tokens. */

import { MAX_BRACKET_DEPTH } from '../limits.js';
import {
  BACKSLASH,
  CLOSE_PAREN,
  HASH,
  indentAt,
  isBlank,
  isCloser,
  isLineBreak,
  isOpener,
  isQuote,
  OPEN_PAREN,
  skipEscape,
  skipToCode,
} from './characters.js';
import { skipAnyString, skipString, UNTERMINATED } from './string-extent.js';

export const NOT_FOUND = -1;

// Regular expressions run as machine code from the start, so they take all that needs no counting or measuring.
const PLAIN = String.raw`[^\r\n#'"\\()[\]{}]*`;
/** On one line, with no escape and no replacement fields. */
const PLAIN_STRING = String.raw`(?<!\w)(?:"(?!"")[^"\\\r\n]*"|'(?!'')[^'\\\r\n]*')`;
const COMMENT = String.raw`#[^\r\n]*(?=[\r\n])`;
const PLAIN_GROUP = String.raw`[([{]${runOf(PLAIN, PLAIN_STRING)}[)\]}]`;
const GROUP = String.raw`[([{]${runOf(PLAIN, PLAIN_GROUP)}[)\]}]`;
/** By the column of a block's header: a run of plain code, over as many lines as are indented further. */
const plainCodeBelow: (RegExp | undefined)[] = [];
const DEEPEST_PLAIN_HEADER = 16;

const PARAMETER_TEXT = String.raw`[^#'"=\\()[\]{}]*`;
const subscriptOf = (inner: string): string =>
  String.raw`\[${runOf(PARAMETER_TEXT, `${PLAIN_STRING}${inner && `|${inner}`}`)}\]`;
const SUBSCRIPT = subscriptOf(subscriptOf(subscriptOf('')));
const CONSTANT_DEFAULT = String.raw`= ?(?:None|True|False|\.\.\.|-?\d+(?:\.\d+)?|"\\\w"|${PLAIN_STRING})(?=\s*[,)])`;
const PARAMETERS = runOf(PARAMETER_TEXT, `${SUBSCRIPT}|${CONSTANT_DEFAULT}|${PLAIN_STRING}|${COMMENT}`);
const RETURNS = runOf(String.raw`[\w .|]*`, `${SUBSCRIPT}|${PLAIN_STRING}`);
const PLAIN_SIGNATURE = new RegExp(String.raw`\(${PARAMETERS}\)(?: ->(?! *lambda)${RETURNS})?:(?!=)`, 'y');

const STATEMENT_KEYWORD =
  /(?:def|class|return|import|while|try|with|raise|pass|del|assert|global|nonlocal|elif|except|finally|break|continue)(?![\w\x80-\uffff])/y;

/**
 * The end of the last token of the block that begins at `start`, under a header at column `headerIndent`.
 * `NOT_FOUND` when something looks broken, so that only the parser's recovery can tell.
 */
export function findBlockEnd(text: string, start: number, limit: number, headerIndent: number): number {
  const plainCode = plainCodeOfBlock(headerIndent);
  let depth = 0;
  let at = start;
  for (;;) {
    plainCode.lastIndex = at;
    if (!plainCode.test(text)) return NOT_FOUND;
    at = Math.min(plainCode.lastIndex, limit);
    const code = at < limit ? text.charCodeAt(at) : HASH;
    if (code === HASH || isLineBreak(code)) {
      const next = skipToCode(text, at, limit);
      if (next < limit && text.charCodeAt(next) === BACKSLASH) return NOT_FOUND;
      if (next === limit || indentAt(text, next) <= headerIndent) return depth === 0 ? trimEnd(text, at) : NOT_FOUND;
      at = next;
    } else if (isQuote(code)) {
      at = skipString(text, at, limit);
      if (at === UNTERMINATED) return NOT_FOUND;
    } else if (code === BACKSLASH) {
      at = skipEscape(text, at);
    } else {
      depth += isOpener(code) ? 1 : -1;
      if (depth < 0) return NOT_FOUND;
      at++;
    }
  }
}

/** Just past the colon of the signature that opens at `start`. `NOT_FOUND` unless it is plain, with constant defaults. */
export function findSignatureEnd(text: string, start: number, limit: number): number {
  PLAIN_SIGNATURE.lastIndex = start;
  return PLAIN_SIGNATURE.test(text) && PLAIN_SIGNATURE.lastIndex <= limit ? PLAIN_SIGNATURE.lastIndex : NOT_FOUND;
}

/** The offset of the bracket that closes the one at `opener`, or `NOT_FOUND` if a statement or the end comes first. */
export function findCloser(text: string, opener: number, limit: number): number {
  const awaited: number[] = [];
  for (let at = opener; at < limit && awaited.length <= MAX_BRACKET_DEPTH; ) {
    const code = text.charCodeAt(at);
    if (code === HASH || isLineBreak(code)) {
      at = skipToCode(text, at, limit);
      if (beginsStatement(text, at)) break;
    } else if (isQuote(code)) {
      at = skipAnyString(text, at, limit);
    } else {
      if (isOpener(code)) awaited.push(closerFor(code));
      else if (isCloser(code)) {
        // In `[f(a]` the `]` still closes the list.
        const depth = awaited.lastIndexOf(code);
        if (depth <= 0) return depth === 0 ? at : NOT_FOUND;
        awaited.length = depth;
      }
      at++;
    }
  }
  return NOT_FOUND;
}

/** Whether the line whose code starts at `offset` cannot be one inside brackets. */
export function beginsStatement(text: string, offset: number): boolean {
  STATEMENT_KEYWORD.lastIndex = offset;
  return STATEMENT_KEYWORD.test(text);
}

function plainCodeOfBlock(headerIndent: number): RegExp {
  const column = Math.min(headerIndent, DEEPEST_PLAIN_HEADER + 1);
  if (!plainCodeBelow[column]) {
    const nextLine = String.raw`|(?:${COMMENT})?[\r\n]{1,8} {${column + 1},}(?=[^\s#\\])`;
    const parts = `${GROUP}|${PLAIN_STRING}${column > DEEPEST_PLAIN_HEADER ? '' : nextLine}`;
    plainCodeBelow[column] = new RegExp(runOf(PLAIN, parts), 'y');
  }
  return plainCodeBelow[column];
}

/** Text with parts between, in a form that never backtracks far. The bound keeps the matcher's own stack small. */
function runOf(text: string, parts: string): string {
  return `${text}(?:(?:${parts})${text}){0,64}`;
}

function closerFor(opener: number): number {
  return opener === OPEN_PAREN ? CLOSE_PAREN : opener + 2;
}

function trimEnd(text: string, offset: number): number {
  let end = offset;
  while (isBlank(text.charCodeAt(end - 1))) end--;
  return end;
}
