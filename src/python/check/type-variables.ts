/** The definitions of type variables, by a call or in brackets. */

import { meaningOfDeclaration } from '../infer/annotations/meaning.js';
import { meaningsIn } from '../infer/annotations/mentions.js';
import {
  boundsOf,
  bracketedVariablesOf,
  isDeclaredInBrackets,
  variableInScope,
  variableOf,
  type WrittenBounds,
  writtenInCall,
} from '../infer/annotations/type-variables.js';
import { callWith } from '../infer/calls/call.js';
import { createContext } from '../infer/context.js';
import { standardNameOf } from '../infer/names/resolve.js';
import { isAssignable } from '../infer/relations/assignable.js';
import { isSameType } from '../infer/relations/same.js';
import { enclosingBody } from '../syntax/enclosing.js';
import { booleanOf, keywordArgument } from '../syntax/idioms.js';
import type {
  Assign,
  Call,
  ClassDef,
  Expression,
  FunctionDef,
  Span,
  TypeAlias,
  TypeParameter,
} from '../syntax/tree.js';
import { isGradual } from '../types/predicates.js';
import { typeVariablesIn } from '../types/substitute.js';
import type { TypeVarType } from '../types/type.js';
import { type Checker, quoted, reject, typeOf } from './checker.js';
import { describeBounds } from './type-arguments.js';

type Generic = FunctionDef | ClassDef | TypeAlias;

const VARIANCE_KEYWORDS = ['covariant', 'contravariant', 'infer_variance'];

export function checkTypeVariableAssignment(cx: Checker, { targets: [target], value: call }: Assign): void {
  const { engine, module } = cx;
  if (call.kind !== 'Call') return;
  const declaration = module.bound.declarationAt(target!);
  const meaning = declaration && meaningOfDeclaration(engine, module, declaration);
  if (meaning?.kind !== 'typeVariable') return;
  const written = writtenInCall(call);
  if (meaning.form !== 'typeVar' && written.constraints[0])
    reject(cx, written.constraints[0], 'Only a TypeVar can have constraints');
  else if (written.bound && written.constraints.length > 0)
    reject(cx, written.bound, 'A type variable cannot have both a bound and constraints');
  else checkBounds(cx, variableOf(engine, meaning, undefined), written, call);
  checkKeywords(cx, call);
}

export function checkTypeParameterList(cx: Checker, node: Generic): void {
  const variables = bracketedVariablesOf(cx.engine, cx.module, node);
  for (const [index, parameter] of node.typeParameters.entries()) {
    const variable = variables.find(({ of }) => of.name === parameter.name.name);
    if (variable) checkBounds(cx, variable, writtenInBrackets(parameter), parameter.bound ?? parameter);
    checkNotShadowing(cx, node, parameter);
    // A function cannot be given type arguments, so less is asked of it than of a class or an alias.
    if (variable && node.kind === 'FunctionDef') checkDefaultOrder(cx, parameter, variable, variables.slice(0, index));
  }
  if (node.kind === 'FunctionDef' && variables.length > 0)
    checkNoTraditional(cx, node, [...node.parameters.map(({ annotation }) => annotation), node.returns]);
}

function writtenInBrackets({ bound, defaultValue }: TypeParameter): WrittenBounds {
  const constraints = bound?.kind === 'Tuple' ? bound.elements : [];
  return { bound: constraints.length > 0 ? undefined : bound, constraints, defaultValue, variance: 'inferred' };
}

function checkBounds(
  cx: Checker,
  variable: TypeVarType,
  { bound, constraints, defaultValue }: WrittenBounds,
  at: Span,
): void {
  if (constraints.length === 1 || (bound?.kind === 'Tuple' && bound.elements.length === 0))
    reject(cx, constraints[0] ?? at, 'A type variable needs two or more constraints, or none');
  for (const part of bound ? [bound] : constraints) {
    if (meaningsIn(cx.engine, cx.module, [part]).some(({ kind }) => kind === 'typeVariable'))
      reject(cx, part, `A ${bound ? 'bound' : 'constraint'} cannot depend on a type variable`);
  }
  if (defaultValue && variable.of.form === 'typeVar') checkDefaultFits(cx, variable, defaultValue);
}

