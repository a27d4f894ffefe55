/** Character codes, and the short runs of characters that the scanner and the skim both step over. */

const TAB = 9;
const LINE_FEED = 10;
const FORM_FEED = 12;
const CARRIAGE_RETURN = 13;
export const SPACE = 32;
export const DOUBLE_QUOTE = 34;
export const HASH = 35;
export const SINGLE_QUOTE = 39;
export const OPEN_PAREN = 40;
export const CLOSE_PAREN = 41;
export const DOT = 46;
const DIGIT_ZERO = 48;
export const DIGIT_NINE = 57;
export const COLON = 58;
export const EQUALS = 61;
export const OPEN_BRACKET = 91;
export const BACKSLASH = 92;
const CLOSE_BRACKET = 93;
export const OPEN_BRACE = 123;
export const CLOSE_BRACE = 125;
export const FIRST_NON_ASCII = 128;
export const BYTE_ORDER_MARK = 0xfeff;

const WORD_CHARACTERS = new Uint8Array(FIRST_NON_ASCII).map((_, code) => Number(/\w/.test(String.fromCharCode(code))));
const TAB_STOP = 8;
const REST_OF_LINE = /[^\r\n]*/y;

export function isDigit(code: number): boolean {
  return code >= DIGIT_ZERO && code <= DIGIT_NINE;
}

/** An ASCII letter, digit or underscore. */
export function isWordCharacter(code: number): boolean {
  return code < FIRST_NON_ASCII && WORD_CHARACTERS[code] === 1;
}

/** Steps over ASCII letters, digits and underscores. */
export function skipWord(text: string, offset: number): number {
  // No call for each character: start-up parses `builtins.pyi` before V8 has optimised anything.
  const { length } = text;
  for (let at = offset; at < length; at++) {
    const code = text.charCodeAt(at);
    if (code >= FIRST_NON_ASCII || WORD_CHARACTERS[code] === 0) return at;
  }
  return length;
}

export function isBlank(code: number): boolean {
  return code === SPACE || code === TAB || code === FORM_FEED;
}

export function isLineBreak(code: number): boolean {
  return code === LINE_FEED || code === CARRIAGE_RETURN;
}

export function isQuote(code: number): boolean {
  return code === DOUBLE_QUOTE || code === SINGLE_QUOTE;
}

export function isOpener(code: number): boolean {
  return code === OPEN_PAREN || code === OPEN_BRACKET || code === OPEN_BRACE;
}

export function isCloser(code: number): boolean {
  return code === CLOSE_PAREN || code === CLOSE_BRACKET || code === CLOSE_BRACE;
}

export function endOfLine(text: string, offset: number): number {
  REST_OF_LINE.lastIndex = offset;
  return REST_OF_LINE.test(text) ? REST_OF_LINE.lastIndex : text.length;
}

/** Steps over a backslash and what it escapes, which may be a line break of two characters. */
export function skipEscape(text: string, backslash: number): number {
  return backslash + (text.startsWith('\r\n', backslash + 1) ? 3 : 2);
}

/** Steps over blanks, comments and line breaks. */
export function skipToCode(text: string, offset: number, limit: number): number {
  let at = offset;
  while (at < limit) {
    const code = text.charCodeAt(at);
    if (code === SPACE || code === LINE_FEED || (code < SPACE && (code === CARRIAGE_RETURN || isBlank(code)))) at++;
    else if (code === HASH) at = endOfLine(text, at);
    else return at;
  }
  return limit;
}

/** How many spaces and tabs come just before `offset`. A form feed starts the count again, as in Python. */
export function indentLengthAt(text: string, offset: number): number {
  for (let at = offset - 1; at >= 0; at--) {
    const code = text.charCodeAt(at);
    if (code !== SPACE && code !== TAB) return offset - at - 1;
  }
  return offset;
}

/** The column of the first code on a line, with tabs expanded. */
export function indentAt(text: string, offset: number): number {
  let column = 0;
  for (let at = offset - indentLengthAt(text, offset); at < offset; at++) {
    column += text.charCodeAt(at) === TAB ? TAB_STOP - (column % TAB_STOP) : 1;
  }
  return column;
}
