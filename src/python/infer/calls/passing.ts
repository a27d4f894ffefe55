import type { Engine } from '../../program/engine.js';
import { functionOf } from '../../types/construct.js';
import { isGradual, isNone, isObject } from '../../types/predicates.js';
import type { Parameter } from '../../types/signature.js';
import { typeVariablesIn } from '../../types/substitute.js';
import type { InstanceType } from '../../types/type.js';
import { Contains, type FunctionType, type Type, type TypeVarType } from '../../types/type.js';
import { isLoose, membersOf } from '../../types/union.js';
import { unfold } from '../annotations/aliases.js';
import { upperBoundOf } from '../annotations/type-variables.js';
import { headerOf } from '../classes/header.js';
import { findMember } from '../classes/members.js';
import type { Evaluation, Problem } from '../context.js';
import { entryAtFault, explainDisplay } from '../expressions/display-faults.js';
import { mayBeTypeForm, tryInfer } from '../expressions/expression.js';
import { injectedInto } from '../framework.js';
import { printType } from '../print.js';
import { isAssignable, relate } from '../relations/assignable.js';
import { describeParameter } from '../relations/parameters.js';
import { refusesAsReceiver } from '../relations/receivers.js';
import { type Relation, tentatively } from '../relations/relation.js';
import { asWritten, hintFrom, partlySolved, replacingOpen } from '../relations/solution.js';
import type { Solver } from '../relations/solver.js';
import { type Fault, type Match, matchArguments, type Pair } from './matching.js';
import { type Actual, declaredIn, evaluateArgument, type Passed, problemAt, type Site } from './site.js';
import { passForwarded, passPacked } from './variadics.js';

/** A `trial` ends at the first argument that does not fit; a `final` call finds every problem. */
export type Mode = 'trial' | 'final';

export interface Solving {
  readonly site: Site;
  readonly callee: FunctionType;
  readonly mode: Mode;
  readonly relation: Relation;
  readonly passed: Passed[];
  readonly problems: Problem[];
}

export function passArguments(solving: Solving, callee: FunctionType, actuals: readonly Actual[]): Match {
  const { site, relation, problems, mode } = solving;
  const { engine } = relation;
  const match = matchArguments(engine, callee.of, actuals);
  if (match.faults.length > 0) {
    problems.push(...match.faults.map((fault) => problemOfFault(site, callee, fault)));
    return match;
  }
  const pairs = relation.solver ? match.pairs.toSorted((a, b) => turnOf(engine, a) - turnOf(engine, b)) : match.pairs;
  const late = match.layout.variadic?.isUnpacked ? pairs.findIndex((pair) => turnOf(engine, pair) === LAST_TURN) : -1;
  const isOver = (): boolean => mode === 'trial' && problems.length > 0;
  for (let i = 0; i <= pairs.length && !isOver(); i++) {
    if (i === (late < 0 ? pairs.length : late) && match.layout.variadic?.isUnpacked) passPacked(solving, match);
    if (relation.solver && i < pairs.length - 1) advanceReadyCallback(relation.solver, pairs, i);
    if (i < pairs.length) passArgument(solving, pairs[i]!, match);
  }
  if (callee.of.paramSpec && !isOver()) passForwarded(solving, callee.of.paramSpec, match.forwarded);
  if (relation.solver) passDefaults(relation, match);
  return match;
}

/** For a callback that may turn out to be overloaded or generic. */
const CALLBACK_TURN = 2;
const LAST_TURN = 3;

/** Arguments that can learn from the others wait for them: lambdas and generic functions longest. */
function turnOf(engine: Engine, { actual: { type, argument }, parameter }: Pair): number {
  const wanted = membersOf(parameter.type).find((member) => member.kind === 'function');
  // How many optional parameters go into the `Ts` of `Callable[[*Ts], R]` is for the other arguments to say.
  if (wanted?.of.parameters.some(({ isUnpacked }) => isUnpacked)) return LAST_TURN;
  if (argument.node?.kind !== 'Lambda' && isGenericCallback(engine, parameter.type)) return CALLBACK_TURN;
  if (!type) return argument.node!.kind === 'Lambda' ? LAST_TURN : wanted ? CALLBACK_TURN : 1;
  if (!wanted) return 0;
  if (type.kind === 'instance' || type.kind === 'union') return CALLBACK_TURN;
  const isGeneric = type.kind === 'function' && type.of.typeParameters.length > 0;
  return isGeneric || type.kind === 'overloaded' || type.kind === 'class' ? LAST_TURN : 0;
}

function isGenericCallback(engine: Engine, type: Type): boolean {
  if (type.kind !== 'instance' || type.of.standardName || !(type.flags & Contains.TypeVar)) return false;
  return headerOf(engine, type.of).isProtocol && findMember(engine, type.of, '__call__') !== undefined;
}

