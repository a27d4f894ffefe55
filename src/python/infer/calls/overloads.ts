/** Choosing among overloads, by the steps that the typing specification gives. */

import { remember } from '../../program/cache.js';
import type { Engine } from '../../program/engine.js';
import { Limit } from '../../program/limits.js';
import { isInstanceOf, isLiteral } from '../../types/predicates.js';
import { Contains, type FunctionType, type OverloadedType, type Type } from '../../types/type.js';
import { membersOf } from '../../types/union.js';
import type { Problem } from '../context.js';
import { printSignature } from '../print.js';
import { resolveAmbiguity } from './ambiguity.js';
import { callByCases } from './expansion.js';
import { type Match, matchArguments } from './matching.js';
import { calleeNameOf, type Mode } from './passing.js';
import { callSignature } from './signature-call.js';
import { type Actual, declaredIn, isPending, type Outcome, outcomeOf, problemAt, type Site } from './site.js';

export function callOverloads(site: Site, callee: OverloadedType, mode: Mode): Outcome {
  const { engine } = site.cx;
  if (site.actuals.some(({ type }) => type === engine.types.pending)) return outcomeOf(engine.types.pending);
  const candidates = candidatesFor(site, callee);
  if (candidates.length === 1 && callee.args.length < Limit.indexedOverloads) {
    return callSignature(site, candidates[0]!, mode);
  }
  const excused: Outcome[] = [];
  const outcome =
    firstFit(site, candidates, excused) ?? callByCases(site, callee, candidates) ?? agreedOutcome(engine, excused);
  if (outcome) return outcome;
  if (site.actuals.some(isPending)) return outcomeOf(engine.types.pending);
  return outcomeOf(engine.types.unknown, [noOverloadProblem(site, callee, candidates)]);
}

/** The overloads that take this number of arguments under these names. */
export function candidatesFor({ cx: { engine }, actuals }: Site, callee: OverloadedType): readonly FunctionType[] {
  const open: FunctionType[] = [];
  const closed: FunctionType[] = [];
  const isUnpacking = actuals.some(({ kind }) => kind === 'spread' || kind === 'mapping');
  for (const overload of overloadsWorthTrying(engine, callee, actuals[0])) {
    const match = matchArguments(engine, overload.of, actuals);
    if (match.faults.length === 0) (isUnpacking && absorbsUnpacked(match) ? open : closed).push(overload);
  }
  return open.length > 0 ? [...open, ...closed] : closed;
}

/** An argument of unknown length prefers a parameter of unknown length. */
function absorbsUnpacked({ pairs, packed }: Match): boolean {
  return (
    packed.some(({ kind }) => kind === 'spread') ||
    pairs.some(
      ({ actual: { kind }, parameter: { form } }) =>
        (kind === 'spread' && form === 'variadic') || (kind === 'mapping' && form === 'keywords'),
    )
  );
}

/** Large sets, such as those of `boto3.client`, mostly differ in a literal first parameter. */
function overloadsWorthTrying(
  engine: Engine,
  callee: OverloadedType,
  first: Actual | undefined,
): readonly FunctionType[] {
  const key = first?.kind === 'positional' ? first.type : undefined;
  if (!key || !isLiteral(key) || callee.args.length < Limit.indexedOverloads) return callee.args;
  const { byLiteral, others } = remember(engine, 'overloadIndex', callee, '', () => indexOf(callee));
  const positions = [...(byLiteral.get(key.detail) ?? []), ...others].sort((a, b) => a - b);
  return positions.length > 0 ? positions.map((position) => callee.args[position]!) : callee.args;
}

function indexOf(callee: OverloadedType): { byLiteral: Map<Type['detail'], number[]>; others: number[] } {
  const byLiteral = new Map<Type['detail'], number[]>();
  const others: number[] = [];
  for (const [position, { of: signature }] of callee.args.entries()) {
    const [first] = signature.parameters;
    const literals = first?.isDeclared ? membersOf(first.type) : [];
    if (literals.length === 0 || !literals.every(isLiteral)) others.push(position);
    else for (const { detail } of literals) byLiteral.set(detail, [...(byLiteral.get(detail) ?? []), position]);
  }
  return { byLiteral, others };
}

/** Those that fit only by the grace of a loose union are passed over, and gathered in `excused`. */
export function firstFit(site: Site, candidates: readonly FunctionType[], excused?: Outcome[]): Outcome | undefined {
  for (const [i, overload] of candidates.entries()) {
    const outcome = callSignature(site, overload, 'trial');
    if (outcome.problems.length > 0) continue;
    if (outcome.isExcused) {
      excused?.push(outcome);
      continue;
    }
    const isVague = outcome.passed.some(({ type }) => type.flags & (Contains.Any | Contains.Unknown));
    return isVague ? resolveAmbiguity(site, outcome, candidates.slice(i + 1)) : outcome;
  }
  return undefined;
}

function agreedOutcome(engine: Engine, outcomes: readonly Outcome[]): Outcome | undefined {
  const [first] = outcomes;
  return first && outcomes.some(({ type }) => type !== first.type) ? { ...first, type: engine.types.unknown } : first;
}

function noOverloadProblem(site: Site, callee: OverloadedType, candidates: readonly FunctionType[]): Problem {
  const { engine } = site.cx;
  const name = calleeNameOf(callee.args[0]!);
  let nearest: Attempt | undefined;
  const closest = (): Attempt => {
    nearest ??= (candidates.length > 0 ? candidates : callee.args)
      .map((overload) => ({ overload, problems: callSignature(site, overload, 'final').problems }))
      .reduce((best, one) => (distanceOf(one) < distanceOf(best) ? one : best));
    return nearest;
  };
  const message = (): string => {
    const { overload, problems } = closest();
    const reason = problems[0]?.message ?? '';
    const summary = `No overload${name ? ` of "${name}"` : ''} takes these arguments`;
    return `${summary}. The closest is "${printSignature(engine, overload)}". ${typeof reason === 'string' ? reason : reason()}`;
  };
  return problemAt('reportCallIssue', site.at, message, () => declaredIn(closest().overload));
}

interface Attempt {
  readonly overload: FunctionType;
  readonly problems: readonly Problem[];
}

/** Of two that fail alike, the one for `str` is closer than its twin for `LiteralString`. */
function distanceOf({ overload, problems }: Attempt): number {
  const { returnType } = overload.of;
  return problems.length + (returnType && isInstanceOf(returnType, 'typing.LiteralString') ? 0.5 : 0);
}
