/** The members that a dataclass gains. */

import type { Engine } from '../../program/engine.js';
import { selfTypeOf } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { type Parameter, parameter } from '../../types/signature.js';
import type { InstanceType, Type } from '../../types/type.js';
import { ORDERING_METHODS } from '../classes/comparisons.js';
import { selfInstanceOf } from '../classes/generics.js';
import { headerOf } from '../classes/header.js';
import { classScopeOf, findMember, type Member, specializeMember } from '../classes/members.js';
import { annotatedNamesOf } from '../classes/source.js';
import { boolType, homogeneousTuple, intType, noneType, standardInstance, strType } from '../standard.js';
import { type DataclassField, dataclassFieldsOf, ownFieldsOf } from './dataclass-fields.js';
import { type DataclassOptions, dataclassOptionsOf } from './dataclass-options.js';
import {
  acceptingAnything,
  classVariable,
  type MemberMaker,
  type MemberMakers,
  matchArguments,
  method,
  readOnlyMember,
  returningNone,
} from './methods.js';

export function dataclassMembers(engine: Engine, cls: Handle, options: DataclassOptions): MemberMakers {
  const makers = new Map<string, MemberMaker>();
  const written = classScopeOf(engine, cls)?.symbols;
  const addUnlessWritten = (name: string, make: MemberMaker): void => {
    if (!written?.has(name)) makers.set(name, make);
  };

  addUnlessWritten('__dataclass_fields__', () => fieldTable(engine, cls));
  addUnlessWritten('__hash__', () => hashMember(engine, cls, options));
  if (options.init) addUnlessWritten('__init__', () => initializer(engine, cls));
  if (options.matchArgs) addUnlessWritten('__match_args__', () => positionalNames(engine, cls));
  if (options.slots) addUnlessWritten('__slots__', () => slotTable(engine, cls));
  if (engine.target.version >= 313) addUnlessWritten('__replace__', () => replacer(engine, cls));
  if (options.order) for (const name of ORDERING_METHODS) addUnlessWritten(name, () => comparison(engine, cls, name));
  if (options.frozen) {
    for (const { name } of annotatedNamesOf(engine, cls)) makers.set(name, () => readOnlyMember(engine, cls, name));
  }
  return makers;
}

/** What may be assigned to a field that has a converter. */
export function converterInputOf(engine: Engine, instance: InstanceType, name: string): Type | undefined {
  const member = findMember(engine, instance.of, name);
  if (!member || !dataclassOptionsOf(engine, member.owner)?.isTransformed) return undefined;
  const field = ownFieldsOf(engine, member.owner).find((each) => each.name === name);
  return field?.hasConverter ? specializeMember(engine, member, field.inputType, instance) : undefined;
}

function initFieldsOf(engine: Engine, cls: Handle): DataclassField[] {
  return dataclassFieldsOf(engine, cls).filter((field) => field.isInInit);
}

function initializer(engine: Engine, cls: Handle): Member {
  // An unknown base may bring fields of its own.
  if (headerOf(engine, cls).hasUnknownBase) {
    return method(engine, cls, '__init__', acceptingAnything(engine, noneType(engine)));
  }
  const fields = initFieldsOf(engine, cls).sort((a, b) => Number(a.isKeywordOnly) - Number(b.isKeywordOnly));
  return method(engine, cls, '__init__', returningNone(engine, fields.map(parameterFor)));
}

function parameterFor({ isKeywordOnly, parameterName, inputType, defaultType }: DataclassField): Parameter {
  return parameter(isKeywordOnly ? 'keywordOnly' : 'standard', parameterName, inputType, defaultType);
}

/** What `dataclasses.replace` takes after an instance of the class, in terms of the class's own type parameters. */
export function replaceableFieldsOf(engine: Engine, cls: Handle): Parameter[] {
  return initFieldsOf(engine, cls).map((field) =>
    parameter('keywordOnly', field.parameterName, field.inputType, engine.types.any),
  );
}

function replacer(engine: Engine, cls: Handle): Member {
  const parameters = replaceableFieldsOf(engine, cls);
  return method(engine, cls, '__replace__', { parameters, returnType: selfTypeOf(engine, cls) });
}

function positionalNames(engine: Engine, cls: Handle): Member {
  const names = initFieldsOf(engine, cls).flatMap((field) => (field.isKeywordOnly ? [] : field.name));
  return matchArguments(engine, cls, names);
}

function comparison(engine: Engine, cls: Handle, name: string): Member {
  const parameters = [parameter('standard', 'other', selfInstanceOf(engine, cls))];
  return method(engine, cls, name, { parameters, returnType: boolType(engine) });
}

/** A class that compares by value is hashable only if it is frozen. Without `eq`, the inherited `__hash__` stands. */
function hashMember(engine: Engine, cls: Handle, { hash, eq, frozen }: DataclassOptions): Member | undefined {
  if (hash ?? (eq && frozen)) return method(engine, cls, '__hash__', { parameters: [], returnType: intType(engine) });
  return eq && hash === undefined ? classVariable(cls, '__hash__', noneType(engine)) : undefined;
}

function fieldTable(engine: Engine, cls: Handle): Member {
  const field = standardInstance(engine, 'dataclasses.Field', [engine.types.any]);
  const table = standardInstance(engine, 'builtins.dict', [strType(engine), field]);
  return classVariable(cls, '__dataclass_fields__', table);
}

function slotTable(engine: Engine, cls: Handle): Member {
  return classVariable(cls, '__slots__', homogeneousTuple(engine, strType(engine)));
}
