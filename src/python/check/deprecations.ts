/** Uses of what `@deprecated` marks. Overloads and special methods are left to the call that picks them. */

import { meaningOf } from '../infer/annotations/meaning.js';
import { nominalInstanceOf } from '../infer/classes/generics.js';
import { findMember, genericTypeOf } from '../infer/classes/members.js';
import { report } from '../infer/context.js';
import { deprecationBy } from '../infer/declarations/traits.js';
import { moduleOf, nodeOf } from '../program/handles.js';
import { isWithin } from '../syntax/enclosing.js';
import type { Attribute, Identifier, Name } from '../syntax/tree.js';
import type { Handle } from '../types/handle.js';
import type { Type } from '../types/type.js';
import { membersOf } from '../types/union.js';
import { type Checker, isEnabled, typeOf } from './checker.js';
import { checkTypingAlias } from './dated-forms.js';

/** `type` is undefined in a type expression. */
export function checkDeprecatedUse(cx: Checker, node: Name | Attribute, type: Type | undefined): void {
  if (!isEnabled(cx, 'reportDeprecated')) return;
  checkTypingAlias(cx, node);
  const at = node.kind === 'Name' ? node : node.member;
  if (!type) {
    const meaning = meaningOf(cx.engine, cx.module, node);
    if (meaning.kind === 'class') checkClass(cx, at, meaning.handle);
    return;
  }
  checkDeprecatedImport(cx, at, type);
  if (node.kind === 'Attribute')
    for (const receiver of membersOf(typeOf(cx, node.value))) checkProperty(cx, node, receiver);
}

export function checkDeprecatedImport(cx: Checker, at: Name | Identifier, type: Type): void {
  if (type.kind === 'class' && type.of.kind === 'instance') checkClass(cx, at, type.of.of);
  const fn = type.kind === 'overloaded' ? type.of : type;
  // A variable that holds the function is no use of its name.
  if (fn?.kind === 'function' && fn.of.name === at.name) warn(cx, at, 'function', fn.of.deprecation);
}

function checkClass(cx: Checker, at: Name | Identifier, cls: Handle): void {
  const node = cls.name === at.name ? nodeOf(cx.engine, cls) : undefined;
  if (node?.kind !== 'ClassDef' || (cls.module === cx.module && isWithin(at, node))) return;
  for (const decorator of node.decorators) warn(cx, at, 'class', deprecationBy(cx.engine, moduleOf(cls), decorator));
}

function checkProperty(cx: Checker, node: Attribute, receiver: Type): void {
  const { engine } = cx;
  const instance = receiver.kind === 'class' ? undefined : nominalInstanceOf(engine, receiver);
  const member = instance && findMember(engine, instance.of, node.member.name);
  const property = member?.isMethod ? genericTypeOf(engine, member) : undefined;
  if (property?.kind !== 'property') return;
  const [getter, setter] = property.args;
  const holder = node.parent!;
  const isUpdate = holder.kind === 'AugmentedAssign' && holder.target === node;
  const isStore = holder.kind === 'Assign' && holder.value !== node;
  if (!isStore && getter.kind === 'function') warn(cx, node.member, 'property', getter.of.deprecation);
  if ((isStore || isUpdate) && setter.kind === 'function') warn(cx, node.member, 'setter of', setter.of.deprecation);
}

function warn(cx: Checker, at: Name | Identifier, noun: string, advice: string | undefined): void {
  if (advice !== undefined)
    report(cx, 'reportDeprecated', at, `The ${noun} "${at.name}" is deprecated${advice && `: ${advice}`}`);
}
