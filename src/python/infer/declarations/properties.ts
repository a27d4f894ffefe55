/** The decorators that make a property, or add an accessor to one. */

import type { Engine } from '../../program/engine.js';
import type { Frame } from '../../program/frame.js';
import type { Expression, FunctionDef } from '../../syntax/tree.js';
import { overloadsOf, propertyOf } from '../../types/construct.js';
import { isFunctionLike, isGradual, signaturesOf } from '../../types/predicates.js';
import { hasTrait, Trait } from '../../types/signature.js';
import type { FunctionType, OverloadedType, Type } from '../../types/type.js';
import { callableOf } from '../calls/callable.js';
import { isSubclass } from '../classes/header.js';
import { findMember } from '../classes/members.js';
import type { Context } from '../context.js';
import { evaluationOf } from '../roots.js';
import { standardClass } from '../standard.js';
import { earlierDefinitionsOf, ownTypeOf } from './decorators.js';

const ACCESSORS = ['getter', 'setter', 'deleter'];

export function isAccessorDecorator(decorator: Expression): boolean {
  return decorator.kind === 'Attribute' && ACCESSORS.includes(decorator.member.name);
}

/** Undefined unless the decorator is `@property`, `@name.setter` or one of their kin. */
export function asProperty(
  { engine, frame }: Context,
  node: FunctionDef,
  decorator: Expression,
  accessor: Type,
): Type | undefined {
  const { never } = engine.types;
  const position = decorator.kind === 'Attribute' ? ACCESSORS.indexOf(decorator.member.name) : -1;
  if (decorator.kind === 'Attribute' && position >= 0) {
    const isOwnName = decorator.value.kind === 'Name' && decorator.value.name === node.name.name;
    const previous = isOwnName ? earlierDefinitionsOf(frame.module, node).at(-1) : undefined;
    const base = previous ? ownTypeOf(engine, frame.module, previous) : baseOfAccessor(engine, frame, decorator);
    if (base?.kind !== 'property') return previous && base && !isGradual(base) ? base : undefined;
    const [getter, setter, deleter] = base.args.with(position, afterOverloads(engine, base.args[position]!, accessor));
    return propertyOf(engine, base.of, [getter!, setter!, deleter!]);
  }
  const callee = evaluationOf(engine, frame, decorator).type;
  const cls = callee.kind === 'class' && callee.of.kind === 'instance' ? callee.of.of : undefined;
  if (!cls) return undefined;
  const isProperty =
    cls.standardName === 'types.DynamicClassAttribute' ||
    isSubclass(engine, cls, standardClass(engine, 'builtins.property'));
  const readsAsUsual = isProperty && findMember(engine, cls, '__get__')?.owner.standardName !== undefined;
  // Under `@property`, `@cache` leaves an object to call.
  const getter = readsAsUsual ? callableOf(engine, accessor) : undefined;
  return getter && propertyOf(engine, cls, [getter, never, never]);
}

/** A setter may have overloads, each under its own `@name.setter`. */
function afterOverloads(engine: Engine, earlier: Type, accessor: Type): Type {
  const isOverload = (type: Type): type is FunctionType | OverloadedType =>
    isFunctionLike(type) && hasTrait(signaturesOf(type)[0]!.of, Trait.Overload);
  if (!isOverload(earlier)) return accessor;
  return isOverload(accessor)
    ? overloadsOf(engine, [...signaturesOf(earlier), ...signaturesOf(accessor)])
    : overloadsOf(engine, signaturesOf(earlier), accessor);
}

function baseOfAccessor(engine: Engine, frame: Frame, decorator: Expression & { value: Expression }): Type | undefined {
  const { notes } = evaluationOf(engine, frame, decorator);
  return notes.flatMap((note) => (note.kind === 'computed' && note.node === decorator.value ? [note.type] : []))[0];
}
