/** What the evidence says of a use whose receiver has no plain type. */

import type { Sighting } from './data.js';
import { overriddenBy } from './inheritance.js';
import { isGuessed, observedReferentsOf } from './observed.js';
import type { ProjectModule } from './reference-at.js';
import { expressionOf, nameOf, referenceAt } from './reference-at.js';
import type { Target } from './references.js';
import { doubtfulOccurrencesIn, namesakesIn, type Occurrence, referencesIn, targetAt, targetOf } from './references.js';
import type { Reference } from './referents/lookup.js';
import { mayComeFromElsewhere } from './served.js';
import { keyOf } from './symbol-id.js';

/** For the `save` of `store.save`. Undefined if the evidence is silent. */
function sightingOf({ engine, module }: ProjectModule, node: Reference, { keys }: Target): Sighting | undefined {
  const referents = observedReferentsOf(engine, module, node);
  if (referents.length === 0) return undefined;
  const family = referents.flatMap((referent) => [referent, ...overriddenBy(engine, referent)]);
  return family.some((referent) => keys.has(keyOf(engine, referent))) ? 'target' : 'other';
}

/** Doubtful uses are listed in this order: observed to be the target, not known, and observed to be something else. */
export function rankOf(sighting: Sighting | undefined): number {
  return ['target', undefined, 'other'].indexOf(sighting);
}

/** A stable sort that leaves those last which are observed to be something else. */
export function withOthersLast<Use extends { readonly observed?: Sighting }>(uses: readonly Use[]): Use[] {
  return uses.toSorted((a, b) => Number(a.observed === 'other') - Number(b.observed === 'other'));
}

export type UnsureOccurrence = Occurrence & { readonly observed: Sighting | undefined };

/** The uses that plain types cannot tell, each with what the evidence says. */
export function unsureOccurrencesIn(file: ProjectModule, target: Target): UnsureOccurrence[] {
  const doubtful = new Set(doubtfulOccurrencesIn(file, target).map(({ node }) => node));
  const isDoubtful = ({ node, referents }: Occurrence): boolean =>
    doubtful.has(node) || (referents.length === 0 && mayComeFromElsewhere(file, node));
  return namesakesIn(file, target.name).flatMap((occurrence) => {
    const observed = occurrence.referents.length === 0 ? sightingOf(file, occurrence.node, target) : undefined;
    return isDoubtful(occurrence) || observed === 'target' ? { ...occurrence, observed } : [];
  });
}

/** For editors, which cannot mark a doubt: the sure uses, and those whose receiver the target's class is seen to reach. */
export function likelyReferencesIn(file: ProjectModule, target: Target): Occurrence[] {
  const seen = namesakesIn(file, target.name).filter(({ node, referents }) => {
    const attribute = expressionOf(node);
    if (referents.length > 0 || attribute.kind !== 'Attribute') return false;
    return sightingOf(file, node, target) === 'target' && !isGuessed(file.engine, file.module, attribute.value);
  });
  return [...referencesIn(file, target), ...seen].sort((a, b) => a.span.start - b.span.start);
}

/** As `targetAt`, but the `save` of `store.save` counts where `store` is only observed. */
export function likelyTargetAt(file: ProjectModule, offset: number): Target | undefined {
  const plain = targetAt(file, offset);
  const node = plain ? undefined : referenceAt(file, offset);
  const referents = node ? observedReferentsOf(file.engine, file.module, node) : [];
  return node && referents.length > 0 ? targetOf(file.engine, nameOf(node), referents) : plain;
}
