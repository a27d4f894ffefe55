/** The three methods through which calling a class goes, each as a function that returns what the call would. */

import { remember } from '../../program/cache.js';
import type { Engine } from '../../program/engine.js';
import { classObject, functionOf, gradualCallable, overloadsOf } from '../../types/construct.js';
import { isFunctionLike, isGradual, isNone, signaturesOf } from '../../types/predicates.js';
import { isPositional } from '../../types/signature.js';
import type { ClassType, FunctionType, InstanceType, OverloadedType, Type, TypeVarType } from '../../types/type.js';
import { mapUnion, membersOf } from '../../types/union.js';
import { typeParametersOf, upperBoundOf } from '../annotations/type-variables.js';
import { nominalInstanceOf, selfInstanceOf } from '../classes/generics.js';
import { headerOf, isSubclass, metaclassOf } from '../classes/header.js';
import { findMember, type Member, memberTypeOf } from '../classes/members.js';
import { returnTypeOf } from '../declarations/returns.js';
import { relate } from '../relations/assignable.js';
import { openInstanceOf } from '../relations/expected.js';
import { asWritten, partlySolved } from '../relations/solution.js';
import { bindReceiver, withoutReceiver } from './binding.js';

export type Callable = FunctionType | OverloadedType;

/** Each is undefined where the class leaves it to `type` or `object`. */
export interface Constructor {
  readonly metaclassCall: Callable | undefined;
  readonly allocator: Callable | undefined;
  readonly initializer: Callable | undefined;
  /** The signature to use when the class defines none of them. */
  readonly fallback: FunctionType;
}

/** For a generic class named without arguments, the signatures are generic in its type parameters. */
export function constructorOf(engine: Engine, cls: ClassType, named: InstanceType): Constructor {
  return remember(engine, 'constructor', cls, named, () => {
    const variables = cls.detail === 'bare' ? typeParametersOf(engine, named.of) : [];
    const made: Made = { engine, variables, instance: variables.length > 0 ? selfInstanceOf(engine, named.of) : named };
    const plain = headerOf(engine, named.of).hasUnknownBase
      ? gradualCallable(engine, made.instance, engine.types.unknown)
      : functionOf(engine, { returnType: made.instance });
    return {
      metaclassCall: metaclassCallOf(made, cls),
      allocator: boundMethodOf(made, '__new__', bindAllocator),
      initializer: boundMethodOf(made, '__init__', bindInitializer),
      fallback: finished(made, plain, made.instance),
    };
  });
}

/** The class as the typing specification converts it to a callable. */
export function constructorAsCallable(engine: Engine, cls: ClassType): Callable {
  const instance = cls.of.kind === 'typeVar' ? upperBoundOf(engine, cls.of) : cls.of;
  if (instance.kind !== 'instance') return gradualCallable(engine, cls.of, engine.types.unknown);
  const { metaclassCall, allocator, initializer, fallback } = constructorOf(engine, cls, instance);
  const makesOther = (callable: Callable): boolean =>
    signaturesOf(callable).some(({ of: { returnType } }) => !isInstanceResult(engine, returnType!, instance));
  if (metaclassCall && !headerOf(engine, instance.of).isEnum && makesOther(metaclassCall)) return metaclassCall;
  if (allocator && makesOther(allocator)) return allocator;
  const prefersAllocator = allocator && (!initializer || (takesAnything(initializer) && !takesAnything(allocator)));
  const own = prefersAllocator ? allocator : initializer;
  // A class without a constructor says nothing of what its subclasses take.
  const chosen = own ?? (cls.detail === 'orSubclass' ? gradualCallable(engine, instance, engine.types.any) : fallback);
  if (cls.of.kind !== 'typeVar') return chosen;
  return mapSignatures(engine, chosen, (one) => [functionOf(engine, { ...one.of, returnType: cls.of })])!;
}

/** Whether Python goes on to initialise a result of this type. */
export function isInstanceResult(engine: Engine, result: Type, instance: InstanceType): boolean {
  const members = membersOf(result);
  const isInstance = (member: Type): boolean => {
    const made =
      member.kind === 'instance' || member.kind === 'typeVar' ? nominalInstanceOf(engine, member) : undefined;
    return made ? isSubclass(engine, made.of, instance.of) : member.kind === 'unknown';
  };
  return members.length > 0 && members.every(isInstance);
}

export function takesAnything(callable: Callable): boolean {
  if (callable.kind !== 'function') return false;
  const { parameters } = callable.of;
  const isOpen = parameters.length === 2 && parameters[0]!.form === 'variadic' && parameters[1]!.form === 'keywords';
  return isOpen && parameters.every(({ type, isDeclared }) => !isDeclared || isGradual(type));
}

interface Made {
  readonly engine: Engine;
  readonly instance: InstanceType;
  /** The class's type parameters, if the call is to solve them. */
  readonly variables: readonly TypeVarType[];
}

