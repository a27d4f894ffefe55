/** The methods by which instances are ordered. */

import type { Engine } from '../../program/engine.js';
import type { Handle } from '../../types/handle.js';
import { headerOf } from './header.js';
import type { Member } from './members.js';
import { writtenMemberOf } from './members.js';

export const ORDERING_METHODS = ['__lt__', '__le__', '__gt__', '__ge__'] as const;

/** The comparison methods that a class or its bases define. */
export function writtenComparisonsOf(engine: Engine, cls: Handle): Member[] {
  const { mro } = headerOf(engine, cls);
  return mro.flatMap(({ of }) => ORDERING_METHODS.flatMap((name) => writtenMemberOf(engine, of, name) ?? []));
}
