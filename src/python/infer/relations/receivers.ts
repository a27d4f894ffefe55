/** Though it is not annotated, `self` takes only instances of its class. */

import type { Engine } from '../../program/engine.js';
import { instanceOf } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { asSelf } from '../../types/predicates.js';
import type { Parameter } from '../../types/signature.js';
import type { Type } from '../../types/type.js';
import { isLoose } from '../../types/union.js';
import { headerOf, isSubclass } from '../classes/header.js';
import { isAssignable, relate } from './assignable.js';
import type { Relation } from './relation.js';
import { tentatively } from './relation.js';

export function relateToUndeclared(relation: Relation, passed: Type, given: Parameter): boolean {
  const { engine, solver } = relation;
  const bounds = solver?.boundsOf(passed);
  const known = bounds ? bounds.lower : passed;
  if (known && refusesAsReceiver(engine, given, known)) return false;
  // In `map(str.strip, lines)`, the method is the first to say what the elements are.
  const own = known ? undefined : ownerOfReceiver(given);
  const isTelling = own && given.type.kind === 'instance' && !headerOf(engine, own).isProtocol;
  return (
    (isTelling && tentatively(relation, () => relate(relation, passed, given.type))) ||
    relate(relation, passed, engine.types.unknown)
  );
}

/** Only what surely is no instance: a value of a base may be one, and a protocol says what a mixin will be part of. */
export function refusesAsReceiver(engine: Engine, parameter: Parameter, value: Type): boolean {
  const cls = ownerOfReceiver(parameter);
  if (cls && value.kind === 'union' && !isLoose(value))
    return value.args.some((member) => refusesAsReceiver(engine, parameter, member));
  if (!cls || value.kind !== 'instance' || isSubclass(engine, value.of, cls) || isSubclass(engine, cls, value.of))
    return false;
  const { isProtocol, isTypedDict, hasUnknownBase } = headerOf(engine, value.of);
  if (isProtocol || isTypedDict || hasUnknownBase || headerOf(engine, cls).isProtocol) return false;
  return !isAssignable(engine, value, instanceOf(engine, cls));
}

function ownerOfReceiver({ name, type, defaultType }: Parameter): Handle | undefined {
  if (type.kind === 'instance') return name === 'self' && !defaultType ? type.of : undefined;
  return asSelf(type)?.of.declaration;
}