function checkDefaultFits(cx: Checker, variable: TypeVarType, at: Expression): void {
  const { engine } = cx;
  const { bound, constraints, defaultType } = boundsOf(engine, variable);
  if (!defaultType || isGradual(defaultType)) return;
  const own = defaultType.kind === 'typeVar' ? boundsOf(engine, defaultType).constraints : [];
  const fits =
    constraints.length > 0
      ? (own.length > 0 ? own : [defaultType]).every((each) =>
          constraints.some((constraint) => isSameType(engine, each, constraint)),
        )
      : !bound || isAssignable(engine, defaultType, bound);
  if (!fits) reject(cx, at, `The default must be ${describeBounds(cx, variable)}, not ${quoted(cx, defaultType)}`);
}

function checkKeywords(cx: Checker, call: Call): void {
  const { engine, module } = cx;
  const set = VARIANCE_KEYWORDS.filter((name) => {
    const value = keywordArgument(call.args, name);
    if (value && booleanOf(value) === undefined) reject(cx, value, `"${name}" must be True or False`);
    return value && booleanOf(value);
  });
  if (set.length > 1)
    reject(cx, keywordArgument(call.args, set[1]!)!, `"${set[0]}" and "${set[1]}" exclude each other`);

  // The stub knows which keywords each version of Python takes. A stub's own code never runs.
  if (module.isStub || !standardNameOf(engine, module, call.callee)) return;
  const callee = typeOf(cx, call.callee);
  const anything = { star: '', type: engine.types.any } as const;
  for (const { name } of call.args) {
    if (!name || VARIANCE_KEYWORDS.includes(name.name)) continue;
    const { ok } = callWith(
      createContext(engine, cx.frame),
      callee,
      [anything, { ...anything, name: name.name }],
      call,
    );
    if (!ok) reject(cx, name, `This class has no parameter "${name.name}" in this version of Python`);
  }
}

function checkNotShadowing(cx: Checker, node: Generic, { name }: TypeParameter): void {
  for (let holder = enclosingBody(node); holder; holder = enclosingBody(holder)) {
    if (holder.kind !== 'Lambda' && holder.typeParameters.some((outer) => outer.name.name === name.name))
      reject(cx, name, `${name.name} is already a type parameter of "${holder.name.name}"`);
  }
}

function checkDefaultOrder(
  cx: Checker,
  { name }: TypeParameter,
  variable: TypeVarType,
  earlier: readonly TypeVarType[],
): void {
  const { engine } = cx;
  const { defaultType } = boundsOf(engine, variable);
  if (!defaultType) return;
  const stray = typeVariablesIn(engine, defaultType).find(
    ({ of }) => of.owner === variable.of.owner && !earlier.some((each) => each.of === of),
  );
  if (stray)
    reject(cx, name, `The default of ${name.name} uses ${stray.of.name}, which is not an earlier type parameter`);
  else if (variable.of.form === 'typeVar' && earlier.at(-1)?.of.form === 'typeVarTuple')
    reject(cx, name, `${name.name} follows a TypeVarTuple, so it cannot have a default`);
}

/** A function with brackets has all its own type variables there. */
function checkNoTraditional(cx: Checker, node: FunctionDef, annotations: readonly (Expression | undefined)[]): void {
  const { engine, module } = cx;
  for (const annotation of annotations.filter((each) => each !== undefined)) {
    for (const meaning of meaningsIn(engine, module, [annotation])) {
      if (meaning.kind !== 'typeVariable' || isDeclaredInBrackets(meaning.handle)) continue;
      if (variableInScope(engine, module, node, meaning.handle)) continue;
      reject(cx, annotation, `${meaning.handle.name} must be declared in the brackets, with the other type parameters`);
      return;
    }
  }
}
