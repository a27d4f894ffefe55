/** Named tuples, whether written as a class, as `NamedTuple(...)` or as `namedtuple(...)`. */

import type { Engine } from '../../program/engine.js';
import { moduleOf } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import { argumentAt, booleanOf, elementsOf, keywordArgument } from '../../syntax/idioms.js';
import type { Call, Expression } from '../../syntax/tree.js';
import { repeated, selfTypeOf } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { isTuple, isVariadic } from '../../types/predicates.js';
import { parameter, Trait } from '../../types/signature.js';
import type { Type } from '../../types/type.js';
import { annotationOf } from '../annotations/annotation.js';
import { headerOf } from '../classes/header.js';
import { findMember, genericTypeOf, type Member, synthesizedMember } from '../classes/members.js';
import { annotatedNamesOf, defaultTypeOf, factoryCallOf, nameListOf, staticStringOf } from '../classes/source.js';
import { operandTypeOf } from '../expressions/expression.js';
import { noneType } from '../standard.js';
import {
  acceptingAnything,
  inheritFrom,
  type MemberMaker,
  type MemberMakers,
  matchArguments,
  method,
  readOnlyMember,
} from './methods.js';

export interface NamedTupleField {
  readonly name: string;
  readonly annotation: Expression | undefined;
  /** The default's expression, or `true` where only its presence is known. */
  readonly defaultValue: Expression | boolean;
}

/** The tuple's elements, in terms of the class's own type parameters. */
export function namedTupleElementsOf(engine: Engine, cls: Handle): readonly Type[] {
  const definition = headerOf(engine, cls).mro.find(({ of }) => definesNamedTuple(engine, of));
  const fields = definition && namedTupleFieldsOf(engine, definition.of);
  if (!fields) return [repeated(engine, engine.types.unknown)];
  const inherit = inheritFrom(engine, cls, definition);
  return fields.map((field) => inherit(typeOfField(engine, definition.of, field)));
}

/** False for a subclass of a named tuple, which adds no fields. */
export function definesNamedTuple(engine: Engine, cls: Handle): boolean {
  return headerOf(engine, cls).bases.some(({ of }) => of.standardName === 'typing.NamedTuple');
}

/** Undefined when a call computes its field names. */
export function namedTupleFieldsOf(engine: Engine, cls: Handle): readonly NamedTupleField[] | undefined {
  const call = factoryCallOf(engine, cls);
  if (!call) {
    return annotatedNamesOf(engine, cls).map(({ name, annotation, value }) => ({
      name,
      annotation,
      defaultValue: value ?? false,
    }));
  }
  const module = moduleOf(cls);
  const isTyped = operandTypeOf(engine, module.frame, call.callee).kind === 'class';
  return isTyped ? typedFields(engine, module, call) : untypedFields(engine, module, call);
}

export function namedTupleMembers(engine: Engine, cls: Handle): MemberMakers {
  const makers = new Map<string, MemberMaker>();
  if (!definesNamedTuple(engine, cls)) return makers;
  makers.set('__init__', () => method(engine, cls, '__init__', acceptingAnything(engine, noneType(engine))));

  const fields = namedTupleFieldsOf(engine, cls);
  if (!fields) {
    makers.set('__new__', () => method(engine, cls, '__new__', acceptingAnything(engine, selfTypeOf(engine, cls))));
    makers.set('__getattr__', () =>
      method(engine, cls, '__getattr__', acceptingAnything(engine, engine.types.unknown)),
    );
    return makers;
  }
  const names = fields.map((field) => field.name);
  makers.set('__new__', () => constructorOf(engine, cls, fields));
  makers.set('__match_args__', () => matchArguments(engine, cls, names));
  for (const name of engine.target.version >= 313 ? ['_replace', '__replace__'] : ['_replace'])
    makers.set(name, () => replacer(engine, cls, name, fields));
  for (const field of fields) makers.set(field.name, () => fieldMember(engine, cls, field));
  return makers;
}

function typeOfField(engine: Engine, cls: Handle, { annotation }: NamedTupleField): Type {
  return annotation ? annotationOf(engine, moduleOf(cls), annotation).type : engine.types.unknown;
}

