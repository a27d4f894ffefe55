/** `isinstance`, `issubclass` and `type(x) is C`. */

import type { Engine } from '../../program/engine.js';
import { intersectionHandle } from '../../program/handles.js';
import { instanceOf } from '../../types/construct.js';
import {
  isFunctionLike,
  isGradual,
  isInstanceOf,
  isNone,
  isObject,
  isTuple,
  signaturesOf,
} from '../../types/predicates.js';
import { hasTrait, Trait } from '../../types/signature.js';
import { classOfInstances } from '../../types/substitute.js';
import type { ClassType, InstanceType, Type } from '../../types/type.js';
import { Contains } from '../../types/type.js';
import { mapUnion, membersOf, unionOf } from '../../types/union.js';
import { typeSpelledBy } from '../annotations/annotation.js';
import { typeParametersOf, unknownValueFor, upperBoundOf } from '../annotations/type-variables.js';
import { nominalInstanceOf, upcast } from '../classes/generics.js';
import { headerOf, isFinalClass, isSubclass } from '../classes/header.js';
import { findMember } from '../classes/members.js';
import { isAssignable } from '../relations/assignable.js';
import { specializeFrom } from '../relations/expected.js';
import { homogeneousTuple, standardClass, standardInstance } from '../standard.js';
import { alternativesOf, intersectEach, keepEach, narrowEach } from './alternatives.js';
import { narrowConcerned, sieveOfClasses, sifted } from './sieves.js';

/** One of the classes that a value is tested against. */
export interface ClassFilter {
  /** An instance, a type variable, or a function for `Callable`. */
  readonly instance: Type;
  /** False for a `type[C]`, which may hold a subclass: failing that test says nothing. */
  readonly isExact: boolean;
}

/** The classes in the second argument of `isinstance`; undefined unless all are known. */
export function classFiltersOf(engine: Engine, classes: Type, isCertain = true, depth = 0): ClassFilter[] | undefined {
  const members = alternativesOf(engine, classes);
  const isExact = isCertain && members.length === 1;
  const lists = members.map((member) => {
    if (!isTuple(member)) return filtersOfClass(engine, member, isExact);
    // The parameter of `isinstance` itself is a recursive alias.
    if (depth > 4) return undefined;
    const inner = member.args.map((element) =>
      element.kind === 'repeated'
        ? classFiltersOf(engine, element.of, false, depth + 1)
        : classFiltersOf(engine, element, isExact, depth + 1),
    );
    return inner.every((list) => list !== undefined) ? inner.flat() : undefined;
  });
  return lists.every((list) => list !== undefined) ? lists.flat() : undefined;
}

export function narrowToInstances(engine: Engine, type: Type, filters: readonly ClassFilter[]): Type {
  const related = relatedInstances(engine, type, filters);
  // If no member is related to the classes, the author must have in mind a class that derives from both.
  return related.kind === 'never' ? intersectEach(engine, type, instancesOf(filters), commonSubclassOf) : related;
}

/** What is left of the members that derive from one of the classes, or from which one derives. */
export function relatedInstances(engine: Engine, type: Type, filters: readonly ClassFilter[]): Type {
  const instances = instancesOf(filters);
  return intersectEach(engine, sifted(engine, type, sieveOfClasses(engine, instances)), instances, overlapOf);
}

export function excludeInstances(engine: Engine, type: Type, filters: readonly ClassFilter[]): Type {
  return narrowConcerned(engine, type, sieveOfClasses(engine, instancesOf(filters)), (member) =>
    filters.some(({ instance, isExact }) => isExact && isSurelyInstance(engine, member, instance)) ? undefined : member,
  );
}

export function narrowToSubclasses(engine: Engine, type: Type, filters: readonly ClassFilter[]): Type {
  const related = narrowClasses(engine, type, (instance) => relatedInstances(engine, instance, filters));
  if (related.kind !== 'never') return related;
  return narrowClasses(engine, type, (instance) => narrowToInstances(engine, instance, filters));
}

export function excludeSubclasses(engine: Engine, type: Type, filters: readonly ClassFilter[]): Type {
  return narrowEach(engine, type, (member) =>
    member.kind === 'class'
      ? narrowClasses(engine, member, (instance) => excludeInstances(engine, instance, filters))
      : member,
  );
}

