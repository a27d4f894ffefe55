/** What every edit comes to: a change that keeps the program's behaviour but for its doubts, or a refusal. */
import type { Span } from '../syntax/tree.js';
import type { Edit } from './text.js';

export interface FileEdit extends Edit {
  readonly path: string;
}

/** A place that may have to change too, or that the change may break. */
export interface Doubt extends Span {
  readonly path: string;
  readonly reason: string;
  /** What the span should become, if it does mean what was changed. */
  readonly text?: string | undefined;
  /** The project's own uses suggest that it does, so the edit is made unless the user declines it. */
  readonly isLikely?: boolean | undefined;
}

/** The paths of a file or a folder. */
export interface Move {
  readonly from: string;
  readonly to: string;
}

/** Files are first created, empty, then edited, and then moved. */
export interface Change {
  readonly kind: 'change';
  readonly created: readonly string[];
  /** They do not overlap, nor do they overlap a doubt's edit. */
  readonly edits: readonly FileEdit[];
  readonly moves: readonly Move[];
  readonly doubts: readonly Doubt[];
}

export interface Refusal {
  readonly kind: 'refusal';
  readonly reason: string;
}

export type Outcome = Change | Refusal;

export function changeOf(parts: Partial<Omit<Change, 'kind'>>): Change {
  return { kind: 'change', created: [], edits: [], moves: [], doubts: [], ...parts };
}

export function editsIn({ path }: { readonly path: string }, edits: readonly Edit[]): FileEdit[] {
  return edits.map((edit) => ({ ...edit, path }));
}

export function doubtAt({ path }: { readonly path: string }, { start, end }: Span, reason: string): Doubt {
  return { path, start, end, reason };
}

/** What is done when nobody can be asked: the sure edits, and the likely ones. */
export function editsToMake({ edits, doubts }: Change): FileEdit[] {
  const likely = doubts.flatMap(({ path, start, end, text, isLikely }) =>
    isLikely && text !== undefined ? { path, start, end, text } : [],
  );
  return [...edits, ...likely];
}

class Refused extends Error {}

/** Ends the work on an edit, however deep it is. `orRefusal` makes data of it again. */
export function refuse(reason: string): never {
  throw new Refused(reason);
}

export function orRefusal<Result>(work: () => Result): Result | Refusal {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refused) return { kind: 'refusal', reason: error.message };
    throw error;
  }
}
