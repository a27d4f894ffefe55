/** Calling one signature: checking each argument against its parameter, and solving the type variables on the way. */

import { step } from '../../program/query.js';
import { Contains, type FunctionType, type Type } from '../../types/type.js';
import { unfold } from '../annotations/aliases.js';
import { upperBoundOf } from '../annotations/type-variables.js';
import { returnTypeAtCall, returnTypeOf } from '../declarations/returns.js';
import { printType } from '../print.js';
import { isPlainlyAssignable } from '../relations/assignable.js';
import { upperOutsideBound } from '../relations/bounds.js';
import { createRelation } from '../relations/relation.js';
import { solved, solvedResult } from '../relations/solution.js';
import { Solver } from '../relations/solver.js';
import { expectationsFor, expectResult } from './expectation.js';
import type { Match } from './matching.js';
import { type Mode, passArguments, type Solving } from './passing.js';
import { type Outcome, outcomeOf, type Passed, problemAt, type Site } from './site.js';

export function callSignature(site: Site, callee: FunctionType, mode: Mode): Outcome {
  const { engine } = site.cx;
  step(engine);
  const unprompted = unpromptedOutcome(site, callee);
  if (unprompted) return unprompted;
  for (const expected of expectationsFor(engine, callee, site.expected)) {
    const outcome = solveCall(site, callee, 'trial', expected);
    if (outcome?.problems.length === 0 && !outcome.isExcused) return outcome;
  }
  return solveCall(site, callee, mode, undefined)!;
}

/** After `name: str | None = choice(list(names))`, `name` is a `str`: the union must not widen the inner call. */
function unpromptedOutcome(site: Site, callee: FunctionType): Outcome | undefined {
  const { expected, actuals } = site;
  if (expected?.kind !== 'union' || callee.of.returnType?.kind !== 'typeVar') return undefined;
  if (actuals.every(({ type }) => type !== undefined)) return undefined;
  const outcome = solveCall(site, callee, 'trial', undefined)!;
  const isSound = outcome.problems.length === 0 && !(outcome.type.flags & Contains.Unknown);
  return isSound && isPlainlyAssignable(site.cx.engine, outcome.type, expected) ? outcome : undefined;
}

/** Undefined if the function cannot return what is expected. */
function solveCall(site: Site, callee: FunctionType, mode: Mode, expected: Type | undefined): Outcome | undefined {
  const { engine } = site.cx;
  const solver = callee.of.typeParameters.length > 0 ? new Solver(engine) : undefined;
  const instance = solver?.instantiate(callee, 'own') ?? callee;
  const relation = createRelation(engine, solver);
  if (expected && !expectResult(relation, instance.of.returnType!, expected)) return undefined;

  const solving: Solving = { site, callee, mode, relation, passed: [], problems: [] };
  const match = passArguments(solving, instance, site.actuals);
  const { passed, problems } = solving;
  if (solver && !expected && problems.length === 0) checkBoundsFromAbove(solving, solver);
  if (problems.length > 0 && mode === 'trial') return { ...outcomeOf(engine.types.unknown, problems), passed };
  return {
    type: match.faults.length > 0 ? engine.types.unknown : unfold(engine, resultOf(solving, instance, match)),
    problems,
    signatures: [callee],
    passed: solver ? passed.map((one) => withSolvedExpectation(solver, one)) : passed,
    remarks: [],
    isExcused: relation.excuses > 0,
  };
}

/** Only once all arguments are in: a later one may be of a class that derives from both. */
function checkBoundsFromAbove({ site, problems }: Solving, solver: Solver): void {
  const { engine } = solver;
  for (const bounds of solver.all) {
    const upper = bounds.isBorrowed ? undefined : upperOutsideBound(engine, bounds);
    if (!upper) continue;
    const { original } = bounds;
    const message = (): string =>
      `"${original.of.name}" must be "${printType(engine, upperBoundOf(engine, original))}", but an argument takes only "${printType(engine, upper)}"`;
    problems.push(problemAt('reportArgumentType', site.at, message));
  }
}

function withSolvedExpectation(solver: Solver, passed: Passed): Passed {
  const { expected } = passed;
  return expected && expected.flags & Contains.TypeVar ? { ...passed, expected: solved(solver, expected) } : passed;
}

function resultOf({ site, relation, passed }: Solving, callee: FunctionType, { pairs }: Match): Type {
  const { engine, solver } = relation;
  if (solver) return solvedResult(solver, returnTypeOf(engine, callee));
  if (callee.of.returnType) return returnTypeOf(engine, callee);
  if (site.actuals.some(({ argument }) => argument.star)) return returnTypeOf(engine, callee);
  const typeOfActual = new Map(passed.map(({ actual, type }) => [actual, type]));
  const given = new Map(pairs.map(({ actual, parameter }) => [parameter, typeOfActual.get(actual)]));
  const argumentTypes = callee.of.parameters.map((parameter) =>
    parameter.form === 'variadic' || parameter.form === 'keywords' ? undefined : given.get(parameter),
  );
  const { premises } = site.cx.trials;
  return premises?.returnOf(callee, argumentTypes) ?? returnTypeAtCall(engine, site.cx.frame, callee, argumentTypes);
}
