/** Expressions, from the loosest form to operators and trailers. Chains are loops, however long they are. */

import { NONE } from '../factory.js';
import { MAX_OPERATOR_DEPTH } from '../limits.js';
import { startsExpression, type Token } from '../scanning/tokens.js';
import type { BinaryOperator, CompareOperator, Expression } from '../tree.js';
import { parseAtom } from './atoms.js';
import { parseParameters } from './parameters.js';
import type { Parser } from './parser.js';
import { parseArguments, parseIndex } from './trailers.js';

const NO_OPERATOR = 0;
const OR = 1;
const AND = 2;
const NOT = 3;
const COMPARISON = 4;
const BIT_OR = 5;
const BIT_XOR = 6;
const BIT_AND = 7;
const SHIFT = 8;
const SUM = 9;
const PRODUCT = 10;
const UNARY = 11;
const POWER = 12;

type Rule = (parser: Parser) => Expression;

/** What may follow `=`: a `yield`, an expression, or a tuple without parentheses. */
export function parseValue(parser: Parser): Expression {
  return parser.token === 'yield' ? parseYield(parser) : parseExpressionList(parser);
}

export function parseExpressionList(parser: Parser): Expression {
  return parseBareTuple(parser, parseStarOrExpression);
}

/** The target of a `for`, which must stop before `in`. */
export function parseTargetList(parser: Parser): Expression {
  return parseBareTuple(parser, parseTarget);
}

export function parseTarget(parser: Parser): Expression {
  return parser.token === '*' ? parseStarred(parser, parseBitOr) : parseBitOr(parser);
}

/** One element, or a tuple of them if a comma follows. */
export function parseBareTuple(parser: Parser, parseElement: Rule): Expression {
  const { start } = parser;
  const first = parseElement(parser);
  if (parser.token !== ',') return first;
  const elements = [first];
  while (parser.eat(',') && startsExpression(parser.token)) elements.push(parseElement(parser));
  return parser.nodes.tupleDisplay(start, parser.previousEnd, elements, false);
}

export function parseStarOrExpression(parser: Parser): Expression {
  return parser.token === '*' ? parseStarred(parser, parseBitOr) : parseExpression(parser);
}

export function parseStarOrNamed(parser: Parser): Expression {
  return parser.token === '*' ? parseStarred(parser, parseBitOr) : parseNamed(parser);
}

export function parseStarred(parser: Parser, parseOperand: Rule): Expression {
  const { start } = parser;
  parser.next();
  const value = parseOperand(parser);
  return parser.nodes.starred(start, parser.previousEnd, value);
}

/** An expression, or `name := expression`. */
export function parseNamed(parser: Parser): Expression {
  const { start } = parser;
  const target = parseExpression(parser);
  if (parser.token !== ':=') return target;
  const isName = target.kind === 'Name' && target.start === start;
  if (!isName) parser.fail('Only a plain name can be assigned with ":="', start, parser.previousEnd);
  parser.next();
  const value = parseExpression(parser);
  return isName ? parser.nodes.walrus(start, parser.previousEnd, target, value) : value;
}

export function parseExpression(parser: Parser): Expression {
  if (parser.token === 'lambda') return parseNested(parser, parseLambda);
  const { start } = parser;
  const value = parseOperation(parser, OR);
  if (!parser.eat('if')) return value;
  const test = parseDisjunction(parser);
  const whenFalse = parser.eat('else') ? parseNested(parser, parseExpression) : parser.missing('Expected "else"');
  return parser.nodes.conditional(start, parser.previousEnd, value, test, whenFalse);
}

export function parseDisjunction(parser: Parser): Expression {
  return parseOperation(parser, OR);
}

export function parseBitOr(parser: Parser): Expression {
  return parseOperation(parser, BIT_OR);
}

export function parseYield(parser: Parser): Expression {
  const { start } = parser;
  parser.next();
  if (parser.eat('from')) {
    const source = parseExpression(parser);
    return parser.nodes.yieldFrom(start, parser.previousEnd, source);
  }
  const value = startsExpression(parser.token) ? parseExpressionList(parser) : undefined;
  return parser.nodes.yieldExpression(start, parser.previousEnd, value);
}

function parseLambda(parser: Parser): Expression {
  const { start } = parser;
  parser.next();
  const parameters = parser.token === ':' ? NONE : parseParameters(parser, 'lambda');
  const body = parser.eat(':') ? parseExpression(parser) : parser.missing('Expected ":"');
  return parser.nodes.lambda(start, parser.previousEnd, parameters, body);
}

