/** The type of a name, an attribute path or a constant subscript where it is read. */

import type { FlowPoint, Place } from '../../binding/flow.js';
import { valueAt } from '../../binding/flow-values.js';
import { findPlace, LONGEST_PATH } from '../../binding/places.js';
import type { Declaration, NameSymbol, Scope } from '../../binding/scope.js';
import { givesValue } from '../../binding/scope.js';
import type { Engine } from '../../program/engine.js';
import type { Frame } from '../../program/frame.js';
import { likelySpelling } from '../../spelling.js';
import type * as tree from '../../syntax/tree.js';
import type { Type } from '../../types/type.js';
import { unfold } from '../annotations/aliases.js';
import type { Problem } from '../context.js';
import { type Context, report } from '../context.js';
import { typeOfOutsideName, typeOfSymbol } from '../declarations/symbol-type.js';
import { locateName } from '../names/resolve.js';
import { lexiconsVisibleIn } from '../names/visible.js';
import { Bound, boundnessAt, isBoundByLoop } from './boundness.js';
import {
  frameOfScope,
  inheritedTypeOf,
  isUnboundInClassBody,
  mayBeUnboundOnEntry,
  placeOfName,
} from './outer-scopes.js';
import { typeOfValue } from './values.js';

/** Reports a name that is undefined or may be unbound. One that is surely unbound has the type `unbound`. */
export function inferName(cx: Context, node: tree.Name): Type {
  const { engine, frame } = cx;
  const { bound } = frame.module;
  const scope = bound.scopeAround(node);
  const symbol = bound.lookUpFrom(node, node.name);
  const point = bound.pointAt(node);
  const type =
    frame.module.isStub || point.kind === 'unreachable'
      ? typeAnywhere(engine, frame, node, symbol)
      : inferInFlow(cx, node, scope, symbol, point);
  if (type) return unfold(engine, type);
  if (!bound.isRuledOut(node))
    report(
      cx,
      'reportUndefinedVariable',
      node,
      () =>
        `"${node.name}" is not defined${likelySpelling(node.name, ...lexiconsVisibleIn(engine, frame.module, scope))}`,
    );
  return engine.types.unknown;
}

/** `start` is what the access gives before any narrowing. */
export function narrowPlace({ engine, frame }: Context, node: tree.Attribute | tree.Subscript, start: Type): Type {
  const place = narrowablePlaceOf(frame, node);
  if (!place) return start;
  const value = valueAt(place, pointOfPath(frame, node));
  return unfold(engine, typeOfValue(engine, frame, value, start));
}

/** The place of a path, if anything assigns or tests it. */
function narrowablePlaceOf({ module }: Frame, node: tree.Attribute | tree.Subscript): Place | undefined {
  const root = rootOfPath(node);
  const place = root && findPlace(module.bound.scopeAround(root), node);
  return place && place.writes.length + place.tests.length > 0 ? place : undefined;
}

export function pointOfPath({ module }: Frame, node: tree.Attribute | tree.Subscript): FlowPoint {
  return module.bound.pointAt(rootOfPath(node)!);
}

function rootOfPath(path: tree.Expression): tree.Name | undefined {
  let node = path;
  for (let links = 0; links < LONGEST_PATH && (node.kind === 'Attribute' || node.kind === 'Subscript'); links++)
    node = node.value;
  if (node.kind === 'Walrus') return node.target;
  return node.kind === 'Name' ? node : undefined;
}

function typeAnywhere(engine: Engine, frame: Frame, node: tree.Name, symbol: NameSymbol | undefined): Type | undefined {
  if (!symbol) return typeOfOutsideName(engine, frame, node);
  return typeOfSymbol(engine, frameOfScope(frame, symbol.scope), symbol);
}

function inferInFlow(
  cx: Context,
  node: tree.Name,
  scope: Scope,
  symbol: NameSymbol | undefined,
  point: FlowPoint,
): Type | undefined {
  const { engine, frame } = cx;
  if (symbol?.scope.kind === 'typeParameters') return typeAnywhere(engine, frame, node, symbol);
  const place = placeOfName(scope, node.name, symbol);
  const value = place && valueAt(place, point);
  const boundness = place ? boundnessAt(engine, frame, place, point) : Bound.Never;
  if (value && boundness === Bound.Always) return typeOfValue(engine, frame, value, undefined);

  const isLocal = symbol?.scope.flow === scope.flow;
  if (isLocal && (point.remoteness > 0 || !frame.module.bound.isReadInPlace(node)))
    return typeAnywhere(engine, frame, node, symbol);
  const inherited = inheritedTypeOf(engine, frame, scope, node, symbol);
  if (inherited) {
    const isDoubtful = symbol && !isLocal && mayBeUnboundOnEntry(engine, frame, scope, symbol);
    if (isDoubtful && !typeOfOutsideName(engine, frame, node)) reportPossiblyUnbound(cx, node);
    else if (
      symbol &&
      !isLocal &&
      isUnboundInClassBody(engine, frame, scope, symbol) &&
      !typeOfOutsideName(engine, frame, node)
    )
      report(cx, 'reportUndefinedVariable', node, `"${node.name}" is not defined yet`);
    return value ? typeOfValue(engine, frame, value, inherited) : inherited;
  }
  if (!isLocal) return undefined;

  if (!value || boundness === Bound.Never) {
    // Outside a function, Python goes on to look among the builtins.
    const isGlobal = (scope.kind === 'module' || scope.kind === 'class') && symbol!.declarations.every(givesValue);
    report(
      cx,
      isGlobal ? 'reportUndefinedVariable' : 'reportUnboundVariable',
      node,
      `"${node.name}" has no value here`,
    );
    return engine.types.unbound;
  }
  if (!symbol?.declarations.some(isWitness) && !isBoundByLoop(engine, frame, value.place, point))
    reportPossiblyUnbound(cx, node);
  return typeOfValue(engine, frame, value, undefined);
}

/** Whether a problem is only that a name has no value at the point where it stands. */
export function isAboutOrder({ engine, frame }: Context, { rule, node }: Problem): boolean {
  if (rule !== 'reportUndefinedVariable') return /Unbound/.test(rule);
  return (node as tree.Node).kind === 'Name' && locateName(engine, frame.module, node as tree.Name) !== undefined;
}

function reportPossiblyUnbound(cx: Context, node: tree.Name): void {
  report(cx, 'reportPossiblyUnboundVariable', node, `"${node.name}" may have no value here`);
}

/** After `if any((found := line).strip() for line in lines)`, the flow cannot tell that the loop has run. */
function isWitness({ node }: Declaration): boolean {
  let holder = node.parent?.kind === 'Walrus' ? (node.parent as tree.Node) : undefined;
  while (holder && holder.kind !== 'Comprehension' && holder.kind !== 'FunctionDef') holder = holder.parent;
  return holder?.kind === 'Comprehension';
}
