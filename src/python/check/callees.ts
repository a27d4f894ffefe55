/** Calls that the stubs allow, but that fail when the program runs. */

import { report } from '../infer/context.js';
import { standardNameOf } from '../infer/names/resolve.js';
import { typedDictOf } from '../infer/synthesis/typed-dict.js';
import type { Call, Expression } from '../syntax/tree.js';
import { membersOf } from '../types/union.js';
import type { Checker } from './checker.js';
import { typeOf } from './checker.js';

/** These aliases of `typing` refuse to make an instance, though those of `collections` do not. */
const UNCALLABLE_ALIAS = /^typing\.(List|Dict|Set|FrozenSet|Tuple)$/;

export function checkCallee(cx: Checker, { callee, args }: Call): void {
  const reference = callee.kind === 'Subscript' ? callee.value : callee;
  const name = reference.kind === 'Name' ? reference.name : reference.kind === 'Attribute' ? reference.member.name : '';
  if (
    UNCALLABLE_ALIAS.test(`typing.${name}`) &&
    UNCALLABLE_ALIAS.test(standardNameOf(cx.engine, cx.module, reference) ?? '')
  )
    report(cx, 'reportCallIssue', callee, `"${name}" cannot be called; use "${name.toLowerCase()}"`);
  if (name === 'pop' && callee.kind === 'Attribute' && args[0]) checkPoppedKey(cx, callee.value, args[0].value);
}

function checkPoppedKey(cx: Checker, holder: Expression, at: Expression): void {
  if (at.kind !== 'String') return;
  for (const member of membersOf(typeOf(cx, holder))) {
    if (member.kind === 'instance' && typedDictOf(cx.engine, member)?.items.get(at.value)?.isReadOnly)
      report(cx, 'reportTypedDictNotRequiredAccess', at, `The key "${at.value}" of ${member.of.name} is read-only`);
  }
}
