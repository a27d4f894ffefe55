/** What a function returns and yields, against its annotation. */

import { upcast } from '../infer/classes/generics.js';
import { headerOf } from '../infer/classes/header.js';
import { report } from '../infer/context.js';
import { declaredReturnOf } from '../infer/declarations/returns.js';
import { traitsOf } from '../infer/declarations/traits.js';
import { withGuardsAsBool } from '../infer/declarations/widening.js';
import { declaredGeneratorOf, expectedReturnOf } from '../infer/expressions/generators.js';
import { iteratedTypeOf } from '../infer/expressions/protocols.js';
import { canFallOffEnd } from '../infer/flow/reachability.js';
import { isAssignable } from '../infer/relations/assignable.js';
import { fitsOneConstraint } from '../infer/relations/constrained-branches.js';
import { noneType, standardClass } from '../infer/standard.js';
import { handleOfNode } from '../program/handles.js';
import { classOfMethod, enclosingFunction } from '../syntax/enclosing.js';
import type { FunctionDef, Return, Yield, YieldFrom } from '../syntax/tree.js';
import { Trait } from '../types/signature.js';
import type { Type } from '../types/type.js';
import { type Checker, isEllipsis, quoted, reject, requireFit, typeOf } from './checker.js';

export function checkReturn(cx: Checker, node: Return): void {
  const { engine } = cx;
  const holder = enclosingFunction(node);
  const wanted = holder && wantedOf(cx, holder);
  if (!wanted) return;
  const given = node.value ? typeOf(cx, node.value) : noneType(engine);
  if (isAssignable(engine, given, wanted) || fitsOneConstraint(engine, cx.frame, node, given, wanted)) return;
  if (wanted.kind === 'never') reject(cx, node, `"${holder.name.name}" is declared never to return`);
  else requireFit(cx, 'reportReturnType', node.value ?? node, given, wanted, `"${holder.name.name}" must return`);
}

export function checkYield(cx: Checker, node: Yield | YieldFrom): void {
  const { engine, module } = cx;
  const holder = enclosingFunction(node);
  const declared = holder && declaredGeneratorOf(engine, module, holder);
  if (!declared) return;
  const value = node.value ? typeOf(cx, node.value) : noneType(engine);
  const given = node.kind === 'Yield' ? value : (iteratedTypeOf(engine, value) ?? engine.types.unknown);
  const at = node.value ?? node;
  if (!requireFit(cx, 'reportReturnType', at, given, declared.yields, `"${holder.name.name}" must yield`)) return;

  const isDelegated = node.kind === 'YieldFrom' && value.kind === 'instance';
  const accepted = isDelegated ? upcast(engine, value, standardClass(engine, 'typing.Generator'))?.args[1] : undefined;
  if (accepted && !isAssignable(engine, declared.sends, accepted)) {
    const message = `This generator accepts ${quoted(cx, accepted)}, but may be sent ${quoted(cx, declared.sends)}`;
    report(cx, 'reportReturnType', at, message);
  }
}

/** The annotation against the body as a whole. */
export function checkReturnAnnotation(cx: Checker, node: FunctionDef): void {
  const { engine, module, frame } = cx;
  const declared = declaredReturnOf(engine, module, node);
  if (!node.returns || !declared) return;
  module.units.readBody(node);
  const wanted = wantedOf(cx, node);
  if (!wanted) {
    const kind = node.isAsync ? 'an AsyncGenerator' : 'a Generator';
    const message = `A function with "yield" returns ${kind}, which is not ${quoted(cx, declared)}`;
    if (declared.kind !== 'never') report(cx, 'reportInvalidTypeForm', node.returns, message);
    return;
  }
  if (module.isStub || isAssignable(engine, noneType(engine), wanted) || isOnlySignature(cx, node)) return;
  if (!canFallOffEnd(engine, frame, node)) return;
  const duty = wanted.kind === 'never' ? 'must never return' : `must return ${quoted(cx, wanted)}`;
  report(cx, 'reportReturnType', node.returns, `"${node.name.name}" ${duty}, but it can reach its end`);
}

function wantedOf({ engine, module }: Checker, node: FunctionDef): Type | undefined {
  const expected = expectedReturnOf(engine, module, node);
  return expected && withGuardsAsBool(engine, expected);
}

function isOnlySignature({ engine, module }: Checker, node: FunctionDef): boolean {
  if (traitsOf(engine, module, node).traits & (Trait.Abstract | Trait.Overload)) return true;
  const values = node.body.statements.map((each) => (each.kind === 'ExpressionStatement' ? each.value : undefined));
  if (!values.every((value) => value?.kind === 'String' || isEllipsis(value))) return false;
  // A docstring alone is a signature only where nothing is meant to run it.
  const holder = classOfMethod(node);
  return values.some(isEllipsis) || (holder !== undefined && headerOf(engine, handleOfNode(module, holder)).isProtocol);
}
