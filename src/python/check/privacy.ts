/** Names with a leading underscore, used from outside their module or class. */
import { nominalInstanceOf } from '../infer/classes/generics.js';
import { isSubclass } from '../infer/classes/header.js';
import { findMember } from '../infer/classes/members.js';
import { report } from '../infer/context.js';
import { dunderAllOf } from '../infer/names/lookup.js';
import { handleOfNode, moduleOf } from '../program/handles.js';
import type { Module } from '../program/module.js';
import { enclosingClass } from '../syntax/enclosing.js';
import type { Identifier } from '../syntax/tree.js';
import type { Type } from '../types/type.js';
import { type Checker, isEnabled } from './checker.js';

export function checkPrivateName(cx: Checker, owner: Module, node: Identifier): void {
  if (!isJudged(cx, node) || owner === cx.module) return;
  if (!dunderAllOf(cx.engine, owner)?.has(node.name))
    report(cx, 'reportPrivateUsage', node, `"${node.name}" is private to the module "${owner.name}"`);
}

export function checkPrivateMember(cx: Checker, receiver: Type, node: Identifier): void {
  if (!isJudged(cx, node)) return;
  const { engine, module } = cx;
  const instance = nominalInstanceOf(engine, receiver.kind === 'class' ? receiver.of : receiver);
  const member = instance && findMember(engine, instance.of, node.name);
  // What a stub lists, such as `_asdict`, is part of the interface.
  if (!member || member.synthesized || moduleOf(member.owner).isStub) return;
  for (let holder = enclosingClass(node); holder; holder = enclosingClass(holder)) {
    if (isSubclass(engine, handleOfNode(module, holder), member.owner)) return;
  }
  report(cx, 'reportPrivateUsage', node, `"${node.name}" is private to the class "${member.owner.name}"`);
}

export function isPrivateName(name: string): boolean {
  return name.length > 1 && name.startsWith('_') && !name.endsWith('__');
}

function isJudged(cx: Checker, { name }: Identifier): boolean {
  return isPrivateName(name) && !cx.module.isStub && isEnabled(cx, 'reportPrivateUsage');
}
