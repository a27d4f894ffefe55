/** What stands in the brackets of a call or a subscript. */

import { NONE, trimmed } from '../factory.js';
import { startsExpression } from '../scanning/tokens.js';
import type { Argument, Expression } from '../tree.js';
import { atForClause, parseForClauses } from './atoms.js';
import { parseExpression, parseNamed, parseStarred } from './expressions.js';
import type { Parser } from './parser.js';

const BARE_GENERATOR = 'A generator expression needs its own parentheses unless it is the only argument';

export function parseArguments(parser: Parser): readonly Argument[] {
  const opener = parser.start;
  parser.open();
  if (!parser.hasItem()) {
    parser.close(')');
    return NONE;
  }
  const args: Argument[] = [];
  do {
    const { start } = parser;
    const argument = parseArgument(parser);
    if (!atForClause(parser)) {
      args.push(argument);
      continue;
    }
    const clauses = parseForClauses(parser);
    const isAlone = args.length === 0 && parser.token !== ',';
    if (!isAlone || argument.name || argument.star === '**') parser.fail(BARE_GENERATOR, start, parser.previousEnd);
    // A lone generator shares the call's parentheses.
    if (isAlone) parser.close(')');
    const [from, to] = [isAlone ? opener : start, parser.previousEnd];
    const element = argument.star === '*' ? parser.nodes.starred(start, argument.end, argument.value) : argument.value;
    const generator = parser.nodes.comprehension(from, to, 'generator', undefined, element, clauses);
    args.push(parser.nodes.argument(from, to, '', undefined, generator));
    if (isAlone) return args;
  } while (parser.hasNextItem());
  parser.close(')');
  return trimmed(args);
}

function parseArgument(parser: Parser): Argument {
  const { start, token, nodes } = parser;
  if (token === '*' || token === '**') {
    parser.next();
    const unpacked = parseExpression(parser);
    return nodes.argument(start, parser.previousEnd, token, undefined, unpacked);
  }
  const first = parseNamed(parser);
  if (parser.token !== '=') return nodes.argument(start, parser.previousEnd, '', undefined, first);
  const isName = first.kind === 'Name' && first.start === start;
  if (!isName) parser.fail('Only a plain name can be the keyword of an argument', start, parser.previousEnd);
  parser.next();
  const value = parseExpression(parser);
  const name = isName ? nodes.identifier(start, first.end, first.name) : undefined;
  return nodes.argument(start, parser.previousEnd, '', name, value);
}

export function parseIndex(parser: Parser): Expression {
  parser.open();
  const { start } = parser;
  let index = parseIndexElement(parser);
  if (parser.token !== ']' || index.kind === 'Starred') {
    const isTuple = parser.token === ',' || index.kind === 'Starred';
    const elements = [index];
    while (parser.hasNextItem()) elements.push(parseIndexElement(parser));
    if (isTuple || elements.length > 1) index = parser.nodes.tupleDisplay(start, parser.previousEnd, elements, false);
  }
  parser.close(']');
  return index;
}

function parseIndexElement(parser: Parser): Expression {
  const { start } = parser;
  if (parser.token === '*') {
    const starred = parseStarred(parser, parseExpression);
    parser.needs(311, 'Unpacking in a subscript', start);
    return starred;
  }
  const lower = parser.token === ':' ? undefined : parseNamed(parser);
  if (lower?.kind === 'Walrus' && lower.start === start) {
    if (parser.at(':')) parser.fail('":=" needs parentheses in a slice', start, lower.end);
    parser.needs(310, '":=" without parentheses in a subscript', start);
  }
  if (lower && parser.token !== ':') return lower;
  parser.next();
  const upper = parseSliceBound(parser);
  const step = parser.eat(':') ? parseSliceBound(parser) : undefined;
  return parser.nodes.slice(start, parser.previousEnd, lower, upper, step);
}

function parseSliceBound(parser: Parser): Expression | undefined {
  return startsExpression(parser.token) ? parseExpression(parser) : undefined;
}
