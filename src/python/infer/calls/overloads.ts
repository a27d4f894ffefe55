/** Choosing among overloads, by the steps that the typing specification gives. */
import { withOrigin } from '../../types/construct.js';
import { isLiteral } from '../../types/predicates.js';
import { Contains, type FunctionType, type OverloadedType, type Type } from '../../types/type.js';
import { mapUnion, membersOf, unionOf } from '../../types/union.js';
import { upperBoundOf } from '../annotations/type-variables.js';
import { remember } from '../cache.js';
import type { Problem } from '../context.js';
import type { Engine } from '../engine.js';
import { printSignature } from '../print.js';
import { noteLimit } from '../query.js';
import { constraintsOf } from '../relations/bounds.js';
import { casesOf } from '../relations/cases.js';
import { resolveAmbiguity } from './ambiguity.js';
import { CallLimit } from './limits.js';
import { type Match, matchArguments } from './matching.js';
import { calleeNameOf, type Mode } from './passing.js';
import { callSignature } from './signature-call.js';
import { type Actual, isPending, type Outcome, outcomeOf, plainTypeOf, problemAt, type Site } from './site.js';

export function callOverloads(site: Site, callee: OverloadedType, mode: Mode): Outcome {
  const { engine } = site.cx;
  if (site.actuals.some(({ type }) => type === engine.types.pending)) return outcomeOf(engine.types.pending);
  const candidates = candidatesFor(site, callee);
  if (candidates.length === 1 && callee.args.length < CallLimit.indexedOverloads) {
    return callSignature(site, candidates[0]!, mode);
  }
  const outcome = firstFit(site, candidates) ?? callByCases(site, callee, candidates);
  if (outcome) return outcome;
  if (site.actuals.some(isPending)) return outcomeOf(engine.types.pending);
  return outcomeOf(engine.types.unknown, [noOverloadProblem(site, callee, candidates)]);
}

/** The overloads that take this number of arguments under these names. */
function candidatesFor({ cx: { engine }, actuals }: Site, callee: OverloadedType): readonly FunctionType[] {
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
  if (!key || !isLiteral(key) || callee.args.length < CallLimit.indexedOverloads) return callee.args;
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

function firstFit(site: Site, candidates: readonly FunctionType[]): Outcome | undefined {
  for (const [i, overload] of candidates.entries()) {
    const outcome = callSignature(site, overload, 'trial');
    if (outcome.problems.length > 0) continue;
    const isVague = outcome.passed.some(({ type }) => type.flags & (Contains.Any | Contains.Unknown));
    return isVague ? resolveAmbiguity(site, outcome, candidates.slice(i + 1)) : outcome;
  }
  return undefined;
}

/** Takes unions apart, from the left, until every combination of arguments has an overload. */
function callByCases(site: Site, callee: OverloadedType, candidates: readonly FunctionType[]): Outcome | undefined {
  if (candidates.length === 0) return undefined;
  const { engine } = site.cx;
  const outcomes: Outcome[] = [];
  let budget = CallLimit.expansions;

  const expand = (actuals: readonly Actual[], from: number): boolean => {
    for (let i = from; i < actuals.length; i++) {
      const actual = actuals[i]!;
      const cases = casesOfArgument(site, actual);
      if (!cases) continue;
      return cases.every((type) => {
        if (--budget < 0) return false;
        const narrowed = { ...site, actuals: underSameCondition(engine, actuals.with(i, { ...actual, type }), type) };
        const outcome = firstFit(narrowed, i === 0 ? candidatesFor(narrowed, callee) : candidates);
        if (outcome) outcomes.push({ ...outcome, type: conditioned(engine, outcome.type, type) });
        return outcome !== undefined || expand(narrowed.actuals, i);
      });
    }
    return false;
  };

  if (!expand(site.actuals, 0)) {
    if (budget >= 0) return undefined;
    noteLimit(engine, 'expansions');
    return outcomeOf(engine.types.unknown);
  }
  const type = unionOf(
    engine,
    outcomes.map((outcome) => outcome.type),
  );
  const signatures = [...new Set(outcomes.flatMap((outcome) => outcome.signatures))];
  const passed = outcomes[0]!.passed.filter(({ actual }) => site.actuals.includes(actual));
  return { ...outcomeOf(type), signatures, passed };
}

function casesOfArgument(site: Site, actual: Actual): readonly Type[] | undefined {
  const { engine } = site.cx;
  if (actual.argument.node?.kind === 'Lambda') return undefined;
  const type = plainTypeOf(site, actual);
  if (type.kind !== 'typeVar' || type.of.form !== 'typeVar') return casesOf(engine, type);
  const widest = upperBoundOf(engine, type);
  return widest.kind === 'union' ? widest.args : undefined;
}

/** Once one `AnyStr` is taken to be a `str`, so are the others. */
export function underSameCondition(engine: Engine, actuals: readonly Actual[], chosen: Type): readonly Actual[] {
  const variable = chosen.origin;
  if (!variable || constraintsOf(engine, variable).length === 0) return actuals;
  const constraint = membersOf(upperBoundOf(engine, variable)).find((one) => one.of === chosen.of) ?? chosen;
  const narrow = (member: Type): Type | undefined => {
    if (member === variable) return constraint;
    return member.origin === variable && member.of !== chosen.of ? undefined : member;
  };
  return actuals.map((actual) => {
    const type = actual.type && mapUnion(engine, actual.type, narrow);
    return type === actual.type ? actual : { ...actual, type };
  });
}

/** What is returned for the `str` case of an `AnyStr` is an `AnyStr`, if it is a `str`. */
export function conditioned(engine: Engine, result: Type, chosen: Type): Type {
  const variable = chosen.origin;
  if (!variable || constraintsOf(engine, variable).length === 0) return result;
  return mapUnion(engine, result, (member) =>
    member.of === chosen.of ? withOrigin(engine, member, variable) : member,
  );
}

function noOverloadProblem(site: Site, callee: OverloadedType, candidates: readonly FunctionType[]): Problem {
  const { engine } = site.cx;
  const name = calleeNameOf(callee.args[0]!);
  return problemAt('reportCallIssue', site.at, () => {
    const tried = (candidates.length > 0 ? candidates : callee.args).map((overload) => ({
      overload,
      problems: callSignature(site, overload, 'final').problems,
    }));
    const closest = tried.reduce((best, one) => (one.problems.length < best.problems.length ? one : best));
    const reason = closest.problems[0]?.message ?? '';
    const summary = `No overload${name ? ` of "${name}"` : ''} takes these arguments`;
    return `${summary}. The closest is "${printSignature(engine, closest.overload)}". ${typeof reason === 'string' ? reason : reason()}`;
  });
}
