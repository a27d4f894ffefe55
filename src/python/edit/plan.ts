/**
 * An edit of many files is a plan: a generator that says which files to visit, and is given what was found there. So
 * one piece of code runs at a stretch for the command line, and in slices that can be cancelled for an editor.
 */
import type { ProjectModule } from '../inspect/reference-at.js';
import { savedCellOf } from '../modules/cells.js';
import type { ImportResolver } from '../modules/import-resolver.js';
import { type Change, type Doubt, type Outcome, orRefusal, type Refusal } from './change.js';

export interface File extends ProjectModule {
  readonly finder: ImportResolver;
}

/** The user's files, as far as can be told without analysing them. */
export interface Codebase {
  /** Every module that could use the user's code, whether it is checked or not. */
  modules(): readonly string[];
  /** The files of settings that may name code, as an entry point does. */
  manifests(): readonly string[];
  /** The places that were not searched, or could not be read. */
  gaps(): readonly Doubt[];
  /** Empty for a file that cannot be read. */
  textOf(path: string): string;
  exists(path: string): boolean;
  isOpen(path: string): boolean;
  realPathOf(path: string): string;
}

export interface Visit {
  readonly paths: readonly string[];
  /** It may be abandoned and run again, and may keep nothing of the file. */
  work(file: File): readonly unknown[] | Refusal;
}

export type Plan<Result = Change> = Generator<Visit, Result, readonly unknown[]>;

export function* inFiles<Item>(paths: readonly string[], work: (file: File) => readonly Item[]): Plan<Item[]> {
  return (yield { paths, work: (file) => orRefusal(() => work(file)) }) as Item[];
}

export function* inFile<Result>(path: string, work: (file: File) => Result): Plan<Result> {
  const [result] = yield* inFiles([path], (file) => [work(file)]);
  return result as Result;
}

/** The modules whose text has any of some words. */
export function mentioning(codebase: Codebase, words: readonly string[]): string[] {
  return codebase.modules().filter((path) => words.some((word) => codebase.textOf(path).includes(word)));
}

/** Takes a plan one step on, given what its last visit found in each file. */
export function advance(plan: Plan, found: readonly (readonly unknown[] | Refusal)[] = []): Visit | Outcome {
  const refusal = found.find((each): each is Refusal => 'kind' in each);
  return refusal ?? orRefusal(() => plan.next(found.flat()).value);
}

/** Leaves what can be applied: a file with several names is edited under one, and a saved notebook under none. */
export function settled(codebase: Codebase, change: Change): Change {
  const rankOf = (path: string): number => (codebase.isOpen(path) ? 0 : codebase.realPathOf(path) === path ? 1 : 2);
  const paths = [...new Set([...change.edits, ...change.doubts.filter(({ end }) => end > 0)].map(({ path }) => path))];
  const names = new Map(paths.sort((a, b) => rankOf(b) - rankOf(a)).map((path) => [codebase.realPathOf(path), path]));
  const isChosen = ({ path }: { path: string }): boolean => names.get(codebase.realPathOf(path)) === path;
  const inNotebooks = change.edits.filter(({ path }) => savedCellOf(path));
  const doubts = [
    ...change.doubts.filter((doubt) => doubt.end === 0 || isChosen(doubt)),
    ...inNotebooks.map((edit) => ({ ...edit, reason: 'a notebook is edited only while it is open in an editor' })),
  ];
  return {
    ...change,
    edits: change.edits.filter((edit) => isChosen(edit) && !savedCellOf(edit.path)),
    doubts: doubts.map((doubt) => (savedCellOf(doubt.path) ? { ...doubt, text: undefined } : doubt)),
  };
}
