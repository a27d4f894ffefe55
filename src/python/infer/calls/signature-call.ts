/** Calling one signature: checking each argument against its parameter, and solving the type variables on the way. */
import { repeated } from '../../types/construct.js';
import {
  isFunctionLike,
  isGradual,
  isObject,
  isTuple,
  isTypeVarTuple,
  isVariadic,
  signaturesOf,
} from '../../types/predicates.js';
import type { Parameter } from '../../types/signature.js';
import { Contains, type FunctionType, type Type, type TypeVarType } from '../../types/type.js';
import { membersOf } from '../../types/union.js';
import { unfold } from '../annotations/aliases.js';
import { upperBoundOf } from '../annotations/type-variables.js';
import type { Evaluation, Problem } from '../context.js';
import { returnTypeAtCall, returnTypeOf } from '../declarations/returns.js';
import type { Engine } from '../engine.js';
import { printType } from '../print.js';
import { step } from '../query.js';
import { relate } from '../relations/assignable.js';
import { describeParameter } from '../relations/parameters.js';
import { createRelation, type Relation, tentatively } from '../relations/relation.js';
import { hintFrom, partlySolved, replacingOpen, solved, solvedResult } from '../relations/solution.js';
import { Solver } from '../relations/solver.js';
import { relateElements } from '../relations/tuples.js';
import { tupleOf } from '../standard.js';
import { expectationsFor, expectResult } from './expectation.js';
import { type Fault, type Match, matchArguments, type Pair } from './matching.js';
import { type Actual, evaluateArgument, type Outcome, outcomeOf, type Passed, problemAt, type Site } from './site.js';

/** A `trial` ends at the first argument that does not fit; a `final` call finds every problem. */
export type Mode = 'trial' | 'final';

export function callSignature(site: Site, callee: FunctionType, mode: Mode): Outcome {
  const { engine } = site.cx;
  step(engine);
  for (const expected of expectationsFor(engine, callee, site.expected)) {
    const outcome = solveCall(site, callee, 'trial', expected);
    if (outcome?.problems.length === 0) return outcome;
  }
  return solveCall(site, callee, mode, undefined)!;
}

interface Solving {
  readonly site: Site;
  readonly callee: FunctionType;
  readonly mode: Mode;
  readonly relation: Relation;
  readonly passed: Passed[];
  readonly problems: Problem[];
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
  if (problems.length > 0 && mode === 'trial') return { ...outcomeOf(engine.types.unknown, problems), passed };
  return {
    type: match.fault ? engine.types.unknown : unfold(engine, resultOf(solving, instance, match)),
    problems,
    signatures: [callee],
    passed: solver ? passed.map((one) => withSolvedExpectation(solver, one)) : passed,
    remarks: [],
  };
}

function withSolvedExpectation(solver: Solver, passed: Passed): Passed {
  const { expected } = passed;
  return expected && expected.flags & Contains.TypeVar ? { ...passed, expected: solved(solver, expected) } : passed;
}

function passArguments(solving: Solving, callee: FunctionType, actuals: readonly Actual[]): Match {
  const { site, relation, problems, mode } = solving;
  const match = matchArguments(relation.engine, callee.of, actuals);
  if (match.fault) {
    problems.push(problemOfFault(site, match.fault));
    return match;
  }
  const pairs = relation.solver ? match.pairs.toSorted((a, b) => turnOf(a) - turnOf(b)) : match.pairs;
  const late = pairs.findIndex((pair) => turnOf(pair) === LAST_TURN);
  const isOver = (): boolean => mode === 'trial' && problems.length > 0;
  for (let i = 0; i <= pairs.length && !isOver(); i++) {
    if (i === (late < 0 ? pairs.length : late) && match.layout.variadic?.isUnpacked) passPacked(solving, match);
    if (i < pairs.length) passArgument(solving, pairs[i]!, match);
  }
  if (callee.of.paramSpec && !isOver()) passForwarded(solving, callee.of.paramSpec, match.forwarded);
  if (relation.solver) passDefaults(relation, match);
  return match;
}

