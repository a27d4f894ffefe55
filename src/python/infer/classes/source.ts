/** Reading what a class statement or a factory call says: its annotated names and its options. */

import type { NameSymbol, VariableDeclaration } from '../../binding/scope.js';
import type { Engine } from '../../program/engine.js';
import { nodeOf } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import { elementsOf } from '../../syntax/idioms.js';
import type { Call, ClassDef, Expression } from '../../syntax/tree.js';
import type { Handle } from '../../types/handle.js';
import { stringValueOf } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { operandTypeOf } from '../expressions/expression.js';
import { classScopeOf } from './members.js';

/** `name: annotation = value` in a class body. */
export interface AnnotatedName {
  readonly name: string;
  readonly symbol: NameSymbol;
  readonly declaration: VariableDeclaration;
  readonly annotation: Expression;
  readonly value: Expression | undefined;
}

/** In the order of `__annotations__`. */
export function annotatedNamesOf(engine: Engine, cls: Handle): AnnotatedName[] {
  const names: AnnotatedName[] = [];
  for (const symbol of classScopeOf(engine, cls)?.symbols.values() ?? []) {
    const annotated = annotatedName(symbol);
    if (annotated) names.push(annotated);
  }
  return names.sort((a, b) => a.declaration.node.start - b.declaration.node.start);
}

function annotatedName(symbol: NameSymbol): AnnotatedName | undefined {
  for (const declaration of symbol.declarations) {
    const statement = declaration.node.parent;
    if (declaration.kind !== 'variable' || statement?.kind !== 'AnnotatedAssign') continue;
    return { name: symbol.name, symbol, declaration, annotation: statement.annotation, value: statement.value };
  }
  return undefined;
}

export function classNodeOf(engine: Engine, cls: Handle): ClassDef | undefined {
  const node = nodeOf(engine, cls);
  return node?.kind === 'ClassDef' ? node : undefined;
}

/** The call that made a class, as `namedtuple(...)` does. */
export function factoryCallOf(engine: Engine, cls: Handle): Call | undefined {
  const node = cls.anchor.kind === 'node' ? nodeOf(engine, cls) : undefined;
  return node?.kind === 'Call' ? node : undefined;
}

/** The value of a string literal, or of a name whose type is one. */
export function staticStringOf(engine: Engine, module: Module, node: Expression | undefined): string | undefined {
  if (node?.kind === 'String') return node.form === 'str' ? node.value : undefined;
  const isReference = node?.kind === 'Name' || node?.kind === 'Attribute';
  return isReference ? stringValueOf(operandTypeOf(engine, module.frame, node)) : undefined;
}

/** Names given as `'x y'`, `'x, y'` or `['x', 'y']`. Undefined unless all are known. */
export function nameListOf(engine: Engine, module: Module, node: Expression | undefined): string[] | undefined {
  const text = staticStringOf(engine, module, node);
  if (text !== undefined) return text.split(/[\s,]+/).filter((name) => name !== '');
  const names = elementsOf(node)?.map((element) => staticStringOf(engine, module, element));
  return names?.every((name) => name !== undefined) ? names : undefined;
}

/** What a synthesized parameter shows as its default: a literal, or else `...`. */
export function defaultTypeOf(engine: Engine, module: Module, value: Expression): Type {
  const isLiteral = value.kind === 'Number' || value.kind === 'String' || value.kind === 'Constant';
  const isPlaceholder = value.kind === 'Constant' && value.value === '...';
  return isLiteral && !isPlaceholder ? operandTypeOf(engine, module.frame, value) : engine.types.any;
}
