/** What every check of a class starts from. */

import type { Declaration, NameSymbol } from '../../binding/scope.js';
import type { ClassHeader } from '../../infer/classes/header.js';
import { storedAttributeOf, storedNamesOf } from '../../infer/classes/stored-attributes.js';
import { standardNameOf } from '../../infer/names/resolve.js';
import type { Engine } from '../../program/engine.js';
import type { Module } from '../../program/module.js';
import type { ClassDef, Expression, FunctionDef, Span } from '../../syntax/tree.js';
import type { Handle } from '../../types/handle.js';
import type { InstanceType } from '../../types/type.js';
import type { Checker } from '../checker.js';

export interface CheckedClass {
  readonly cx: Checker;
  readonly engine: Engine;
  readonly module: Module;
  readonly node: ClassDef;
  readonly cls: Handle;
  readonly header: ClassHeader;
  /** The class's instance in terms of its own type parameters. */
  readonly instance: InstanceType;
}

export const CONSTRUCTORS: ReadonlySet<string> = new Set(['__init__', '__new__', '__init_subclass__', '__post_init__']);

export function bodySymbolsOf({ module, node }: CheckedClass): ReadonlyMap<string, NameSymbol> {
  return module.bound.scopeInside(node).symbols;
}

/** The attributes that methods store through `self`. */
export function storedSymbolsOf({ engine, module, node }: CheckedClass): NameSymbol[] {
  return storedNamesOf(engine, module, node).flatMap(
    (name) => storedAttributeOf(engine, module, node, name)?.symbol ?? [],
  );
}

export function methodNodesOf(symbol: NameSymbol | undefined): FunctionDef[] {
  return symbol?.declarations.flatMap((declaration) => (declaration.kind === 'function' ? declaration.node : [])) ?? [];
}

export function findDecorator(
  engine: Engine,
  module: Module,
  node: ClassDef | FunctionDef,
  standardName: string,
): Expression | undefined {
  return node.decorators.find((decorator) => standardNameOf(engine, module, decorator) === standardName);
}

/** Where a problem with a declaration is shown. */
export function nameSpanOf({ node }: Declaration): Span {
  if (node.kind === 'Attribute') return node.member;
  return node.kind === 'Name' || node.kind === 'ImportAlias' ? node : node.name;
}

export function isDunder(name: string): boolean {
  return name.length > 4 && name.startsWith('__') && name.endsWith('__');
}
