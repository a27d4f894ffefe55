/** Tells at once, and almost surely, whether a text has a word. It takes a byte for every 32 characters. */

const CHARACTERS_TO_A_BIT = 4;

export class WordFilter {
  readonly #bits: Uint8Array;

  constructor(text: string) {
    this.#bits = new Uint8Array(8 + text.length / CHARACTERS_TO_A_BIT / 8);
    let hash = 0;
    for (let at = 0; at <= text.length; at++) {
      const code = at < text.length ? text.charCodeAt(at) : 0;
      if (isWordCode(code)) hash = mixed(hash, code);
      else if (hash !== 0) {
        this.#set(hash);
        this.#set(mixed(hash, 0));
        hash = 0;
      }
    }
  }

  /** Never false for a word that the text has. */
  mayHave(hash: number): boolean {
    return this.#has(hash) && this.#has(mixed(hash, 0));
  }

  #set(hash: number): void {
    this.#bits[(hash >>> 3) % this.#bits.length]! |= 1 << (hash & 7);
  }

  #has(hash: number): boolean {
    return (this.#bits[(hash >>> 3) % this.#bits.length]! & (1 << (hash & 7))) !== 0;
  }
}

export function hashOfWord(word: string): number {
  let hash = 0;
  for (let at = 0; at < word.length; at++) hash = mixed(hash, word.charCodeAt(at));
  return hash;
}

export function isWordCode(code: number): boolean {
  const lower = code | 32;
  return (lower >= 97 && lower <= 122) || code === 95 || (code >= 48 && code <= 57) || code > 127;
}

/** Never zero, which stands for no word. */
function mixed(hash: number, code: number): number {
  const product = Math.imul(hash ^ code, 0x9e3779b1);
  return product ^ (product >>> 15) || 1;
}