const LAST_TURN = 2;

/** Arguments that can learn from the others wait for them: lambdas and generic functions longest. */
function turnOf({ actual: { type, argument }, parameter }: Pair): number {
  if (!type) return argument.node!.kind === 'Lambda' ? LAST_TURN : 1;
  const isFlexible = type.kind === 'overloaded' || (type.kind === 'function' && type.of.typeParameters.length > 0);
  const isCalled = membersOf(parameter.type).some(isFunctionLike);
  return isCalled && (isFlexible || type.kind === 'class') ? LAST_TURN : 0;
}

export function problemOfFault({ at }: Site, { actual, message }: Fault): Problem {
  return problemAt('reportCallIssue', actual?.argument.node ?? at, message);
}

function passArgument(solving: Solving, { actual, parameter }: Pair, { layout }: Match): void {
  const { site, relation, callee } = solving;
  const { engine, solver } = relation;
  const wanted = parameter.type;
  const expected = parameter.isDeclared ? wanted : undefined;
  let evaluation = actual.type ? undefined : evaluateFor(solving, actual, expected);
  let type = evaluation?.type ?? singleValueOf(engine, actual);

  // An undeclared `self` restricts nothing, but still tells what `Self` is.
  const isChecked = expected !== undefined || (solver !== undefined && (wanted.flags & Contains.TypeVar) !== 0);
  let fits = !isChecked || tentatively(relation, () => relate(relation, type, wanted)) || !expected;
  if (!fits && evaluation && solver && wanted.flags & Contains.TypeVar) {
    // `[1]` for a variable bound to `list[float]`.
    const widest = replacingOpen(solver, wanted, ({ original }) => widestHintFor(engine, original));
    const second = evaluateArgument(site, actual.argument.node!, widest);
    fits = tentatively(relation, () => relate(relation, second.type, wanted));
    if (fits) [evaluation, type] = [second, second.type];
  }
  solving.passed.push({ actual, type, evaluation, expected });
  if (fits) return;

  const shown = solver && solving.mode === 'final' ? asWritten(solver, wanted) : wanted;
  const cause = solving.mode === 'final' ? causeOfMisfit(relation, type, wanted) : undefined;
  const message = (): string => {
    const owner = callee.of.name ? ` of "${callee.of.name}"` : '';
    const where = `${describeParameter(parameter, layout.positional.indexOf(parameter))}${owner}`;
    const types = `expects "${printType(engine, shown)}", but got "${printType(engine, type)}"`;
    return `P${where.slice(1)} ${types}${cause ? `: ${cause()}` : ''}`;
  };
  solving.problems.push(problemAt('reportArgumentType', actual.argument.node ?? site.at, message));
}

/** Nothing is known of the single values in `*args: P.args` or `*args: *Ts`. */
function singleValueOf(engine: Engine, { kind, type }: Actual): Type {
  const isPart = (kind === 'spread' || kind === 'mapping') && type!.kind === 'typeVar' && type!.detail !== undefined;
  return isPart ? engine.types.unknown : type!;
}

function widestHintFor(engine: Engine, variable: TypeVarType): Type {
  const bound = variable.of.form === 'typeVar' ? upperBoundOf(engine, variable) : undefined;
  return bound && !isObject(bound) ? bound : engine.types.unsolved;
}

function asWritten(solver: Solver, type: Type): Type {
  return replacingOpen(solver, type, ({ original }) => original);
}

function causeOfMisfit(relation: Relation, source: Type, target: Type): (() => string) | undefined {
  const explaining: Relation = { ...relation, explains: true, cause: undefined };
  tentatively(explaining, () => relate(explaining, source, target));
  return explaining.cause;
}

function evaluateFor({ site, relation }: Solving, actual: Actual, wanted: Type | undefined): Evaluation {
  const { engine, solver } = relation;
  const hint = wanted && solver ? hintFrom(solver, wanted) : wanted;
  return evaluateArgument(
    site,
    actual.argument.node!,
    hint?.kind === 'unknown' ? undefined : hint && unfold(engine, hint),
  );
}

