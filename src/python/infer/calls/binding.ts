/** Binding a method to its receiver. */

import type { Engine } from '../../program/engine.js';
import { functionOf, overloadsOf } from '../../types/construct.js';
import { asSelf, isFunctionLike, signaturesOf } from '../../types/predicates.js';
import { isPositional, Trait } from '../../types/signature.js';
import { Contains, type FunctionType, type OverloadedType, type Type } from '../../types/type.js';
import { isAssignable, relate } from '../relations/assignable.js';
import { createRelation } from '../relations/relation.js';
import { asWritten, partlySolved } from '../relations/solution.js';
import { Solver } from '../relations/solver.js';

/** The method without its first parameter, and without the overloads whose `self` the receiver does not fit. */
export function bindReceiver(
  engine: Engine,
  method: FunctionType | OverloadedType,
  receiver: Type,
): FunctionType | OverloadedType | undefined {
  if (method.kind === 'function') return bindSignature(engine, method, receiver);
  const overloads = method.args.flatMap((overload) => {
    const bound = bindSignature(engine, overload, receiver);
    return bound ? signaturesOf(bound) : [];
  });
  return overloads.length > 0 ? overloadsOf(engine, overloads, method.of) : undefined;
}

function bindSignature(
  engine: Engine,
  method: FunctionType,
  receiver: Type,
): FunctionType | OverloadedType | undefined {
  const [first] = method.of.parameters;
  if (!first || !isPositional(first)) {
    const hasRoom = first?.form === 'variadic' || method.of.paramSpec !== undefined;
    const traits = method.of.traits | (hasRoom ? 0 : Trait.Overbound);
    return functionOf(engine, { ...method.of, boundTo: receiver, traits });
  }
  const isTelling = first.isDeclared || asSelf(first.type.kind === 'class' ? first.type.of : first.type) !== undefined;
  if (!isTelling || method.of.typeParameters.length === 0 || !(first.type.flags & Contains.TypeVar)) {
    const fits = !first.isDeclared || isAssignable(engine, receiver, first.type);
    return fits ? withoutReceiver(engine, method, receiver) : undefined;
  }

  const solver = new Solver(engine);
  const instance = solver.instantiate(method, 'own');
  const fits = relate(createRelation(engine, solver), receiver, instance.of.parameters[0]!.type);
  if (!fits) return first.isDeclared ? undefined : withoutReceiver(engine, method, receiver);
  const rest = partlySolved(solver, withoutReceiver(engine, instance, receiver));
  const bound = asWritten(solver, rest);
  if (!isFunctionLike(bound)) return undefined;
  const open = [...solver.all].filter(({ variable }) => partlySolved(solver, variable) === variable);
  const typeParameters = open.map(({ original }) => original);
  return overloadsOf(
    engine,
    signaturesOf(bound).map((one) => functionOf(engine, { ...one.of, typeParameters })),
  );
}

export function withoutReceiver(engine: Engine, method: FunctionType, receiver: Type): FunctionType {
  return functionOf(engine, { ...method.of, parameters: method.of.parameters.slice(1), boundTo: receiver });
}
