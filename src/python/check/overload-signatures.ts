/** The signatures of overloads, against each other and against their implementation. */

import { unknownValueFor, upperBoundOf } from '../infer/annotations/type-variables.js';
import { report } from '../infer/context.js';
import { isAssignable } from '../infer/relations/assignable.js';
import { constraintsOf } from '../infer/relations/bounds.js';
import { explainMismatch } from '../infer/relations/explain.js';
import { layoutOf } from '../infer/relations/parameters.js';
import { objectType } from '../infer/standard.js';
import type { Engine } from '../program/engine.js';
import type { FunctionDef } from '../syntax/tree.js';
import { functionOf } from '../types/construct.js';
import { asSelf } from '../types/predicates.js';
import type { Parameter } from '../types/signature.js';
import { hasTrait, Trait } from '../types/signature.js';
import { substitute, substitutionOf, typeVariablesIn } from '../types/substitute.js';
import { Contains, type FunctionType, type Type } from '../types/type.js';
import { membersOf, unionOf } from '../types/union.js';
import { type Checker, isEnabled, quoted } from './checker.js';
import { erased } from './erasure.js';

/** Every pair is compared, so a generated stub with hundreds of overloads is let be. */
const MOST_COMPARED = 100;

export function checkImplementation(
  cx: Checker,
  node: FunctionDef,
  implementation: FunctionType,
  overloads: readonly FunctionType[],
): void {
  for (const [index, overload] of overloads.entries()) {
    const fault = faultOfImplementation(cx, implementation, overload);
    if (!fault) continue;
    report(
      cx,
      'reportInconsistentOverload',
      node.name,
      `The implementation does not cover overload ${index + 1}: ${fault}`,
    );
    return;
  }
}

export function checkOverlaps(cx: Checker, nodes: readonly FunctionDef[], overloads: readonly FunctionType[]): void {
  if (overloads.length > MOST_COMPARED || !isEnabled(cx, 'reportOverlappingOverload')) return;
  const { engine } = cx;
  for (const [index, overload] of overloads.entries()) {
    const earlier = overloads.slice(0, index);
    // An overload with `Any` is a fallback, and is meant to be seldom used.
    const hiding = isFallback(overload)
      ? -1
      : earlier.findIndex((each) => surelyAcceptsAll(engine, withAnyAsObject(engine, each), overload));
    if (hiding >= 0) {
      const message = `Overload ${index + 1} is never used, since overload ${hiding + 1} accepts all that it does`;
      report(cx, 'reportOverlappingOverload', nodes[index]!.name, message);
      continue;
    }
    // A descriptor's overloads for `None` and for any instance overlap by design.
    const narrower =
      overload.of.name === '__get__' ? -1 : earlier.findIndex((each) => contradicts(engine, each, overload));
    const message = `Overload ${index + 1} also accepts the arguments of this one, but promises another return type`;
    if (narrower >= 0) report(cx, 'reportOverlappingOverload', nodes[narrower]!.name, message);
  }
}

function faultOfImplementation(cx: Checker, implementation: FunctionType, overload: FunctionType): string | undefined {
  const { engine } = cx;
  const given = opened(engine, inputsOf(engine, implementation), overload);
  const wanted = opened(engine, withVariablesAtWidest(engine, inputsOf(engine, overload)), overload);
  if (!isAssignable(engine, given, wanted)) return explainMismatch(engine, given, wanted) ?? 'its parameters differ';
  const [returned, promised] = [implementation.of.returnType, overload.of.returnType];
  if (!returned || !promised || isAssignable(engine, erased(engine, promised), erased(engine, returned)))
    return undefined;
  return `it returns ${quoted(cx, returned)}, which excludes ${quoted(cx, promised)}`;
}

/** No call of a method chooses the variables of its class, unless it makes the instance or says what `self` is. */
function opened(engine: Engine, fn: FunctionType, { of: overload }: FunctionType): Type {
  const [receiver] = overload.parameters;
  if (!receiver || receiver.isDeclared || /^__(?:init|new)__$/.test(overload.name) || !asSelf(receiver.type))
    return erased(engine, fn);
  const chosen = typeVariablesIn(engine, fn).filter(
    (each) => each.of.form !== 'typeVar' || each.of.owner !== overload.declaration?.parent,
  );
  return substitute(
    engine,
    fn,
    substitutionOf(
      chosen,
      chosen.map((each) => unknownValueFor(engine, each)),
    ),
  );
}

