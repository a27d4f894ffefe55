/** `@functools.total_ordering`: from one comparison method, the other three. */

import type { Engine } from '../../program/engine.js';
import { moduleOf } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import type { Expression } from '../../syntax/tree.js';
import type { Handle } from '../../types/handle.js';
import { parameter } from '../../types/signature.js';
import { selfInstanceOf } from '../classes/generics.js';
import { headerOf } from '../classes/header.js';
import { type Member, memberTypeOf, writtenMemberOf } from '../classes/members.js';
import { classNodeOf } from '../classes/source.js';
import { standardNameOf } from '../names/resolve.js';
import { boolType, objectType } from '../standard.js';
import { type MemberMakers, method } from './methods.js';

export const ORDERING_METHODS = ['__lt__', '__le__', '__gt__', '__ge__'] as const;

export function isTotalOrdering(engine: Engine, module: Module, decorator: Expression): boolean {
  return standardNameOf(engine, module, decorator) === 'functools.total_ordering';
}

export function orderingMembers(engine: Engine, cls: Handle): MemberMakers {
  const isOrdered = classNodeOf(engine, cls)?.decorators.some((each) => isTotalOrdering(engine, moduleOf(cls), each));
  return new Map(isOrdered ? ORDERING_METHODS.map((name) => [name, () => derivedComparison(engine, cls, name)]) : []);
}

/** The comparison methods that a class or its bases define. */
export function writtenComparisonsOf(engine: Engine, cls: Handle): Member[] {
  const { mro } = headerOf(engine, cls);
  return mro.flatMap(({ of }) => ORDERING_METHODS.flatMap((name) => writtenMemberOf(engine, of, name) ?? []));
}

function derivedComparison(engine: Engine, cls: Handle, name: string): Member | undefined {
  const written = writtenComparisonsOf(engine, cls);
  if (!written[0] || written.some((member) => member.name === name)) return undefined;
  const model = memberTypeOf(engine, written[0], selfInstanceOf(engine, cls));
  const other = model.kind === 'function' ? model.of.parameters[1] : undefined;
  const parameters = [parameter('positionalOnly', 'other', other?.isDeclared ? other.type : objectType(engine))];
  return method(engine, cls, name, { parameters, returnType: boolType(engine) });
}
