/** What happens on `receiver.name = value`. */

import type { Engine } from '../../program/engine.js';
import { moduleOf } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import { isFunctionLike, isGradual, signaturesOf } from '../../types/predicates.js';
import type { InstanceType, Type } from '../../types/type.js';
import { membersOf, unionOf } from '../../types/union.js';
import { unfold } from '../annotations/aliases.js';
import { bindReceiver } from '../calls/binding.js';
import { declaredVariableType, isFinalSymbol, typeOfSymbol } from '../declarations/symbol-type.js';
import { exportedSymbol, isOpaque } from '../names/lookup.js';
import { converterInputOf } from '../synthesis/dataclass.js';
import { readMember, readSpecialMember } from './access.js';
import { hasDescriptorMethod } from './descriptors.js';
import { nominalInstanceOf, valuesOfVariable } from './generics.js';
import { headerOf } from './header.js';
import { findMember, genericTypeOf, type Member, memberTypeOf, specializeMember } from './members.js';

export type Store =
  /** The value is kept as it is. With no declared `type`, any value will do. */
  | {
      readonly kind: 'plain';
      readonly type: Type | undefined;
      readonly member: Member | undefined;
      readonly isFinal?: boolean;
    }
  /** A setter, `__set__`, `__setattr__` or converter receives it, and accepts `type`. */
  | { readonly kind: 'intercepted'; readonly type: Type; readonly member: Member | undefined; readonly setter?: Type }
  | { readonly kind: 'noSetter' }
  | { readonly kind: 'missing' };

const ANYTHING: Store = { kind: 'plain', type: undefined, member: undefined };

/** What may be stored; undefined if nothing may. */
export function writtenTypeOf(engine: Engine, receiver: Type, name: string): Type | undefined {
  const store = storeOf(engine, receiver, name);
  if (store.kind === 'missing' || store.kind === 'noSetter') return undefined;
  if (store.kind === 'plain' && (store.member?.isReadOnly || store.isFinal)) return undefined;
  return store.type ?? readMember(engine, receiver, name);
}

/** It never infers an attribute from what is stored in it, so the stored value may ask it for an expected type. */
export function storeOf(engine: Engine, receiver: Type, name: string): Store {
  if (receiver.kind === 'module') return storeInModule(engine, moduleOf(receiver.of), name);
  const value = receiver.kind === 'typeVar' ? valuesOfVariable(engine, receiver) : receiver;
  if (value.kind === 'class') {
    const instance = nominalInstanceOf(engine, value.of);
    if (!instance) return ANYTHING;
    const member = findMember(engine, instance.of, name, { onClass: true });
    const declared = member && declaredTypeOn(engine, member, instance, value.of);
    // A store on the class replaces a property, with anything.
    if (member)
      return { kind: 'plain', member, type: declared?.kind === 'property' || member.onClass ? undefined : declared };
    if (headerOf(engine, instance.of).hasUnknownBase) return ANYTHING;
  }
  const instance = nominalInstanceOf(engine, value);
  return instance ? storeOnInstance(engine, instance, receiver, name) : ANYTHING;
}

function storeInModule(engine: Engine, module: Module, name: string): Store {
  const located = exportedSymbol(engine, module, name);
  if (!located) return isOpaque(engine, module) || name.startsWith('__') ? ANYTHING : { kind: 'missing' };
  const type = declaredVariableType(engine, located.module, located.symbol);
  return { kind: 'plain', type, member: undefined, isFinal: isFinalSymbol(engine, located.module, located.symbol) };
}

function declaredTypeOn(engine: Engine, member: Member, instance: InstanceType, self: Type): Type | undefined {
  return member.isDeclared
    ? unfold(engine, memberTypeOf(engine, member, instance, self === instance ? undefined : self))
    : undefined;
}

function storeOnInstance(engine: Engine, instance: InstanceType, self: Type, name: string): Store {
  const member = findMember(engine, instance.of, name);
  if (!member) return storeDynamically(engine, instance, self);
  const converted = member.accepts ?? converterInputOf(engine, instance, name);
  if (converted) return { kind: 'intercepted', type: converted, member };

  const declared = declaredTypeOn(engine, member, instance, self);
  const { symbol, owner } = member;
  const held = member.isInstanceOnly
    ? undefined
    : (declared ??
      (symbol && specializeMember(engine, member, typeOfSymbol(engine, moduleOf(owner).frame, symbol), instance)));
  if (held?.kind === 'property') {
    const setter = held.args[1];
    if (setter.kind === 'never') return { kind: 'noSetter' };
    const type = parameterTypeOf(engine, setter, 1);
    // Only a call can tell what a generic setter takes.
    return {
      kind: 'intercepted',
      member,
      type,
      ...(setter.kind === 'function' && setter.of.typeParameters.length > 0 && { setter }),
    };
  }
  if (held && hasDescriptorMethod(engine, held, '__set__')) {
    const setter = readSpecialMember(engine, held, '__set__') ?? engine.types.unknown;
    return { kind: 'intercepted', member, setter, type: parameterTypeOf(engine, setter, 1) };
  }
  // An instance's own value hides a method, or a descriptor without `__set__`, and must be like what it hides.
  const isHidden =
    declared && (member.isMethod || (!member.isInstanceOnly && hasDescriptorMethod(engine, declared, '__get__')));
  return { kind: 'plain', member, type: isHidden ? readMember(engine, self, name) : declared };
}

function storeDynamically(engine: Engine, instance: InstanceType, self: Type): Store {
  if (headerOf(engine, instance.of).hasUnknownBase) return ANYTHING;
  const hook = findMember(engine, instance.of, '__setattr__', { onClass: true });
  if (!hook || hook.owner.standardName === 'builtins.object') return { kind: 'missing' };
  const method = isFunctionLike(genericTypeOf(engine, hook))
    ? memberTypeOf(engine, hook, instance)
    : engine.types.unknown;
  const bound = isFunctionLike(method) ? bindReceiver(engine, method, self) : undefined;
  return {
    kind: 'intercepted',
    member: undefined,
    type: bound ? parameterTypeOf(engine, bound, 1) : engine.types.unknown,
  };
}

/** What any signature of a callable accepts in one position. */
export function parameterTypeOf(engine: Engine, callable: Type, position: number): Type {
  if (isGradual(callable)) return callable;
  const signatures = membersOf(callable).filter(isFunctionLike).flatMap(signaturesOf);
  const types = signatures.map(({ of }) => {
    const parameter = of.parameters[position];
    return parameter?.isDeclared && of.typeParameters.length === 0 ? parameter.type : engine.types.unknown;
  });
  return types.length > 0 ? unfold(engine, unionOf(engine, types)) : engine.types.unknown;
}
