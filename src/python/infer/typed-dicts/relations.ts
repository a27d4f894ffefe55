/** When a TypedDict may stand for another, for a `Mapping`, or for a `dict`. */

import type { Engine } from '../../program/engine.js';
import type { InstanceType, Type } from '../../types/type.js';
import { isAssignable } from '../relations/assignable.js';
import { objectType, standardInstance, strType } from '../standard.js';
import {
  effectiveExtraItems,
  isPartialTypedDict,
  type TypedDictItem,
  type TypedDictShape,
  typedDictOf,
  valueTypeOf,
} from './shape.js';

type Relate = (source: Type, target: Type) => boolean;

/** The first reason why one TypedDict cannot stand for another, as a clause. */
export function typedDictMismatch(
  engine: Engine,
  source: InstanceType,
  target: InstanceType,
  relate: Relate,
): string | undefined {
  const [from, to] = [typedDictOf(engine, source), typedDictOf(engine, target)];
  if (!from || !to) return 'it is not a TypedDict';
  // An update is trusted to hold no keys but those that it lists.
  const isTrusted = isPartialTypedDict(target) && !from.extraItems;
  const fromExtra = effectiveExtraItems(engine, from);

  for (const [key, wanted] of to.items) {
    const item = from.items.get(key);
    const fault = item || !isTrusted ? itemFault(item ?? fromExtra, wanted, relate) : undefined;
    if (fault) return `the key "${key}" ${item ? fault : 'is missing'}`;
  }
  if (!to.extraItems) return undefined;
  for (const [key, item] of from.items) {
    if (!to.items.has(key) && itemFault(item, to.extraItems, relate)) return `the key "${key}" is not allowed`;
  }
  return !isTrusted && itemFault(fromExtra, to.extraItems, relate) ? 'their extra items differ' : undefined;
}

/** Why an item cannot stand for `wanted`, as the end of a sentence. Inheritance follows the same rules. */
export function itemFault(item: TypedDictItem, wanted: TypedDictItem, relate: Relate): string | undefined {
  if (wanted.isRequired && !item.isRequired) return 'must be required';
  if (!relate(item.type, wanted.type)) return 'has an incompatible type';
  if (wanted.isReadOnly) return undefined;
  if (item.isReadOnly && item.type.kind !== 'never') return 'must not be read-only';
  if (item.isRequired && !wanted.isRequired) return 'must not be required';
  return relate(wanted.type, item.type) ? undefined : 'is mutable, so its type must be the same';
}

/** The most precise `dict[str, V]` or `Mapping[str, V]` that a TypedDict is assignable to. */
export function typedDictAsMapping(engine: Engine, instance: InstanceType): InstanceType {
  const shape = typedDictOf(engine, instance);
  const dictValue = shape && dictValueTypeOf(engine, shape);
  if (dictValue) return standardInstance(engine, 'builtins.dict', [strType(engine), dictValue]);
  const value = shape ? valueTypeOf(engine, shape) : objectType(engine);
  return standardInstance(engine, 'typing.Mapping', [strType(engine), value]);
}

/** `V`, if all that a `dict[str, V]` allows is safe: any key may be set to any `V`, or removed. */
export function dictValueTypeOf(engine: Engine, { items, extraItems }: TypedDictShape): Type | undefined {
  if (!extraItems || extraItems.isReadOnly || extraItems.type.kind === 'never') return undefined;
  const relate: Relate = (source, target) => isAssignable(engine, source, target);
  return [...items.values()].some((item) => itemFault(item, extraItems, relate)) ? undefined : extraItems.type;
}
