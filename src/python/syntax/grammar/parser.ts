/** The parser's state, and the moves that all of the grammar shares: taking tokens, brackets, recovery. */

import type { CharacterNames } from '../character-names.js';
import type { NodeFactory } from '../factory.js';
import { MAX_BRACKET_DEPTH } from '../limits.js';
import { type ScannedText, Scanner } from '../scanning/scanner.js';
import { NOT_FOUND } from '../scanning/skim.js';
import { isClosingToken, KEYWORDS, startsExpression, type Token } from '../scanning/tokens.js';
import type { PythonVersion } from '../target.js';
import type { Identifier, Missing, Span } from '../tree.js';

/** What every parse within one file shares, those of its bodies included. */
export interface Source extends ScannedText {
  text: string;
  readonly isStub: boolean;
  readonly isCell: boolean;
  readonly characterNames: CharacterNames | undefined;
  readonly bodies: 'lazy' | 'eager';
  readonly hasTypeComments: boolean;
  readonly nodes: NodeFactory;
  novelties: Novelty[];
}

/** A use of syntax that older versions of Python lack. */
export interface Novelty extends Span {
  readonly since: PythonVersion;
  /** Completes "… needs Python 3.x or later". */
  readonly subject: string;
}

export type Closer = ')' | ']' | '}';

export class Parser extends Scanner {
  readonly source: Source;
  readonly nodes: NodeFactory;
  blockDepth = 0;
  operatorDepth = 0;
  /** The brackets around the string whose field this parser reads. */
  private outerDepth = 0;
  private lastCommalessItem = NOT_FOUND;

  private constructor(source: Source, start: number, limit: number) {
    super(source, start, limit);
    this.source = source;
    this.nodes = source.nodes;
  }

  /** A parser of lines. */
  static over(source: Source, start: number, limit: number): Parser {
    const parser = new Parser(source, start, limit);
    parser.next();
    return parser;
  }

  /** A parser of a part of the logical line that starts at `line`. */
  static withinLine(source: Source, start: number, limit: number, line: number, indent: number): Parser {
    const parser = new Parser(source, start, limit);
    parser.line = line;
    parser.indent = indent;
    parser.resumeAt(start);
    return parser;
  }

  /** A parser of text that reads as if it stood in brackets. */
  static enclosed(source: Source, start: number, limit: number, outer?: Parser): Parser {
    const parser = new Parser(source, start, limit);
    parser.isEnclosed = true;
    if (outer) {
      parser.line = outer.line;
      parser.operatorDepth = outer.operatorDepth;
      parser.outerDepth = outer.outerDepth + outer.depth + 1;
    }
    parser.next();
    return parser;
  }

  eat(token: Token): boolean {
    if (this.token !== token) return false;
    this.next();
    return true;
  }

  expect(token: Token): boolean {
    if (this.eat(token)) return true;
    this.fail(`Expected "${token}"`);
    return false;
  }

  atSoftKeyword(word: string): boolean {
    return this.token === 'name' && this.word === word;
  }

  atKeyword(): boolean {
    return KEYWORDS.has(this.token);
  }

  peek(): Token {
    const ahead = this.fork();
    ahead.skip();
    return ahead.token;
  }

  /** Notes that the text from `start` to here is syntax that came with a later version than the oldest. */
  needs(since: PythonVersion, subject: string, start: number, end = this.previousEnd): void {
    this.source.novelties.push({ start, end, since, subject });
  }

  identifier(): Identifier {
    const { start, end, word } = this;
    if (this.eat('name')) return this.nodes.identifier(start, end, word);
    this.fail(this.atKeyword() ? `Expected a name, but "${word}" is a keyword` : 'Expected a name');
    this.previousEnd = start;
    return this.nodes.identifier(start, start, '');
  }

  /** The name after a dot. A keyword that touches the dot is a name half typed, as `a.in` is on the way to `a.index`. */
  member(): Identifier {
    if (this.token === 'name') return this.identifier();
    const { previousEnd, start, end, word } = this;
    if (start === previousEnd && this.atKeyword()) {
      this.fail(`Expected a name, but "${word}" is a keyword`);
      this.next();
      return this.nodes.identifier(start, end, word);
    }
    this.fail('Expected a name after "."', previousEnd - 1, previousEnd);
    return this.nodes.identifier(previousEnd, previousEnd, '');
  }

  missing(message = 'Expected an expression'): Missing {
    this.fail(message);
    this.previousEnd = this.start;
    return this.nodes.missing(this.start, this.start);
  }

  /** Takes an opening bracket. Gives false if it is nested too deeply, and its content was skipped. */
  open(): boolean {
    const isTooDeep = this.outerDepth + this.brackets.push(this.start) > MAX_BRACKET_DEPTH;
    if (isTooDeep) this.fail(`Brackets are nested more than ${MAX_BRACKET_DEPTH} deep`);
    this.next();
    if (isTooDeep) this.skipToCloser();
    return !isTooDeep;
  }

  /** Whether the list in brackets has an item here. */
  hasItem(): boolean {
    return !isClosingToken(this.token) && !this.atLineEnd();
  }

  /** Takes the comma after an item, and tells whether another item follows. */
  hasNextItem(): boolean {
    if (this.eat(',')) return this.hasItem();
    if (isClosingToken(this.token) || !startsExpression(this.token) || this.upcomingCloser() < this.start) return false;
    // An item that takes no token, as `1` among parameters, must not be tried for ever.
    if (this.lastCommalessItem === this.start) return false;
    this.lastCommalessItem = this.start;
    this.fail('Expected "," before this');
    return true;
  }

  /** Takes the closing bracket: skips ahead to it if there is one, and otherwise does without. */
  close(closer: Closer): void {
    if (this.token === closer) {
      this.brackets.pop();
      this.next();
      return;
    }
    const found = this.upcomingCloser();
    const opener = this.brackets.pop()!;
    if (found !== NOT_FOUND && found >= this.start) {
      this.fail(`Expected "${closer}"`);
      this.resumeAt(found + 1);
    } else {
      this.fail(`This "${this.text[opener]}" is never closed`, opener, opener + 1);
      // The node takes in the blanks after `f(a, `, where the cursor is.
      this.resumeAt(this.atLineEnd() ? this.start : this.previousEnd);
    }
  }

  /** Skips to the closer of the innermost bracket, or else to the end of the line. */
  skipToCloser(): void {
    const { depth } = this;
    while (!this.atLineEnd() && !(this.depth === depth && isClosingToken(this.token))) this.skip();
    this.brackets.length = depth;
  }

  /** Skips to `token` outside brackets, or else to the end of the line. */
  skipTo(token: Token): void {
    while (!this.atLineEnd() && !(this.depth === 0 && this.token === token)) this.skip();
    this.brackets.length = 0;
  }

  /** Takes the end of a logical line, and anything that should not have come before it. */
  endLine(): void {
    if (!this.atLineEnd()) {
      this.fail(
        isClosingToken(this.token) ? `This "${this.token}" closes nothing` : 'Expected the end of the statement',
      );
      this.skipTo('newline');
    }
    this.eat('newline');
  }
}
