/** The members that classes declare, and their types before any binding. */

import { givesValue, isMangled, type NameSymbol, type Scope } from '../../binding/scope.js';
import { remember } from '../../program/cache.js';
import type { Engine } from '../../program/engine.js';
import { moduleOf, nodeOf } from '../../program/handles.js';
import { instanceOf, selfTypeOf, withOrigin } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { isNone } from '../../types/predicates.js';
import { substitute } from '../../types/substitute.js';
import { Contains, type InstanceType, type Type } from '../../types/type.js';
import { unionOf } from '../../types/union.js';
import type { Qualifier } from '../annotations/annotation.js';
import { declaredTypeOfSymbol, typeOfSymbol } from '../declarations/symbol-type.js';
import { asInferredIn } from '../framework.js';
import type { Located } from '../names/lookup.js';
import { synthesizedMemberNames, synthesizedMemberOf } from '../synthesis/members.js';
import { slotMemberOf } from '../synthesis/slots.js';
import { selfInstanceOf, substitutionFor, upcast } from './generics.js';
import { headerOf } from './header.js';
import {
  declaredTypeOfStored,
  inferredTypeOfStored,
  isStoredOnClass,
  qualifiersOf,
  storedAttributeOf,
  storedNamesOf,
} from './stored-attributes.js';

export interface Member {
  readonly name: string;
  readonly owner: Handle;
  /** In the class's body. */
  readonly symbol?: NameSymbol | undefined;
  /** Stored by methods, as `self.x = ...`. */
  readonly stored?: NameSymbol | undefined;
  readonly synthesized?: Type | undefined;
  readonly isMethod: boolean;
  readonly isVariable: boolean;
  /** Its type is written, not inferred from what is assigned. */
  readonly isDeclared: boolean;
  readonly isClassVar: boolean;
  readonly isReadOnly: boolean;
  /** The class object lacks it. */
  readonly isInstanceOnly: boolean;
  readonly hasClassValue: boolean;
  /** An `InitVar`: a parameter of `__init__` that no instance keeps. */
  readonly isInitOnly?: boolean;
  /** For a library's descriptor, what the class with these instances gives. Instances give the member's type as it is. */
  readonly onClass?: (instances: Type) => Type;
  /** What may be stored, where the library converts it. */
  readonly accepts?: Type;
  /** The declaration that a made member follows from, as `author_id` does from `author`. */
  readonly origin?: Located | undefined;
  /** It owes nothing to a base's member of that name, as a model's `Meta` does not. */
  readonly standsAlone?: boolean;
}

export interface MemberSearch {
  /** Start past this class, as `super()` does. */
  readonly after?: Handle;
  readonly onClass?: boolean;
}

export function synthesizedMember(owner: Handle, name: string, type: Type, overrides: Partial<Member> = {}): Member {
  const isMethod = type.kind === 'function' || type.kind === 'overloaded';
  return {
    name,
    owner,
    symbol: undefined,
    stored: undefined,
    synthesized: type,
    isMethod,
    isVariable: !isMethod,
    isDeclared: true,
    isClassVar: false,
    isReadOnly: false,
    isInstanceOnly: false,
    hasClassValue: true,
    isInitOnly: false,
    ...overrides,
  };
}

/** The member that a class has or inherits. An annotation in a base outranks a bare assignment in a subclass. */
export function findMember(engine: Engine, cls: Handle, name: string, search: MemberSearch = {}): Member | undefined {
  if (search.after) return searchBases(engine, cls, name, search);
  const purpose = search.onClass ? 'inheritedOnClass' : 'inherited';
  return remember(engine, purpose, instanceOf(engine, cls), name, () => searchBases(engine, cls, name, search));
}

function searchBases(engine: Engine, cls: Handle, name: string, search: MemberSearch): Member | undefined {
  const { mro, frameworks } = headerOf(engine, cls);
  const start = search.after ? mro.findIndex(({ of }) => of === search.after) + 1 : 0;
  let undeclared: Member | undefined;
  for (let i = start; i < mro.length; i++) {
    const member = ownMemberOf(engine, mro[i]!.of, name);
    if (!member || member.isInitOnly || (search.onClass && member.isInstanceOnly)) continue;
    if (isMangled(name)) return member;
    if (!member.isDeclared) undeclared = undeclared && !isOnlyUpdated(undeclared) ? undeclared : member;
    else if (!undeclared) return member;
    else return member.isVariable || undeclared.isInstanceOnly ? member : undeclared;
  }
  return undeclared ?? (frameworks.length > 0 ? distantMemberOf(engine, cls, name) : undefined);
}

function distantMemberOf(engine: Engine, cls: Handle, name: string): Member | undefined {
  if (name.startsWith('__')) return undefined;
  return remember(engine, 'distantMember', instanceOf(engine, cls), name, () => {
    const found = headerOf(engine, cls)
      .frameworks.map((each) => each.distantMembers?.find(engine, cls, name))
      .find((member) => member);
    // The class may write the name, if the search began past it.
    return found && { ...found, symbol: undefined };
  });
}

