/** The `# type:` comments of PEP 484. One that does not parse is an ordinary comment. */

import { adopt } from '../factory.js';
import { endOfLine } from '../scanning/characters.js';
import type { Expression, Parameter } from '../tree.js';
import { parseExpression, parseExpressionList } from './expressions.js';
import { Parser, type Source } from './parser.js';

const MARKER = String.raw`#[ \t]*type:(?![ \t]*ignore(?!\w))`;
/** The same, led by its rarest part. */
const ANYWHERE = /type:(?<=#[ \t]*type:)(?![ \t]*ignore(?!\w))/;
const AFTER_STATEMENT = new RegExp(String.raw`[ \t]*${MARKER}`, 'y');
const AFTER_PARAMETER = new RegExp(String.raw`[ \t]*(?:,[ \t]*)?${MARKER}`, 'y');
/** A signature may also have a line of its own, before the body. */
const AFTER_HEADER = new RegExp(String.raw`(?:[ \t]*(?:#.*)?[\r\n])*?[ \t]*${MARKER}`, 'y');

interface Signature {
  /** Undefined for `(...)`. */
  readonly annotations: readonly Expression[] | undefined;
  readonly returns: Expression;
}

export function hasTypeComments(text: string): boolean {
  return ANYWHERE.test(text);
}

/** The comment after the token just taken: the end of an assignment, or the colon of a `for` or a `with`. */
export function parseTypeComment(parser: Parser): Expression | undefined {
  return parseComment(parser, AFTER_STATEMENT, parseExpressionList);
}

export function parseParameterComment(parser: Parser): Expression | undefined {
  return parseComment(parser, AFTER_PARAMETER, parseExpression);
}

/** Reads `# type: (int) -> str` after a function's colon, annotates the parameters, and gives the return type. */
export function applySignatureComment(parser: Parser, parameters: readonly Parameter[]): Expression | undefined {
  const signature = parseComment(parser, AFTER_HEADER, parseSignature);
  if (!signature?.annotations) return signature?.returns;
  // A method may leave out `self`.
  const omitted = parameters.length - signature.annotations.length;
  if (omitted !== 0 && omitted !== 1) return signature.returns;
  for (const [index, annotation] of signature.annotations.entries()) {
    const parameter = parameters[index + omitted]!;
    if (parameter.annotation) continue;
    (parameter as { annotation: Expression }).annotation = annotation;
    adopt(parameter, annotation);
  }
  return signature.returns;
}

function parseComment<Result>(parser: Parser, marker: RegExp, rule: (parser: Parser) => Result): Result | undefined {
  if (!parser.source.hasTypeComments) return undefined;
  marker.lastIndex = parser.previousEnd;
  if (!marker.test(parser.text)) return undefined;
  const scratch: Source = { ...parser.source, faults: new Map(), novelties: [] };
  const inner = Parser.enclosed(scratch, marker.lastIndex, endOfLine(parser.text, marker.lastIndex));
  const result = rule(inner);
  return inner.token === 'end' && scratch.faults.size === 0 ? result : undefined;
}

function parseSignature(parser: Parser): Signature | undefined {
  if (parser.token !== '(') return undefined;
  parser.open();
  const annotations: Expression[] | undefined = parser.eat('...') ? undefined : [];
  for (let more = parser.hasItem(); annotations && more; more = parser.hasNextItem()) {
    if (!parser.eat('*')) parser.eat('**');
    annotations.push(parseExpression(parser));
  }
  parser.close(')');
  parser.expect('->');
  return { annotations, returns: parseExpression(parser) };
}
