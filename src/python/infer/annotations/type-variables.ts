/** Type variables: which definition binds each, and what bounds it. */

import type { Engine } from '../../program/engine.js';
import type { Frame } from '../../program/frame.js';
import { declarationOf, handleOf, handleOfNode, moduleOf, nodeOf } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import { ask, type Query } from '../../program/query.js';
import { HANDLES } from '../../program/subjects.js';
import { enclosingBody } from '../../syntax/enclosing.js';
import { keywordArgument } from '../../syntax/idioms.js';
import type { Call, ClassDef, Expression, FunctionDef, Node, TypeAlias, TypeParameter } from '../../syntax/tree.js';
import { gradualParameters, instanceOf, typeVar, withOrigin } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { rewrite } from '../../types/substitute.js';
import { Contains, type Type, type TypeVariable, type TypeVarType } from '../../types/type.js';
import { mapUnion, unionOf } from '../../types/union.js';
import { selfInstanceOf } from '../classes/generics.js';
import { createContext } from '../context.js';
import { cycleWithFallback } from '../cycles.js';
import { signatureOf } from '../declarations/function.js';
import { frameworkOf } from '../framework.js';
import { homogeneousTuple, objectType, standardClass } from '../standard.js';
import { fieldAnnotationsOf } from '../synthesis/factories.js';
import { aliasDefinitionOf } from './aliases.js';
import { assignedExpressionOf, formOf, type Meaning, meaningOfDeclaration } from './meaning.js';
import { meaningsIn } from './mentions.js';
import { evaluateDefault } from './type-arguments.js';
import { evaluateType, siteFor } from './type-expression.js';

export type Variance = 'invariant' | 'covariant' | 'contravariant' | 'inferred';

export interface Bounds {
  readonly bound?: Type | undefined;
  readonly constraints: readonly Type[];
  readonly defaultType?: Type | undefined;
  readonly variance: Variance;
}

export type VariableMeaning = Extract<Meaning, { kind: 'typeVariable' }>;

const UNBOUNDED: Bounds = { constraints: [], variance: 'invariant' };

export function variableOf(engine: Engine, { handle, form }: VariableMeaning, owner: Handle | undefined): TypeVarType {
  return typeVar(engine, { name: handle.name, form, declaration: handle, owner, generation: 0 });
}

/** Whether it was declared in brackets, as in `def f[T]`, and so has its owner by syntax. */
export function isDeclaredInBrackets({ anchor }: Handle): boolean {
  return anchor.kind === 'declaration' && anchor.ordinal < 0;
}

/** The variable as a function or class around `node` binds it. A class hides the variables of the classes around it. */
export function variableInScope(
  engine: Engine,
  module: Module,
  node: Node,
  declaration: Handle,
): TypeVarType | undefined {
  let isInsideClass = false;
  for (let holder = enclosingBody(node); holder; holder = enclosingBody(holder)) {
    if (holder.kind === 'Lambda' || (holder.kind === 'ClassDef' && isInsideClass)) continue;
    isInsideClass ||= holder.kind === 'ClassDef';
    const variables =
      holder.kind === 'ClassDef'
        ? typeParametersOf(engine, handleOfNode(module, holder))
        : signatureOf(engine, module, holder).of.typeParameters;
    const found = variables.find((variable) => variable.of.declaration === declaration);
    if (found) return found;
  }
  return undefined;
}

export function boundsOf(engine: Engine, variable: TypeVarType): Bounds {
  const { form, declaration, owner } = variable.of;
  if (form === 'self') {
    const args = typeParametersOf(engine, declaration).map((parameter) => unknownValueFor(engine, parameter));
    const isTupleClass = declaration.standardName === 'builtins.tuple';
    const bound = isTupleClass ? homogeneousTuple(engine, engine.types.unknown) : instanceOf(engine, declaration, args);
    return { ...UNBOUNDED, bound };
  }
  const bounds = ask(engine, BOUNDS, moduleOf(declaration).frame, declaration);
  if (!bounds.defaultType || !(bounds.defaultType.flags & Contains.TypeVar)) return bounds;
  // `default=T` means the `T` of whichever definition uses this variable.
  const defaultType = rewrite(engine, bounds.defaultType, Contains.TypeVar, (leaf) =>
    leaf.kind === 'typeVar' && !leaf.of.owner ? typeVar(engine, { ...leaf.of, owner }) : leaf,
  );
  return { ...bounds, defaultType };
}

