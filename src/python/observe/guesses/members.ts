/** The one class, or the one family, that has all the members that are used on a value. */

import { defaultInstanceOf } from '../../infer/classes/generics.js';
import { isSubclass } from '../../infer/classes/header.js';
import type { Member } from '../../infer/classes/members.js';
import { findMember, genericTypeOf } from '../../infer/classes/members.js';
import { exportedNames, exportedSymbol } from '../../infer/names/lookup.js';
import { resolveSymbol } from '../../infer/names/resolve.js';
import { standardClass, standardInstance, strType } from '../../infer/standard.js';
import type { Engine } from '../../program/engine.js';
import { handleOf, moduleOf } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import type { Handle } from '../../types/handle.js';
import type { Type } from '../../types/type.js';
import { descendantsOf, eldestOf, ownersOf } from '../families.js';
import { commonestBaseOf, lineageOf, merge } from '../merge.js';
import { kept, keptFor } from '../rounds.js';

export interface MemberUse {
  readonly name: string;
  readonly isCalled: boolean;
}

/** What any program handles without importing it, likeliest first. */
const COMMON = [
  'builtins.str',
  'builtins.list',
  'builtins.dict',
  'builtins.set',
  're.Match',
  're.Pattern',
  'builtins.bytes',
  '_io.TextIOWrapper',
];

/** `name` is what the value is called, which decides among several classes. */
export function classWithMembers(
  engine: Engine,
  home: Module,
  uses: readonly MemberUse[],
  name: string,
): Type | undefined {
  const key = `${name} ${uses.map((use) => `${use.name}${use.isCalled ? '()' : ''}`)}`;
  return keptFor(engine, 'classes with members', home, key, () => {
    const hasAll = (cls: Handle): boolean => uses.every((use) => suits(engine, cls, use, name));
    const common = commonClassesOf(engine).find(
      (cls) => hasAll(cls) && (cls.name !== 'TextIOWrapper' || uses.some(({ isCalled }) => isCalled)),
    );
    const imported = importedClassesOf(engine, home);
    const isNear = (cls: Handle): boolean => moduleOf(cls).packageName === home.packageName || imported.includes(cls);
    const own = projectClassesWith(engine, home, uses, (cls) => isNear(cls) && hasAll(cls));
    const foreign = imported.filter((cls) => cls.module.isLibrary && hasAll(cls));
    const all = eldestOf(engine, [...own, ...foreign]);
    const namesakes = all.filter((cls) => isNamedFor(name, cls));
    if (namesakes.length === 0 && common)
      return common.module.name === 're'
        ? standardInstance(engine, common.fullName, [strType(engine)])
        : defaultInstanceOf(engine, common);
    const family = familyOf(engine, namesakes.length > 0 ? namesakes : all);
    return (
      family &&
      merge(
        engine,
        family.map((cls) => defaultInstanceOf(engine, cls)),
      )
    );
  });
}

/** A method is there to be called, so `node.lower is None` is no use of a string. */
function suits(engine: Engine, cls: Handle, { name, isCalled }: MemberUse, value: string): boolean {
  const member = findMember(engine, cls, name);
  if (!member?.owner.module.isLibrary) return member !== undefined && !isCopiedFrom(value, member);
  return isCalled === (member.isMethod && genericTypeOf(engine, member).kind !== 'property');
}

export function isCommonMember(engine: Engine, name: string): boolean {
  return commonClassesOf(engine).some((cls) => findMember(engine, cls, name));
}

/** The classes that a file declares or imports, and those of the modules that it imports whole. */
export function importedClassesOf(engine: Engine, module: Module): readonly Handle[] {
  return kept(engine, 'imported classes', module, () => [...new Set(classesIn(engine, module, true))]);
}

function classesIn(engine: Engine, module: Module, entersModules: boolean): Handle[] {
  return [...exportedNames(engine, module)].flatMap((name) => {
    const located = exportedSymbol(engine, module, name);
    const kind = located?.symbol.declarations[0]?.kind;
    const found =
      located && (kind === 'class' || (kind === 'import' && (entersModules || module.isStub)))
        ? resolveSymbol(engine, located)
        : undefined;
    if (found?.kind === 'module')
      return entersModules ? kept(engine, 'classes', found.module, () => classesIn(engine, found.module, false)) : [];
    const isClass = found?.kind === 'declaration' && found.declaration.kind === 'class';
    return isClass && !(found.module.isLibrary && name.startsWith('_'))
      ? handleOf(found.module, found.declaration)
      : [];
  });
}

function commonClassesOf(engine: Engine): Handle[] {
  return COMMON.map((name) => standardClass(engine, name));
}

function projectClassesWith(
  engine: Engine,
  home: Module,
  uses: readonly MemberUse[],
  hasAll: (cls: Handle) => boolean,
): Handle[] {
  const owners = uses.map(({ name }) => ownersOf(engine, home, name));
  const found = [...new Set(owners.flat())].filter(hasAll);
  if (found.length > 0) return found;
  // A subclass may have some from one base and the rest from another.
  const [rarest = []] = owners.toSorted((a, b) => a.length - b.length);
  return [...new Set(rarest.flatMap((cls) => descendantsOf(engine, cls)))].filter(hasAll);
}

/** `parser` and `block_parser` are named for `BlockParser`. */
function isNamedFor(name: string, cls: Handle): boolean {
  const [value, type] = [name, cls.name].map((text) => text.replace(/[_\d]/g, '').toLowerCase()) as [string, string];
  return value.length > 2 && (type.endsWith(value) || (type.length > 2 && value.endsWith(type)));
}

/** Undefined if the classes have nothing to do with each other. */
function familyOf(engine: Engine, classes: readonly Handle[]): readonly Handle[] | undefined {
  const base = classes.length > 1 ? commonestBaseOf(engine, classes) : classes[0];
  return base && classes.every((cls) => isSubclass(engine, cls, base)) ? classes : undefined;
}

/** `self.indent = settings.indent` is no reason to take `settings` for a `self`. */
function isCopiedFrom(value: string, { name, owner, symbol, stored }: Member): boolean {
  const statement = symbol ? undefined : stored?.declarations[0]?.node.parent;
  if (statement?.kind !== 'Assign' || !value) return false;
  return moduleOf(owner).text.slice(statement.value.start, statement.value.end).includes(`${value}.${name}`);
}

/** The eldest of the project's classes above `cls` that still has all the members. */
export function eldestWith(engine: Engine, cls: Handle, members: readonly string[]): Handle {
  const needed = members.filter((name) => findMember(engine, cls, name));
  const isEnough = (base: Handle): boolean =>
    !base.module.isLibrary && needed.every((name) => findMember(engine, base, name));
  return (needed.length > 0 && lineageOf(engine, cls).findLast(isEnough)) || cls;
}
