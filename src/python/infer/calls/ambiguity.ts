/** When an argument fits an overload only because it is `Any`, a later overload may be the one that runs. */

import type { Engine } from '../../program/engine.js';
import { isGradual, isObject, isTuple } from '../../types/predicates.js';
import type { FunctionType, Type } from '../../types/type.js';
import { mapUnion, membersOf } from '../../types/union.js';
import { typeParametersOf, upperBoundOf } from '../annotations/type-variables.js';
import { upcast } from '../classes/generics.js';
import { headerOf } from '../classes/header.js';
import { isAssignable } from '../relations/assignable.js';
import { varianceOf } from '../relations/variance.js';
import { matchArguments } from './matching.js';
import { callSignature } from './signature-call.js';
import { type Actual, isPending, type Outcome, type Site } from './site.js';

/** The first fit, with a result that covers all the overloads that could be meant, or else an unknown one. */
export function resolveAmbiguity(site: Site, first: Outcome, later: readonly FunctionType[]): Outcome {
  const { engine } = site.cx;
  if (later.length === 0) return first;
  const doubts = doubtsAbout(site, first);
  // An overload that takes `Never` can only have been written for `Any`, as that of `is_dataclass` was.
  if (doubts.size === 0 || [...doubts.values()].some(({ kind }) => kind === 'never')) return first;
  const results = [first.type];
  for (const overload of later) {
    const declared = parameterTypesOf(site, overload);
    if ([...doubts].every(([actual, type]) => !fillsMany(actual) && declared.get(actual) === type)) continue;
    const rival = callSignature(site, overload, 'trial');
    if (rival.problems.length > 0) continue;
    results.push(rival.type);
    if (doubtsAbout(site, rival).size === 0) break;
  }
  if (results.length === 1) return first;
  if (first.passed.some(isPending)) return { ...first, type: engine.types.pending };
  const isExplicit = first.passed.some(({ actual, type }) => doubts.has(actual) && type.kind !== 'unknown');
  return { ...first, type: widestOf(engine, results) ?? (isExplicit ? engine.types.any : engine.types.unknown) };
}

/** `*args` and `**options` go to several parameters, any of which may tell overloads apart. */
function fillsMany({ kind }: Actual): boolean {
  return kind === 'spread' || kind === 'mapping';
}

function widestOf(engine: Engine, results: readonly Type[]): Type | undefined {
  // The `Any | None` of `getattr(x, "a", None)` does not cover the `Any | bool` of its next overload.
  const knownPartOf = (type: Type): Type =>
    type.kind === 'union' ? mapUnion(engine, type, (member) => (isGradual(member) ? undefined : member)) : type;
  const covers = (wide: Type): boolean => results.every((result) => isAssignable(engine, result, knownPartOf(wide)));
  return results.some(isGradual) ? undefined : results.find(covers);
}

/** The arguments that might not fit if more were known of them, each with its parameter's type. */
function doubtsAbout(site: Site, { signatures, passed }: Outcome): Map<Actual, Type> {
  const declared = parameterTypesOf(site, signatures[0]!);
  const doubts = new Map<Actual, Type>();
  for (const { actual, type } of passed) {
    const wanted = declared.get(actual);
    if (wanted && !alwaysFits(site.cx.engine, type, wanted)) doubts.set(actual, wanted);
  }
  return doubts;
}

/** The declared type of the parameter that each argument would go to. */
export function parameterTypesOf({ cx, actuals }: Site, overload: FunctionType): Map<Actual, Type> {
  const { pairs } = matchArguments(cx.engine, overload.of, actuals);
  return new Map(
    pairs.filter(({ parameter }) => parameter.isDeclared).map((pair) => [pair.actual, pair.parameter.type]),
  );
}

/** Given that `source` is assignable to `target`, whether it is so whatever its `Any` stands for. */
function alwaysFits(engine: Engine, source: Type, target: Type): boolean {
  if (isGradual(source)) return membersOf(target).some((member) => acceptsAnything(engine, member));
  if (source.kind !== 'instance' || !source.args.includes(engine.types.any) || isTuple(source)) return true;
  // An `Iterator[Any]` is taken at its word, as it is by Pyright: only a `list[Any]` could be a list of something else.
  const parameters = typeParametersOf(engine, source.of);
  const isOpen = (argument: Type, i: number): boolean =>
    argument.kind === 'any' && parameters[i] !== undefined && varianceOf(engine, parameters[i]) === 'invariant';
  if (!source.args.some(isOpen)) return true;
  return membersOf(target).every((member) => {
    if (member.kind !== 'instance' || headerOf(engine, member.of).isProtocol) return true;
    const base = upcast(engine, source, member.of);
    return base?.args.every((one, i) => !isGradual(one) || acceptsAnything(engine, member.args[i] ?? one)) ?? true;
  });
}

function acceptsAnything(engine: Engine, target: Type): boolean {
  if (target.kind !== 'typeVar') return isGradual(target) || isObject(target);
  return target.of.form !== 'typeVar' || isObject(upperBoundOf(engine, target));
}
