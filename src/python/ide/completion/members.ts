/** The names that may follow a dot. */

import type { Declaration } from '../../binding/scope.js';
import { computedTypeOf, readMember } from '../../infer/answers.js';
import { basesOf } from '../../inspect/inheritance.js';
import { type ListedMember, listMembers } from '../../inspect/member-listing.js';
import { alternativesOf } from '../../inspect/members.js';
import { isGuessed, observedTypeOf } from '../../inspect/observed.js';
import { referentsOfMember } from '../../inspect/referents/lookup.js';
import { handleOfNode, moduleOf } from '../../program/handles.js';
import { enclosingClass } from '../../syntax/enclosing.js';
import { isSuperCall } from '../../syntax/idioms.js';
import type { Expression } from '../../syntax/tree.js';
import { isGradual, isNone } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { membersOf } from '../../types/union.js';
import { describe } from '../hover.js';
import { type Candidate, type Prompt, Tier, tierOf } from './candidate.js';
import { moduleCandidates } from './modules.js';
import { assumedMemberCandidates } from './nearby.js';

export function memberCandidates(prompt: Prompt, receiver: Expression): Candidate[] {
  const { engine, module } = prompt;
  const cls = isSuperCall(receiver) ? enclosingClass(receiver) : undefined;
  const observed = cls ? undefined : observedTypeOf(engine, module, receiver);
  const types = cls
    ? basesOf(engine, handleOfNode(module, cls))
    : membersOf(observed ?? computedTypeOf(engine, module, receiver) ?? engine.types.unknown);
  // The members of `None` would only crowd those of what else the value may be.
  const telling = types.length > 1 ? types.filter((type) => !isNone(type)) : types;
  const found = new Map<string, Candidate>();
  for (const candidate of telling.flatMap((type) => candidatesOn(prompt, type))) {
    if (!found.has(candidate.label))
      found.set(candidate.label, observed ? { ...candidate, isObserved: true } : candidate);
  }
  // A guess may be wrong, so what would be offered without it still is.
  const assumed = observed && isGuessed(engine, module, receiver) ? assumedMemberCandidates(prompt, receiver) : [];
  for (const candidate of assumed)
    if (!found.has(candidate.label))
      found.set(candidate.label, { ...candidate, tier: Math.max(candidate.tier, Tier.Builtin) });
  return telling.every(isGradual) ? assumedMemberCandidates(prompt, receiver) : [...found.values()];
}

function candidatesOn(prompt: Prompt, receiver: Type): Candidate[] {
  const { engine } = prompt;
  const candidateFor = (member: ListedMember): Candidate => {
    const { name, kind } = member;
    const describeMember: Candidate['describe'] = () =>
      describe(prompt, {
        name,
        referents: referentsOfMember(engine, receiver, name),
        type: readMember(engine, receiver, name),
      });
    return { label: name, kind, tier: tierOfMember(member), describe: describeMember };
  };
  return alternativesOf(engine, receiver).flatMap((type) =>
    type.kind === 'module'
      ? moduleCandidates(prompt, moduleOf(type.of))
      : listMembers(engine, type, prompt.wants)
          .filter((member) => !isBeingTyped(prompt, member))
          .map(candidateFor),
  );
}

function tierOfMember({ name, kind, isOwn, through }: ListedMember): number {
  const tier = tierOf(
    name,
    kind === 'enumMember' && through === 'class' ? Tier.Expected : isOwn ? Tier.Local : Tier.Outer,
  );
  return through === 'metaclass' ? Math.max(tier, Tier.Builtin) : tier;
}

/** `self.na|` before `= 1` declares the very name that is being typed. */
function isBeingTyped(prompt: Prompt, { owner, stores }: ListedMember): boolean {
  const isHere = ({ node }: Declaration): boolean => node.start < prompt.start && prompt.start <= node.end;
  return owner.module === prompt.module && stores !== undefined && stores.every(isHere);
}
