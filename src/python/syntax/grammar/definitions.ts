/**
 * Functions and classes, whose bodies the parser skips where it can. The skim decides a body's extent in an eager
 * parse too, so the two kinds of parse cannot disagree, however broken the code.
 */

import { LazyBody } from '../body.js';
import { NONE } from '../factory.js';
import { findBlockEnd, NOT_FOUND } from '../scanning/skim.js';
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
  const parameters = parseParameterList(parser);
  const annotation = parser.eat('->') ? parseExpression(parser) : undefined;
  parseColon(parser);
  const returns = annotation ?? applySignatureComment(parser, parameters);
  const body = skipBody(parser);
  return parser.nodes.functionDef(
    start,
    body.end,
    isAsync,
    decorators,
    name,
    typeParameters,
    parameters,
    returns,
    body,
  );
}

export function parseClass(parser: Parser, start: number, decorators: readonly Expression[]): Statement {
  parser.next();
  const name = parser.identifier();
  const typeParameters = parseTypeParameters(parser);
  const opener = parser.start;
  const args = parser.token === '(' ? parseArguments(parser) : NONE;
  if (args[0]?.start === opener) parser.fail('A generator expression cannot be a base class', opener, args[0].end);
  parseColon(parser);
  const body = parser.source.isStub ? skipBody(parser) : bodyOf(parser, parseBlock(parser));
  return parser.nodes.classDef(start, body.end, decorators, name, typeParameters, args, body);
}

/** Parses a body that was skipped. */
export function parseSkippedBody(source: Source, start: number, end: number, blockDepth: number): Statement[] {
  const parser = Parser.over(source, start, end);
  parser.blockDepth = blockDepth;
  return parseIndented(parser, -1);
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
  if (!parser.atLineEnd()) return bodyOf(parser, parseBlock(parser));
  const headerIndent = parser.indent;
  if (!enterBlock(parser)) return bodyOf(parser, NONE);
  const { start, text } = parser;
  // After a line that holds only a backslash, the first token does not show the block's indentation.
  const isJoined = text.slice(parser.previousEnd, start).includes('\\');
  const end = isJoined ? NOT_FOUND : findBlockEnd(text, start, parser.limit, headerIndent);
  if (end === NOT_FOUND) return bodyOf(parser, parseIndented(parser, headerIndent));
  parser.resumeAt(end);
  parser.endLine();
  return new LazyBody(parser.source, start, end, parser.blockDepth, undefined);
}

/** The body whose statements have just been parsed. */
function bodyOf(parser: Parser, statements: readonly Statement[]): LazyBody {
  const end = parser.previousEnd;
  return new LazyBody(parser.source, statements[0]?.start ?? end, end, parser.blockDepth, statements);
}
