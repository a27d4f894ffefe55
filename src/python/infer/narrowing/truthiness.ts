/** What is left of a type where its value is true, and where it is false. */

import type { Engine } from '../../program/engine.js';
import { literalOf } from '../../types/construct.js';
import { isGradual, isInstanceOf, isNone, isObject, isVariadic } from '../../types/predicates.js';
import type { InstanceType, Type } from '../../types/type.js';
import { readSpecialMember } from '../classes/access.js';
import { tupleElementsOf } from '../classes/generics.js';
import { headerOf } from '../classes/header.js';
import { findMember } from '../classes/members.js';
import { typedDictOf } from '../typed-dicts/shape.js';
import { narrowEach } from './alternatives.js';

export function narrowToTruthy(engine: Engine, type: Type): Type {
  return narrowEach(engine, type, (member) => {
    if (member.kind !== 'instance') return member;
    if (isInstanceOf(member, 'builtins.bool') && member.detail === undefined) return literalOf(engine, member.of, true);
    return canBeTruthy(engine, member) ? member : undefined;
  });
}

export function narrowToFalsy(engine: Engine, type: Type): Type {
  return narrowEach(engine, type, (member) => {
    if (member.kind !== 'instance') return isGradual(member) ? member : undefined;
    const zero = member.detail === undefined ? zeroOf(member) : undefined;
    if (zero !== undefined) return literalOf(engine, member.of, zero);
    return canBeFalsy(engine, member) ? member : undefined;
  });
}

/** The only false value of a class that has literals. */
function zeroOf({ of: cls }: InstanceType): boolean | number | string | undefined {
  switch (cls.standardName) {
    case 'builtins.bool':
      return false;
    case 'builtins.int':
      return 0;
    case 'builtins.str':
    case 'builtins.bytes':
      return '';
    default:
      return undefined;
  }
}

function canBeTruthy(engine: Engine, instance: InstanceType): boolean {
  if (isNone(instance)) return false;
  if (zeroOf(instance) !== undefined) return instance.detail === undefined || Boolean(instance.detail);
  return tupleElementsOf(engine, instance)?.length !== 0 && declaredTruthOf(engine, instance) !== false;
}

/** A class with neither `__bool__` nor `__len__` is taken at its word, although a subclass could add them. */
function canBeFalsy(engine: Engine, instance: InstanceType): boolean {
  if (isNone(instance) || isObject(instance)) return true;
  if (zeroOf(instance) !== undefined) return !instance.detail;
  const { isProtocol, isTypedDict, hasUnknownBase } = headerOf(engine, instance.of);
  if (isProtocol || hasUnknownBase) return true;
  if (isTypedDict) return ![...(typedDictOf(engine, instance)?.items.values() ?? [])].some((item) => item.isRequired);
  if (findMember(engine, instance.of, '__bool__')) return declaredTruthOf(engine, instance) !== true;
  const elements = tupleElementsOf(engine, instance);
  return elements ? elements.every(isVariadic) : findMember(engine, instance.of, '__len__') !== undefined;
}

/** The literal that `__bool__` is declared to return. */
function declaredTruthOf(engine: Engine, instance: InstanceType): boolean | undefined {
  const method = readSpecialMember(engine, instance, '__bool__');
  const truth = method?.kind === 'function' ? method.of.returnType?.detail : undefined;
  return typeof truth === 'boolean' ? truth : undefined;
}
