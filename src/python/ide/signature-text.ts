/** A signature in pieces, for those who lay it out or point into it. */

import { returnTypeOf } from '../infer/answers.js';
import { printParameter, printType } from '../infer/print.js';
import { parametersOf } from '../inspect/signatures.js';
import type { Engine } from '../program/engine.js';
import type { Parameter } from '../types/signature.js';
import { listedParameters } from '../types/signature.js';
import type { FunctionType } from '../types/type.js';

export interface Piece {
  readonly text: string;
  /** Undefined for `/`, a bare `*` and a ParamSpec. */
  readonly parameter: Parameter | undefined;
}

const LINE_WIDTH = 80;

export function piecesOf(engine: Engine, fn: FunctionType): Piece[] {
  const marker = (text: string): Piece => ({ text, parameter: undefined });
  const pieces = listedParameters(parametersOf(engine, fn)).map((each) =>
    typeof each === 'string' ? marker(each) : { text: printParameter(engine, each, fn), parameter: each },
  );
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