/** In `compose(lambda b: …, lambda a: …, value)`, the second lambda must show what the first is given. */
function advanceReadyCallback(solver: Solver, pairs: Pair[], next: number): void {
  if (turnOf(solver.engine, pairs[next]!) < CALLBACK_TURN) return;
  const isOpen = ({ type }: Parameter): boolean =>
    typeVariablesIn(solver.engine, partlySolved(solver, type)).some((variable) => solver.boundsOf(variable));
  const isReady = ({ parameter: { type } }: Pair): boolean =>
    type.kind !== 'function' || !type.of.parameters.some(isOpen);
  const ready = pairs.findIndex((pair, i) => i >= next && isReady(pair));
  if (ready > next) pairs.splice(next, 0, ...pairs.splice(ready, 1));
}

function problemOfFault({ at }: Site, callee: FunctionType, { actual, message }: Fault): Problem {
  return problemAt('reportCallIssue', actual?.argument.node ?? at, message, () => declaredIn(callee));
}

function passArgument(solving: Solving, pair: Pair, { layout }: Match): void {
  const { actual, parameter } = pair;
  const expected = parameter.isDeclared ? parameter.type : undefined;
  const first = asPassed(
    solving,
    actual,
    expected,
    withinBounds(solving, pair, evaluationFor(solving, actual, expected)),
  );
  const fitting =
    fits(solving.relation, first.type, parameter) || fitsAsInjected(solving, pair)
      ? first
      : passAgain(solving, pair, first.type);
  solving.passed.push(fitting ?? first);
  if (!fitting) solving.problems.push(misfitProblem(solving, pair, first.type, layout.positional.indexOf(parameter)));
}

/** The elements of `max([count, None])` are no guess: nothing else is put in that list, and each must fit the bound. */
function withinBounds(
  { site, relation: { engine, solver } }: Solving,
  { actual, parameter }: Pair,
  evaluation: Evaluation | undefined,
): Evaluation | undefined {
  const { node } = actual.argument;
  if (!solver || !evaluation?.type.args.some(isLoose) || (node?.kind !== 'List' && node?.kind !== 'Set'))
    return evaluation;
  const widest = replacingOpen(solver, parameter.type, ({ original }) => widestHintFor(engine, original));
  if (widest === parameter.type || widest.flags & Contains.Unknown) return evaluation;
  const strict = evaluateArgument(site, node, widest);
  return isAssignable(engine, strict.type, widest) ? evaluation : strict;
}

function asPassed(
  { relation }: Solving,
  actual: Actual,
  expected: Type | undefined,
  evaluation: Evaluation | undefined,
): Passed {
  return { actual, expected, evaluation, type: evaluation?.type ?? singleValueOf(relation.engine, actual) };
}

function fits(relation: Relation, type: Type, parameter: Parameter): boolean {
  const { type: wanted, isDeclared } = parameter;
  if (!isDeclared && refusesAsReceiver(relation.engine, parameter, type)) return false;
  // An undeclared `self` restricts nothing more, but still tells what `Self` is.
  if (!isDeclared && !(relation.solver && wanted.flags & Contains.TypeVar)) return true;
  if (!relation.solver) return relate(relation, type, wanted);
  return tentatively(relation, () => relate(relation, type, wanted)) || !isDeclared;
}

/** A parameter that is only ever given `"r"` and `"w"` is a `str`, and yet may be passed as a `Literal["r", "w"]`. */
function fitsAsInjected({ site, relation }: Solving, { actual, parameter }: Pair): boolean {
  const { node, star } = actual.argument;
  const { module } = site.cx.frame;
  const [declaration, other] =
    (node?.kind === 'Name' && !star && module.bound.lookUpFrom(node, node.name)?.declarations) || [];
  const exact =
    declaration?.kind === 'parameter' && !other && injectedInto(relation.engine, module, declaration.node)?.exact;
  return exact ? fits(relation, exact, parameter) : false;
}