/** `type(x) is C` */
export function narrowByExactClass(engine: Engine, type: Type, cls: ClassType, isPositive: boolean): Type {
  const [filter] = filtersOfClass(engine, cls, true) ?? [];
  if (!filter) return type;
  const { instance, isExact } = filter;
  if (!isPositive) {
    if (!isExact || instance.kind !== 'instance' || !isFinalClass(engine, instance.of)) return type;
    return keepEach(engine, type, (member) => member.of !== instance.of);
  }
  return narrowEach(engine, type, (member) => {
    const overlap = overlapOf(engine, member, instance);
    const isProperSubclass = overlap === member && member.kind === 'instance' && member.of !== instance.of;
    return isProperSubclass && isExact && !isStandIn(engine, member) ? undefined : overlap;
  });
}

/** An annotation of `float` also admits an `int`, and one of `complex` both; a test of the class tells them apart. */
export function withPromotions(engine: Engine, type: Type): Type {
  return mapUnion(engine, type, (member) => {
    const isComplex = isInstanceOf(member, 'builtins.complex');
    if (member.origin || (!isComplex && !isInstanceOf(member, 'builtins.float'))) return member;
    const narrower = isComplex ? ['builtins.float', 'builtins.int'] : ['builtins.int'];
    return unionOf(engine, [member, ...narrower.map((name) => standardInstance(engine, name))]);
  });
}

export function isSurelyInstance(engine: Engine, member: Type, filter: Type): boolean {
  if (isGradual(member)) return false;
  if (isFunctionLike(filter)) return isCallable(engine, member);
  if (filter.kind !== 'instance') return false;
  if (isObject(filter)) return true;
  const isProtocol = headerOf(engine, filter.of).isProtocol;
  // A `Callable` need not be a function.
  if (isFunctionLike(member) && !isProtocol) return false;
  const nominal = member.kind === 'instance' ? member : nominalInstanceOf(engine, member);
  if (!nominal) return false;
  if (isSubclass(engine, nominal.of, filter.of)) return true;
  const { isTypedDict, hasUnknownBase } = headerOf(engine, nominal.of);
  if (isTypedDict && isSubclass(engine, standardClass(engine, 'builtins.dict'), filter.of)) return true;
  // A `type[Any]` fits every protocol, but need not have its members.
  if (member.kind === 'class' && isGradual(member.of)) return false;
  return isProtocol && !hasUnknownBase && isAssignable(engine, member, filter);
}

export function isCallable(engine: Engine, member: Type): boolean {
  if (member.kind === 'instance') return findMember(engine, member.of, '__call__') !== undefined;
  return member.kind === 'class' || isFunctionLike(member);
}

/** The class that derives from both, unless one of them is final. */
export function commonSubclassOf(engine: Engine, member: Type, filter: Type): Type | undefined {
  // No metaclass can also derive from `str` or `list`.
  if (member.kind === 'class' && filter.kind === 'instance' && filter.of.module.name === 'builtins') return undefined;
  if (isFunctionLike(member) || member.kind === 'class') {
    if (filter.kind !== 'instance') return filter;
    if (isFinalClass(engine, filter.of)) return undefined;
    // What was callable stays so, unless that would hide the type arguments of the class.
    return member.kind === 'class' || filter.args.length > 0 || isCallable(engine, filter)
      ? filter
      : instanceOf(engine, intersectionHandle(engine, [filter]));
  }
  if (member.kind !== 'instance' || member.detail !== undefined || isNone(member) || isFinalClass(engine, member.of))
    return undefined;
  // Nothing is known of the `__call__` that a subclass adds.
  if (isFunctionLike(filter) && hasTrait(signaturesOf(filter)[0]!.of, Trait.Gradual))
    return instanceOf(engine, intersectionHandle(engine, [instanceOf(engine, member.of, member.args)]));
  if (filter.kind !== 'instance') return filter;
  if (isNone(filter) || isFinalClass(engine, filter.of)) return undefined;
  return instanceOf(engine, intersectionHandle(engine, [instanceOf(engine, member.of, member.args), filter]));
}

