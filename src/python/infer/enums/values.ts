/** The `name` and `value` of an enum's members. */

import type { Engine } from '../../program/engine.js';
import { handleOfNode } from '../../program/handles.js';
import { enclosingBody } from '../../syntax/enclosing.js';
import type { Call } from '../../syntax/tree.js';
import type { Handle } from '../../types/handle.js';
import { isInstanceOf } from '../../types/predicates.js';
import type { InstanceType, Type } from '../../types/type.js';
import { unionOf } from '../../types/union.js';
import { headerOf, metaclassOf } from '../classes/header.js';
import { findMember } from '../classes/members.js';
import type { Context } from '../context.js';
import { stringLiteral } from '../standard.js';
import {
  automaticValueOf,
  type EnumEntry,
  enumEntriesOf,
  enumMembersOf,
  inheritedTypeOf,
  writtenValueOf,
} from './members.js';

/** `name`, `value` and their sunder forms, where the members say more than the stub does. */
export function enumAttributeOf(engine: Engine, instance: InstanceType, name: string): Type | undefined {
  const isName = name === 'name' || name === '_name_';
  if (!isName && name !== 'value' && name !== '_value_') return undefined;
  const cls = instance.of;
  if (!headerOf(engine, cls).isEnum || (name !== '_value_' && isCustomized(engine, cls, name))) return undefined;

  const members = instance.detail === undefined ? enumMembersOf(engine, cls) : [instance];
  if (!members) return isName ? undefined : declaredValueTypeOf(engine, cls);
  const names = members.map((member) => member.detail as string);
  if (!isName) return valueTypeOf(engine, cls, names);
  return unionOf(
    engine,
    names.map((each) => stringLiteral(engine, each)),
  );
}

function valueTypeOf(engine: Engine, cls: Handle, names: readonly string[]): Type {
  const declared = declaredValueTypeOf(engine, cls) ?? engine.types.any;
  if (computesValues(engine, cls)) return declared;
  const entries = enumEntriesOf(engine, cls);
  return unionOf(
    engine,
    names.map((name) => givenValueOf(engine, cls, entries.get(name)) ?? declared),
  );
}

/** The value that a member is given. Undefined for a stub's `...`. */
export function givenValueOf(engine: Engine, cls: Handle, entry: EnumEntry | undefined): Type | undefined {
  if (!entry || (entry.value?.kind === 'Constant' && entry.value.value === '...')) return undefined;
  const value = writtenValueOf(engine, cls, entry);

  return isInstanceOf(value, 'enum.member') ? value.args[0] : value;
}

/** In an enum's body, `auto()` stands for the value that it will be replaced with. */
export function inferAuto({ engine, frame }: Context, call: Call): Type | undefined {
  const body = call.args.length === 0 ? enclosingBody(call) : undefined;
  const cls = body?.kind === 'ClassDef' ? handleOfNode(frame.module, body) : undefined;
  return cls && headerOf(engine, cls).isEnum ? automaticValueOf(engine, cls) : undefined;
}

export function declaredValueTypeOf(engine: Engine, cls: Handle): Type | undefined {
  return findMember(engine, cls, '_value_')?.isDeclared ? inheritedTypeOf(engine, cls, '_value_') : undefined;
}

/** Whether a constructor or a metaclass may give members other values than those written. */
export function computesValues(engine: Engine, cls: Handle): boolean {
  const metaclass = metaclassOf(engine, cls);
  if (metaclass.kind === 'instance' && !metaclass.of.standardName) return true;
  return isCustomized(engine, cls, '__new__') || isCustomized(engine, cls, '__init__');
}

function isCustomized(engine: Engine, cls: Handle, name: string): boolean {
  // A member called `name` or `value` does not hide the attribute of that name.
  if (enumEntriesOf(engine, cls).has(name)) return false;
  const member = findMember(engine, cls, name);
  return member !== undefined && !member.owner.standardName;
}
