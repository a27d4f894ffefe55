/** What stands behind a type, for those who lay types out in a shape of their own. */

import { unfold } from '../infer/annotations/aliases.js';
import { typeParametersOf, upperBoundOf } from '../infer/annotations/type-variables.js';
import { standardInstance } from '../infer/standard.js';
import type { Engine } from '../program/engine.js';
import { nodeOf } from '../program/handles.js';
import type { Handle } from '../types/handle.js';
import { isTuple } from '../types/predicates.js';
import type { InstanceType, Type, TypeVarType } from '../types/type.js';

/** Instances that carry a type and are nevertheless values in their own right. */
const OPAQUE_CARRIERS: ReadonlySet<string | undefined> = new Set([
  'typing.TypeVar',
  'typing.ParamSpec',
  'typing.TypeVarTuple',
  'typing.TypeAliasType',
  'functools.partial',
]);

export interface AliasTraits {
  readonly parameters: readonly TypeVarType[];
  /** `type X = ...` or `X = TypeAliasType(...)`, which makes an object of its own at run time. */
  readonly isTypeAliasType: boolean;
}

/** What a recursive alias stands for. Any other type is itself. */
export function withoutAlias(engine: Engine, type: Type): Type {
  return type.kind === 'alias' ? unfold(engine, type) : type;
}

/** The class that `Self` stands for, since away from its method it would not say. Any other type is itself. */
export function withoutSelf(engine: Engine, type: Type): Type {
  return type.kind === 'typeVar' && type.of.form === 'self' ? upperBoundOf(engine, type) : type;
}

/** The type that a value such as `Optional[int]` spells. */
export function typeCarriedBy(engine: Engine, { of, carries }: InstanceType): Type | undefined {
  return carries && !OPAQUE_CARRIERS.has(of.standardName) ? unfold(engine, carries) : undefined;
}

/** What any class object is. */
export function instanceOfType(engine: Engine): InstanceType {
  return standardInstance(engine, 'builtins.type');
}

/** Whether a type argument is the tuple of all that a `*Ts` took. */
export function isPackedArgument(engine: Engine, generic: Handle, index: number, argument: Type): boolean {
  return isTuple(argument) && typeParametersOf(engine, generic)[index]?.of.form === 'typeVarTuple';
}

export function aliasTraitsOf(engine: Engine, alias: Handle): AliasTraits {
  const node = nodeOf(engine, alias);
  // No other call can be an alias's value.
  const isCall = node?.parent?.kind === 'Assign' && node.parent.value.kind === 'Call';
  return { parameters: typeParametersOf(engine, alias), isTypeAliasType: node?.kind === 'TypeAlias' || isCall };
}
