/** Converts between offsets and lines. Both count UTF-16 code units from 0; a line ends at LF, CRLF or CR. */

export interface Position {
  readonly line: number;
  readonly character: number;
}

export class LineIndex {
  readonly #text: string;
  readonly #starts = [0];

  constructor(text: string) {
    this.#text = text;
    // A lone CR is rare, and a search for one character is the quickest. An edit pays for this (`edit` benchmark).
    const uniform = text.includes('\r') ? text.replace(/\r(?!\n)/g, '\n') : text;
    for (let at = uniform.indexOf('\n'); at >= 0; at = uniform.indexOf('\n', at + 1)) this.#starts.push(at + 1);
  }

  /** One more than the number of line breaks. */
  get lineCount(): number {
    return this.#starts.length;
  }

  /** A position past the end of its line means that end, and one past the last line means the end of the text. */
  offsetAt({ line, character }: Position): number {
    if (line < 0) return 0;
    return Math.min(this.startOf(line) + Math.max(character, 0), this.endOf(line));
  }

  positionAt(offset: number): Position {
    const clamped = Math.max(0, Math.min(offset, this.#text.length));
    const line = this.lineAt(clamped);
    return { line, character: clamped - this.startOf(line) };
  }

  lineAt(offset: number): number {
    let low = 0;
    let high = this.#starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.#starts[middle]! <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  startOf(line: number): number {
    return this.#starts[line] ?? this.#text.length;
  }

  /** The offset of the line's break. */
  endOf(line: number): number {
    const next = this.#starts[line + 1];
    if (next === undefined) return this.#text.length;
    return next - (next >= 2 && this.#text.startsWith('\r\n', next - 2) ? 2 : 1);
  }

  /** Without its line break. */
  textOf(line: number): string {
    return this.#text.slice(this.startOf(line), this.endOf(line));
  }
}
