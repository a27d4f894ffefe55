/** Whether a method can be called in every way that the method it overrides can. */

import { typeParametersOf, unknownValueFor, upperBoundOf } from '../../infer/annotations/type-variables.js';
import { bindReceiver } from '../../infer/calls/binding.js';
import { returnTypeOf } from '../../infer/declarations/returns.js';
import { widen } from '../../infer/declarations/widening.js';
import { printType } from '../../infer/print.js';
import { isAssignable } from '../../infer/relations/assignable.js';
import { typedDictOf } from '../../infer/typed-dicts/shape.js';
import type { Engine } from '../../program/engine.js';
import { functionOf, instanceOf } from '../../types/construct.js';
import { isGradual, isTuple, signaturesOf } from '../../types/predicates.js';
import { hasTrait, isPositional, type Parameter, parameter, Trait, takesReceiver } from '../../types/signature.js';
import { substitute, substitutionOf, typeVariablesIn } from '../../types/substitute.js';
import type { FunctionType, InstanceType, OverloadedType, Type, TypeVarType } from '../../types/type.js';
import { mapUnion } from '../../types/union.js';
import { erased as withoutVariables } from '../erasure.js';
import { isDunder } from './checked-class.js';

type Method = FunctionType | OverloadedType;

export interface Overriding {
  readonly engine: Engine;
  /** An instance of the subclass. */
  readonly instance: InstanceType;
  readonly name: string;
}

/** The first reason why `override` cannot stand for `base`, as a clause. Both are unbound. */
export function methodMismatch(overriding: Overriding, override: Method, base: Method): string | undefined {
  const candidates = [...signaturesOf(override)];
  if (override.kind === 'overloaded' && override.of?.kind === 'function') candidates.push(override.of);

  for (const wanted of signaturesOf(base)) {
    if (base.kind === 'overloaded' && !appliesTo(overriding, wanted)) continue;
    if (candidates.some((candidate) => !signatureMismatch(overriding, candidate, wanted))) continue;
    if (override.kind === 'function') return signatureMismatch(overriding, override, wanted);
    return `no overload covers "${printType(overriding.engine, wanted)}"`;
  }
  return undefined;
}

/** An overload with an annotated `self` may be meant for other instances. */
function appliesTo({ engine, instance }: Overriding, overload: FunctionType): boolean {
  const isPlain = !hasTrait(overload.of, Trait.Static | Trait.ClassMethod);
  return !isPlain || bindReceiver(engine, overload, withoutVariables(engine, instance)) !== undefined;
}

function signatureMismatch(overriding: Overriding, override: FunctionType, base: FunctionType): string | undefined {
  const { engine } = overriding;
  if (kindOf(override) !== kindOf(base) && overriding.name !== '__new__') return `it must be ${kindOf(base)}`;

  const [given, wanted] = [erased(engine, override, override.of.typeParameters), withSelfErased(engine, base)];
  if (!takesAnything(base) && !override.of.paramSpec) {
    const [own, inherited] = [parametersOf(engine, given), parametersOf(engine, wanted)];
    const fault = positionalMismatch(overriding, own, inherited) ?? keywordMismatch(engine, own, inherited);
    if (fault) return fault;
  }
  const [returned, promised] = [returnTypeOf(engine, given), returnTypeOf(engine, wanted)];
  // A body that only raises promises nothing of those that take its place.
  if (!base.of.returnType && promised.kind === 'never') return undefined;
  if (isAssignable(engine, returned, base.of.returnType ? promised : outlineOf(engine, promised))) return undefined;
  // Without annotations, an override has no way to speak of the base's type variables.
  if (
    !override.of.returnType &&
    isAssignable(engine, returned, returnTypeOf(engine, erased(engine, wanted, wanted.of.typeParameters)))
  )
    return undefined;
  return `it returns "${printType(engine, returned)}", which is not "${printType(engine, promised)}"`;
}

/** An unannotated `return False` promises a `bool`. `return [Error()]` promises a list, whatever a subclass's holds. */
function outlineOf(engine: Engine, inferred: Type): Type {
  return mapUnion(engine, widen(engine, inferred), (member) => {
    if (member.kind !== 'instance' || member.args.length === 0) return member;
    if (isTuple(member))
      return instanceOf(
        engine,
        member.of,
        member.args.map((element) => outlineOf(engine, element)),
      );
    return instanceOf(
      engine,
      member.of,
      typeParametersOf(engine, member.of).map((each) => unknownValueFor(engine, each)),
    );
  });
}

/** Opens type variables that a call could solve to suit. A parameter of such a type still takes only its bound. */
function erased(engine: Engine, fn: FunctionType, variables: readonly TypeVarType[]): FunctionType {
  if (variables.length === 0) return fn;
  const parameters = fn.of.parameters.map((each) => {
    const variable = variables.find((candidate) => candidate === each.type && candidate.of.form === 'typeVar');
    return variable ? { ...each, type: upperBoundOf(engine, variable) } : each;
  });
  const values = variables.map((variable) => unknownValueFor(engine, variable));
  const complete = functionOf(engine, { ...fn.of, parameters, returnType: returnTypeOf(engine, fn) });
  return substitute(engine, complete, substitutionOf(variables, values)) as FunctionType;
}

