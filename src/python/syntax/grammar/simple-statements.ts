/** The statements that have no block. */

import { AUGMENTED_OPERATORS, startsExpression } from '../scanning/tokens.js';
import type { Expression, Identifier, Statement } from '../tree.js';
import { parseExpression, parseExpressionList, parseTarget, parseValue } from './expressions.js';
import { atLazyImport, parseImport, parseImportFrom, parseLazyImport } from './imports.js';
import { parseTypeParameters } from './parameters.js';
import type { Parser } from './parser.js';
import { parseTypeComment } from './type-comments.js';

/** Adds the statements of one logical line to `statements`. */
export function parseSimpleStatements(parser: Parser, statements: Statement[]): Statement[] {
  do {
    const statement = parseSimpleStatement(parser);
    if (statement) statements.push(statement);
  } while (parser.eat(';') && !parser.atLineEnd());
  parser.endLine();
  return statements;
}

function parseSimpleStatement(parser: Parser): Statement | undefined {
  const { start, end, token, nodes } = parser;
  if (token === 'name' && atLazyImport(parser)) return parseLazyImport(parser);
  if (token === 'name') return atTypeAlias(parser) ? parseTypeAlias(parser) : parseAssignment(parser);
  if (startsExpression(token) || token === 'yield') return parseAssignment(parser);
  if (parser.eat('return')) {
    const value = startsExpression(parser.token) ? parseExpressionList(parser) : undefined;
    return nodes.returnStatement(start, parser.previousEnd, value);
  }
  if (token === 'from') return parseImportFrom(parser);
  if (token === 'import') return parseImport(parser);
  if (token === 'raise') return parseRaise(parser);
  if (token === 'assert') return parseAssert(parser);
  if (token === 'del') return parseDelete(parser);
  if (token === 'global' || token === 'nonlocal') return parseScopeStatement(parser);
  if (parser.eat('pass')) return nodes.passStatement(start, end);
  if (parser.eat('break')) return nodes.breakStatement(start, end);
  if (parser.eat('continue')) return nodes.continueStatement(start, end);
  const isClause = token === 'else' || token === 'elif' || token === 'except' || token === 'finally';
  parser.fail(isClause ? `This "${token}" belongs to no statement` : 'Expected a statement');
  return undefined;
}

/** An assignment of any kind, or an expression that turns out to have none. */
function parseAssignment(parser: Parser): Statement {
  const { start, nodes } = parser;
  const first = parseValue(parser);
  if (parser.token === 'newline') return nodes.expressionStatement(start, parser.previousEnd, first);
  if (parser.token === '=') return parseAssign(parser, start, first);
  if (parser.eat(':')) {
    const annotation = parseExpression(parser);
    const value = parser.eat('=') ? parseValue(parser) : undefined;
    return nodes.annotatedAssign(start, parser.previousEnd, first, annotation, value);
  }
  const operator = AUGMENTED_OPERATORS.get(parser.token);
  if (operator === undefined) {
    if (parser.token === ':=') parser.fail('":=" needs parentheses here');
    return nodes.expressionStatement(start, parser.previousEnd, first);
  }
  parser.next();
  const value = parseValue(parser);
  return nodes.augmentedAssign(start, parser.previousEnd, first, operator, value);
}

function parseAssign(parser: Parser, start: number, first: Expression): Statement {
  const targets = [first];
  parser.next();
  let value = parseValue(parser);
  while (parser.eat('=')) {
    targets.push(value);
    value = parseValue(parser);
  }
  return parser.nodes.assign(start, parser.previousEnd, targets, value, parseTypeComment(parser));
}

function atTypeAlias(parser: Parser): boolean {
  return parser.word === 'type' && parser.peek() === 'name';
}

function parseTypeAlias(parser: Parser): Statement {
  const { start } = parser;
  parser.next();
  const name = parser.identifier();
  const typeParameters = parseTypeParameters(parser);
  const value = parser.eat('=') ? parseExpression(parser) : parser.missing('Expected "="');
  return parser.nodes.typeAlias(start, parser.previousEnd, name, typeParameters, value);
}

function parseRaise(parser: Parser): Statement {
  const { start } = parser;
  parser.next();
  const exception = startsExpression(parser.token) ? parseExpression(parser) : undefined;
  const cause = exception && parser.eat('from') ? parseExpression(parser) : undefined;
  return parser.nodes.raiseStatement(start, parser.previousEnd, exception, cause);
}

function parseAssert(parser: Parser): Statement {
  const { start } = parser;
  parser.next();
  const test = parseExpression(parser);
  const message = parser.eat(',') ? parseExpression(parser) : undefined;
  return parser.nodes.assertStatement(start, parser.previousEnd, test, message);
}

function parseDelete(parser: Parser): Statement {
  const { start } = parser;
  parser.next();
  const targets: Expression[] = [];
  do targets.push(parseTarget(parser));
  while (parser.eat(',') && startsExpression(parser.token));
  return parser.nodes.deleteStatement(start, parser.previousEnd, targets);
}

function parseScopeStatement(parser: Parser): Statement {
  const { start, token, nodes } = parser;
  parser.next();
  const names: Identifier[] = [];
  do names.push(parser.identifier());
  while (parser.eat(','));
  const end = parser.previousEnd;
  return token === 'global' ? nodes.globalStatement(start, end, names) : nodes.nonlocalStatement(start, end, names);
}
