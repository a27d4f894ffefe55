/** Which names of an enum are members. */

import type { Declaration, NameSymbol } from '../../binding/scope.js';
import type { Engine } from '../../program/engine.js';
import { moduleOf } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import { ask, type Query } from '../../program/query.js';
import { CLASS_CONTENTS } from '../../program/subjects.js';
import { argumentAt, elementsOf } from '../../syntax/idioms.js';
import type { Call, Expression } from '../../syntax/tree.js';
import { literalOf } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { isFunctionLike, isInstanceOf } from '../../types/predicates.js';
import type { InstanceType, Type } from '../../types/type.js';
import { assignedExpressionOf } from '../annotations/meaning.js';
import { selfInstanceOf } from '../classes/generics.js';
import { headerOf } from '../classes/header.js';
import { classScopeOf, findMember, memberTypeOf } from '../classes/members.js';
import { factoryCallOf, nameListOf, staticStringOf } from '../classes/source.js';
import { cycleWithFallback } from '../cycles.js';
import { returnTypeOf } from '../declarations/returns.js';
import { typeAfterDeclaration } from '../declarations/symbol-type.js';
import { operandTypeOf } from '../expressions/expression.js';
import { standardNameOf } from '../names/resolve.js';
import { intType } from '../standard.js';

/** A name in an enum that may be a member. */
export interface EnumEntry {
  readonly name: string;
  /** Absent in the call form. */
  readonly symbol?: NameSymbol;
  readonly declaration?: Declaration;
  /** Absent where the value is automatic, unpacked from a tuple, or a definition. */
  readonly value?: Expression | undefined;
}

/** The literals that an enum is the union of. Undefined if it is more than that, as a `Flag` is. */
export function enumMembersOf(engine: Engine, cls: Handle): readonly InstanceType[] | undefined {
  if (!headerOf(engine, cls).isEnum || isFlag(engine, cls)) return undefined;
  const members = ownEnumMembersOf(engine, cls);
  return members.length > 0 ? members : undefined;
}

/** The members that an enum defines, without aliases. */
export function ownEnumMembersOf(engine: Engine, cls: Handle): readonly InstanceType[] {
  return ask(engine, MEMBERS, moduleOf(cls).frame, cls);
}

export function enumEntriesOf(engine: Engine, cls: Handle): ReadonlyMap<string, EnumEntry> {
  return ask(engine, ENTRIES, moduleOf(cls).frame, cls);
}

const ENTRIES: Query<Handle, ReadonlyMap<string, EnumEntry>> = {
  name: 'enum entries',
  compute(engine, { module }, cls) {
    const call = factoryCallOf(engine, cls);
    const entries = call ? (entriesOfCall(engine, module, call) ?? []) : entriesOfBody(engine, module, cls);
    return new Map(entries.map((entry) => [entry.name, entry]));
  },
  about: CLASS_CONTENTS,
  cycle: cycleWithFallback<ReadonlyMap<string, EnumEntry>>(() => new Map()),
};

const MEMBERS: Query<Handle, readonly InstanceType[]> = {
  name: 'enum members',
  compute: (engine, _, cls) =>
    [...enumEntriesOf(engine, cls).values()]
      .filter((entry) => memberNameOf(engine, cls, entry) === entry.name)
      .map((entry) => literalOf(engine, cls, entry.name)),
  about: CLASS_CONTENTS,
  cycle: cycleWithFallback<readonly InstanceType[]>(() => []),
};

function entriesOfBody(engine: Engine, module: Module, cls: Handle): EnumEntry[] {
  const symbols = classScopeOf(engine, cls)?.symbols;
  const ignoreList = symbols?.get('_ignore_')?.declarations[0];
  const ignored = (ignoreList && nameListOf(engine, module, assignedExpressionOf(ignoreList))) ?? [];
  const entries: EnumEntry[] = [];
  for (const [name, symbol] of symbols ?? []) {
    if (isReserved(name) || ignored.includes(name)) continue;
    const declaration = symbol.declarations.find((each) => givesMember(engine, module, each));
    if (declaration) entries.push({ name, symbol, declaration, value: assignedExpressionOf(declaration) });
  }
  return entries;
}