/** In `def clamp(self: Range[T], bound: T)` the subclass decides `T`, and the caller does not. */
function withSelfErased(engine: Engine, fn: FunctionType): FunctionType {
  const receiver = hasTrait(fn.of, Trait.Static) ? undefined : fn.of.parameters[0];
  const mentioned = receiver ? typeVariablesIn(engine, receiver.type) : [];
  const variables = fn.of.typeParameters.filter((variable) => mentioned.includes(variable));
  const values = variables.map((variable) => unknownValueFor(engine, variable));
  return substitute(engine, fn, substitutionOf(variables, values)) as FunctionType;
}

function kindOf({ of }: FunctionType): string {
  if (hasTrait(of, Trait.Static)) return 'a static method';
  return hasTrait(of, Trait.ClassMethod) ? 'a class method' : 'an instance method';
}

/** `(*args: Any, **kwargs: Any)` means `...`, and so sets no terms. */
function takesAnything({ of }: FunctionType): boolean {
  const isOpen = (form: Parameter['form']): boolean =>
    of.parameters.some((each) => each.form === form && isGradual(each.type));
  return of.paramSpec !== undefined || hasTrait(of, Trait.Gradual) || (isOpen('variadic') && isOpen('keywords'));
}

/** Without the receiver, and with `**kwargs: Unpack[TD]` spelled out. */
function parametersOf(engine: Engine, { of }: FunctionType): Parameter[] {
  const parameters =
    takesReceiver(of) && of.parameters[0] && isPositional(of.parameters[0]) ? of.parameters.slice(1) : of.parameters;
  return parameters.flatMap((each) => {
    if (!each.isUnpacked) return each;
    const shape = each.type.kind === 'instance' ? typedDictOf(engine, each.type) : undefined;
    const keywords = [...(shape?.items ?? [])].map(([key, item]) =>
      parameter('keywordOnly', key, item.type, item.isRequired ? undefined : engine.types.any),
    );
    const rest = shape ? shape.extraItems?.type : engine.types.unknown;
    return rest && rest.kind !== 'never' ? [...keywords, parameter(each.form, each.name, rest)] : keywords;
  });
}

function ofForm(parameters: readonly Parameter[], form: Parameter['form']): Parameter | undefined {
  return parameters.find((each) => each.form === form);
}

function positionalMismatch(
  { engine, name }: Overriding,
  given: readonly Parameter[],
  wanted: readonly Parameter[],
): string | undefined {
  const [positional, wantedPositional] = [given.filter(isPositional), wanted.filter(isPositional)];
  const variadic = ofForm(given, 'variadic');
  for (const [index, base] of wantedPositional.entries()) {
    const override = positional[index] ?? variadic;
    if (!override) return `it lacks the positional parameter "${base.name}"`;
    // Special methods are called by position.
    const fault =
      (isDunder(name) ? undefined : nameMismatch(override, base, given)) ?? parameterMismatch(engine, override, base);
    if (fault) return fault;
  }
  const added = positional
    .slice(wantedPositional.length)
    .find((each) => !each.defaultType && !isRequiredIn(wanted, each));
  if (added) return `the added parameter "${added.name}" needs a default`;

  const wantedVariadic = ofForm(wanted, 'variadic');
  if (!wantedVariadic) return undefined;
  return variadic ? parameterMismatch(engine, variadic, wantedVariadic) : `it lacks *${wantedVariadic.name}`;
}

function isRequiredIn(wanted: readonly Parameter[], { name, form }: Parameter): boolean {
  return form !== 'positionalOnly' && wanted.some((each) => each.form === 'keywordOnly' && each.name === name);
}

function nameMismatch(override: Parameter, base: Parameter, given: readonly Parameter[]): string | undefined {
  if (base.form === 'positionalOnly' || base.name.startsWith('_')) return undefined;
  if (override.form !== 'standard') {
    return ofForm(given, 'keywords') ? undefined : `"${base.name}" can no longer be passed by name`;
  }
  return override.name === base.name ? undefined : `the parameter "${base.name}" is renamed to "${override.name}"`;
}

function keywordMismatch(
  engine: Engine,
  given: readonly Parameter[],
  wanted: readonly Parameter[],
): string | undefined {
  const keywords = ofForm(given, 'keywords');
  const named = (parameters: readonly Parameter[], name: string): Parameter | undefined =>
    parameters.find((each) => each.name === name && (each.form === 'standard' || each.form === 'keywordOnly'));

  for (const base of wanted.filter((each) => each.form === 'keywordOnly')) {
    const override = named(given, base.name) ?? keywords;
    const fault = override
      ? parameterMismatch(engine, override, base)
      : `it lacks the keyword parameter "${base.name}"`;
    if (fault) return fault;
  }
  const added = given.find((each) => each.form === 'keywordOnly' && !each.defaultType && !named(wanted, each.name));
  const wantedKeywords = ofForm(wanted, 'keywords');
  if (!wantedKeywords) return added && `the added parameter "${added.name}" needs a default`;
  return keywords ? parameterMismatch(engine, keywords, wantedKeywords) : `it lacks **${wantedKeywords.name}`;
}

function parameterMismatch(engine: Engine, override: Parameter, base: Parameter): string | undefined {
  // With no default to guess from, an unannotated parameter has the type that it inherits.
  if (
    override.isDeclared &&
    (base.isDeclared || !base.defaultType) &&
    !isAssignable(engine, base.type, override.type)
  ) {
    return `"${override.name}" must accept "${printType(engine, base.type)}", not only "${printType(engine, override.type)}"`;
  }
  const isVariadic = override.form === 'variadic' || override.form === 'keywords';
  return base.defaultType && !override.defaultType && !isVariadic ? `"${override.name}" needs a default` : undefined;
}
