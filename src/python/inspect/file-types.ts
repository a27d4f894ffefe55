/** The type of every expression of a file. */

import { computedTypeOf, isTypeExpression } from '../infer/answers.js';
import type { Engine } from '../program/engine.js';
import type { Module } from '../program/module.js';
import type { Node } from '../syntax/tree.js';
import { walk } from '../syntax/walk.js';
import type { ExpressionData, ExpressionKind } from './data.js';
import type { Encoding } from './encoding.js';
import { observedTypeOf } from './observed.js';

/** Whether observed types are given beside the plain ones. */
export type View = 'plain' | 'observed';

/** How far a description has come. Given again after the engine has paused, it goes on from there. */
export class Listing<Item> {
  /** The last is next. */
  waiting: Node[] | undefined;
  readonly items: Item[] = [];
}

/** In source order, each before its parts. `placeOf` gives the fields that say where one is, and any others. */
export function describeExpressions<Ref, Where extends object>(
  engine: Engine,
  module: Module,
  encoding: Encoding<Ref, unknown>,
  placeOf: (node: Node) => Where,
  view: View,
  listing = new Listing<Where & ExpressionData<Ref>>(),
): (Where & ExpressionData<Ref>)[] {
  listing.waiting ??= listedNodesOf(module).reverse();
  const { waiting, items } = listing;
  for (; waiting.length > 0; waiting.pop()) {
    const node = waiting.at(-1)!;
    const type = computedTypeOf(engine, module, node);
    if (!type) continue;
    const observed = view === 'observed' ? observedTypeOf(engine, module, node) : undefined;
    const data = { kind: kindOf(node)!, type: encoding.refer(engine, type) };
    const isAnnotation = isTypeExpression(engine, module, node);
    items.push(
      Object.assign(
        placeOf(node),
        data,
        observed && { observed: encoding.refer(engine, observed) },
        isAnnotation ? { isAnnotation } : undefined,
      ),
    );
  }
  return items;
}

function listedNodesOf(module: Module): Node[] {
  const nodes: Node[] = [];
  walk(module.file.module, (node) => {
    if (kindOf(node)) nodes.push(node);
  });
  return nodes;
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
