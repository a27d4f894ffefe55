/** Adjacent string tokens, and the replacement fields of f-strings and t-strings. */

import { MAX_FIELD_DEPTH } from '../limits.js';
import { stringValueOf } from '../scanning/literal-values.js';
import { delimiterAt, type Field, formatLayoutOf, isFormatPrefix, prefixAt } from '../scanning/string-extent.js';
import type { Expression } from '../tree.js';
import { parseValue } from './expressions.js';
import { Parser } from './parser.js';

const NON_ASCII = /[\x80-\uffff]/;
const BAD_ESCAPE = 'This string has a malformed escape sequence';

export function parseStrings(parser: Parser): Expression {
  const { start, text, nodes } = parser;
  const form = formOf(prefixAt(text, parser.quote));
  let value = '';
  let fields: Expression[] | undefined;
  do {
    const prefix = prefixAt(text, parser.quote);
    if (formOf(prefix) !== form) {
      const odd = form === 'str' ? formOf(prefix) : form;
      parser.fail(`${odd === 'bytes' ? 'Bytes' : 'A t-string'} cannot be joined to another kind of string`);
    }
    if (isFormatPrefix(prefix)) {
      fields ??= [];
      parseFields(parser, prefix, fields);
    } else {
      value += plainValueOf(parser, prefix);
    }
    parser.next();
  } while (parser.token === 'string');

  if (form === 'template') parser.needs(314, 'A t-string', start);
  if (fields) return nodes.formattedString(start, parser.previousEnd, form === 'template' ? form : 'str', fields);
  return nodes.stringLiteral(start, parser.previousEnd, form === 'bytes' ? form : 'str', value);
}

function formOf(prefix: string): 'str' | 'bytes' | 'template' {
  if (prefix === '') return 'str';
  return prefix.includes('b') ? 'bytes' : prefix.includes('t') ? 'template' : 'str';
}

function contentEndOf(parser: Parser, delimiter: string): number {
  return parser.isTerminated ? parser.end - delimiter.length : parser.end;
}

function plainValueOf(parser: Parser, prefix: string): string {
  const delimiter = delimiterAt(parser.text, parser.quote);
  const content = parser.text.slice(parser.quote + delimiter.length, contentEndOf(parser, delimiter));
  if (formOf(prefix) === 'bytes' && NON_ASCII.test(content)) parser.fail('Bytes can hold only ASCII characters');
  const value = stringValueOf(content, prefix, parser.source.characterNames);
  if (value === undefined) parser.fail(BAD_ESCAPE);
  return value ?? content;
}

function parseFields(parser: Parser, prefix: string, expressions: Expression[]): void {
  const { text, quote } = parser;
  const delimiter = delimiterAt(text, quote);
  const contentEnd = contentEndOf(parser, delimiter);
  const { fields, strayBraces } = formatLayoutOf(text, quote, contentEnd);
  let literalStart = quote + delimiter.length;
  for (const field of fields) {
    if (!field.isClosed) parser.fail('This "{" is never closed', field.start - 1, field.start);
    else if (field.depth > MAX_FIELD_DEPTH) parser.fail('Fields are nested too deeply here', field.start, field.end);
    else if (prefix.includes('f')) noteFieldNovelty(parser, field, delimiter);
    checkEscapes(parser, prefix, literalStart, field.start);
    expressions.push(parseField(Parser.enclosed(parser.source, field.start, field.end, parser)));
    literalStart = field.end;
  }
  checkEscapes(parser, prefix, literalStart, contentEnd);
  const [stray] = strayBraces;
  if (stray !== undefined) parser.fail('A "}" that closes no field must be doubled', stray, stray + 1);
}

function checkEscapes(parser: Parser, prefix: string, start: number, end: number): void {
  if (stringValueOf(parser.text.slice(start, end), prefix, parser.source.characterNames) === undefined)
    parser.fail(BAD_ESCAPE);
}

function parseField(parser: Parser): Expression {
  const value = parseValue(parser);
  parser.eat('=');
  if (parser.eat('!')) {
    const isConversion = parser.token === 'name' && parser.start === parser.previousEnd && /^[sra]$/.test(parser.word);
    if (isConversion) parser.next();
    else parser.fail('Expected "s", "r" or "a" after "!"');
  }
  if (parser.token !== 'end') parser.fail('Expected "}"');
  return value;
}

/** Before 3.12 an f-string was first read as a plain string, and its fields were cut out of that. */
function noteFieldNovelty(parser: Parser, { start, end }: Field, delimiter: string): void {
  const code = parser.text.slice(start, end);
  if (!/['"\\#\r\n]/.test(code)) return;
  const note = (subject: string): void => parser.needs(312, `${subject} in the field of an f-string`, start, end);
  if (code.includes(delimiter)) note('Reusing the enclosing quote');
  else if (code.includes('\\')) note('A backslash');
  else if (delimiter.length === 1 && /[\r\n]/.test(code)) note('A line break');
  else if (code.replace(/("""|'''|"|').*?\1/gs, '').includes('#')) note('A comment');
}
