/** Whether a key that a TypedDict does not require is known to be there. */
import type { FlowValue } from '../../binding/flow.js';
import { valueAt, valueBefore, valuesRaisedWith } from '../../binding/flow-values.js';
import { constantIndexOf, findPlace } from '../../binding/places.js';
import type { Engine } from '../../program/engine.js';
import type { Frame } from '../../program/frame.js';
import { step } from '../../program/query.js';
import type * as tree from '../../syntax/tree.js';
import { isPassable } from './gates.js';
import { frameOfScope } from './outer-scopes.js';
import { pointOfPath } from './reference.js';

/** True if every path to `record["key"]` has tested for the key, stored it, or assigned a display that has it. */
export function isKeyPresent(engine: Engine, reader: Frame, node: tree.Subscript): boolean {
  const { bound } = reader.module;
  const scope = bound.scopeAround(node);
  const key = constantIndexOf(node);
  const item = findPlace(scope, node);
  const place = item ?? findPlace(scope, node.value);
  if (!place || typeof key !== 'string') return isGuardedByVariableKey(node);

  const frame = frameOfScope(reader, scope);
  const container = item ? item.parent : place;
  const pending = new Set([valueAt(place, pointOfPath(frame, node))]);
  for (const value of pending) {
    step(engine);
    const { point } = value;
    if (point.kind === 'start' || point.kind === 'unbind') return false;
    if (point.kind === 'assign') {
      const written = point.places[0];
      if (written !== item && !(written === container && assignsKey(point.node, key))) return false;
    } else if (point.kind !== 'unreachable' && !(item && showsPresence(value, key))) {
      for (const source of sourcesOf(engine, frame, value)) pending.add(source);
    }
  }
  return true;
}

function sourcesOf(engine: Engine, frame: Frame, value: FlowValue): FlowValue[] {
  const { place, point } = value;
  if (point.kind === 'caught') return valuesRaisedWith(value);
  const arriving = point.inputs.filter((input) => isPassable(engine, frame, point.previous!, input));
  const sources = arriving.map((input) => valueAt(place, input));
  return point.kind === 'join' ? sources : [valueBefore(value), ...sources];
}

function showsPresence({ point }: FlowValue, key: string): boolean {
  if (point.node.kind !== 'Compare') return false;
  const [left] = point.node.operands;
  return (
    left?.kind === 'String' && left.value === key && point.node.operators[0] === (point.isPositive ? 'in' : 'not in')
  );
}

function assignsKey({ parent }: tree.Node, key: string): boolean {
  const value = parent?.kind === 'Assign' || parent?.kind === 'AnnotatedAssign' ? parent.value : undefined;
  if (value?.kind === 'Call') return value.args.some(({ name }) => name?.name === key);
  return (
    value?.kind === 'Dict' && value.entries.some((entry) => entry.key?.kind === 'String' && entry.key.value === key)
  );
}

/** `record[key]` directly under `if key in record`. */
function isGuardedByVariableKey({ value, index, parent }: tree.Subscript): boolean {
  const isSameName = (a: tree.Expression | undefined, b: tree.Expression): boolean =>
    a?.kind === 'Name' && b.kind === 'Name' && a.name === b.name;
  for (let holder = parent; holder && holder.kind !== 'FunctionDef'; holder = holder.parent) {
    const test = holder.kind === 'IfBranch' ? holder.test : undefined;
    if (test?.kind !== 'Compare' || test.operators[0] !== 'in') continue;
    if (isSameName(test.operands[0], index) && isSameName(test.operands[1], value)) return true;
  }
  return false;
}
