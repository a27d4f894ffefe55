/** Narrowing a type one alternative at a time. */

import type { Engine } from '../../program/engine.js';
import { step } from '../../program/query.js';
import { withOrigin } from '../../types/construct.js';
import type { ClassType, Type, TypeVarType } from '../../types/type.js';
import { mapUnion, membersOf, unionOf } from '../../types/union.js';
import { unfold } from '../annotations/aliases.js';
import { upperBoundOf } from '../annotations/type-variables.js';

/** Gives what is left of one alternative, or undefined for nothing. */
export type Narrower = (member: Type) => Type | undefined;

/**
 * Applies `narrow` to each member of a union. A type variable is narrowed through its bound: it stays if the bound
 * comes through whole, and otherwise becomes the origin of what is left.
 */
export function narrowEach(engine: Engine, type: Type, narrow: Narrower): Type {
  return mapUnion(engine, unfold(engine, type), (member) => {
    step(engine);
    if (member === engine.types.pending) return member;
    if (member.kind !== 'typeVar') return keepingOrigin(engine, narrow(member), member.origin);
    const bound = unfold(engine, upperBoundOf(engine, member));
    const narrowed = mapUnion(engine, bound, narrow);
    return narrowed === bound ? member : keepingOrigin(engine, narrowed, member);
  });
}

export function keepEach(engine: Engine, type: Type, keep: (member: Type) => boolean): Type {
  return narrowEach(engine, type, (member) => (keep(member) ? member : undefined));
}

/** The union of what each member of `type` has in common with each of `others`. */
export function intersectEach(
  engine: Engine,
  type: Type,
  others: readonly Type[],
  overlapOf: (engine: Engine, member: Type, other: Type) => Type | undefined,
): Type {
  return narrowEach(engine, type, (member) => {
    const parts = others.map((other) => overlapOf(engine, member, other) ?? engine.types.never);
    return parts.includes(member) ? member : unionOf(engine, parts);
  });
}

/** The members of a union, with each type variable replaced by those of its bound. */
export function alternativesOf(engine: Engine, type: Type): readonly Type[] {
  return membersOf(unfold(engine, type)).flatMap((member) =>
    member.kind === 'typeVar' ? membersOf(unfold(engine, upperBoundOf(engine, member))) : member,
  );
}

function keepingOrigin(engine: Engine, type: Type | undefined, origin: TypeVarType | undefined): Type | undefined {
  if (!type || !origin) return type;
  return mapUnion(engine, type, (member) =>
    member.kind === 'instance' || member.kind === 'function' ? withOrigin(engine, member, origin) : member,
  );
}

/** The `T` of a `type[T]`, however far it has been narrowed. */
export function originOfClass({ of: instance }: ClassType): TypeVarType | undefined {
  return instance.kind === 'typeVar' ? instance : instance.origin;
}
