// Columns in the client's position encoding, to and from the UTF-16 columns that servers always use.
import type { ClientCapabilities } from 'vscode-languageserver-protocol';
import type { TextDocument } from 'vscode-languageserver-textdocument';

export type PositionEncoding = 'utf-8' | 'utf-16' | 'utf-32';

/** Converts a column on the line that has the given text. */
export type ColumnConverter = (line: string, column: number) => number;

/** The client lists its encodings with its favourite first. */
export function negotiateEncoding(capabilities: ClientCapabilities | undefined): PositionEncoding {
  const offered = capabilities?.general?.positionEncodings;
  const known = Array.isArray(offered) && offered.find((name) => /^utf-(8|16|32)$/.test(name));
  return (known || 'utf-16') as PositionEncoding;
}

/** A column inside a character moves to its start. One past the end of the line stays as far past it. */
export function fromClientColumns(encoding: PositionEncoding): ColumnConverter {
  return (line, column) => convertColumn(line, column, encoding, 'utf-16');
}

export function toClientColumns(encoding: PositionEncoding): ColumnConverter {
  return (line, column) => convertColumn(line, column, 'utf-16', encoding);
}

export function lineText(document: TextDocument, line: number): string {
  return document.getText({ start: { line, character: 0 }, end: { line, character: Number.MAX_SAFE_INTEGER } });
}

const MAX_COLUMN = 2 ** 31 - 1;

function convertColumn(line: string, column: number, from: PositionEncoding, to: PositionEncoding): number {
  let remaining = column;
  let converted = 0;
  for (let index = 0; index < line.length && remaining > 0; ) {
    const codePoint = line.codePointAt(index)!;
    remaining -= widthOf(codePoint, from);
    if (remaining < 0) return converted;
    converted += widthOf(codePoint, to);
    index += widthOf(codePoint, 'utf-16');
  }
  return Math.min(converted + remaining, MAX_COLUMN);
}

function widthOf(codePoint: number, encoding: PositionEncoding): number {
  if (codePoint < 0x80 || encoding === 'utf-32') return 1;
  if (encoding === 'utf-16') return codePoint > 0xffff ? 2 : 1;
  return codePoint < 0x800 ? 2 : codePoint > 0xffff ? 4 : 3;
}
