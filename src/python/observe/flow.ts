/** From a read back to the assignments that reach it, through the tests on the way. */

import type { AssignedNode, FlowValue } from '../binding/flow.js';
import { valueAt, valueBefore, valuesRaisedWith } from '../binding/flow-values.js';
import { findPlace } from '../binding/places.js';
import { isStoredFromElsewhere, placeOfName } from '../infer/flow/outer-scopes.js';
import { pointOfPath } from '../infer/flow/reference.js';
import { lookUpOutside } from '../infer/names/lookup.js';
import { narrowByCondition } from '../infer/narrowing/conditions.js';
import { Limit } from '../program/limits.js';
import type { Module } from '../program/module.js';
import type { Attribute, Expression, Name, Subscript } from '../syntax/tree.js';
import { isNone } from '../types/predicates.js';
import type { Type } from '../types/type.js';
import { unionOf } from '../types/union.js';
import { isOpen, merge } from './merge.js';
import type { View } from './rounds.js';
import { observeAssigned, observeDefinition, observeSymbol } from './variables.js';

export function observeName(view: View, module: Module, node: Name): Type {
  const { engine } = view;
  const symbol = module.bound.lookUpFrom(node, node.name);
  const anywhere = (): Type => {
    const located = symbol ? { module, symbol } : lookUpOutside(engine, module, node.name);
    return located ? observeSymbol(view, located) : engine.types.unknown;
  };
  const value = valueOfName(module, node);
  if (!value) return anywhere();
  const isShared = !symbol || symbol.scope.flow !== value.place.scope.flow || isStoredFromElsewhere(symbol);
  return observeValue(view, module, value, (definition) => {
    if (!definition) return isShared ? anywhere() : engine.types.never;
    const type = observeDefinition(view, module, definition);
    return isShared && isNone(type) ? anywhere() : type;
  });
}

/** `anywhere` is what the attribute or the item holds where this function has not assigned it. */
export function observePath(view: View, module: Module, node: Attribute | Subscript, anywhere: () => Type): Type {
  let root: Expression = node;
  while (root.kind === 'Attribute' || root.kind === 'Subscript') root = root.value;
  const place = root.kind === 'Name' ? findPlace(module.bound.scopeAround(root), node) : undefined;
  const point = place && pointOfPath(module.frame, node);
  if (!place || !point || point.kind === 'unreachable') return anywhere();
  let general: Type | undefined;
  return observeValue(view, module, valueAt(place, point), (target) => {
    const isPath = target?.kind === 'Attribute' || target?.kind === 'Subscript';
    const assigned = isPath ? observeAssigned(view, module, target) : view.engine.types.unknown;
    if (!isOpen(assigned)) return assigned;
    general ??= anywhere();
    return merge(view.engine, [assigned, general]);
  });
}

/** The assignments and the parameter whose value a name may hold. */
export function definitionsReaching(module: Module, node: Name): AssignedNode[] | undefined {
  const value = valueOfName(module, node);
  const values = new Set(value && [value]);
  for (const each of values)
    for (const input of inputsOf(each)) if (values.size < Limit.observedFlow) values.add(input);
  const definitions = [...values].flatMap((each) => definitionAt(each) ?? []);
  return definitions.length > 0 ? definitions : undefined;
}

/** `source` gives what an assignment stores; or with none, what the place held before the function began. */
export function observeValue(
  { engine }: View,
  module: Module,
  last: FlowValue,
  source: (definition: AssignedNode | undefined) => Type,
): Type {
  const known = new Map<FlowValue, Type>();
  const typeOf = (value: FlowValue): Type => {
    let type = known.get(value);
    if (type || known.size >= Limit.observedFlow) return type ?? engine.types.never;
    // Going round a loop again adds nothing.
    known.set(value, engine.types.never);
    const inputs = inputsOf(value);
    type = inputs.length > 0 ? unionOf(engine, inputs.map(typeOf)) : source(definitionAt(value));
    const isTest = value.point.kind === 'test' || value.point.kind === 'impliedElse';
    if (isTest && type.kind !== 'never') type = narrowByCondition(engine, module.frame, value, type);
    known.set(value, type);
    return type;
  };
  return typeOf(last);
}

function valueOfName({ bound }: Module, node: Name): FlowValue | undefined {
  const place = placeOfName(bound.scopeAround(node), node.name, bound.lookUpFrom(node, node.name));
  const point = bound.pointAt(node);
  return place && point.kind !== 'unreachable' ? valueAt(place, point) : undefined;
}

function definitionAt({ place, point }: FlowValue): AssignedNode | undefined {
  return point.kind === 'assign' && point.places[0] === place ? point.node : undefined;
}

function inputsOf(value: FlowValue): FlowValue[] {
  const { place, point } = value;
  switch (point.kind) {
    case 'start':
    case 'unreachable':
    case 'unbind':
    case 'assign':
      return [];
    case 'join':
      return point.inputs.map((input) => valueAt(place, input));
    case 'loop':
      return [valueBefore(value), ...point.inputs.map((input) => valueAt(place, input))];
    case 'caught':
      return valuesRaisedWith(value);
    default:
      return [valueBefore(value)];
  }
}
