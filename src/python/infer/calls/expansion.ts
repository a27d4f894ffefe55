import { Limit } from '../../program/limits.js';
import { noteLimit } from '../../program/marks.js';
import { Contains, type FunctionType, type OverloadedType, type Type } from '../../types/type.js';
import { isLoose, loosened, unionOf } from '../../types/union.js';
import { upperBoundOf } from '../annotations/type-variables.js';
import { casesOf } from '../relations/cases.js';
import { parameterTypesOf } from './ambiguity.js';
import { conditioned, underSameCondition } from './conditions.js';
import { candidatesFor, firstFit } from './overloads.js';
import { type Actual, type Outcome, outcomeOf, plainTypeOf, type Site } from './site.js';

/** Takes unions apart, from the left, until every combination of arguments has an overload. */
export function callByCases(
  site: Site,
  callee: OverloadedType,
  candidates: readonly FunctionType[],
): Outcome | undefined {
  if (candidates.length === 0) return undefined;
  const { engine } = site.cx;
  const outcomes: Outcome[] = [];
  let budget = Limit.expansions;
  const isDecisive = decisiveArguments(site, candidates);

  const expand = (actuals: readonly Actual[], from: number): boolean => {
    for (let i = from; i < actuals.length; i++) {
      const actual = actuals[i]!;
      const cases = isDecisive[i] ? casesOfArgument(site, actual) : undefined;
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
  const isGuess = site.actuals.some((actual) => actual.type && isLoose(actual.type));
  return { ...outcomeOf(isGuess ? loosened(engine, type) : type), signatures, passed };
}

/** An argument that all overloads treat alike is left whole, or each such `bool` would double the work. */
function decisiveArguments(site: Site, candidates: readonly FunctionType[]): boolean[] {
  const declared = candidates.map((overload) => parameterTypesOf(site, overload));
  return site.actuals.map((actual) => {
    const first = declared[0]!.get(actual);
    return !first || (first.flags & Contains.TypeVar) !== 0 || declared.some((types) => types.get(actual) !== first);
  });
}

function casesOfArgument(site: Site, actual: Actual): readonly Type[] | undefined {
  const { engine } = site.cx;
  if (actual.argument.node?.kind === 'Lambda') return undefined;
  const type = plainTypeOf(site, actual);
  if (type.kind !== 'typeVar' || type.of.form !== 'typeVar') return casesOf(engine, type);
  const widest = upperBoundOf(engine, type);
  return widest.kind === 'union' ? widest.args : undefined;
}
