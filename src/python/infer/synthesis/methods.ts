/** Building blocks for synthesized members. */

import type { Engine } from '../../program/engine.js';
import { classObject, functionOf, overloadsOf, selfTypeOf } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { type Parameter, parameter, Trait } from '../../types/signature.js';
import { type Substitution, substitute } from '../../types/substitute.js';
import type { FunctionType, InstanceType, Type, TypeVarType } from '../../types/type.js';
import { typeParametersOf } from '../annotations/type-variables.js';
import { substitutionFor } from '../classes/generics.js';
import { genericTypeOf, type Member, synthesizedMember, writtenMemberOf } from '../classes/members.js';
import { noneType, standardClass, stringLiteral, tupleOf } from '../standard.js';

/** Each name that a class may gain, with a way to make it, so that looking up one member never pays for the others. */
export type MemberMakers = ReadonlyMap<string, MemberMaker>;
export type MemberMaker = () => Member | undefined;

/** One signature of a method, without its receiver. */
export interface MethodShape {
  readonly parameters: readonly Parameter[];
  readonly returnType: Type;
  readonly typeParameters?: readonly TypeVarType[];
  readonly traits?: number;
  /** The function whose parameters these are. */
  readonly declaration?: Handle | undefined;
}

/** A method with one signature, or with overloads. */
export function method(engine: Engine, cls: Handle, name: string, ...shapes: readonly MethodShape[]): Member {
  const overloads = shapes.map((shape) => signature(engine, cls, name, shape, shapes.length > 1 ? Trait.Overload : 0));
  return synthesizedMember(cls, name, overloadsOf(engine, overloads), { isMethod: true, isVariable: false });
}

function signature(engine: Engine, cls: Handle, name: string, shape: MethodShape, traits: number): FunctionType {
  const self = selfTypeOf(engine, cls);
  const isNew = name === '__new__';
  const form = shape.parameters[0]?.form === 'positionalOnly' ? 'positionalOnly' : 'standard';
  const receiver = isNew ? parameter(form, 'cls', classObject(engine, self)) : parameter(form, 'self', self);
  return functionOf(engine, {
    ...shape,
    name,
    parameters: [{ ...receiver, isDeclared: false }, ...shape.parameters],
    traits: Trait.Synthesized | traits | (shape.traits ?? 0) | (isNew ? Trait.Static : 0),
  });
}

/** A signature that takes any arguments. */
export function acceptingAnything(engine: Engine, returnType: Type): MethodShape {
  const { any } = engine.types;
  const parameters = [parameter('variadic', 'args', any), parameter('keywords', 'kwargs', any)];
  return { parameters, returnType, traits: Trait.Gradual };
}

export function returningNone(engine: Engine, parameters: readonly Parameter[]): MethodShape {
  return { parameters, returnType: noneType(engine) };
}

export function classVariable(cls: Handle, name: string, type: Type): Member {
  return synthesizedMember(cls, name, type, { isMethod: false, isVariable: true, isClassVar: true });
}

export function matchArguments(engine: Engine, cls: Handle, names: readonly string[]): Member {
  const literals = names.map((name) => stringLiteral(engine, name));
  return classVariable(cls, '__match_args__', tupleOf(engine, literals));
}

/** A member of the class body, which instances cannot assign. */
export function readOnlyMember(engine: Engine, cls: Handle, name: string): Member | undefined {
  const written = writtenMemberOf(engine, cls, name);
  if (!written || written.isClassVar) return undefined;
  return { ...written, synthesized: genericTypeOf(engine, written), isReadOnly: true };
}

/** A type variable without bounds, for a signature that needs one. It is borrowed from `list`. */
export function freeTypeVariable(engine: Engine): TypeVarType {
  return typeParametersOf(engine, standardClass(engine, 'builtins.list'))[0]!;
}

/** Restates types written in `ancestor`, an entry of the MRO of `cls`, in terms of `cls`. */
export function inheritFrom(engine: Engine, cls: Handle, ancestor: InstanceType): (type: Type) => Type {
  if (ancestor.of === cls) return (type) => type;
  const substitution: Substitution = new Map([
    ...substitutionFor(engine, ancestor),
    [selfTypeOf(engine, ancestor.of).of, selfTypeOf(engine, cls)],
  ]);
  return (type) => substitute(engine, type, substitution);
}
