/** Attributes that exist, but may not be used as they are. */

import { typeParametersOf } from '../infer/annotations/type-variables.js';
import { findMember, genericTypeOf } from '../infer/classes/members.js';
import { report } from '../infer/context.js';
import { moduleOf } from '../program/handles.js';
import type { Attribute } from '../syntax/tree.js';
import { typeVariablesIn } from '../types/substitute.js';
import type { ClassType } from '../types/type.js';
import { type Checker, typeOf } from './checker.js';
import { checkExported } from './imports.js';
import { checkPrivateMember, checkPrivateName } from './privacy.js';
import { checkSubmoduleLoaded } from './submodules.js';

export function checkAttribute(cx: Checker, node: Attribute): void {
  const receiver = typeOf(cx, node.value);
  if (receiver.kind === 'module') {
    checkExported(cx, moduleOf(receiver.of), node.member, node.member);
    checkPrivateName(cx, moduleOf(receiver.of), node.member);
    checkSubmoduleLoaded(cx, moduleOf(receiver.of), node);
    return;
  }
  if (receiver.kind === 'class') checkNotErased(cx, node, receiver);
  checkPrivateMember(cx, receiver, node.member);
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
