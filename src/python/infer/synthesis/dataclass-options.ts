/** Whether a class is a dataclass, by `@dataclass` or through `dataclass_transform`, and with which options. */

import type { Engine } from '../../program/engine.js';
import { moduleOf, nodeOf } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import { ask, type Query } from '../../program/query.js';
import { CLASS_CONTENTS } from '../../program/subjects.js';
import { booleanOf, elementsOf, keywordArgument } from '../../syntax/idioms.js';
import type { Argument, Call, Expression } from '../../syntax/tree.js';
import type { Handle } from '../../types/handle.js';
import { isFunctionLike, signaturesOf } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { headerOf, metaclassOf } from '../classes/header.js';
import { classNodeOf } from '../classes/source.js';
import { cycleWithFallback } from '../cycles.js';
import { operandTypeOf } from '../expressions/expression.js';
import { frameworkOf } from '../framework.js';
import { standardNameOf } from '../names/resolve.js';

export interface DataclassOptions {
  /** Made by a library through `dataclass_transform`, which may be more lenient than `dataclasses` is. */
  readonly isTransformed: boolean;
  readonly init: boolean;
  readonly eq: boolean;
  readonly order: boolean;
  /** Undefined for the class that names a transforming metaclass, which is neither frozen nor not. */
  readonly frozen: boolean | undefined;
  readonly keywordOnly: boolean;
  readonly slots: boolean;
  readonly matchArgs: boolean;
  /** Undefined when it follows from `eq` and `frozen`. */
  readonly hash: boolean | undefined;
  /** The full names of the functions and classes that describe a field, as `dataclasses.field` does. */
  readonly fieldSpecifiers: readonly string[];
  /** The function or class that is marked with `dataclass_transform`. */
  readonly transformer?: Handle;
  /** Frozen classes and others may derive from one another. */
  readonly mixesFrozen?: boolean;
  /** A field that is declared again takes its new place in the order, and has no default but its own. */
  readonly movesOverrides?: boolean;
}

export function dataclassOptionsOf(engine: Engine, cls: Handle): DataclassOptions | undefined {
  return ask(engine, OPTIONS, moduleOf(cls).frame, cls);
}

export function isDataclassDecorator(engine: Engine, module: Module, decorator: Expression): boolean {
  return defaultsOfDecorator(engine, module, decorator) !== undefined;
}

/** The full name by which a function or class is listed among field specifiers. */
export function specifierNameOf(type: Type): string | undefined {
  if (isFunctionLike(type)) return signaturesOf(type)[0]?.of.declaration?.fullName;
  return type.kind === 'class' && type.of.kind === 'instance' ? type.of.of.fullName : undefined;
}

const STANDARD: DataclassOptions = {
  isTransformed: false,
  init: true,
  eq: true,
  order: false,
  frozen: false,
  keywordOnly: false,
  slots: false,
  matchArgs: true,
  hash: undefined,
  fieldSpecifiers: ['dataclasses.field', 'dataclasses.Field'],
};

const OPTIONS: Query<Handle, DataclassOptions | undefined> = {
  name: 'dataclass options',
  compute(engine, _, cls) {
    const usual = readOptions(engine, cls);
    return usual && (frameworkOf(engine, usual.transformer)?.dataclasses?.options(engine, cls, usual) ?? usual);
  },
  about: CLASS_CONTENTS,
  cycle: cycleWithFallback<DataclassOptions | undefined>(() => undefined),
};

/** The defaults that a function or class marked with `dataclass_transform` gives to the classes that it makes. */
const TRANSFORM: Query<Handle, DataclassOptions | undefined> = {
  name: 'dataclass transform',
  compute: (engine, _, marked) => readTransform(engine, marked),
  about: CLASS_CONTENTS,
  cycle: cycleWithFallback<DataclassOptions | undefined>(() => undefined),
};

function readOptions(engine: Engine, cls: Handle): DataclassOptions | undefined {
  const node = classNodeOf(engine, cls);
  if (!node) return undefined;
  for (const decorator of node.decorators) {
    const defaults = defaultsOfDecorator(engine, moduleOf(cls), decorator);
    if (defaults) return withArguments(defaults, decorator.kind === 'Call' ? decorator.args : []);
  }
  if (cls.standardName || node.args.length === 0) return undefined;
  const inherited = defaultsOfAncestors(engine, cls);
  return inherited && withArguments(inherited, node.args);
}

