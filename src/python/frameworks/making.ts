/** Building blocks for what libraries make. */

import { defaultInstanceOf } from '../infer/classes/generics.js';
import { headerOf } from '../infer/classes/header.js';
import type { Member } from '../infer/classes/members.js';
import { classScopeOf, synthesizedMember, writtenMemberOf } from '../infer/classes/members.js';
import type { DistantMembers } from '../infer/framework.js';
import { noneType, standardClass, standardInstance } from '../infer/standard.js';
import type { MemberMaker } from '../infer/synthesis/methods.js';
import { acceptingAnything, method } from '../infer/synthesis/methods.js';
import type { Engine } from '../program/engine.js';
import { madeClassHandle } from '../program/handles.js';
import { instanceOf } from '../types/construct.js';
import type { Handle, Making } from '../types/handle.js';
import type { Parameter } from '../types/signature.js';
import { parameter } from '../types/signature.js';
import type { InstanceType, Type } from '../types/type.js';
import { unionOf } from '../types/union.js';
import { isFrom } from './library.js';
import { innerClassOf } from './source.js';

/** An instance of a class that exists only at run time. */
export function madeInstance(
  engine: Engine,
  name: string,
  bases: readonly InstanceType[],
  making: Omit<Making, 'parts'>,
  parts: Iterable<readonly [string, Type]> = [],
): InstanceType {
  return instanceOf(engine, madeClassHandle(name, bases, { ...making, parts: new Map(parts) }));
}

export function makingOf({ anchor }: Handle): Making | undefined {
  return anchor.kind === 'intersection' ? anchor.making : undefined;
}

/** The instance that a made one stands for, or else itself. */
export function unmade(instance: InstanceType): InstanceType {
  const { anchor } = instance.of;
  return anchor.kind === 'intersection' && anchor.making ? unmade(anchor.bases[0]!) : instance;
}

/** It keeps the declarations of a written member of that name, but not its type. */
export function attribute(engine: Engine, cls: Handle, name: string, type: Type, traits: Partial<Member> = {}): Member {
  const symbol = classScopeOf(engine, cls)?.symbols.get(name);
  return synthesizedMember(cls, name, type, { symbol, isMethod: false, isVariable: true, ...traits });
}

/** For an inner class such as `Meta`. */
export function standingAlone(engine: Engine, cls: Handle, names: readonly string[]): [string, MemberMaker][] {
  return names
    .filter((name) => innerClassOf(engine, cls, name))
    .map((name) => [name, () => ({ ...writtenMemberOf(engine, cls, name)!, standsAlone: true })]);
}

/** The `__init__` that the class or an ancestor outside the library writes, which a made one must not hide. */
export function writtenInitializerOf(engine: Engine, cls: Handle, packageName: string): Member | undefined {
  const owner = headerOf(engine, cls).mro.find(
    ({ of }) => !of.standardName && !isFrom(of, packageName) && classScopeOf(engine, of)?.symbols.has('__init__'),
  );
  return owner && writtenMemberOf(engine, owner.of, '__init__');
}

/** A method such as `__init__`, where its parameters cannot be told. */
export function openMethod(engine: Engine, cls: Handle, name: string): Member {
  return method(engine, cls, name, acceptingAnything(engine, noneType(engine)));
}

export function optionalKeyword(engine: Engine, name: string, type: Type): Parameter {
  return parameter('keywordOnly', name, type, engine.types.any);
}

export function orNone(engine: Engine, type: Type): Type {
  return unionOf(engine, [type, noneType(engine)]);
}

export function listOf(engine: Engine, element: Type): InstanceType {
  return standardInstance(engine, 'builtins.list', [element]);
}

export function coroutineOf(engine: Engine, result: Type): InstanceType {
  return standardInstance(engine, 'types.CoroutineType', [engine.types.any, engine.types.any, result]);
}

/** The union of some classes of the standard library, as in `'builtins.str uuid.UUID'`. */
export function standardUnion(engine: Engine, fullNames: string): Type {
  return unionOf(
    engine,
    fullNames.split(' ').map((name) => defaultInstanceOf(engine, standardClass(engine, name))),
  );
}

/** For a class that is left open. */
export const ANY_MEMBER: DistantMembers = {
  find: (engine, cls, name) => attribute(engine, cls, name, engine.types.unknown, { isDeclared: false }),
  names: () => [],
};
