/** Whether a name has been given a value, by its own flow, on the paths to a point. */

import type { FlowPoint, FlowValue, Place } from '../../binding/flow.js';
import { dominates, valueAt, valueBefore, valuesRaisedWith } from '../../binding/flow-values.js';
import type { Engine } from '../../program/engine.js';
import type { Frame } from '../../program/frame.js';
import { ask, type Query } from '../../program/query.js';
import { VALUES } from '../../program/subjects.js';
import type { For, Span } from '../../syntax/tree.js';
import { walk } from '../../syntax/walk.js';
import { isVariadic } from '../../types/predicates.js';
import { membersOf } from '../../types/union.js';
import { tupleElementsOf } from '../classes/generics.js';
import { operandTypeOf } from '../expressions/expression.js';
import { isPassable } from './gates.js';
import { frameOfScope } from './outer-scopes.js';
import { wildcardSymbolOf } from './values.js';

/** A set of two bits: some path binds the name, and some path does not. */
export const Bound = { Always: 1, Never: 2, Sometimes: 3 } as const;

const NO_PATH = 0;

export function boundnessAt(engine: Engine, frame: Frame, place: Place, point: FlowPoint): number {
  const value = valueAt(place, point);
  if (value.point.kind === 'assign') return Bound.Always;
  const first = place.writes[0];
  if (!first && place.scope.flow.wildcards.length === 0) return Bound.Never;
  if (first && !place.isEverUnbound && dominates(first, point)) return Bound.Always;
  // Code that no path reaches deserves no complaint.
  return boundnessOf(engine, frameOfScope(frame, place.scope), value) || Bound.Always;
}

/** Whether a loop before `point` binds the name in its first round, and runs over a tuple that cannot be empty. */
export function isBoundByLoop(engine: Engine, frame: Frame, place: Place, point: FlowPoint): boolean {
  return (
    !place.isEverUnbound &&
    place.writes.some((write) => {
      const { loop } = write;
      if (loop?.node.kind !== 'For' || point.id <= loop.last!.id || !dominates(loop, point)) return false;
      if (!loop.inputs.every((input) => dominates(write, input)) || breaksBefore(loop.node, write.node)) return false;
      return membersOf(operandTypeOf(engine, frame, loop.node.iterable)).every((iterable) =>
        tupleElementsOf(engine, iterable)?.some((element) => !isVariadic(element)),
      );
    })
  );
}

function breaksBefore(loop: For, later: Span): boolean {
  let isFound = false;
  walk(loop, (node) => {
    isFound ||= node.kind === 'Break' && node.start < later.start;
    return node.start < later.start;
  });
  return isFound;
}

const BOUNDNESS: Query<FlowValue, number> = {
  name: 'boundness',
  compute: computeBoundness,
  about: VALUES,
  cycle: { seed: () => NO_PATH, revise: (_, supposed, computed) => supposed | computed },
};

function boundnessOf(engine: Engine, frame: Frame, value: FlowValue): number {
  switch (value.point.kind) {
    case 'assign':
      return Bound.Always;
    case 'start':
    case 'unbind':
      return Bound.Never;
    case 'unreachable':
      return NO_PATH;
    default:
      return ask(engine, BOUNDNESS, frame, value);
  }
}

function computeBoundness(engine: Engine, frame: Frame, value: FlowValue): number {
  const { place, point } = value;
  switch (point.kind) {
    case 'caught':
      return valuesRaisedWith(value).reduce((bits, raised) => bits | boundnessOf(engine, frame, raised), NO_PATH);
    case 'join':
    case 'loop': {
      const entry = point.kind === 'loop' ? boundnessOf(engine, frame, valueBefore(value)) : NO_PATH;
      const inputs = point.inputs.map((input) => boundnessOf(engine, frame, valueAt(place, input)));
      const all = inputs.reduce((a, b) => a | b, entry);
      if (all !== Bound.Sometimes || entry === all) return all;
      const fork = point.kind === 'loop' ? point : point.previous!;
      return inputs.reduce(
        (bits, next, index) =>
          next & ~bits && isPassable(engine, frame, fork, point.inputs[index]!) ? bits | next : bits,
        entry,
      );
    }
    case 'test':
    case 'impliedElse': {
      // A name that has passed a test has been read, and one complaint is enough.
      const before = boundnessOf(engine, frame, valueBefore(value));
      const isAlias = point.node.kind === 'Name' && point.node.name !== place.name;
      return before === Bound.Sometimes && point.isPositive && !isAlias ? Bound.Always : before;
    }
    default:
      if (point.kind === 'wildcard' && wildcardSymbolOf(engine, frame, point.node, place.name)) return Bound.Always;
      return boundnessOf(engine, frame, valueBefore(value));
  }
}
