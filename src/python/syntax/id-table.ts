const PAGE_BITS = 5;
const PAGE_SIZE = 1 << PAGE_BITS;
const EMPTY_PAGE = Array.from({ length: PAGE_SIZE }, () => undefined);

/** A side table keyed by dense ids. It is paged, since V8 turns an array with large gaps into a slow dictionary. */
export class IdTable<Value> {
  readonly #pages: ((Value | undefined)[] | undefined)[] = [];

  get(id: number): Value | undefined {
    const index = id >> PAGE_BITS;
    return index < this.#pages.length ? this.#pages[index]?.[id & (PAGE_SIZE - 1)] : undefined;
  }

  set(id: number, value: Value | undefined): void {
    const index = id >> PAGE_BITS;
    while (this.#pages.length <= index) this.#pages.push(undefined);
    this.#pages[index] ??= EMPTY_PAGE.slice();
    this.#pages[index][id & (PAGE_SIZE - 1)] = value;
  }

  /** From `start` up to `end`. */
  clear(start: number, end: number): void {
    const pages = this.#pages;
    for (let id = start; id < end && id >> PAGE_BITS < pages.length; id++) {
      const page = pages[id >> PAGE_BITS];
      if (page) page[id & (PAGE_SIZE - 1)] = undefined;
    }
  }
}
