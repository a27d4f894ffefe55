/** Enums: which names are members, and the `name` and `value` of each. */

import type { Declaration, NameSymbol } from '../../binding/scope.js';
import type { Engine } from '../../program/engine.js';
import { handleOfNode, moduleOf } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import { ask, type Query } from '../../program/query.js';
import type { Call, Expression } from '../../syntax/tree.js';
import { literalOf } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { isFunctionLike, isInstanceOf } from '../../types/predicates.js';
import type { InstanceType, Type } from '../../types/type.js';
import { unionOf } from '../../types/union.js';
import { assignedExpressionOf } from '../annotations/meaning.js';
import { selfInstanceOf } from '../classes/generics.js';
import { headerOf, metaclassOf } from '../classes/header.js';
import { classScopeOf, findMember, type Member, memberTypeOf, synthesizedMember } from '../classes/members.js';
import type { Context } from '../context.js';
import { cycleWithFallback } from '../cycles.js';
import { returnTypeOf } from '../declarations/returns.js';
import { typeAfterDeclaration } from '../declarations/symbol-type.js';
import { enclosingBody } from '../enclosing.js';
import { operandTypeOf } from '../expressions/expression.js';
import { standardNameOf } from '../names/resolve.js';
import { intType, stringLiteral } from '../standard.js';
import { argumentAt, elementsOf, factoryCallOf, nameListOf, staticStringOf } from './class-source.js';
import { classVariable, type MemberMaker, type MemberMakers } from './methods.js';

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

export function enumClassMembers(engine: Engine, cls: Handle): MemberMakers {
  const makers = new Map<string, MemberMaker>();
  for (const entry of enumEntriesOf(engine, cls).values()) makers.set(entry.name, () => memberFor(engine, cls, entry));
  return makers;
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
  position: (cls) => cls.id,
  cycle: cycleWithFallback<ReadonlyMap<string, EnumEntry>>(() => new Map()),
};

const MEMBERS: Query<Handle, readonly InstanceType[]> = {
  name: 'enum members',
  compute: (engine, _, cls) =>
    [...enumEntriesOf(engine, cls).values()]
      .filter((entry) => memberNameOf(engine, cls, entry) === entry.name)
      .map((entry) => literalOf(engine, cls, entry.name)),
  position: (cls) => cls.id,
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

function writtenValueOf(engine: Engine, cls: Handle, { value, declaration }: EnumEntry): Type {
  const { frame } = moduleOf(cls);
  if (value) return operandTypeOf(engine, frame, value);
  return declaration ? typeAfterDeclaration(engine, frame, declaration) : automaticValueOf(engine, cls);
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

function automaticValueOf(engine: Engine, cls: Handle): Type {
  const generator = inheritedTypeOf(engine, cls, '_generate_next_value_');
  return generator?.kind === 'function' ? returnTypeOf(engine, generator) : intType(engine);
}

export function declaredValueTypeOf(engine: Engine, cls: Handle): Type | undefined {
  return findMember(engine, cls, '_value_')?.isDeclared ? inheritedTypeOf(engine, cls, '_value_') : undefined;
}

/** The type of a member, unless it is only the vague one of `Enum` itself. */
function inheritedTypeOf(engine: Engine, cls: Handle, name: string): Type | undefined {
  const member = findMember(engine, cls, name);
  if (!member || member.owner.standardName === 'enum.Enum') return undefined;
  return memberTypeOf(engine, member, selfInstanceOf(engine, cls));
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

function isFlag(engine: Engine, cls: Handle): boolean {
  return headerOf(engine, cls).mro.some(({ of }) => of.standardName === 'enum.Flag');
}
