/** `functools.partial`: checks the arguments given now, and keeps the signature that is left to call. */

import { unknownValueFor, upperBoundOf } from '../../infer/annotations/type-variables.js';
import { callWith } from '../../infer/calls/call.js';
import { callableOf } from '../../infer/calls/callable.js';
import type { CallArgument } from '../../infer/calls/site.js';
import { callArgumentsOf } from '../../infer/calls/site.js';
import type { Context } from '../../infer/context.js';
import { adopt, branchOf } from '../../infer/context.js';
import { returnTypeOf } from '../../infer/declarations/returns.js';
import { tryInfer } from '../../infer/expressions/expression.js';
import { isAssignable } from '../../infer/relations/assignable.js';
import { layoutOf } from '../../infer/relations/parameters.js';
import { standardInstance } from '../../infer/standard.js';
import type { Engine } from '../../program/engine.js';
import type { Call } from '../../syntax/tree.js';
import { carrying, functionOf, overloadsOf } from '../../types/construct.js';
import { asSelf, isInstanceOf, signaturesOf } from '../../types/predicates.js';
import type { Parameter } from '../../types/signature.js';
import { isPositional, Trait } from '../../types/signature.js';
import { substitute, substitutionOf, typeVariablesIn } from '../../types/substitute.js';
import type { FunctionType, Type } from '../../types/type.js';
import { Contains } from '../../types/type.js';
import { membersOf, unionOf, widenLiterals } from '../../types/union.js';

/** Undefined where the arguments cannot be matched to parameters, so that the stub's looser signature applies. */
export function inferPartial(cx: Context, call: Call, expected: Type | undefined): Type | undefined {
  const { engine } = cx;
  const [first, ...rest] = call.args;
  if (!first || first.name || call.args.some((argument) => argument.star)) return undefined;
  const wrapped = tryInfer(cx, first.value);
  const callable = wrapped.type.kind === 'union' ? undefined : callableOf(engine, wrapped.type);
  const args = callArgumentsOf(rest);
  if (!callable || signaturesOf(callable).some((signature) => reachesOpenParameters(signature, args))) return undefined;

  const attempts = signaturesOf(callable).map((signature) => {
    const trial = branchOf(cx);
    return { trial, ...callWith(trial, firstStageOf(engine, signature, args), args, call) };
  });
  const fitting = attempts.filter((attempt) => attempt.ok);
  adopt(cx, wrapped);
  adopt(cx, (fitting[0] ?? attempts.at(-1)!).trial);

  const remaining = fitting.map(({ type }) => type).filter((type) => type.kind === 'function');
  if (remaining.length > 0) return partialOf(engine, remaining, expected);
  const result = callable.kind === 'function' ? returnTypeOf(engine, callable) : engine.types.unknown;
  return standardInstance(engine, 'functools.partial', [result]);
}

/** With a ParamSpec or a TypeVarTuple, the parameters are known only once all the arguments are. */
function reachesOpenParameters({ of }: FunctionType, args: readonly CallArgument[]): boolean {
  if (!of.paramSpec && !of.parameters.some(({ form, isUnpacked }) => form === 'variadic' && isUnpacked)) return false;
  return args.some((argument, index) => {
    const taker = parameterFor(of.parameters, argument, index);
    return !taker || taker.isUnpacked || (of.typeParameters.length > 0 && (taker.type.flags & Contains.TypeVar) !== 0);
  });
}

function partialOf(engine: Engine, remaining: readonly FunctionType[], expected: Type | undefined): Type {
  const result = unionOf(
    engine,
    remaining.map((signature) => withoutOwnVariables(engine, signature)),
  );
  const wanted = expected && membersOf(expected).find((each) => isInstanceOf(each, 'functools.partial'))?.args[0];
  const shown = wanted && wanted.kind !== 'unknown' && isAssignable(engine, result, wanted) ? wanted : result;
  return carrying(engine, standardInstance(engine, 'functools.partial', [shown]), overloadsOf(engine, remaining));
}

/** The result, without the variables that only the arguments still to come can solve. */
function withoutOwnVariables(engine: Engine, signature: FunctionType): Type {
  const own = signature.of.typeParameters;
  const values = own.map((variable) => (asSelf(variable) ? upperBoundOf : unknownValueFor)(engine, variable));
  return substitute(engine, returnTypeOf(engine, signature), substitutionOf(own, values));
}

/** Curries a function: the result takes `args`, and returns a function of the other parameters. */
function firstStageOf(engine: Engine, fn: FunctionType, args: readonly CallArgument[]): FunctionType {
  const { name, typeParameters, traits } = fn.of;
  const { positional, variadic, keywordOnly, keywords } = layoutOf(engine, fn.of);
  const parameters = [...positional, variadic, ...keywordOnly, keywords].filter((each) => each !== undefined);
  const given = new Set(args.map((argument, index) => parameterFor(parameters, argument, index)));
  const solvedNow = [...given].flatMap((each) => (each ? typeVariablesIn(engine, each.type) : []));
  const secondStage = functionOf(engine, {
    ...fn.of,
    parameters: remainingParameters(engine, parameters, args),
    returnType: fn.of.returnType ? returnTypeOf(engine, fn) : widenLiterals(engine, returnTypeOf(engine, fn)),
    typeParameters: typeParameters.filter((variable) => !solvedNow.includes(variable)),
    traits: (traits & Trait.Gradual) | Trait.Decorated,
  });
  return functionOf(engine, {
    name,
    parameters: parameters.filter((each) => !each.isUnpacked).map((each) => optional(engine, each)),
    returnType: secondStage,
    typeParameters: typeParameters.filter((variable) => solvedNow.includes(variable)),
    traits: traits & Trait.Gradual,
  });
}

function parameterFor(parameters: readonly Parameter[], { name }: CallArgument, index: number): Parameter | undefined {
  const exact = name ? parameters.find((each) => isNamed(each, name)) : parameters.filter(isPositional)[index];
  return exact ?? parameters.find((each) => each.form === (name ? 'keywords' : 'variadic'));
}

/** A keyword that was given may be given again, but no longer by position. */
function remainingParameters(engine: Engine, all: readonly Parameter[], args: readonly CallArgument[]): Parameter[] {
  const positionalCount = args.filter((argument) => argument.name === undefined).length;
  const left = all.filter((each, index) => index >= positionalCount || !isPositional(each));
  const named = left.filter((each) => args.some(({ name }) => isNamed(each, name)));
  return [
    ...left.filter((each) => !named.includes(each) && each.form !== 'keywords'),
    ...named.map((each): Parameter => ({ ...optional(engine, each), form: 'keywordOnly' })),
    ...left.filter((each) => each.form === 'keywords'),
  ];
}

function isNamed(each: Parameter, name: string | undefined): boolean {
  return each.name === name && (each.form === 'standard' || each.form === 'keywordOnly');
}

function optional(engine: Engine, each: Parameter): Parameter {
  const isVariadic = each.form === 'variadic' || each.form === 'keywords';
  return isVariadic || each.defaultType ? each : { ...each, defaultType: engine.types.any };
}
