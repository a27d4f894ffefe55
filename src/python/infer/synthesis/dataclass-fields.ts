/** The fields of a dataclass: those of its body, and those that it inherits. */

import type { Engine } from '../../program/engine.js';
import { handleOfNode, moduleOf } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import { ask, type Query } from '../../program/query.js';
import { CLASS_CONTENTS } from '../../program/subjects.js';
import { classOfMethod } from '../../syntax/enclosing.js';
import { booleanOf, keywordArgument } from '../../syntax/idioms.js';
import type { Attribute, Call, Expression, Name } from '../../syntax/tree.js';
import { functionOf } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { isFunctionLike, isInstanceOf, signaturesOf } from '../../types/predicates.js';
import { isPositional, parameter } from '../../types/signature.js';
import type { FunctionType, Type } from '../../types/type.js';
import { unionOf, widenLiterals } from '../../types/union.js';
import { annotationOf } from '../annotations/annotation.js';
import { calledSignaturesOf } from '../answers.js';
import { tryCall } from '../calls/call.js';
import { callableOf } from '../calls/callable.js';
import { readSpecialMember } from '../classes/access.js';
import { headerOf } from '../classes/header.js';
import { type AnnotatedName, annotatedNamesOf, defaultTypeOf, staticStringOf } from '../classes/source.js';
import { cycleWithFallback } from '../cycles.js';
import { typeOfSymbol } from '../declarations/symbol-type.js';
import { operandTypeOf } from '../expressions/expression.js';
import { frameworkOf } from '../framework.js';
import { type DataclassOptions, dataclassOptionsOf, specifierNameOf } from './dataclass-options.js';
import { freeTypeVariable, inheritFrom } from './methods.js';

export interface DataclassField {
  readonly name: string;
  readonly owner: Handle;
  readonly source: Omit<AnnotatedName, 'annotation'> & { readonly annotation?: Expression };
  /** A `ClassVar` is no field, but it removes an inherited one. */
  readonly role: 'field' | 'initOnly' | 'classVariable';
  /** The name of its parameter in `__init__`: its alias, if it has one. */
  readonly parameterName: string;
  /** What `__init__` takes for it, which a converter or a descriptor makes differ from the annotation. */
  readonly inputType: Type;
  readonly defaultType: Type | undefined;
  readonly isInInit: boolean;
  readonly isKeywordOnly: boolean;
  readonly hasConverter: boolean;
}

/** All fields, inherited ones first, in terms of the class's own type parameters. */
export function dataclassFieldsOf(engine: Engine, cls: Handle): DataclassField[] {
  const fields = new Map<string, DataclassField>();
  for (const ancestor of headerOf(engine, cls).mro.toReversed()) {
    const options = dataclassOptionsOf(engine, ancestor.of);
    if (!options) continue;
    const inherit = inheritFrom(engine, cls, ancestor);
    for (const field of ownFieldsOf(engine, ancestor.of)) {
      if (options.movesOverrides) fields.delete(field.name);
      const defaultType = field.defaultType ?? inheritedDefault(field, fields.get(field.name));
      fields.set(field.name, { ...field, inputType: inherit(field.inputType), defaultType });
    }
  }
  return [...fields.values()].filter((field) => field.role !== 'classVariable');
}

/** A bare `x: int` finds the class attribute of a base, and takes it as its default. */
function inheritedDefault(field: DataclassField, overridden: DataclassField | undefined): Type | undefined {
  return field.source.value ? undefined : overridden?.defaultType;
}

export function ownFieldsOf(engine: Engine, cls: Handle): readonly DataclassField[] {
  return ask(engine, OWN_FIELDS, moduleOf(cls).frame, cls);
}

const OWN_FIELDS: Query<Handle, readonly DataclassField[]> = {
  name: 'dataclass fields',
  compute: (engine, _, cls) => readFields(engine, cls),
  about: CLASS_CONTENTS,
  cycle: cycleWithFallback<readonly DataclassField[]>(() => []),
};

function readFields(engine: Engine, cls: Handle): readonly DataclassField[] {
  let options = dataclassOptionsOf(engine, cls);
  if (!options) return [];
  const fields: DataclassField[] = [];
  for (const source of annotatedNamesOf(engine, cls)) {
    const { type, qualifiers } = annotationOf(engine, moduleOf(cls), source.annotation);
    if (isInstanceOf(type, 'dataclasses.KW_ONLY')) options = { ...options, keywordOnly: true };
    else if (!qualifiers.has('TypeAlias')) fields.push(readField(engine, cls, source, options));
  }
  return frameworkOf(engine, options.transformer)?.dataclasses?.fields(engine, cls, fields) ?? fields;
}

