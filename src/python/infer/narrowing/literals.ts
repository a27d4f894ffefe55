/** Comparisons with a type that has one value: `None`, `...`, a literal, an enum member, a sentinel or a class. */

import type { Engine } from '../../program/engine.js';
import { classObject, literalOf, withOrigin } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { isGradual, isInstanceOf, isLiteral, isNone } from '../../types/predicates.js';
import { type ClassType, Contains, type InstanceType, type Type } from '../../types/type.js';
import { mapUnion, membersOf, unionOf, widenLiterals } from '../../types/union.js';
import { headerOf, isFinalClass, isSubclass } from '../classes/header.js';
import { enumMembersOf } from '../enums/members.js';
import { isAssignable } from '../relations/assignable.js';
import { keepEach, narrowEach, originOfClass } from './alternatives.js';
import { narrowConcerned, sieveOfValues, sifted } from './sieves.js';

export function isSingleton(type: Type): boolean {
  return isLiteral(type) || isNone(type) || isEllipsis(type);
}

/** The singleton that a type amounts to. An enum of one member is a common way to make a sentinel. */
export function onlyValueOf(engine: Engine, type: Type): InstanceType | undefined {
  if (type.kind !== 'instance') return undefined;
  if (isSingleton(type)) return type;
  const all = literalsOf(engine, type.of);
  return all?.length === 1 ? all[0] : undefined;
}

/** Where `x is value`. */
export function narrowToIdentical(engine: Engine, type: Type, value: InstanceType): Type {
  return narrowEach(engine, sifted(engine, type, sieveOfValues(engine, [value])), (member) => {
    if (isGradual(member)) return isEllipsis(value) ? member : value;
    if (member.kind !== 'instance') return undefined;
    if (member.of === value.of) return narrowWithinClass(member, value);
    return !isSingleton(member) && isAssignable(engine, value, member) ? value : undefined;
  });
}

/** Where `x == value`. An object of another class may define equality as it likes, so it stays. */
export function narrowToEqual(engine: Engine, type: Type, value: InstanceType): Type {
  if (!isLiteral(value)) return narrowToIdentical(engine, type, value);
  return narrowEach(engine, sifted(engine, type, sieveOfValues(engine, [value])), (member) => {
    if (isGradual(member)) return value;
    if (member.kind === 'instance' && member.of === value.of) return narrowWithinClass(member, value);
    if (isInstanceOf(member, 'typing.LiteralString') && isInstanceOf(value, 'builtins.str')) return value;
    return isNone(member) ? undefined : member;
  });
}

/** Where `x` is none of `values`. */
export function excludeSingletons(engine: Engine, type: Type, values: readonly InstanceType[]): Type {
  const isExcluded = (member: Type): boolean =>
    values.some((value) => member.of === value.of && member.detail === value.detail);
  return narrowConcerned(engine, type, sieveOfValues(engine, values), (member) => {
    if (member.kind !== 'instance' || !values.some((value) => value.of === member.of)) return member;
    if (isExcluded(member)) return undefined;
    const all = member.detail === undefined ? literalsOf(engine, member.of) : undefined;
    return all
      ? unionOf(
          engine,
          all.filter((literal) => !isExcluded(literal)),
        )
      : member;
  });
}

/** Where `x is SomeClass`. */
export function narrowToClassObject(engine: Engine, type: Type, cls: ClassType): Type {
  return narrowEach(engine, type, (member) => {
    if (isGradual(member)) return cls;
    const origin = member.kind === 'class' ? originOfClass(member) : undefined;
    const found = origin && cls.of.kind === 'instance' ? classObject(engine, withOrigin(engine, cls.of, origin)) : cls;
    if (member.kind === 'class' && member.of.kind === 'instance' && cls.of.kind === 'instance') {
      if (member.of.of === cls.of.of) return member;
      if (isSubclass(engine, cls.of.of, member.of.of)) return found;
      return cls.detail === 'orSubclass' && isSubclass(engine, member.of.of, cls.of.of) ? member : undefined;
    }
    // Special forms such as `Union` are instances to us, and may be anything at run time.
    return member.kind === 'class' || isAssignable(engine, cls, member) ? found : undefined;
  });
}

/** Where `x is not SomeClass`. Any subclass passes that test, so only a class that has none can be ruled out. */
export function excludeClassObject(engine: Engine, type: Type, { of: instance }: ClassType): Type {
  if (instance.kind !== 'instance' || !isFinalClass(engine, instance.of)) return type;
  return keepEach(engine, type, (member) => member.kind !== 'class' || member.of.of !== instance.of);
}

/** Puts an enum back together where the paths that split it meet. */
export function withWholeEnums(engine: Engine, type: Type): Type {
  if (type.kind !== 'union' || !(type.flags & Contains.Literal) || type.alias) return type;
  const counts = new Map<Handle, number>();
  for (const member of membersOf(type)) {
    if (member.kind === 'instance' && isLiteral(member) && !member.of.standardName?.startsWith('builtins.')) {
      counts.set(member.of, (counts.get(member.of) ?? 0) + 1);
    }
  }
  const whole = [...counts].filter(([cls, count]) => literalsOf(engine, cls)?.length === count).map(([cls]) => cls);
  if (whole.length === 0) return type;
  return mapUnion(engine, type, (member) =>
    member.kind === 'instance' && whole.includes(member.of) ? widenLiterals(engine, member) : member,
  );
}

/** Every value of a class that has only a few. */
function literalsOf(engine: Engine, cls: Handle): readonly InstanceType[] | undefined {
  if (cls.standardName === 'builtins.bool') return [literalOf(engine, cls, true), literalOf(engine, cls, false)];
  return headerOf(engine, cls).isEnum ? enumMembersOf(engine, cls) : undefined;
}

function narrowWithinClass(member: InstanceType, value: InstanceType): Type | undefined {
  if (member.detail === value.detail) return member;
  return member.detail === undefined ? value : undefined;
}

function isEllipsis(type: Type): boolean {
  return isInstanceOf(type, 'types.EllipsisType') || isInstanceOf(type, 'builtins.ellipsis');
}
