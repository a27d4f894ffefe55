/** A signature in pieces, for those who lay it out or point into it. */
import { returnTypeOf } from '../infer/declarations/returns.js';
import type { Engine } from '../infer/engine.js';
import { printParameter, printType } from '../infer/print.js';
import { layoutOf } from '../infer/relations/parameters.js';
import type { Parameter } from '../types/signature.js';
import type { FunctionType } from '../types/type.js';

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

/** On one line if it fits, and otherwise a line to a parameter. */
export function layOut(head: string, pieces: readonly Piece[], tail: string): string {
  const texts = pieces.map(({ text }) => text);
  const line = `${head}(${texts.join(', ')})${tail}`;
  if (line.length <= LINE_WIDTH || texts.length === 0) return line;
  return `${head}(\n${texts.map((text) => `    ${text},\n`).join('')})${tail}`;
}
