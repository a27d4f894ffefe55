/** Calls of functions that return `TypeGuard[T]` or `TypeIs[T]`. The builtin `callable` is one of them. */
import type * as tree from '../../syntax/tree.js';
import { isFunctionLike, isGradual, isInstanceOf, isObject, signaturesOf } from '../../types/predicates.js';
import { hasTrait, Trait } from '../../types/signature.js';
import type { FunctionType, Type } from '../../types/type.js';
import { membersOf } from '../../types/union.js';
import { unfold } from '../annotations/aliases.js';
import { readSpecialMember } from '../classes/access.js';
import { isSubclass } from '../classes/header.js';
import type { Engine } from '../engine.js';
import { isAssignable } from '../relations/assignable.js';
import { intersectEach, keepEach } from './alternatives.js';
import { commonSubclassOf, isCallable } from './class-tests.js';

/** The argument that a call of `callee` tests, if `callee` may be a type guard. */
export function guardedArgumentOf(engine: Engine, callee: Type, call: tree.Call): tree.Expression | undefined {
  const called = callee.kind === 'instance' ? readSpecialMember(engine, callee, '__call__') : callee;
  const guard = called && isFunctionLike(called) ? signaturesOf(called).find(isGuard) : undefined;
  if (!guard) return undefined;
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
  return !!returnType && (isInstanceOf(returnType, 'typing.TypeGuard') || isInstanceOf(returnType, 'typing.TypeIs'));
}

/** `Validator.accepts(validator, value)` */
function takesReceiver({ of: signature }: FunctionType): boolean {
  const first = signature.parameters[0];
  return !signature.boundTo && !hasTrait(signature, Trait.Static) && first?.name === 'self';
}

function isWithin(engine: Engine, member: Type, target: Type): boolean {
  if (isGradual(member) || isGradual(target)) return false;
  if (target.kind === 'function' && hasTrait(target.of, Trait.Gradual) && !isCallable(engine, member)) return false;
  return isAssignable(engine, member, target);
}

function overlapOf(engine: Engine, member: Type, target: Type): Type | undefined {
  if (isGradual(member) || isObject(member)) return target;
  if (isGradual(target) || isWithin(engine, member, target)) return member;
  return isAssignable(engine, target, member) ? target : undefined;
}

function unrelatedOverlapOf(engine: Engine, member: Type, target: Type): Type | undefined {
  // Nothing is both a `list[int]` and a `list[str]`.
  if (member.kind === 'instance' && target.kind === 'instance') {
    const areRelated = isSubclass(engine, member.of, target.of) || isSubclass(engine, target.of, member.of);
    if (areRelated || target.detail !== undefined) return undefined;
  }
  return commonSubclassOf(engine, member, target);
}
