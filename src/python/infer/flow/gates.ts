/** The points that types may show to be impassable: calls that never return, exhausted tests, swallowed exceptions. */

import type { FlowPoint, Place } from '../../binding/flow.js';
import { valueAt } from '../../binding/flow-values.js';
import type { Engine } from '../../program/engine.js';
import type { Frame } from '../../program/frame.js';
import { ask, type Query } from '../../program/query.js';
import { POINTS } from '../../program/subjects.js';
import type * as tree from '../../syntax/tree.js';
import { isInstanceOf } from '../../types/predicates.js';
import { membersOf } from '../../types/union.js';
import { readSpecialMember } from '../classes/access.js';
import { declaredTypeOfSymbol } from '../declarations/symbol-type.js';
import { operandTypeOf } from '../expressions/expression.js';
import { subjectTypeAfter } from '../narrowing/patterns.js';
import { Bound, boundnessAt } from './boundness.js';
import { awaitedResultOf, neverReturns } from './no-return.js';
import { frameOfScope } from './outer-scopes.js';
import { PASSABLE_CYCLE } from './passable-cycle.js';
import { typeOfValue } from './values.js';

/** Whether control that has come to `fork` can go on to `point`, every path to which passes `fork`. */
export function isPassable(engine: Engine, frame: Frame, fork: FlowPoint, point: FlowPoint): boolean {
  // A gate may come to stand where there is none now.
  if (!frame.invocation) engine.graph.read(frame.module.units.ofFlowAt(point));
  for (let gate = point.gate; gate && gate.id > fork.id; gate = gate.previous!.gate) {
    if (!isOpen(engine, frame, gate)) return false;
  }
  return true;
}

/** Whether control that has come to the point before a gate passes it. */
export function isOpen(engine: Engine, frame: Frame, gate: FlowPoint): boolean {
  return ask(engine, OPEN, frame, gate);
}

const OPEN: Query<FlowPoint, boolean> = {
  name: 'gate',
  compute: computeOpen,
  about: POINTS,
  cycle: PASSABLE_CYCLE,
};

function computeOpen(engine: Engine, frame: Frame, gate: FlowPoint): boolean {
  switch (gate.kind) {
    case 'join':
      return gate.inputs.some((input) => isPassable(engine, frame, gate.previous!, input));
    case 'call':
      return !neverReturns(engine, frame, gate.node);
    case 'swallowed':
      return gate.node.items.some(({ manager }) => swallowsExceptions(engine, frame, manager, gate.node));
    case 'unmatched':
      return subjectTypeAfter(engine, frame, gate.node).kind !== 'never';
    case 'impliedElse':
      // A declared `Item` that is tested for truth may well be a subclass that can be false.
      return gate.node.kind === 'Name' || !exhaustsDeclaredName(engine, frame, gate);
    default:
      return true;
  }
}

/** Whether a test leaves nothing of a variable. An inferred type is too weak a ground for calling code unreachable. */
export function exhaustsDeclaredName(engine: Engine, frame: Frame, test: FlowPoint): boolean {
  return test.places.some((place) => !place.parent && exhausts(engine, frame, place, test));
}

function exhausts(engine: Engine, frame: Frame, place: Place, test: FlowPoint): boolean {
  const symbol = frame.module.bound.lookUp(place.scope, place.name);
  const kind = symbol?.declarations[0]?.kind;
  if (!symbol || (kind !== 'variable' && kind !== 'parameter')) return false;
  const declared = declaredTypeOfSymbol(engine, frameOfScope(frame, symbol.scope), symbol);
  if (!declared) return false;
  const start = boundnessAt(engine, frame, place, test) === Bound.Always ? undefined : declared;
  const isNeverAt = (point: FlowPoint): boolean =>
    typeOfValue(engine, frame, valueAt(place, point), start).kind === 'never';
  return isNeverAt(test) && !isNeverAt(test.previous!);
}

/** By the typing specification, a context manager swallows exceptions if its `__exit__` is declared to return `bool`. */
export function swallowsExceptions(
  engine: Engine,
  frame: Frame,
  manager: tree.Expression,
  { isAsync }: tree.With,
): boolean {
  return membersOf(operandTypeOf(engine, frame, manager)).some((member) => {
    const exit = readSpecialMember(engine, member, isAsync ? '__aexit__' : '__exit__');
    const declared = exit?.kind === 'function' ? exit.of.returnType : undefined;
    const result = declared && isAsync ? awaitedResultOf(declared) : declared;
    return result !== undefined && isInstanceOf(result, 'builtins.bool') && result.detail !== false;
  });
}
