/** What a class's member turns into when it is read: methods bind, properties and descriptors run. */

import type { Engine } from '../../program/engine.js';
import { moduleOf } from '../../program/handles.js';
import { classObject, functionOf, instanceOf, overloadsOf } from '../../types/construct.js';
import { isFunctionLike, isGradual, isInstanceOf, signaturesOf } from '../../types/predicates.js';
import { hasTrait, Trait } from '../../types/signature.js';
import { classOfInstances } from '../../types/substitute.js';
import type { ClassType, FunctionType, OverloadedType, PropertyType, Type } from '../../types/type.js';
import { mapUnion, membersOf } from '../../types/union.js';
import { unfold } from '../annotations/aliases.js';
import { bindReceiver } from '../calls/binding.js';
import { tryCall } from '../calls/call.js';
import { returnTypeOf } from '../declarations/returns.js';
import { typeOfSymbol } from '../declarations/symbol-type.js';
import { noneType } from '../standard.js';
import { dataclassOptionsOf } from '../synthesis/dataclass-options.js';
import { readSpecialMember } from './access.js';
import { nominalInstanceOf, selfInstanceOf } from './generics.js';
import { readHandMadeProperty } from './hand-made-properties.js';
import { findMember, type Member } from './members.js';

/** Undefined if the member is a method whose `self` does not accept the receiver. */
export function bindToInstance(engine: Engine, member: Member, type: Type, self: Type): Type | undefined {
  if (member.isInstanceOnly || member.onClass) return type;
  const bound = mapUnion(engine, unfold(engine, type), (part) => {
    if (isFunctionLike(part))
      return bindsAsMethod(member) && !isStoredByMethods(engine, member, part)
        ? bindMethod(engine, part, self, classOfValue(engine, self))
        : part;
    if (part.kind === 'property') return readProperty(engine, part, self);
    return isHeldInField(engine, member, part)
      ? part
      : readDescriptor(engine, member, part, self, classOfValue(engine, self));
  });
  const isRefused =
    type.kind === 'property' ? refusesReceiver(engine, type, self) : bound.kind === 'never' && isFunctionLike(type);
  return isRefused ? undefined : bound;
}

function refusesReceiver(engine: Engine, { args: [getter] }: PropertyType, self: Type): boolean {
  if (getter.kind !== 'function' || !getter.of.parameters[0]?.isDeclared || self.kind !== 'instance') return false;
  return (
    !hasTrait(getter.of, Trait.ClassMethod | Trait.Static | Trait.Decorated) && !bindReceiver(engine, getter, self)
  );
}

export function bindToClass(engine: Engine, member: Member, type: Type, receiver: ClassType): Type | undefined {
  if (member.onClass) return member.onClass(receiver.of);
  // The class's variables are still to be solved, so the receiver must not fix them.
  const cls =
    receiver.detail === 'bare' && receiver.of.kind === 'instance'
      ? classObject(engine, selfInstanceOf(engine, receiver.of.of))
      : receiver;
  const bound = mapUnion(engine, unfold(engine, type), (part) => {
    if (isFunctionLike(part)) return bindsAsMethod(member) ? bindMethod(engine, part, undefined, cls) : part;
    if (part.kind !== 'property') return readDescriptor(engine, member, part, undefined, receiver);
    const [getter] = part.args;
    return getter.kind === 'function' && hasTrait(getter.of, Trait.ClassMethod) ? returnTypeOf(engine, getter) : part;
  });
  return bound.kind === 'never' && isFunctionLike(type) ? undefined : bound;
}

/** `type(value)`. */
export function classOfValue(engine: Engine, value: Type): Type {
  return mapUnion(engine, value, (member) => {
    if (member.kind === 'typeVar' || member.kind === 'instance' || isGradual(member))
      return classOfInstances(engine, member);
    const instance = nominalInstanceOf(engine, member);
    return classObject(engine, instance ? instanceOf(engine, instance.of, instance.args) : engine.types.unknown);
  });
}

/** Whether an object in a class's body acts on reads (`__get__`) or on stores (`__set__`). */
export function hasDescriptorMethod(engine: Engine, type: Type, name: '__get__' | '__set__' | '__delete__'): boolean {
  return type.kind === 'instance' && findMember(engine, type.of, name, { onClass: true }) !== undefined;
}

