/** Calling a value of any type. */

import { Limit } from '../../program/limits.js';
import { overloadsOf } from '../../types/construct.js';
import { isFunctionLike, isGradual, isNone, signaturesOf } from '../../types/predicates.js';
import type { Parameter } from '../../types/signature.js';
import type { FunctionType, OverloadedType, Type, UnionType } from '../../types/type.js';
import { isLoose, loosened, unionOf } from '../../types/union.js';
import { unfold } from '../annotations/aliases.js';
import { headerOf } from '../classes/header.js';
import { printType } from '../print.js';
import { callableOf, delegateOf, endOfChain } from './callable.js';
import { conditioned, underSameCondition } from './conditions.js';
import { callClass } from './constructors.js';
import { matchArguments } from './matching.js';
import { callOverloads } from './overloads.js';
import { callSignature } from './signature-call.js';
import { type Outcome, outcomeOf, plainTypeOf, problemAt, type Site } from './site.js';

export function callValue(site: Site, callee: Type, depth = 0): Outcome {
  const { engine } = site.cx;
  if (isGradual(callee)) return outcomeOf(callee === engine.types.unbound ? engine.types.unknown : callee);
  if (callee.kind === 'never') return outcomeOf(callee);
  if (callee.kind === 'alias') return callValue(site, unfold(engine, callee), depth + 1);
  if (callee.kind === 'union') return callUnion(site, callee, depth);
  if (callee.kind === 'class') return callClass(site, callee);
  if (isFunctionLike(callee)) return callFunction(site, callee);

  const delegate = depth < Limit.callChain ? delegateOf(engine, callee) : endOfChain(engine);
  if (delegate) return callValue(site, delegate, depth + 1);
  if (callee.kind === 'instance' && headerOf(engine, callee.of).hasUnknownBase) return outcomeOf(engine.types.unknown);
  const where = site.at.kind === 'Call' ? site.at.callee : site.at;
  const problem = isNone(callee)
    ? problemAt('reportOptionalCall', where, '"None" cannot be called')
    : problemAt('reportCallIssue', where, () => `"${printType(engine, callee)}" cannot be called`);
  return outcomeOf(engine.types.unknown, [problem]);
}

export function callFunction(site: Site, callee: FunctionType | OverloadedType): Outcome {
  const { engine } = site.cx;
  const receiver = signaturesOf(callee)[0]!.of.boundTo;
  if (!receiver?.origin) return callSignatures(site, callee);
  const outcome = callSignatures({ ...site, actuals: underSameCondition(engine, site.actuals, receiver) }, callee);
  return { ...outcome, type: conditioned(engine, outcome.type, receiver) };
}

function callSignatures(site: Site, callee: FunctionType | OverloadedType): Outcome {
  if (callee.kind === 'function') return callForEachOverload(site, callee) ?? callSignature(site, callee, 'final');
  const outcome = callOverloads(site, callee, 'final');
  const isChosen = outcome.problems.length === 0 && outcome.signatures.length === 1;
  return (isChosen && callForEachOverload(site, outcome.signatures[0]!)) || outcome;
}

/** A decorator of `Callable[P, R]` that is given an overloaded function applies to each overload. */
function callForEachOverload(site: Site, callee: FunctionType): Outcome | undefined {
  const { engine } = site.cx;
  const { typeParameters, parameters } = callee.of;
  const capturesParameters = ({ type }: Parameter): boolean =>
    type.kind === 'function' && type.of.paramSpec !== undefined && typeParameters.includes(type.of.paramSpec);
  if (typeParameters.length === 0 || !parameters.some(capturesParameters)) return undefined;
  const { pairs } = matchArguments(engine, callee.of, site.actuals);
  const actual = pairs.find(({ parameter }) => capturesParameters(parameter))?.actual;
  if (!actual || actual.argument.node?.kind === 'Lambda') return undefined;
  const given = callableOf(engine, plainTypeOf(site, actual));
  if (given?.kind !== 'overloaded') return undefined;
  const position = site.actuals.indexOf(actual);
  const outcomes = given.args
    .map((type) =>
      callSignature({ ...site, actuals: site.actuals.with(position, { ...actual, type }) }, callee, 'trial'),
    )
    .filter(({ problems }) => problems.length === 0);
  const [first] = outcomes;
  const results = outcomes.map(({ type }) => type);
  if (!first || callee.of.paramSpec || !results.every(isFunctionLike)) return first;
  return { ...first, type: overloadsOf(engine, results.flatMap(signaturesOf)) };
}

function callUnion(site: Site, callee: UnionType, depth: number): Outcome {
  const { engine } = site.cx;
  const outcomes = callee.args.map((member) => callValue(site, member, depth));
  const type = unionOf(
    engine,
    outcomes.filter((_, i) => !isNone(callee.args[i]!)).map((outcome) => outcome.type),
  );
  const accountable = isLoose(callee) ? [] : outcomes;
  return {
    type: isLoose(callee) ? loosened(engine, type) : type,
    problems: accountable.flatMap(({ problems }) => problems),
    signatures: outcomes.flatMap(({ signatures }) => signatures),
    passed: (accountable.find(hasFaultyLambda) ?? outcomes.findLast(({ passed }) => passed.length > 0))?.passed ?? [],
    remarks: accountable.flatMap(({ remarks }) => remarks),
  };
}

/** A lambda's body must hold for what any of the callees would pass to it. */
function hasFaultyLambda({ passed }: Outcome): boolean {
  return passed.some(
    ({ actual, evaluation }) =>
      actual.argument.node?.kind === 'Lambda' && evaluation?.notes.some(({ kind }) => kind === 'problem'),
  );
}
