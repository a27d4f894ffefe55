/** The attributes of an enum class: its members, and what `nonmember` wraps. */

import type { Engine } from '../../program/engine.js';
import { literalOf } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { isInstanceOf } from '../../types/predicates.js';
import { type Member, synthesizedMember } from '../classes/members.js';
import { type EnumEntry, enumEntriesOf, memberNameOf, writtenValueOf } from '../enums/members.js';
import { classVariable, type MemberMaker, type MemberMakers } from './methods.js';

export function enumClassMembers(engine: Engine, cls: Handle): MemberMakers {
  const makers = new Map<string, MemberMaker>();
  for (const entry of enumEntriesOf(engine, cls).values()) makers.set(entry.name, () => memberFor(engine, cls, entry));
  return makers;
}

function memberFor(engine: Engine, cls: Handle, entry: EnumEntry): Member | undefined {
  const written = entry.symbol ? { symbol: entry.symbol } : {};
  const memberName = memberNameOf(engine, cls, entry);
  if (memberName !== undefined) {
    const traits = { ...written, isMethod: false, isVariable: true, isReadOnly: true };
    return synthesizedMember(cls, entry.name, literalOf(engine, cls, memberName), traits);
  }
  const value = writtenValueOf(engine, cls, entry);
  if (!isInstanceOf(value, 'enum.nonmember')) return undefined;
  return { ...classVariable(cls, entry.name, value.args[0] ?? engine.types.unknown), ...written };
}
