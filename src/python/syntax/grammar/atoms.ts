/** Names, numbers, and what brackets make: groups, displays and comprehensions. */

import { NONE, trimmed } from '../factory.js';
import { numberFormOf, numberValueOf } from '../scanning/literal-values.js';
import type { Comprehension, DictEntry, Expression, ForClause, Name } from '../tree.js';
import {
  parseBitOr,
  parseDisjunction,
  parseExpression,
  parseStarOrNamed,
  parseStarred,
  parseTargetList,
  parseYield,
} from './expressions.js';
import type { Closer, Parser } from './parser.js';
import { parseStrings } from './strings.js';

const LEADING_ZERO = /^0[0_]*[1-9]/;

export function parseAtom(parser: Parser): Expression {
  const { start, end, token } = parser;
  switch (token) {
    case 'name':
      return parseName(parser);
    case 'string':
      return parseStrings(parser);
    case 'number':
      return parseNumber(parser);
    case 'None':
    case '...':
    case 'True':
    case 'False':
      parser.next();
      return parser.nodes.constant(start, end, token);
    case '(':
      return parseParenthesized(parser);
    case '[':
      return parseList(parser);
    case '{':
      return parseBraces(parser);
    case 'yield':
    case 'lambda':
      return parser.missing(`"${token}" needs parentheses here`);
    default:
      return parser.missing();
  }
}

/** The parser is at a name. */
export function parseName(parser: Parser): Name {
  const name = parser.nodes.name(parser.start, parser.end, parser.word);
  parser.next();
  return name;
}

/** The name after `as` or `**`, which half-typed code may lack. */
export function parseBoundName(parser: Parser): Name | undefined {
  if (parser.token === 'name') return parseName(parser);
  parser.fail('Expected a name');
  return undefined;
}

export function atForClause(parser: Parser): boolean {
  return parser.token === 'for' || parser.token === 'async';
}

export function parseForClauses(parser: Parser): ForClause[] {
  const clauses: ForClause[] = [];
  while (atForClause(parser)) {
    const { start } = parser;
    const isAsync = parser.eat('async');
    parser.expect('for');
    const target = parseTargetList(parser);
    const iterable = parser.eat('in') ? parseDisjunction(parser) : parser.missing('Expected "in"');
    const conditions: Expression[] = [];
    while (parser.eat('if')) conditions.push(parseDisjunction(parser));
    clauses.push(parser.nodes.forClause(start, parser.previousEnd, isAsync, target, iterable, conditions));
  }
  return clauses;
}

function parseNumber(parser: Parser): Expression {
  const { start, end } = parser;
  const digits = parser.text.slice(start, end);
  const form = numberFormOf(digits);
  if (form === 'int' && LEADING_ZERO.test(digits))
    parser.fail('An integer cannot begin with 0; octal begins with "0o"');
  parser.next();
  return parser.nodes.numberLiteral(start, end, form, numberValueOf(digits, form));
}

function parseParenthesized(parser: Parser): Expression {
  const { start } = parser;
  if (!parser.open()) return skipped(parser, start, ')');
  if (parser.token === 'yield') {
    const value = parseYield(parser);
    parser.close(')');
    return value;
  }
  const first = parser.hasItem() ? parseFirstElement(parser) : undefined;
  if (first && atForClause(parser)) return parseComprehension(parser, start, 'generator', undefined, first);
  const hasComma = parser.token === ',';
  const elements = parseElements(parser, first, ')');
  if (!first || hasComma || elements.length > 1)
    return parser.nodes.tupleDisplay(start, parser.previousEnd, elements, true);
  if (first.kind === 'Starred') parser.fail('Unpacking in parentheses needs a comma after it', first.start, first.end);
  return first;
}

function parseList(parser: Parser): Expression {
  const { start } = parser;
  if (!parser.open()) return skipped(parser, start, ']');
  const first = parser.hasItem() ? parseStarOrNamed(parser) : undefined;
  if (first && atForClause(parser)) return parseComprehension(parser, start, 'list', undefined, first);
  const elements = parseElements(parser, first, ']');
  return parser.nodes.listDisplay(start, parser.previousEnd, elements);
}

