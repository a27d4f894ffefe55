/** From the bounds that a solver has gathered to a value for each variable. */

import type { Engine } from '../../program/engine.js';
import { functionOf, overloadsOf, typeVar } from '../../types/construct.js';
import { isFunctionLike, isGradual, isNone, isObject, signaturesOf } from '../../types/predicates.js';
import { rewrite, typeVariablesIn } from '../../types/substitute.js';
import { Contains, type FunctionType, type Type, type TypeVarType } from '../../types/type.js';
import { mapUnion, membersOf } from '../../types/union.js';
import { boundsOf, unknownValueFor } from '../annotations/type-variables.js';
import { isAssignable, relate } from './assignable.js';
import { constraintsOf, fitsDeclaredBound } from './bounds.js';
import { createRelation } from './relation.js';
import type { Bounds, Solver } from './solver.js';

/** The type with its variables solved. One that nothing was learnt of takes its default, or else is unknown. */
export function solved(solver: Solver, type: Type): Type {
  const { engine } = solver;
  const result = replacingOpen(solver, partlySolved(solver, type), (bounds) => fallbackFor(solver, bounds));
  const { unsolved, unknown } = engine.types;
  return rewrite(engine, result, Contains.Unknown, (leaf) => (leaf === unsolved ? unknown : undefined));
}

/** As `solved`, but a function that takes an open variable becomes generic in it, as a decorator factory's result does. */
export function solvedResult(solver: Solver, type: Type): Type {
  if (!(type.flags & Contains.TypeVar)) return type;
  const { engine } = solver;
  const result = partlySolved(solver, type);
  // `U | T` is just `T` when no argument had anything to do with `U`.
  const isUnused = (member: Type): boolean => {
    const original = solver.boundsOf(member)?.original;
    return original?.of.form === 'typeVar' && !boundsOf(engine, original).defaultType;
  };
  const hasOthers = type.kind === 'union' && membersOf(result).some((member) => !isUnused(member) && !isNone(member));
  return mapUnion(engine, result, (member) => {
    if (hasOthers && isUnused(member)) return undefined;
    if (!isFunctionLike(member) || !(member.flags & Contains.TypeVar)) return solved(solver, member);
    const signatures = signaturesOf(member).map((signature) => generalized(solver, signature));
    return solved(solver, member.kind === 'function' ? signatures[0]! : overloadsOf(engine, signatures, member.of));
  });
}

/** What to expect of an argument while the call is still being solved. */
export function hintFrom(solver: Solver, type: Type): Type {
  const { unsolved } = solver.engine.types;
  // `Any` or `object` above a variable accepts anything, and is no reason to make an argument's type vaguer.
  const isUnbounded = ({ lower, uppers }: Bounds): boolean =>
    !lower && uppers.length > 0 && uppers.every((upper) => isGradual(upper) || isObject(upper));
  const bounded = replacingOpen(solver, type, (bounds) => (isUnbounded(bounds) ? unsolved : undefined));
  return replacingOpen(solver, partlySolved(solver, bounded), () => unsolved);
}

/** The type with the variables replaced that have a value so far. */
export function partlySolved(solver: Solver, type: Type, visiting: readonly Bounds[] = []): Type {
  return replacingOpen(solver, type, (bounds) => valueSoFar(solver, bounds, visiting));
}

/** The type with the variables that are being solved under their own names again. */
export function asWritten(solver: Solver, type: Type): Type {
  return replacingOpen(solver, type, ({ original }) => original);
}

export function replacingOpen(solver: Solver, type: Type, replace: (bounds: Bounds) => Type | undefined): Type {
  return rewrite(solver.engine, type, Contains.TypeVar, (leaf) => {
    const bounds = solver.boundsOf(leaf);
    return bounds && replace(bounds);
  });
}

function valueSoFar(solver: Solver, bounds: Bounds, visiting: readonly Bounds[]): Type | undefined {
  if (visiting.includes(bounds)) return undefined;
  const direct = bounds.lower ? preferredLower(solver, bounds) : narrowestUpper(solver, bounds);
  if (direct && !(direct.flags & Contains.TypeVar)) return direct;
  const path = [...visiting, bounds];
  if (direct) {
    const value = partlySolved(solver, direct, path);
    const isCircular = !bounds.lower && typeVariablesIn(solver.engine, value).includes(bounds.variable);
    return isCircular ? undefined : value;
  }

  // Passing `identity` for `Callable[[A], R]` only ties variables together. They all become that of `identity`.
  let standIn = bounds.isBorrowed ? bounds.variable : undefined;
  for (const neighbour of [...bounds.below, ...bounds.uppers]) {
    const linked = solver.boundsOf(neighbour);
    const value = linked && valueSoFar(solver, linked, path);
    if (!value) continue;
    if (value.kind !== 'typeVar' || !solver.boundsOf(value)) return value;
    // Every way into the group must end at the same variable.
    if (!standIn || isIntroducedBefore(solver, value, standIn)) standIn = value;
  }
  return standIn;
}

