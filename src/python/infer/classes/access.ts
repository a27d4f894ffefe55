/** Reading `receiver.name`, as Python looks it up. */

import { remember } from '../../program/cache.js';
import type { Engine } from '../../program/engine.js';
import { moduleOf } from '../../program/handles.js';
import { classObject, functionOf, overloadsOf, selfTypeOf } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { isFunctionLike, isGradual, isInstanceOf, signaturesOf } from '../../types/predicates.js';
import { hasTrait, Trait } from '../../types/signature.js';
import { substitute, typeVariablesIn } from '../../types/substitute.js';
import type { ClassType, FunctionType, InstanceType, ModuleType, Type, TypeVarType } from '../../types/type.js';
import { mapUnion, membersOf, unionOf } from '../../types/union.js';
import { unfold } from '../annotations/aliases.js';
import { typeParametersOf } from '../annotations/type-variables.js';
import { tryCall } from '../calls/call.js';
import { constructorAsCallable } from '../calls/constructor-signatures.js';
import { typeOfModuleMember } from '../declarations/imports.js';
import { enumAttributeOf } from '../enums/values.js';
import { isNewTypeItself } from '../relations/class-objects.js';
import { standardInstance, stringLiteral } from '../standard.js';
import { bindToClass, bindToInstance, classOfValue } from './descriptors.js';
import { nominalInstanceOf, selfInstanceOf, valuesOfVariable } from './generics.js';
import { headerOf, metaclassOf, unseenMemberOf } from './header.js';
import { findMember, genericTypeOf, type Member, memberTypeOf } from './members.js';

export { writtenTypeOf } from './stores.js';

/** Undefined if the receiver, or any member of a union, lacks it. */
export function readMember(engine: Engine, receiver: Type, name: string): Type | undefined {
  if (isGradual(receiver) || receiver.kind === 'never') return gradualResult(engine, receiver);
  return remember(engine, 'member', receiver, name, () => {
    const type = read(engine, receiver, receiver, name, 'ordinary');
    return type && unfold(engine, type);
  });
}

/** As an operator finds its method: on the receiver's class, with no help from `__getattr__`. */
export function readSpecialMember(engine: Engine, receiver: Type, name: string): Type | undefined {
  if (isGradual(receiver) || receiver.kind === 'never') return gradualResult(engine, receiver);
  return remember(engine, 'specialMember', receiver, name, () => read(engine, receiver, receiver, name, 'special'));
}

/** `super().name` within `cls`, where the method's first argument is `self`. */
export function readSuperMember(engine: Engine, cls: Handle, self: Type, name: string): Type | undefined {
  const value = self.kind === 'class' ? self.of : self;
  const own = nominalInstanceOf(engine, value);
  const instance = own && headerOf(engine, own.of).mro.some(({ of }) => of === cls) ? own : selfInstanceOf(engine, cls);
  const member = findMember(engine, instance.of, name, { after: cls });
  if (isHiddenByUnknownBase(engine, instance, member)) return engine.types.unknown;
  if (!member) return undefined;
  const type =
    name === '__new__' ? withSelfOpen(engine, member, instance) : memberTypeOf(engine, member, instance, value);
  return self.kind === 'class' ? bindToClass(engine, member, type, self) : bindToInstance(engine, member, type, self);
}

/** What is read of a value that could be anything. */
export function gradualResult({ types }: Engine, receiver: Type): Type {
  return receiver.kind === 'unknown' && receiver !== types.pending ? types.unknown : receiver;
}

type Lookup = 'ordinary' | 'special';

/** `self` is the value as it was first known, before a type variable gave way to its bound. */
function read(engine: Engine, receiver: Type, self: Type, name: string, lookup: Lookup): Type | undefined {
  switch (receiver.kind) {
    case 'instance':
      if (name === '__call__' && receiver.carries && isInstanceOf(receiver, 'functools.partial'))
        return receiver.carries;
      return readFromInstance(engine, receiver, self, name, lookup);
    case 'class':
      return readFromClass(engine, receiver, name, lookup);
    case 'module':
      return readFromModule(engine, receiver, name, lookup);
    case 'typeVar': {
      const values = valuesOfVariable(engine, receiver);
      return readEach(engine, values, (value) =>
        read(engine, value, values.kind === 'union' || receiver.detail ? value : self, name, lookup),
      );
    }
    case 'union':
    case 'alias':
      return readEach(engine, unfold(engine, receiver), (member) => read(engine, member, member, name, lookup));
    case 'function':
    case 'overloaded':
    case 'property':
      return (
        readFromCallable(engine, receiver, name) ??
        readFromInstance(engine, nominalInstanceOf(engine, receiver)!, self, name, lookup)
      );
    default:
      return gradualResult(engine, receiver);
  }
}

