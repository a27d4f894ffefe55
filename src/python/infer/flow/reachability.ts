/** Whether code can run, given the types. */

import type { FlowPoint } from '../../binding/flow.js';
import type { Engine } from '../../program/engine.js';
import type { Frame } from '../../program/frame.js';
import { ask, type Query } from '../../program/query.js';
import { POINTS } from '../../program/subjects.js';
import type * as tree from '../../syntax/tree.js';
import { exhaustsDeclaredName, isOpen } from './gates.js';
import { frameOfScope } from './outer-scopes.js';
import { PASSABLE_CYCLE } from './passable-cycle.js';

/** Whether a statement or an expression can run once the body that holds it has begun. */
export function isReachable(engine: Engine, frame: Frame, node: tree.Node): boolean {
  const { bound } = frame.module;
  if (bound.isRuledOut(node)) return false;
  return reaches(engine, frameOfScope(frame, bound.scopeAround(node)), bound.pointAt(node));
}

/** Whether a function can end without `return` or `raise`. */
export function canFallOffEnd(engine: Engine, frame: Frame, node: tree.FunctionDef): boolean {
  const scope = frame.module.bound.scopeInside(node);
  return reaches(engine, frameOfScope(frame, scope), scope.flow.end);
}

const REACHED: Query<FlowPoint, boolean> = {
  name: 'reached',
  compute: computeReached,
  about: POINTS,
  cycle: PASSABLE_CYCLE,
};

function reaches(engine: Engine, frame: Frame, point: FlowPoint): boolean {
  if (point.remoteness > 0 || !point.previous) return point.remoteness === 0;
  // Each point asks about the one before it, so one mark would spread over all the code that follows.
  const { marks } = engine.runner;
  const isReached = ask(engine, REACHED, frame, point);
  engine.runner.marks = marks;
  return isReached;
}

function computeReached(engine: Engine, frame: Frame, point: FlowPoint): boolean {
  if (point.kind === 'join') return point.inputs.some((input) => reaches(engine, frame, input));
  if (!reaches(engine, frame, point.previous!)) return false;
  const narrows =
    point.kind === 'test' || point.kind === 'impliedElse' || (point.kind === 'pattern' && !point.isPositive);
  if (narrows) return !exhaustsDeclaredName(engine, frame, point);
  return point.gate !== point || isOpen(engine, frame, point);
}
