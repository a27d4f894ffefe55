/** A change as whole files, before and after. */
import { isWithin } from '../modules/files/paths.js';
import { type Change, editsToMake } from './change.js';
import { applyEdits, type Edit, inOrder } from './text.js';

export interface ChangedFile {
  readonly path: string;
  /** Where it lies once the moves are made. */
  readonly newPath: string;
  /** Undefined for a new file. */
  readonly before: string | undefined;
  readonly after: string;
  readonly edits: readonly Edit[];
}

/** Those that are edited or created, sorted by path. */
export function changedFilesOf(change: Change, textOf: (path: string) => string): ChangedFile[] {
  const all = editsToMake(change);
  return [...new Set([...change.created, ...all.map(({ path }) => path)])].sort().map((path) => {
    const before = change.created.includes(path) ? undefined : textOf(path);
    const edits = inOrder(all.filter((edit) => edit.path === path));
    const move = change.moves.find(({ from }) => isWithin(from, path));
    return {
      path,
      newPath: move ? move.to + path.slice(move.from.length) : path,
      before,
      after: applyEdits(before ?? '', edits),
      edits,
    };
  });
}
