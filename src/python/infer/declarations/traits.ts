/** The decorators that only mark a function, such as `@staticmethod`. They are known by declaration, with no call. */

import type { Engine } from '../../program/engine.js';
import type { Module } from '../../program/module.js';
import { classOfMethod } from '../../syntax/enclosing.js';
import type { Expression, FunctionDef } from '../../syntax/tree.js';
import { Trait, takesReceiver } from '../../types/signature.js';
import { standardNameOf } from '../names/resolve.js';

export interface Marks {
  readonly traits: number;
  readonly deprecation: string | undefined;
  /** Under `@no_type_check`, annotations count for nothing. */
  readonly isUnchecked: boolean;
}

const TRAITS: ReadonlyMap<string | undefined, number> = new Map([
  ['builtins.staticmethod', Trait.Static],
  ['builtins.classmethod', Trait.ClassMethod],
  ['abc.abstractmethod', Trait.Abstract],
  ['abc.abstractstaticmethod', Trait.Abstract | Trait.Static],
  ['abc.abstractclassmethod', Trait.Abstract | Trait.ClassMethod],
  ['typing.overload', Trait.Overload],
  ['typing.final', Trait.Final],
  ['typing.override', Trait.Override],
  ['typing.no_type_check', 0],
  ['typing.type_check_only', 0],
  ['typing.runtime_checkable', 0],
  ['typing.disjoint_base', 0],
]);

export function traitsOf(engine: Engine, module: Module, node: FunctionDef): Marks {
  let traits = (node.isAsync ? Trait.Async : 0) | implicitTraitsOf(node);
  let deprecation: string | undefined;
  let isUnchecked = false;
  for (const decorator of node.decorators) {
    const name = standardNameOf(engine, module, decorator);
    traits |= traitsGivenBy(name);
    isUnchecked ||= name === 'typing.no_type_check';
    deprecation ??= deprecationBy(engine, module, decorator);
  }
  return { traits, deprecation, isUnchecked };
}

/** By a decorator's name in the standard library. */
export function traitsGivenBy(standardName: string | undefined): number {
  return TRAITS.get(standardName) ?? (standardName === 'abc.abstractproperty' ? Trait.Abstract : 0);
}

/** Whether a decorator returns what it was given, at most marked. */
export function isMarkingDecorator(engine: Engine, module: Module, decorator: Expression): boolean {
  if (decorator.kind !== 'Call') return TRAITS.has(standardNameOf(engine, module, decorator));
  return (
    deprecationBy(engine, module, decorator) !== undefined ||
    standardNameOf(engine, module, decorator.callee) === 'typing.dataclass_transform'
  );
}

/** The message of `@deprecated(...)`. */
export function deprecationBy(engine: Engine, module: Module, decorator: Expression): string | undefined {
  if (decorator.kind !== 'Call') return undefined;
  const name = standardNameOf(engine, module, decorator.callee);
  if (name !== 'warnings.deprecated' && name !== 'typing.deprecated') return undefined;
  const message = decorator.args[0]?.value;
  return message?.kind === 'String' ? message.value : '';
}

function implicitTraitsOf(node: FunctionDef): number {
  const { name } = node.name;
  const isClassMethod = name === '__init_subclass__' || name === '__class_getitem__';
  if ((name !== '__new__' && !isClassMethod) || !classOfMethod(node)) return 0;
  return isClassMethod ? Trait.ClassMethod : Trait.Static;
}

/** Whether a definition is called with an instance or a class before its arguments. */
export function hasReceiver(node: FunctionDef, { traits }: Pick<Marks, 'traits'>): boolean {
  return takesReceiver({ name: node.name.name, traits }) && classOfMethod(node) !== undefined;
}