function readField(engine: Engine, owner: Handle, source: AnnotatedName, options: DataclassOptions): DataclassField {
  const module = moduleOf(owner);
  const { type, qualifiers, isBare } = annotationOf(engine, module, source.annotation);
  const declared = isBare ? widenLiterals(engine, typeOfSymbol(engine, module.frame, source.symbol)) : type;
  const role = qualifiers.has('ClassVar') ? 'classVariable' : qualifiers.has('InitVar') ? 'initOnly' : 'field';
  const { name, value } = source;
  const field: DataclassField = {
    name,
    owner,
    source,
    role,
    parameterName: name,
    inputType: role === 'field' ? (descriptorInputOf(engine, declared) ?? declared) : declared,
    defaultType: value && defaultTypeOf(engine, module, value),
    isInInit: true,
    isKeywordOnly: options.keywordOnly,
    hasConverter: false,
  };
  const isSpecified = value?.kind === 'Call' && isFieldSpecifier(engine, module, value, options);
  return isSpecified ? specifiedBy(engine, field, value, declared) : field;
}

export function isFieldSpecifier(engine: Engine, module: Module, call: Call, options: DataclassOptions): boolean {
  const name = specifierNameOf(operandTypeOf(engine, module.frame, call.callee));
  return name !== undefined && options.fieldSpecifiers.includes(name);
}

/** Applies the arguments of `field(...)` or its like. */
export function specifiedBy(engine: Engine, field: DataclassField, call: Call, declared: Type): DataclassField {
  const module = moduleOf(field.owner);
  const given = (name: string): Expression | undefined => keywordArgument(call.args, name);
  const defaultValue = given('default');
  const factoryDefault = (given('default_factory') ?? given('factory')) && engine.types.any;
  const converter = given('converter');
  return {
    ...field,
    parameterName: staticStringOf(engine, module, given('alias')) ?? field.name,
    inputType: converter ? inputOfConverter(engine, module, converter, declared) : field.inputType,
    defaultType: defaultValue ? defaultTypeOf(engine, module, defaultValue) : factoryDefault,
    isInInit: flagOf(engine, module, call, 'init') ?? true,
    isKeywordOnly: flagOf(engine, module, call, 'kw_only') ?? field.isKeywordOnly,
    hasConverter: converter !== undefined,
  };
}

/** A flag that the call gives, or else that the specifier's signature implies, as `init: Literal[False] = False` does. */
function flagOf(engine: Engine, module: Module, call: Call, name: string): boolean | undefined {
  const given = keywordArgument(call.args, name);
  if (given) return booleanOf(given);

  const callable = callableOf(engine, operandTypeOf(engine, module.frame, call.callee));
  const implied = new Set(callable && signaturesOf(callable).map((signature) => impliedFlag(signature, name)));
  if (implied.size <= 1) return [...implied][0];
  const called = calledSignaturesOf(engine, module, call)[0];
  return called && impliedFlag(called, name);
}

function impliedFlag(signature: FunctionType, name: string): boolean | undefined {
  const flag = signature.of.parameters.find((each) => each.name === name);
  // `kw_only: bool = False` leaves it to the class, as not giving it does.
  const byDefault = name === 'kw_only' ? flag?.defaultType?.detail || undefined : flag?.defaultType?.detail;
  return [flag?.type.detail, byDefault].find((value) => typeof value === 'boolean');
}

/** What `__set__` takes, if the type is a data descriptor. */
function descriptorInputOf(engine: Engine, type: Type): Type | undefined {
  if (type.kind !== 'instance' || type.of.standardName) return undefined;
  const setter = readSpecialMember(engine, type, '__set__');
  if (!setter || !isFunctionLike(setter)) return undefined;
  const inputs = signaturesOf(setter).flatMap(({ of }) => of.parameters.filter(isPositional)[1]?.type ?? []);
  return inputs.length > 0 ? unionOf(engine, inputs) : undefined;
}

/** Each `S` for which one of the converter's signatures is a `Callable[[S], output]`. */
function inputOfConverter(engine: Engine, module: Module, converter: Expression, output: Type): Type {
  const callable = callableOf(engine, operandTypeOf(engine, module.frame, converter));
  if (!callable) return engine.types.unknown;

  const input = freeTypeVariable(engine);
  const wanted = functionOf(engine, { parameters: [parameter('positionalOnly', '', input)], returnType: output });
  const solver = functionOf(engine, {
    parameters: [parameter('positionalOnly', '', wanted)],
    returnType: input,
    typeParameters: [input],
  });
  const inputs = signaturesOf(callable).flatMap((signature) => tryCall(engine, solver, [signature]) ?? []);
  return inputs.length > 0 ? unionOf(engine, inputs) : engine.types.unknown;
}

/** Whether a decorator is one that a field lends to the methods of its class, as `@size.validator` is. */
export function isFieldDecorator(engine: Engine, module: Module, { parent, value, member }: Attribute): boolean {
  const holder = parent?.kind === 'FunctionDef' && value.kind === 'Name' ? classOfMethod(parent) : undefined;
  if (!holder || holder.decorators.length === 0) return false;
  const cls = handleOfNode(module, holder);
  const rules = frameworkOf(engine, dataclassOptionsOf(engine, cls)?.transformer)?.dataclasses;
  if (!rules?.fieldDecorators?.includes(member.name)) return false;
  return ownFieldsOf(engine, cls).some(
    ({ name, source }) => name === (value as Name).name && source.value?.kind === 'Call',
  );
}
