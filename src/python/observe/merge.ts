/** Making one readable type of all that was seen: `list[A]` and `list[B]` are `list[A | B]`, and many nodes a `Node`. */

import { unfold } from '../infer/annotations/aliases.js';
import { defaultInstanceOf, elementTypeOf, valuesOfVariable } from '../infer/classes/generics.js';
import { headerOf, isSubclass } from '../infer/classes/header.js';
import { homogeneousTuple, strType, tupleOf } from '../infer/standard.js';
import type { Engine } from '../program/engine.js';
import { Limit } from '../program/limits.js';
import { classObject, instanceOf } from '../types/construct.js';
import type { Handle } from '../types/handle.js';
import {
  isFunctionLike,
  isGradual,
  isInstanceOf,
  isNone,
  isObject,
  isTuple,
  isVariadic,
  signaturesOf,
} from '../types/predicates.js';
import type { InstanceType, Type } from '../types/type.js';
import { membersOf, unionOf } from '../types/union.js';
import { kept } from './rounds.js';

/** Whether it names any class but `None`, which alone only says that a value is yet to come. */
export function isTelling(type: Type): boolean {
  return membersOf(type).some((member) => !isGradual(member) && !isNone(member));
}

/** Whether evidence could add to it. */
export function isOpen(type: Type): boolean {
  return !isTelling(type) || hasGap(type, Limit.observedDepth);
}

function hasGap(type: Type, depth: number): boolean {
  if (isGradual(type)) return true;
  if (type.kind === 'class') return isGradual(type.of);
  if (isFunctionLike(type)) return isBoundToGap(type);
  if (type.kind === 'repeated') return hasGap(type.of, depth);
  if (type.kind === 'union') return type.args.some((member) => hasGap(member, depth));
  if (type.kind !== 'instance' || depth === 0) return false;
  const args = type.of.standardName?.endsWith('Generator') ? type.args.slice(0, 1) : type.args;
  return args.some((each) => (isNone(each) && !isTuple(type)) || hasGap(each, depth - 1));
}

/** The `items` of a `dict[Unknown, Unknown]`, which is to be read again once more is known of the dict. */
export function isBoundToGap(type: Type): boolean {
  const receiver = isFunctionLike(type) ? signaturesOf(type)[0]!.of.boundTo : undefined;
  return receiver?.kind === 'instance' && hasGap(receiver, Limit.observedDepth);
}

/** What is not known is left out, unless that is all. */
export function merge(engine: Engine, types: readonly Type[], depth: number = Limit.observedDepth): Type {
  const known: Type[] = [];
  for (const type of types) if (!isGradual(type) && !known.includes(type)) known.push(type);
  if (known.length === 0 || depth === 0) return engine.types.unknown;
  const key = known.length === 1 && depth === Limit.observedDepth ? known[0] : `${depth} ${known.map(({ id }) => id)}`;
  return kept(engine, 'merged', key, () => mergeAfresh(engine, known, depth));
}

function mergeAfresh(engine: Engine, types: readonly Type[], depth: number): Type {
  const members = new Set(types.flatMap((type) => alternativesOf(engine, type)));
  const instances: InstanceType[] = [];
  const classes: InstanceType[] = [];
  const others: Type[] = [];
  let none: Type | undefined;
  for (const member of members) {
    if (isNone(member)) none = member;
    else if (member.kind === 'instance') instances.push(member);
    else if (member.kind === 'class' && member.of.kind === 'instance' && members.size > Limit.observedClasses)
      classes.push(member.of);
    else others.push(member);
  }
  const merged = [
    ...joined(engine, instances, depth),
    ...joined(engine, classes, depth).map((instance) => classObject(engine, instance)),
    ...others.slice(0, Limit.callers),
  ];
  if (none) merged.push(none);
  return merged.length > 0 ? unionOf(engine, merged) : engine.types.unknown;
}

/** The kinds of value that a type stands for, with literals as their classes and `Self` as its own. */
export function alternativesOf(engine: Engine, type: Type): readonly Type[] {
  return kept(engine, 'alternatives', type, () => findAlternatives(engine, type));
}