function readEach(engine: Engine, type: Type, readOne: (member: Type) => Type | undefined): Type | undefined {
  const results = membersOf(type).map(readOne);
  return results.every((result) => result !== undefined) ? unionOf(engine, results) : undefined;
}

function readFromCallable(engine: Engine, receiver: Type, name: string): Type | undefined {
  if (receiver.kind === 'property') {
    const accessor = receiver.args[['fget', 'fset', 'fdel'].indexOf(name)];
    return accessor?.kind === 'never' ? undefined : accessor;
  }
  if (name === '__call__') return receiver;
  const boundTo = isFunctionLike(receiver) ? signaturesOf(receiver)[0]!.of.boundTo : undefined;
  if (name === '__self__') return boundTo;
  // A bound method passes on the attributes of its function.
  return boundTo && name !== '__func__'
    ? readMember(engine, standardInstance(engine, 'types.FunctionType'), name)
    : undefined;
}

function readFromInstance(
  engine: Engine,
  instance: InstanceType,
  self: Type,
  name: string,
  lookup: Lookup,
): Type | undefined {
  const ofEnum = headerOf(engine, instance.of).isEnum ? enumAttributeOf(engine, instance, name) : undefined;
  if (ofEnum) return ofEnum;
  if (name === '__class__') return classOfValue(engine, self);
  const member = findMember(engine, instance.of, name);
  if (isHiddenByUnknownBase(engine, instance, member)) return unseenMemberOf(engine, instance.of);
  if (member)
    return bindToInstance(engine, member, memberTypeOf(engine, member, instance, selfValueOf(self, instance)), self);
  return lookup === 'ordinary' ? readDynamically(engine, instance, self, name) : undefined;
}

/** `Self` is never a literal, nor an alias's spelling. */
function selfValueOf(self: Type, instance: InstanceType): Type | undefined {
  return self === instance ? undefined : self;
}

/** An unknown base comes before `object`, and may have anything. */
function isHiddenByUnknownBase(engine: Engine, instance: InstanceType, member: Member | undefined): boolean {
  return (!member || member.owner.standardName === 'builtins.object') && headerOf(engine, instance.of).hasUnknownBase;
}

function readDynamically(engine: Engine, instance: InstanceType, self: Type, name: string): Type | undefined {
  for (const hook of ['__getattribute__', '__getattr__']) {
    const member = findMember(engine, instance.of, hook, { onClass: true });
    if (!member || member.owner.standardName === 'builtins.object' || isCatchAllOfStub(member, self)) continue;
    const method = bindToInstance(
      engine,
      member,
      memberTypeOf(engine, member, instance, selfValueOf(self, instance)),
      self,
    );
    const result = method && tryCall(engine, method, [stringLiteral(engine, name)]);
    if (result) return result;
  }
  return undefined;
}

/** The stubs give these hooks to classes that have no attributes of their own making. */
function isCatchAllOfStub({ owner, name }: Member, self: Type): boolean {
  if (name === '__getattribute__') return owner.module.name === 'builtins' || owner.standardName === 'types.MethodType';
  return self.kind === 'module' || owner.standardName === 'types.MethodType';
}

