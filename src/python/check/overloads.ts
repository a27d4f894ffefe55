/** The definitions of an overloaded function: that they are complete, and marked alike. */

import type { NameSymbol } from '../binding/scope.js';
import { checksAbstractness } from '../infer/calls/abstract.js';
import { headerOf } from '../infer/classes/header.js';
import { report } from '../infer/context.js';
import { decoratedTypeOf } from '../infer/declarations/decorators.js';
import { traitsOf } from '../infer/declarations/traits.js';
import { isReachable } from '../infer/flow/reachability.js';
import { handleOfNode } from '../program/handles.js';
import { classOfMethod } from '../syntax/enclosing.js';
import type { FunctionDef } from '../syntax/tree.js';
import { Trait } from '../types/signature.js';
import type { Checker } from './checker.js';
import { checkImplementation, checkOverlaps } from './overload-signatures.js';

interface Series {
  readonly overloads: FunctionDef[];
  implementation: FunctionDef | undefined;
}

export function checkOverloads(cx: Checker, symbol: NameSymbol): void {
  for (const series of seriesOf(cx, symbol)) {
    const { overloads, implementation } = series;
    if (!isReachable(cx.engine, cx.frame, overloads[0]!)) continue;
    checkComplete(cx, series);
    checkMarkPlace(cx, series, Trait.Final, '@final');
    checkMarkPlace(cx, series, Trait.Override, '@override');
    const type = decoratedTypeOf(cx.engine, cx.module, implementation ?? overloads.at(-1)!);
    if (!checkSameKind(cx, series) || type.kind !== 'overloaded' || type.args.length !== overloads.length) continue;
    checkOverlaps(cx, overloads, type.args);
    if (implementation && type.of?.kind === 'function') checkImplementation(cx, implementation, type.of, type.args);
  }
}

function seriesOf(cx: Checker, { declarations }: NameSymbol): Series[] {
  const found: Series[] = [];
  let open: Series | undefined;
  for (const { kind, node } of declarations) {
    if (kind !== 'function') open = undefined;
    else if (hasMark(cx, node, Trait.Overload)) {
      if (!open) {
        open = { overloads: [], implementation: undefined };
        found.push(open);
      }
      open.overloads.push(node);
    } else if (open) {
      open.implementation = node;
      open = undefined;
    }
  }
  return found;
}

function checkComplete(cx: Checker, { overloads, implementation }: Series): void {
  const { name } = overloads[0]!;
  if (overloads.length === 1) report(cx, 'reportInconsistentOverload', name, `"${name.name}" has only one overload`);
  else if (!implementation && needsImplementation(cx, overloads))
    report(cx, 'reportNoOverloadImplementation', name, `"${name.name}" has overloads, but no implementation`);
}

function needsImplementation(cx: Checker, overloads: readonly FunctionDef[]): boolean {
  if (cx.module.isStub) return false;
  const classNode = classOfMethod(overloads[0]!);
  if (!classNode) return true;
  const cls = handleOfNode(cx.module, classNode);
  const { isProtocol, hasUnknownBase } = headerOf(cx.engine, cls);
  const mayBeAbstract = hasUnknownBase || checksAbstractness(cx.engine, cls);
  return !isProtocol && !(mayBeAbstract && overloads.every((node) => hasMark(cx, node, Trait.Abstract)));
}

function checkMarkPlace(cx: Checker, { overloads, implementation }: Series, trait: number, mark: string): void {
  const misplaced = overloads.slice(implementation ? 0 : 1).find((node) => hasMark(cx, node, trait));
  const place = implementation ? 'the implementation' : 'the first overload';
  if (misplaced) report(cx, 'reportInconsistentOverload', misplaced.name, `${mark} belongs on ${place} alone`);
}

function checkSameKind(cx: Checker, { overloads, implementation }: Series): boolean {
  const all = implementation ? [...overloads, implementation] : overloads;
  const isMixed = (trait: number): boolean => new Set(all.map((node) => hasMark(cx, node, trait))).size > 1;
  const mark = isMixed(Trait.Static) ? '@staticmethod' : isMixed(Trait.ClassMethod) ? '@classmethod' : undefined;
  const { name } = overloads[0]!;
  if (mark)
    report(cx, 'reportInconsistentOverload', name, `${mark} must be on every definition of "${name.name}" or on none`);
  return mark === undefined;
}

function hasMark({ engine, module }: Checker, node: FunctionDef, trait: number): boolean {
  return (traitsOf(engine, module, node).traits & trait) !== 0;
}
