/** What the types say that some code still lacks, or does not need. */
import { computedTypeOf } from '../infer/answers.js';
import { abstractMemberNames } from '../infer/calls/abstract.js';
import { findMember } from '../infer/classes/members.js';
import { swallowsExceptions } from '../infer/flow/gates.js';
import { standardNameOf } from '../infer/names/resolve.js';
import { subjectTypeAfter } from '../infer/narrowing/patterns.js';
import { isSameType } from '../infer/relations/same.js';
import { handleOfNode } from '../program/handles.js';
import type { Call, ClassDef, Match, With } from '../syntax/tree.js';
import { Contains, type Type } from '../types/type.js';
import { type Method, overridableMethodsOf } from './inheritance.js';
import type { ProjectModule } from './reference-at.js';

/** The abstract methods and properties that a class inherits and does not implement. */
export function unimplementedMethodsOf({ engine, module }: ProjectModule, node: ClassDef): Method[] {
  const cls = handleOfNode(module, node);
  return abstractMemberNames(engine, cls).flatMap((name) => {
    const owner = findMember(engine, cls, name)?.owner;
    return owner && owner !== cls ? overridableMethodsOf(engine, owner, (each) => each === name) : [];
  });
}

/** What no case of a `match` takes. */
export function unmatchedTypeOf({ engine, module }: ProjectModule, node: Match): Type {
  return subjectTypeAfter(engine, module.frame, node);
}

export function isNeedlessCast({ engine, module }: ProjectModule, call: Call): boolean {
  const [, second, third] = call.args;
  const isPlain = second !== undefined && !third && call.args.every(({ name, star }) => !name && !star);
  if (!isPlain || standardNameOf(engine, module, call.callee) !== 'typing.cast') return false;
  const given = computedTypeOf(engine, module, second.value)!;
  return (
    !(given.flags & (Contains.Any | Contains.Unknown)) &&
    isSameType(engine, given, computedTypeOf(engine, module, call)!)
  );
}

/** Whether the code after a `with` may run though its body raised. */
export function maySwallow({ engine, module }: ProjectModule, node: With): boolean {
  return node.items.some(
    ({ manager }) =>
      swallowsExceptions(engine, module.frame, manager, node) ||
      computedTypeOf(engine, module, manager)?.kind !== 'instance',
  );
}