function passPacked(solving: Solving, { packed, layout }: Match): void {
  const { site, relation } = solving;
  const { engine } = relation;
  const variadic = layout.variadic as Parameter;
  const wanted = isTuple(variadic.type) ? variadic.type.args : [variadic.type];
  const given = packed.map((actual) => {
    const evaluation = actual.type ? undefined : evaluateFor(solving, actual, undefined);
    const type = evaluation?.type ?? singleValueOf(engine, actual);
    solving.passed.push({ actual, type, evaluation, expected: undefined });
    return actual.kind === 'spread' && !isTypeVarTuple(type) ? repeated(engine, type) : type;
  });
  const elements = given.filter(isVariadic).length > 1 ? [repeated(engine, engine.types.unknown)] : given;
  if (isGradual(variadic.type) || tentatively(relation, () => relateElements(relation, elements, wanted))) return;
  const shown = relation.solver
    ? asWritten(relation.solver, partlySolved(relation.solver, variadic.type))
    : variadic.type;
  const message = (): string =>
    `Parameter "*${variadic.name}" expects "${printType(engine, shown)}", but got "${printType(engine, tupleOf(engine, elements))}"`;
  solving.problems.push(problemAt('reportArgumentType', packed[0]?.argument.node ?? site.at, message));
}

/** `run(f, 1, b=2)` passes the arguments after `f` to the parameters that `f` gave the ParamSpec. */
function passForwarded(solving: Solving, paramSpec: TypeVarType, forwarded: readonly Actual[]): void {
  const { site, relation } = solving;
  const { solver } = relation;
  const value = solver?.boundsOf(paramSpec)?.lower ?? (solver ? partlySolved(solver, paramSpec) : paramSpec);
  if (isFunctionLike(value)) {
    passArguments(solving, signaturesOf(value)[0]!, forwarded);
    return;
  }
  if (value.kind !== 'typeVar' || solver?.boundsOf(value)) return;
  const passes = (kind: Actual['kind'], part: string): boolean =>
    forwarded.some(({ type, ...actual }) => actual.kind === kind && isPartOf(type!, value, part));
  if (forwarded.length === 2 && passes('spread', 'args') && passes('mapping', 'kwargs')) return;
  const { name } = value.of;
  const message = `Expected exactly "*args: ${name}.args" and "**kwargs: ${name}.kwargs" for the parameters of "${name}"`;
  solving.problems.push(problemAt('reportCallIssue', site.at, message));
}

function isPartOf(type: Type, paramSpec: TypeVarType, part: string): boolean {
  return membersOf(type).some(isGradual) || (type.of === paramSpec.of && type.detail === part);
}

/** `def first(default: T = None) -> T` returns `None` when called with nothing. */
function passDefaults(relation: Relation, { layout, filled }: Match): void {
  for (const parameter of [...layout.positional, ...layout.keywordOnly]) {
    const { type, defaultType } = parameter;
    if (!defaultType || isGradual(defaultType) || !(type.flags & Contains.TypeVar) || filled.has(parameter)) continue;
    tentatively(relation, () => relate(relation, defaultType, type));
  }
}

function resultOf({ site, relation, passed }: Solving, callee: FunctionType, { pairs }: Match): Type {
  const { engine, solver } = relation;
  if (solver) return solvedResult(solver, returnTypeOf(engine, callee));
  if (callee.of.returnType) return returnTypeOf(engine, callee);
  if (site.actuals.some(({ argument }) => argument.star)) return returnTypeOf(engine, callee);
  const argumentTypes = callee.of.parameters.map((parameter) => {
    if (parameter.form === 'variadic' || parameter.form === 'keywords') return undefined;
    const given = pairs.find((pair) => pair.parameter === parameter)?.actual;
    return given && passed.find(({ actual }) => actual === given)?.type;
  });
  return returnTypeAtCall(engine, site.cx.frame, callee, argumentTypes);
}
