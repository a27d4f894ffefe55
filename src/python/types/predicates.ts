/** Questions that a type answers by its shape alone. */
import type { AnyType, FunctionType, InstanceType, OverloadedType, Type, TypeVarType, UnknownType } from './type.js';

// These return plain booleans: as type guards they would also rule instances out where they are false.

export function isInstanceOf(type: Type, standardName: string): boolean {
  return type.kind === 'instance' && type.of.standardName === standardName;
}

export function isNone(type: Type): boolean {
  return isInstanceOf(type, 'types.NoneType');
}

export function isObject(type: Type): boolean {
  return isInstanceOf(type, 'builtins.object');
}

export function isTypeGuard(type: Type): boolean {
  return isInstanceOf(type, 'typing.TypeGuard') || isInstanceOf(type, 'typing.TypeIs');
}

export function isTuple(type: Type): boolean {
  return isInstanceOf(type, 'builtins.tuple');
}

export function isLiteral(type: Type): boolean {
  return type.kind === 'instance' && type.detail !== undefined;
}

export function isTypeVarTuple(type: Type): boolean {
  return type.kind === 'typeVar' && type.of.form === 'typeVarTuple';
}

export function isParamSpec(type: Type): boolean {
  return type.kind === 'typeVar' && type.of.form === 'paramSpec' && type.detail === undefined;
}

/** Whether an element of a tuple stands for any number of values. */
export function isVariadic(element: Type): boolean {
  return element.kind === 'repeated' || isTypeVarTuple(element);
}

/** `Any` or `Unknown`. */
export function isGradual(type: Type): type is AnyType | UnknownType {
  return type.kind === 'any' || type.kind === 'unknown';
}

export function isFunctionLike(type: Type): type is FunctionType | OverloadedType {
  return type.kind === 'function' || type.kind === 'overloaded';
}

export function contains(type: Type, flags: number): boolean {
  return (type.flags & flags) !== 0;
}

export function signaturesOf(type: FunctionType | OverloadedType): readonly FunctionType[] {
  return type.kind === 'function' ? [type] : type.args;
}

export function asInstance(type: Type | undefined): InstanceType | undefined {
  return type?.kind === 'instance' ? type : undefined;
}

export function asSelf(type: Type): TypeVarType | undefined {
  return type.kind === 'typeVar' && type.of.form === 'self' ? type : undefined;
}

/** The value of a `str` literal. */
export function stringValueOf(type: Type): string | undefined {
  return isInstanceOf(type, 'builtins.str') ? (type.detail as string | undefined) : undefined;
}

/** The value of an `int` literal of safe size. */
export function integerValueOf(type: Type): number | undefined {
  return isInstanceOf(type, 'builtins.int') && typeof type.detail === 'number' ? type.detail : undefined;
}

export function isSentinel({ of, detail }: InstanceType): boolean {
  return of.anchor.kind === 'node' && detail === of.name;
}
