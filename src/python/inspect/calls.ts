/** The calls of a function, a method or a class within one module, with arguments matched to parameters. */

import { upperBoundOf } from '../infer/annotations/type-variables.js';
import { calledSignaturesOf, computedTypeOf } from '../infer/answers.js';
import { withoutReceiver } from '../infer/calls/binding.js';
import { callableOf } from '../infer/calls/callable.js';
import { matchArguments } from '../infer/calls/matching.js';
import type { Actual } from '../infer/calls/site.js';
import { readMember } from '../infer/classes/access.js';
import { selfInstanceOf } from '../infer/classes/generics.js';
import { signatureOf } from '../infer/declarations/function.js';
import type { Engine } from '../program/engine.js';
import { handleOfNode } from '../program/handles.js';
import type { Module } from '../program/module.js';
import { step } from '../program/query.js';
import { enclosingBody } from '../syntax/enclosing.js';
import type { Argument, Call, Expression, Node, Span } from '../syntax/tree.js';
import { walk } from '../syntax/walk.js';
import { asSelf, isGradual, signaturesOf } from '../types/predicates.js';
import { hasTrait, Trait } from '../types/signature.js';
import type { FunctionType, Type } from '../types/type.js';
import { isCalledByName, type Verdict, verdictOn } from './call-match.js';
import type { CallData } from './data.js';
import { type Encoding, withoutAbsent } from './encoding.js';
import { findSymbolAt, type SymbolPath } from './names.js';
import {
  declarationOfSymbol,
  kindOfSymbol,
  type NamedSymbol,
  qualifiedNameOfSymbol,
  valueOfSymbol,
} from './symbols.js';

/** Undefined if the symbol is nothing that can be called. */
export function callTargetOf(engine: Engine, symbol: NamedSymbol): SymbolPath | undefined {
  const kind = kindOfSymbol(engine, symbol);
  const isDefinition = kind === 'function' || kind === 'method' || kind === 'class';
  if (!isDefinition && (kind === 'module' || !callableOf(engine, valueOfSymbol(engine, symbol)))) return undefined;
  const { path, name } = symbol.module;
  return {
    path,
    names: qualifiedNameOfSymbol(symbol)
      .slice(name.length + 1)
      .split('.'),
  };
}

export function describeCalls<Ref, Place>(
  engine: Engine,
  module: Module,
  targetPath: SymbolPath,
  encoding: Encoding<Ref, Place>,
): CallData<Ref, Place>[] {
  const target = findSymbolAt(engine, targetPath);
  if (!target || (isCalledByName(engine, target) && !module.file.text.includes(target.name))) return [];
  const found: [Call, Verdict][] = [];
  walk(module.file.module, (node) => {
    if (node.kind !== 'Call') return;
    step(engine);
    const verdict = verdictOn(engine, module, node.callee, target);
    if (verdict) found.push([node, verdict]);
  });
  return found
    .sort(([a], [b]) => calledSpanOf(a.callee).start - calledSpanOf(b.callee).start)
    .map(([call, verdict]) => describeCall(engine, module, call, verdict, target, encoding));
}

function describeCall<Ref, Place>(
  engine: Engine,
  module: Module,
  call: Call,
  { match, callee }: Verdict,
  target: NamedSymbol,
  encoding: Encoding<Ref, Place>,
): CallData<Ref, Place> {
  const textOf = ({ start, end }: Span): string => module.file.text.slice(start, end);
  const typeOf = (node: Node): Ref => encoding.refer(engine, computedTypeOf(engine, module, node)!);
  const parameters = parameterNamesFor(
    engine,
    call,
    seenThroughDecorators(engine, signatureFor(engine, module, call, target), target),
  );
  return withoutAbsent({
    match,
    location: encoding.locate(module, call),
    name: textOf(calledSpanOf(call.callee)),
    nameLocation: encoding.locate(module, calledSpanOf(call.callee)),
    callee,
    caller: callerOf(module, call),
    receiver:
      call.callee.kind === 'Attribute'
        ? encoding.refer(engine, receiverOf(engine, module, call.callee.value))
        : undefined,
    arguments: call.args.map((argument, index) =>
      withoutAbsent({
        text: textOf(argument),
        location: encoding.locate(module, argument),
        type: typeOf(argument.value),
        parameter: parameters[index],
      }),
    ),
  });
}

/** Away from its method, `Self` would not say which class. */
function receiverOf(engine: Engine, module: Module, node: Expression): Type {
  const type = computedTypeOf(engine, module, node)!;
  const self = asSelf(type);
  return self ? upperBoundOf(engine, self) : type;
}

function calledSpanOf(callee: Expression): Span {
  if (callee.kind === 'Subscript') return calledSpanOf(callee.value);
  return callee.kind === 'Attribute' ? callee.member : callee;
}

function callerOf(module: Module, call: Call): string {
  let holder = enclosingBody(call);
  while (holder?.kind === 'Lambda') holder = enclosingBody(holder);
  return holder ? handleOfNode(module, holder).fullName : module.name;
}

/** The overload that the call chose. Where the callee is unknown, the call is read as though it were the target. */
function signatureFor(engine: Engine, module: Module, call: Call, target: NamedSymbol): FunctionType | undefined {
  const callee = computedTypeOf(engine, module, call.callee)!;
  const isKnown = !isGradual(callee) && callee.kind !== 'never';
  const chosen = isKnown ? calledSignaturesOf(engine, module, call)[0] : undefined;
  if (chosen) return chosen;
  const callable = (isKnown && callableOf(engine, callee)) || callableOf(engine, boundTypeOf(engine, target));
  const signatures = callable ? signaturesOf(callable) : [];
  return (
    signatures.find(({ of }) => matchArguments(engine, of, call.args.map(actualOf)).faults.length === 0) ??
    signatures[0]
  );
}

/** A wrapper that takes only `*args` and `**kwargs`, as that of `@cache` does, passes them on to the function. */
function seenThroughDecorators(
  engine: Engine,
  fn: FunctionType | undefined,
  target: NamedSymbol,
): FunctionType | undefined {
  const node = declarationOfSymbol(target)?.node;
  const isWrapper = fn && takesOnlyStars(fn) && node?.kind === 'FunctionDef' && node.decorators.length > 0;
  if (!isWrapper) return fn;
  const written = signatureOf(engine, target.module, node);
  const isBound = target.kind === 'member' && !hasTrait(written.of, Trait.Static);
  return isBound ? withoutReceiver(engine, written, target.receiver) : written;
}

function takesOnlyStars({ of: { parameters } }: FunctionType): boolean {
  return parameters.length === 2 && parameters[0]!.form === 'variadic' && parameters[1]!.form === 'keywords';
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
