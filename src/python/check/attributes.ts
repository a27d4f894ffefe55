/** Attributes that exist, but may not be used as they are. */

import { typeParametersOf } from '../infer/annotations/type-variables.js';
import { findMember, genericTypeOf } from '../infer/classes/members.js';
import { report } from '../infer/context.js';
import { dunderAllOf, isPrivateImport } from '../infer/names/lookup.js';
import { resolveReference } from '../infer/names/resolve.js';
import { moduleOf } from '../program/handles.js';
import { importFrom } from '../program/imports.js';
import type { Module } from '../program/module.js';
import type { Attribute, Identifier } from '../syntax/tree.js';
import { typeVariablesIn } from '../types/substitute.js';
import type { ClassType } from '../types/type.js';
import { type Checker, typeOf } from './checker.js';
import { checkExported } from './imports.js';
import { checkPrivateMember, checkPrivateName } from './privacy.js';
import { checkSubmoduleLoaded } from './submodules.js';

export function checkAttribute(cx: Checker, node: Attribute): void {
  const receiver = typeOf(cx, node.value);
  if (receiver.kind === 'module') {
    checkOffered(cx, moduleOf(receiver.of), node.member);
    checkExported(cx, moduleOf(receiver.of), node.member, node.member);
    checkPrivateName(cx, moduleOf(receiver.of), node.member);
    checkSubmoduleLoaded(cx, moduleOf(receiver.of), node);
    return;
  }
  if (receiver.kind === 'class') checkNotErased(cx, node, receiver);
  checkPrivateMember(cx, receiver, node.member);
}

/** The `os.Any` of an annotation. */
export function checkAttributeInType(cx: Checker, { value, member }: Attribute): void {
  const owner = resolveReference(cx.engine, cx.module, value);
  if (owner.kind === 'module') checkOffered(cx, owner.module, member);
}

/** What a stub imports for its own use is not there at run time. */
function checkOffered(cx: Checker, source: Module, member: Identifier): void {
  const symbol = source.isStub ? source.bound.moduleScope.symbols.get(member.name) : undefined;
  if (!symbol || !isPrivateImport(source, symbol) || dunderAllOf(cx.engine, source)?.has(member.name)) return;
  if (importFrom(cx.engine, source, member.name) || source.bound.moduleScope.symbols.has('__getattr__')) return;
  report(
    cx,
    'reportAttributeAccessIssue',
    member,
    `The module "${source.name}" has no attribute "${member.name}": its stub only imports it`,
  );
}

/** `Node[int]` and `Node[str]` are one object at run time, so `label: T` has no one type on it. */
function checkNotErased(cx: Checker, { member: at }: Attribute, { of: instance, detail }: ClassType): void {
  const { engine } = cx;
  const { name } = at;
  if (instance.kind !== 'instance' || detail === 'orSubclass' || instance.args.length === 0) return;
  const member = findMember(engine, instance.of, name, { onClass: true });
  if (
    !member?.isVariable ||
    !member.isDeclared ||
    member.isClassVar ||
    member.hasClassValue ||
    member.owner !== instance.of
  )
    return;
  const parameters = typeParametersOf(engine, instance.of);
  const variable = typeVariablesIn(engine, genericTypeOf(engine, member)).find((each) => parameters.includes(each));
  if (variable)
    report(
      cx,
      'reportGeneralTypeIssues',
      at,
      `The type of "${name}" depends on ${variable.of.name}, so it must be reached through an instance`,
    );
}
