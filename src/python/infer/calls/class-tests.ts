/** The classes that `isinstance` and `issubclass` reject when the program runs, or would misjudge. */

import type { Engine } from '../../program/engine.js';
import { moduleOf, nodeOf } from '../../program/handles.js';
import type { Call } from '../../syntax/tree.js';
import { instanceOf } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { isTuple } from '../../types/predicates.js';
import { type ClassType, Contains, type InstanceType, type Type } from '../../types/type.js';
import { membersOf } from '../../types/union.js';
import { typeParametersOf, unknownValueFor } from '../annotations/type-variables.js';
import { headerOf } from '../classes/header.js';
import { findMember } from '../classes/members.js';
import { type Context, report } from '../context.js';
import { standardNameOf } from '../names/resolve.js';
import { isAssignable } from '../relations/assignable.js';
import { protocolMemberNames } from '../relations/protocols.js';

export function checkClassTest(cx: Context, node: Call, test: string, subject: Type, classes: Type): void {
  const { engine } = cx;
  for (const cls of testedIn(classes)) {
    if (cls.carries?.kind === 'any')
      report(cx, 'reportArgumentType', node.args[1]!.value, `"${test}" cannot test for "Any"`);
    if (cls.kind !== 'class' || cls.detail === 'orSubclass' || cls.of.kind !== 'instance') continue;
    const reason = objectionTo(engine, test, cls, cls.of);
    const name = cls.of.of.name;
    if (reason) report(cx, 'reportArgumentType', node.args[1]!.value, `"${test}" cannot test for "${name}": ${reason}`);
    else if (overlapsUnsafely(engine, subject, cls.of.of)) {
      const message = `The value has the members of "${name}" but not their types, which "${test}" cannot see`;
      report(cx, 'reportGeneralTypeIssues', node.args[0]!.value, message);
    }
  }
}

function testedIn(type: Type): Type[] {
  if (type.kind === 'repeated') return testedIn(type.of);
  return type.kind === 'union' || isTuple(type) ? type.args.flatMap(testedIn) : [type];
}

export function objectionTo(
  engine: Engine,
  test: string,
  cls: ClassType,
  { of: handle, args }: InstanceType,
): string | undefined {
  const { isTypedDict, isNewType, isProtocol } = headerOf(engine, handle);
  if (isTypedDict) return 'it is a TypedDict';
  if (isNewType) return 'it is a NewType';
  if (
    cls.detail === 'exact' &&
    args.length > 0 &&
    (!(cls.flags & Contains.Unknown) || (cls.of.alias?.args.length ?? 0) > 0)
  )
    return 'it has type arguments';
  if (!isProtocol) return undefined;
  if (!isRuntimeCheckable(engine, handle)) return 'it is a protocol without "@runtime_checkable"';
  const isData = (name: string): boolean => findMember(engine, handle, name)?.isVariable ?? false;
  const hasData = test === 'issubclass' && protocolMemberNames(engine, handle).some(isData);
  return hasData ? 'it is a protocol with members that are not methods' : undefined;
}

function isRuntimeCheckable(engine: Engine, protocol: Handle): boolean {
  return headerOf(engine, protocol).mro.some(({ of: cls }) => {
    const node = nodeOf(engine, cls);
    if (node?.kind !== 'ClassDef') return false;
    return node.decorators.some((one) => standardNameOf(engine, moduleOf(cls), one)?.startsWith('typing.runtime'));
  });
}

function overlapsUnsafely(engine: Engine, subject: Type, protocol: Handle): boolean {
  if (!headerOf(engine, protocol).isProtocol) return false;
  const names = protocolMemberNames(engine, protocol);
  const unknowns = typeParametersOf(engine, protocol).map((variable) => unknownValueFor(engine, variable));
  return membersOf(subject).some((member) => {
    const value = member.kind === 'class' ? member.of : member;
    if (value.kind !== 'instance' || names.includes('__hash__')) return false;
    const hasAll = names.every((name) => findMember(engine, value.of, name));
    return hasAll && !isAssignable(engine, value, instanceOf(engine, protocol, unknowns));
  });
}
