/** Replacing type variables, and other rewrites of a type's parts. */
import { classObject, functionOf, instanceOf, overloadsOf, paramSpecPart, withAlias, withOrigin } from './construct.js';
import { isFunctionLike, isGradual, isTuple, isTypeVarTuple, isVariadic, signaturesOf } from './predicates.js';
import { type Parameter, parameter, type SignatureParts, Trait } from './signature.js';
import { type AliasType, Contains, type FunctionType, type Type, type TypeVariable, type TypeVarType } from './type.js';
import { type HasTypes, sameElements } from './type-table.js';
import { mapUnion } from './union.js';

/** Values for type variables: a tuple for a TypeVarTuple; a function, overload set or ParamSpec for a ParamSpec. */
export type Substitution = ReadonlyMap<TypeVariable, Type>;

export function substitutionOf(variables: readonly TypeVarType[], values: readonly Type[]): Map<TypeVariable, Type> {
  const substitution = new Map<TypeVariable, Type>();
  for (let i = 0; i < variables.length && i < values.length; i++) substitution.set(variables[i]!.of, values[i]!);
  return substitution;
}

export function substitute(owner: HasTypes, type: Type, substitution: Substitution): Type {
  if (substitution.size === 0) return type;
  return rewrite(owner, type, Contains.TypeVar, (leaf) => (leaf.kind === 'typeVar' ? substitution.get(leaf.of) : leaf));
}

/** Gives a leaf's replacement, or undefined to keep it. The leaves are type variables, `Any` and `Unknown`. */
export type Replacer = (leaf: Type) => Type | undefined;

/** Types share their parts: `tuple[T, T]` nested forty times has forty parts, and a million million paths to them. */
type Done = Map<Type, Type>;
const DEPTH_WORTH_A_MEMO = 6;

/** Rebuilds the parts of `type` that contain any of `flags`, with their leaves replaced. */
export function rewrite(owner: HasTypes, type: Type, flags: number, replace: Replacer, done?: Done): Type {
  if (!(type.flags & flags)) return type;
  const known = done?.get(type);
  if (known) return known;
  const memo = done ?? (type.depth > DEPTH_WORTH_A_MEMO ? new Map() : undefined);
  let rewritten = rewriteParts(owner, type, flags, replace, memo);
  if (rewritten !== type && type.alias && type.kind !== 'typeVar')
    rewritten = withAlias(owner, rewritten, rewrite(owner, type.alias, flags, replace, memo) as AliasType);
  memo?.set(type, rewritten);
  return rewritten;
}

/** The type variables in a type, in order of first appearance. */
export function typeVariablesIn(owner: HasTypes, type: Type, found: TypeVarType[] = []): TypeVarType[] {
  rewrite(owner, type, Contains.TypeVar, (leaf) => {
    if (leaf.kind !== 'typeVar' || found.some((known) => known.of === leaf.of)) return undefined;
    found.push(paramSpecPart(owner, leaf, undefined));
    return undefined;
  });
  return found;
}

/** `type[X]` for any X: it distributes over unions, and is `type[Unknown]` for what has no class of its own. */
export function classOfInstances(owner: HasTypes, instances: Type): Type {
  return mapUnion(owner, instances, (member) => {
    if (member.kind === 'instance') {
      return classObject(owner, withOrigin(owner, instanceOf(owner, member.of, member.args), member.origin));
    }
    return classObject(owner, member.kind === 'typeVar' || isGradual(member) ? member : owner.types.unknown);
  });
}

function rewriteParts(owner: HasTypes, type: Type, flags: number, replace: Replacer, done: Done | undefined): Type {
  const { types } = owner;
  const inner = (part: Type): Type => rewrite(owner, part, flags, replace, done);
  switch (type.kind) {
    case 'any':
    case 'unknown':
      return replace(type) ?? type;
    case 'typeVar':
      return replacedVariable(owner, type, replace);
    case 'union':
      return mapUnion(owner, type, inner);
    case 'class': {
      const instance = inner(type.of);
      if (instance === type.of) return type;
      const keepsClass = type.of.kind === 'instance' && instance.kind === 'instance';
      return keepsClass ? classObject(owner, instance, type.detail) : classOfInstances(owner, instance);
    }
    case 'repeated':
      return types.intern('repeated', inner(type.of), type.args, undefined);
    case 'function':
      return rewriteFunction(owner, type, inner, replace);
    case 'overloaded': {
      const overloads = type.args.map(inner).filter(isFunctionLike).flatMap(signaturesOf);
      return sameElements(overloads, type.args) ? type : overloadsOf(owner, overloads, type.of && inner(type.of));
    }
    default: {
      const args = isTuple(type) ? type.args.flatMap((e) => spliced(owner, e, inner(e))) : type.args.map(inner);
      const origin = type.origin && (replace(type.origin) ?? type.origin) === type.origin ? type.origin : undefined;
      const carries = type.carries && inner(type.carries);
      if (origin === type.origin && carries === type.carries && sameElements(args, type.args)) return type;
      return types.intern(type.kind, type.of, args, type.detail, origin, carries);
    }
  }
}

