/** Calls that make a class: `NewType`, `namedtuple`, `NamedTuple`, `TypedDict`, `Enum`, `Sentinel` and `type`. */

import type { Engine } from '../../program/engine.js';
import { handleOf, handleOfCall, moduleOf } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import { argumentAt, assignedNameOf, elementsOf, keywordArgument } from '../../syntax/idioms.js';
import type { Argument, Call, Expression } from '../../syntax/tree.js';
import { literalOf } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { isFunctionLike, isInstanceOf, signaturesOf } from '../../types/predicates.js';
import type { InstanceType, Type } from '../../types/type.js';
import { bareClassObject, defaultInstanceOf, tupleElementsOf } from '../classes/generics.js';
import { headerOf } from '../classes/header.js';
import { classNodeOf } from '../classes/source.js';
import type { Context } from '../context.js';
import { entriesOfCall, ownEnumMembersOf } from '../enums/members.js';
import { inferAuto } from '../enums/values.js';
import { operandTypeOf } from '../expressions/expression.js';
import { resolveReference, standardNameOf } from '../names/resolve.js';
import { standardInstance } from '../standard.js';
import { TYPED_DICT_BASE } from '../typed-dicts/shape.js';
import { checkFactoryArguments } from './factory-arguments.js';
import { newTypeBaseOf } from './new-type.js';

export type FactoryKind = 'newType' | 'namedTuple' | 'typedDict' | 'enum' | 'sentinel' | 'type';

const FACTORIES: ReadonlyMap<string | undefined, FactoryKind> = new Map([
  ['typing.NewType', 'newType'],
  ['typing.NamedTuple', 'namedTuple'],
  ['collections.namedtuple', 'namedTuple'],
  ['typing.TypedDict', 'typedDict'],
  ['typing.Sentinel', 'sentinel'],
  ['typing.sentinel', 'sentinel'],
  ['builtins.sentinel', 'sentinel'],
  ['builtins.type', 'type'],
]);

/** The result of calling a factory or `auto`. Undefined for any other call, which is left untouched. */
export function inferFactoryCall(cx: Context, node: Call, callee: Type): Type | undefined {
  const { engine } = cx;
  const { module } = cx.frame;
  const declaration = declarationCalled(callee);
  if (declaration?.standardName === 'enum.auto') return inferAuto(cx, node);

  const kind = kindOfCall(engine, module, node, callee);
  if (!kind) return undefined;
  const cls = classMadeBy(module, node, kind);
  checkFactoryArguments(cx, node, kind, callee, cls);
  if (kind === 'sentinel') return literalOf(engine, cls, cls.name);
  return bareClassObject(engine, cls);
}

/** The type that `X` denotes after `X = call`, if that is the call of a factory. It infers nothing for other calls. */
export function factoryTypeOf(engine: Engine, module: Module, call: Call): InstanceType | undefined {
  const resolution = resolveReference(engine, module, call.callee);
  if (resolution?.kind !== 'declaration') return undefined;
  const kind = kindOfFactory(engine, module, call, handleOf(resolution.module, resolution.declaration));
  if (!kind) return undefined;
  const cls = classMadeBy(module, call, kind);
  return kind === 'sentinel' ? literalOf(engine, cls, cls.name) : defaultInstanceOf(engine, cls);
}

/** The class that binds the type variables of an annotation among the fields of `TypedDict(...)` or `NamedTuple(...)`. */
export function classDefinedWith(module: Module, annotation: Expression): Handle | undefined {
  const call = annotation.parent?.parent?.parent?.parent;
  return call?.kind === 'Call' && fieldAnnotationsOf(call).includes(annotation)
    ? classMadeBy(module, call, 'typedDict')
    : undefined;
}

export function fieldAnnotationsOf({ args }: Call): Expression[] {
  const fields = args[1]?.value;
  if (fields?.kind === 'Dict') return fields.entries.map(({ value }) => value);
  return elementsOf(fields)?.flatMap((pair) => elementsOf(pair)?.[1] ?? []) ?? [];
}

