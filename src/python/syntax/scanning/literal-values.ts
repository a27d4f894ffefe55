/** The values that number and string tokens spell. */

import type { CharacterNames } from '../character-names.js';
import type { NumberLiteral } from '../tree.js';

const RADIX_PREFIX = /^0[xob]/i;
const INTEGER = /^(?:\d+|0x[\da-f]+|0o[0-7]+|0b[01]+)$/i;

export function numberFormOf(digits: string): NumberLiteral['form'] {
  if (RADIX_PREFIX.test(digits)) return 'int';
  if (/j$/i.test(digits)) return 'complex';
  return /[.e]/i.test(digits) ? 'float' : 'int';
}

/** Zero for a malformed token. */
export function numberValueOf(digits: string, form: NumberLiteral['form']): number | bigint {
  const plain = digits.includes('_') ? digits.replaceAll('_', '') : digits;
  if (form !== 'int') return Number.parseFloat(plain);
  const value = Number(plain);
  if (Number.isSafeInteger(value)) return value;
  return INTEGER.test(plain) ? BigInt(plain) : 0;
}

const STRING_ESCAPE = /\\(?:[0-7]{1,3}|x[\da-fA-F]{0,2}|u[\da-fA-F]{0,4}|U[\da-fA-F]{0,8}|N(?:\{[\w -]+\})?|.)/gs;
const BYTES_ESCAPE = /\\(?:[0-7]{1,3}|x[\da-fA-F]{0,2}|.)/gs;
const HEX_DIGIT_COUNTS: Readonly<Record<string, number>> = { x: 2, u: 4, U: 8 };
const MAX_CODE_POINT = 0x10ffff;

// biome-ignore format: a table
const SIMPLE_ESCAPES: Readonly<Record<string, string>> = {
  '\n': '', '\\': '\\', "'": "'", '"': '"', a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v',
};

/** What the text between a string's quotes means; undefined if an escape in it is malformed. */
export function stringValueOf(content: string, prefix: string, names: CharacterNames | undefined): string | undefined {
  const text = content.includes('\r') ? content.replace(/\r\n?/g, '\n') : content;
  if (!text.includes('\\') || prefix.includes('r')) return text;
  const isBytes = prefix.includes('b');
  let isMalformed = false;
  const value = text.replace(isBytes ? BYTES_ESCAPE : STRING_ESCAPE, (sequence) => {
    const meaning = isBytes ? resolveBytesEscape(sequence) : resolveEscape(sequence, names);
    isMalformed ||= meaning === undefined;
    return meaning ?? sequence;
  });
  return isMalformed ? undefined : value;
}

function resolveBytesEscape(sequence: string): string | undefined {
  if (/[uUN]/.test(sequence[1]!)) return sequence;
  const meaning = resolveEscape(sequence);
  return meaning?.length === 1 && /[0-7]/.test(sequence[1]!)
    ? String.fromCharCode(meaning.charCodeAt(0) & 0xff)
    : meaning;
}

function resolveEscape(sequence: string, names?: CharacterNames): string | undefined {
  const letter = sequence[1]!;
  if (letter >= '0' && letter <= '7') return String.fromCharCode(Number.parseInt(sequence.slice(1), 8));
  if (letter === 'N' && sequence.length === 2) return undefined;
  if (letter === 'N') return names ? names(sequence.slice(3, -1)) : sequence;
  const digitCount = HEX_DIGIT_COUNTS[letter];
  if (digitCount === undefined) return SIMPLE_ESCAPES[letter] ?? sequence;
  const codePoint = Number.parseInt(sequence.slice(2), 16);
  return sequence.length === digitCount + 2 && codePoint <= MAX_CODE_POINT
    ? String.fromCodePoint(codePoint)
    : undefined;
}
