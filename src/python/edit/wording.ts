/** Doubts in words. */
import { LineIndex } from '../syntax/lines.js';
import type { Doubt } from './change.js';

/** `shop.py:12: the reason`, in order of place, and once for a line. */
export function describeDoubts(
  doubts: readonly Doubt[],
  textOf: (path: string) => string,
  nameOf: (path: string) => string,
): string[] {
  const indexes = new Map(
    [...new Set(doubts.map(({ path }) => path))].map((path) => [path, new LineIndex(textOf(path))]),
  );
  const described = doubts
    .toSorted((a, b) => a.path.localeCompare(b.path) || a.start - b.start)
    .map(({ path, start, end, reason, text, isLikely }) => {
      const line = end > 0 ? `:${indexes.get(path)!.lineAt(start) + 1}` : '';
      return `${nameOf(path)}${line}: ${isLikely && text !== undefined ? 'changed, as ' : ''}${reason}`;
    });
  return [...new Set(described)];
}
