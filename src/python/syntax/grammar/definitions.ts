/**
 * Functions and classes, whose signatures and bodies the parser skips where it can. The skim decides their extent in an
 * eager parse too, so the two kinds of parse cannot disagree, however broken the code.
 */

import { LazyBody } from '../body.js';
import { NONE } from '../factory.js';
import type { Signature, SkippedSignature } from '../function-def.js';
import { isLineBreak } from '../scanning/characters.js';
import { findBlockEnd, findSignatureEnd, NOT_FOUND } from '../scanning/skim.js';
import type { Expression, Parameter, Statement } from '../tree.js';
import { atClause, enterBlock, marginOf, parseBlock, parseColon, parseIndented } from './blocks.js';
import { parseExpression, parseNamed } from './expressions.js';
import { parseParameters, parseTypeParameters } from './parameters.js';
import { Parser, type Source } from './parser.js';
import { parseArguments } from './trailers.js';
import { applySignatureComment } from './type-comments.js';

export function parseDecorated(parser: Parser): Statement {
  const { start, nodes } = parser;
  const margin = marginOf(parser);
  const decorators: Expression[] = [];
  let line: number;
  do {
    line = parser.line;
    parser.next();
    decorators.push(parseNamed(parser));
    parser.endLine();
  } while (atClause(parser, '@', margin));

  if (atClause(parser, 'class', margin)) return parseClass(parser, start, decorators);
  if (atClause(parser, 'def', margin) || (atClause(parser, 'async', margin) && parser.peek() === 'def')) {
    return parseFunction(parser, start, decorators);
  }
  // The decorators stay in the tree as a tuple, so that their names can still be completed.
  const last = decorators.at(-1)!;
  parser.fail('Expected a function or a class after this decorator', last.start, last.end, line);
  const value = decorators.length === 1 ? last : nodes.tupleDisplay(start, parser.previousEnd, decorators, false);
  return nodes.expressionStatement(start, parser.previousEnd, value);
}

export function parseFunction(parser: Parser, start: number, decorators: readonly Expression[]): Statement {
  const isAsync = parser.eat('async');
  parser.next();
  const name = parser.identifier();
  const typeParameters = parseTypeParameters(parser);
  const signature = skipSignature(parser) ?? parseSignature(parser);
  const body = skipBody(parser);
  return parser.nodes.functionDef(start, body.end, isAsync, decorators, name, typeParameters, signature, body);
}

export function parseClass(parser: Parser, start: number, decorators: readonly Expression[]): Statement {
  parser.next();
  const name = parser.identifier();
  const typeParameters = parseTypeParameters(parser);
  const opener = parser.start;
  const args = parser.token === '(' ? parseArguments(parser) : NONE;
  if (args[0]?.start === opener) parser.fail('A generator expression cannot be a base class', opener, args[0].end);
  parseColon(parser);
  const body = skipBody(parser);
  return parser.nodes.classDef(start, body.end, decorators, name, typeParameters, args, body);
}

/** Parses a body that was skipped. */
export function parseSkippedBody(source: Source, start: number, end: number, blockDepth: number): Statement[] {
  const parser = Parser.over(source, start, end);
  parser.blockDepth = blockDepth;
  return parseIndented(parser, -1);
}

export function parseSkippedSignature({ source, start, end, line, indent }: SkippedSignature): Signature {
  return parseSignature(Parser.withinLine(source, start, end, line, indent));
}

function skipSignature(parser: Parser): SkippedSignature | undefined {
  const { source, start, line, indent } = parser;
  const end = source.hasTypeComments ? NOT_FOUND : findSignatureEnd(source.text, start, parser.limit);
  if (end === NOT_FOUND) return undefined;
  parser.resumeAt(end);
  return { source, start, end, line, indent };
}

function parseSignature(parser: Parser): Signature {
  const parameters = parseParameterList(parser);
  const annotation = parser.eat('->') ? parseExpression(parser) : undefined;
  parseColon(parser);
  return { parameters, returns: annotation ?? applySignatureComment(parser, parameters) };
}

function parseParameterList(parser: Parser): readonly Parameter[] {
  if (parser.token !== '(') {
    parser.fail('Expected "("');
    return NONE;
  }
  parser.open();
  const parameters = parseParameters(parser, 'def');
  parser.close(')');
  return parameters;
}

function skipBody(parser: Parser): LazyBody {
  if (parser.token === '...' && isLineBreak(parser.text.charCodeAt(parser.end))) return skipTo(parser, parser.end);
  if (!parser.atLineEnd()) return bodyOf(parser, parseBlock(parser));
  const headerIndent = parser.indent;
  if (!enterBlock(parser)) return bodyOf(parser, NONE);
  const { start, text } = parser;
  // After a line that holds only a backslash, the first token does not show the block's indentation.
  const isJoined = text.slice(parser.previousEnd, start).includes('\\');
  const end = isJoined ? NOT_FOUND : findBlockEnd(text, start, parser.limit, headerIndent);
  return end === NOT_FOUND ? bodyOf(parser, parseIndented(parser, headerIndent)) : skipTo(parser, end);
}

function skipTo(parser: Parser, end: number): LazyBody {
  const { start } = parser;
  parser.resumeAt(end);
  parser.endLine();
  return new LazyBody(parser.source, start, end, parser.blockDepth, undefined);
}

/** The body whose statements have just been parsed. */
function bodyOf(parser: Parser, statements: readonly Statement[]): LazyBody {
  const end = parser.previousEnd;
  return new LazyBody(parser.source, statements[0]?.start ?? end, end, parser.blockDepth, statements);
}
