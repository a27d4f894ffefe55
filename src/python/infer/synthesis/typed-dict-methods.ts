/** The methods of a TypedDict, with an overload for each key where the key decides the type. */

import type { Engine } from '../../program/engine.js';
import { selfTypeOf } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { type Parameter, parameter } from '../../types/signature.js';
import type { InstanceType, Type } from '../../types/type.js';
import { unionOf } from '../../types/union.js';
import { selfInstanceOf } from '../classes/generics.js';
import { type Member, writtenMemberOf } from '../classes/members.js';
import { annotatedNamesOf } from '../classes/source.js';
import { noneType, objectType, standardInstance, stringLiteral, strType, tupleOf } from '../standard.js';
import { dictValueTypeOf } from '../typed-dicts/relations.js';
import {
  partialTypedDict,
  type TypedDictItem,
  type TypedDictShape,
  typedDictOf,
  valueTypeOf,
} from '../typed-dicts/shape.js';
import {
  freeTypeVariable,
  type MemberMaker,
  type MemberMakers,
  type MethodShape,
  method,
  returningNone,
} from './methods.js';

/** Gives a method's overloads; none where the stub's method, or the lack of one, stands. */
type Overloads = (engine: Engine, shape: TypedDictShape, instance: InstanceType) => MethodShape[];

const METHODS: Readonly<Record<string, Overloads>> = {
  __init__: initializer,
  get,
  pop,
  setdefault: setDefault,
  update,
  __or__: merge,
  __ror__: merge,
  __ior__: mergeInPlace,
  __delitem__: deleteItem,
  clear,
  popitem: popItem,
  keys: (engine, shape) => view(engine, shape, 'dict_keys'),
  values: (engine, shape) => view(engine, shape, 'dict_values'),
  items: (engine, shape) => view(engine, shape, 'dict_items'),
};

export function typedDictMembers(engine: Engine, cls: Handle): MemberMakers {
  const makers = new Map<string, MemberMaker>();

  const keys = new Set(annotatedNamesOf(engine, cls).map(({ name }) => name));
  // A key is written like an attribute, but it is only a parameter of the constructor.
  const hiddenKey = (name: string): Member | undefined =>
    keys.has(name) ? { ...writtenMemberOf(engine, cls, name)!, isInitOnly: true } : undefined;
  for (const key of keys) makers.set(key, () => hiddenKey(key));

  for (const [name, overloadsFor] of Object.entries(METHODS)) {
    makers.set(name, () => {
      const instance = selfInstanceOf(engine, cls);
      const overloads = overloadsFor(engine, typedDictOf(engine, instance)!, instance);
      return overloads.length > 0 ? method(engine, cls, name, ...overloads) : hiddenKey(name);
    });
  }
  return makers;
}

function positional(name: string, type: Type): Parameter {
  return parameter('positionalOnly', name, type);
}

function keywordsFor(engine: Engine, shape: TypedDictShape, isRequired: (item: TypedDictItem) => boolean): Parameter[] {
  const keywords = [...shape.items].map(([key, item]) =>
    parameter('keywordOnly', key, item.type, isRequired(item) ? undefined : engine.types.any),
  );
  const extra = shape.extraItems?.type;
  return extra && extra.kind !== 'never' ? [...keywords, parameter('keywords', 'kwargs', extra)] : keywords;
}

function initializer(engine: Engine, shape: TypedDictShape, instance: InstanceType): MethodShape[] {
  const fromKeywords = keywordsFor(engine, shape, (item) => item.isRequired);
  const fromCopy = [positional('map', instance), ...keywordsFor(engine, shape, () => false)];
  return [returningNone(engine, fromKeywords), returningNone(engine, fromCopy)];
}

/** The overloads of `get` or `pop` for one key: without a default, with one of the value's type, and with any other. */
function lookUp(engine: Engine, key: Type, value: Type, withoutDefault: Type): MethodShape[] {
  const fallback = freeTypeVariable(engine);
  const keyParameter = positional('key', key);
  return [
    { parameters: [keyParameter], returnType: withoutDefault },
    { parameters: [keyParameter, positional('default', value)], returnType: value },
    {
      parameters: [keyParameter, positional('default', fallback)],
      returnType: unionOf(engine, [value, fallback]),
      typeParameters: [fallback],
    },
  ];
}

