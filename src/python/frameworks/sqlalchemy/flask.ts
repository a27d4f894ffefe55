/** Flask-SQLAlchemy: the classes that its `db` passes on, and the class of a model's `query`. */

import { typeSpelledBy } from '../../infer/annotations/spelling.js';
import { bareClassObject } from '../../infer/classes/generics.js';
import type { Member } from '../../infer/classes/members.js';
import { writtenMemberOf } from '../../infer/classes/members.js';
import { classNodeOf } from '../../infer/classes/source.js';
import { operandTypeOf } from '../../infer/expressions/expression.js';
import { exportedNames, exportedSymbol } from '../../infer/names/lookup.js';
import type { MemberMaker, MemberMakers } from '../../infer/synthesis/methods.js';
import type { Engine } from '../../program/engine.js';
import { isMentioned } from '../../program/surveys.js';
import type { Handle } from '../../types/handle.js';
import type { Type } from '../../types/type.js';
import { handleIn, moduleNamed } from '../library.js';
import { ANY_MEMBER, attribute } from '../making.js';
import { inheritedValueOf } from '../source.js';

/** `db.Column` and `db.String` are SQLAlchemy's own, by way of a `__getattr__`. */
export function extensionMembers(engine: Engine, cls: Handle): MemberMakers | undefined {
  const library = cls.fullName === 'flask_sqlalchemy.extension.SQLAlchemy' && moduleNamed(engine, 'sqlalchemy');
  if (!library) return undefined;
  const passedOn = (name: string): Member | undefined => {
    const named = writtenMemberOf(engine, cls, name) ? undefined : handleIn(engine, library, name);
    return named && classNodeOf(engine, named)
      ? attribute(engine, cls, name, bareClassObject(engine, named), { origin: exportedSymbol(engine, library, name) })
      : undefined;
  };
  const names = [...exportedNames(engine, library)].filter((name) => /^[A-Z]/.test(name));
  return new Map(names.map((name) => [name, () => passedOn(name)]));
}

/** For a model that names a `query_class`, or inherits one from a mixin. */
export function queryMembers(engine: Engine, cls: Handle): [string, MemberMaker][] {
  const written = inheritedValueOf(engine, cls, 'query_class');
  if (!written || written.module.isLibrary || inheritedValueOf(engine, cls, 'query')?.module.isLibrary === false)
    return [];
  const query = (): Type =>
    typeSpelledBy(engine, operandTypeOf(engine, written.module.frame, written.node)) ?? engine.types.unknown;
  return [['query', () => attribute(engine, cls, 'query', query(), { standsAlone: true })]];
}

/** `SQLAlchemy(query_class=...)` gives all models another class of query. */
export function memberOfOtherQuery(engine: Engine, cls: Handle, name: string): Member | undefined {
  const mayExist =
    cls.fullName === 'flask_sqlalchemy.query.Query' && !name.startsWith('__') && isMentioned(engine, ['query_class=']);
  return mayExist ? ANY_MEMBER.find(engine, cls, name) : undefined;
}
