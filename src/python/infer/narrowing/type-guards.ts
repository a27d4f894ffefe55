/** Calls of functions that return `TypeGuard[T]` or `TypeIs[T]`. The builtin `callable` is one of them. */

import type { Engine } from '../../program/engine.js';
import type * as tree from '../../syntax/tree.js';
import { classObject, withOrigin } from '../../types/construct.js';
import {
  contains,
  isFunctionLike,
  isGradual,
  isInstanceOf,
  isObject,
  isTypeGuard,
  signaturesOf,
} from '../../types/predicates.js';
import { hasTrait, Trait } from '../../types/signature.js';
import { Contains, type FunctionType, type Type } from '../../types/type.js';
import { membersOf } from '../../types/union.js';
import { unfold } from '../annotations/aliases.js';
import { readSpecialMember } from '../classes/access.js';
import { isSubclass } from '../classes/header.js';
import { isAssignable } from '../relations/assignable.js';
import { specializeFrom } from '../relations/expected.js';
import { intersectEach, keepEach, originOfClass } from './alternatives.js';
import { commonSubclassOf, isCallable, isSurelyInstance } from './class-tests.js';

/** The last signature of `callee` that is a type guard, which among overloads is the most general. */
export function guardOf(engine: Engine, callee: Type): FunctionType | undefined {
  const called = callee.kind === 'instance' ? readSpecialMember(engine, callee, '__call__') : callee;
  return called && isFunctionLike(called) ? signaturesOf(called).findLast(isGuard) : undefined;
}

export function guardedArgumentOf(guard: FunctionType, call: tree.Call): tree.Expression | undefined {
  const index = takesReceiver(guard) ? 1 : 0;
  const name = guard.of.parameters[index]?.name;
  const positional = call.args.filter((argument) => !argument.name);
  if (positional.slice(0, index + 1).some((argument) => argument.star)) return undefined;
  return (positional[index] ?? call.args.find((argument) => argument.name?.name === name))?.value;
}

/** `result` is the type of the call. */
export function narrowByGuard(engine: Engine, type: Type, result: Type, isPositive: boolean): Type {
  const guarded = result.args[0] && unfold(engine, result.args[0]);
  if (!guarded) return type;
  if (isInstanceOf(result, 'typing.TypeGuard')) return isPositive ? guarded : type;
  if (!isInstanceOf(result, 'typing.TypeIs')) return type;
  const targets = membersOf(guarded);
  if (!isPositive)
    return keepEach(engine, type, (member) => !targets.some((target) => isWithin(engine, member, target)));
  const related = intersectEach(engine, type, targets, overlapOf);
  return related.kind === 'never' ? intersectEach(engine, type, targets, unrelatedOverlapOf) : related;
}

function isGuard({ of: { returnType } }: FunctionType): boolean {
  return !!returnType && isTypeGuard(returnType);
}

/** `Validator.accepts(validator, value)` */
function takesReceiver({ of: signature }: FunctionType): boolean {
  const first = signature.parameters[0];
  return !signature.boundTo && !hasTrait(signature, Trait.Static) && first?.name === 'self';
}

/** Whether every value of `member` passes the guard. */
function isWithin(engine: Engine, member: Type, target: Type): boolean {
  if (isGradual(member) || isGradual(target)) return false;
  if (target.kind === 'function' && hasTrait(target.of, Trait.Gradual) && !isCallable(engine, member)) return false;
  // A `Callable` need not be a function.
  if (isFunctionLike(member) && target.kind === 'instance') return isSurelyInstance(engine, member, target);
  // A `type[Any]` is assignable to every `type[X]`, but need not be one.
  if (contains(member, Contains.Any | Contains.Unknown) && !asksOnlyForClass(target)) return member === target;
  return isAssignable(engine, member, target);
}

/** `Sequence[Any]`, `type[object]` or `Callable[..., object]`. */
function asksOnlyForClass(target: Type): boolean {
  const isAnything = (part: Type | undefined): boolean =>
    !part || isGradual(part) || isObject(part) || (part.kind === 'repeated' && isAnything(part.of));
  if (target.kind === 'class') return isAnything(target.of);
  return target.kind === 'function' ? isAnything(target.of.returnType) : target.args.every(isAnything);
}

function overlapOf(engine: Engine, member: Type, target: Type): Type | undefined {
  if (isGradual(member) || isObject(member)) return target;
  if (isGradual(target) || isWithin(engine, member, target)) return member;
  const origin = member.kind === 'class' ? originOfClass(member) : undefined;
  if (origin && target.kind === 'class' && target.of.kind === 'instance') {
    return classObject(engine, withOrigin(engine, target.of, origin));
  }
  if (isAssignable(engine, target, member)) return target;
  if (!isAssignable(engine, member, target)) return undefined;
  return isFunctionLike(member) ? target : member;
}

function unrelatedOverlapOf(engine: Engine, member: Type, target: Type): Type | undefined {
  if (member.kind !== 'instance' || target.kind !== 'instance') return commonSubclassOf(engine, member, target);
  if (target.detail !== undefined || member.detail !== undefined) return undefined;
  if (!isSubclass(engine, member.of, target.of)) {
    return isSubclass(engine, target.of, member.of) ? undefined : commonSubclassOf(engine, member, target);
  }
  // A `list[T]` may be a `Sequence[int]`, but a `list[str]` is none.
  return contains(member, Contains.TypeVar) ? specializeFrom(engine, member.of, target) : undefined;
}