function fieldMember(engine: Engine, cls: Handle, field: NamedTupleField): Member {
  const traits = { isMethod: false, isVariable: true, isReadOnly: true };
  const written = readOnlyMember(engine, cls, field.name);
  return written ?? synthesizedMember(cls, field.name, typeOfField(engine, cls, field), traits);
}

function constructorOf(engine: Engine, cls: Handle, fields: readonly NamedTupleField[]): Member {
  const defaultOf = ({ defaultValue }: NamedTupleField): Type | undefined => {
    if (typeof defaultValue !== 'boolean') return defaultTypeOf(engine, moduleOf(cls), defaultValue);
    return defaultValue ? engine.types.any : undefined;
  };
  const parameters = fields.map((field) =>
    parameter('standard', field.name, typeOfField(engine, cls, field), defaultOf(field)),
  );
  return method(engine, cls, '__new__', { parameters, returnType: selfTypeOf(engine, cls) });
}

function replacer(engine: Engine, cls: Handle, name: string, fields: readonly NamedTupleField[]): Member {
  const parameters = fields.map((field) =>
    parameter('keywordOnly', field.name, typeOfField(engine, cls, field), engine.types.any),
  );
  // It is the stub's method, with exact parameters.
  const inherited = findMember(engine, cls, name, { after: cls });
  const general = inherited && genericTypeOf(engine, inherited);
  const declaration = general?.kind === 'function' ? general.of.declaration : undefined;
  const returnType = selfTypeOf(engine, cls);
  return method(engine, cls, name, { parameters, returnType, declaration, traits: Trait.Decorated });
}

/** `NamedTuple('P', [('x', int)])`, or the older `NamedTuple('P', x=int)`. */
function typedFields(engine: Engine, module: Module, call: Call): NamedTupleField[] | undefined {
  const rest = call.args.slice(1);
  if (rest.every((argument) => argument.name)) {
    return rest.map(({ name, value }) => ({ name: name!.name, annotation: value, defaultValue: false }));
  }
  const fields = elementsOf(rest[0]?.value)?.map((entry) => {
    const [key, annotation] = elementsOf(entry) ?? [];
    const name = staticStringOf(engine, module, key);
    return name === undefined ? undefined : { name, annotation, defaultValue: false };
  });
  return fields?.every((field) => field !== undefined) ? fields : undefined;
}

/** `namedtuple('P', 'x y', defaults=[0])`. */
function untypedFields(engine: Engine, module: Module, { args }: Call): NamedTupleField[] | undefined {
  const names = nameListOf(engine, module, argumentAt(args, 1, 'field_names'));
  if (!names) return undefined;
  const renames = booleanOf(keywordArgument(args, 'rename'));
  const firstDefault = names.length - countDefaults(engine, module, keywordArgument(args, 'defaults'));
  return names.map((name, index) => ({
    name: renames && fieldNameFault(names, index) ? `_${index}` : name,
    annotation: undefined,
    defaultValue: index >= firstDefault,
  }));
}

function countDefaults(engine: Engine, module: Module, defaults: Expression | undefined): number {
  if (!defaults || defaults.kind === 'Constant') return 0;
  const elements = elementsOf(defaults);
  if (elements) return elements.length;
  const type = operandTypeOf(engine, module.frame, defaults);
  return isTuple(type) && !type.args.some(isVariadic) ? type.args.length : Number.POSITIVE_INFINITY;
}

const KEYWORDS = new Set(
  `False None True and as assert async await break class continue def del elif else except finally for from global if
   import in is lambda nonlocal not or pass raise return try while with yield`.split(/\s+/),
);

/** Why Python refuses the field name at `index`, as the end of a sentence. */
export function fieldNameFault(names: readonly string[], index: number): string | undefined {
  const name = names[index]!;
  if (name.startsWith('_')) return 'starts with an underscore';
  if (KEYWORDS.has(name)) return 'is a keyword';
  if (!/^\p{XID_Start}\p{XID_Continue}*$/u.test(name)) return 'is not an identifier';
  return names.indexOf(name) < index ? 'is repeated' : undefined;
}
