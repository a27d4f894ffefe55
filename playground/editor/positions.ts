// Between CodeMirror's offsets and the protocol's positions. Both count UTF-16 code units.
import type { Text } from '@codemirror/state';
import type { Position, Range } from '../../src/tsp/protocol.js';

export interface Span {
  readonly from: number;
  readonly to: number;
}

export function rangeOf(doc: Text, { from, to }: Span): Range {
  return { start: positionOf(doc, from), end: positionOf(doc, to) };
}

export function spanOf(doc: Text, { start, end }: Range): Span {
  return { from: offsetOf(doc, start), to: offsetOf(doc, end) };
}

export function offsetOf(doc: Text, { line, character }: Position): number {
  if (line >= doc.lines) return doc.length;
  const { from, to } = doc.line(line + 1);
  return Math.min(from + character, to);
}

/** As people count: `3:14`. */
export function describePosition({ line, character }: Position): string {
  return `${line + 1}:${character + 1}`;
}

export function positionOf(doc: Text, offset: number): Position {
  const { number, from } = doc.lineAt(offset);
  return { line: number - 1, character: offset - from };
}