/** What is left of `member` where it is an instance of `filter`, if one of the two derives from the other. */
function overlapOf(engine: Engine, member: Type, filter: Type): Type | undefined {
  if (isGradual(member) || isObject(member)) return isObject(filter) ? member : filter;
  if (isSurelyInstance(engine, member, filter)) return member;
  if (filter.kind === 'typeVar') {
    const bounds = membersOf(upperBoundOf(engine, filter));
    return bounds.some((bound) => overlapOf(engine, member, bound)) ? filter : undefined;
  }
  if (filter.kind !== 'instance') return undefined;
  if (isFunctionLike(member)) return isCallable(engine, filter) ? filter : undefined;
  if (member.kind === 'class') {
    const metaclass = nominalInstanceOf(engine, member);
    return !metaclass || isSubclass(engine, filter.of, metaclass.of) ? member : undefined;
  }
  if (member.kind !== 'instance' || member.detail !== undefined) return undefined;
  if (isSubclass(engine, filter.of, member.of))
    return holdsOthers(engine, filter, member) ? undefined : specializeFrom(engine, filter.of, member);
  const { isProtocol } = headerOf(engine, member.of);
  if (isProtocol && isAssignable(engine, filter, member)) return specializeFrom(engine, filter.of, member);
  return headerOf(engine, filter.of).hasUnknownBase && !isFinalClass(engine, member.of) && !member.of.standardName
    ? filter
    : undefined;
}

/** A `str` is a `Sequence`, but no `Sequence[int]`. */
function holdsOthers(engine: Engine, filter: InstanceType, member: InstanceType): boolean {
  if (filter.args.length > 0 || member.args.length !== 1 || isTuple(member) || member.flags & Contains.TypeVar)
    return false;
  const held = upcast(engine, filter, member.of)?.args[0];
  const mayBeHeld = (one: Type): boolean => isAssignable(engine, held!, one) || isAssignable(engine, one, held!);
  return held?.kind === 'instance' && !membersOf(member.args[0]!).some(mayBeHeld);
}

function filtersOfClass(engine: Engine, value: Type, isCertain: boolean): ClassFilter[] | undefined {
  const spelled = value.kind === 'class' ? value.of : typeSpelledBy(engine, value);
  if (!spelled) return undefined;
  const filters = membersOf(spelled).map((member): ClassFilter | undefined => {
    if (member.kind === 'typeVar') return { instance: member, isExact: false };
    if (isFunctionLike(member)) return { instance: member, isExact: isCertain };
    const cls =
      member.kind === 'class' ? standardClass(engine, 'builtins.type') : member.kind === 'instance' && member.of;
    if (!cls) return undefined;
    if (value.detail !== 'orSubclass') return { instance: unspecialized(engine, cls), isExact: isCertain };
    return { instance: member, isExact: isCertain && (isNone(member) || isFinalClass(engine, cls)) };
  });
  return filters.every((filter) => filter !== undefined) ? filters : undefined;
}

function unspecialized(engine: Engine, cls: InstanceType['of']): InstanceType {
  if (cls.standardName === 'builtins.tuple') return homogeneousTuple(engine, engine.types.unknown);
  return instanceOf(
    engine,
    cls,
    typeParametersOf(engine, cls).map((variable) => unknownValueFor(engine, variable)),
  );
}

function instancesOf(filters: readonly ClassFilter[]): Type[] {
  return filters.map(({ instance }) => instance);
}

/** Narrows class objects by narrowing their instances. */
function narrowClasses(engine: Engine, type: Type, narrow: (instance: Type) => Type): Type {
  return narrowEach(engine, type, (member) => {
    const mayBeAnyClass = isGradual(member) || isObject(member) || isMetaclassInstance(engine, member);
    if (member.kind !== 'class' && !mayBeAnyClass) return undefined;
    const instances = narrow(member.kind === 'class' ? member.of : engine.types.unknown);
    return instances === member.of ? member : classOfInstances(engine, instances);
  });
}

function isMetaclassInstance(engine: Engine, member: Type): boolean {
  return member.kind === 'instance' && isSubclass(engine, member.of, standardClass(engine, 'builtins.type'));
}

/** Whether the type's values are really of another class. */
function isStandIn(engine: Engine, { of: cls }: InstanceType): boolean {
  const { isNewType, isTypedDict } = headerOf(engine, cls);
  return isNewType || isTypedDict || cls.standardName === 'typing.LiteralString';
}
