/** Indentation: which lines make a block. */

import { NONE } from '../factory.js';
import { MAX_BLOCK_DEPTH } from '../limits.js';
import type { Statement } from '../tree.js';
import { parseCompoundStatement } from './compound-statements.js';
import type { Parser } from './parser.js';
import { parseSimpleStatements } from './simple-statements.js';

const MIXED_INDENTATION = 'Tabs and spaces are mixed in a way that makes this indentation ambiguous';

/** The statements of a whole file. */
export function parseTopLevel(parser: Parser): Statement[] {
  if (parser.indent > 0) parser.fail('This line should not be indented');
  return parseStatements(parser, -1);
}

/** Every statement from here on that is indented further than `headerIndent`. */
export function parseStatements(parser: Parser, headerIndent: number): Statement[] {
  const statements: Statement[] = [];
  parseLines(parser, headerIndent, () => {
    const compound = parseCompoundStatement(parser);
    if (compound) statements.push(compound);
    else parseSimpleStatements(parser, statements);
  });
  return statements;
}

/** Calls `parseLine` at each line of a block. A line at the wrong column is reported, and stays in the block. */
export function parseLines(parser: Parser, headerIndent: number, parseLine: () => void): void {
  const indent = parser.blockDepth === 0 ? 0 : parser.indent;
  const indentLength = parser.blockDepth === 0 ? 0 : parser.indentLength;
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
  const isHeaderBroken = parser.hasFailed(line);
  parser.eat('newline');
  if (parser.indent <= indent) {
    const message = 'Expected an indented block after this';
    if (!isHeaderBroken) parser.source.faults.push({ start: previousEnd - 1, end: previousEnd, message, line });
    return false;
  }
  if (parser.indentLength <= indentLength) parser.fail(MIXED_INDENTATION);
  if (parser.blockDepth < MAX_BLOCK_DEPTH) return true;
  parser.fail(`Blocks are nested more than ${MAX_BLOCK_DEPTH} deep`);
  while (parser.indent > indent) parser.skip();
  return false;
}
