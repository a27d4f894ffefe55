// Where the user is: the open Python file, and the cursor or selection in it.
import type { ChatParams, Position, Range } from '@aws/language-server-runtimes-types';
import { LineIndex } from '../../python/syntax/lines.js';
import type { Session } from '../session.js';
import { Bounds } from '../tools/bounds.js';
import { cut, Refusal } from '../tools/reply.js';
import { codeBlock, codeSpan } from './markdown.js';

export interface Focus {
  /** As the tools take it. */
  readonly file: string;
  readonly lines: LineIndex;
  readonly cursor?: {
    /** Counted from 1. */
    readonly line: number;
    readonly selection: string;
    /** The dotted name up to the end of the word at the cursor. */
    readonly name: string;
  };
}

const LINES_AROUND = 30;
const LONGEST_LINE = 200;
const LONGEST_SELECTION = 4000;

/** Undefined for any file that the tools would refuse, so that such a file is never shown to a model. */
export function focusOf(
  session: Session,
  { textDocument, cursorState }: Pick<ChatParams, 'textDocument' | 'cursorState'>,
): Focus | undefined {
  if (typeof textDocument?.uri !== 'string') return undefined;
  const bounds = new Bounds(session.workspace);
  try {
    const path = bounds.admitSource(session.uris.pathOf(textDocument.uri));
    const text = session.workspace.readText(path);
    const lines = new LineIndex(text);
    return { file: bounds.shown(path), lines, cursor: cursorIn(text, lines, cursorState?.[0]) };
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** The prompt, after the numbered lines around the cursor. */
export function withContext(prompt: string, focus: Focus | undefined): string {
  if (!focus) return prompt;
  const { file, lines, cursor } = focus;
  const first = Math.max(1, (cursor?.line ?? 1) - LINES_AROUND);
  const count = Math.min(2 * LINES_AROUND + 1, lines.lineCount - first + 1);
  const excerpt = Array.from(
    { length: count },
    (_, index) => `${first + index}| ${cut(lines.textOf(first + index - 1), LONGEST_LINE)}`,
  );
  const place = cursor
    ? `, with the cursor on line ${cursor.line}${cursor.name && !cursor.selection ? ` at ${codeSpan(cursor.name)}` : ''}`
    : '';
  return [
    `I have ${codeSpan(file)} open${place}:`,
    codeBlock(excerpt.join('\n'), 'python'),
    ...(cursor?.selection ? ['I have selected:', codeBlock(cut(cursor.selection, LONGEST_SELECTION), 'python')] : []),
    prompt,
  ].join('\n\n');
}

function cursorIn(
  text: string,
  lines: LineIndex,
  state: NonNullable<ChatParams['cursorState']>[number] | undefined,
): Focus['cursor'] {
  const { position, range = { start: position, end: position } } = (state ?? {}) as {
    position?: Position;
    range?: Partial<Range>;
  };
  const offsets = [range?.start, range?.end].map((each) =>
    Number.isInteger(each?.line) && Number.isInteger(each?.character) ? lines.offsetAt(each!) : Number.NaN,
  );
  const [start, end] = [Math.min(...offsets), Math.max(...offsets)];
  if (Number.isNaN(start)) return undefined;
  const line = lines.lineAt(start);
  const before = /[\p{ID_Continue}.]*$/u.exec(
    text.slice(Math.max(lines.startOf(line), start - LONGEST_LINE), start),
  )![0];
  const after = /^\p{ID_Continue}*/u.exec(text.slice(start, start + LONGEST_LINE))![0];
  return { line: line + 1, selection: text.slice(start, end).trim(), name: (before + after).replace(/^\.+|\.+$/g, '') };
}
