/** With several bases, a member of one may hide a member of another, and must then be fit to stand for it. */

import { isMangled } from '../../binding/scope.js';
import { headerOf, isSubclass } from '../../infer/classes/header.js';
import { classScopeOf, ownMemberOf } from '../../infer/classes/members.js';
import { classNodeOf } from '../../infer/classes/source.js';
import { storedNamesOf } from '../../infer/classes/stored-attributes.js';
import { report } from '../../infer/context.js';
import { isDynamicSource } from '../../infer/framework.js';
import type { Engine } from '../../program/engine.js';
import { moduleOf } from '../../program/handles.js';
import type { Handle } from '../../types/handle.js';
import { type CheckedClass, isDunder } from './checked-class.js';
import { hasStatedType, memberMismatch, nearestMember } from './member-compatibility.js';

export function checkMultipleInheritance(checked: CheckedClass): void {
  const { engine, header } = checked;
  const [first, ...later] = header.bases;
  for (const base of later) {
    for (const [name, provider] of providersOf(engine, base.of)) {
      // The first base has already been checked against its own ancestors.
      if (isDunder(name) || isMangled(name) || isSubclass(engine, first!.of, provider)) continue;
      checkHiddenMember(checked, provider, name);
    }
  }
}

/** The names that a class has or inherits, each with the class that provides it. */
function providersOf(engine: Engine, cls: Handle): Map<string, Handle> {
  const providers = new Map<string, Handle>();
  for (const { of } of headerOf(engine, cls).mro.toReversed()) {
    for (const name of classScopeOf(engine, of)?.symbols.keys() ?? []) providers.set(name, of);
    const node = moduleOf(of).isLibrary ? undefined : classNodeOf(engine, of);
    if (node)
      for (const name of storedNamesOf(engine, moduleOf(of), node)) if (!providers.has(name)) providers.set(name, of);
  }
  return providers;
}

function checkHiddenMember(checked: CheckedClass, base: Handle, name: string): void {
  const { cx, engine, node, cls } = checked;
  const winner = nearestMember(engine, cls, name);
  // An override within one line of descent is checked where it is written.
  if (!winner || winner.standsAlone || isSubclass(engine, winner.owner, base) || !hasStatedType(winner)) return;
  const hidden = isDynamicSource(engine, moduleOf(base)) ? undefined : ownMemberOf(engine, base, name);
  const mismatch = hidden && hasStatedType(hidden) && memberMismatch(checked, winner, hidden);
  if (!mismatch) return;
  const message = `${winner.owner.name}.${name} hides ${base.name}.${name} and is incompatible with it: ${mismatch.reason}`;
  report(cx, mismatch.rule, node.name, message);
}
