/** Makes each kind of type, except unions. */
import type { Handle, ModuleIdentity } from './handle.js';
import { parameter, type SignatureParts, Trait } from './signature.js';
import type {
  AliasType,
  ClassType,
  FunctionType,
  InstanceType,
  Instantiable,
  LiteralValue,
  ModuleType,
  OverloadedType,
  PropertyType,
  RepeatedType,
  Type,
  TypeVariable,
  TypeVarType,
} from './type.js';
import { type HasTypes, NO_TYPES } from './type-table.js';

export function instanceOf({ types }: HasTypes, cls: Handle, args: readonly Type[] = NO_TYPES): InstanceType {
  if (args.length > 0) return types.intern<InstanceType>('instance', cls, args, undefined);
  cls.plainInstance ??= types.intern<InstanceType>('instance', cls, NO_TYPES, undefined);
  return cls.plainInstance;
}

export function literalOf({ types }: HasTypes, cls: Handle, value: LiteralValue): InstanceType {
  return types.intern<InstanceType>('instance', cls, NO_TYPES, value);
}

export function classObject(
  { types }: HasTypes,
  instance: Instantiable,
  detail: ClassType['detail'] = 'orSubclass',
): ClassType {
  return types.intern<ClassType>('class', instance, NO_TYPES, detail);
}

export function repeated({ types }: HasTypes, element: Type): RepeatedType {
  return types.intern<RepeatedType>('repeated', element, NO_TYPES, undefined);
}

export function moduleType({ types }: HasTypes, module: ModuleIdentity): ModuleType {
  return types.intern<ModuleType>('module', module, NO_TYPES, undefined);
}

export function aliasReference({ types }: HasTypes, alias: Handle, args: readonly Type[]): AliasType {
  return types.intern<AliasType>('alias', alias, args, undefined);
}

export function propertyOf({ types }: HasTypes, cls: Handle, accessors: PropertyType['args']): PropertyType {
  return types.intern<PropertyType>('property', cls, accessors, undefined);
}

export function typeVar({ types }: HasTypes, variable: Omit<TypeVariable, 'id'>): TypeVarType {
  return types.intern<TypeVarType>('typeVar', types.variable(variable), NO_TYPES, undefined);
}

/** `Self` within a class. */
export function selfTypeOf(owner: HasTypes, cls: Handle): TypeVarType {
  return typeVar(owner, { name: 'Self', form: 'self', declaration: cls, owner: cls, generation: 0 });
}

/** `P.args`, `P.kwargs`, or with no part `P` itself. */
export function paramSpecPart({ types }: HasTypes, paramSpec: TypeVarType, part: TypeVarType['detail']): TypeVarType {
  return types.intern<TypeVarType>('typeVar', paramSpec.of, NO_TYPES, part);
}

/** A function; to change one, spread its signature: `functionOf(engine, { ...old.of, returnType })`. */
export function functionOf({ types }: HasTypes, parts: Partial<SignatureParts>): FunctionType {
  const signature = types.signature({
    name: parts.name ?? '',
    declaration: parts.declaration,
    parameters: parts.parameters ?? NO_TYPES,
    paramSpec: parts.paramSpec,
    returnType: parts.returnType,
    captured: parts.returnType ? NO_TYPES : (parts.captured ?? NO_TYPES),
    typeParameters: parts.typeParameters ?? NO_TYPES,
    boundTo: parts.boundTo,
    traits: parts.traits ?? 0,
    deprecation: parts.deprecation,
  });
  signature.type ??= types.intern<FunctionType>('function', signature, NO_TYPES, undefined);
  return signature.type;
}

/** `Callable[..., returnType]`. `filler` is `Any` or `Unknown`. */
export function gradualCallable(owner: HasTypes, returnType: Type, filler: Type, traits = 0): FunctionType {
  const parameters = [parameter('variadic', 'args', filler), parameter('keywords', 'kwargs', filler)];
  return functionOf(owner, { parameters, returnType, traits: traits | Trait.Gradual });
}

/** The `...` that a ParamSpec can stand for. */
export function gradualParameters(owner: HasTypes, filler: Type): FunctionType {
  return gradualCallable(owner, owner.types.any, filler, Trait.ParametersOnly);
}

/** An overload set, or the function itself if there is only one. */
export function overloadsOf(
  { types }: HasTypes,
  overloads: readonly FunctionType[],
  implementation?: Type,
): FunctionType | OverloadedType {
  if (overloads.length === 1) return overloads[0]!;
  return types.intern<OverloadedType>('overloaded', implementation, overloads, undefined);
}

export function withAlias<T extends Type>({ types }: HasTypes, type: T, alias: AliasType | undefined): T {
  if (type.alias === alias) return type;
  return types.intern<T>(type.kind, type.of, type.args, type.detail, type.origin, type.carries, alias);
}

export function withOrigin<T extends Type>({ types }: HasTypes, type: T, origin: TypeVarType | undefined): T {
  if (type.origin === origin) return type;
  return types.intern<T>(type.kind, type.of, type.args, type.detail, origin, type.carries, type.alias);
}

export function carrying({ types }: HasTypes, type: InstanceType, carries: Type | undefined): InstanceType {
  return types.intern<InstanceType>('instance', type.of, type.args, type.detail, type.origin, carries, type.alias);
}
