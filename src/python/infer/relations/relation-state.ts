/** The relations that are being decided. A recursive protocol or alias that meets its own question takes it to hold. */
import type { Type } from '../../types/type.js';

export interface Assumption {
  readonly kind: 'assignable' | 'same';
  readonly source: Type;
  readonly target: Type;
  /** The number of running queries. One that starts later must not see this, since its result is kept. */
  readonly queryHeight: number;
}

export class RelationState {
  readonly assumptions: Assumption[] = [];
  /** The index of the outermost assumption that the current result rests on. */
  lowestUsed = Number.POSITIVE_INFINITY;
}