function replacedVariable(owner: HasTypes, variable: TypeVarType, replace: Replacer): Type {
  const value = replace(variable);
  if (!value || !variable.detail || value === variable) return value ?? variable;
  return value.kind === 'typeVar' ? paramSpecPart(owner, value, variable.detail) : owner.types.unknown;
}

/** The elements that take one element's place in a tuple: a TypeVarTuple's value is spread out. */
function spliced(owner: HasTypes, element: Type, value: Type): readonly Type[] {
  if (!isTypeVarTuple(element) || isTypeVarTuple(value)) return [value];
  return isTuple(value) ? value.args : [owner.types.intern('repeated', value, element.args, undefined)];
}

function rewriteFunction(owner: HasTypes, type: FunctionType, inner: (part: Type) => Type, replace: Replacer): Type {
  const signature = type.of;
  const parameters: Parameter[] = [];
  for (const old of signature.parameters) {
    const changed = inner(old.type);
    if (changed === old.type) parameters.push(old);
    else parameters.push(...spreadParameter({ ...old, type: changed }));
  }
  // A function stays generic in its variables if they were kept or only renamed.
  const typeParameters = signature.typeParameters.flatMap((variable) => {
    const value = replace(variable) ?? variable;
    return value.kind === 'typeVar' &&
      value.of.declaration === variable.of.declaration &&
      value.of.owner === variable.of.owner
      ? [value]
      : [];
  });
  const parts: SignatureParts = {
    ...signature,
    parameters,
    typeParameters,
    returnType: signature.returnType && inner(signature.returnType),
    captured: signature.captured.map(inner),
    boundTo: signature.boundTo && inner(signature.boundTo),
  };
  const tail = signature.paramSpec && replace(signature.paramSpec);
  return tail ? withParameterTail(owner, parts, tail) : functionOf(owner, parts);
}

/** `*args: *tuple[int, *tuple[str, ...]]` is `(int, /, *args: str)`. */
export function spreadParameter(variadic: Parameter): readonly Parameter[] {
  if (variadic.form !== 'variadic' || !variadic.isUnpacked || !isTuple(variadic.type)) return [variadic];
  const elements = variadic.type.args;
  const open = elements.findIndex(isVariadic);
  const last = elements.at(-1);
  if (open < 0) return elements.map((element) => parameter('positionalOnly', '', element));
  if (open < elements.length - 1 || last?.kind !== 'repeated') return [variadic];
  const fixed = elements.slice(0, open).map((element) => parameter('positionalOnly', '', element));
  return [...fixed, parameter('variadic', variadic.name, last.of)];
}

/** Puts a ParamSpec's value in its place. Each overload of the value gives one of the result. */
function withParameterTail(owner: HasTypes, head: SignatureParts, tail: Type): Type {
  if (tail.kind === 'typeVar') return functionOf(owner, { ...head, paramSpec: tail });
  if (!isFunctionLike(tail)) {
    const filler = isGradual(tail) ? tail : owner.types.unknown;
    const rest = [parameter('variadic', 'args', filler), parameter('keywords', 'kwargs', filler)];
    const parameters = [...head.parameters, ...rest];
    return functionOf(owner, { ...head, parameters, paramSpec: undefined, traits: head.traits | Trait.Gradual });
  }
  const joined = signaturesOf(tail).map(({ of: rest }) =>
    functionOf(owner, {
      ...head,
      name: head.name || rest.name,
      parameters: [...head.parameters, ...rest.parameters],
      paramSpec: rest.paramSpec,
      typeParameters: [...head.typeParameters, ...rest.typeParameters.filter((v) => !head.typeParameters.includes(v))],
      traits: head.traits | (rest.traits & Trait.Gradual),
      deprecation: head.deprecation ?? rest.deprecation,
    }),
  );
  return overloadsOf(owner, joined);
}
