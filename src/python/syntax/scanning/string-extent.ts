/** Finds where a string token ends, and the replacement fields in it, without building anything. */

import { MAX_BRACKET_DEPTH } from '../limits.js';
import {
  BACKSLASH,
  CLOSE_BRACE,
  COLON,
  endOfLine,
  FIRST_NON_ASCII,
  HASH,
  indentLengthAt,
  isCloser,
  isLineBreak,
  isOpener,
  isQuote,
  isWordCharacter,
  OPEN_BRACE,
  skipEscape,
} from './characters.js';

export const UNTERMINATED = -1;

/** The code of a replacement field: from after its `{` to its `:` or `}`. */
export interface Field {
  readonly start: number;
  /** 1, and one more for each format specification around it. */
  readonly depth: number;
  end: number;
  isClosed: boolean;
}

export interface FormatLayout {
  readonly fields: Field[];
  /** The offsets of each `}` that is neither doubled nor the end of a field. */
  readonly strayBraces: number[];
}

interface Format {
  readonly text: string;
  readonly limit: number;
  readonly delimiter: string;
  readonly isRaw: boolean;
  readonly layout: FormatLayout | undefined;
}

const PREFIX = /^(?:[rubft]|r[bft]|[bft]r)$/i;
/** A word that cannot follow a string: neither an operator's keyword nor the prefix of another string. */
const PROSE = /(?!(?:and|as|async|else|for|from|if|in|is|not|or)\b|\w\w?['"])[A-Za-z]/y;
const NAMED_ESCAPE = /\\N\{[\w -]*\}/y;

/** The offset after the string that opens at `quote`, or `UNTERMINATED`. */
export function skipString(text: string, quote: number, limit: number, depth = 0): number {
  const prefix = prefixAt(text, quote);
  if (!isFormatPrefix(prefix)) return skipPlainString(text, quote, limit);
  const delimiter = delimiterAt(text, quote);
  const format: Format = { text, limit, delimiter, isRaw: prefix.includes('r'), layout: undefined };
  const end = skipLiteralText(format, quote + delimiter.length, depth, 'string');
  return end === UNTERMINATED ? end : end + delimiter.length;
}

/** Like `skipString`, but makes the best of a broken string, which never reaches past its line unless it is closed. */
export function skipAnyString(text: string, quote: number, limit: number): number {
  let end = skipString(text, quote, limit);
  if (end === UNTERMINATED) end = skipPlainString(text, quote, limit);
  return end === UNTERMINATED ? Math.min(endOfLine(text, quote), limit) : end;
}

/** Reads a string as if it had no replacement fields. */
export function skipPlainString(text: string, quote: number, limit: number): number {
  const mark = text.charCodeAt(quote);
  if (isTripleQuote(text, quote)) return skipTripleQuoted(text, quote, limit);
  for (let at = quote + 1; at < limit; ) {
    const code = text.charCodeAt(at);
    if (code === mark) return at + 1;
    if (isLineBreak(code)) break;
    at = code === BACKSLASH ? skipEscape(text, at) : at + 1;
  }
  return UNTERMINATED;
}

/** The fields of the f-string or t-string that opens at `quote` and whose content ends at `limit`. */
export function formatLayoutOf(text: string, quote: number, limit: number): FormatLayout {
  const layout: FormatLayout = { fields: [], strayBraces: [] };
  const delimiter = delimiterAt(text, quote);
  const isRaw = prefixAt(text, quote).includes('r');
  skipLiteralText({ text, limit, delimiter, isRaw, layout }, quote + delimiter.length, 0, 'string');
  return layout;
}

/** The prefix before an opening quote, in lower case; empty if the word there is no prefix, as in `if"a"`. */
export function prefixAt(text: string, quote: number): string {
  let start = quote;
  while (start > 0 && quote - start < 3 && isWordCharacter(text.charCodeAt(start - 1))) start--;
  if (start === quote) return '';
  const word = text.slice(start, quote);
  const continuesName = text.charCodeAt(start - 1) >= FIRST_NON_ASCII && start > 1;
  return PREFIX.test(word) && !continuesName ? word.toLowerCase() : '';
}

export function isFormatPrefix(prefix: string): boolean {
  return prefix !== '' && (prefix.includes('f') || prefix.includes('t'));
}

export function delimiterAt(text: string, quote: number): string {
  if (!isTripleQuote(text, quote)) return text[quote]!;
  return text[quote] === '"' ? '"""' : "'''";
}

function isTripleQuote(text: string, quote: number): boolean {
  const mark = text.charCodeAt(quote);
  return text.charCodeAt(quote + 1) === mark && text.charCodeAt(quote + 2) === mark;
}

function skipTripleQuoted(text: string, quote: number, limit: number): number {
  const delimiter = delimiterAt(text, quote);
  for (let at = text.indexOf(delimiter, quote + 3); at >= 0 && at + 3 <= limit; at = text.indexOf(delimiter, at + 1)) {
    let backslashes = 0;
    while (text.charCodeAt(at - backslashes - 1) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return opensDocstring(text, at) ? UNTERMINATED : at + 3;
  }
  return UNTERMINATED;
}

/** Quotes that begin a line and touch a word cannot close a string in valid code: they open the next docstring. */
function opensDocstring(text: string, quote: number): boolean {
  PROSE.lastIndex = quote + 3;
  return PROSE.test(text) && isLineBreak(text.charCodeAt(quote - indentLengthAt(text, quote) - 1));
}

/** The offset of what ends a run of literal text: the closing quote, or the `}` after a format specification. */
function skipLiteralText(format: Format, start: number, depth: number, within: 'string' | 'specification'): number {
  const { text, limit, delimiter } = format;
  for (let at = start; at < limit && at !== UNTERMINATED; ) {
    const code = text.charCodeAt(at);
    if (code === BACKSLASH) {
      at = skipFormatEscape(format, at);
    } else if (code === OPEN_BRACE || code === CLOSE_BRACE) {
      if (within === 'string' && text.charCodeAt(at + 1) === code) at += 2;
      else if (code === OPEN_BRACE) at = skipField(format, at + 1, depth + 1);
      else if (within === 'specification') return at;
      else {
        format.layout?.strayBraces.push(at);
        at++;
      }
    } else if (isQuote(code) && text.startsWith(delimiter, at)) {
      return within === 'string' && at + delimiter.length <= limit ? at : UNTERMINATED;
    } else if (isLineBreak(code) && delimiter.length === 1) {
      break;
    } else {
      at++;
    }
  }
  return UNTERMINATED;
}

function skipFormatEscape({ text, isRaw }: Format, backslash: number): number {
  const next = text.charCodeAt(backslash + 1);
  if (next === OPEN_BRACE || next === CLOSE_BRACE) return backslash + 1;
  NAMED_ESCAPE.lastIndex = backslash;
  return !isRaw && NAMED_ESCAPE.test(text) ? NAMED_ESCAPE.lastIndex : skipEscape(text, backslash);
}

/** The offset after the `}` of the field whose code begins at `start`. */
function skipField(format: Format, start: number, depth: number): number {
  const field: Field = { start, depth, end: format.limit, isClosed: false };
  format.layout?.fields.push(field);
  let end = depth > MAX_BRACKET_DEPTH ? UNTERMINATED : skipFieldCode(format, start, depth);
  if (end === UNTERMINATED) return end;
  field.end = end;
  if (format.text.charCodeAt(end) === COLON) end = skipLiteralText(format, end + 1, depth, 'specification');
  field.isClosed = end !== UNTERMINATED;
  return field.isClosed ? end + 1 : end;
}

function skipFieldCode({ text, limit }: Format, start: number, depth: number): number {
  let brackets = 0;
  for (let at = start; at < limit && at !== UNTERMINATED; ) {
    const code = text.charCodeAt(at);
    if (brackets === 0 && (code === CLOSE_BRACE || code === COLON)) return at;
    if (isOpener(code)) brackets++;
    else if (isCloser(code) && brackets > 0) brackets--;
    if (isQuote(code)) at = skipString(text, at, limit, depth);
    else at = code === HASH ? endOfLine(text, at) : at + 1;
  }
  return UNTERMINATED;
}