/** What every value of the variable is. */
export function upperBoundOf(engine: Engine, variable: TypeVarType): Type {
  if (variable.of.form === 'self') return selfInstanceOf(engine, variable.of.declaration);
  const { bound, constraints } = boundsOf(engine, variable);
  if (constraints.length === 0) return bound ? withoutVariables(engine, bound) : objectType(engine);
  return mapUnion(engine, withoutVariables(engine, unionOf(engine, constraints)), (member) =>
    member.kind === 'instance' ? withOrigin(engine, member, variable) : member,
  );
}

/** A bound may not be a variable, and `[T: U, U: T]` would be followed for ever. */
function withoutVariables(engine: Engine, bound: Type): Type {
  if (!(bound.flags & Contains.TypeVar)) return bound;
  return mapUnion(engine, bound, (member) => {
    const subject = member.kind === 'class' ? member.of : member;
    return subject.kind === 'typeVar' && subject.of.form !== 'self' ? engine.types.unknown : member;
  });
}

export function unknownValueFor(engine: Engine, variable: TypeVarType, filler: Type = engine.types.unknown): Type {
  if (variable.of.form === 'paramSpec') return gradualParameters(engine, filler);
  return variable.of.form === 'typeVarTuple' ? homogeneousTuple(engine, filler) : filler;
}

export function typeParametersOf(engine: Engine, owner: Handle): readonly TypeVarType[] {
  return ask(engine, TYPE_PARAMETERS, moduleOf(owner).frame, owner);
}

/** The arguments of a class or alias, with defaults or `Unknown` after those given. */
export function defaultArgumentsOf(engine: Engine, owner: Handle, given: readonly (Type | undefined)[] = []): Type[] {
  const parameters = typeParametersOf(engine, owner);
  const args: Type[] = [];
  const earlierValue = (leaf: Type): Type | undefined =>
    leaf.kind === 'typeVar'
      ? (args[parameters.findIndex(({ of }) => of === leaf.of)] ?? unknownValueFor(engine, leaf))
      : leaf;
  for (const [index, parameter] of parameters.entries()) {
    const defaultType = given[index] ? undefined : boundsOf(engine, parameter).defaultType;
    args.push(
      given[index] ??
        (defaultType
          ? rewrite(engine, defaultType, Contains.TypeVar, earlierValue)
          : unknownValueFor(engine, parameter)),
    );
  }
  return args;
}

/** The variables in a definition's brackets. */
export function bracketedVariablesOf(
  engine: Engine,
  module: Module,
  node: ClassDef | FunctionDef | TypeAlias,
): TypeVarType[] {
  return node.typeParameters.flatMap((parameter) => {
    const declaration = module.bound.declarationAt(parameter);
    const meaning = declaration && meaningOfDeclaration(engine, module, declaration);
    return meaning?.kind === 'typeVariable' ? [variableOf(engine, meaning, handleOf(module, declaration!).parent)] : [];
  });
}

const TYPE_PARAMETERS: Query<Handle, readonly TypeVarType[]> = {
  name: 'typeParameters',
  about: HANDLES,
  cycle: cycleWithFallback((): readonly TypeVarType[] => []),
  compute(engine: Engine, { module }: Frame, owner: Handle): readonly TypeVarType[] {
    const node = nodeOf(engine, owner);
    if (!node) return [];
    const customary = frameworkOf(engine, owner)?.typeParameters?.(owner);
    if (customary) return customary.map((name, index) => borrowedVariable(engine, owner, name, index));
    if ((node.kind === 'ClassDef' && node.typeParameters.length > 0) || node.kind === 'TypeAlias') {
      return bracketedVariablesOf(engine, module, node);
    }
    const variables = new Set<TypeVarType>();
    for (const meaning of meaningsIn(engine, module, parameterSources(engine, module, owner, node))) {
      if (meaning.kind !== 'typeVariable' || isDeclaredInBrackets(meaning.handle)) continue;
      if (node.kind === 'ClassDef' || !variableInScope(engine, module, node, meaning.handle)) {
        variables.add(variableOf(engine, meaning, owner));
      }
    }
    return [...variables];
  },
};

