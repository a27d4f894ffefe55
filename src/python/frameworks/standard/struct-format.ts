/** What `struct.unpack` returns, where its format is a literal. */

import { standardInstance, tupleOf } from '../../infer/standard.js';
import type { Engine } from '../../program/engine.js';
import { Limit } from '../../program/limits.js';
import { isInstanceOf } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';

/** `"<2h4s"` gives `tuple[int, int, bytes]`. Undefined for a format that is not a valid literal. */
export function unpackedTypeOf(engine: Engine, format: Type): Type | undefined {
  const isText = isInstanceOf(format, 'builtins.str') || isInstanceOf(format, 'builtins.bytes');
  if (!isText || typeof format.detail !== 'string') return undefined;
  const elements: Type[] = [];
  for (const [, digits, code] of format.detail.replace(/^[@=<>!]/, '').matchAll(/\s*(\d*)(\S)/g)) {
    if (code === 'x') continue;
    const cls = classOfCode(code!);
    // For a string, the number is its length.
    const count = !digits || code === 's' || code === 'p' ? 1 : Number(digits);
    if (!cls || elements.length + count > Limit.unpackedFields) return undefined;
    for (let i = 0; i < count; i++) elements.push(standardInstance(engine, `builtins.${cls}`));
  }
  return tupleOf(engine, elements);
}

function classOfCode(code: string): string | undefined {
  if ('bBhHiIlLqQnNP'.includes(code)) return 'int';
  if ('efd'.includes(code)) return 'float';
  if ('csp'.includes(code)) return 'bytes';
  return code === '?' ? 'bool' : undefined;
}
