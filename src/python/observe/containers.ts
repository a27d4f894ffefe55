/** What is put in a container after it is made: `rows.append(row)`, `index[key] = row`, `groups.setdefault(key, []).append(row)`. */

import { standardInstance } from '../infer/standard.js';
import type { Module } from '../program/module.js';
import { isStoredTo } from '../syntax/idioms.js';
import type { Call, Expression } from '../syntax/tree.js';
import { instanceOf } from '../types/construct.js';
import type { InstanceType, Type } from '../types/type.js';
import { type Clue, clueFrom, type Site } from './evidence.js';
import { observe } from './expressions.js';
import { instancesOf, isOpen } from './merge.js';
import { observeElement } from './returns.js';
import type { View } from './rounds.js';
import { observeAssigned } from './variables.js';

const CONTAINER =
  /^(builtins\.(list|set|dict)|collections\.(deque|defaultdict|OrderedDict)|queue\.\w*Queue|weakref\.Weak\w+)$/;
/** The position of the argument that each method stores. */
export const ADDS_ONE: ReadonlyMap<string, number> = new Map([
  ['append', 0],
  ['appendleft', 0],
  ['add', 0],
  ['put', 0],
  ['insert', 1],
  ['setdefault', 1],
]);
const ADDS_MANY = new Set(['extend', 'extendleft', 'update']);

/** A clue for each of the `reads` that fills a container of this type. */
export function fillsOf(view: View, type: Type, reads: () => readonly Site<Expression>[]): Clue[] {
  const containers = instancesOf(view.engine, type).filter(isContainer);
  if (!containers.some(isOpen)) return [];
  return reads().flatMap(({ module, node }) =>
    containers.flatMap((container) => {
      const fill = fillAt(view, module, node, container);
      return fill ? clueFrom(view, 'item', { module, node: statementOf(node) }, fill) : [];
    }),
  );
}

function isContainer({ of }: InstanceType): boolean {
  return CONTAINER.test(of.standardName ?? '');
}

/** Gives the container with just what is stored here. Undefined if nothing is. */
function fillAt(view: View, module: Module, read: Expression, container: InstanceType): (() => Type) | undefined {
  const { engine } = view;
  const typeOf = (node: Expression | undefined): Type => (node ? observe(view, module, node) : engine.types.unknown);
  const isMapping = container.args.length === 2;
  const holding = (value: Type, key?: Expression): Type =>
    instanceOf(engine, container.of, isMapping ? [typeOf(key), value] : [value]);
  const holdingAll = (others: Type): Type =>
    isMapping
      ? instanceOf(
          engine,
          container.of,
          instancesOf(engine, others).find((each) => isContainer(each) && each.args.length === 2)?.args ??
            container.args,
        )
      : holding(observeElement(view, others));
  /** `groups[key].append(row)` fills the container's containers. */
  const within = (item: Expression, key: Expression | undefined): (() => Type) | undefined => {
    const inner = innerContainerAt(view, item, container);
    const fill = inner && fillAt(view, module, item, inner);
    return fill && (() => holding(fill(), key));
  };

  const parent = read.parent!;
  if (parent.kind === 'AugmentedAssign' && parent.target === read) return () => holdingAll(typeOf(parent.value));
  if (parent.kind === 'Subscript' && parent.value === read) {
    if (!isStoredTo(parent) || parent.parent?.kind === 'AugmentedAssign') return within(parent, parent.index);
    const value = (): Type => observeAssigned(view, module, parent);
    return parent.index.kind === 'Slice' ? () => holdingAll(value()) : () => holding(value(), parent.index);
  }
  const call = methodCallOn(read);
  if (!call || parent.kind !== 'Attribute') return undefined;
  const { name } = parent.member;
  const [first] = call.args;
  if (ADDS_MANY.has(name) && first)
    return () => (first.name ? holding(typeOf(first.value)) : holdingAll(typeOf(first.value)));
  const stored = call.args[ADDS_ONE.get(name) ?? -1];
  if (!stored || (name === 'setdefault') !== isMapping) return undefined;
  return (isMapping ? within(call, first!.value) : undefined) ?? (() => holding(typeOf(stored.value), first!.value));
}

/** The kind of container that an item is: as far as is known, or else by the method that fills it. */
function innerContainerAt({ engine }: View, item: Expression, outer: InstanceType): InstanceType | undefined {
  const known = instancesOf(engine, outer.args.at(-1)!).find(isContainer);
  const { unknown } = engine.types;
  if (known || !methodCallOn(item) || item.parent?.kind !== 'Attribute') return known;
  const { name } = item.parent.member;
  if (name === 'append' || name === 'extend') return standardInstance(engine, 'builtins.list', [unknown]);
  return name === 'add' ? standardInstance(engine, 'builtins.set', [unknown]) : undefined;
}

export function methodCallOn(receiver: Expression): Call | undefined {
  const method = receiver.parent;
  const call = method?.kind === 'Attribute' ? method.parent : undefined;
  return call?.kind === 'Call' && call.callee === method ? call : undefined;
}

function statementOf(read: Expression): Expression {
  return methodCallOn(read) ?? (read.parent?.kind === 'Subscript' ? read.parent : read);
}
