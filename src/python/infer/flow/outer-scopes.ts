/** What a name holds when a body begins: the type that it has in the scopes around, narrowed where that is safe. */
import type { FlowPoint, Place } from '../../binding/flow.js';
import { isWrittenAfter, valueAt } from '../../binding/flow-values.js';
import { findNamedPlace } from '../../binding/places.js';
import type { Declaration, NameSymbol, Scope } from '../../binding/scope.js';
import type { Engine } from '../../program/engine.js';
import type { Frame } from '../../program/frame.js';
import type * as tree from '../../syntax/tree.js';
import type { Type } from '../../types/type.js';
import { typeOfOutsideName, typeOfSymbol } from '../declarations/symbol-type.js';
import { Bound, boundnessAt } from './boundness.js';
import { typeOfValue } from './values.js';

/** What `node` means on paths where the code of `scope` has not assigned it. Undefined if it then has no value. */
export function inheritedTypeOf(
  engine: Engine,
  frame: Frame,
  scope: Scope,
  node: tree.Name,
  meant: NameSymbol | undefined,
): Type | undefined {
  const { bound } = frame.module;
  const body = bodyScopeOf(scope);
  let symbol = meant;
  if (symbol?.scope.flow === body.flow) {
    if (isStoredFromElsewhere(symbol)) return typeOfSymbol(engine, frameOfScope(frame, symbol.scope), symbol);
    if (symbol.scope.kind === 'module') return typeOfOutsideName(engine, frame, node);
    if (symbol.scope.kind !== 'class') return undefined;
    // In `class Shape: size = size`, the right side is looked up in the module, past any function.
    symbol = bound.lookUp(bound.moduleScope, node.name);
    if (symbol && nearestNonClass(body).kind !== 'module') return typeOfSymbol(engine, frame.module.frame, symbol);
  }
  if (!symbol) return typeOfOutsideName(engine, frame, node);
  return typeOnEntry(engine, frame, body, node, symbol);
}

/** Whether a symbol of an enclosing scope was left unbound on some path, as by an import that may fail. */
export function mayBeUnboundOnEntry(engine: Engine, frame: Frame, scope: Scope, symbol: NameSymbol): boolean {
  const place = symbol.scope.places.get(symbol.name);
  const body = bodyScopeOf(scope);
  if (!place || body.kind === 'module') return false;
  const point = pointOfDefinition(frame, body, symbol);
  if (point.remoteness > 0 || !isSettledFor(frame, body, symbol)) return false;
  return boundnessAt(engine, frame, place, point) === Bound.Sometimes;
}

/** The body of a class runs at once, so it cannot use what its module defines later, the class itself included. */
export function isUnboundInClassBody(engine: Engine, frame: Frame, scope: Scope, symbol: NameSymbol): boolean {
  if (scope.kind !== 'class' || scope.parent?.kind !== 'module' || isStoredFromElsewhere(symbol)) return false;
  const place = symbol.scope.places.get(symbol.name);
  const point = frame.module.bound.pointAt(scope.node);
  return place !== undefined && point.remoteness === 0 && boundnessAt(engine, frame, place, point) === Bound.Never;
}

/** The place that stands for `symbol` in the flow of `scope`. A comprehension in a class cannot see the class's. */
export function placeOfName(scope: Scope, name: string, symbol: NameSymbol | undefined): Place | undefined {
  const place = findNamedPlace(scope, name);
  const isHidden = place?.scope.kind === 'class' && (place.scope.symbols.get(name) ?? symbol) !== symbol;
  return isHidden ? undefined : place;
}

/** The frame that holds the memos of a scope's code, as seen from code in `frame`. */
export function frameOfScope(frame: Frame, scope: Scope): Frame {
  const body = scope.flow.start.node;
  if (body.kind === 'Module') return frame.module.frame;
  let owner = frame;
  while (owner.invocation && (body.start < owner.invocation.node.start || body.end > owner.invocation.node.end)) {
    owner = owner.invocation.outer;
  }
  return owner;
}

/** The type of a symbol of an outer scope when `body` begins. */
function typeOnEntry(engine: Engine, frame: Frame, body: Scope, node: tree.Name, symbol: NameSymbol): Type {
  const { bound } = frame.module;
  const anywhere = (): Type => typeOfSymbol(engine, frameOfScope(frame, symbol.scope), symbol);
  // A class body runs at once. A function runs later, so it keeps only what nothing can change in between.
  if (symbol.scope.kind === 'typeParameters' || (body.kind !== 'class' && !isSettledFor(frame, body, symbol))) {
    return anywhere();
  }
  const around = bound.scopeAround(body.node);
  const point = bound.pointAt(body.node);
  const place = point.kind === 'unreachable' ? undefined : placeOfName(around, node.name, symbol);
  const boundness = place ? boundnessAt(engine, frame, place, point) : Bound.Never;
  if (place && boundness === Bound.Always) return typeOfValue(engine, frame, valueAt(place, point), undefined);

  let earlier: Type | undefined;
  if (symbol.scope.flow !== around.flow) earlier = typeOnEntry(engine, frame, bodyScopeOf(around), node, symbol);
  else
    earlier =
      inheritedTypeOf(engine, frame, around, node, symbol) ?? (boundness === Bound.Never ? anywhere() : undefined);
  return place ? typeOfValue(engine, frame, valueAt(place, point), earlier) : earlier!;
}

/** Whether a symbol of an enclosing scope is never assigned once `body` is defined. */
function isSettledFor(frame: Frame, body: Scope, symbol: NameSymbol): boolean {
  const { scope, declarations } = symbol;
  if (scope.kind === 'class' || scope.kind === 'typeParameters' || isStoredFromElsewhere(symbol)) return false;
  // Other modules may assign a module's variables. A definition has one type, wherever it is read.
  const follows = ({ kind }: Declaration): boolean =>
    kind === 'import' || kind === 'parameter' || (kind === 'variable' && scope.kind !== 'module');
  if (!declarations.every(follows)) return false;
  const place = scope.places.get(symbol.name);
  return place !== undefined && !isWrittenAfter(place, pointOfDefinition(frame, body, symbol));
}

/** Where, in the flow of a symbol of an enclosing scope, the definition that holds `body` is made. */
function pointOfDefinition({ module }: Frame, body: Scope, symbol: NameSymbol): FlowPoint {
  let definition = body;
  while (definition.parent!.flow !== symbol.scope.flow) definition = bodyScopeOf(definition.parent!);
  return module.bound.pointAt(definition.node);
}

/** Whether another body assigns the symbol through `global` or `nonlocal`. */
export function isStoredFromElsewhere({ declarations, scope }: NameSymbol): boolean {
  return declarations.some((declaration) => declaration.scope.flow !== scope.flow);
}

/** The module, class, function or lambda whose flow the scope shares. */
function bodyScopeOf(scope: Scope): Scope {
  let body = scope;
  while (body.parent?.flow === body.flow) body = body.parent;
  return body;
}

function nearestNonClass(scope: Scope): Scope {
  return scope.kind === 'class' ? nearestNonClass(scope.parent!) : scope;
}
