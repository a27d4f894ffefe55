/** The type of each flow value: what was assigned, what a test leaves of it, or the union of the paths that meet. */

import type { AssignPoint, FlowValue } from '../../binding/flow.js';
import { valueAt, valueBefore, valuesRaisedWith } from '../../binding/flow-values.js';
import type { Engine } from '../../program/engine.js';
import type { Frame } from '../../program/frame.js';
import { importFrom } from '../../program/imports.js';
import { ask, type Query, suppose } from '../../program/query.js';
import { VALUES } from '../../program/subjects.js';
import type * as tree from '../../syntax/tree.js';
import type { Type } from '../../types/type.js';
import { unionOf } from '../../types/union.js';
import { unfold } from '../annotations/aliases.js';
import { TYPE_CYCLE } from '../cycles.js';
import { typeAfterAssignment } from '../declarations/assignment.js';
import { typeAfterDeclaration, typeOfSymbol } from '../declarations/symbol-type.js';
import { exportedSymbol, type Located, wildcardNames } from '../names/lookup.js';
import { narrowByCase } from '../narrowing/cases.js';
import { narrowByCondition } from '../narrowing/conditions.js';
import { withWholeEnums } from '../narrowing/literals.js';
import { isPassable } from './gates.js';
import { frameOfScope } from './outer-scopes.js';

/**
 * `start` is what the place holds where nothing in this flow has assigned it: the plain type of an attribute, or the
 * type that a name has further out. Without one, such paths add nothing.
 */
export function typeOfValue(engine: Engine, reader: Frame, value: FlowValue, start: Type | undefined): Type {
  const { place, point } = value;
  const frame = frameOfScope(reader, place.scope);
  switch (point.kind) {
    case 'start':
    case 'unreachable':
    case 'unbind':
      return start ?? engine.types.never;
    case 'assign':
      return (point.places[0] === place && assignedType(engine, frame, point)) || (start ?? engine.types.unknown);
    default:
      return ask(engine, VALUE, frame, value, start);
  }
}

/** The symbol that `from module import *` binds to a name. */
export function wildcardSymbolOf(
  engine: Engine,
  frame: Frame,
  node: tree.ImportFrom,
  name: string,
): Located | undefined {
  const { leadingDots, parts } = node.module;
  const source = importFrom(engine, frame.module, { leadingDots, nameParts: parts.map((part) => part.name) });
  return source && wildcardNames(engine, source).has(name) ? exportedSymbol(engine, source, name) : undefined;
}

const VALUE: Query<FlowValue, Type> = {
  name: 'value',
  compute: computeValue,
  about: VALUES,
  cycle: TYPE_CYCLE,
};

function computeValue(engine: Engine, frame: Frame, value: FlowValue, start: Type | undefined): Type {
  const { place, point } = value;
  const typeOf = (other: FlowValue): Type => typeOfValue(engine, frame, other, start);
  switch (point.kind) {
    case 'join':
      return typeAtJoin(engine, frame, value, typeOf);
    case 'loop':
      return typeAtLoop(engine, frame, value, typeOf);
    case 'caught':
      return unionOf(engine, valuesRaisedWith(value).map(typeOf));
    case 'wildcard': {
      const imported = wildcardSymbolOf(engine, frame, point.node, place.name);
      if (!imported) return typeOf(valueBefore(value));
      return place.parent ? start! : typeOfSymbol(engine, imported.module.frame, imported.symbol);
    }
    default: {
      const type = unfold(engine, typeOf(valueBefore(value)));
      if (type.kind === 'never' || type === engine.types.pending) return type;
      if (point.kind === 'pattern') return narrowByCase(engine, frame, place, point, type);
      return narrowByCondition(engine, frame, value, type);
    }
  }
}

function assignedType(engine: Engine, frame: Frame, { node }: AssignPoint): Type | undefined {
  if (node.kind === 'Attribute' || node.kind === 'Subscript') return typeAfterAssignment(engine, frame, node);
  return typeAfterDeclaration(engine, frame, frame.module.bound.declarationAt(node)!);
}

type TypeOf = (value: FlowValue) => Type;

function typeAtJoin(engine: Engine, frame: Frame, { place, point }: FlowValue, typeOf: TypeOf): Type {
  const types = point.inputs.map((input) => typeOf(valueAt(place, input)));
  // Gates are costly, and matter only when the paths disagree.
  if (types.every((type) => type === types[0])) return types[0]!;
  const arriving = types.filter(
    (type, index) => type.kind !== 'never' && isPassable(engine, frame, point.previous!, point.inputs[index]!),
  );
  return withWholeEnums(engine, unionOf(engine, arriving));
}

function typeAtLoop(engine: Engine, frame: Frame, value: FlowValue, typeOf: TypeOf): Type {
  const { place, point } = value;
  let type = typeOf(valueBefore(value));
  if (type.kind !== 'never') suppose<Type>(engine, type, (earlier) => unionOf(engine, [earlier, type]));
  for (const input of point.inputs) {
    const wider = unionOf(engine, [type, typeOf(valueAt(place, input))]);
    if (wider !== type && isPassable(engine, frame, point, input)) type = wider;
  }
  return withWholeEnums(engine, type);
}
