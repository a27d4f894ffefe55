/** The kinds of token. A keyword or an operator is its own text; soft keywords are names. */

import type { BinaryOperator } from '../tree.js';
import { DOT, EQUALS, isDigit } from './characters.js';

// biome-ignore format: a table
const KEYWORD_LIST = [
  'False', 'None', 'True', 'and', 'as', 'assert', 'async', 'await', 'break', 'class', 'continue', 'def', 'del', 'elif',
  'else', 'except', 'finally', 'for', 'from', 'global', 'if', 'import', 'in', 'is', 'lambda', 'nonlocal', 'not', 'or',
  'pass', 'raise', 'return', 'try', 'while', 'with', 'yield',
] as const;

export type Keyword = (typeof KEYWORD_LIST)[number];

// biome-ignore format: a table
export type Operator =
  | BinaryOperator | `${BinaryOperator}=`
  | '==' | '!=' | '<' | '<=' | '>' | '>=' | '~' | '!' | '=' | ':=' | '->'
  | '(' | ')' | '[' | ']' | '{' | '}' | ',' | ':' | ';' | '.' | '...';

/** `newline` ends a logical line, and always comes before `end` unless the scanner is inside a string or a comment. */
export type Token = Keyword | Operator | 'name' | 'number' | 'string' | 'invalid' | 'newline' | 'end';

export const KEYWORDS: ReadonlyMap<string, Keyword> = new Map(KEYWORD_LIST.map((keyword) => [keyword, keyword]));

const BINARY_OPERATORS = ['+', '-', '*', '@', '/', '//', '%', '**', '<<', '>>', '|', '^', '&'] as const;

/** From `+=` to `+`, and so on. */
export const AUGMENTED_OPERATORS: ReadonlyMap<string, BinaryOperator> = new Map(
  BINARY_OPERATORS.map((operator) => [`${operator}=`, operator]),
);

/** The longest operator at `offset`. */
export function operatorAt(text: string, offset: number): Operator | undefined {
  // biome-ignore format: a table
  switch (text[offset]) {
    case '(': return '(';
    case ')': return ')';
    case ',': return ',';
    case '[': return '[';
    case ']': return ']';
    case '{': return '{';
    case '}': return '}';
    default: return extensibleOperatorAt(text, offset);
  }
}

function extensibleOperatorAt(text: string, offset: number): Operator | undefined {
  const next = offset + 1 < text.length ? text.charCodeAt(offset + 1) : 0;
  const equals = next === EQUALS;
  const isDoubled = next === text.charCodeAt(offset);
  const thenEquals = isDoubled && text.charCodeAt(offset + 2) === EQUALS;
  // biome-ignore format: a table
  switch (text[offset]) {
    case '.': return isDigit(next) ? undefined : isDoubled && text.charCodeAt(offset + 2) === DOT ? '...' : '.';
    case ':': return equals ? ':=' : ':';
    case '=': return equals ? '==' : '=';
    case '-': return equals ? '-=' : text[offset + 1] === '>' ? '->' : '-';
    case '|': return equals ? '|=' : '|';
    case '+': return equals ? '+=' : '+';
    case '@': return equals ? '@=' : '@';
    case '*': return thenEquals ? '**=' : isDoubled ? '**' : equals ? '*=' : '*';
    case '/': return thenEquals ? '//=' : isDoubled ? '//' : equals ? '/=' : '/';
    case '<': return thenEquals ? '<<=' : isDoubled ? '<<' : equals ? '<=' : '<';
    case '>': return thenEquals ? '>>=' : isDoubled ? '>>' : equals ? '>=' : '>';
    case '%': return equals ? '%=' : '%';
    case '&': return equals ? '&=' : '&';
    case '^': return equals ? '^=' : '^';
    case '!': return equals ? '!=' : '!';
    case '~': return '~';
    case ';': return ';';
    default: return undefined;
  }
}

export function startsExpression(token: Token): boolean {
  // biome-ignore format: a table
  switch (token) {
    case 'name': case 'string': case 'number': case '(': case '[': case '{': case 'None': case 'True': case 'False':
    case '...': case '-': case '+': case '~': case '*': case 'not': case 'lambda': case 'await':
      return true;
    default:
      return false;
  }
}

export function isClosingToken(token: Token): boolean {
  return token === ')' || token === ']' || token === '}';
}

/** Whether a text could name a variable. */
export function isIdentifier(text: string): boolean {
  return /^[\p{XID_Start}_]\p{XID_Continue}*$/u.test(text) && !KEYWORDS.has(text);
}
