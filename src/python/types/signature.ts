import { withSeparators } from '../syntax/idioms.js';
import type { ParameterForm } from '../syntax/tree.js';
import type { Handle } from './handle.js';
import type { FunctionType, Type, TypeVarType } from './type.js';

export interface Parameter {
  readonly form: ParameterForm;
  /** Empty in `Callable[[int], str]`. */
  readonly name: string;
  /** For `*args` and `**kwargs`, of each value. */
  readonly type: Type;
  /** `type` is instead of all the values together: a tuple for `*args: *Ts`, a TypedDict for `**kwargs: Unpack[TD]`. */
  readonly isUnpacked: boolean;
  /** False when `type` was only guessed: from a default, or as `self`. A guess does not restrict arguments. */
  readonly isDeclared: boolean;
  /** Undefined when the parameter is required; `Any` for `= ...`. */
  readonly defaultType: Type | undefined;
}

export enum Trait {
  Async = 1,
  Static = 2,
  ClassMethod = 4,
  Abstract = 8,
  Overload = 16,
  Final = 32,
  Override = 64,
  /** The trailing `*args` and `**kwargs` stand for `...`. */
  Gradual = 128,
  /** It is a decorator's result, so its parameters need not be those of its declaration. */
  Decorated = 256,
  /** Made by the engine for a class, as a dataclass's `__init__` is. It binds like a method. */
  Synthesized = 512,
  /** It stands for the parameters of a ParamSpec, and its return type means nothing. */
  ParametersOnly = 1024,
  /** It converts what it is given, so the values in `**mapping` need not fit each parameter that they might fill. */
  Converting = 2048,
  /** It is bound, though it has no parameter to take the receiver. */
  Overbound = 4096,
}

export interface SignatureParts {
  /** Empty for `Callable[...]` and lambdas. */
  readonly name: string;
  readonly declaration: Handle | undefined;
  readonly parameters: readonly Parameter[];
  /** Stands for trailing `*args: P.args, **kwargs: P.kwargs`, which `parameters` then lacks. */
  readonly paramSpec: TypeVarType | undefined;
  /** Undefined until inferred from the body: read it through `returnTypeOf`. */
  readonly returnType: Type | undefined;
  /** With no `returnType`, the present values of the type variables that the inferred one may mention. */
  readonly captured: readonly Type[];
  /** The variables that each call solves anew. */
  readonly typeParameters: readonly TypeVarType[];
  /** The receiver of a bound method, whose first parameter is gone. */
  readonly boundTo: Type | undefined;
  readonly traits: number;
  /** The message of `@deprecated`. */
  readonly deprecation: string | undefined;
}

export interface Signature extends SignatureParts {
  readonly id: number;
  readonly flags: number;
  readonly depth: number;
  /** Read through `functionOf`. */
  type: FunctionType | undefined;
  /** Read through `layoutOf`. */
  layout: Layout | undefined;
}

/** A signature's parameters, sorted by how arguments reach them. */
export interface Layout {
  readonly positional: readonly Parameter[];
  readonly variadic: Parameter | undefined;
  /** Among them the items of `**kwargs: Unpack[TD]`. */
  readonly keywordOnly: readonly Parameter[];
  /** Takes keywords of any other name. */
  readonly keywords: Parameter | undefined;
  readonly hasUnpackedKeywords: boolean;
}

export function parameter(form: ParameterForm, name: string, type: Type, defaultType?: Type): Parameter {
  return { form, name, type, isUnpacked: false, isDeclared: true, defaultType };
}

export function isPositional({ form }: Parameter): boolean {
  return form === 'positionalOnly' || form === 'standard';
}

export function hasTrait(signature: SignatureParts, trait: number): boolean {
  return (signature.traits & trait) !== 0;
}

/** Of a method. `__new__` is static, and is given its class all the same. */
export function takesReceiver({ name, traits }: Pick<SignatureParts, 'name' | 'traits'>): boolean {
  return (traits & Trait.Static) === 0 || name === '__new__';
}

/** Those of `Callable[[int], str]` have no names, and need no `/` after them. */
export function listedParameters(parameters: readonly Parameter[]): (Parameter | '*' | '/')[] {
  const listed = withSeparators(parameters);
  return listed.filter((each, index) => each !== '/' || (listed[index - 1] as Parameter).name !== '');
}
