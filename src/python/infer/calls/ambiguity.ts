/** When an argument fits an overload only because it is `Any`, a later overload may be the one that runs. */
import { isGradual, isObject, isTuple } from '../../types/predicates.js';
import { Contains, type FunctionType, type Type } from '../../types/type.js';
import { membersOf } from '../../types/union.js';
import { upperBoundOf } from '../annotations/type-variables.js';
import { upcast } from '../classes/generics.js';
import type { Engine } from '../engine.js';
import { isAssignable } from '../relations/assignable.js';
import { isSameType } from '../relations/same.js';
import { matchArguments } from './matching.js';
import { callSignature } from './signature-call.js';
import { type Actual, isPending, type Outcome, type Site } from './site.js';

/** The first fit, with an unknown result if the overloads that could be meant disagree. */
export function resolveAmbiguity(site: Site, first: Outcome, later: readonly FunctionType[]): Outcome {
  const { engine } = site.cx;
  if (later.length === 0) return first;
  const doubts = doubtsAbout(site, first);
  if (doubts.size === 0) return first;
  for (const overload of later) {
    const declared = parameterTypesOf(site, overload);
    if ([...doubts].every(([actual, type]) => declared.get(actual) === type)) continue;
    const rival = callSignature(site, overload, 'trial');
    if (rival.problems.length > 0) continue;
    if (!isSameType(engine, first.type, rival.type)) {
      return { ...first, type: first.passed.some(isPending) ? engine.types.pending : engine.types.unknown };
    }
    if (doubtsAbout(site, rival).size === 0) break;
  }
  return first;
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

function parameterTypesOf({ cx, actuals }: Site, overload: FunctionType): Map<Actual, Type> {
  const { pairs } = matchArguments(cx.engine, overload.of, actuals);
  return new Map(
    pairs.filter(({ parameter }) => parameter.isDeclared).map((pair) => [pair.actual, pair.parameter.type]),
  );
}

/** Given that `source` is assignable to `target`, whether it is so whatever each `Any` in it stands for. */
function alwaysFits(engine: Engine, source: Type, target: Type): boolean {
  if (!(source.flags & (Contains.Any | Contains.Unknown)) || source === engine.types.empty) return true;
  if (isGradual(target) || isObject(target)) return true;
  if (target.kind === 'typeVar') return !isGradual(source) || isObject(upperBoundOf(engine, target));
  if (source.kind === 'union') return source.args.every((member) => alwaysFits(engine, member, target));
  if (target.kind === 'union') return membersOf(target).some((member) => fitsMember(engine, source, member));
  if (source.kind === 'repeated') return alwaysFits(engine, source.of, target.kind === 'repeated' ? target.of : target);
  if (target.kind === 'repeated') return alwaysFits(engine, source, target.of);
  if (isGradual(source)) return false;
  if (source.kind !== 'instance' || target.kind !== 'instance') return true;
  const base = upcast(engine, source, target.of);
  if (!base) return true;
  const wantedAt = (i: number): Type => target.args[isTuple(target) ? Math.min(i, target.args.length - 1) : i] ?? base;
  return base.args.every((argument, i) => alwaysFits(engine, argument, wantedAt(i)));
}

function fitsMember(engine: Engine, source: Type, member: Type): boolean {
  return (
    (isGradual(source) || isAssignable(engine, source, member) || (member.flags & Contains.TypeVar) !== 0) &&
    alwaysFits(engine, source, member)
  );
}