function parseBraces(parser: Parser): Expression {
  const { start, nodes } = parser;
  if (!parser.open()) return skipped(parser, start, '}');
  if (!parser.hasItem()) return parseDict(parser, start, []);
  if (parser.token === '**') return parseUnpackingBraces(parser, start);
  const firstStart = parser.start;
  const first = parseStarOrNamed(parser);
  const isBare = first.start === firstStart && (first.kind === 'Walrus' || first.kind === 'Starred');
  if (parser.eat(':')) {
    if (isBare) parser.fail('This cannot be the key of a dictionary', first.start, first.end);
    const value = parseExpression(parser);
    if (atForClause(parser)) return parseComprehension(parser, start, 'dict', first, value);
    return parseDict(parser, start, [nodes.dictEntry(firstStart, parser.previousEnd, first, value)]);
  }
  if (isBare && first.kind === 'Walrus') parser.needs(309, '":=" without parentheses in a set', firstStart);
  if (atForClause(parser)) return parseComprehension(parser, start, 'set', undefined, first);
  const elements = parseElements(parser, first, '}');
  return nodes.setDisplay(start, parser.previousEnd, elements);
}

/** `{**a}`, or `{**a for a in b}`, whose element may be any expression. */
function parseUnpackingBraces(parser: Parser, start: number): Expression {
  const stars = parser.start;
  parser.next();
  const value = parseUnpackedValue(parser);
  if (!atForClause(parser))
    return parseDict(parser, start, [parser.nodes.dictEntry(stars, parser.previousEnd, undefined, value)]);
  parser.needs(315, 'Unpacking in a comprehension', stars);
  return parseComprehension(parser, start, 'dict', undefined, value);
}

/** The first element in parentheses. Only if a `for` follows may its `*` apply to the whole of `a if b else c`. */
function parseFirstElement(parser: Parser): Expression {
  return parser.token === '*' ? parseStarred(parser, parseUnpackedValue) : parseStarOrNamed(parser);
}

function parseUnpackedValue(parser: Parser): Expression {
  const { start } = parser;
  const value = parseExpression(parser);
  const isLoose =
    /^(?:Conditional|Lambda|Logical|Compare)$/.test(value.kind) || (value.kind === 'Unary' && value.operator === 'not');
  if (isLoose && value.start === start && !atForClause(parser))
    parser.fail('This needs parentheses to be unpacked', start, value.end);
  return value;
}

function skipped(parser: Parser, start: number, closer: Closer): Expression {
  parser.close(closer);
  return parser.nodes.missing(start, parser.previousEnd);
}

/** The elements from `first` on, and the closing bracket. */
function parseElements(parser: Parser, first: Expression | undefined, closer: Closer): readonly Expression[] {
  const elements = first && [first];
  while (elements && parser.hasNextItem()) elements.push(parseStarOrNamed(parser));
  parser.close(closer);
  return elements ? trimmed(elements) : NONE;
}

function parseDict(parser: Parser, start: number, entries: DictEntry[]): Expression {
  while (parser.hasNextItem()) entries.push(parseDictEntry(parser));
  parser.close('}');
  return parser.nodes.dictDisplay(start, parser.previousEnd, entries);
}

function parseDictEntry(parser: Parser): DictEntry {
  const { start } = parser;
  const key = parser.eat('**') ? undefined : parseExpression(parser);
  let value: Expression;
  if (key === undefined) value = parseBitOr(parser);
  else value = parser.eat(':') ? parseExpression(parser) : parser.missing('Expected ":" and a value after the key');
  return parser.nodes.dictEntry(start, parser.previousEnd, key, value);
}

function parseComprehension(
  parser: Parser,
  start: number,
  form: Comprehension['form'],
  key: Expression | undefined,
  element: Expression,
): Expression {
  const clauses = parseForClauses(parser);
  parser.close(form === 'generator' ? ')' : form === 'list' ? ']' : '}');
  return parser.nodes.comprehension(start, parser.previousEnd, form, key, element, clauses);
}
