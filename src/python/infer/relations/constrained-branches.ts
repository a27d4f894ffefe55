/** After `if isinstance(text, str):`, a `str` may stand where an `AnyStr` is declared. */

import { valueAt } from '../../binding/flow-values.js';
import { findPlace } from '../../binding/places.js';
import type { Engine } from '../../program/engine.js';
import type { Frame } from '../../program/frame.js';
import { enclosingFunction } from '../../syntax/enclosing.js';
import type { Expression, Node } from '../../syntax/tree.js';
import { walk } from '../../syntax/walk.js';
import { substitute, substitutionOf, typeVariablesIn } from '../../types/substitute.js';
import type { Type } from '../../types/type.js';
import { membersOf } from '../../types/union.js';
import { operandTypeOf } from '../expressions/expression.js';
import { typeOfValue } from '../flow/values.js';
import { isAssignable } from './assignable.js';
import { constraintsOf } from './bounds.js';

export function fitsOneConstraint(engine: Engine, frame: Frame, node: Node, given: Type, wanted: Type): boolean {
  return typeVariablesIn(engine, wanted).some((variable) => {
    const fitsAs = (constraint: Type): boolean =>
      isAssignable(engine, given, substitute(engine, wanted, substitutionOf([variable], [constraint])));
    const constraints = constraintsOf(engine, variable);
    if (!constraints.some(fitsAs)) return false;
    return testedValuesBefore(node).some((value) => {
      const left = casesLeftOf(engine, frame, value, node).filter((each) => each.origin === variable);
      return (
        left.length > 0 &&
        left.every((each) =>
          constraints.some((constraint) => fitsAs(constraint) && isAssignable(engine, each, constraint)),
        )
      );
    });
  });
}

/** What the tests on the way to `node` leave of a value. */
function casesLeftOf(engine: Engine, frame: Frame, value: Expression, node: Node): readonly Type[] {
  const { bound } = frame.module;
  const place = findPlace(bound.scopeAround(node), value);
  return place
    ? membersOf(typeOfValue(engine, frame, valueAt(place, bound.pointAt(node)), operandTypeOf(engine, frame, value)))
    : [];
}

function testedValuesBefore(node: Node): Expression[] {
  const values: Expression[] = [];
  walk(enclosingFunction(node) ?? node, (part) => {
    if (part.kind === 'Match') values.push(part.subject);
    else if (
      part.kind === 'Call' &&
      part.callee.kind === 'Name' &&
      /^(?:isinstance|type)$/.test(part.callee.name) &&
      part.args[0]
    )
      values.push(part.args[0].value);
    return part.start < node.start;
  });
  return values;
}