/** Tries an argument once more, with a wider idea of what the variables in its parameter are. */
function passAgain(solving: Solving, { actual, parameter }: Pair, first: Type): Passed | undefined {
  const { site, relation } = solving;
  const { engine, solver } = relation;
  if (actual.type || !solver || !(parameter.type.flags & Contains.TypeVar)) return undefined;
  const node = actual.argument.node!;
  const mark = solver.mark();
  // In `reduce(lambda total, x: total + x, floats, 0)`, the result shows that `total` is no mere `int`.
  if (node.kind === 'Lambda' && first.kind === 'function')
    fits(relation, withoutParameterTypes(engine, first), parameter);
  // A new list can be made as wide as `list[set[T] | frozenset[T]]`, so its elements need only fit.
  else if (/^(?:List|Set|Dict)$/.test(node.kind) && first.kind === 'instance')
    fitElements(relation, first, parameter.type);
  // `[1]` fits a variable that is bound to `list[float]`, if it is told so.
  const known = partlySolved(solver, parameter.type);
  const evaluation = evaluateArgument(
    site,
    node,
    replacingOpen(solver, known, ({ original }) => widestHintFor(engine, original)),
  );
  if (fits(relation, evaluation.type, parameter)) return asPassed(solving, actual, parameter.type, evaluation);
  solver.rollBack(mark);
  return undefined;
}

function fitElements(relation: Relation, display: InstanceType, wanted: Type): void {
  const container = membersOf(unfold(relation.engine, wanted)).find(({ of }) => of === display.of);
  for (const [i, argument] of container?.args.entries() ?? [])
    if (argument.kind !== 'typeVar') tentatively(relation, () => relate(relation, display.args[i]!, argument));
}

function withoutParameterTypes(engine: Engine, lambda: FunctionType): FunctionType {
  const parameters = lambda.of.parameters.map((parameter) => ({ ...parameter, isDeclared: false }));
  return functionOf(engine, { ...lambda.of, parameters });
}

function misfitProblem(
  { site, relation, callee, mode }: Solving,
  { actual, parameter }: Pair,
  type: Type,
  position: number,
): Problem {
  const { engine, solver } = relation;
  const cause = mode === 'final' ? causeOfMisfit(relation, type, parameter.type) : undefined;
  const { node } = actual.argument;
  return problemAt(
    'reportArgumentType',
    (mode === 'final' && node && entryAtFault(site.cx, node, parameter.type)) || node || site.at,
    () => {
      const wanted = printType(engine, solver ? asWritten(solver, parameter.type) : parameter.type);
      const owner = calleeNameOf(callee);
      const subject = `${describeParameter(parameter, position)}${owner ? ` of "${owner}"` : ''}`;
      const reason = (node && explainDisplay(site.cx, node, parameter.type)) ?? cause?.();
      return `Expected "${wanted}" for ${subject}, but got "${printType(engine, type)}"${reason ? `: ${reason}` : ''}`;
    },
    () => declaredIn(callee, parameter.name),
  );
}

/** A constructor goes by the name of its class. */
export function calleeNameOf({ of: { name, returnType } }: FunctionType): string {
  const isConstructor = name === '__init__' || name === '__new__';
  return isConstructor && returnType?.kind === 'instance' && !isNone(returnType) ? returnType.of.name : name;
}

/** Nothing is known of the single values in `*args: P.args` or `*args: *Ts`. */
export function singleValueOf(engine: Engine, { kind, type }: Actual): Type {
  const isPart = (kind === 'spread' || kind === 'mapping') && type!.kind === 'typeVar' && type!.detail !== undefined;
  return isPart ? engine.types.unknown : type!;
}

function widestHintFor(engine: Engine, variable: TypeVarType): Type {
  const bound = variable.of.form === 'typeVar' ? upperBoundOf(engine, variable) : undefined;
  return bound && !isObject(bound) ? bound : engine.types.unsolved;
}

function causeOfMisfit(relation: Relation, source: Type, target: Type): (() => string) | undefined {
  const explaining: Relation = { ...relation, explains: true, cause: undefined };
  tentatively(explaining, () => relate(explaining, source, target));
  return explaining.cause;
}

/** Undefined for an argument that is the same whatever is wanted. */
export function evaluationFor(
  { site, relation }: Solving,
  actual: Actual,
  wanted: Type | undefined,
): Evaluation | undefined {
  const { engine, solver } = relation;
  const { node, star, type } = actual.argument;
  const isTypeForm = wanted !== undefined && !star && !type && mayBeTypeForm(wanted);
  if (!node || (actual.type && !isTypeForm)) return undefined;
  const hint = wanted && unfold(engine, solver ? hintFrom(solver, wanted) : wanted);
  if (isTypeForm) return tryInfer(site.cx, node, hint);
  return evaluateArgument(site, node, hint?.kind === 'unknown' ? undefined : hint);
}

/** `def first(default: T = None) -> T` returns `None` when called with nothing. */
function passDefaults(relation: Relation, { layout, filled }: Match): void {
  for (const parameter of [...layout.positional, ...layout.keywordOnly]) {
    const { type, defaultType } = parameter;
    if (!defaultType || isGradual(defaultType) || !(type.flags & Contains.TypeVar) || filled.has(parameter)) continue;
    tentatively(relation, () => relate(relation, defaultType, type));
  }
}
