/** The names and kinds of all that a value has. No member's type is inferred, so hundreds are listed at once. */

import type { Declaration } from '../binding/scope.js';
import { nominalInstanceOf } from '../infer/classes/generics.js';
import { headerOf } from '../infer/classes/header.js';
import { classScopeOf, distantMemberNames, ownMemberOf } from '../infer/classes/members.js';
import { synthesizedMemberNames } from '../infer/synthesis/members.js';
import type { Engine } from '../program/engine.js';
import { moduleOf, nodeOf } from '../program/handles.js';
import { declared } from '../program/referent.js';
import type { Handle } from '../types/handle.js';
import type { InstanceType, Type } from '../types/type.js';
import { declaredKindOf, type Kind } from './kinds.js';
export interface ListedMember {
  readonly name: string;
  readonly kind: Kind;
  readonly owner: Handle;
  /** False if it is inherited. */
  readonly isOwn: boolean;
  readonly through: 'instance' | 'class' | 'metaclass';
  /** Its `self.name = ...`, if the class's body does not declare it. */
  readonly stores: readonly Declaration[] | undefined;
}

/** `type` is no union and no module. A name comes once for each class that has it, in the order of Python's search. */
export function listMembers(engine: Engine, type: Type, isWanted: (name: string) => boolean): ListedMember[] {
  const ofClass = type.kind === 'class' ? nominalInstanceOf(engine, type.of) : undefined;
  const instance = nominalInstanceOf(engine, type);
  return [
    ...(ofClass ? listThrough(engine, ofClass, 'class', isWanted) : []),
    ...(instance ? listThrough(engine, instance, ofClass ? 'metaclass' : 'instance', isWanted) : []),
  ];
}

function listThrough(
  engine: Engine,
  { of: cls }: InstanceType,
  through: ListedMember['through'],
  isWanted: (name: string) => boolean,
): ListedMember[] {
  const { mro, isEnum } = headerOf(engine, cls);
  const listed: ListedMember[] = [];
  for (const { of: owner } of mro) {
    const module = moduleOf(owner);
    const isOwn = owner === cls;
    const add = (name: string, kind: Kind, stores?: readonly Declaration[]): void => {
      const isEnumMember = isEnum && isOwn && (kind === 'constant' || kind === 'attribute') && !name.startsWith('_');
      listed.push({ name, kind: isEnumMember ? 'enumMember' : kind, owner, isOwn, through, stores });
    };
    const symbols = classScopeOf(engine, owner)?.symbols;
    for (const {
      name,
      declarations: [first],
    } of symbols?.values() ?? [])
      if (first && name && isWanted(name)) add(name, declaredKindOf(engine, declared(module, first)));

    const node = nodeOf(engine, owner);
    const stored = through !== 'class' && node?.kind === 'ClassDef' ? module.bound.storedAttributeNames(node) : [];
    for (const name of [...stored, ...synthesizedMemberNames(engine, owner)]) {
      const member = name && !symbols?.has(name) && isWanted(name) ? ownMemberOf(engine, owner, name) : undefined;
      if (member) add(name, member.isMethod ? 'method' : 'attribute', member.stored?.declarations);
    }
  }
  for (const name of distantMemberNames(engine, cls).filter(isWanted))
    listed.push({ name, kind: 'attribute', owner: cls, isOwn: true, through, stores: undefined });
  return listed;
}
