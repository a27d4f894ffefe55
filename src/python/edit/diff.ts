/** A change as a patch in Git's format. */
import { structuredPatch } from 'diff';
import { isWithin } from '../modules/files/paths.js';
import type { Change } from './change.js';
import { type ChangedFile, changedFilesOf } from './files.js';
import type { Codebase } from './plan.js';

export interface FileDiff {
  readonly path: string;
  readonly header: readonly string[];
  /** Each opens with its `@@` line. */
  readonly hunks: readonly (readonly string[])[];
}

/** `filesIn` lists all the files at or below a path that moves. */
export function diffOf(
  change: Change,
  { textOf }: Pick<Codebase, 'textOf'>,
  filesIn: (path: string) => readonly string[],
  nameOf: (path: string) => string,
): FileDiff[] {
  const edited = changedFilesOf(change, textOf);
  const moved = change.moves.flatMap(({ from, to }) =>
    filesIn(from)
      .filter((path) => isWithin(from, path) && !edited.some((file) => file.path === path))
      .map((path): ChangedFile => ({ path, newPath: to + path.slice(from.length), before: '', after: '', edits: [] })),
  );
  return [...edited, ...moved].map(({ path, newPath, before, after }) => {
    const [from, to] = [nameOf(path), nameOf(newPath)];
    const { hunks } = structuredPatch('', '', before ?? '', after, '', '', { context: 3 });
    const range = (start: number, count: number): string => `${count === 0 ? start - 1 : start},${count}`;
    return {
      path,
      header: [
        `diff --git a/${from} b/${to}`,
        ...(before === undefined
          ? ['new file mode 100644']
          : from === to
            ? []
            : [`rename from ${from}`, `rename to ${to}`]),
        ...(hunks.length > 0 ? [`--- ${before === undefined ? '/dev/null' : `a/${from}`}`, `+++ b/${to}`] : []),
      ],
      hunks: hunks.map((hunk) => [
        `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
        ...hunk.lines,
      ]),
    };
  });
}
