/**
 * Turns source into tokens on demand. There are no token objects, and no tokens for indentation:
 * the scanner is the current token, and knows the column of its logical line.
 */

import type { Span } from '../tree.js';
import {
  BACKSLASH,
  DIGIT_NINE,
  DOT,
  DOUBLE_QUOTE,
  endOfLine,
  FIRST_NON_ASCII,
  HASH,
  indentAt,
  indentLengthAt,
  isBlank,
  isCloser,
  isDigit,
  isLineBreak,
  isQuote,
  isWordCharacter,
  SINGLE_QUOTE,
  SPACE,
  skipEscape,
  skipToCode,
  skipWord,
} from './characters.js';
import { detached } from './detach.js';
import { beginsStatement, findCloser, NOT_FOUND } from './skim.js';
import { prefixAt, skipAnyString, skipPlainString, skipString, UNTERMINATED } from './string-extent.js';
import { isClosingToken, KEYWORDS, operatorAt, type Token } from './tokens.js';

export interface Fault extends Span {
  readonly message: string;
}

/** A name or a keyword, shared by all its occurrences in a file. */
export interface Word {
  readonly token: Token;
  readonly text: string;
}

export interface ScannedText {
  readonly text: string;
  readonly words: Map<string, Word>;
  /** By the start of their logical line. Only a line's first fault is kept, since the others follow from it. */
  readonly faults: Map<number, Fault>;
}

const UNICODE_NAME = /[\p{XID_Start}_]\p{XID_Continue}*/uy;
const NUMBER =
  /0x(?:_?[\da-f])+|0o(?:_?[0-7])+|0b(?:_?[01])+|(?:\d(?:_?\d)*(?:\.(?:\d(?:_?\d)*)?)?|\.\d(?:_?\d)*)(?:e[+-]?\d(?:_?\d)*)?j?/iy;
/** Python still accepts `1if x else 2`, but reads `0or` as octal. */
const KEYWORD_AFTER_NUMBER = /and|else|for|i[fns]|not|(?<![^\w.]0|^0)or/y;

export class Scanner {
  token: Token = 'newline';
  start: number;
  end: number;
  /** The text of a name or a keyword. */
  word = '';
  /** The offset of a string's opening quote. */
  quote = 0;
  /** Whether a string has its closing quote. */
  isTerminated = true;
  /** The end of the last token taken, line breaks aside: where a node that is complete now ends. */
  previousEnd: number;

  /** The offset of the first token of the logical line. */
  line: number;
  /** The line's column; -1 at the end of the text. */
  indent = 0;
  /** The line's indentation in characters, by which inconsistent tabs are noticed. */
  indentLength = 0;
  /** Whether the text is read as if it stood in brackets, as a replacement field is. */
  protected isEnclosed = false;
  /** The offsets of the open brackets. */
  protected readonly brackets: number[] = [];
  private closers: Map<number, number> | undefined = undefined;

  readonly text: string;
  readonly limit: number;
  private readonly words: Map<string, Word>;
  private readonly faults: Map<number, Fault>;

  /** Call `next` for the first token. */
  constructor(source: ScannedText, start: number, limit: number) {
    this.text = source.text;
    this.words = source.words;
    this.faults = source.faults;
    this.limit = limit;
    this.start = this.end = this.previousEnd = this.line = start;
  }

  next(): void {
    if (this.token !== 'newline') this.previousEnd = this.end;
    else if (!this.isEnclosed) this.beginLine();
    this.scan(this.end);
  }

  /** Takes a token of any kind, keeping count of brackets. */
  skip(): void {
    const { token } = this;
    if (token === '(' || token === '[' || token === '{') this.brackets.push(this.start);
    else if (isClosingToken(token)) this.brackets.pop();
    else if (token === 'newline') this.brackets.length = 0;
    this.next();
  }

  /** A method, where comparing `token` would do, so that TypeScript does not narrow it across calls. */
  at(token: Token): boolean {
    return this.token === token;
  }

  atLineEnd(): boolean {
    return this.token === 'newline' || this.token === 'end';
  }

  get depth(): number {
    return this.brackets.length;
  }

  /** A silent copy, for looking ahead. */
  fork(): Scanner {
    const copy = new Scanner({ text: this.text, words: this.words, faults: new Map() }, this.start, this.limit);
    copy.indent = this.indent;
    copy.isEnclosed = this.isEnclosed;
    copy.brackets.push(...this.brackets);
    copy.scan(this.start);
    return copy;
  }

  /** Goes on after `offset`, as if a token had ended there. */
  resumeAt(offset: number): void {
    this.previousEnd = offset;
    this.scan(offset);
  }

  fail(message: string, start = this.start, end = this.end, line = this.line): void {
    if (!this.faults.has(line)) this.faults.set(line, { start, end, message });
  }

  /** Whether the logical line that starts at `line` has a fault. */
  hasFailed(line: number): boolean {
    return this.faults.has(line);
  }

  /** Where the innermost open bracket closes, or `NOT_FOUND`. */
  protected upcomingCloser(): number {
    const opener = this.brackets.at(-1)!;
    this.closers ??= new Map();
    const closer = this.closers.get(opener) ?? findCloser(this.text, opener, this.limit);
    this.closers.set(opener, closer);
    return closer;
  }

