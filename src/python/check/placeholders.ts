/** An attribute that its class only sets to `None` is there for a subclass or a caller to fill. */

import { nominalInstanceOf } from '../infer/classes/generics.js';
import { findMember, genericTypeOf } from '../infer/classes/members.js';
import { sourceOfTarget } from '../syntax/idioms.js';
import type { Node } from '../syntax/tree.js';
import { isNone } from '../types/predicates.js';
import { type Checker, typeOf } from './checker.js';

/** For the node at which a use of `None` is reported. */
export function isUseOfPlaceholder(cx: Checker, node: Node): boolean {
  if (node.kind === 'Identifier' && node.parent?.kind === 'Attribute') return readsPlaceholder(cx, node.parent.value);
  return [node, ...operandsOf(node)].some((each) => readsPlaceholder(cx, each));
}

function operandsOf(node: Node): readonly Node[] {
  if (node.kind === 'Binary') return [node.left, node.right];
  if (node.kind === 'Compare') return node.operands;
  return node.kind === 'Unary' ? [node.operand] : [];
}

function readsPlaceholder(cx: Checker, node: Node): boolean {
  const { engine, module } = cx;
  const stores = node.kind === 'Name' ? module.bound.lookUpFrom(node, node.name)?.declarations : undefined;
  const read = stores?.length === 1 ? sourceOfTarget(stores[0]!.node) : node;
  if (read?.kind !== 'Attribute' || read.member.name.startsWith('__') || !isNone(typeOf(cx, read))) return false;
  const receiver = typeOf(cx, read.value);
  const instance = nominalInstanceOf(engine, receiver.kind === 'class' ? receiver.of : receiver);
  const member = instance && findMember(engine, instance.of, read.member.name);
  return member !== undefined && !member.isDeclared && isNone(genericTypeOf(engine, member));
}
