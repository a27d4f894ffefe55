// A count of files on the last line of a terminal.

/** A quick run shows nothing, and a long one does not flicker. */
const INTERVAL_MS = 100;

export class ProgressLine {
  #done = 0;
  #lastDrawn = performance.now();
  #isShown = false;

  constructor(
    readonly stream: NodeJS.WriteStream,
    readonly total: number,
    readonly verb = 'Checked',
  ) {}

  advance(): void {
    this.#done++;
    if (!this.stream.isTTY || process.env.TERM === 'dumb' || performance.now() - this.#lastDrawn < INTERVAL_MS) return;
    this.#lastDrawn = performance.now();
    this.#isShown = true;
    this.stream.write(`\r${this.verb} ${this.#done} of ${this.total} files\x1b[K`);
  }

  clear(): void {
    if (this.#isShown) this.stream.write('\r\x1b[K');
  }
}
