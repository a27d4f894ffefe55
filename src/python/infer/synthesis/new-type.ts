/** `NewType('UserId', int)`: a subclass that exists only for the checker. */

import type { Engine } from '../../program/engine.js';
import { moduleOf } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import { argumentAt } from '../../syntax/idioms.js';
import type { Call } from '../../syntax/tree.js';
import { selfTypeOf } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { contains, isLiteral } from '../../types/predicates.js';
import { parameter } from '../../types/signature.js';
import { Contains, type Type } from '../../types/type.js';
import { annotationOf } from '../annotations/annotation.js';
import { headerOf } from '../classes/header.js';
import type { Member } from '../classes/members.js';
import { factoryCallOf } from '../classes/source.js';
import { acceptingAnything, type MemberMakers, method, returningNone } from './methods.js';

export function newTypeMembers(engine: Engine, cls: Handle): MemberMakers {
  const call = factoryCallOf(engine, cls);
  if (!call) return new Map();
  const initializer = (): Member => {
    const item = parameter('positionalOnly', 'item', newTypeBaseOf(engine, moduleOf(cls), call));
    return method(engine, cls, '__init__', returningNone(engine, [item]));
  };
  return new Map([
    ['__init__', initializer],
    ['__new__', () => method(engine, cls, '__new__', acceptingAnything(engine, selfTypeOf(engine, cls)))],
  ]);
}

export function newTypeBaseOf(engine: Engine, module: Module, call: Call): Type {
  const base = argumentAt(call.args, 1, 'tp');
  return base ? annotationOf(engine, module, base).type : engine.types.unknown;
}

/** What `base` is, if a NewType cannot be based on it. */
export function newTypeBaseFault(engine: Engine, base: Type): string | undefined {
  if (base.kind === 'unknown' || base.kind === 'class') return undefined;
  if (base.kind === 'any') return 'Any';
  if (base.kind === 'union') return 'a union';
  if (contains(base, Contains.TypeVar)) return 'a type with type variables';
  if (base.kind !== 'instance') return 'a type that is not a class';
  if (isLiteral(base)) return 'a literal';
  const { isProtocol, isTypedDict } = headerOf(engine, base.of);
  if (isProtocol) return 'a protocol';
  return isTypedDict ? 'a TypedDict' : undefined;
}