function metaclassCallOf(made: Made, cls: ClassType): Callable | undefined {
  const { engine, instance } = made;
  const metaclass = metaclassOf(engine, instance.of);
  if (metaclass.kind !== 'instance' || headerOf(engine, instance.of).isNewType) return undefined;
  const member = findMember(engine, metaclass.of, '__call__');
  if (!member || member.owner.standardName === 'builtins.type') return undefined;
  const method = memberTypeOf(engine, member, metaclass, cls);
  const bound = isFunctionLike(method) ? bindReceiver(engine, method, cls) : undefined;
  return mapSignatures(engine, bound, (one) => {
    const { returnType } = one.of;
    return [functionOf(engine, { ...one.of, returnType: !returnType || isGradual(returnType) ? cls.of : returnType })];
  });
}

function boundMethodOf(
  made: Made,
  name: string,
  bind: (made: Made, method: FunctionType) => FunctionType[],
): Callable | undefined {
  const { engine, instance } = made;
  const member = findMember(engine, instance.of, name);
  if (!member || isLeftToOthers(engine, instance, member)) return undefined;
  const method = memberTypeOf(engine, member, instance, instance);
  if (!isFunctionLike(method)) return finished(made, gradualCallable(engine, instance, engine.types.unknown), instance);
  return mapSignatures(engine, method, (one) => bind(made, one)) ?? uncallable(made, signaturesOf(method)[0]!);
}

function isLeftToOthers(engine: Engine, instance: InstanceType, { owner, name }: Member): boolean {
  if (owner.standardName === 'builtins.object') return true;
  // Its stub has an `__init__` without parameters, which at run time is that of `object`.
  if (owner.standardName === 'builtins.frozendict' && name === '__init__') return true;
  // An unknown base may define the method before the library's class does.
  return (
    owner.module.isLibrary && headerOf(engine, instance.of).hasUnknownBase && !headerOf(engine, owner).hasUnknownBase
  );
}

function bindAllocator(made: Made, method: FunctionType): FunctionType[] {
  const { engine, instance } = made;
  const declared = declaredReceiverOf(method);
  const self = declared?.kind === 'class' ? solvedBySelf(made, declared.of) : undefined;
  const receiver = classObject(engine, self ?? instance);
  const bound = self ? withoutReceiver(engine, method, receiver) : bindReceiver(engine, method, receiver);
  return (bound ? signaturesOf(bound) : []).map((one) => {
    const returnType = one.of.returnType ?? inferredAllocation(made, one);
    return finished(made, one, returnType === instance ? (self ?? instance) : returnType);
  });
}

/** What an unannotated `__new__` returns. Where that is not wholly known, it is taken to be an instance. */
function inferredAllocation({ engine, instance }: Made, allocator: FunctionType): Type {
  const inferred = returnTypeOf(engine, allocator);
  if (membersOf(inferred).some((member) => member.kind !== 'instance' || isNone(member))) return instance;
  return mapUnion(engine, inferred, (member) =>
    isSubclass(engine, instance.of, (member as InstanceType).of) ? instance : member,
  );
}

function bindInitializer(made: Made, method: FunctionType): FunctionType[] {
  const { engine, instance } = made;
  const self = solvedBySelf(made, declaredReceiverOf(method));
  const bound = self ? withoutReceiver(engine, method, self) : bindReceiver(engine, method, instance);
  return (bound ? signaturesOf(bound) : []).map((one) => finished(made, one, self ?? instance));
}

/** A method whose `self` fits no such instance keeps that parameter, typed `Never`, so that no call succeeds. */
function uncallable(made: Made, method: FunctionType): FunctionType {
  const { engine, instance } = made;
  const parameters = method.of.parameters.map((one, i) => (i === 0 ? { ...one, type: engine.types.never } : one));
  return finished(made, functionOf(engine, { ...method.of, parameters }), instance);
}

function declaredReceiverOf({ of: { parameters } }: FunctionType): Type | undefined {
  const [first] = parameters;
  return first?.isDeclared && isPositional(first) ? first.type : undefined;
}

/** `def __init__(self: dict[str, V], **kwargs: V)` says what the class's arguments are. */
function solvedBySelf({ engine, instance, variables }: Made, declared: Type | undefined): InstanceType | undefined {
  if (variables.length === 0 || declared?.kind !== 'instance') return undefined;
  if (declared.of === instance.of) return declared;
  const { solver, relation, instance: open } = openInstanceOf(engine, instance.of);
  if (!relate(relation, open, declared)) return undefined;
  return asWritten(solver, partlySolved(solver, open)) as InstanceType;
}

function finished({ engine, instance, variables }: Made, method: FunctionType, returnType: Type): FunctionType {
  const typeParameters = [...new Set([...variables, ...method.of.typeParameters])];
  return functionOf(engine, { ...method.of, name: method.of.name || instance.of.name, returnType, typeParameters });
}

function mapSignatures(
  engine: Engine,
  callable: Callable | undefined,
  change: (signature: FunctionType) => readonly FunctionType[],
): Callable | undefined {
  const signatures = callable ? signaturesOf(callable).flatMap(change) : [];
  return signatures.length > 0 ? overloadsOf(engine, signatures) : undefined;
}
