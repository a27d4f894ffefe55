/** The calls whose declared parameters take more than they say, since Pydantic converts the arguments first. */

import { callWith, inferCall } from '../../infer/calls/call.js';
import { callArgumentsOf } from '../../infer/calls/site.js';
import { findMember, genericTypeOf, specializeMember } from '../../infer/classes/members.js';
import type { Context } from '../../infer/context.js';
import { branchOf } from '../../infer/context.js';
import type { Engine } from '../../program/engine.js';
import { keywordArgument } from '../../syntax/idioms.js';
import type { Call, Expression } from '../../syntax/tree.js';
import { functionOf } from '../../types/construct.js';
import type { Parameter } from '../../types/signature.js';
import { Trait } from '../../types/signature.js';
import type { Type } from '../../types/type.js';
import { Contains } from '../../types/type.js';
import { argumentsOf } from '../source.js';
import { configOf, isSet } from './config.js';
import { isModelClass } from './fields.js';
import { laxTypeOf } from './lax.js';

/** `Page[int](items=["1"])`: what a variable takes is known only once it has a value. */
export function inferSpecializedConstruction(cx: Context, node: Call, callee: Type): Type | undefined {
  const { engine } = cx;
  const model = callee.kind === 'class' && callee.detail === 'exact' ? callee.of : undefined;
  if (model?.kind !== 'instance' || model.args.length === 0 || !isModelClass(engine, model.of)) return undefined;
  const member = findMember(engine, model.of, '__init__');
  const initializer = member && genericTypeOf(engine, member);
  const isPydantics = member?.synthesized || member?.owner.name === 'RootModel';
  if (!isPydantics || initializer?.kind !== 'function' || isSet(configOf(engine, model.of), 'strict')) return undefined;
  const args = callArgumentsOf(node.args);
  if (callWith(branchOf(cx), callee, args, node).ok) return undefined;
  const parameters = initializer.of.parameters.slice(1).map((each) => {
    if (!(each.type.flags & Contains.TypeVar)) return each;
    return laxParameter(engine, { ...each, type: specializeMember(engine, member, each.type, model) });
  });
  return inferCall(cx, node, functionOf(engine, { name: model.of.name, parameters, returnType: model }));
}

/** A function under `@validate_call`. A configuration may make it strict. */
export function validatedFunction(engine: Engine, decorator: Expression, fn: Type): Type | undefined {
  if (fn.kind !== 'function' || keywordArgument(argumentsOf(decorator), 'config')) return undefined;
  const parameters = fn.of.parameters.map((each) => (each.isDeclared ? laxParameter(engine, each) : each));
  return functionOf(engine, { ...fn.of, parameters, traits: fn.of.traits | Trait.Converting });
}

function laxParameter(engine: Engine, parameter: Parameter): Parameter {
  return { ...parameter, type: laxTypeOf(engine, parameter.type, false) };
}
