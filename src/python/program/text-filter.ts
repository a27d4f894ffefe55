/** Tells at once that a text lacks a phrase, by which runs of four characters it has. It takes a bit for each character. */

const RUN = 4;

export class TextFilter {
  readonly #bits: Int32Array;
  /** Of a hash, to leave the index of a bit. */
  readonly #shift: number;

  constructor(readonly text: string) {
    const shift = Math.clz32(text.length | 255);
    const bits = new Int32Array(2 ** (32 - shift) / 32);
    // The text begins and ends as if between words.
    let run = 0;
    for (let at = 0; at <= text.length; at++) {
      run = extended(run, at < text.length ? text.charCodeAt(at) : 0);
      const bit = hashOf(run) >>> shift;
      bits[bit >>> 5]! |= 1 << bit;
    }
    this.#bits = bits;
    this.#shift = shift;
  }

  /** Never false for a phrase that the text has. */
  mayHave(runs: Runs): boolean {
    for (let i = 0; i < runs.length; i++) {
      const bit = runs[i]! >>> this.#shift;
      if ((this.#bits[bit >>> 5]! & (1 << bit)) === 0) return false;
    }
    return true;
  }
}

export type Runs = readonly number[];

/** All characters between words count as one, so a whole word is the phrase with a space at each end. */
export function runsOf(phrase: string): Runs {
  const runs: number[] = [];
  for (let at = 0, run = 0; at < phrase.length; at++) {
    run = extended(run, phrase.charCodeAt(at));
    if (at >= RUN - 1) runs.push(hashOf(run));
  }
  return runs;
}

export function isWordCode(code: number): boolean {
  const lower = code | 32;
  return (lower >= 97 && lower <= 122) || code === 95 || (code >= 48 && code <= 57) || code > 127;
}

function extended(run: number, code: number): number {
  return (run << 8) | (isWordCode(code) ? code & 255 : 0);
}

function hashOf(run: number): number {
  return Math.imul(run, 0x9e3779b1);
}
