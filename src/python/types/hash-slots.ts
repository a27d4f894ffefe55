const FIRST_CAPACITY = 1024;

/**
 * Values by their hashes, in flat arrays. The caller walks the slots from `first` by `after`, and so needs no key to be
 * made for a search: it ends at the value that it wants, or at an empty slot, where it may `put` one.
 */
export class HashSlots<Value> {
  #hashes = new Int32Array(FIRST_CAPACITY);
  #values = new Array<Value | undefined>(FIRST_CAPACITY);
  #count = 0;

  /** The first slot that is empty or has this hash. */
  first(hash: number): number {
    return this.after(hash - 1, hash);
  }

  after(slot: number, hash: number): number {
    const hashes = this.#hashes;
    const mask = hashes.length - 1;
    let next = (slot + 1) & mask;
    while (hashes[next] !== 0 && hashes[next] !== ~hash) next = (next + 1) & mask;
    return next;
  }

  at(slot: number): Value | undefined {
    return this.#values[slot];
  }

  /** `hash` is not negative. It is stored inverted, so that zero means empty. */
  put(slot: number, hash: number, value: Value): void {
    this.#hashes[slot] = ~hash;
    this.#values[slot] = value;
    if (2 * ++this.#count > this.#hashes.length) this.#grow();
  }

  #grow(): void {
    const [hashes, values] = [this.#hashes, this.#values];
    this.#hashes = new Int32Array(2 * hashes.length);
    this.#values = new Array(2 * hashes.length);
    for (let old = 0; old < hashes.length; old++) {
      if (hashes[old] === 0) continue;
      const hash = ~hashes[old]!;
      let slot = this.first(hash);
      while (this.#hashes[slot] !== 0) slot = this.after(slot, hash);
      this.#hashes[slot] = ~hash;
      this.#values[slot] = values[old];
    }
  }
}
