/** Edits to the text of one file, and the layout that new text should follow. */
import type { ParsedFile } from '../syntax/parse.js';
import type { Span } from '../syntax/tree.js';

export interface Edit extends Span {
  readonly text: string;
}

export function insertion(offset: number, text: string): Edit {
  return { start: offset, end: offset, text };
}

export function replacement({ start, end }: Span, text: string): Edit {
  return { start, end, text };
}

/** Insertions at one place keep their order, and come before a replacement that starts there. */
export function inOrder<Each extends Span>(edits: readonly Each[]): Each[] {
  return edits.toSorted((a, b) => a.start - b.start || a.end - b.end);
}

/** The text, or a part of it, after edits that do not overlap. */
export function applyEdits(text: string, edits: readonly Edit[], part: Span = { start: 0, end: text.length }): string {
  let [result, at] = ['', part.start];
  for (const edit of inOrder(edits)) {
    result += text.slice(at, Math.max(at, edit.start)) + edit.text;
    at = Math.max(at, edit.end);
  }
  return result + text.slice(at, part.end);
}

export function sourceOf({ text }: ParsedFile, { start, end }: Span): string {
  return text.slice(start, end);
}

/** The line break that new lines should have. */
export function lineBreakOf({ text }: ParsedFile): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? '\n';
}

/** The blanks that open the line on which an offset lies. */
export function indentationAt({ lines }: ParsedFile, offset: number): string {
  return /^[ \t]*/.exec(lines.textOf(lines.lineAt(offset)))![0];
}

export function lineStartAt({ lines }: ParsedFile, offset: number): number {
  return lines.startOf(lines.lineAt(offset));
}

export function lineEndAt({ lines }: ParsedFile, offset: number): number {
  return lines.endOf(lines.lineAt(offset));
}

/** Whether only blanks come before an offset on its line. */
export function opensLine(file: ParsedFile, offset: number): boolean {
  return !file.text.slice(lineStartAt(file, offset), offset).trim();
}

/** Whether nothing but a comment follows an offset on its line. */
export function closesLine(file: ParsedFile, offset: number): boolean {
  return /^\s*(?:#|$)/.test(file.text.slice(offset, lineEndAt(file, offset)));
}

/** Whether a line is the code of a doctest. */
export function isDoctest(line: string): boolean {
  return /^\s*(?:>>>|\.\.\.) /.test(line);
}