function get(engine: Engine, shape: TypedDictShape): MethodShape[] {
  const orNone = (key: Type, value: Type): MethodShape[] =>
    lookUp(engine, key, value, unionOf(engine, [value, noneType(engine)]));
  const known = [...shape.items].flatMap(([name, { type, isRequired }]) => {
    const key = stringLiteral(engine, name);
    if (!isRequired) return orNone(key, type);
    return lookUp(engine, key, type, type).map((overload) => ({ ...overload, returnType: type }));
  });
  return [...known, ...orNone(strType(engine), shape.extraItems ? valueTypeOf(engine, shape) : engine.types.any)];
}

function pop(engine: Engine, { items, extraItems }: TypedDictShape): MethodShape[] {
  const known = [...items]
    .filter(([, item]) => !item.isRequired && !item.isReadOnly)
    .flatMap(([name, { type }]) => lookUp(engine, stringLiteral(engine, name), type, type));
  const other = extraItems && extraItems.type.kind !== 'never' ? extraItems.type : objectType(engine);
  return [...known, ...lookUp(engine, strType(engine), other, other)];
}

function setDefault(engine: Engine, shape: TypedDictShape): MethodShape[] {
  const overload = (key: Type, value: Type): MethodShape => ({
    parameters: [positional('key', key), positional('default', value)],
    returnType: value,
  });
  const known = [...shape.items]
    .filter(([, item]) => !item.isReadOnly)
    .map(([name, { type }]) => overload(stringLiteral(engine, name), type));
  const dictValue = dictValueTypeOf(engine, shape);
  return dictValue ? [...known, overload(strType(engine), dictValue)] : known;
}

function update(engine: Engine, shape: TypedDictShape, instance: InstanceType): MethodShape[] {
  const items = new Map([...shape.items].filter(([, item]) => !item.isReadOnly));
  const writable = { items, extraItems: shape.extraItems?.isReadOnly ? undefined : shape.extraItems };
  const keywords = keywordsFor(engine, writable, () => false);
  const pairs = [...items].map(([name, { type }]) => tupleOf(engine, [stringLiteral(engine, name), type]));
  const iterable = standardInstance(engine, 'typing.Iterable', [unionOf(engine, pairs)]);
  return [
    returningNone(engine, [positional('map', partialTypedDict(engine, instance)), ...keywords]),
    returningNone(engine, [positional('pairs', iterable), ...keywords]),
    returningNone(engine, keywords),
  ];
}

function mergeInPlace(engine: Engine, _: TypedDictShape, instance: InstanceType): MethodShape[] {
  const parameters = [positional('value', partialTypedDict(engine, instance))];
  return [{ parameters, returnType: selfTypeOf(engine, instance.of) }];
}

function merge(engine: Engine, shape: TypedDictShape, instance: InstanceType): MethodShape[] {
  const dictOf = (value: Type): Type => standardInstance(engine, 'builtins.dict', [strType(engine), value]);
  return [
    ...mergeInPlace(engine, shape, instance),
    { parameters: [positional('value', instance)], returnType: selfTypeOf(engine, instance.of) },
    { parameters: [positional('value', dictOf(engine.types.any))], returnType: dictOf(objectType(engine)) },
  ];
}

function deleteItem(engine: Engine): MethodShape[] {
  return [returningNone(engine, [positional('key', strType(engine))])];
}

/** Whether no key is required or read-only, not even one that a subclass adds. */
function mayBeEmptied({ items, extraItems }: TypedDictShape): boolean {
  return (
    extraItems !== undefined && [...items.values(), extraItems].every((item) => !item.isRequired && !item.isReadOnly)
  );
}

function clear(engine: Engine, shape: TypedDictShape): MethodShape[] {
  return mayBeEmptied(shape) ? [returningNone(engine, [])] : [];
}

function popItem(engine: Engine, shape: TypedDictShape): MethodShape[] {
  if (!mayBeEmptied(shape)) return [];
  return [{ parameters: [], returnType: tupleOf(engine, [strType(engine), valueTypeOf(engine, shape)]) }];
}

function view(engine: Engine, shape: TypedDictShape, name: string): MethodShape[] {
  if (!shape.extraItems) return [];
  const args = [strType(engine), valueTypeOf(engine, shape)];
  return [{ parameters: [], returnType: standardInstance(engine, `_collections_abc.${name}`, args) }];
}
