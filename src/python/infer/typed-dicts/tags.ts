/** Unions of TypedDicts that an item of a literal type tells apart, as `"kind": Literal["circle"]` does. */

import { remember } from '../../program/cache.js';
import type { Engine } from '../../program/engine.js';
import type { DictDisplay } from '../../syntax/tree.js';
import { isLiteral } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { membersOf } from '../../types/union.js';
import { unfold } from '../annotations/aliases.js';
import { constantTypeOf } from '../expressions/constants.js';
import { isWideUnion, sifted } from '../narrowing/sieves.js';
import { stringLiteral } from '../standard.js';
import { typedDictOf } from './shape.js';

/** `expected`, perhaps without TypedDicts whose tag is not the one that the display spells. */
export function withMatchingTag(engine: Engine, expected: Type, { entries }: DictDisplay): Type {
  const union = unfold(engine, expected);
  if (!isWideUnion(union)) return expected;
  const tagKey = remember(engine, 'tagKey', union, '', () => tagKeyOf(engine, union));
  const entry = entries.find(({ key }) => key?.kind === 'String' && key.value === tagKey);
  const tag = entry && constantTypeOf(engine, entry.value);
  if (!tag || !isLiteral(tag)) return expected;
  return sifted(engine, union, {
    family: () => stringLiteral(engine, tagKey!),
    keysOf: (member) => tagsOf(engine, member, tagKey!),
    wanted: () => [tag.detail],
  });
}

/** The key that has the most values. */
function tagKeyOf(engine: Engine, union: Type): string | undefined {
  const values = new Map<string, Set<unknown>>();
  for (const member of membersOf(union)) {
    for (const key of (member.kind === 'instance' && typedDictOf(engine, member)?.items.keys()) || []) {
      for (const tag of tagsOf(engine, member, key) ?? []) values.set(key, (values.get(key) ?? new Set()).add(tag));
    }
  }
  return [...values].sort(([, a], [, b]) => b.size - a.size)[0]?.[0];
}

function tagsOf(engine: Engine, member: Type, key: string): unknown[] | undefined {
  const item = member.kind === 'instance' ? typedDictOf(engine, member)?.items.get(key) : undefined;
  const options = item && membersOf(unfold(engine, item.type));
  return options?.every(isLiteral) ? options.map(({ detail }) => detail) : undefined;
}
