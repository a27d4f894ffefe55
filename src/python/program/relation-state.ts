/** The relations that are being decided. A recursive protocol or alias that meets its own question takes it to hold. */
import type { Type } from '../types/type.js';

export interface Assumption {
  readonly kind: 'assignable' | 'same';
  readonly source: Type;
  readonly target: Type;
  /** The number of running queries. One that starts later must not see this, since its result is kept. */
  readonly queryHeight: number;
}

/** A pair that is assignable provided that the assumptions from `restsOn` inwards turn out true. */
export interface Consequence {
  readonly source: Type;
  readonly target: Type;
  readonly queryHeight: number;
  restsOn: number;
}

export class RelationState {
  /** Without these, a ring of protocols would be walked once for each path around it. */
  readonly consequences: Consequence[] = [];
  readonly assumptions: Assumption[] = [];
  /** The index of the outermost assumption that the current result rests on. */
  lowestUsed = Number.POSITIVE_INFINITY;
}