/** `_sunder_`, `__dunder__` and `__private` names are never members. */
function isReserved(name: string): boolean {
  return name.startsWith('__') || (name.length > 2 && name.startsWith('_') && name.endsWith('_'));
}

function givesMember(engine: Engine, module: Module, declaration: Declaration): boolean {
  if (declaration.kind === 'function' || declaration.kind === 'class') {
    return declaration.node.decorators.some((each) => standardNameOf(engine, module, each) === 'enum.member');
  }
  if (declaration.kind !== 'variable') return false;
  const { parent } = declaration.node;
  return (
    assignedExpressionOf(declaration) !== undefined || (parent?.kind === 'Tuple' && parent.parent?.kind === 'Assign')
  );
}

/** `Enum('E', 'A B')`, with a list of names or of pairs, or with a dictionary. Undefined if the names are computed. */
export function entriesOfCall(engine: Engine, module: Module, call: Call): EnumEntry[] | undefined {
  const names = argumentAt(call.args, 1, 'names');
  const plain = nameListOf(engine, module, names);
  if (plain) return plain.map((name) => ({ name }));

  const pairs =
    names?.kind === 'Dict' ? names.entries.map(({ key, value }) => [key, value]) : elementsOf(names)?.map(elementsOf);
  const entries = pairs?.map((pair) => {
    const name = staticStringOf(engine, module, pair?.[0]);
    return name === undefined ? undefined : { name, value: pair?.[1] };
  });
  return entries?.every((entry) => entry !== undefined) ? entries : undefined;
}

/** The member that an entry is, or is an alias of. Undefined if it is no member. */
export function memberNameOf(engine: Engine, cls: Handle, entry: EnumEntry): string | undefined {
  const original = originalOf(engine, cls, entry);
  const kind = original.value?.kind;
  if (!original.symbol || !kind || kind === 'Number' || kind === 'String' || kind === 'Tuple') return original.name;
  return isMemberValue(engine, writtenValueOf(engine, cls, original)) ? original.name : undefined;
}

/** Follows `AMBER = YELLOW` to the earlier entry. */
function originalOf(engine: Engine, cls: Handle, entry: EnumEntry): EnumEntry {
  let original = entry;
  while (original.value?.kind === 'Name') {
    const target = enumEntriesOf(engine, cls).get(original.value.name);
    if (!target?.declaration || target.declaration.node.start >= original.declaration!.node.start) break;
    original = target;
  }
  return original;
}

function isMemberValue(engine: Engine, value: Type): boolean {
  if (isFunctionLike(value) || value.kind === 'property' || isInstanceOf(value, 'enum.nonmember')) return false;
  return value.kind !== 'instance' || !findMember(engine, value.of, '__get__');
}

export function writtenValueOf(engine: Engine, cls: Handle, { value, declaration }: EnumEntry): Type {
  const { frame } = moduleOf(cls);
  if (value) return operandTypeOf(engine, frame, value);
  return declaration ? typeAfterDeclaration(engine, frame, declaration) : automaticValueOf(engine, cls);
}

export function automaticValueOf(engine: Engine, cls: Handle): Type {
  const generator = inheritedTypeOf(engine, cls, '_generate_next_value_');
  return generator?.kind === 'function' ? returnTypeOf(engine, generator) : intType(engine);
}

/** The type of a member, unless it is only the vague one of `Enum` itself. */
export function inheritedTypeOf(engine: Engine, cls: Handle, name: string): Type | undefined {
  const member = findMember(engine, cls, name);
  if (!member || member.owner.standardName === 'enum.Enum') return undefined;
  return memberTypeOf(engine, member, selfInstanceOf(engine, cls));
}

function isFlag(engine: Engine, cls: Handle): boolean {
  return headerOf(engine, cls).mro.some(({ of }) => of.standardName === 'enum.Flag');
}