export function basesOfFactoryClass(engine: Engine, cls: Handle, call: Call): { bases: Type[]; kind: FactoryKind } {
  const module = moduleOf(cls);
  const callee = operandTypeOf(engine, module.frame, call.callee);
  const kind = FACTORIES.get(standardNameOf(engine, module, call.callee) ?? declarationCalled(callee)?.standardName);
  switch (kind) {
    case 'newType':
      return { kind, bases: [newTypeBaseOf(engine, module, call)] };
    case 'namedTuple':
      return { kind, bases: [standardInstance(engine, 'typing.NamedTuple')] };
    case 'typedDict':
      return { kind, bases: [standardInstance(engine, TYPED_DICT_BASE)] };
    case 'type':
      // The unknown base stands for the members of the namespace.
      return { kind, bases: [...basesGivenToType(engine, module, call), engine.types.unknown] };
    default: {
      const mixin = keywordArgument(call.args, 'type');
      const classes = mixin ? [operandTypeOf(engine, module.frame, mixin), callee] : [callee];
      const bases = classes.map((each) => (each.kind === 'class' ? each.of : engine.types.unknown));
      return { kind: kind ?? 'enum', bases };
    }
  }
}

function basesGivenToType(engine: Engine, module: Module, { args }: Call): Type[] {
  const classes = tupleElementsOf(engine, operandTypeOf(engine, module.frame, args[1]!.value)) ?? [];
  return classes.flatMap((each) => (each.kind === 'class' && each.of.kind === 'instance' ? each.of : []));
}

export function declarationCalled(callee: Type): Handle | undefined {
  if (isFunctionLike(callee)) return signaturesOf(callee)[0]?.of.declaration;
  const isNamedClass = callee.kind === 'class' && callee.detail !== 'orSubclass';
  return isNamedClass && callee.of.kind === 'instance' ? callee.of.of : undefined;
}

function kindOfCall(engine: Engine, module: Module, call: Call, callee: Type): FactoryKind | undefined {
  // The stubs declare `TypedDict` as a variable, so its type does not tell it from other special forms.
  const isSpecialForm = isInstanceOf(callee, 'typing._SpecialForm') || isInstanceOf(callee, 'builtins.object');
  if (isSpecialForm)
    return standardNameOf(engine, module, call.callee) === 'typing.TypedDict' ? 'typedDict' : undefined;
  const declaration = declarationCalled(callee);
  if (!declaration || (callee.kind !== 'class' && !declaration.standardName)) return undefined;
  return kindOfFactory(engine, module, call, declaration);
}

function kindOfFactory(engine: Engine, module: Module, call: Call, factory: Handle): FactoryKind | undefined {
  const kind = FACTORIES.get(factory.standardName);
  if (kind === 'type') return call.args.length === 3 && call.args.every(isPlainArgument) ? kind : undefined;
  if (kind === 'sentinel') return definesSentinel(module, call) ? kind : undefined;
  return kind ?? (definesEnum(engine, module, call, factory) ? 'enum' : undefined);
}

function isPlainArgument({ name, star }: Argument): boolean {
  return !name && !star;
}

/** Only `NAME = Sentinel(...)` outside all functions makes a type. */
function definesSentinel(module: Module, call: Call): boolean {
  if (assignedNameOf(call) === undefined) return false;
  let scope = module.bound.scopeAround(call);
  while (scope.parent && scope.kind !== 'function') scope = scope.parent;
  return scope.kind === 'module';
}

/** Calling an enum that has members looks one up instead. */
function definesEnum(engine: Engine, module: Module, call: Call, factory: Handle): boolean {
  if (!argumentAt(call.args, 1, 'names') || !isEnumClass(engine, factory)) return false;
  return ownEnumMembersOf(engine, factory).length === 0 && entriesOfCall(engine, module, call) !== undefined;
}

function isEnumClass(engine: Engine, handle: Handle): boolean {
  return classNodeOf(engine, handle) !== undefined && headerOf(engine, handle).isEnum;
}

function classMadeBy(module: Module, call: Call, kind: FactoryKind): Handle {
  const first = call.args[0]?.value;
  const given = kind !== 'sentinel' && first?.kind === 'String' ? first.value : undefined;
  return handleOfCall(module, call, given ?? assignedNameOf(call) ?? '<unnamed>');
}
