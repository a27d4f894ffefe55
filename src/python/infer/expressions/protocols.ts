/** The special methods behind Python's syntax: iteration, awaiting, and calling one by name. */

import { remember } from '../../program/cache.js';
import type { Engine } from '../../program/engine.js';
import type { Node } from '../../syntax/tree.js';
import { isGradual, isNone, isTuple } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { mapUnion, membersOf, unionOf } from '../../types/union.js';
import { unfold } from '../annotations/aliases.js';
import { type CallArgument, callWith, tryCall } from '../calls/call.js';
import { gradualResult, readSpecialMember } from '../classes/access.js';
import { tupleElementsOf, typeArgumentsOf, upcast } from '../classes/generics.js';
import { headerOf } from '../classes/header.js';
import { accountableFor, adopt, branchOf, type Context, report } from '../context.js';
import { printType } from '../print.js';
import { intType, standardClass, tupleOf } from '../standard.js';

/** Undefined, with nothing noted, if the receiver lacks the method or the method refuses the arguments. */
export function callSpecial(
  cx: Context,
  receiver: Type,
  name: string,
  args: CallArgument[],
  at: Node,
  expected?: Type,
): Type | undefined {
  const method = readSpecialMember(cx.engine, receiver, name);
  if (!method) return undefined;
  const trial = branchOf(cx);
  const { type, ok } = callWith(trial, method, args, at, expected);
  if (!ok) return undefined;
  adopt(cx, trial);
  return type;
}

/** What a loop over `type` gives, with a report at `source` for whatever cannot be looped over. */
export function iterate(cx: Context, type: Type, source: Node, isAsync: boolean): Type {
  const { engine } = cx;
  return mapUnion(engine, type, (member) => {
    const element = iteratedTypeOf(engine, member, isAsync);
    if (element) return element;
    const rule = isNone(member) ? 'reportOptionalIterable' : 'reportGeneralTypeIssues';
    report(
      accountableFor(cx, type),
      rule,
      source,
      () => `"${printType(engine, member)}" is not ${isAsync ? 'asynchronously ' : ''}iterable`,
    );
    return isNone(member) && member !== type ? undefined : engine.types.unknown;
  });
}

export function iteratedTypeOf(engine: Engine, type: Type, isAsync = false): Type | undefined {
  return eachMember(engine, type, isAsync ? 'asyncElement' : 'element', (member) => {
    if (!isAsync && member.kind === 'instance') {
      const elements =
        isTuple(member) || headerOf(engine, member.of).isNamedTuple ? tupleElementsOf(engine, member) : undefined;
      if (elements) return typeArgumentsOf(engine, tupleOf(engine, elements))[0];
    }
    const iterator = invoke(engine, member, isAsync ? '__aiter__' : '__iter__');
    if (!iterator) {
      // Python falls back on indexing only where there is no `__iter__`, not even one that is `None`.
      const isIndexed = !isAsync && member.kind !== 'class' && !readSpecialMember(engine, member, '__iter__');
      return isIndexed ? invoke(engine, member, '__getitem__', [intType(engine)]) : undefined;
    }
    const next = invoke(engine, iterator, isAsync ? '__anext__' : '__next__');
    return next && isAsync ? awaitedTypeOf(engine, next) : next;
  });
}

export function awaitedTypeOf(engine: Engine, type: Type): Type | undefined {
  return eachMember(engine, type, 'awaited', (member) => {
    const awaitable =
      member.kind === 'instance' ? upcast(engine, member, standardClass(engine, 'typing.Awaitable')) : undefined;
    if (awaitable) return awaitable.args[0];
    const generator = invoke(engine, member, '__await__');
    return generator && iteratedTypeOf(engine, generator) && generatorReturnOf(engine, generator);
  });
}

/** What `yield from` gives for an iterable. */
export function generatorReturnOf(engine: Engine, type: Type): Type {
  return mapUnion(engine, type, (member) => {
    if (isGradual(member)) return member;
    const resultOf = (iterator: Type | undefined): Type | undefined =>
      iterator?.kind === 'instance'
        ? upcast(engine, iterator, standardClass(engine, 'typing.Generator'))?.args[2]
        : undefined;
    return resultOf(member) ?? resultOf(invoke(engine, member, '__iter__')) ?? engine.types.unknown;
  });
}

function invoke(engine: Engine, receiver: Type, name: string, args: readonly Type[] = []): Type | undefined {
  const method = readSpecialMember(engine, receiver, name);
  return method && tryCall(engine, method, args);
}

function eachMember(
  engine: Engine,
  type: Type,
  purpose: string,
  compute: (member: Type) => Type | undefined,
): Type | undefined {
  const results = membersOf(unfold(engine, type)).map((member) =>
    isGradual(member) ? gradualResult(engine, member) : remember(engine, purpose, member, '', () => compute(member)),
  );
  return results.every((result) => result !== undefined) ? unfold(engine, unionOf(engine, results)) : undefined;
}
