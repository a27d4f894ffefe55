/** What the evidence says of a use whose receiver has no plain type. */

import type { Sighting } from './data.js';
import { overriddenBy } from './inheritance.js';
import { observedReferentsOf } from './observed.js';
import type { ProjectModule } from './reference-at.js';
import type { Target } from './references.js';
import type { Reference } from './referents/lookup.js';
import { keyOf } from './symbol-id.js';

/** For the `save` of `store.save`. Undefined if the evidence is silent. */
export function sightingOf({ engine, module }: ProjectModule, node: Reference, { keys }: Target): Sighting | undefined {
  const referents = observedReferentsOf(engine, module, node);
  if (referents.length === 0) return undefined;
  const family = referents.flatMap((referent) => [referent, ...overriddenBy(engine, referent)]);
  return family.some((referent) => keys.has(keyOf(engine, referent))) ? 'target' : 'other';
}

/** Doubtful uses are listed in this order: observed to be the target, not known, and observed to be something else. */
export function rankOf(sighting: Sighting | undefined): number {
  return ['target', undefined, 'other'].indexOf(sighting);
}
