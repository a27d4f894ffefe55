/** The type of every expression of a file. */
import { computedTypeOf, isTypeExpression } from '../infer/answers.js';
import type { Engine } from '../infer/engine.js';
import type { Module } from '../infer/module.js';
import type { Node, Span } from '../syntax/tree.js';
import { walk } from '../syntax/walk.js';
import type { ExpressionData, ExpressionKind } from './data.js';
import type { Encoding } from './encoding.js';

/** In source order, each before its parts. `placeOf` gives the fields that say where one is. */
export function describeExpressions<Ref, Where extends object>(
  engine: Engine,
  module: Module,
  encoding: Encoding<Ref, unknown>,
  placeOf: (span: Span) => Where,
): (Where & ExpressionData<Ref>)[] {
  const expressions: (Where & ExpressionData<Ref>)[] = [];
  walk(module.file.module, (node) => {
    const kind = kindOf(node);
    const type = kind && computedTypeOf(engine, module, node);
    if (!type) return;
    const data = { kind, type: encoding.refer(engine, type) };
    const isAnnotation = isTypeExpression(engine, module, node);
    expressions.push(Object.assign(placeOf(node), data, isAnnotation ? { isAnnotation } : undefined));
  });
  return expressions;
}

function kindOf(node: Node): ExpressionKind | undefined {
  // The name after a dot would only repeat its attribute.
  const isListed = node.start < node.end && !(node.kind === 'Identifier' && node.parent?.kind === 'Attribute');
  return isListed ? KINDS[node.kind] : undefined;
}

const KINDS: Partial<Record<Node['kind'], ExpressionKind>> = {
  Name: 'name',
  Identifier: 'identifier',
  Number: 'literal',
  String: 'literal',
  FormattedString: 'literal',
  Constant: 'literal',
  Attribute: 'attribute',
  Subscript: 'subscript',
  Call: 'call',
  Unary: 'operation',
  Binary: 'operation',
  Logical: 'operation',
  Compare: 'operation',
  Conditional: 'operation',
  List: 'collection',
  Set: 'collection',
  Tuple: 'collection',
  Dict: 'collection',
  Comprehension: 'collection',
  Lambda: 'lambda',
  Await: 'other',
  Yield: 'other',
  YieldFrom: 'other',
  Walrus: 'other',
  Starred: 'other',
  Slice: 'other',
};
