/** The members that no class body spells out: those that decorators, special bases and factory calls add at run time. */

import type { Engine } from '../../program/engine.js';
import { moduleOf } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import { ask, type Query } from '../../program/query.js';
import { CLASS_CONTENTS } from '../../program/subjects.js';
import type { Expression } from '../../syntax/tree.js';
import type { Handle } from '../../types/handle.js';
import { headerOf } from '../classes/header.js';
import type { Member } from '../classes/members.js';
import { classNodeOf } from '../classes/source.js';
import { cycleWithFallback } from '../cycles.js';
import type { Framework } from '../framework.js';
import { decoratorHandleOf, frameworkOf } from '../framework.js';
import { dataclassMembers } from './dataclass.js';
import { dataclassOptionsOf, isDataclassDecorator } from './dataclass-options.js';
import { enumClassMembers } from './enum.js';
import type { MemberMakers } from './methods.js';
import { acceptingAnything, method } from './methods.js';
import { namedTupleMembers } from './named-tuple.js';
import { newTypeMembers } from './new-type.js';
import { typedDictMembers } from './typed-dict-methods.js';

export function synthesizedMemberOf(engine: Engine, cls: Handle, name: string): Member | undefined {
  return makersOf(engine, cls).get(name)?.();
}

export function synthesizedMemberNames(engine: Engine, cls: Handle): string[] {
  return [...makersOf(engine, cls)].filter(([, make]) => make()).map(([name]) => name);
}

/** Whether a class decorator only adds members, so that the class itself passes through it. */
export function isSynthesisDecorator(engine: Engine, module: Module, decorator: Expression): boolean {
  const named = decoratorHandleOf(engine, module, decorator);
  return frameworkOf(engine, named)?.keepsClass?.(named!) || isDataclassDecorator(engine, module, decorator);
}

const NO_MAKERS: MemberMakers = new Map();

const MAKERS: Query<Handle, MemberMakers> = {
  name: 'synthesized members',
  compute: (engine, _, cls) => gatherMakers(engine, cls),
  about: CLASS_CONTENTS,
  cycle: cycleWithFallback(() => NO_MAKERS),
};

function makersOf(engine: Engine, cls: Handle): MemberMakers {
  if (cls.anchor.kind !== 'intersection' || cls.anchor.making) return ask(engine, MAKERS, moduleOf(cls).frame, cls);
  if (cls.anchor.bases.length > 1) return NO_MAKERS;
  return new Map([
    ['__call__', () => method(engine, cls, '__call__', acceptingAnything(engine, engine.types.unknown))],
  ]);
}

function gatherMakers(engine: Engine, cls: Handle): MemberMakers {
  const header = headerOf(engine, cls);
  if (header.isNewType) return newTypeMembers(engine, cls);
  if (header.isTypedDict) return typedDictMembers(engine, cls);

  const options = dataclassOptionsOf(engine, cls);
  const makers = [
    ...(options ? dataclassMembers(engine, cls, options) : []),
    ...(header.isNamedTuple ? namedTupleMembers(engine, cls) : []),
    ...(header.isEnum ? enumClassMembers(engine, cls) : []),
    ...frameworksOfClass(engine, cls).flatMap((framework) => [...(framework.members?.(engine, cls) ?? [])]),
  ];
  return makers.length > 0 ? new Map(makers) : NO_MAKERS;
}

function frameworksOfClass(engine: Engine, cls: Handle): readonly Framework[] {
  const { frameworks } = headerOf(engine, cls);
  const decorators = cls.standardName ? [] : (classNodeOf(engine, cls)?.decorators ?? []);
  if (decorators.length === 0) return frameworks;
  const added = decorators.flatMap((each) => frameworkOf(engine, decoratorHandleOf(engine, moduleOf(cls), each)) ?? []);
  return [...new Set([...frameworks, ...added])];
}
