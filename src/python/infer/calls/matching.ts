/** Which argument goes to which parameter, by position and name alone. */

import type { Engine } from '../../program/engine.js';
import { likelySpelling } from '../../spelling.js';
import type { Layout, Parameter, Signature } from '../../types/signature.js';
import { hasTrait, Trait } from '../../types/signature.js';
import { describeParameter, layoutOf, parameterNamed } from '../relations/parameters.js';
import type { Actual } from './site.js';

export interface Pair {
  readonly actual: Actual;
  readonly parameter: Parameter;
}

export interface Match {
  readonly layout: Layout;
  readonly pairs: Pair[];
  /** The values that together fill `*args: *Ts`. */
  readonly packed: Actual[];
  /** The arguments left for `*args: P.args, **kwargs: P.kwargs`. */
  readonly forwarded: Actual[];
  /** The parameters that have a value. */
  readonly filled: Set<Parameter>;
  readonly faults: Fault[];
}

export interface Fault {
  readonly actual: Actual | undefined;
  readonly message: () => string;
}

export function matchArguments(engine: Engine, signature: Signature, actuals: readonly Actual[]): Match {
  const layout = layoutOf(engine, signature);
  const match: Match = { layout, pairs: [], packed: [], forwarded: [], filled: new Set(), faults: [] };
  matchPositional(match, signature, actuals);
  for (const actual of actuals) if (actual.kind === 'keyword') matchKeyword(match, signature, actual);
  for (const actual of actuals) if (actual.kind === 'mapping') matchMapping(match, signature, actual);
  const missing = match.faults.length === 0 ? missingFault(match) : undefined;
  if (missing) match.faults.push(missing);
  return match;
}

function fill(match: Match, actual: Actual, parameter: Parameter): void {
  match.pairs.push({ actual, parameter });
  match.filled.add(parameter);
}

function matchPositional(match: Match, signature: Signature, actuals: readonly Actual[]): void {
  const { positional, variadic } = match.layout;
  let next = 0;
  for (let i = 0; i < actuals.length; i++) {
    const actual = actuals[i]!;
    if (actual.kind === 'spread') {
      const isForwarded = signature.paramSpec !== undefined && actual.type?.detail === 'args';
      const end = isForwarded ? next : reachOfSpread(match.layout, actuals, i);
      while (next < end) fill(match, actual, positional[next++]!);
    } else if (actual.kind !== 'positional') {
      continue;
    } else if (match.forwarded.some(({ type }) => type?.detail === 'args')) {
      match.faults.push({ actual, message: () => 'No positional argument can follow the "*args" of a ParamSpec' });
    } else if (next < positional.length) {
      fill(match, actual, positional[next++]!);
      continue;
    }
    if (variadic?.isUnpacked) match.packed.push(actual);
    else if (variadic) fill(match, actual, variadic);
    else if (signature.paramSpec) match.forwarded.push(actual);
    else if (actual.kind === 'positional' && match.faults.length === 0)
      match.faults.push({ actual, message: () => tooMany(positional) });
  }
}

/** `*values` fills the parameters up to the first that a later argument claims. */
function reachOfSpread({ positional, variadic }: Layout, actuals: readonly Actual[], index: number): number {
  const named = positional.findIndex(
    ({ form, name }) => form === 'standard' && actuals.some((one) => one.kind === 'keyword' && one.name === name),
  );
  const later = variadic ? 0 : actuals.filter((one, i) => i > index && one.kind === 'positional').length;
  return (named < 0 ? positional.length : named) - later;
}

function tooMany(positional: readonly Parameter[]): string {
  const { length } = positional;
  if (length === 0) return 'Expected no positional arguments';
  const bound = positional.some(({ defaultType }) => defaultType) ? 'at most ' : '';
  return `Expected ${bound}${length} positional argument${length === 1 ? '' : 's'}`;
}

function matchKeyword(match: Match, signature: Signature, actual: Actual): void {
  const { layout } = match;
  const { name } = actual;
  const parameter = parameterNamed(layout, name);
  if (parameter && match.filled.has(parameter)) {
    match.faults.push({ actual, message: () => `Parameter "${name}" is given more than once` });
  } else if (parameter && signature.paramSpec && match.forwarded.some(({ kind }) => kind === 'spread')) {
    match.faults.push({ actual, message: () => `Parameter "${name}" must be given by position, before "*args"` });
  } else if (parameter ?? layout.keywords) {
    fill(match, actual, (parameter ?? layout.keywords)!);
  } else if (signature.paramSpec) {
    match.forwarded.push(actual);
  } else if (match.faults.length === 0 && !(actual.isOptional && layout.hasUnpackedKeywords)) {
    // An item that may be absent does no harm to a function that has `**kwargs`, whatever they are declared as.
    match.faults.push({ actual, message: () => unknownKeyword(layout, name) });
  }
}

function unknownKeyword({ positional, keywordOnly }: Layout, name: string): string {
  if (positional.some((one) => one.name === name)) return `Parameter "${name}" can only be given by position`;
  const names = [...positional, ...keywordOnly].filter(({ form }) => form !== 'positionalOnly').map((one) => one.name);
  return `No parameter named "${name}"${likelySpelling(name, names)}`;
}

function matchMapping(match: Match, signature: Signature, actual: Actual): void {
  const { positional, keywordOnly, keywords } = match.layout;
  if (signature.paramSpec) match.forwarded.push(actual);
  if (signature.paramSpec && actual.type?.detail === 'kwargs') return;
  for (const parameter of actual.isOptional ? [] : [...positional, ...keywordOnly]) {
    if (parameter.form === 'positionalOnly' || match.filled.has(parameter)) continue;
    if (hasTrait(signature, Trait.Converting)) match.filled.add(parameter);
    else fill(match, actual, parameter);
  }
  if (keywords) fill(match, actual, keywords);
}

function missingFault({ layout: { positional, keywordOnly }, filled }: Match): Fault | undefined {
  const isMissing = (parameter: Parameter): boolean => !parameter.defaultType && !filled.has(parameter);
  if (!positional.some(isMissing) && !keywordOnly.some(isMissing)) return undefined;
  const message = (): string => {
    const missing = [...positional, ...keywordOnly].flatMap((one, i) =>
      isMissing(one) ? describeParameter(one, i) : [],
    );
    if (missing.length === 1) return `Missing an argument for ${missing[0]}`;
    return `Missing arguments for parameters ${missing.map((one) => one.replace('parameter ', '')).join(', ')}`;
  };
  return { actual: undefined, message };
}