/** A parameter of the type `T` may be given anything within the bound of `T`. */
function withVariablesAtWidest(engine: Engine, fn: FunctionType): FunctionType {
  const parameters = fn.of.parameters.map((each, index) => {
    const { type, name } = each;
    const isOwn = type.kind === 'typeVar' && type.of.form === 'typeVar' && fn.of.typeParameters.includes(type);
    return isOwn && !(index === 0 && name === 'self') ? { ...each, type: upperBoundOf(engine, type) } : each;
  });
  return functionOf(engine, { ...fn.of, parameters });
}

function contradicts(engine: Engine, earlier: FunctionType, later: FunctionType): boolean {
  const [special, general] = [earlier.of.returnType, later.of.returnType];
  // An overload that never returns is there to refuse what the earlier ones leave.
  if (general?.kind === 'never') return false;
  if (!special || !general || isAssignable(engine, erased(engine, special), erased(engine, general))) return false;
  if (surelyAcceptsAll(engine, later, earlier)) return true;
  // `raw: Literal[False] = ...` and `raw: Literal[True] = ...` both take the call that leaves it out.
  const required = earlier.of.parameters.filter(({ defaultType }) => !defaultType);
  const sharesOptional = earlier.of.parameters.some(
    ({ name, defaultType }) => defaultType && later.of.parameters.some((each) => each.name === name),
  );
  const accepts = (parameters: readonly Parameter[]): boolean =>
    surelyAcceptsAll(engine, later, functionOf(engine, { ...earlier.of, parameters }));
  return (sharesOptional && accepts(required)) || accepts(sharedPartsOf(engine, earlier, later));
}

/** `int | str` and `str | bytes` both take a `str`. */
function sharedPartsOf(engine: Engine, earlier: FunctionType, later: FunctionType): Parameter[] {
  return earlier.of.parameters.map((parameter, index) => {
    const other = later.of.parameters[index];
    const cases = parameter.type.kind === 'typeVar' ? constraintsOf(engine, parameter.type) : membersOf(parameter.type);
    const shared = other?.isDeclared ? cases.filter((each) => isAssignable(engine, each, other.type)) : [];
    return shared.length > 0 ? { ...parameter, type: unionOf(engine, shared) } : parameter;
  });
}

/** `Any` in the narrower signature could be anything, so it proves no overlap unless the other has it too. */
function surelyAcceptsAll(engine: Engine, wider: FunctionType, narrower: FunctionType): boolean {
  const isShared = (name: string, type: Type, { of }: FunctionType): boolean =>
    of.parameters.some((each) => each.name === name && each.type === type);
  const hasOwnVagueness = (one: FunctionType, other: FunctionType): boolean =>
    one.of.parameters.some(({ name, type }) => isVague(type) && !isShared(name, type, other));
  if (hasOwnVagueness(wider, narrower) || hasOwnVagueness(narrower, wider)) return false;
  if (hasTrait(narrower.of, Trait.Gradual) || narrower.of.paramSpec) return false;
  // An overload for `self: Box[int]` leaves the other boxes to those after it.
  const [own, other] = [wider.of.parameters[0], narrower.of.parameters[0]];
  if (own?.isDeclared && own.type.kind === 'instance' && other && !other.isDeclared && asSelf(other.type)) return false;
  return isAssignable(engine, inputsOf(engine, wider), inputsOf(engine, narrower));
}

/** A parameter that is `Any`, or has no annotation, takes every argument. */
function withAnyAsObject(engine: Engine, fn: FunctionType): FunctionType {
  const parameters = fn.of.parameters.map((each) =>
    each.type.kind === 'any' || (!each.isDeclared && each.type.kind === 'unknown')
      ? { ...each, type: objectType(engine), isDeclared: true }
      : each,
  );
  return functionOf(engine, { ...fn.of, parameters });
}

function isFallback({ of: { parameters, returnType } }: FunctionType): boolean {
  return [returnType, ...parameters.map(({ type }) => type)].some((type) => type && isVague(type));
}

function isVague(type: Type): boolean {
  return (type.flags & (Contains.Any | Contains.Unknown)) !== 0;
}

function inputsOf(engine: Engine, { of }: FunctionType): FunctionType {
  // An overload may list with `**kwargs: Unpack[Options]` the keywords that the implementation spells out.
  const { positional, variadic, keywordOnly, keywords } = layoutOf(engine, of);
  const parameters = [...positional, variadic, ...keywordOnly, keywords].filter((each) => each !== undefined);

  return functionOf(engine, { ...of, parameters, returnType: objectType(engine), captured: [] });
}
