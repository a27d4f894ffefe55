/** What sort of class a class is, and what its sort gives it. */

import { typeParametersOf } from '../infer/annotations/type-variables.js';
import { headerOf } from '../infer/classes/header.js';
import { findMember } from '../infer/classes/members.js';
import { enumMembersOf } from '../infer/enums/members.js';
import { enumAttributeOf } from '../infer/enums/values.js';
import { typedDictOf } from '../infer/typed-dicts/shape.js';
import type { Engine } from '../program/engine.js';
import { nodeOf } from '../program/handles.js';
import type { Handle } from '../types/handle.js';
import { isLiteral } from '../types/predicates.js';
import type { InstanceType, Type } from '../types/type.js';
export interface ClassTraits {
  readonly isProtocol: boolean;
  readonly isEnum: boolean;
  readonly isTypedDict: boolean;
  readonly isGeneric: boolean;
  /** Of its instances. */
  readonly isCallable: boolean;
  /** False for a class that a call makes, or that `isinstance` implies. */
  readonly isWritten: boolean;
}

export function classTraitsOf(engine: Engine, cls: Handle): ClassTraits {
  const { isProtocol, isEnum, isTypedDict } = headerOf(engine, cls);
  return {
    isProtocol,
    isEnum,
    isTypedDict,
    isGeneric: typeParametersOf(engine, cls).length > 0,
    isCallable: findMember(engine, cls, '__call__') !== undefined,
    isWritten: cls.anchor.kind !== 'intersection' && nodeOf(engine, cls)?.kind !== 'Call',
  };
}

/** The members of an enum that a value may be. Undefined for what is no enum. */
export function enumChoicesOf(engine: Engine, type: InstanceType): readonly InstanceType[] | undefined {
  if (!headerOf(engine, type.of).isEnum) return undefined;
  return isLiteral(type) ? [type] : (enumMembersOf(engine, type.of) ?? []);
}

export function valueOfEnumMember(engine: Engine, member: InstanceType): Type {
  return enumAttributeOf(engine, member, '_value_') ?? engine.types.unknown;
}

/** The keys of a TypedDict, with the types of their values. Empty for anything else. */
export function typedDictItemsOf(engine: Engine, type: Type): [string, Type][] {
  const items = type.kind === 'instance' ? typedDictOf(engine, type)?.items : undefined;
  return [...(items ?? [])].map(([key, item]) => [key, item.type]);
}
