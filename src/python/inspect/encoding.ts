/** How the data of `data.ts` refers to types and to places. Each way out of the engine chooses its own. */

import { printType } from '../infer/print.js';
import type { Engine } from '../program/engine.js';
import type { Module } from '../program/module.js';
import type { Span } from '../syntax/tree.js';
import type { Type } from '../types/type.js';

export type Locate<Place> = (module: Module, span: Span) => Place;

export interface Encoding<Ref, Place> {
  refer(engine: Engine, type: Type): Ref;
  readonly locate: Locate<Place>;
}

/** Leaves out the fields that are undefined, so that data looks the same before and after a trip through JSON. */
export function withoutAbsent<Data extends object>(data: Data): Data {
  const present: Partial<Data> = {};
  for (const key in data) if (data[key] !== undefined) present[key] = data[key];
  return present as Data;
}

/** Types as their text. */
export function textEncoding<Place>(locate: Locate<Place>): Encoding<string, Place> {
  return { refer: (engine, type) => printType(engine, type), locate };
}