/** Applies a rule that can recur without a bracket. */
function parseNested(parser: Parser, rule: Rule): Expression {
  if (parser.operatorDepth >= MAX_OPERATOR_DEPTH) {
    const missing = parser.missing(`This expression is nested more than ${MAX_OPERATOR_DEPTH} deep`);
    parser.skipToCloser();
    return missing;
  }
  parser.operatorDepth++;
  const expression = rule(parser);
  parser.operatorDepth--;
  return expression;
}

/** An operand, and every operator after it that binds at least as tightly as `floor`. */
function parseOperation(parser: Parser, floor: number): Expression {
  const { start } = parser;
  let left = parseOperand(parser, floor);
  for (let level = precedenceOf(parser.token); level >= floor; level = precedenceOf(parser.token)) {
    if (level <= AND) left = parseLogical(parser, start, left, level);
    else if (level === COMPARISON) left = parseComparison(parser, start, left);
    else {
      const operator = parser.token as BinaryOperator;
      parser.next();
      const right = level === POWER ? parseNested(parser, parseFactor) : parseOperation(parser, level + 1);
      left = parser.nodes.binary(start, parser.previousEnd, operator, left, right);
    }
  }
  return left;
}

function precedenceOf(token: Token): number {
  // biome-ignore format: a table
  switch (token) {
    // The commonest tokens come first, since the cases are tried in order.
    case ',': case ')': case 'newline': case ':': case '=': case ']': return NO_OPERATOR;
    case '|': return BIT_OR;
    case '+': case '-': return SUM;
    case '==': case '!=': case '<': case '<=': case '>': case '>=': case 'is': case 'in': case 'not': return COMPARISON;
    case 'and': return AND;
    case 'or': return OR;
    case '*': case '/': case '//': case '%': case '@': return PRODUCT;
    case '**': return POWER;
    case '&': return BIT_AND;
    case '^': return BIT_XOR;
    case '<<': case '>>': return SHIFT;
    default: return NO_OPERATOR;
  }
}

function parseLogical(parser: Parser, start: number, first: Expression, level: number): Expression {
  const operator = level === OR ? 'or' : 'and';
  const operands = [first];
  while (parser.eat(operator)) operands.push(parseOperation(parser, level + 1));
  return parser.nodes.logical(start, parser.previousEnd, operator, operands);
}

function parseComparison(parser: Parser, start: number, first: Expression): Expression {
  const operators: CompareOperator[] = [];
  const operands = [first];
  while (precedenceOf(parser.token) === COMPARISON) {
    operators.push(parseCompareOperator(parser));
    operands.push(parseBitOr(parser));
  }
  return parser.nodes.compare(start, parser.previousEnd, operators, operands);
}

function parseCompareOperator(parser: Parser): CompareOperator {
  const { token } = parser;
  parser.next();
  if (token === 'is' && parser.eat('not')) return 'is not';
  if (token !== 'not') return token as CompareOperator;
  parser.expect('in');
  return 'not in';
}

function parseOperand(parser: Parser, floor: number): Expression {
  const { start, token } = parser;
  if (token === 'name') return parsePrimary(parser);
  if (token === 'not' || token === '-' || token === '+' || token === '~') {
    if (token === 'not' && floor > NOT) parser.fail('"not" needs parentheses here');
    parser.next();
    const operand = parseNested(parser, token === 'not' ? parseInversion : parseFactor);
    return parser.nodes.unary(start, parser.previousEnd, token, operand);
  }
  if (!parser.eat('await')) return parsePrimary(parser);
  const value = parsePrimary(parser);
  return parser.nodes.awaitExpression(start, parser.previousEnd, value);
}

function parseInversion(parser: Parser): Expression {
  return parseOperation(parser, NOT);
}

function parseFactor(parser: Parser): Expression {
  return parseOperation(parser, UNARY);
}

/** An atom with its members, calls and subscripts. */
function parsePrimary(parser: Parser): Expression {
  const { start, nodes } = parser;
  let value = parseAtom(parser);
  for (;;) {
    const { token } = parser;
    if (token === '.') {
      parser.next();
      const member = parser.member();
      value = nodes.attribute(start, member.end, value, member);
    } else if (token === '(') {
      const args = parseArguments(parser);
      value = nodes.call(start, parser.previousEnd, value, args);
    } else if (token === '[') {
      const index = parseIndex(parser);
      value = nodes.subscript(start, parser.previousEnd, value, index);
    } else {
      return value;
    }
  }
}
