/** Annotations in quotes, such as `"list[Node]"`. Only their user knows that a string is one, so they parse on demand. */

import { adopt } from './factory.js';
import { parseExpressionList } from './grammar/expressions.js';
import { Parser, type Source } from './grammar/parser.js';
import type { ParsedFile, SyntaxProblem } from './parse.js';
import { delimiterAt } from './scanning/string-extent.js';
import type { Expression, StringLiteral } from './tree.js';
import { walk } from './walk.js';

interface Quoted {
  readonly expression: Expression | undefined;
  readonly error: SyntaxProblem | undefined;
}

/** Every string node has a slot for what it quotes. */
export interface QuotableString extends StringLiteral {
  quoted: Quoted | undefined;
}

/**
 * The expression that a string spells, with the string as its parent; undefined if it spells none.
 * Its ranges lie inside the string where the text is verbatim, and otherwise cover the whole string.
 */
export function quotedAnnotationOf(file: ParsedFile, node: StringLiteral): Expression | undefined {
  return quotedOf(file, node).expression;
}

/** Why `quotedAnnotationOf` gives nothing. */
export function quotedAnnotationErrorOf(file: ParsedFile, node: StringLiteral): SyntaxProblem | undefined {
  return quotedOf(file, node).error;
}

/** What `quotedAnnotationOf` has already given for this string, if anything. */
export function parsedAnnotationOf(node: StringLiteral): Expression | undefined {
  return (node as QuotableString).quoted?.expression;
}

function quotedOf(file: ParsedFile, node: StringLiteral): Quoted {
  const string = node as QuotableString;
  string.quoted ??= parseQuoted(file, node);
  return string.quoted;
}

function parseQuoted({ text, source }: ParsedFile, node: StringLiteral): Quoted {
  if (node.form === 'bytes') return failure(node, 'Bytes cannot be an annotation');
  const quote = node.start + text.slice(node.start, node.end).search(/['"]/);
  const { length } = delimiterAt(text, quote);
  const content = text.slice(quote + length, node.end - length);
  const isVerbatim = content.replace(/\r\n?/g, '\n') === node.value;

  const scratch: Source = { ...source, text: isVerbatim ? text : node.value, faults: new Map(), novelties: [] };
  const [start, end] = isVerbatim ? [quote + length, node.end - length] : [0, node.value.length];
  const parser = length === 3 ? Parser.enclosed(scratch, start, end) : Parser.over(scratch, start, end);
  const expression = parseExpressionList(parser);
  parser.eat('newline');
  if (parser.token !== 'end') parser.fail('Expected the end of the annotation');

  const [fault] = scratch.faults.values();
  if (fault) return failure(node, fault.message);
  if (!isVerbatim) walk(expression, (inner) => Object.assign(inner, { start: node.start, end: node.end }));
  adopt(node, expression);
  return { expression, error: undefined };
}

function failure({ start, end }: StringLiteral, message: string): Quoted {
  return { expression: undefined, error: { start, end, message } };
}
