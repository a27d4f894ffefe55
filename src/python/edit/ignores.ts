/** Taking out the ignore comments that silence nothing. */
import { LineIndex } from '../syntax/lines.js';
import type { Span } from '../syntax/tree.js';
import type { Edit } from './text.js';

/** Each span is one directive from its `#`, or one rule of a directive that is needed for others. */
export function ignoreRemovals(text: string, spans: readonly Span[]): Edit[] {
  const lines = new LineIndex(text);
  return [...new Set(spans.map(({ start }) => lines.lineAt(start)))].map((line) => {
    const [lineStart, old] = [lines.startOf(line), lines.textOf(line)];
    const rest = spans
      .filter(({ start }) => lines.lineAt(start) === line)
      .map(({ start, end }) => ({ start: start - lineStart, end: end - lineStart }))
      .sort((left, right) => right.start - left.start)
      .reduce(withoutPart, old);
    if (rest.trim() === '' && line + 1 < lines.lineCount)
      return { start: lineStart, end: lines.startOf(line + 1), text: '' };
    let same = 0;
    while (same < rest.length && rest[same] === old[same]) same++;
    return { start: lineStart + same, end: lines.endOf(line), text: rest.slice(same) };
  });
}

function withoutPart(line: string, { start, end }: Span): string {
  const [before, after] = [line.slice(0, start), line.slice(end)];
  if (line[start] !== '#')
    return /^\s*,/.test(after) ? before + after.replace(/^\s*,\s*/, '') : before.replace(/,\s*$/, '') + after;
  // Words after the directive must stay a comment.
  const remark = after.trim();
  return remark === '' ? before.replace(/[ \t]+$/, '') : before + (remark.startsWith('#') ? remark : `# ${remark}`);
}