/**
 * A dataclass keeps a field that has no default in the instance, where Python calls no `__get__`. The typing
 * specification still has it called for a descriptor whose overloads tell classes from instances.
 */
function isHeldInField(engine: Engine, member: Member, type: Type): boolean {
  if (member.hasClassValue || !member.isVariable || !hasDescriptorMethod(engine, type, '__get__')) return false;
  if (dataclassOptionsOf(engine, member.owner)?.isTransformed !== false) return false;
  return (
    !hasDescriptorMethod(engine, type, '__set__') && readSpecialMember(engine, type, '__get__')?.kind !== 'overloaded'
  );
}

/** `on_save: Callable[[], None]` declares what instances hold; only a function that the class holds is a method. */
function bindsAsMethod(member: Member): boolean {
  return member.isMethod || member.isClassVar || (!member.isDeclared && member.symbol !== undefined);
}

/** With `hook = None` in the class, the function in `self.hook = log` is still no method. */
function isStoredByMethods(
  engine: Engine,
  { symbol, stored, owner, isDeclared }: Member,
  fn: FunctionType | OverloadedType,
): boolean {
  if (!symbol || !stored || isDeclared) return false;
  const { declaration } = signaturesOf(fn)[0]!.of;
  const held = membersOf(typeOfSymbol(engine, moduleOf(owner).frame, symbol)).filter(isFunctionLike);
  return !held.some((one) => signaturesOf(one)[0]!.of.declaration === declaration);
}

function bindMethod(
  engine: Engine,
  method: FunctionType | OverloadedType,
  self: Type | undefined,
  cls: Type,
): Type | undefined {
  const kindOf = ({ of }: FunctionType): number =>
    of.boundTo ? Trait.Static : of.traits & (Trait.Static | Trait.ClassMethod);
  const bind = (part: FunctionType | OverloadedType): FunctionType | OverloadedType | undefined => {
    const kind = kindOf(signaturesOf(part)[0]!);
    if (kind & Trait.Static) return part;
    if (kind & Trait.ClassMethod) return bindReceiver(engine, part, cls);
    return self ? bindReceiver(engine, part, self) : part;
  };
  const signatures = signaturesOf(method);
  if (signatures.every((signature) => kindOf(signature) === kindOf(signatures[0]!))) return bind(method);
  const bound = signatures.flatMap((signature) => bind(signature) ?? []).flatMap(signaturesOf);
  return bound.length > 0 ? overloadsOf(engine, bound) : undefined;
}

function readProperty(engine: Engine, { args: [getter] }: PropertyType, self: Type): Type {
  if (
    getter.kind === 'function' &&
    (!getter.of.parameters[0]?.isDeclared || hasTrait(getter.of, Trait.ClassMethod)) &&
    getter.of.typeParameters.length === 0
  ) {
    return returnTypeOf(engine, getter);
  }
  return tryCall(engine, getter, [self]) ?? engine.types.unknown;
}

function readDescriptor(engine: Engine, member: Member, type: Type, self: Type | undefined, owner: Type): Type {
  if (type.kind !== 'instance' || !hasDescriptorMethod(engine, type, '__get__')) return type;
  // Python calls `__get__` as it finds it, even if that is a descriptor.
  if (member.name === '__get__') return type;
  // An attribute annotated as a function object holds one, and does not bind it.
  if (isInstanceOf(type, 'types.FunctionType') || isInstanceOf(type, 'types.MethodType')) return type;
  const delegated = member.isMethod ? readHandMadeProperty(engine, member, type, self ?? owner) : undefined;
  if (delegated) return delegated;
  const getter = readSpecialMember(engine, type, '__get__');
  // Calling an object reads its `__call__`, which may be this very descriptor.
  if (getter && membersOf(getter).some(({ kind }) => kind === 'instance' || kind === 'class'))
    return engine.types.unknown;
  return (getter && tryCall(engine, getter, [self ?? noneType(engine), owner])) ?? engine.types.unknown;
}

/** Gives each signature of a function some traits. */
export function withTraits(
  engine: Engine,
  type: FunctionType | OverloadedType,
  traits: number,
  deprecation?: string,
): FunctionType | OverloadedType {
  const marked = signaturesOf(type).map(({ of }) =>
    functionOf(engine, { ...of, traits: of.traits | traits, deprecation: deprecation ?? of.deprecation }),
  );
  return overloadsOf(engine, marked, type.kind === 'overloaded' ? type.of : undefined);
}
