/** A signature in pieces, for those who lay it out or point into it. */
import { callableOf } from '../infer/calls/callable.js';
import { signatureOf } from '../infer/declarations/function.js';
import { returnTypeOf } from '../infer/declarations/returns.js';
import { printParameter, printType } from '../infer/print.js';
import { layoutOf } from '../infer/relations/parameters.js';
import type { Referent } from '../inspect/referents/referent.js';
import type { Engine } from '../program/engine.js';
import { functionOf } from '../types/construct.js';
import { isGradual, signaturesOf } from '../types/predicates.js';
import type { Parameter } from '../types/signature.js';
import type { FunctionType, Type } from '../types/type.js';
import { hasDecorator, writtenKindOf } from './kinds.js';

export interface Piece {
  readonly text: string;
  /** Undefined for `/`, a bare `*` and a ParamSpec. */
  readonly parameter: Parameter | undefined;
}

const LINE_WIDTH = 80;

/** The items of `**kwargs: Unpack[TD]` are listed as keywords. */
export function parametersOf(engine: Engine, fn: FunctionType): Parameter[] {
  const { positional, variadic, keywordOnly, keywords } = layoutOf(engine, fn.of);
  return [...positional, ...(variadic ? [variadic] : []), ...keywordOnly, ...(keywords ? [keywords] : [])];
}

export function piecesOf(engine: Engine, fn: FunctionType): Piece[] {
  const parameters = parametersOf(engine, fn);
  const marker = (text: string): Piece => ({ text, parameter: undefined });
  const pieces = parameters.flatMap((parameter, index) => {
    const [previous, next] = [parameters[index - 1]?.form, parameters[index + 1]?.form];
    const opensKeywords = parameter.form === 'keywordOnly' && previous !== 'keywordOnly' && previous !== 'variadic';
    const endsPositionals = parameter.form === 'positionalOnly' && parameter.name && next !== 'positionalOnly';
    const own = { text: printParameter(engine, parameter, fn), parameter };
    return [...(opensKeywords ? [marker('*')] : []), own, ...(endsPositionals ? [marker('/')] : [])];
  });
  return fn.of.paramSpec ? [...pieces, marker(`**${fn.of.paramSpec.of.name}`)] : pieces;
}

export function returnTextOf(engine: Engine, fn: FunctionType): string {
  return ` -> ${printType(engine, returnTypeOf(engine, fn))}`;
}

/**
 * The signature that was written, for a function whose decorator hides it behind `(*args, **kwargs)`, as `@cache` does.
 * Undefined for any other.
 */
export function hiddenSignatureOf(
  engine: Engine,
  type: Type,
  referents: readonly Referent[],
): FunctionType | undefined {
  const last = referents.at(-1);
  if (last?.kind !== 'declaration' || last.declaration.kind !== 'function' || isGradual(type)) return undefined;
  const { node, scope } = last.declaration;
  if (node.decorators.length === 0 || writtenKindOf(last.declaration) === 'property') return undefined;
  const callable = callableOf(engine, type);
  const [outer, other] = callable ? signaturesOf(callable) : [];
  if (other || outer?.of.parameters.map(({ form }) => form).join() !== 'variadic,keywords') return undefined;
  const written = signatureOf(engine, last.module, node);
  const isBound = scope.kind === 'class' && !hasDecorator(node, /^staticmethod$/);
  return functionOf(engine, { ...written.of, parameters: written.of.parameters.slice(isBound ? 1 : 0) });
}

/** On one line if it fits, and otherwise a line to a parameter. */
export function layOut(head: string, pieces: readonly Piece[], tail: string): string {
  const texts = pieces.map(({ text }) => text);
  const line = `${head}(${texts.join(', ')})${tail}`;
  if (line.length <= LINE_WIDTH || texts.length === 0) return line;
  return `${head}(\n${texts.map((text) => `    ${text},\n`).join('')})${tail}`;
}
