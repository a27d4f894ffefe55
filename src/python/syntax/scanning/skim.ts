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
  LINE_FEED,
  OPEN_PAREN,
  skipEscape,
  skipToCode,
} from './characters.js';
import { skipAnyString, skipString, UNTERMINATED } from './string-extent.js';

export const NOT_FOUND = -1;

// Regular expressions run as machine code from the start, so they take all that needs no counting or measuring.
const PLAIN = String.raw`[^\r\n#'"\\()[\]{}]*`;
const PLAIN_GROUP = String.raw`[([{]${PLAIN}[)\]}]`;
const GROUP = String.raw`[([{]${PLAIN}(?:${PLAIN_GROUP}${PLAIN}){0,16}[)\]}]`;
const PLAIN_CODE = new RegExp(`${PLAIN}(?:${GROUP}${PLAIN}){0,16}`, 'y');
/** The indentation of a next line, where it is only spaces and the line has code. */
const PLAIN_INDENTATION = /\n *(?=[^\s#\\])/y;

const STATEMENT_KEYWORD =
  /(?:def|class|return|import|while|try|with|raise|pass|del|assert|global|nonlocal|elif|except|finally|break|continue)(?![\w\x80-\uffff])/y;

/**
 * The end of the last token of the block that begins at `start`, under a header at column `headerIndent`.
 * `NOT_FOUND` when something looks broken, so that only the parser's recovery can tell.
 */
export function findBlockEnd(text: string, start: number, limit: number, headerIndent: number): number {
  let depth = 0;
  let at = start;
  for (;;) {
    PLAIN_CODE.lastIndex = at;
    if (!PLAIN_CODE.test(text)) return NOT_FOUND;
    at = Math.min(PLAIN_CODE.lastIndex, limit);
    const code = at < limit ? text.charCodeAt(at) : HASH;
    PLAIN_INDENTATION.lastIndex = at;
    if (code === LINE_FEED && PLAIN_INDENTATION.test(text) && PLAIN_INDENTATION.lastIndex - at - 1 > headerIndent) {
      at = PLAIN_INDENTATION.lastIndex;
    } else if (code === HASH || isLineBreak(code)) {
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

function closerFor(opener: number): number {
  return opener === OPEN_PAREN ? CLOSE_PAREN : opener + 2;
}

function trimEnd(text: string, offset: number): number {
  let end = offset;
  while (isBlank(text.charCodeAt(end - 1))) end--;
  return end;
}
