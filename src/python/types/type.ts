/**
 * Types are immutable and interned, so `===` means "spelled alike"; `canonicalOf` gives what to compare for "the same".
 * All kinds share one object shape, which keeps every access to them monomorphic.
 */
import type { Handle, ModuleIdentity } from './handle.js';
import type { Signature } from './signature.js';

export type Type =
  | AnyType
  | UnknownType
  | NeverType
  | InstanceType
  | ClassType
  | FunctionType
  | OverloadedType
  | PropertyType
  | ModuleType
  | TypeVarType
  | UnionType
  | AliasType
  | RepeatedType;

/** What a type contains at any depth. */
export enum Contains {
  TypeVar = 1,
  Any = 2,
  Unknown = 4,
  /** The stand-in for a result that a cycle of queries has yet to produce. */
  Pending = 8,
  /** A declaration outside the libraries, which an edit can change. */
  Project = 16,
  Literal = 32,
  /** A recursive alias that has yet to be unfolded. */
  Alias = 64,
}

interface Shape<Kind extends string, Of, Detail = undefined> {
  readonly kind: Kind;
  /** Depends on the order of queries: never let it show in an answer. */
  readonly id: number;
  readonly flags: number;
  /** How deeply other types nest in this one. */
  readonly depth: number;
  readonly of: Of;
  readonly args: readonly Type[];
  readonly detail: Detail;
  /** The type variable that the value is also known to be: `x: T` after `isinstance(x, int)` is an `int` from `T`. */
  readonly origin: TypeVarType | undefined;
  /** On an instance that spells a type, as `int | str` and `T` do, that type. On a `partial`, what is left to call. */
  readonly carries: Type | undefined;
  /** The alias by which the type was written. */
  readonly alias: AliasType | undefined;
  /** Read through `canonicalOf`. */
  canonical: Type | undefined;
}

/** The code says `Any`. */
export type AnyType = Shape<'any', undefined>;

/**
 * We could not tell. `empty` is the element of `[]`, which yields to any better list in a union.
 * `unsolved` marks the part of an expected type that a call has yet to solve; it asks for nothing.
 */
export type UnknownType = Shape<'unknown', undefined, 'unknown' | 'pending' | 'unbound' | 'empty' | 'unsolved'>;

export type NeverType = Shape<'never', undefined, 'Never' | 'NoReturn'>;

/** An enum member or a sentinel is its name; bytes are one character each. */
export type LiteralValue = string | number | bigint | boolean;

/**
 * An instance of the class `of`, with a literal value as `detail`. `args` has one entry for each type parameter: a tuple
 * for a TypeVarTuple, and for a ParamSpec a function, an overload set or another ParamSpec.
 * A `tuple`'s `args` are its elements instead, among them at most one `repeated` type or TypeVarTuple.
 * `None`, `LiteralString`, `TypeGuard[X]`, `TypeIs[X]` and `TypeForm[X]` are instances too.
 */
export type InstanceType = Shape<'instance', Handle, LiteralValue | undefined>;

/**
 * The class object whose instances are `of`. It is `exact` for a class named directly, and `orSubclass` for `type[C]`.
 * A generic class that was named without arguments is `bare`: exact, with its instance given default arguments.
 * So is the annotation `type` alone, whose instances are `Any`.
 */
export type ClassType = Shape<'class', Instantiable, 'bare' | 'exact' | 'orSubclass'>;
export type Instantiable = InstanceType | TypeVarType | AnyType | UnknownType;

export type FunctionType = Shape<'function', Signature>;

/** `of` is the implementation. */
export interface OverloadedType extends Shape<'overloaded', Type | undefined> {
  readonly args: readonly FunctionType[];
}

/** An object of `property`, or of the subclass `of`. A missing setter or deleter is `Never`. */
export interface PropertyType extends Shape<'property', Handle> {
  readonly args: readonly [getter: Type, setter: Type, deleter: Type];
}

export type ModuleType = Shape<'module', ModuleIdentity>;

export interface TypeVariable {
  readonly id: number;
  readonly name: string;
  /** A TypeVarTuple is always meant as unpacked. */
  readonly form: 'typeVar' | 'paramSpec' | 'typeVarTuple' | 'self';
  /** For `Self`, the class. */
  readonly declaration: Handle;
  /** The class, function or alias that binds it; undefined where nothing does. */
  readonly owner: Handle | undefined;
  /** 0 as written. A call solves for copies of a later generation, so that a recursive call is told from its caller. */
  readonly generation: number;
}

/** `detail` marks `P.args` and `P.kwargs`. */
export type TypeVarType = Shape<'typeVar', TypeVariable, 'args' | 'kwargs' | undefined>;

/**
 * Two or more members in the order written, none of them a union or `Never`.
 * The elements of `[1, "a"]` are a `loose` union: a guess that is worth showing, but from which no error may follow.
 */
export type UnionType = Shape<'union', undefined, 'loose' | undefined>;

/** A reference to an alias. As a type in its own right it occurs only within recursive aliases; `unfold` opens it. */
export type AliasType = Shape<'alias', Handle>;

/** Any number of `of`, among a tuple's elements: `tuple[int, ...]` has this as its only one. */
export type RepeatedType = Shape<'repeated', Type>;
