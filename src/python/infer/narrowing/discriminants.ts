/** Telling the members of a union apart by a field: `shape.kind`, `event["type"]` or `result[0]`. */
import { constantIndexOf } from '../../binding/places.js';
import type { Engine } from '../../program/engine.js';
import type * as tree from '../../syntax/tree.js';
import { isVariadic } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { readMember } from '../classes/access.js';
import { tupleElementsOf } from '../classes/generics.js';
import { headerOf } from '../classes/header.js';
import { findMember } from '../classes/members.js';
import { typedDictOf } from '../typed-dicts/shape.js';
import { keepEach } from './alternatives.js';

/** Keeps the members of `type` whose field, as `access` reads it, has a type that `isPossible` accepts. */
export function narrowByField(
  engine: Engine,
  type: Type,
  access: tree.Attribute | tree.Subscript,
  isPossible: (field: Type) => boolean,
): Type {
  return keepEach(engine, type, (member) => {
    const field = access.kind === 'Attribute' ? attributeOf(engine, member, access) : itemOf(engine, member, access);
    return !field || field.kind === 'never' || isPossible(field);
  });
}

/** An inferred attribute tells nothing: other code may store something else there. */
function attributeOf(engine: Engine, owner: Type, { member: { name } }: tree.Attribute): Type | undefined {
  const instance = owner.kind === 'class' ? owner.of : owner;
  const member = instance.kind === 'instance' ? findMember(engine, instance.of, name) : undefined;
  return member && (member.isDeclared || !member.isVariable) ? readMember(engine, owner, name) : undefined;
}

function itemOf(engine: Engine, owner: Type, access: tree.Subscript): Type | undefined {
  const index = constantIndexOf(access);
  if (owner.kind !== 'instance' || index === undefined) return undefined;
  if (typeof index === 'string') {
    return headerOf(engine, owner.of).isTypedDict ? typedDictOf(engine, owner)?.items.get(index)?.type : undefined;
  }
  const elements = tupleElementsOf(engine, owner);
  return elements?.some(isVariadic) ? undefined : elements?.at(index);
}
