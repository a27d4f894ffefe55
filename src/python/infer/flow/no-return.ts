/** Calls that never return. The callee's declaration decides nearly all of them, without a look at the arguments. */

import type { FlowPoint } from '../../binding/flow.js';
import type { Engine } from '../../program/engine.js';
import type { Frame } from '../../program/frame.js';
import { moduleOf, nodeOf } from '../../program/handles.js';
import { defineSummary, FUNCTION, learn } from '../../program/summaries.js';
import { raisesNotImplemented } from '../../syntax/idioms.js';
import type * as tree from '../../syntax/tree.js';
import { hasTrait, Trait } from '../../types/signature.js';
import type { FunctionType, Type } from '../../types/type.js';
import { membersOf } from '../../types/union.js';
import { readSpecialMember } from '../classes/access.js';
import { nominalInstanceOf } from '../classes/generics.js';
import { findMember, genericTypeOf } from '../classes/members.js';
import { operandTypeOf } from '../expressions/expression.js';
import { isOpen } from './gates.js';

export function neverReturns(engine: Engine, frame: Frame, call: tree.Call): boolean {
  const callees = membersOf(operandTypeOf(engine, frame, call.callee));
  const isAwaited = call.parent?.kind === 'Await';
  const isNoReturn = (callee: Type | undefined): boolean => {
    if (callee?.kind === 'function') return functionNeverReturns(engine, callee, isAwaited);
    if (callee?.kind === 'class') return allocatesNothing(engine, callee.of);
    if (callee?.kind !== 'overloaded') return false;
    if (!callee.args.some((overload) => functionNeverReturns(engine, overload, isAwaited))) return false;
    return operandTypeOf(engine, frame, isAwaited ? (call.parent as tree.Await) : call).kind === 'never';
  };
  return (
    callees.length > 0 &&
    callees.every((callee) =>
      isNoReturn(callee.kind === 'instance' ? readSpecialMember(engine, callee, '__call__') : callee),
    )
  );
}

function allocatesNothing(engine: Engine, instance: Type): boolean {
  const allocator =
    instance.kind === 'instance' && !instance.of.standardName ? findMember(engine, instance.of, '__new__') : undefined;
  const method = allocator && !allocator.owner.standardName ? genericTypeOf(engine, allocator) : undefined;
  return method?.kind === 'function' && method.of.returnType?.kind === 'never';
}

/** The result of the coroutine that an `async def` is declared to return. */
export function awaitedResultOf(declared: Type): Type | undefined {
  const name = declared.kind === 'instance' ? declared.of.standardName : undefined;
  const isAwaitable = name === 'typing.Coroutine' || name === 'types.CoroutineType' || name === 'typing.Awaitable';
  return isAwaitable ? declared.args.at(-1) : undefined;
}

function functionNeverReturns(engine: Engine, { of: signature }: FunctionType, isAwaited: boolean): boolean {
  const { returnType, declaration } = signature;
  if (returnType) return returnType.kind === 'never' || (isAwaited && awaitedResultOf(returnType)?.kind === 'never');
  if (!declaration || declaration.module.path.endsWith('.pyi') || hasTrait(signature, Trait.Abstract)) return false;
  const node = nodeOf(engine, declaration);
  if (node?.kind !== 'FunctionDef' || node.isAsync !== isAwaited) return false;
  const ending = learn(engine, ENDING, moduleOf(declaration), node);
  // A subclass may override the method that this one leaves the raising to.
  const receiver = ending === 'delegates' && signature.boundTo && nominalInstanceOf(engine, signature.boundTo);
  return receiver ? receiver.of === declaration.parent : ending !== 'returns';
}

const ENDING = defineSummary({
  name: 'never returns',
  about: FUNCTION,
  compute(engine, module, node): 'returns' | 'raises' | 'delegates' {
    if (node.body.notes.yields) return 'returns';
    const { returns, raises, flow } = module.bound.scopeInside(node);
    // A method that only raises NotImplementedError is there to be overridden.
    if (returns.length > 0 || (node.parent?.kind === 'ClassDef' && raises.some(raisesNotImplemented))) return 'returns';
    if (!endsAbruptly(engine, module.frame, flow.end)) return 'returns';
    return flow.end.kind === 'call' &&
      flow.end.node.callee.kind === 'Attribute' &&
      isReceiver(node, flow.end.node.callee.value)
      ? 'delegates'
      : 'raises';
  },
  describe: String,
});

/** Looks only at the last step of each path, so that one call does not draw in all that its callee calls. */
function endsAbruptly(engine: Engine, frame: Frame, end: FlowPoint): boolean {
  if (end.remoteness > 0) return true;
  if (end.kind === 'join') return end.inputs.every((input) => endsAbruptly(engine, frame, input));
  return end.gate === end && !isOpen(engine, frame, end);
}

function isReceiver({ parameters }: tree.FunctionDef, node: tree.Expression): boolean {
  return node.kind === 'Name' && node.name === parameters[0]?.name.name;
}
