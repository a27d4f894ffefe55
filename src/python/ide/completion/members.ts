/** The names that may follow a dot. */

import { unfold } from '../../infer/annotations/aliases.js';
import { computedTypeOf } from '../../infer/answers.js';
import { readMember } from '../../infer/classes/access.js';
import { nominalInstanceOf, valuesOfVariable } from '../../infer/classes/generics.js';
import { headerOf } from '../../infer/classes/header.js';
import { classScopeOf, ownMemberOf } from '../../infer/classes/members.js';
import { synthesizedMemberNames } from '../../infer/synthesis/members.js';
import { referentsOfMember } from '../../inspect/referents/lookup.js';
import { handleOfNode, moduleOf, nodeOf } from '../../program/handles.js';
import { enclosingClass } from '../../syntax/enclosing.js';
import type { Expression } from '../../syntax/tree.js';
import { isGradual, isNone } from '../../types/predicates.js';
import type { InstanceType, Type } from '../../types/type.js';
import { membersOf } from '../../types/union.js';
import { describe } from '../hover.js';
import { type Kind, writtenKindOf } from '../kinds.js';
import { type Candidate, type Prompt, Tier, tierOf } from './candidate.js';
import { moduleCandidates } from './modules.js';
import { assumedMemberCandidates } from './nearby.js';

export function memberCandidates(prompt: Prompt, receiver: Expression): Candidate[] {
  const { engine, module } = prompt;
  const isSuper = receiver.kind === 'Call' && receiver.callee.kind === 'Name' && receiver.callee.name === 'super';
  const cls = isSuper ? enclosingClass(receiver) : undefined;
  const types = cls
    ? headerOf(engine, handleOfNode(module, cls)).bases
    : membersOf(computedTypeOf(engine, module, receiver) ?? engine.types.unknown);
  // The members of `None` would only crowd those of what else the value may be.
  const telling = types.length > 1 ? types.filter((type) => !isNone(type)) : types;
  const found = new Map<string, Candidate>();
  for (const candidate of telling.flatMap((type) => membersOfType(prompt, type, type))) {
    if (!found.has(candidate.label)) found.set(candidate.label, candidate);
  }
  return telling.every(isGradual) ? assumedMemberCandidates(prompt, receiver) : [...found.values()];
}

function membersOfType(prompt: Prompt, type: Type, receiver: Type): Candidate[] {
  const { engine } = prompt;
  if (type.kind === 'module') return moduleCandidates(prompt, moduleOf(type.of));
  if (type.kind === 'typeVar' || type.kind === 'alias') {
    const values = type.kind === 'alias' ? unfold(engine, type) : valuesOfVariable(engine, type);
    return membersOf(values).flatMap((value) => membersOfType(prompt, value, receiver));
  }
  const instance = nominalInstanceOf(engine, type);
  const ofClass = type.kind === 'class' ? nominalInstanceOf(engine, type.of) : undefined;
  const own = ofClass ? membersOfClass(prompt, ofClass, receiver, 'class') : [];
  const ofInstance = instance ? membersOfClass(prompt, instance, receiver, 'instance') : [];
  return [
    ...own,
    ...(ofClass ? ofInstance.map((each) => ({ ...each, tier: Math.max(each.tier, Tier.Builtin) })) : ofInstance),
  ];
}

function membersOfClass(prompt: Prompt, instance: InstanceType, receiver: Type, on: 'class' | 'instance'): Candidate[] {
  const { engine } = prompt;
  const { mro, isEnum } = headerOf(engine, instance.of);
  const candidates: Candidate[] = [];
  for (const { of: cls } of mro) {
    const add = (name: string, kind: Kind): void => {
      const isEnumMember =
        isEnum && cls === instance.of && /^(constant|attribute)$/.test(kind) && !name.startsWith('_');
      const tier = isEnumMember && on === 'class' ? Tier.Expected : cls === instance.of ? Tier.Local : Tier.Outer;
      candidates.push({
        label: name,
        kind: isEnumMember ? 'enumMember' : kind,
        tier: tierOf(name, tier),
        describe: () =>
          describe(prompt, {
            name,
            referents: referentsOfMember(engine, receiver, name),
            type: readMember(engine, receiver, name),
          }),
      });
    };
    const symbols = classScopeOf(engine, cls)?.symbols;
    for (const { name, declarations } of symbols?.values() ?? [])
      if (declarations[0] && name && prompt.wants(name)) add(name, writtenKindOf(declarations[0]));
    const node = nodeOf(engine, cls);
    const stored = on === 'instance' && node?.kind === 'ClassDef' ? moduleOf(cls).bound.storedAttributeNames(node) : [];
    for (const name of [...stored, ...synthesizedMemberNames(engine, cls)]) {
      const member = name && !symbols?.has(name) && prompt.wants(name) ? ownMemberOf(engine, cls, name) : undefined;
      // `self.na|` before `= 1` declares the very name that is being typed.
      const isBeingTyped =
        cls.module === prompt.module &&
        member?.stored?.declarations.every(({ node: { start, end } }) => start < prompt.start && prompt.start <= end);
      if (member && !isBeingTyped) add(name, member.isMethod ? 'method' : 'attribute');
    }
  }
  return candidates;
}
