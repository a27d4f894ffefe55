/** With several bases, a member of one may hide a member of another, and must then be fit to stand for it. */
import { headerOf, isSubclass } from '../../infer/classes/header.js';
import { classScopeOf, ownMemberOf } from '../../infer/classes/members.js';
import { report } from '../../infer/context.js';
import type { Handle } from '../../types/handle.js';
import { type CheckedClass, isDunder, isPrivate } from './checked-class.js';
import { hasStatedType, memberMismatch, nearestMember } from './member-compatibility.js';

export function checkMultipleInheritance(checked: CheckedClass): void {
  const { engine, header } = checked;
  const ancestors = new Set(header.bases.slice(1).flatMap((base) => headerOf(engine, base.of).mro.map(({ of }) => of)));
  for (const ancestor of ancestors) {
    // What the first base also derives from, it has already been checked against.
    if (isSubclass(engine, header.bases[0]!.of, ancestor)) continue;
    for (const name of classScopeOf(engine, ancestor)?.symbols.keys() ?? []) {
      if (!isDunder(name) && !isPrivate(name)) checkHiddenMember(checked, ancestor, name);
    }
  }
}

function checkHiddenMember(checked: CheckedClass, base: Handle, name: string): void {
  const { cx, engine, node, cls } = checked;
  const winner = nearestMember(engine, cls, name);
  // An override within one line of descent is checked where it is written.
  if (!winner || isSubclass(engine, winner.owner, base) || !hasStatedType(winner)) return;
  const hidden = ownMemberOf(engine, base, name);
  const mismatch = hidden && hasStatedType(hidden) && memberMismatch(checked, winner, hidden);
  if (!mismatch) return;
  const message = `${winner.owner.name}.${name} hides ${base.name}.${name} and is incompatible with it: ${mismatch.reason}`;
  report(cx, mismatch.rule, node.name, message);
}
