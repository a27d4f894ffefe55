/** Equivalence as `assert_type` means it: `Any` is only `Any`, but spelling does not matter. */

import type { Engine } from '../../program/engine.js';
import { canonicalOf } from '../../types/canonical.js';
import { isGradual, isInstanceOf, isLiteral } from '../../types/predicates.js';
import type { Parameter } from '../../types/signature.js';
import type { FunctionType, Type } from '../../types/type.js';
import { membersOf } from '../../types/union.js';
import { unfold } from '../annotations/aliases.js';
import { returnTypeOf } from '../declarations/returns.js';
import { casesOf } from './cases.js';
import { assuming } from './relation.js';

export function isSameType(engine: Engine, a: Type, b: Type): boolean {
  if (a === b || canonicalOf(engine, a) === canonicalOf(engine, b)) return true;
  if (a.kind === 'alias' || b.kind === 'alias') {
    return assuming(engine, 'same', a, b, () => isSameType(engine, unfold(engine, a), unfold(engine, b)));
  }
  if (a.kind === 'union' || b.kind === 'union') return isCovered(engine, a, b) && isCovered(engine, b, a);
  if (isGradual(a) || isGradual(b)) return isGradual(a) && isGradual(b);
  if (isAnyClass(a) && isAnyClass(b)) return true;
  if (a.kind === 'typeVar' && b.kind === 'typeVar') {
    return a.of.declaration === b.of.declaration && a.of.form === b.of.form && a.detail === b.detail;
  }
  if (a.kind === 'function' && b.kind === 'function') return isSameFunction(engine, a, b);
  if (a.kind !== b.kind) return false;
  // An enum with a single member is that member.
  if (a.of === b.of && isLiteral(a) !== isLiteral(b)) return casesOf(engine, isLiteral(a) ? b : a)?.length === 1;
  if (a.kind === 'class' || a.kind === 'repeated') return isSameType(engine, a.of, b.of as Type);
  const isSameHead =
    a.kind === 'overloaded' || (a.of === b.of && a.detail === b.detail) || (isCoroutine(a) && isCoroutine(b));
  return isSameHead && a.args.length === b.args.length && a.args.every((arg, i) => isSameType(engine, arg, b.args[i]!));
}

/** Whether each member of `a` is among those of `b`. An enum is the same as all of its members. */
function isCovered(engine: Engine, a: Type, b: Type): boolean {
  const others = membersOf(b).flatMap((member) => membersOf(unfold(engine, member)));
  const isAmong = (member: Type): boolean => others.some((other) => isSameType(engine, member, other));
  const isCaseOf = (member: Type, whole: Type): boolean =>
    member.of === whole.of && (casesOf(engine, whole)?.includes(member) ?? false);
  return membersOf(a)
    .flatMap((member) => membersOf(unfold(engine, member)))
    .every(
      (member) =>
        isAmong(member) || others.some((other) => isCaseOf(member, other)) || casesOf(engine, member)?.every(isAmong),
    );
}

/** The specification gives the call of an `async def` the one type, and the stubs the other. */
function isCoroutine(type: Type): boolean {
  return isInstanceOf(type, 'typing.Coroutine') || isInstanceOf(type, 'types.CoroutineType');
}

function isAnyClass(type: Type): boolean {
  return type.kind === 'class' ? isGradual(type.of) : isInstanceOf(type, 'builtins.type');
}

function isSameFunction(engine: Engine, a: FunctionType, b: FunctionType): boolean {
  const { parameters, paramSpec } = a.of;
  return (
    paramSpec?.of.declaration === b.of.paramSpec?.of.declaration &&
    parameters.length === b.of.parameters.length &&
    parameters.every((parameter, i) => isSameParameter(engine, parameter, b.of.parameters[i]!)) &&
    assuming(engine, 'same', a, b, () => isSameType(engine, returnTypeOf(engine, a), returnTypeOf(engine, b)))
  );
}

function isSameParameter(engine: Engine, a: Parameter, b: Parameter): boolean {
  const isNamed = a.form === 'standard' || a.form === 'keywordOnly';
  return (
    a.form === b.form &&
    (!isNamed || a.name === b.name) &&
    !a.defaultType === !b.defaultType &&
    isSameType(engine, a.type, b.type)
  );
}