  private beginLine(): void {
    const { text, limit } = this;
    let first = skipToCode(text, this.end, limit);
    let measured = first;
    // A line that holds only a backslash lends its indentation, if it has any, to the line that it joins.
    while (first < limit && this.isContinuation(first)) {
      const joined = this.skipContinuation(first);
      first = skipToCode(text, joined, limit);
      if (indentAt(text, measured) === 0 || first > endOfLine(text, joined)) measured = first;
    }
    this.line = this.end = first;
    this.indent = first < limit ? indentAt(text, measured) : -1;
    // CPython counts a lent indentation in columns even here.
    this.indentLength = measured === first ? indentLengthAt(text, first) : this.indent;
  }

  private scan(offset: number): void {
    const { text, limit } = this;
    let at = offset;
    while (at < limit) {
      const code = text.charCodeAt(at);
      if (code > HASH && code !== BACKSLASH) {
        this.scanToken(at, code);
        return;
      }
      if (code === SPACE || isBlank(code)) {
        at++;
      } else if (code === HASH || isLineBreak(code)) {
        const next = this.continuedAt(at);
        if (next === NOT_FOUND) break;
        at = next;
      } else if (code === BACKSLASH && this.isContinuation(at)) {
        at = this.skipContinuation(at);
      } else {
        this.scanToken(at, code);
        return;
      }
    }
    this.start = this.end = Math.min(at, limit);
    this.token = this.isEnclosed || this.indent < 0 ? 'end' : 'newline';
  }

  private isContinuation(offset: number): boolean {
    return this.text.charCodeAt(offset) === BACKSLASH && isLineBreak(this.text.charCodeAt(offset + 1));
  }

  private skipContinuation(backslash: number): number {
    const end = skipEscape(this.text, backslash);
    if (end >= this.text.length)
      this.fail('The file ends after a line continuation', backslash, backslash + 1, backslash);
    return end;
  }

  /** Where the logical line goes on after a physical one ends. A bracket that never closes takes no later statement. */
  private continuedAt(lineEnd: number): number {
    if (!this.isEnclosed && this.brackets.length === 0) return NOT_FOUND;
    const next = skipToCode(this.text, lineEnd, this.limit);
    if (this.isEnclosed) return next;
    if (next === this.limit || beginsStatement(this.text, next)) return NOT_FOUND;
    const looksContinued = indentAt(this.text, next) > this.indent || isCloser(this.text.charCodeAt(next));
    return looksContinued || this.upcomingCloser() !== NOT_FOUND ? next : NOT_FOUND;
  }

  private scanToken(start: number, code: number): void {
    const { text } = this;
    this.start = start;
    const wordEnd = code > DIGIT_NINE ? skipWord(text, start) : start;
    if (wordEnd > start) {
      this.scanWord(wordEnd);
      return;
    }
    const operator = operatorAt(text, start);
    if (operator !== undefined) {
      this.token = operator;
      this.end = start + operator.length;
    } else if (isQuote(code)) this.scanString(start);
    else if (isDigit(code) || code === DOT) this.scanNumber();
    else this.scanUnicodeName();
  }

  private scanWord(end: number): void {
    const code = end < this.limit ? this.text.charCodeAt(end) : SPACE;
    const isPrefix =
      (code === DOUBLE_QUOTE || code === SINGLE_QUOTE) && prefixAt(this.text, end).length === end - this.start;
    if (isPrefix) this.scanString(end);
    else if (code >= FIRST_NON_ASCII) this.scanUnicodeName();
    else this.finishWord(end);
  }

  private scanUnicodeName(): void {
    UNICODE_NAME.lastIndex = this.start;
    if (UNICODE_NAME.test(this.text)) {
      this.finishWord(UNICODE_NAME.lastIndex);
      this.word = this.word.normalize('NFKC');
    } else {
      this.scanInvalid();
    }
  }

  private finishWord(end: number): void {
    const text = this.text.slice(this.start, end);
    let word = this.words.get(text);
    if (word === undefined) {
      word = { token: KEYWORDS.get(text) ?? 'name', text: detached(text) };
      this.words.set(word.text, word);
    }
    this.word = word.text;
    this.token = word.token;
    this.end = end;
  }

  private scanNumber(): void {
    const { text, start } = this;
    NUMBER.lastIndex = start;
    NUMBER.test(text);
    let end = NUMBER.lastIndex;
    KEYWORD_AFTER_NUMBER.lastIndex = end;
    if (isWordCharacter(text.charCodeAt(end)) && !KEYWORD_AFTER_NUMBER.test(text)) {
      end = skipWord(text, end);
      this.fail('This is not a valid number', start, end);
    }
    this.finish('number', end);
  }

  private scanString(quote: number): void {
    const { text, limit } = this;
    let end = skipString(text, quote, limit);
    this.quote = quote;
    this.isTerminated = end !== UNTERMINATED || skipPlainString(text, quote, limit) !== UNTERMINATED;
    if (end === UNTERMINATED) end = skipAnyString(text, quote, limit);
    if (!this.isTerminated) this.fail('This string is never closed', this.start, end);
    this.finish('string', end);
  }

  private scanInvalid(): void {
    const codePoint = this.text.codePointAt(this.start)!;
    const character = String.fromCodePoint(codePoint);
    const name = `U+${codePoint.toString(16).toUpperCase().padStart(4, '0')}`;
    this.finish('invalid', this.start + character.length);
    if (codePoint === BACKSLASH) this.fail('A backslash outside a string must be the last character of its line');
    else this.fail(`The character ${/[\p{C}\p{Z}]/u.test(character) ? name : `"${character}"`} is not valid here`);
  }

  private finish(token: Token, end: number): void {
    this.token = token;
    this.end = end;
  }
}
