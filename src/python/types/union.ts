/** Making unions and taking them apart. */
import { canonicalOf } from './canonical.js';
import { classObject, instanceOf, withOrigin } from './construct.js';
import type { Handle } from './handle.js';
import { isSentinel } from './predicates.js';
import { Contains, type Type, type UnionType } from './type.js';
import type { HasTypes } from './type-table.js';

/** Flat, without repeats or `Never`, and in the order given. A literal yields to its class. */
export function unionOf(owner: HasTypes, parts: readonly Type[]): Type {
  const first = parts[0];
  if (!first) return owner.types.never;
  if (parts.every((part) => part === first)) return first;

  const members = simplified(owner, distinctMembers(owner, parts));
  if (members.length <= 1) return members[0] ?? first;
  // `Json | int` is still `Json`, alias and all.
  const whole = parts.find((part) => part.kind === 'union' && part.alias && part.args.length === members.length);
  if (whole && members.every((member) => membersOf(whole).includes(member))) return whole;
  return owner.types.intern<UnionType>('union', undefined, members, parts.some(isLoose) ? 'loose' : undefined);
}

/** A loose union holds the elements of a mixed display, as in `[1, "a"]`: a guess from which no error may follow. */
export function isLoose(type: Type): boolean {
  return type.kind === 'union' && type.detail === 'loose';
}

export function loosened({ types }: HasTypes, type: Type): Type {
  return type.kind === 'union' ? types.intern<UnionType>('union', undefined, type.args, 'loose') : type;
}

/** The type of a display, with no looseness left in it or in the displays that it holds. */
export function tightened(owner: HasTypes, type: Type): Type {
  if (type.alias || (type.kind !== 'union' && type.kind !== 'instance')) return type;
  const args = type.args.map((argument) => tightened(owner, argument));
  if (!isLoose(type) && args.every((argument, i) => argument === type.args[i])) return type;
  return type.kind === 'union' ? unionOf(owner, args) : instanceOf(owner, type.of, args);
}

/** A union's members; none for `Never`; else the type alone. */
export function membersOf(type: Type): readonly Type[] {
  if (type.kind === 'union') return type.args;
  return type.kind === 'never' ? [] : [type];
}

/** Maps each member, dropping those that give undefined. A union that comes through whole keeps its alias. */
export function mapUnion(owner: HasTypes, type: Type, change: (member: Type) => Type | undefined): Type {
  if (type.kind === 'never') return type;
  if (type.kind !== 'union') return change(type) ?? owner.types.never;
  const results: Type[] = [];
  let isChanged = false;
  for (const member of type.args) {
    const result = change(member);
    if (!result) continue;
    if (result !== member) isChanged = true;
    results.push(result);
  }
  if (!isChanged && results.length === type.args.length) return type;
  // Part of a union is as simple as the whole.
  if (!isChanged && results.length > 1) return owner.types.intern<UnionType>('union', undefined, results, type.detail);
  return isLoose(type) ? loosened(owner, unionOf(owner, results)) : unionOf(owner, results);
}

/** Replaces each literal member by its class. A sentinel is its own class, and stays. */
export function widenLiterals(owner: HasTypes, type: Type): Type {
  if (!(type.flags & Contains.Literal)) return type;
  if (type.kind === 'union') return mapUnion(owner, type, (member) => widenLiterals(owner, member));
  if (type.kind !== 'instance' || type.detail === undefined || isSentinel(type)) return type;
  return withOrigin(owner, instanceOf(owner, type.of), type.origin);
}

function distinctMembers(owner: HasTypes, parts: readonly Type[]): Type[] {
  const members = new Map<Type, Type>();
  for (const part of parts) {
    for (const member of membersOf(part)) {
      const key = canonicalOf(owner, member);
      const known = members.get(key);
      if (known !== member) members.set(key, known ? lessSpecific(owner, known, member) : member);
    }
  }
  return [...members.values()];
}

/** Of two spellings of one type, keeps only what both say. */
function lessSpecific(owner: HasTypes, known: Type, other: Type): Type {
  if (known.origin !== other.origin) return withOrigin(owner, known, undefined);
  return known.kind === 'class' && known.detail !== other.detail ? classObject(owner, known.of) : known;
}

function simplified(owner: HasTypes, members: Type[]): Type[] {
  let flags = 0;
  for (const member of members) flags |= member.flags;
  let result = members;
  if (flags & Contains.Pending) result = withoutPending(result);
  if (flags & Contains.Literal) result = withoutCoveredLiterals(owner, result);
  if (flags & Contains.Unknown) result = withoutEmptyContainers(owner, result);
  return result;
}

function withoutPending(members: Type[]): Type[] {
  const settled = members.filter((member) => !(member.flags & Contains.Pending));
  return settled.length > 0 ? settled : members.slice(0, 1);
}

function withoutCoveredLiterals(owner: HasTypes, members: Type[]): Type[] {
  const booleans = members.filter((member) => typeof member.detail === 'boolean');
  const hasWholeBool = members.some((m) => m.kind === 'instance' && m.of === booleans[0]?.of && m.detail === undefined);
  const merged =
    booleans.length === 2 && !hasWholeBool
      ? members.map((member) => (member === booleans[0] ? widenLiterals(owner, member) : member))
      : members;

  const whole = new Set<Handle>();
  for (const member of merged) if (member.kind === 'instance' && member.detail === undefined) whole.add(member.of);
  return merged.filter((member) => member.kind !== 'instance' || member.detail === undefined || !whole.has(member.of));
}

/** `[] if quiet else [1]` is a `list[int]`. */
function withoutEmptyContainers({ types }: HasTypes, members: Type[]): Type[] {
  const isEmpty = (member: Type): boolean => member.args[0] === types.empty;
  return members.filter(
    (member) => !isEmpty(member) || !members.some((other) => other.of === member.of && !isEmpty(other)),
  );
}
