/** The type expected of a generic call is a preference: it is tried first, and dropped if the arguments object. */

import type { Engine } from '../../program/engine.js';
import { Limit } from '../../program/limits.js';
import { noteLimit } from '../../program/marks.js';
import { isGradual, isNone, isObject, isTuple } from '../../types/predicates.js';
import { rewrite } from '../../types/substitute.js';
import { Contains, type FunctionType, type InstanceType, type Type } from '../../types/type.js';
import { NO_TYPES } from '../../types/type-table.js';
import { membersOf } from '../../types/union.js';
import { unfold } from '../annotations/aliases.js';
import { typeParametersOf } from '../annotations/type-variables.js';
import { relate } from '../relations/assignable.js';
import { relateToExpected } from '../relations/expected.js';
import { keepingLiterals, type Relation, tentatively } from '../relations/relation.js';
import { varianceOf } from '../relations/variance.js';

/** The types to aim for, in order. */
export function expectationsFor(engine: Engine, callee: FunctionType, expected: Type | undefined): readonly Type[] {
  const { returnType, typeParameters } = callee.of;
  if (!expected || typeParameters.length === 0 || !returnType || !(returnType.flags & Contains.TypeVar))
    return NO_TYPES;
  if (isGradual(expected) || isObject(expected)) return NO_TYPES;
  const wanted = rewrite(engine, unfold(engine, expected), Contains.Unknown, (leaf) =>
    leaf.kind === 'unknown' ? engine.types.unsolved : undefined,
  );
  if (wanted.kind !== 'union' || returnType.kind !== 'instance') return [wanted];
  // `list[T]` can be `list[int]` or `list[str]`, but not their union.
  const candidates = wanted.args.filter((member) => !isNone(member) && member.kind !== 'any' && member.args.length > 0);
  if (candidates.length > Limit.expectedMembers) noteLimit(engine, 'expectedMembers');
  return candidates.slice(0, Limit.expectedMembers);
}

/** Bounds the variables so that the result fits. Returns whether anything was learnt. */
export function expectResult(relation: Relation, returnType: Type, expected: Type): boolean {
  const solver = relation.solver!;
  const mark = solver.mark();
  for (const member of membersOf(returnType)) {
    if (member.flags & Contains.TypeVar) relateToExpected(relation, member, expected);
  }
  if (returnType.kind === 'instance' && !isTuple(returnType)) pinInvariantArguments(relation, returnType);
  return solver.mark() > mark;
}

/** A new `list[T]` that is wanted as a `Sequence[float]` is a `list[float]`, so that floats can be added to it. */
function pinInvariantArguments(relation: Relation, result: InstanceType): void {
  const { engine, solver } = relation;
  for (const [i, parameter] of typeParametersOf(engine, result.of).entries()) {
    const argument = result.args[i];
    const uppers = (argument && solver!.boundsOf(argument)?.uppers) ?? NO_TYPES;
    const upper = uppers.find((one) => !isGradual(one)) ?? uppers[0];
    if (!argument || !upper || upper.flags & Contains.Unknown || varianceOf(engine, parameter) !== 'invariant')
      continue;
    tentatively(relation, () => keepingLiterals(relation, true, () => relate(relation, upper, argument)));
  }
}