function withArguments(defaults: DataclassOptions, args: readonly Argument[]): DataclassOptions {
  const given = (name: string): boolean | undefined => booleanOf(keywordArgument(args, name));
  return {
    ...defaults,
    init: given('init') ?? defaults.init,
    eq: given('eq') ?? defaults.eq,
    order: given('order') ?? defaults.order,
    frozen: given('frozen') ?? defaults.frozen,
    keywordOnly: given('kw_only') ?? defaults.keywordOnly,
    slots: given('slots') ?? defaults.slots,
    matchArgs: given('match_args') ?? defaults.matchArgs,
    hash: given('unsafe_hash') || given('hash'),
  };
}

function defaultsOfDecorator(engine: Engine, module: Module, decorator: Expression): DataclassOptions | undefined {
  const reference = decorator.kind === 'Call' ? decorator.callee : decorator;
  const standardName = standardNameOf(engine, module, reference);
  if (standardName) return standardName === 'dataclasses.dataclass' ? STANDARD : undefined;

  const type = operandTypeOf(engine, module.frame, reference);
  const declaration = isFunctionLike(type) ? signaturesOf(type)[0]?.of.declaration : undefined;
  if (declaration?.standardName === 'dataclasses.dataclass') return STANDARD;
  return declaration && transformOf(engine, declaration);
}

function defaultsOfAncestors(engine: Engine, cls: Handle): DataclassOptions | undefined {
  const { bases, mro } = headerOf(engine, cls);
  const fromBase = firstTransform(engine, mro.slice(1));
  if (fromBase) return fromBase;

  const fromMetaclass = transformOfMetaclass(engine, cls);
  if (!fromMetaclass) return undefined;
  const isRoot = !bases.some((base) => transformOfMetaclass(engine, base.of));
  return isRoot ? { ...fromMetaclass, frozen: undefined } : fromMetaclass;
}

function transformOfMetaclass(engine: Engine, cls: Handle): DataclassOptions | undefined {
  const metaclass = metaclassOf(engine, cls);
  if (metaclass.kind !== 'instance' || metaclass.of.standardName) return undefined;
  return firstTransform(engine, headerOf(engine, metaclass.of).mro);
}

function firstTransform(engine: Engine, classes: readonly { readonly of: Handle }[]): DataclassOptions | undefined {
  for (const { of } of classes) {
    const transform = transformOf(engine, of);
    if (transform) return transform;
  }
  return undefined;
}

function transformOf(engine: Engine, marked: Handle): DataclassOptions | undefined {
  return marked.standardName ? undefined : ask(engine, TRANSFORM, moduleOf(marked).frame, marked);
}

function readTransform(engine: Engine, marked: Handle): DataclassOptions | undefined {
  const module = moduleOf(marked);
  const mark = decoratorsOf(engine, marked).find((decorator) => isTransformMark(engine, module, decorator));
  if (!mark) return undefined;

  const given = (name: string): boolean | undefined => booleanOf(keywordArgument(mark.args, name));
  const specifiers = keywordArgument(mark.args, 'field_specifiers') ?? keywordArgument(mark.args, 'field_descriptors');
  return {
    ...STANDARD,
    isTransformed: true,
    transformer: marked,
    eq: given('eq_default') ?? true,
    order: given('order_default') ?? false,
    frozen: given('frozen_default') ?? false,
    keywordOnly: given('kw_only_default') ?? false,
    fieldSpecifiers: specifierTypes(engine, module, specifiers).flatMap((type) => specifierNameOf(type) ?? []),
  };
}

function specifierTypes(engine: Engine, module: Module, node: Expression | undefined): readonly Type[] {
  if (!node) return [];
  const typeOf = (part: Expression): Type => operandTypeOf(engine, module.frame, part);
  return elementsOf(node)?.map(typeOf) ?? typeOf(node).args;
}

/** For a function, those of all its overloads and its implementation: any one of them may carry the mark. */
function decoratorsOf(engine: Engine, marked: Handle): readonly Expression[] {
  const node = nodeOf(engine, marked);
  if (node?.kind === 'ClassDef') return node.decorators;
  if (node?.kind !== 'FunctionDef') return [];
  const symbol = moduleOf(marked).bound.declarationAt(node)?.scope.symbols.get(marked.name);
  return symbol?.declarations.flatMap((each) => (each.kind === 'function' ? each.node.decorators : [])) ?? [];
}

/** Libraries older than the standard declare a `__dataclass_transform__` of their own. */
function isTransformMark(engine: Engine, module: Module, decorator: Expression): decorator is Call {
  if (decorator.kind !== 'Call') return false;
  const { callee } = decorator;
  if (callee.kind === 'Name' && callee.name === '__dataclass_transform__') return true;
  return standardNameOf(engine, module, callee) === 'typing.dataclass_transform';
}
