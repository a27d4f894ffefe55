/** The statements that have blocks, definitions and `match` aside. */

import { NONE } from '../factory.js';
import { isClosingToken, type Token } from '../scanning/tokens.js';
import type { ExceptHandler, Expression, IfBranch, Statement, WithItem } from '../tree.js';
import { parseBoundName } from './atoms.js';
import { atClause, type Margin, marginOf, parseBlock, parseColon, parseSuite } from './blocks.js';
import { parseClass, parseDecorated, parseFunction } from './definitions.js';
import {
  parseBareTuple,
  parseExpression,
  parseExpressionList,
  parseNamed,
  parseTarget,
  parseTargetList,
} from './expressions.js';
import { atMatch, parseMatch } from './match.js';
import type { Parser } from './parser.js';
import { parseTypeComment } from './type-comments.js';

/** Undefined, with nothing taken, if the line begins no such statement. */
export function parseCompoundStatement(parser: Parser): Statement | undefined {
  const { start } = parser;
  switch (parser.token === 'async' ? asyncKeywordOf(parser) : parser.token) {
    case 'name':
      return atMatch(parser) ? parseMatch(parser) : undefined;
    case 'def':
      return parseFunction(parser, start, NONE);
    case 'if':
      return parseIf(parser);
    case '@':
      return parseDecorated(parser);
    case 'class':
      return parseClass(parser, start, NONE);
    case 'for':
      return parseFor(parser);
    case 'try':
      return parseTry(parser);
    case 'with':
      return parseWith(parser);
    case 'while':
      return parseWhile(parser);
    default:
      return undefined;
  }
}

function asyncKeywordOf(parser: Parser): Token | undefined {
  const next = parser.peek();
  if (next === 'def' || next === 'for' || next === 'with') return next;
  parser.fail('Expected "def", "for" or "with" after "async"');
  return undefined;
}

function parseClause(parser: Parser, keyword: 'else' | 'finally', margin: Margin): readonly Statement[] {
  if (!atClause(parser, keyword, margin)) return NONE;
  parser.next();
  return parseSuite(parser);
}

function parseIf(parser: Parser): Statement {
  const { start, nodes } = parser;
  const margin = marginOf(parser);
  const branches: IfBranch[] = [];
  do {
    const branchStart = parser.start;
    parser.next();
    const test = parseNamed(parser);
    const statements = parseSuite(parser);
    branches.push(nodes.ifBranch(branchStart, parser.previousEnd, test, statements));
  } while (atClause(parser, 'elif', margin));
  const otherwise = parseClause(parser, 'else', margin);
  return nodes.ifStatement(start, parser.previousEnd, branches, otherwise);
}

function parseWhile(parser: Parser): Statement {
  const { start } = parser;
  const margin = marginOf(parser);
  parser.next();
  const test = parseNamed(parser);
  const statements = parseSuite(parser);
  const otherwise = parseClause(parser, 'else', margin);
  return parser.nodes.whileStatement(start, parser.previousEnd, test, statements, otherwise);
}

function parseFor(parser: Parser): Statement {
  const { start, nodes } = parser;
  const margin = marginOf(parser);
  const isAsync = parser.eat('async');
  parser.next();
  const target = parseTargetList(parser);
  const iterable = parser.eat('in') ? parseExpressionList(parser) : parser.missing('Expected "in"');
  parseColon(parser);
  const typeComment = parseTypeComment(parser);
  const statements = parseBlock(parser);
  const otherwise = parseClause(parser, 'else', margin);
  return nodes.forStatement(start, parser.previousEnd, isAsync, target, iterable, typeComment, statements, otherwise);
}

function parseTry(parser: Parser): Statement {
  const { start, end, line } = parser;
  const margin = marginOf(parser);
  parser.next();
  const statements = parseSuite(parser);
  const handlers: ExceptHandler[] = [];
  while (atClause(parser, 'except', margin)) handlers.push(parseHandler(parser));
  if (handlers.length === 0 && !atClause(parser, 'finally', margin)) {
    parser.fail('This "try" needs an "except" or a "finally"', start, end, line);
  }
  const otherwise = parseClause(parser, 'else', margin);
  const finalizer = parseClause(parser, 'finally', margin);
  return parser.nodes.tryStatement(start, parser.previousEnd, statements, handlers, otherwise, finalizer);
}

function parseHandler(parser: Parser): ExceptHandler {
  const { start } = parser;
  parser.next();
  const isGroup = parser.eat('*');
  if (isGroup) parser.needs(311, '"except*"', start);
  const isBare = !isGroup && (parser.token === ':' || parser.atLineEnd());
  const exception = isBare ? undefined : parseExceptionClasses(parser);
  const target = exception && parser.eat('as') ? parseBoundName(parser) : undefined;
  const statements = parseSuite(parser);
  return parser.nodes.exceptHandler(start, parser.previousEnd, isGroup, exception, target, statements);
}

function parseExceptionClasses(parser: Parser): Expression {
  const classes = parseBareTuple(parser, parseExpression);
  if (classes.kind !== 'Tuple' || classes.parenthesized) return classes;
  if (parser.token === 'as') parser.fail('Several exceptions need parentheses before "as"', classes.start, classes.end);
  else parser.needs(314, 'A list of exceptions without parentheses', classes.start);
  return classes;
}

function parseWith(parser: Parser): Statement {
  const { start } = parser;
  const isAsync = parser.eat('async');
  parser.next();
  const items = atParenthesizedItems(parser) ? parseParenthesizedItems(parser) : parseBareItems(parser);
  parseColon(parser);
  const typeComment = parseTypeComment(parser);
  const statements = parseBlock(parser);
  return parser.nodes.withStatement(start, parser.previousEnd, isAsync, items, typeComment, statements);
}

/** Tells `with (a, b as c):` from `with (a, b) as c:`, `with (yield a, b):` and their like. */
function atParenthesizedItems(parser: Parser): boolean {
  if (parser.token !== '(') return false;
  const ahead = parser.fork();
  let hasComma = false;
  let isExpression = false;
  let previous: Token = '(';
  for (ahead.skip(); ahead.depth > 0 && !ahead.atLineEnd(); ahead.skip()) {
    const { token } = ahead;
    if (ahead.depth > 1 || isClosingToken(token)) continue;
    if (token === 'as') return true;
    const isUnpacking = token === '*' && (previous === '(' || previous === ',');
    isExpression ||= isUnpacking || token === 'for' || token === 'yield' || token === ':=';
    hasComma ||= token === ',';
    previous = token === '(' ? ')' : token;
  }
  return hasComma && !isExpression && ahead.token === ':';
}

function parseParenthesizedItems(parser: Parser): WithItem[] {
  const { start } = parser;
  const items: WithItem[] = [];
  parser.open();
  do items.push(parseWithItem(parser));
  while (parser.hasNextItem());
  parser.close(')');
  parser.needs(309, 'A list of context managers in parentheses', start);
  return items;
}

function parseBareItems(parser: Parser): WithItem[] {
  const items: WithItem[] = [];
  do items.push(parseWithItem(parser));
  while (parser.eat(','));
  return items;
}

function parseWithItem(parser: Parser): WithItem {
  const { start } = parser;
  const manager = parseExpression(parser);
  const target = parser.eat('as') ? parseTarget(parser) : undefined;
  return parser.nodes.withItem(start, parser.previousEnd, manager, target);
}