/** Those of `slice` are covariant and may be left out: the first is then `Any`, and the second is like the first. */
function borrowedVariable(engine: Engine, owner: Handle, name: string, index: number): TypeVarType {
  const lent = typeParametersOf(engine, standardClass(engine, 'builtins.slice'))[index]!;
  return typeVar(engine, { ...lent.of, name, owner });
}

/** The expressions whose type variables, in order, are the parameters of a class or alias. */
function parameterSources(engine: Engine, module: Module, owner: Handle, node: Node): readonly Expression[] {
  if (node.kind === 'Call') return fieldAnnotationsOf(node);
  if (node.kind !== 'ClassDef') {
    const definition = aliasDefinitionOf(engine, owner);
    const source = definition?.call ? keywordArgument(definition.call.args, 'type_params') : definition?.value;
    return source ? [source] : [];
  }
  const bases = node.args.flatMap(({ name, value }) => (!name && value.kind === 'Subscript' ? [value] : []));
  const listing = (form: string): Expression[] => bases.filter((base) => formOf(engine, module, base) === form);
  return [...listing('Generic'), ...listing('Protocol'), ...bases];
}

const BOUNDS: Query<Handle, Bounds> = {
  name: 'bounds',
  about: HANDLES,
  cycle: cycleWithFallback(() => UNBOUNDED),
  compute(engine: Engine, frame: Frame, handle: Handle): Bounds {
    const declaration = declarationOf(engine, handle);
    const meaning = declaration && meaningOfDeclaration(engine, frame.module, declaration);
    if (!declaration || meaning?.kind !== 'typeVariable') return UNBOUNDED;
    const call = assignedExpressionOf(declaration);
    const written = call?.kind === 'Call' ? writtenInCall(call) : writtenInBrackets(declaration.node as TypeParameter);
    return evaluateBounds(engine, frame, meaning.form, written);
  },
};

export interface WrittenBounds {
  readonly bound: Expression | undefined;
  readonly constraints: readonly Expression[];
  readonly defaultValue: Expression | undefined;
  readonly variance: Variance;
}

export function writtenInCall(call: Call): WrittenBounds {
  const isSet = (name: string): boolean => {
    const value = keywordArgument(call.args, name);
    return value?.kind === 'Constant' && value.value === 'True';
  };
  const declared = (['covariant', 'contravariant'] as const).find(isSet) ?? 'invariant';
  const bound = keywordArgument(call.args, 'bound');
  return {
    bound: bound?.kind === 'Constant' && bound.value === 'None' ? undefined : bound,
    constraints: call.args.slice(1).flatMap(({ name, star, value }) => (name || star ? [] : [value])),
    defaultValue: keywordArgument(call.args, 'default'),
    variance: isSet('infer_variance') ? 'inferred' : declared,
  };
}

function writtenInBrackets({ bound, defaultValue }: TypeParameter): WrittenBounds {
  if (bound?.kind === 'Tuple')
    return { bound: undefined, constraints: bound.elements, defaultValue, variance: 'inferred' };
  return { bound, constraints: [], defaultValue, variance: 'inferred' };
}

function evaluateBounds(engine: Engine, frame: Frame, form: TypeVariable['form'], written: WrittenBounds): Bounds {
  const site = siteFor(createContext(engine, frame), { binder: 'nothing' });
  return {
    bound: written.bound && evaluateType(site, written.bound),
    constraints: written.constraints.map((constraint) => evaluateType(site, constraint)),
    defaultType: written.defaultValue && evaluateDefault(site, form, written.defaultValue),
    variance: written.variance,
  };
}
