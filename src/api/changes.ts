/** An edit's outcome as the library gives it. */
import type { Outcome } from '../python/edit/change.js';
import { changedFilesOf } from '../python/edit/files.js';
import { LineIndex } from '../python/syntax/lines.js';
import type { Span } from '../python/syntax/tree.js';
import { TypewellError } from './error.js';
import type { Change, Location } from './model.js';

export function changeFrom(outcome: Outcome, textOf: (path: string) => string): Change {
  if (outcome.kind === 'refusal') throw new TypewellError('refused', outcome.reason);
  const indexes = new Map<string, LineIndex>();
  const locate = (path: string, { start, end }: Span): Location => {
    if (!indexes.has(path)) indexes.set(path, new LineIndex(textOf(path)));
    const pointAt = (offset: number): Location['start'] => ({ ...indexes.get(path)!.positionAt(offset), offset });
    return { path, start: pointAt(start), end: pointAt(end) };
  };
  return {
    files: changedFilesOf(outcome, textOf).map(({ path, before, after, edits }) => ({
      path,
      isNew: before === undefined,
      text: after,
      edits: edits.map((edit) => ({ location: locate(path, edit), text: edit.text })),
    })),
    moves: outcome.moves.map(({ from, to }) => ({ oldPath: from, newPath: to })),
    doubts: outcome.doubts.map(({ path, reason, text, isLikely = false, ...span }) => ({
      location: locate(path, span),
      reason,
      isEdited: isLikely && text !== undefined,
      ...(text !== undefined && { text }),
    })),
  };
}
