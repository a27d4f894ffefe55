/** The items of a TypedDict, from its class or call and from its bases. */

import { remember } from '../../program/cache.js';
import type { Engine } from '../../program/engine.js';
import { moduleOf, nodeOf } from '../../program/handles.js';
import { booleanOf, keywordArgument } from '../../syntax/idioms.js';
import type { Argument, Expression } from '../../syntax/tree.js';
import { carrying } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { isGradual } from '../../types/predicates.js';
import { substitute } from '../../types/substitute.js';
import type { InstanceType, Type } from '../../types/type.js';
import { unionOf } from '../../types/union.js';
import { annotationOf } from '../annotations/annotation.js';
import { substitutionFor } from '../classes/generics.js';
import { headerOf } from '../classes/header.js';
import { annotatedNamesOf, classNodeOf, factoryCallOf } from '../classes/source.js';
import { objectType } from '../standard.js';

/** The class of the stubs that holds what all TypedDicts share. */
export const TYPED_DICT_BASE = '_typeshed._type_checker_internals.TypedDictFallback';

export interface TypedDictItem {
  readonly type: Type;
  readonly isRequired: boolean;
  readonly isReadOnly: boolean;
}

export interface TypedDictShape {
  readonly items: ReadonlyMap<string, TypedDictItem>;
  /** Of type `Never` if the TypedDict is closed; undefined if it is open. */
  readonly extraItems: TypedDictItem | undefined;
}

export function typedDictOf(engine: Engine, instance: InstanceType): TypedDictShape | undefined {
  const { isTypedDict } = headerOf(engine, instance.of);
  return isTypedDict ? remember(engine, 'typedDict', instance, '', () => shapeOf(engine, instance)) : undefined;
}

/** What a key that is not listed may hold. An open TypedDict may have any, with any value. */
export function effectiveExtraItems(engine: Engine, { extraItems }: TypedDictShape): TypedDictItem {
  return extraItems ?? { type: objectType(engine), isRequired: false, isReadOnly: true };
}

/** The union of all that a TypedDict's values may be. */
export function valueTypeOf(engine: Engine, shape: TypedDictShape): Type {
  if (!shape.extraItems) return objectType(engine);
  if (isGradual(shape.extraItems.type)) return shape.extraItems.type;
  return unionOf(
    engine,
    [...shape.items.values(), shape.extraItems].map((item) => item.type),
  );
}

/** What `update` takes: any of the writable items, and none of the read-only ones. It is marked by carrying `Never`. */
export function partialTypedDict(engine: Engine, instance: InstanceType): InstanceType {
  return carrying(engine, instance, engine.types.never);
}

export function isPartialTypedDict(instance: InstanceType): boolean {
  return instance.carries?.kind === 'never';
}

function shapeOf(engine: Engine, instance: InstanceType): TypedDictShape {
  const items = new Map<string, TypedDictItem>();
  let extraItems: TypedDictItem | undefined;
  const outer = substitutionFor(engine, instance);
  for (const ancestor of headerOf(engine, instance.of).mro.toReversed()) {
    if (!headerOf(engine, ancestor.of).isTypedDict) continue;
    const inner = substitutionFor(engine, ancestor);
    const specialize = (item: TypedDictItem): TypedDictItem => {
      const type = substitute(engine, substitute(engine, item.type, inner), outer);
      if (!isPartialTypedDict(instance)) return { ...item, type };
      return { type: item.isReadOnly ? engine.types.never : type, isRequired: false, isReadOnly: true };
    };
    const own = ownShapeOf(engine, ancestor.of);
    for (const [key, item] of own.items) items.set(key, specialize(item));
    if (own.extraItems) extraItems = specialize(own.extraItems);
  }
  return { items, extraItems };
}

/** What one definition says, without its bases. */
function ownShapeOf(engine: Engine, cls: Handle): TypedDictShape {
  const { annotations, options } = definitionOf(engine, cls);
  const read = (node: Expression, isTotal: boolean): TypedDictItem => {
    const { type, qualifiers } = annotationOf(engine, moduleOf(cls), node);
    const isRequired = qualifiers.has('Required') || (isTotal && !qualifiers.has('NotRequired'));
    return { type, isRequired, isReadOnly: qualifiers.has('ReadOnly') };
  };
  const isTotal = booleanOf(keywordArgument(options, 'total')) ?? true;
  const items = new Map(annotations.map(([key, node]) => [key, read(node, isTotal)]));

  const extra = keywordArgument(options, 'extra_items');
  if (extra) return { items, extraItems: { ...read(extra, false), isRequired: false } };
  const isClosed = booleanOf(keywordArgument(options, 'closed'));
  return {
    items,
    extraItems: isClosed ? { type: engine.types.never, isRequired: false, isReadOnly: false } : undefined,
  };
}

interface Definition {
  readonly annotations: readonly (readonly [key: string, annotation: Expression])[];
  readonly options: readonly Argument[];
}

function definitionOf(engine: Engine, cls: Handle): Definition {
  const inline = cls.anchor.kind === 'node' ? nodeOf(engine, cls) : undefined;
  if (inline?.kind === 'Subscript') return { annotations: itemsIn(inline.index), options: [] };
  const call = factoryCallOf(engine, cls);
  if (!call) {
    const annotations = annotatedNamesOf(engine, cls).map(({ name, annotation }) => [name, annotation] as const);
    return { annotations, options: classNodeOf(engine, cls)?.args ?? [] };
  }
  const [, items, ...options] = call.args;
  if (items?.name) {
    const annotations = call.args.flatMap(({ name, value }) => (name ? [[name.name, value] as const] : []));
    return { annotations, options: [] };
  }
  return { annotations: itemsIn(items?.value), options };
}

function itemsIn(display: Expression | undefined): Definition['annotations'] {
  const entries = display?.kind === 'Dict' ? display.entries : [];
  return entries.flatMap(({ key, value }) => (key?.kind === 'String' ? [[key.value, value] as const] : []));
}
