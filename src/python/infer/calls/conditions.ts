/** Calls on a value of a constrained type variable, which are made once for each constraint. */

import type { Engine } from '../../program/engine.js';
import { withOrigin } from '../../types/construct.js';
import type { Type } from '../../types/type.js';
import { mapUnion, membersOf } from '../../types/union.js';
import { upperBoundOf } from '../annotations/type-variables.js';
import { constraintsOf } from '../relations/bounds.js';
import type { Actual } from './site.js';

/** Once one `AnyStr` is taken to be a `str`, so are the others. */
export function underSameCondition(engine: Engine, actuals: readonly Actual[], chosen: Type): readonly Actual[] {
  const variable = chosen.origin;
  if (!variable || constraintsOf(engine, variable).length === 0) return actuals;
  const constraint = membersOf(upperBoundOf(engine, variable)).find((one) => one.of === chosen.of) ?? chosen;
  const narrow = (member: Type): Type | undefined => {
    if (member === variable) return constraint;
    return member.origin === variable && member.of !== chosen.of ? undefined : member;
  };
  return actuals.map((actual) => {
    const type = actual.type && mapUnion(engine, actual.type, narrow);
    return type === actual.type ? actual : { ...actual, type };
  });
}

/** What is returned for the `str` case of an `AnyStr` is an `AnyStr`, if it is a `str`. */
export function conditioned(engine: Engine, result: Type, chosen: Type): Type {
  const variable = chosen.origin;
  if (!variable || constraintsOf(engine, variable).length === 0) return result;
  return mapUnion(engine, result, (member) =>
    member.of === chosen.of ? withOrigin(engine, member, variable) : member,
  );
}
