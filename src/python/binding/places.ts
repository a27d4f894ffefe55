/** The expressions that can be narrowed, `a`, `a.b`, `a[0]` and `a["key"]`, and the places that they stand for. */
import type * as tree from '../syntax/tree.js';
import type { Place } from './flow.js';
import type { Scope } from './scope.js';

export type Reference = tree.Name | tree.Attribute | tree.Subscript;

/** Longer paths are not followed, which keeps a chain of a thousand attributes linear. */
export const LONGEST_PATH = 16;

/** The place of an expression in `scope`, if anything in that flow assigns or tests it or a path below it. */
export function findPlace(scope: Scope, node: tree.Expression, depth = 0): Place | undefined {
  if (node.kind === 'Name') return findNamedPlace(scope, node.name);
  if (node.kind === 'Walrus') return findNamedPlace(scope, node.target.name);
  if ((node.kind !== 'Attribute' && node.kind !== 'Subscript') || depth === LONGEST_PATH) return undefined;
  const children = findPlace(scope, node.value, depth + 1)?.children;
  return children?.get(accessorOf(node) ?? '');
}

export function findNamedPlace(scope: Scope, name: string): Place | undefined {
  return holderOf(scope, name).places.get(name);
}

/** Like `findPlace`, but makes the place of any expression that can have one. */
export function ensurePlace(scope: Scope, node: tree.Expression, depth = 0): Place | undefined {
  if (node.kind === 'Name') return ensureNamedPlace(scope, node.name);
  if (node.kind === 'Walrus') return ensureNamedPlace(scope, node.target.name);
  if ((node.kind !== 'Attribute' && node.kind !== 'Subscript') || depth === LONGEST_PATH) return undefined;
  const accessor = accessorOf(node);
  if (accessor === undefined) return undefined;
  const parent = ensurePlace(scope, node.value, depth + 1);
  return parent && ensureChild(parent, accessor);
}

/** The place of `container[key]`. */
export function ensureItemPlace(container: Place, key: string): Place {
  return ensureChild(container, `"${key}`);
}

export function ensureNamedPlace(scope: Scope, name: string): Place {
  const holder = holderOf(scope, name);
  return placeIn(holder.places, name, holder, undefined);
}

/** The index of `a[0]`, `a[-1]` or `a["key"]`. */
export function constantIndexOf({ index }: tree.Subscript): number | string | undefined {
  if (index.kind === 'String') return index.form === 'str' ? index.value : undefined;
  const isNegated = index.kind === 'Unary' && index.operator === '-';
  const number = isNegated ? index.operand : index;
  if (number.kind !== 'Number' || number.form !== 'int') return undefined;
  return isNegated ? -Number(number.value) : Number(number.value);
}

/** Tells apart the places under one parent. */
function accessorOf(node: tree.Attribute | tree.Subscript): string | undefined {
  if (node.kind === 'Attribute') return node.member.name || undefined;
  const index = constantIndexOf(node);
  if (index === undefined) return undefined;
  return typeof index === 'string' ? `"${index}` : `[${index}`;
}

/** A comprehension or a list of type parameters shares the flow around it, and holds only its own names. */
function holderOf(scope: Scope, name: string): Scope {
  let holder = scope;
  while (holder.flow === holder.parent?.flow && !holder.symbols.has(name)) holder = holder.parent;
  return holder;
}

function ensureChild(parent: Place, accessor: string): Place {
  parent.children ??= new Map();
  return placeIn(parent.children, accessor, parent.scope, parent);
}

function placeIn(places: Map<string, Place>, key: string, scope: Scope, parent: Place | undefined): Place {
  let place = places.get(key);
  if (!place) {
    place = {
      parent,
      name: parent?.name ?? key,
      scope,
      children: undefined,
      writes: [],
      isEverUnbound: false,
      tests: [],
      values: undefined,
    };
    places.set(key, place);
  }
  return place;
}
