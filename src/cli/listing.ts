// A file's source, numbered, with types as comments in a column beside it.

import type { NamedValue } from '../python/inspect/named-values.js';
import { isPlainAscii } from '../python/printable.js';
import type { ParsedFile } from '../python/syntax/parse.js';
import { type Palette, printable } from './terminal.js';

export interface Note {
  readonly value: NamedValue;
  readonly type: string;
}

export interface Layout {
  readonly palette: Palette;
  /** Notes that would run past it go on lines of their own. */
  readonly width: number;
}

interface Row {
  readonly code: string;
  readonly notes: Note[];
}

/** Code longer than this does not push the notes of other lines to the right. */
const MAX_NOTE_COLUMN = 60;
const GAP = '  ';
const SEPARATOR = '; ';

export function formatListing(file: ParsedFile, notes: readonly Note[], { palette, width }: Layout): string {
  const rows = Array.from(
    { length: lineCountOf(file) },
    (_, line): Row => ({
      code: printable(file.lines.textOf(line).replaceAll('\t', '    ').trimEnd()),
      notes: [],
    }),
  );
  for (const note of notes) rows[file.lines.lineAt(note.value.offset)]?.notes.push(note);

  const digits = String(rows.length).length;
  const gutter = (label: string): string => palette.dim(`${label.padStart(digits)} │`);
  const room = width - digits - ' │ '.length;
  const column = bestColumn(
    rows.filter((row) => row.notes.length > 0),
    room,
  );

  const lines = rows.flatMap(({ code, notes }, index) => {
    const numbered = `${gutter(String(index + 1))}${code && ' '}${code}`;
    if (notes.length === 0) return numbered;
    const needed = widthOfNotes(notes);
    const start = column + needed <= room ? Math.max(widthOf(code), column) : widthOf(code);
    if (start + needed <= room) return numbered + ' '.repeat(start - widthOf(code)) + GAP + comment(notes, palette);
    const indent = /^ */.exec(code)![0];
    return [numbered, ...notes.map((note) => `${gutter('')} ${indent}${GAP}${comment([note], palette)}`)];
  });
  return lines.map((line) => `${line}\n`).join('');
}

/** The column at which the most notes can start, clear of their code and within the room. */
function bestColumn(rows: readonly Row[], room: number): number {
  const spans = rows.map(({ code, notes }) => ({ from: widthOf(code), to: room - widthOfNotes(notes) }));
  const columns = Array.from({ length: MAX_NOTE_COLUMN + 1 }, (_, column) => column);
  const counts = columns.map((column) => spans.filter(({ from, to }) => from <= column && column <= to).length);
  return counts.indexOf(Math.max(...counts));
}

function widthOfNotes(notes: readonly Note[]): number {
  return widthOf(`${GAP}# ${notes.map((note) => labelOf(note) + note.type).join(SEPARATOR)}`);
}

/** A line break at the end of a file starts no line. */
export function lineCountOf({ lines }: ParsedFile): number {
  return lines.textOf(lines.lineCount - 1) === '' ? lines.lineCount - 1 : lines.lineCount;
}

function comment(notes: readonly Note[], { dim, cyan, yellow }: Palette): string {
  const paint = (note: Note): string =>
    dim(labelOf(note)) + (/\bUnknown\b|\(observed\)$/.test(note.type) ? yellow : cyan)(printable(note.type));
  return dim('# ') + notes.map(paint).join(dim(SEPARATOR));
}

function labelOf({ value }: Note): string {
  return value.kind === 'name' ? `${printable(value.name)}: ` : value.kind === 'return' ? '-> ' : '';
}

/** In a terminal's cells: East Asian characters and emoji take two, and combining marks none. */
export function widthOf(text: string): number {
  if (isPlainAscii(text)) return text.length;
  const wide = /[\p{Emoji_Presentation}\p{sc=Han}\p{sc=Hangul}\u3000-\u30ff\uff01-\uff60]/gu;
  return [...text.replace(/\p{M}/gu, '').replace(wide, '  ')].length;
}
