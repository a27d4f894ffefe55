/** Whether a member of any kind can stand for the one that it overrides. */

import type { Declaration } from '../../binding/scope.js';
import { annotationOf } from '../../infer/annotations/annotation.js';
import { withoutReceiver } from '../../infer/calls/binding.js';
import { readMember } from '../../infer/classes/access.js';
import { hasDescriptorMethod } from '../../infer/classes/descriptors.js';
import { headerOf } from '../../infer/classes/header.js';
import { type Member, memberTypeOf, ownMemberOf } from '../../infer/classes/members.js';
import { returnTypeOf } from '../../infer/declarations/returns.js';
import { printType } from '../../infer/print.js';
import { isAssignable } from '../../infer/relations/assignable.js';
import { explainMismatch } from '../../infer/relations/explain.js';
import type { Engine } from '../../program/engine.js';
import { moduleOf } from '../../program/handles.js';
import type { Rule } from '../../rules.js';
import { functionOf } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { isFunctionLike, isGradual } from '../../types/predicates.js';
import type { Parameter } from '../../types/signature.js';
import { hasTrait, Trait } from '../../types/signature.js';
import type { FunctionType, PropertyType, Type } from '../../types/type.js';
import type { CheckedClass } from './checked-class.js';
import { methodMismatch, type Overriding } from './method-compatibility.js';

export interface Mismatch {
  readonly rule: Rule;
  /** A clause about the override. */
  readonly reason: string;
  /** The accessor of a property that is at fault. */
  readonly accessor?: Type;
}

export function memberMismatch(
  { engine, instance }: CheckedClass,
  override: Member,
  base: Member,
): Mismatch | undefined {
  const type = memberTypeOf(engine, override, instance, instance);
  const baseType = memberTypeOf(engine, base, instance, instance);
  if (isGradual(type) || isGradual(baseType)) return undefined;

  const overriding: Overriding = { engine, instance, name: base.name };
  const rule = 'reportIncompatibleMethodOverride';
  if (baseType.kind === 'property') {
    if (type.kind === 'property') return propertyMismatch(overriding, type, baseType);
    if (actsAsProperty(overriding, type, baseType)) return undefined;
    return override.symbol ? { rule, reason: 'it must be a property' } : undefined;
  }
  if (isFunctionLike(baseType) && !base.isVariable) {
    if (
      override.owner !== instance.of &&
      override.isVariable &&
      !override.isClassVar &&
      override.isDeclared &&
      baseType.kind === 'function'
    )
      return heldFunctionMismatch(overriding, type, baseType);
    const reason = isFunctionLike(type) ? methodMismatch(overriding, type, baseType) : 'it must be a method';
    return reason === undefined ? undefined : { rule, reason };
  }
  // A method may stand for a variable that holds a function.
  const bound = override.isMethod && isFunctionLike(type) ? readMember(engine, instance, base.name) : undefined;
  if (bound && isAssignable(engine, bound, baseType)) return undefined;
  const isMutable = override.isVariable && !override.isReadOnly && !base.isReadOnly;
  const reason = variableMismatch(engine, type, baseType, isMutable);
  return reason === undefined ? undefined : { rule: 'reportIncompatibleVariableOverride', reason };
}

/** A `Callable` variable of one base that hides a method of another is not bound, and could not have named its parameters. */
function heldFunctionMismatch(
  { engine, instance }: Overriding,
  held: Type,
  method: FunctionType,
): Mismatch | undefined {
  const wanted = calledByPosition(engine, method, instance);
  if (isAssignable(engine, held, wanted) || isAssignable(engine, held, method)) return undefined;
  return {
    rule: 'reportIncompatibleMethodOverride',
    reason: explainMismatch(engine, held, wanted) ?? 'it must be a method',
  };
}

/** A bound method, without the names of the parameters that can be passed by position. */
export function calledByPosition(engine: Engine, method: FunctionType, instance: Type): FunctionType {
  const bound = hasTrait(method.of, Trait.Static) ? method : withoutReceiver(engine, method, instance);
  const parameters = bound.of.parameters.map(
    (each): Parameter => (each.form === 'standard' ? { ...each, form: 'positionalOnly' } : each),
  );
  return functionOf(engine, { ...bound.of, parameters });
}

/** A descriptor may take a property's place if it gives what the getter does, and can be set wherever that can. */
function actsAsProperty(
  { engine, instance, name }: Overriding,
  type: Type,
  { args: [getter, setter] }: PropertyType,
): boolean {
  if (!hasDescriptorMethod(engine, type, '__get__') || getter.kind !== 'function') return false;
  if (setter.kind !== 'never' && !hasDescriptorMethod(engine, type, '__set__')) return false;
  return isAssignable(engine, readMember(engine, instance, name) ?? engine.types.unknown, returnTypeOf(engine, getter));
}

const ACCESSORS = ['getter', 'setter', 'deleter'];

function propertyMismatch(overriding: Overriding, override: PropertyType, base: PropertyType): Mismatch | undefined {
  const rule = 'reportIncompatibleMethodOverride';
  for (const [index, wanted] of base.args.entries()) {
    const accessor = override.args[index]!;
    if (!isFunctionLike(wanted)) continue;
    if (accessor.kind === 'never') return { rule, reason: `it lacks a ${ACCESSORS[index]}` };
    const name = index === 0 ? '__get__' : '__set__';
    const fault = isFunctionLike(accessor) ? methodMismatch({ ...overriding, name }, accessor, wanted) : undefined;
    if (fault) return { rule, reason: index === 0 ? fault : `in its ${ACCESSORS[index]}, ${fault}`, accessor };
  }
  return undefined;
}

function variableMismatch(engine: Engine, type: Type, baseType: Type, isMutable: boolean): string | undefined {
  const fits = isAssignable(engine, type, baseType);
  if (fits && (!isMutable || isAssignable(engine, baseType, type))) return undefined;
  const [given, wanted] = [printType(engine, type), printType(engine, baseType)];
  return fits
    ? `it is mutable, so its type must be "${wanted}", not "${given}"`
    : `"${given}" is not assignable to "${wanted}"`;
}

/** The first member of that name in the MRO, whether or not its type is stated. */
export function nearestMember(engine: Engine, cls: Handle, name: string): Member | undefined {
  const owner = headerOf(engine, cls).mro.find(({ of }) => ownMemberOf(engine, of, name));
  return owner && ownMemberOf(engine, owner.of, name);
}

export function declarationsOf({ symbol, stored }: Member): Declaration[] {
  return [...(symbol?.declarations ?? []), ...(stored?.declarations ?? [])];
}

/** Whether the member's type is stated, by an annotation or a definition, and not merely inferred from values. */
export function hasStatedType(member: Member): boolean {
  return declarationsOf(member).some(statesType);
}

export function statesType(declaration: Declaration): boolean {
  return declaration.kind === 'variable' ? declaration.annotation !== undefined : declaration.kind !== 'import';
}

export function hasQualifier(
  engine: Engine,
  member: Member,
  qualifier: 'Final' | 'ClassVar' | 'TypeAlias' | 'InitVar',
): boolean {
  const module = moduleOf(member.owner);
  return declarationsOf(member).some(
    (each) =>
      each.kind === 'variable' &&
      each.annotation &&
      annotationOf(engine, module, each.annotation).qualifiers.has(qualifier),
  );
}