/** The names of the members that other files give a class. */
export function distantMemberNames(engine: Engine, cls: Handle): string[] {
  return headerOf(engine, cls).frameworks.flatMap((each) => each.distantMembers?.names(engine, cls) ?? []);
}

export function ownMemberOf(engine: Engine, cls: Handle, name: string): Member | undefined {
  return remember(engine, 'ownMember', instanceOf(engine, cls), name, () => {
    return (
      synthesizedMemberOf(engine, cls, name) ?? writtenMemberOf(engine, cls, name) ?? slotMemberOf(engine, cls, name)
    );
  });
}

export function writtenMemberOf(engine: Engine, cls: Handle, name: string): Member | undefined {
  const node = nodeOf(engine, cls);
  if (node?.kind !== 'ClassDef') return undefined;
  const module = moduleOf(cls);
  const found = module.bound.scopeInside(node).symbols.get(name);
  const symbol = found?.declarations.length ? found : undefined;
  const isMethod = symbol?.declarations.some(({ kind }) => kind === 'function') ?? false;
  const attribute = isMethod ? undefined : storedAttributeOf(engine, module, node, name);
  const stored = attribute?.symbol;
  if (!symbol && !stored) return undefined;

  const declarations = [...(symbol?.declarations ?? []), ...(stored?.declarations ?? [])];
  const qualifiers = [...(symbol ? qualifiersOf(engine, module, symbol) : []), ...(attribute?.qualifiers ?? [])];
  const isQualified = (qualifier: Qualifier): boolean => qualifiers.includes(qualifier);
  return {
    name,
    owner: cls,
    symbol,
    stored,
    synthesized: undefined,
    isMethod,
    isVariable: !isMethod && declarations.some(({ kind }) => kind === 'variable'),
    isDeclared: declarations.some((d) => d.kind !== 'import' && (d.kind !== 'variable' || d.annotation !== undefined)),
    isClassVar: isQualified('ClassVar'),
    isReadOnly: isQualified('Final'),
    isInstanceOnly: !symbol && !stored!.declarations.some(isStoredOnClass),
    hasClassValue: symbol?.declarations.some(givesValue) ?? false,
    isInitOnly: isQualified('InitVar') && !stored,
  };
}

export function ownMemberNames(engine: Engine, cls: Handle): string[] {
  const node = nodeOf(engine, cls);
  const module = moduleOf(cls);
  const written =
    node?.kind === 'ClassDef'
      ? [...module.bound.scopeInside(node).symbols.keys(), ...storedNamesOf(engine, module, node)]
      : [];
  return [...new Set([...written, ...synthesizedMemberNames(engine, cls)])].filter((name) =>
    ownMemberOf(engine, cls, name),
  );
}

export function classScopeOf(engine: Engine, cls: Handle): Scope | undefined {
  const node = nodeOf(engine, cls);
  return node?.kind === 'ClassDef' ? moduleOf(cls).bound.scopeInside(node) : undefined;
}

/** A member's type as seen on `instance`. `Self` becomes `self`, which is the instance unless given. */
export function memberTypeOf(engine: Engine, member: Member, instance: InstanceType, self?: Type): Type {
  return specializeMember(engine, member, genericTypeOf(engine, member), instance, self);
}

export function specializeMember(
  engine: Engine,
  member: Member,
  type: Type,
  instance: InstanceType,
  self?: Type,
): Type {
  if (!(type.flags & Contains.TypeVar)) return type;
  const owner = upcast(engine, instance, member.owner);
  const substitution = new Map(owner && substitutionFor(engine, owner));
  substitution.set(
    selfTypeOf(engine, member.owner).of,
    self ?? withOrigin(engine, instanceOf(engine, instance.of, instance.args), instance.origin),
  );
  return substitute(engine, type, substitution);
}

/** A member's type in terms of its owner's type parameters. */
export function genericTypeOf(engine: Engine, { name, owner, symbol, stored, synthesized }: Member): Type {
  if (synthesized) return synthesized;
  const module = moduleOf(owner);
  const declared =
    (symbol && declaredTypeOfSymbol(engine, module.frame, symbol)) ??
    (stored && declaredTypeOfStored(engine, module, stored));
  if (declared) return declared;
  const inferred = unionOf(engine, [
    ...(symbol ? [typeOfSymbol(engine, module.frame, symbol)] : []),
    ...(stored ? [inferredTypeOfStored(engine, module, stored)] : []),
  ]);
  // A subclass that only resets an attribute leaves it to a base to fill it.
  const isOnlyReset = !symbol && isNone(inferred) && !isMangled(name);
  const inherited = isOnlyReset ? findMember(engine, owner, name, { after: owner }) : undefined;
  if (!inherited) return asInferredIn(engine, module, inferred);
  const filled = memberTypeOf(engine, inherited, selfInstanceOf(engine, owner), selfTypeOf(engine, owner));
  return asInferredIn(engine, module, unionOf(engine, [filled, inferred]));
}

/** `self.count += 1` alone does not say what `count` is. */
function isOnlyUpdated({ symbol, stored }: Member): boolean {
  return (
    !symbol && stored !== undefined && stored.declarations.every(({ node }) => node.parent?.kind === 'AugmentedAssign')
  );
}
