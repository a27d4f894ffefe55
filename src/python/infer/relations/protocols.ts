/** Structural assignability: whether an instance, class object, function or module has a protocol's members. */

import type { NameSymbol } from '../../binding/scope.js';
import { remember } from '../../program/cache.js';
import type { Engine } from '../../program/engine.js';
import { moduleOf } from '../../program/handles.js';
import { classObject } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { isFunctionLike, isNone, signaturesOf } from '../../types/predicates.js';
import { hasTrait, Trait } from '../../types/signature.js';
import type { InstanceType, PropertyType, Type } from '../../types/type.js';
import { widenLiterals } from '../../types/union.js';
import { meaningOfDeclaration } from '../annotations/meaning.js';
import { bindReceiver } from '../calls/binding.js';
import { callableOf } from '../calls/callable.js';
import { readMember, readSpecialMember, writtenTypeOf } from '../classes/access.js';
import { nominalInstanceOf, selfInstanceOf } from '../classes/generics.js';
import { headerOf } from '../classes/header.js';
import { classScopeOf, findMember, type Member, memberTypeOf } from '../classes/members.js';
import { returnTypeOf } from '../declarations/returns.js';
import { printType } from '../print.js';
import { relate } from './assignable.js';
import { assuming, because, keepingLiterals, type Relation, refuse, relatePart } from './relation.js';

export function relateToProtocol(relation: Relation, source: Type, protocol: InstanceType): boolean {
  const { engine } = relation;
  const names = protocolMemberNames(engine, protocol.of);
  const missing = names.find((name) => !hasMember(engine, source, name));
  if (missing !== undefined) return refuse(relation, () => `it has no member "${missing}"`);
  return assuming(engine, 'assignable', source, protocol, () =>
    keepingLiterals(relation, true, () => names.every((name) => relateMember(relation, source, protocol, name))),
  );
}

/** The members that a protocol asks for, inherited ones included. */
export function protocolMemberNames(engine: Engine, cls: Handle): readonly string[] {
  return remember(engine, 'protocolMembers', selfInstanceOf(engine, cls), '', () => {
    const names = new Set<string>();
    for (const { of: base } of headerOf(engine, cls).mro) {
      if (!headerOf(engine, base).isProtocol) continue;
      for (const symbol of classScopeOf(engine, base)?.symbols.values() ?? [])
        if (!EXEMPT.has(symbol.name) && !namesType(engine, base, symbol)) names.add(symbol.name);
    }
    return [...names];
  });
}

/** A type variable or an alias in a protocol's body is there for its annotations. */
function namesType(engine: Engine, protocol: Handle, { declarations: [first] }: NameSymbol): boolean {
  const meaning = first?.kind === 'variable' ? meaningOfDeclaration(engine, moduleOf(protocol), first) : undefined;
  return meaning?.kind === 'typeVariable' || meaning?.kind === 'alias';
}

/** Names that concern the protocol's own class, and ask nothing of those that implement it. */
const EXEMPT: ReadonlySet<string> = new Set([
  '__slots__',
  '__class_getitem__',
  '__init__',
  '__new__',
  '__init_subclass__',
  '__subclasshook__',
  '__doc__',
  '__abstractmethods__',
  '__weakref__',
]);

function hasMember(engine: Engine, source: Type, name: string): boolean {
  if (source.kind === 'instance') return findMember(engine, source.of, name) !== undefined;
  if (name === '__call__') return callableOf(engine, source) !== undefined;
  return readMember(engine, source, name) !== undefined;
}

