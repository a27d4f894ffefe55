/** Indentation: which lines make a block. */

import { NONE, trimmed } from '../factory.js';
import { MAX_BLOCK_DEPTH } from '../limits.js';
import type { Token } from '../scanning/tokens.js';
import type { Statement } from '../tree.js';
import { parseCompoundStatement } from './compound-statements.js';
import type { Parser } from './parser.js';
import { parseSimpleStatements } from './simple-statements.js';

/** The indentation of a statement, which each of its clauses must repeat. */
export interface Margin {
  readonly indent: number;
  readonly indentLength: number;
}

const MIXED_INDENTATION = 'Tabs and spaces are mixed in a way that makes this indentation ambiguous';

/** The statements of a whole file. */
export function parseTopLevel(parser: Parser): Statement[] {
  if (parser.indent > 0 && !parser.source.isCell) parser.fail('This line should not be indented');
  return parseStatements(parser, -1);
}

/** Every statement from here on that is indented further than `headerIndent`. */
function parseStatements(parser: Parser, headerIndent: number): Statement[] {
  const statements: Statement[] = [];
  parseLines(parser, headerIndent, () => {
    const compound = parseCompoundStatement(parser);
    if (compound) statements.push(compound);
    else parseSimpleStatements(parser, statements);
  });
  return trimmed(statements);
}

/** Calls `parseLine` at each line of a block. A line at the wrong column is reported, and stays in the block. */
export function parseLines(parser: Parser, headerIndent: number, parseLine: () => void): void {
  const isFlush = parser.blockDepth === 0 && !parser.source.isCell;
  const indent = isFlush ? 0 : parser.indent;
  const indentLength = isFlush ? 0 : parser.indentLength;
  let previousIndent = parser.indent;
  let previousLine = parser.line;
  while (parser.indent > headerIndent) {
    if (parser.indent === indent) {
      if (parser.indentLength !== indentLength) parser.fail(MIXED_INDENTATION);
    } else if (parser.indent !== previousIndent && !parser.hasFailed(previousLine)) {
      parser.fail('The indentation of this line matches no enclosing block');
    }
    previousIndent = parser.indent;
    previousLine = parser.line;
    parseLine();
  }
}

export function marginOf({ indent, indentLength }: Parser): Margin {
  return { indent, indentLength };
}

/** Whether the line goes on with a statement, as an `else` does, or a `def` after its decorator. */
export function atClause(parser: Parser, keyword: Token, margin: Margin): boolean {
  if (parser.token !== keyword || parser.indent !== margin.indent) return false;
  if (parser.indentLength !== margin.indentLength) parser.fail(MIXED_INDENTATION);
  return true;
}

/** The colon that ends a header, and the block under it. */
export function parseSuite(parser: Parser): readonly Statement[] {
  parseColon(parser);
  return parseBlock(parser);
}

export function parseColon(parser: Parser): void {
  if (parser.expect(':')) return;
  parser.skipTo(':');
  parser.eat(':');
}

/** What follows a colon: the rest of the line, or indented lines. */
export function parseBlock(parser: Parser): readonly Statement[] {
  if (!parser.atLineEnd()) return parseSimpleStatements(parser, []);
  const headerIndent = parser.indent;
  return enterBlock(parser) ? parseIndented(parser, headerIndent) : NONE;
}

export function parseIndented(parser: Parser, headerIndent: number): Statement[] {
  parser.blockDepth++;
  const statements = parseStatements(parser, headerIndent);
  parser.blockDepth--;
  return statements;
}

/** Takes the end of a header's line, and tells whether a block follows that can be parsed. */
export function enterBlock(parser: Parser): boolean {
  const { indent, indentLength, line, previousEnd } = parser;
  parser.eat('newline');
  if (parser.indent <= indent) {
    parser.fail('Expected an indented block after this', previousEnd - 1, previousEnd, line);
    return false;
  }
  if (parser.indentLength <= indentLength) parser.fail(MIXED_INDENTATION);
  if (parser.blockDepth < MAX_BLOCK_DEPTH) return true;
  parser.fail(`Blocks are nested more than ${MAX_BLOCK_DEPTH} deep`);
  while (parser.indent > indent) parser.skip();
  return false;
}
