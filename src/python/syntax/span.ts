/** Spans are fixed for all but `splice.ts`, which moves them when the text before them is edited. */
import type { Span } from './tree.js';

export type Movable = { start: number; end: number };

export function move(span: Span, distance: number): void {
  (span as Movable).start += distance;
  (span as Movable).end += distance;
}
