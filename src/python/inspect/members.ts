/** The members of a type: of an instance or a class with the inherited ones, of a module, or common to a union. */

import { unfold } from '../infer/annotations/aliases.js';
import { nominalInstanceOf, valuesOfVariable } from '../infer/classes/generics.js';
import { headerOf } from '../infer/classes/header.js';
import { findMember } from '../infer/classes/members.js';
import { dunderAllOf, exportedSymbol } from '../infer/names/lookup.js';
import { resolveSymbol } from '../infer/names/resolve.js';
import { memberNamesOf } from '../infer/names/visible.js';
import { type Engine, standardModule } from '../program/engine.js';
import { moduleOf } from '../program/handles.js';
import { importFrom } from '../program/imports.js';
import type { Module } from '../program/module.js';
import type { Handle } from '../types/handle.js';
import { isGradual } from '../types/predicates.js';
import type { InstanceType, Type } from '../types/type.js';
import { membersOf } from '../types/union.js';
import {
  idOfSymbol,
  kindOfSymbol,
  memberSymbol,
  type NamedSymbol,
  resolvedSymbol,
  typeOfNamedSymbol,
} from './symbols.js';

/**
 * A class's own come first, then those of each ancestor in turn. A union has the names that all its alternatives have,
 * once for each class that declares them.
 */
export function memberSymbolsOf(engine: Engine, type: Type): NamedSymbol[] {
  const alternatives = alternativesOf(engine, type);
  const names = alternatives[0] ? memberNamesOf(engine, alternatives[0]) : [];
  return names.flatMap((name) => {
    const found = alternatives.map((alternative) => memberNamed(engine, alternative, name));
    if (!found.every((symbol) => symbol !== undefined)) return [];
    if (found.length === 1) return found;
    const homes = found.map((symbol) => idOfSymbol(engine, symbol).key);
    return found.filter((_, index) => homes.indexOf(homes[index]!) === index);
  });
}

/** `type` is no union. */
export function memberNamed(engine: Engine, type: Type, name: string): NamedSymbol | undefined {
  if (type.kind === 'module') return moduleMembersNamed(engine, moduleOf(type.of), name)[0];
  const instance = holderOfMembers(engine, type);
  const member = instance && findMember(engine, instance.of, name);
  return member && memberSymbol(member, type);
}

/** What the module binds to the name, and then its submodule of that name. A package may well have both. */
export function moduleMembersNamed(engine: Engine, module: Module, name: string): NamedSymbol[] {
  const located = exportedSymbol(engine, module, name);
  const bound = located && resolvedSymbol(name, resolveSymbol(engine, located));
  const submodule = importFrom(engine, module, name);
  return [bound, submodule && resolvedSymbol(name, { kind: 'module', module: submodule })].filter(
    (symbol) => symbol !== undefined,
  );
}

/** With recursive aliases opened. What is no union is its own only member. */
export function unionMembersOf(engine: Engine, type: Type): readonly Type[] {
  return membersOf(unfold(engine, type));
}

/** What a value may be, with aliases opened and a constrained type variable taken apart. */
export function alternativesOf(engine: Engine, type: Type): Type[] {
  return unionMembersOf(engine, type).flatMap((member) =>
    member.kind === 'typeVar' ? membersOf(valuesOfVariable(engine, member)) : member,
  );
}

/** A class object stands for its class here, not for its metaclass. */
export function holderOfMembers(engine: Engine, type: Type): InstanceType | undefined {
  return nominalInstanceOf(engine, type.kind === 'class' ? type.of : type);
}

/** Those of a class, a module or a value. Listing what every function has would tell nothing. */
export function membersOfSymbol(engine: Engine, symbol: NamedSymbol): NamedSymbol[] {
  const kind = kindOfSymbol(engine, symbol);
  return kind === 'function' || kind === 'method' ? [] : memberSymbolsOf(engine, typeOfNamedSymbol(engine, symbol));
}

/** Its own or an inherited one. */
export function hasMember(engine: Engine, cls: Handle, name: string): boolean {
  const member = findMember(engine, cls, name);
  // A class that a framework leaves open answers to any name.
  return member !== undefined && !(member.synthesized && !member.isDeclared && member.hasClassValue);
}

/** Whether some of what a value may be is unknown, or derives from what is. */
export function mayHaveAnyMember(engine: Engine, receiver: Type): boolean {
  const isOpen = (type: Type): boolean => {
    const holder = holderOfMembers(engine, type);
    return holder && !isGradual(type.kind === 'class' ? type.of : type)
      ? headerOf(engine, holder.of).hasUnknownBase
      : type.kind !== 'module';
  };
  return receiver.kind === 'never' || alternativesOf(engine, receiver).some(isOpen);
}

/** Whether one of the standard library's small protocols has a method, as `SupportsWrite` has `write`. */
export function isAskedOfDucks(engine: Engine, name: string): boolean {
  return standardModule(engine, '_typeshed').text.includes(`    def ${name}(self`);
}

/** Whether a module means others to use one of its names. */
export function isPublicIn(engine: Engine, module: Module, member: NamedSymbol): boolean {
  const { name } = member;
  const listed = dunderAllOf(engine, module);
  if (listed?.has(name) || name.startsWith('_')) return listed?.has(name) ?? false;
  // What a package imports from within is its interface, even where a computed `__all__` does not show it.
  if (module.location.isPackage && member.module.name.startsWith(`${module.name}.`)) return true;
  return !listed && (member.module === module || module.isStub);
}
