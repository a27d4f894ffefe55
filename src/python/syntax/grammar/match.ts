/** The `match` statement and its patterns. */

import { startsExpression, type Token } from '../scanning/tokens.js';
import type { Expression, Identifier, MatchCase, Name, Pattern, Statement } from '../tree.js';
import { parseAtom, parseBoundName, parseName } from './atoms.js';
import { enterBlock, parseColon, parseLines, parseSuite } from './blocks.js';
import { parseBareTuple, parseNamed, parseStarOrNamed } from './expressions.js';
import type { Parser } from './parser.js';

/** Whether `match` is the keyword here, and not a name as in `match(x)` or `match[0]: int`. */
export function atMatch(parser: Parser): boolean {
  if (parser.word !== 'match') return false;
  const ahead = parser.fork();
  ahead.skip();
  if (!startsExpression(ahead.token)) return false;
  if (ahead.at('name') || ahead.at('number') || ahead.at('string')) return true;
  let last: Token = ahead.token;
  for (; !ahead.atLineEnd(); ahead.skip()) last = ahead.token;
  return last === ':';
}

export function parseMatch(parser: Parser): Statement {
  const { start, end, indent } = parser;
  parser.needs(310, 'The "match" statement', start, end);
  parser.next();
  const subject = parseBareTuple(parser, parseStarOrNamed);
  parseColon(parser);
  if (!parser.atLineEnd()) parser.fail('The cases must begin on a new line');
  parser.skipTo('newline');
  const cases: MatchCase[] = [];
  if (enterBlock(parser)) {
    parser.blockDepth++;
    parseLines(parser, indent, () =>
      parser.atSoftKeyword('case') ? cases.push(parseCase(parser)) : skipStray(parser),
    );
    parser.blockDepth--;
  }
  return parser.nodes.matchStatement(start, parser.previousEnd, subject, cases);
}

/** Skips a line that is no case, with any block under it. */
function skipStray(parser: Parser): void {
  const { indent } = parser;
  parser.fail('Expected "case"');
  do {
    parser.skipTo('newline');
    parser.endLine();
  } while (parser.indent > indent);
}

function parseCase(parser: Parser): MatchCase {
  const { start } = parser;
  parser.next();
  const pattern = parseOpenSequence(parser);
  const guard = parser.eat('if') ? parseNamed(parser) : undefined;
  const statements = parseSuite(parser);
  return parser.nodes.matchCase(start, parser.previousEnd, pattern, guard, statements);
}

function parseOpenSequence(parser: Parser): Pattern {
  const { start } = parser;
  const first = parseSequenceElement(parser);
  if (parser.token !== ',') return withoutStar(parser, first);
  const patterns = [first];
  while (parser.eat(',') && startsExpression(parser.token)) patterns.push(parseSequenceElement(parser));
  return parser.nodes.sequencePattern(start, parser.previousEnd, patterns);
}

function withoutStar(parser: Parser, pattern: Pattern): Pattern {
  if (pattern.kind !== 'StarPattern') return pattern;
  parser.fail('A star pattern must be part of a sequence', pattern.start, pattern.end);
  return parser.nodes.sequencePattern(pattern.start, pattern.end, [pattern]);
}

function parseSequenceElement(parser: Parser): Pattern {
  const { start } = parser;
  if (!parser.eat('*')) return parsePattern(parser);
  const name = parseBoundName(parser);
  return parser.nodes.starPattern(start, parser.previousEnd, name?.name === '_' ? undefined : name);
}

function parsePattern(parser: Parser): Pattern {
  const { start, nodes } = parser;
  let pattern = parseClosedPattern(parser);
  if (parser.token === '|') {
    const alternatives = [pattern];
    while (parser.eat('|')) alternatives.push(parseClosedPattern(parser));
    pattern = nodes.orPattern(start, parser.previousEnd, alternatives);
  }
  if (!parser.eat('as')) return pattern;
  const target = parseCaptureName(parser);
  return nodes.capturePattern(start, parser.previousEnd, pattern, target);
}

function parseCaptureName(parser: Parser): Name | undefined {
  if (parser.atSoftKeyword('_')) parser.fail('"_" captures nothing, so it cannot be used here');
  return parseBoundName(parser);
}

function parseClosedPattern(parser: Parser): Pattern {
  const { start, token, nodes } = parser;
  if (token === '(' || token === '[') return parseBracketedSequence(parser);
  if (token === '{') return parseMapping(parser);
  const isWildcard = parser.atSoftKeyword('_');
  const value = parsePatternValue(parser);
  if (isWildcard && (value.kind !== 'Name' || parser.at('('))) {
    parser.fail('"_" cannot begin a class or a dotted name in a pattern', start, start + 1);
  }
  if (token === 'name' && parser.at('(')) return parseClassPattern(parser, value);
  if (value.kind !== 'Name') return nodes.valuePattern(start, parser.previousEnd, value);
  return nodes.capturePattern(start, value.end, undefined, isWildcard ? undefined : value);
}

