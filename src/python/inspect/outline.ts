/** A symbol as a stub would declare it, at several lengths. */

import { typeSpelledBy } from '../infer/annotations/spelling.js';
import { callableOf } from '../infer/calls/callable.js';
import { returnTypeOf } from '../infer/declarations/returns.js';
import { printParameter, printSignature, printType } from '../infer/print.js';
import type { Engine } from '../program/engine.js';
import { starsOf } from '../syntax/idioms.js';
import { isFunctionLike, isInstanceOf, signaturesOf } from '../types/predicates.js';
import { hasTrait, Trait } from '../types/signature.js';
import type { FunctionType, Type } from '../types/type.js';
import { textEncoding } from './encoding.js';
import { kindOfSymbol, type NamedSymbol, typeOfNamedSymbol, valueOfSymbol } from './symbols.js';
import { describeType } from './type-data.js';

export type Length =
  | 'whole'
  /** In a long overload, `...` stands for the parameters that are as in the first. */
  | 'short'
  /** One line, with the first few parameters by name and all that any overload returns. */
  | 'brief';

const LONG_PARAMETER_LIST = 160;
const PARAMETERS_IN_BRIEF = 4;

/** A line for each overload of a function, and one for anything else. */
export function declarationsOf(engine: Engine, symbol: NamedSymbol, name: string, length: Length): string[] {
  return isDefinedByDef(engine, symbol)
    ? signatureLinesOf(engine, symbol, name, length)
    : [headingOf(engine, symbol, name)];
}

/** One line, without a function's signature. */
export function headingOf(engine: Engine, symbol: NamedSymbol, name: string): string {
  const [kind, type] = [kindOfSymbol(engine, symbol), typeOfNamedSymbol(engine, symbol)];
  if (kind === 'module' || isDefinedByDef(engine, symbol)) return `${kind} ${name}`;
  if (kind === 'typeAlias') return `type ${name} = ${printAliased(engine, valueOfSymbol(engine, symbol))}`;
  if (kind !== 'class' || type.kind !== 'class')
    return `${kind === 'property' ? 'property ' : ''}${name}: ${printType(engine, type)}`;
  const { arguments: parameters = [], bases = [] } = describeType(
    engine,
    type,
    textEncoding(() => undefined),
  );
  const listed = (open: string, parts: readonly string[], close: string): string =>
    parts.length > 0 ? open + parts.join(', ') + close : '';
  return `class ${name}${listed('[', parameters, ']')}${listed(
    '(',
    bases.filter((base) => base !== 'object'),
    ')',
  )}`;
}

/** How it is called: a function's overloads, a class's constructor, or a value's `__call__`. */
export function signatureLinesOf(engine: Engine, symbol: NamedSymbol, name: string, length: Length): string[] {
  const type = typeOfNamedSymbol(engine, symbol);
  const isDef = isDefinedByDef(engine, symbol);
  const isCalled =
    isDef || type.kind === 'class' || (type.kind === 'instance' && kindOfSymbol(engine, symbol) !== 'typeAlias');
  const callable = isCalled ? callableOf(engine, type) : undefined;
  const overloads = callable ? signaturesOf(callable) : [];
  const [first] = overloads;
  const spell = (fn: FunctionType, parameters: string, results: readonly FunctionType[]): string => {
    const keyword = isAsync(engine, fn) ? 'async def ' : isDef ? 'def ' : '';
    return `${keyword}${name}(${parameters}) -> ${[...new Set(results.map((each) => resultOf(engine, each)))].join(' or ')}`;
  };
  if (first && length === 'brief') return [spell(first, firstParameterNames(first), overloads)];
  return overloads.map((fn) => {
    const whole = printSignature(engine, fn).slice(1, -`) -> ${printType(engine, returnTypeOf(engine, fn))}`.length);
    const isShortened = length === 'short' && fn !== first && whole.length > LONG_PARAMETER_LIST;
    return spell(fn, (isShortened && differences(engine, fn, first!)) || whole, [fn]);
  });
}

function isDefinedByDef(engine: Engine, symbol: NamedSymbol): boolean {
  const kind = kindOfSymbol(engine, symbol);
  return (kind === 'function' || kind === 'method') && isFunctionLike(typeOfNamedSymbol(engine, symbol));
}

function isAsync(engine: Engine, fn: FunctionType): boolean {
  return hasTrait(fn.of, Trait.Async) && isInstanceOf(returnTypeOf(engine, fn), 'types.CoroutineType');
}

/** An `async def` declares what awaiting it gives. */
function resultOf(engine: Engine, fn: FunctionType): string {
  const returned = returnTypeOf(engine, fn);
  return printType(engine, (isAsync(engine, fn) && returned.args[2]) || returned);
}

/** Undefined if `fn` lacks a parameter of `first`, which `...` would hide. */
function differences(engine: Engine, fn: FunctionType, first: FunctionType): string | undefined {
  const partsOf = (each: FunctionType): string[] =>
    each.of.parameters.map((parameter) => printParameter(engine, parameter, each));
  const names = new Set(fn.of.parameters.map(({ name }) => name));
  if (!first.of.parameters.every(({ name }) => names.has(name))) return undefined;
  const inFirst = new Set(partsOf(first));
  const parts = partsOf(fn).map((part) => (inFirst.has(part) ? '...' : part));
  return parts.filter((part, index) => part !== '...' || parts[index - 1] !== '...').join(', ');
}

function firstParameterNames({ of: { parameters } }: FunctionType): string {
  const names = parameters
    .map(({ name, form }) => starsOf(form) + (name || '_'))
    .filter((name, index) => index > 0 || (name !== 'self' && name !== 'cls'));
  return (names.length > PARAMETERS_IN_BRIEF ? [...names.slice(0, PARAMETERS_IN_BRIEF - 1), '...'] : names).join(', ');
}

/** The right side of an alias, from the value that its name holds. */
export function printAliased(engine: Engine, value: Type): string {
  return printType(engine, typeSpelledBy(engine, value) ?? value, { expandAliases: true });
}
