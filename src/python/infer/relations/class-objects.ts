/** Assignability to `type[X]`, and what counts as a class. */

import type { Engine } from '../../program/engine.js';
import { classObject } from '../../types/construct.js';
import { isGradual, isInstanceOf, isObject } from '../../types/predicates.js';
import type { ClassType, Type, TypeVarType } from '../../types/type.js';
import { mapUnion } from '../../types/union.js';
import { valuesOfVariable } from '../classes/generics.js';
import { headerOf, isSubclass } from '../classes/header.js';
import { standardClass } from '../standard.js';
import { relate } from './assignable.js';
import { type Relation, refuse } from './relation.js';

export function relateToClass(relation: Relation, source: Type, target: ClassType): boolean {
  const { engine } = relation;
  if (source.kind === 'class') {
    if (isNewTypeItself(engine, source)) return refuse(relation, () => 'a NewType is not a class');
    if (isProtocolItself(engine, source) && target.detail === 'orSubclass' && isProtocolClass(engine, target)) {
      return refuse(relation, () => 'only a class that implements the protocol can stand for it');
    }
    return relate(relation, source.of, target.of);
  }
  if (source.kind !== 'instance') return false;
  if (source.origin && target.of.kind === 'typeVar' && source.origin.of === target.of.of) return true;
  if (isClassAtRunTime(engine, source)) return isGradual(target.of);
  if (isInstanceOf(source, 'builtins.type') || headerOf(engine, source.of).hasUnknownBase) {
    return relate(relation, engine.types.unknown, target.of);
  }
  if (!isSubclass(engine, source.of, standardClass(engine, 'builtins.type'))) return false;
  // An instance of a metaclass is some class, but no particular one.
  if (target.of.kind !== 'instance') return relate(relation, engine.types.unknown, target.of);
  return isObject(target.of);
}

function isProtocolClass(engine: Engine, cls: ClassType): boolean {
  return cls.of.kind === 'instance' && headerOf(engine, cls.of.of).isProtocol;
}

function isProtocolItself(engine: Engine, cls: ClassType): boolean {
  return cls.detail !== 'orSubclass' && isProtocolClass(engine, cls);
}

/** `type[T]` as the classes that it may be. */
export function widestClassOf(engine: Engine, variable: TypeVarType): Type {
  return mapUnion(engine, valuesOfVariable(engine, variable), (member) =>
    classObject(engine, member.kind === 'instance' || isGradual(member) ? member : engine.types.unknown),
  );
}

/** The special forms that are also classes: `isinstance(f, Callable)`, `issubclass(cls, Generic)`. */
export function isClassAtRunTime({ target }: Engine, { carries }: Type): boolean {
  if (carries?.kind !== 'instance') return carries?.kind === 'any';
  if (carries.of.standardName === 'typing.Union') return target.version >= 314;
  return /^typing\.(Callable|Generic|Protocol)$/.test(carries.of.standardName ?? '');
}

export function isNewTypeItself(engine: Engine, type: Type): boolean {
  if (type.kind !== 'class' || type.detail === 'orSubclass') return false;
  return type.of.kind === 'instance' && headerOf(engine, type.of.of).isNewType;
}
