/** How a type comes to be known, and counts of that. */
import type { Span } from '../../syntax/tree.js';
import type { Type } from '../../types/type.js';
import { membersOf } from '../../types/union.js';

/** From the surest. */
export const GRADES = ['declared', 'inferred', 'observed', 'unknown'] as const;
export type Grade = (typeof GRADES)[number];
export type Counts = Record<Grade, number>;

/** A token that stands for an expression or a symbol. */
export interface Mark extends Span {
  readonly grade: Grade;
  /** Its type, or what it lacks. */
  readonly note: string;
}

export function countsOf(grades: Iterable<Grade>): Counts {
  const counts = { declared: 0, inferred: 0, observed: 0, unknown: 0 };
  for (const grade of grades) counts[grade]++;
  return counts;
}

export function sumOf(all: readonly Counts[]): Counts {
  const sum = countsOf([]);
  for (const counts of all) for (const grade of GRADES) sum[grade] += counts[grade];
  return sum;
}

export function totalOf(counts: Counts): number {
  return GRADES.reduce((total, grade) => total + counts[grade], 0);
}

/** It goes by the value itself: a `list[Unknown]` is known to be a list. */
export function isUnknown(type: Type | undefined): boolean {
  return type !== undefined && membersOf(type).some(({ kind }) => kind === 'unknown');
}