function relateMember(relation: Relation, source: Type, protocol: InstanceType, name: string): boolean {
  const { engine } = relation;
  const member = findMember(engine, protocol.of, name);
  if (!member) return true;
  const self = source.kind === 'instance' ? widenLiterals(engine, source) : source;
  const declared = memberTypeOf(engine, member, protocol, self);
  const wanted = typeWhenRead(engine, member, declared, self);
  if (!wanted) return true;
  const given = givenTypeOf(engine, source, member);
  if (!given) return refuse(relation, () => `its "${name}" cannot be used on this type`);
  const word = (inner: string | undefined): string =>
    inner && isFunctionLike(given)
      ? `its "${name}" differs: ${inner}`
      : `its "${name}" is "${printType(engine, given)}", not "${printType(engine, wanted)}"${because(inner)}`;
  if (!relatePart(relation, () => relate(relation, given, wanted), word)) return false;
  if (declared.kind === 'property') return relateStore(relation, source, name, setterInputOf(engine, declared));
  if (!member.isVariable) return true;
  return (
    relatePlacement(relation, source, member) &&
    relateStore(relation, source, name, member.isReadOnly ? undefined : declared)
  );
}

function typeWhenRead(engine: Engine, member: Member, declared: Type, self: Type): Type | undefined {
  if (declared.kind === 'property') {
    const [getter] = declared.args;
    if (getter.kind !== 'function') return undefined;
    const bound = bindReceiver(engine, getter, self);
    return returnTypeOf(engine, bound?.kind === 'function' ? bound : getter);
  }
  if (member.isVariable || !isFunctionLike(declared)) return declared;
  const { of: first } = signaturesOf(declared)[0]!;
  if (hasTrait(first, Trait.Static)) return declared;
  const isOnClass = hasTrait(first, Trait.ClassMethod) && self.kind === 'instance';
  return bindReceiver(engine, declared, isOnClass ? classObject(engine, self) : self);
}

function givenTypeOf(engine: Engine, source: Type, { name, isMethod }: Member): Type | undefined {
  if (name === '__call__') return callableOf(engine, source);
  // `len(Color)` and `hash(int)` go to the metaclass, whatever the class defines for its instances.
  const isSpecial = source.kind === 'class' && isMethod && name.startsWith('__');
  const type = (isSpecial ? readSpecialMember(engine, source, name) : undefined) ?? readMember(engine, source, name);
  return type && name === '__hash__' && isNone(type) ? undefined : type;
}

function setterInputOf(engine: Engine, { args: [, setter] }: PropertyType): Type | undefined {
  if (setter.kind === 'never') return undefined;
  return (setter.kind === 'function' ? setter.of.parameters[1]?.type : undefined) ?? engine.types.unknown;
}

/** What may be stored through the protocol must be storable in the source. */
function relateStore(relation: Relation, source: Type, name: string, stored: Type | undefined): boolean {
  if (!stored) return true;
  const { engine } = relation;
  const accepted = writtenTypeOf(engine, source, name);
  const isReadOnly = source.kind === 'instance' && findMember(engine, source.of, name)?.isReadOnly;
  if (!accepted || isReadOnly) return refuse(relation, () => `its "${name}" is read-only`);
  return (
    relate(relation, stored, accepted) ||
    refuse(relation, () => `its "${name}" can be written, so it must be exactly "${printType(engine, stored)}"`)
  );
}

/** A class variable and an instance variable do not stand for each other. */
function relatePlacement(relation: Relation, source: Type, { name, isClassVar }: Member): boolean {
  const { engine } = relation;
  const holder = source.kind === 'class' ? source.of : source;
  const given = holder.kind === 'instance' ? findMember(engine, holder.of, name) : undefined;
  if (!given?.isVariable) return true;
  if (source.kind === 'class') {
    if (isClassVar) return refuse(relation, () => `"${name}" would have to be a variable of its metaclass`);
    // Every class has a `__module__` and a `__doc__` of its own, whatever it declares for its instances.
    const isOnClass =
      given.isClassVar ||
      (given.hasClassValue && !given.isDeclared) ||
      findMember(engine, nominalInstanceOf(engine, source)!.of, name) !== undefined;
    return isOnClass || refuse(relation, () => `its "${name}" belongs to instances`);
  }
  if (isClassVar === given.isClassVar || (isClassVar && !given.isDeclared && given.hasClassValue)) return true;
  return refuse(relation, () => `its "${name}" ${isClassVar ? 'is not' : 'is'} a class variable`);
}