/** A name, a dotted name or a literal. */
function parsePatternValue(parser: Parser): Expression {
  const { start, token } = parser;
  if (token === 'number' || token === '-' || token === '+') return parseNumericValue(parser);
  if (token === 'string' || token === 'None' || token === 'True' || token === 'False') return parseAtom(parser);
  if (token !== 'name') return parser.missing('Expected a pattern');
  let value: Expression = parseName(parser);
  while (parser.eat('.')) {
    const member = parser.member();
    value = parser.nodes.attribute(start, member.end, value, member);
  }
  return value;
}

/** `1`, `-1` or `-1 + 2j`. */
function parseNumericValue(parser: Parser): Expression {
  const { start, nodes } = parser;
  const sign = parser.eat('-') ? '-' : parser.eat('+') ? '+' : undefined;
  const magnitude = parseNumber(parser);
  if (sign === '+') parser.needs(315, 'A "+" before a number in a pattern', start);
  const real = sign ? nodes.unary(start, parser.previousEnd, sign, magnitude) : magnitude;
  const { token } = parser;
  if (token !== '+' && token !== '-') return real;
  parser.next();
  const imaginary = parseNumber(parser);
  if (isImaginary(magnitude) || !isImaginary(imaginary)) {
    parser.fail('The only sum that a pattern can hold is a complex number, such as 1 + 2j', start, parser.previousEnd);
  }
  return nodes.binary(start, parser.previousEnd, token, real, imaginary);
}

function parseNumber(parser: Parser): Expression {
  return parser.token === 'number' ? parseAtom(parser) : parser.missing('Expected a number');
}

function isImaginary(value: Expression): boolean {
  return value.kind === 'Number' && value.form === 'complex';
}

function parseBracketedSequence(parser: Parser): Pattern {
  const { start } = parser;
  const closer = parser.token === '(' ? ')' : ']';
  const patterns: Pattern[] = [];
  let isGroup = false;
  parser.open();
  for (let more = parser.hasItem(); more; more = hasNextPattern(parser)) {
    patterns.push(parseSequenceElement(parser));
    isGroup = closer === ')' && patterns.length === 1 && parser.token !== ',';
  }
  parser.close(closer);
  return isGroup
    ? withoutStar(parser, patterns[0]!)
    : parser.nodes.sequencePattern(start, parser.previousEnd, patterns);
}

function hasNextPattern(parser: Parser): boolean {
  return parser.eat(',') && parser.hasItem();
}

function parseMapping(parser: Parser): Pattern {
  const { start } = parser;
  const keys: Expression[] = [];
  const patterns: Pattern[] = [];
  let rest: Name | undefined;
  parser.open();
  for (let more = parser.hasItem(); more; more = hasNextPattern(parser)) {
    if (rest) {
      parser.fail('Nothing can follow the "**" pattern');
      break;
    }
    if (parser.eat('**')) {
      rest = parseCaptureName(parser);
      continue;
    }
    const key = parsePatternValue(parser);
    if (key.kind === 'Name') parser.fail('A key in a pattern must be a literal or a dotted name', key.start, key.end);
    parser.expect(':');
    keys.push(key);
    patterns.push(parsePattern(parser));
  }
  parser.close('}');
  return parser.nodes.mappingPattern(start, parser.previousEnd, keys, patterns, rest);
}

function parseClassPattern(parser: Parser, className: Expression): Pattern {
  const positional: Pattern[] = [];
  const keywords: Identifier[] = [];
  const keywordPatterns: Pattern[] = [];
  parser.open();
  for (let more = parser.hasItem(); more; more = hasNextPattern(parser)) {
    if (parser.token === 'name' && parser.peek() === '=') {
      // CPython has by now taken the `_` of `A(0, _=b)` for a wildcard.
      if (parser.word === '_' && positional.length > 0 && keywords.length === 0)
        parser.fail('"_" cannot be a keyword here');
      keywords.push(parser.identifier());
      parser.next();
      keywordPatterns.push(parsePattern(parser));
    } else if (keywords.length > 0) {
      parser.fail('A positional pattern cannot follow a keyword pattern');
    } else {
      positional.push(parsePattern(parser));
    }
  }
  parser.close(')');
  return parser.nodes.classPattern(
    className.start,
    parser.previousEnd,
    className,
    positional,
    keywords,
    keywordPatterns,
  );
}
