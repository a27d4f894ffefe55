/** The variance of a class's type parameters, inferred where it is not declared from the places in which they occur. */

import type { Engine } from '../../program/engine.js';
import { moduleOf } from '../../program/handles.js';
import { ask, type Query } from '../../program/query.js';
import { CLASS_CONTENTS } from '../../program/subjects.js';
import type { Handle } from '../../types/handle.js';
import { isFunctionLike, isTuple, signaturesOf } from '../../types/predicates.js';
import { hasTrait, Trait } from '../../types/signature.js';
import { Contains, type FunctionType, type InstanceType, type Type, type TypeVarType } from '../../types/type.js';
import { unfold } from '../annotations/aliases.js';
import { boundsOf, typeParametersOf } from '../annotations/type-variables.js';
import { selfInstanceOf } from '../classes/generics.js';
import { headerOf } from '../classes/header.js';
import { memberTypeOf, ownMemberNames, ownMemberOf } from '../classes/members.js';
import { returnTypeOf } from '../declarations/returns.js';
import { typedDictOf } from '../typed-dicts/shape.js';

export type Variance = 'invariant' | 'covariant' | 'contravariant';

export function varianceOf(engine: Engine, variable: TypeVarType): Variance {
  const { variance } = boundsOf(engine, variable);
  if (variance !== 'inferred') return variance;
  return variable.of.owner ? inferredVarianceOf(engine, variable.of.owner, variable) : 'invariant';
}

/** What the class's bases and members call for, whatever was declared. A parameter that is not used is covariant. */
export function inferredVarianceOf(engine: Engine, cls: Handle, variable: TypeVarType): Variance {
  const uses = ask(engine, USES, moduleOf(cls).frame, cls, variable);
  return uses === BOTH ? 'invariant' : uses === INPUT ? 'contravariant' : 'covariant';
}

/** A set of the directions in which values of a variable pass. */
type Uses = number;
const NONE = 0;
const OUTPUT = 1;
const INPUT = 2;
const BOTH = 3;

const USES: Query<Handle, Uses> = {
  name: 'variance',
  compute: (engine, _, cls, variable) => usesInClass({ engine, variable: variable as TypeVarType, aliases: [] }, cls),
  about: CLASS_CONTENTS,
  cycle: { seed: () => NONE, revise: (_, supposed, computed) => supposed | computed },
};

interface Search {
  readonly engine: Engine;
  readonly variable: TypeVarType;
  /** The recursive aliases that are open. */
  readonly aliases: readonly Handle[];
}

function usesInClass(search: Search, cls: Handle): Uses {
  const { engine } = search;
  const self = selfInstanceOf(engine, cls);
  const { bases, isTypedDict } = headerOf(engine, cls);
  let uses = NONE;
  if (isTypedDict) {
    for (const { type, isReadOnly } of typedDictOf(engine, self)?.items.values() ?? []) {
      uses |= within(isReadOnly ? OUTPUT : BOTH, usesIn(search, type));
    }
    return uses;
  }
  for (const base of bases) if (!isMarker(base)) uses |= usesIn(search, base);
  for (const name of ownMemberNames(engine, cls)) if (uses !== BOTH) uses |= usesInMember(search, self, name);
  return uses;
}

function isMarker({ of: { standardName } }: InstanceType): boolean {
  return standardName === 'typing.Generic' || standardName === 'typing.Protocol';
}

function usesInMember(search: Search, self: InstanceType, name: string): Uses {
  const { engine } = search;
  if (name === '__init__' || name === '__new__' || name === '__replace__') return NONE;
  const member = ownMemberOf(engine, self.of, name);
  // A protocol asks for all its members, whatever their names.
  const isPrivate = name.startsWith('_') && !name.endsWith('__') && !headerOf(engine, self.of).isProtocol;
  if (!member || (member.synthesized && !member.isVariable) || (isPrivate && member.isVariable)) return NONE;
  const type = memberTypeOf(engine, member, self, engine.types.any);
  if (member.isVariable) return within(member.isReadOnly ? OUTPUT : BOTH, usesIn(search, type));
  const methods = type.kind === 'property' ? type.args.filter(isFunctionLike) : isFunctionLike(type) ? [type] : [];
  let uses = NONE;
  for (const method of methods.flatMap(signaturesOf)) {
    uses |= usesInFunction(search, method, hasTrait(method.of, Trait.Static) ? 0 : 1);
  }
  return uses;
}

function usesIn(search: Search, type: Type): Uses {
  if (!(type.flags & Contains.TypeVar)) return NONE;
  switch (type.kind) {
    case 'typeVar':
      return type.of === search.variable.of ? OUTPUT : NONE;
    case 'class':
    case 'repeated':
      return usesIn(search, type.of);
    case 'function':
      return usesInFunction(search, type, 0);
    case 'alias':
      if (search.aliases.includes(type.of)) return NONE;
      return usesIn({ ...search, aliases: [...search.aliases, type.of] }, unfold(search.engine, type));
    case 'instance':
      if (!isTuple(type)) return usesInArguments(search, type);
  }
  return type.args.reduce((uses, part) => uses | usesIn(search, part), NONE);
}

function usesInFunction(search: Search, method: FunctionType, skipped: number): Uses {
  const { parameters, paramSpec } = method.of;
  let inputs = paramSpec ? usesIn(search, paramSpec) : NONE;
  for (const [i, { type, form }] of parameters.entries()) {
    if (i >= skipped || form === 'variadic') inputs |= usesIn(search, type);
  }
  return within(INPUT, inputs) | usesIn(search, returnTypeOf(search.engine, method));
}

function usesInArguments(search: Search, instance: InstanceType): Uses {
  const { engine } = search;
  const parameters = typeParametersOf(engine, instance.of);
  let uses = NONE;
  for (const [i, argument] of instance.args.entries()) {
    const inner = usesIn(search, argument);
    if (inner === NONE) continue;
    const parameter = parameters[i];
    const isParameterList = argument.kind === 'function' && hasTrait(argument.of, Trait.ParametersOnly);
    uses |= within(
      parameter ? directionOf(engine, instance.of, parameter) : OUTPUT,
      isParameterList ? within(INPUT, inner) : inner,
    );
  }
  return uses;
}

function directionOf(engine: Engine, cls: Handle, parameter: TypeVarType): Uses {
  const { variance } = boundsOf(engine, parameter);
  if (variance === 'inferred') return ask(engine, USES, moduleOf(cls).frame, cls, parameter);
  return variance === 'invariant' ? BOTH : variance === 'covariant' ? OUTPUT : INPUT;
}

/** The uses of a variable in a type that itself stands in the position `outer`. */
function within(outer: Uses, inner: Uses): Uses {
  const reversed = (inner & OUTPUT ? INPUT : NONE) | (inner & INPUT ? OUTPUT : NONE);
  return (outer & OUTPUT ? inner : NONE) | (outer & INPUT ? reversed : NONE);
}
