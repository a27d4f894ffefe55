/** The types that a file's text does not spell out, each with the name that has it. */

import { computedTypeOf } from '../infer/answers.js';
import { signatureOf } from '../infer/declarations/function.js';
import { returnTypeOf } from '../infer/declarations/returns.js';
import type { Engine } from '../program/engine.js';
import type { Module } from '../program/module.js';
import type { Expression, ExpressionStatement, FunctionDef, Node, Parameter } from '../syntax/tree.js';
import { walk } from '../syntax/walk.js';
import { isNone } from '../types/predicates.js';
import type { Type } from '../types/type.js';
import type { View } from './file-types.js';
import { observedReturnOf, observedTypeOf } from './observed.js';

export type NamedValue = {
  readonly offset: number;
  readonly type: Type;
  readonly node: Node;
  readonly observed?: Type | undefined;
} & (
  | { readonly kind: 'name'; readonly name: string }
  /** What an unannotated function returns, or the value of an expression that is a statement of its own. */
  | { readonly kind: 'return' | 'expression' }
);

export function namedValuesOf(engine: Engine, module: Module, view: View): NamedValue[] {
  const values: NamedValue[] = [];
  walk(module.file.module, (node) => {
    const value = namedValueOf(engine, module, node);
    if (value) values.push(view === 'observed' ? { ...value, observed: observedAs(engine, module, value) } : value);
  });
  return values.sort((a, b) => a.offset - b.offset);
}

function observedAs(engine: Engine, module: Module, { node }: NamedValue): Type | undefined {
  return node.kind === 'FunctionDef'
    ? observedReturnOf(engine, signatureOf(engine, module, node))
    : observedTypeOf(engine, module, node);
}

function namedValueOf(engine: Engine, module: Module, node: Node): NamedValue | undefined {
  switch (node.kind) {
    case 'Name':
    case 'Attribute': {
      const declaration = module.bound.declarationAt(node);
      if (declaration?.kind !== 'variable' || declaration.annotation) return undefined;
      return nameValue(engine, module, node);
    }
    case 'Parameter':
      return parameterValue(engine, module, node);
    case 'FunctionDef':
      return node.returns ? undefined : returnValue(engine, module, node);
    case 'ExpressionStatement':
      return statementValue(engine, module, node);
    default:
      return undefined;
  }
}

function nameValue(engine: Engine, module: Module, node: Expression | Parameter['name']): NamedValue | undefined {
  const type = computedTypeOf(engine, module, node);
  return type && { kind: 'name', name: module.file.text.slice(node.start, node.end), offset: node.start, type, node };
}

function parameterValue(engine: Engine, module: Module, node: Parameter): NamedValue | undefined {
  if (node.annotation) return undefined;
  const value = nameValue(engine, module, node.name);
  const receiver = value?.type.kind === 'class' ? value.type.of : value?.type;
  // Nobody needs to be told what `self` and `cls` are.
  return receiver?.kind === 'typeVar' && receiver.of.form === 'self' ? undefined : value;
}

function returnValue(engine: Engine, module: Module, node: FunctionDef): NamedValue {
  const type = returnTypeOf(engine, signatureOf(engine, module, node));
  return { kind: 'return', offset: (node.parameters.at(-1) ?? node.name).end, type, node };
}

function statementValue(engine: Engine, module: Module, { value }: ExpressionStatement): NamedValue | undefined {
  // A docstring, or a body of `...`.
  if (value.kind === 'String' || value.kind === 'Constant' || value.kind === 'Missing') return undefined;
  const type = computedTypeOf(engine, module, value);
  if (!type || (isNone(type) && value.kind !== 'Name' && value.kind !== 'Attribute')) return undefined;
  return { kind: 'expression', offset: value.end, type, node: value };
}