function findAlternatives(engine: Engine, type: Type): Type[] {
  return membersOf(unfold(engine, type)).flatMap((member): readonly Type[] => {
    if (member.kind === 'typeVar') return alternativesOf(engine, valuesOfVariable(engine, member));
    if (member.kind === 'class' && member.of.kind !== 'instance')
      return instancesOf(engine, member.of).map((instance) => classObject(engine, instance));
    if (member.kind !== 'instance') return isGradual(member) ? [] : [member];
    if (member.of.anchor.kind === 'intersection' && !member.of.anchor.making) return member.of.anchor.bases.slice(-1);
    if (isInstanceOf(member, 'typing.LiteralString')) return [strType(engine)];
    // A mock stands in for something else.
    return isObject(member) || member.of.module.name === 'unittest.mock'
      ? []
      : [instanceOf(engine, member.of, member.args)];
  });
}

export function instancesOf(engine: Engine, type: Type): InstanceType[] {
  return alternativesOf(engine, type).filter((each): each is InstanceType => each.kind === 'instance' && !isNone(each));
}

/** The ancestors that make a class one of a family. Every container is `Sized`, and that says nothing. */
export function lineageOf(engine: Engine, cls: Handle): readonly Handle[] {
  const isVague = ({ standardName }: Handle): boolean =>
    /^(builtins\.object$|typing\.|abc\.|_typeshed\.)/.test(standardName ?? '');
  return kept(engine, 'lineages', cls, () =>
    headerOf(engine, cls).mro.flatMap(({ of }) => (of !== cls && isVague(of) ? [] : of)),
  );
}

function joined(engine: Engine, instances: readonly InstanceType[], depth: number): InstanceType[] {
  const all = [...new Set(instances.map(({ of }) => of))];
  const classes = all.length > 1 ? fewest(engine, all) : all;
  return classes.map((cls) => {
    const own = instances.filter(({ of }) => of === cls);
    return own.length > 0 ? withMergedArguments(engine, own, depth) : defaultInstanceOf(engine, cls);
  });
}

/** Subclasses yield to their bases, and too many of a family to the nearest base of all. */
function fewest(engine: Engine, all: readonly Handle[]): Handle[] {
  const given = new Set(all);
  const classes = all.filter((cls) => !lineageOf(engine, cls).some((base) => base !== cls && given.has(base)));
  if (classes.length <= Limit.observedClasses) return classes;
  const base = commonestBaseOf(engine, classes);
  return base ? fewest(engine, [base, ...classes.filter((cls) => !isSubclass(engine, cls, base))]) : classes;
}

/** The nearest of the bases that the most classes share. */
export function commonestBaseOf(engine: Engine, classes: readonly Handle[]): Handle | undefined {
  const counts = new Map<Handle, number>();
  for (const cls of classes) for (const base of lineageOf(engine, cls)) counts.set(base, (counts.get(base) ?? 0) + 1);
  let [best, most]: [Handle | undefined, number] = [undefined, 1];
  for (const [base, count] of counts) if (count > most) [best, most] = [base, count];
  return best;
}

function withMergedArguments(engine: Engine, instances: readonly InstanceType[], depth: number): InstanceType {
  const first = instances[0]!;
  const column = (index: number): Type =>
    merge(
      engine,
      instances.map(({ args }) => args[index]!),
      depth - 1,
    );
  const isAlike = instances.every(({ args }) => args.length === first.args.length && !args.some(isVariadic));
  if (isTuple(first) && !isAlike) {
    const filled = instances.filter(
      ({ args }) => args.length > 0 && args.some((each) => isTelling(elementTypeOf(engine, each))),
    );
    if (filled.length > 0 && filled.length < instances.length) return withMergedArguments(engine, filled, depth);
    const elements = instances.flatMap(({ args }) => args.map((each) => elementTypeOf(engine, each)));
    return homogeneousTuple(engine, merge(engine, elements, depth - 1));
  }
  if (first.args.length === 0 || !isAlike) return first;
  const args = first.args.map((_, index) => column(index));
  return isTuple(first) ? tupleOf(engine, args) : instanceOf(engine, first.of, args);
}
