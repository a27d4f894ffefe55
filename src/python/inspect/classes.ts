/** What sort of class a class is, and what its sort gives it. */

import { typeParametersOf } from '../infer/annotations/type-variables.js';
import { headerOf, metaclassOf } from '../infer/classes/header.js';
import { classScopeOf, findMember } from '../infer/classes/members.js';
import { enumMembersOf } from '../infer/enums/members.js';
import { enumAttributeOf } from '../infer/enums/values.js';
import { dataclassOptionsOf } from '../infer/synthesis/dataclass-options.js';
import { typedDictOf } from '../infer/typed-dicts/shape.js';
import type { Engine } from '../program/engine.js';
import { moduleOf, nodeOf } from '../program/handles.js';
import { starsOf } from '../syntax/idioms.js';
import type { Handle } from '../types/handle.js';
import { isLiteral } from '../types/predicates.js';
import type { InstanceType, Type } from '../types/type.js';
import { strangeDecoratorOf } from './marks.js';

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

/** Why its `__init__` must keep its parameters, whatever becomes of the calls that are written. */
export function otherCallerOfConstructor(engine: Engine, cls: Handle): string | undefined {
  const { mro, isEnum } = headerOf(engine, cls);
  if (isEnum) return 'Python itself calls the __init__ of an enum';
  if (mro.some(({ of }) => of.standardName === 'builtins.type'))
    return 'Python itself calls the __init__ of a metaclass';
  const allocator = findMember(engine, cls, '__new__')?.symbol?.declarations.at(-1);
  const isParticular =
    allocator?.kind === 'function' && allocator.node.parameters.slice(1).some(({ form }) => !starsOf(form));
  return isParticular ? '__new__ is given the same arguments' : undefined;
}

/** What an annotation in a class's body does: nothing, make a field unless it says `ClassVar`, or something else. */
export function meaningOfAnnotationsIn(engine: Engine, cls: Handle): 'none' | 'field' | 'unknown' {
  const { mro, hasUnknownBase, isNamedTuple, isTypedDict, isEnum } = headerOf(engine, cls);
  const [module, node, metaclass] = [moduleOf(cls), nodeOf(engine, cls), metaclassOf(engine, cls)];
  const isPlainMetaclass = metaclass.kind === 'instance' && metaclass.of.standardName !== undefined;
  const isRead = ({ of }: InstanceType): boolean =>
    !of.standardName && (of.module.isLibrary || classScopeOf(engine, of)?.symbols.has('__init_subclass__') === true);
  if (hasUnknownBase || isNamedTuple || isTypedDict || isEnum || !isPlainMetaclass || mro.some(isRead))
    return 'unknown';
  if (node?.kind !== 'ClassDef' || strangeDecoratorOf(engine, module, node)) return 'unknown';
  return dataclassOptionsOf(engine, cls) ? 'field' : 'none';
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
