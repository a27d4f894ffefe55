/** Reading what a class statement or a factory call says: its annotated names and its options. */
import type { NameSymbol, VariableDeclaration } from '../../binding/scope.js';
import type { Engine } from '../../program/engine.js';
import { nodeOf } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import type { Argument, Call, ClassDef, Expression } from '../../syntax/tree.js';
import type { Handle } from '../../types/handle.js';
import { stringValueOf } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { classScopeOf } from '../classes/members.js';
import { operandTypeOf } from '../expressions/expression.js';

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

export function keywordArgument(args: readonly Argument[], name: string): Expression | undefined {
  return args.find((argument) => argument.name?.name === name)?.value;
}

/** The argument for a parameter that may be given by position or by name. */
export function argumentAt(args: readonly Argument[], index: number, name: string): Expression | undefined {
  const argument = args[index];
  return argument && !argument.name && !argument.star ? argument.value : keywordArgument(args, name);
}

/** The value of `True` or `False`; undefined for any other expression. */
export function booleanOf(node: Expression | undefined): boolean | undefined {
  if (node?.kind !== 'Constant') return undefined;
  return node.value === 'True' || node.value === 'False' ? node.value === 'True' : undefined;
}

/** The value of a string literal, or of a name whose type is one. */
export function staticStringOf(engine: Engine, module: Module, node: Expression | undefined): string | undefined {
  if (node?.kind === 'String') return node.form === 'str' ? node.value : undefined;
  const isReference = node?.kind === 'Name' || node?.kind === 'Attribute';
  return isReference ? stringValueOf(operandTypeOf(engine, module.frame, node)) : undefined;
}

/** The elements of a list or tuple display without unpacking. */
export function elementsOf(node: Expression | undefined): readonly Expression[] | undefined {
  if (node?.kind !== 'List' && node?.kind !== 'Tuple') return undefined;
  return node.elements.some((element) => element.kind === 'Starred') ? undefined : node.elements;
}

/** Names given as `'x y'`, `'x, y'` or `['x', 'y']`. Undefined unless all are known. */
export function nameListOf(engine: Engine, module: Module, node: Expression | undefined): string[] | undefined {
  const text = staticStringOf(engine, module, node);
  if (text !== undefined) return text.split(/[\s,]+/).filter((name) => name !== '');
  const names = elementsOf(node)?.map((element) => staticStringOf(engine, module, element));
  return names?.every((name) => name !== undefined) ? names : undefined;
}

/** The name that `name = call` assigns. */
export function assignedNameOf(call: Call): string | undefined {
  const statement = call.parent;
  if (statement?.kind !== 'Assign' && statement?.kind !== 'AnnotatedAssign') return undefined;
  const target = statement.kind === 'Assign' ? statement.targets[0] : statement.target;
  return statement.value === call && target?.kind === 'Name' ? target.name : undefined;
}

/** What a synthesized parameter shows as its default: a literal, or else `...`. */
export function defaultTypeOf(engine: Engine, module: Module, value: Expression): Type {
  const isLiteral = value.kind === 'Number' || value.kind === 'String' || value.kind === 'Constant';
  const isPlaceholder = value.kind === 'Constant' && value.value === '...';
  return isLiteral && !isPlaceholder ? operandTypeOf(engine, module.frame, value) : engine.types.any;
}