function isIntroducedBefore(solver: Solver, a: TypeVarType, b: TypeVarType): boolean {
  return [...solver.all].find(({ variable }) => variable === a || variable === b)?.variable === a;
}

function preferredLower(solver: Solver, { original, lower, widened, uppers }: Bounds): Type | undefined {
  if (!widened || widened === lower || !fitsDeclaredBound(solver.engine, original, widened)) return lower;
  const relation = createRelation(solver.engine, solver);
  const mark = solver.mark();
  const fits = uppers.every((upper) => solver.boundsOf(upper) || relate(relation, widened, upper));
  solver.rollBack(mark);
  return fits ? widened : lower;
}

function narrowestUpper(solver: Solver, { original, uppers }: Bounds): Type | undefined {
  const { engine } = solver;
  let best: Type | undefined;
  for (const upper of uppers) {
    if (solver.boundsOf(upper)) continue;
    if (!best || isGradual(best) || (!isGradual(upper) && isAssignable(engine, upper, best))) best = upper;
  }
  const upper = best;
  if (!upper || isGradual(upper) || upper.flags & Contains.TypeVar) return upper;
  const fitting = constraintsOf(engine, original).filter((constraint) => isAssignable(engine, constraint, upper));
  if (fitting.length > 0) return fitting.length === 1 ? fitting[0] : undefined;
  if (fitsDeclaredBound(engine, original, upper)) return upper;
  const within = mapUnion(engine, upper, (one) => (fitsDeclaredBound(engine, original, one) ? one : undefined));
  return membersOf(within).length > 0 ? within : undefined;
}

function fallbackFor(solver: Solver, bounds: Bounds): Type {
  const { engine } = solver;
  const { original } = bounds;
  const defaultType = original.of.form === 'self' ? undefined : boundsOf(engine, original).defaultType;
  if (!defaultType) return boundBelowUppers(engine, bounds) ?? unknownValueFor(engine, original);
  // `class slice[Start = int, Stop = Start]`: a default may name the variables before it.
  const all = [...solver.all];
  const earlier = all.slice(0, all.indexOf(bounds));
  return rewrite(engine, defaultType, Contains.TypeVar, (leaf) => {
    if (leaf.kind !== 'typeVar') return undefined;
    const named = earlier.find(({ variable }) => variable.of.declaration === leaf.of.declaration);
    return named ? solved(solver, named.variable) : unknownValueFor(engine, leaf);
  });
}

/** A callback that takes any `object` leaves a variable as wide as it was declared. */
function boundBelowUppers(engine: Engine, { original, uppers, isBorrowed }: Bounds): Type | undefined {
  if (isBorrowed || uppers.length === 0 || original.of.form !== 'typeVar') return undefined;
  const { bound } = boundsOf(engine, original);
  const admits = (upper: Type): boolean => !(upper.flags & Contains.TypeVar) && isAssignable(engine, bound!, upper);
  return bound && uppers.every(admits) ? bound : undefined;
}

function generalized(solver: Solver, signature: FunctionType): FunctionType {
  const { engine } = solver;
  const taken = typeVariablesIn(engine, signature);
  const inputs = functionOf(engine, { ...signature.of, returnType: inputsOfResult(engine, signature) });
  const renamed = new Map<TypeVarType, TypeVarType>();
  for (const variable of typeVariablesIn(engine, inputs)) {
    if (!solver.boundsOf(variable)) continue;
    // Generations above 0 are the solver's, so a second copy of one variable counts down.
    let copy = variable;
    for (let generation = 0; taken.includes(copy); generation--) copy = typeVar(engine, { ...variable.of, generation });
    taken.push(copy);
    renamed.set(variable, copy);
  }
  if (renamed.size === 0) return signature;
  const { of: parts } = replacingOpen(solver, signature, ({ variable }) => renamed.get(variable)) as FunctionType;
  return functionOf(engine, { ...parts, typeParameters: [...new Set([...parts.typeParameters, ...renamed.values()])] });
}

/** A returned function's own result can take open variables too, if it is a function again. */
function inputsOfResult(engine: Engine, { of: { returnType } }: FunctionType): Type {
  return returnType?.kind === 'function' ? returnType : engine.types.any;
}