function readFromClass(engine: Engine, receiver: ClassType, name: string, lookup: Lookup): Type | undefined {
  const instances = receiver.of.kind === 'typeVar' ? valuesOfVariable(engine, receiver.of) : receiver.of;
  if (instances.kind === 'union') {
    return readEach(engine, instances, (member) =>
      readFromClass(
        engine,
        classObject(engine, nominalInstanceOf(engine, member) ?? engine.types.unknown),
        name,
        lookup,
      ),
    );
  }
  if (isNewTypeItself(engine, receiver)) {
    const object = standardInstance(engine, 'typing.NewType');
    return name === '__call__'
      ? constructorAsCallable(engine, receiver)
      : readFromInstance(engine, object, object, name, lookup);
  }
  const instance = nominalInstanceOf(engine, instances);
  const metaclass = nominalInstanceOf(engine, receiver)!;
  const ofMetaclass = findMember(engine, metaclass.of, name);
  // The stub gives the subclasses the type of the class itself, which may be abstract where they are not.
  const self = name === '__subclasses__' ? classObject(engine, receiver.of) : receiver;
  const readOfMetaclass = (): Type | undefined => readFromInstance(engine, metaclass, self, name, lookup);
  if (!instance)
    return ofMetaclass && (!ofMetaclass.isMethod || ofMetaclass.owner === metaclass.of) && name !== '__call__'
      ? readOfMetaclass()
      : gradualResult(engine, instances);
  if (lookup === 'special') return readOfMetaclass();

  const member = findMember(engine, instance.of, name, { onClass: true });
  const isOfObject = member?.owner.standardName === 'builtins.object';
  // A property of the metaclass, such as `type.__dict__`, comes before the class's own member.
  const isOutranked =
    ofMetaclass && (genericTypeOf(engine, ofMetaclass).kind === 'property' || (isOfObject && !member.isMethod));
  if (!member || (isOutranked && (isOfObject || member.isVariable))) {
    const isOpen = headerOf(engine, instance.of).hasUnknownBase || metaclassOf(engine, instance.of).kind === 'unknown';
    return readOfMetaclass() ?? (isOpen ? unseenMemberOf(engine, instance.of) : undefined);
  }
  if (isHiddenByUnknownBase(engine, instance, member)) return engine.types.unknown;
  const type = bindToClass(engine, member, typeOnClass(engine, member, receiver, instance), receiver);
  // `Box.of(1)` solves the class's variables, as `Box(1)` does.
  if (!type || receiver.detail !== 'bare' || !member.isMethod) return type;
  return mapSignatures(engine, type, (fn) => genericIn(engine, fn, typeParametersOf(engine, instance.of)));
}

function typeOnClass(engine: Engine, member: Member, receiver: ClassType, instance: InstanceType): Type {
  const generic = genericTypeOf(engine, member);
  if (!isFunctionLike(generic)) return memberTypeOf(engine, member, instance, receiver.of);
  const isBare = receiver.detail === 'bare';
  const seenOn = isBare ? selfInstanceOf(engine, instance.of) : instance;
  const isClassMethod = signaturesOf(generic).some(({ of }) => hasTrait(of, Trait.ClassMethod));
  const self = isBare ? seenOn : receiver.of;
  return isClassMethod ? memberTypeOf(engine, member, seenOn, self) : withSelfOpen(engine, member, seenOn, self);
}

/** In `object.__new__(cls)` and `Base.copy(child)`, `Self` is whatever the first argument is. */
function withSelfOpen(engine: Engine, member: Member, instance: InstanceType, self: Type = instance): Type {
  const variable = selfTypeOf(engine, member.owner);
  return mapSignatures(engine, memberTypeOf(engine, member, instance, variable), (fn) => {
    const [first, ...rest] = fn.of.parameters;
    const takesSelf = first && (first.type.kind === 'class' ? first.type.of : first.type) === variable;
    const givesSelf = fn.of.returnType
      ? typeVariablesIn(engine, fn.of.returnType).includes(variable)
      : member.name === '__new__';
    if (!takesSelf || !givesSelf) return substitute(engine, fn, new Map([[variable.of, self]])) as FunctionType;
    return genericIn(engine, functionOf(engine, { ...fn.of, parameters: [{ ...first, isDeclared: true }, ...rest] }), [
      variable,
    ]);
  });
}

function genericIn(engine: Engine, fn: FunctionType, variables: readonly TypeVarType[]): FunctionType {
  const added = variables.filter((variable) => !fn.of.typeParameters.includes(variable));
  return functionOf(engine, { ...fn.of, typeParameters: [...fn.of.typeParameters, ...added] });
}

function mapSignatures(engine: Engine, type: Type, change: (fn: FunctionType) => FunctionType): Type {
  return mapUnion(engine, type, (member) => {
    if (member.kind === 'overloaded') return overloadsOf(engine, member.args.map(change), member.of);
    return member.kind === 'function' ? change(member) : member;
  });
}

function readFromModule(engine: Engine, receiver: ModuleType, name: string, lookup: Lookup): Type | undefined {
  const ofModuleType = (): Type | undefined =>
    readFromInstance(engine, nominalInstanceOf(engine, receiver)!, receiver, name, 'special');
  return lookup === 'special' ? ofModuleType() : typeOfModuleMember(engine, moduleOf(receiver.of), name, ofModuleType);
}
