/** The calls of a function, a method or a class within one module, with arguments matched to parameters. */

import { calledSignaturesOf, computedTypeOf } from '../../infer/answers.js';
import { callableOf } from '../../infer/calls/callable.js';
import { matchArguments } from '../../infer/calls/matching.js';
import type { Actual } from '../../infer/calls/site.js';
import { readMember } from '../../infer/classes/access.js';
import { selfInstanceOf } from '../../infer/classes/generics.js';
import type { Engine } from '../../program/engine.js';
import type { Module } from '../../program/module.js';
import type { Argument, Call, Node, Span } from '../../syntax/tree.js';
import { isGradual, signaturesOf } from '../../types/predicates.js';
import type { FunctionType, Type } from '../../types/type.js';
import type { CallData } from '../data.js';
import { type Encoding, withoutAbsent } from '../encoding.js';
import { findSymbolAt } from '../names.js';
import { observedTypeOf } from '../observed.js';
import { hiddenSignatureOf } from '../signatures.js';
import { qualifiedNameOf, type SymbolId } from '../symbol-id.js';
import { type NamedSymbol, referentsOfNamed, valueOfSymbol } from '../symbols.js';
import { withoutSelf } from '../type-parts.js';
import { type CallSite, callerOf, callSitesIn } from './sites.js';

/** Those that are written as calls, and so have arguments. */
export function describeCalls<Ref, Place>(
  engine: Engine,
  module: Module,
  id: SymbolId,
  encoding: Encoding<Ref, Place>,
): CallData<Ref, Place>[] {
  const target = findSymbolAt(engine, id);
  if (!target) return [];
  return callSitesIn(engine, module, id).flatMap((site) =>
    site.call ? describeCall(engine, module, site.call, site, target, encoding) : [],
  );
}

function describeCall<Ref, Place>(
  engine: Engine,
  module: Module,
  call: Call,
  { span, verdict: { match, callee, observed, isMock } }: CallSite,
  target: NamedSymbol,
  encoding: Encoding<Ref, Place>,
): CallData<Ref, Place> {
  const textOf = ({ start, end }: Span): string => module.file.text.slice(start, end);
  const typeOf = (node: Node): Ref => encoding.refer(engine, computedTypeOf(engine, module, node)!);
  const signature = signatureFor(engine, module, call, target, isMock);
  const hidden = signature && hiddenSignatureOf(engine, signature, referentsOfNamed(engine, target));
  const parameters = parameterNamesFor(engine, call, hidden ?? signature);
  const seen =
    observed && call.callee.kind === 'Attribute' ? observedTypeOf(engine, module, call.callee.value) : undefined;
  const caller = callerOf(module, call);
  return withoutAbsent({
    match,
    observed,
    location: encoding.locate(module, call),
    name: textOf(span),
    nameLocation: encoding.locate(module, span),
    callee,
    caller: qualifiedNameOf(caller),
    receiver:
      call.callee.kind === 'Attribute'
        ? encoding.refer(engine, withoutSelf(engine, computedTypeOf(engine, module, call.callee.value)!))
        : undefined,
    observedReceiver: seen && encoding.refer(engine, seen),
    arguments: call.args.map((argument, index) =>
      withoutAbsent({
        text: textOf(argument),
        location: encoding.locate(module, argument),
        keyword: argument.name?.name,
        star: argument.star || undefined,
        value: textOf(argument.value),
        valueLocation: encoding.locate(module, argument.value),
        type: typeOf(argument.value),
        parameter: parameters[index],
      }),
    ),
  });
}

/** The overload that the call chose. Where the callee is unknown or a mock, the call is read as though it were the target. */
function signatureFor(
  engine: Engine,
  module: Module,
  call: Call,
  target: NamedSymbol,
  isMock = false,
): FunctionType | undefined {
  const callee = computedTypeOf(engine, module, call.callee)!;
  const isKnown = !isMock && !isGradual(callee) && callee.kind !== 'never';
  const chosen = isKnown ? calledSignaturesOf(engine, module, call)[0] : undefined;
  if (chosen) return chosen;
  const callable = (isKnown && callableOf(engine, callee)) || callableOf(engine, boundTypeOf(engine, target));
  const signatures = callable ? signaturesOf(callable) : [];
  return (
    signatures.find(({ of }) => matchArguments(engine, of, call.args.map(actualOf)).faults.length === 0) ??
    signatures[0]
  );
}

function boundTypeOf(engine: Engine, target: NamedSymbol): Type {
  const instance = target.kind === 'member' ? selfInstanceOf(engine, target.member.owner) : undefined;
  return (instance && readMember(engine, instance, target.name)) ?? valueOfSymbol(engine, target);
}

function parameterNamesFor(
  engine: Engine,
  { args }: Call,
  signature: FunctionType | undefined,
): (string | undefined)[] {
  if (!signature) return [];
  const actuals = args.map(actualOf);
  const { pairs, packed, layout } = matchArguments(engine, signature.of, actuals);
  const firstSpread = actuals.findIndex(({ kind }) => kind === 'spread');
  return actuals.map((actual, index) => {
    const filled = pairs.filter((pair) => pair.actual === actual).map(({ parameter }) => parameter);
    if (packed.includes(actual)) filled.push(layout.variadic!);
    const [parameter] = filled;
    // What `*values` holds, and so where the arguments after it go, is known only at run time.
    const isShifted = actual.kind === 'positional' && firstSpread >= 0 && firstSpread < index;
    const isOpen = isShifted || actual.argument.star !== '';
    const isSure = !isOpen || (filled.length === 1 && /^(variadic|keywords)$/.test(parameter!.form) && !isShifted);
    return (isSure && parameter?.name) || undefined;
  });
}

function actualOf({ star, name }: Argument): Actual {
  const kind = star === '*' ? 'spread' : star === '**' ? 'mapping' : name ? 'keyword' : 'positional';
  return { kind, name: name?.name ?? '', argument: { star }, type: undefined, isOptional: false };
}
