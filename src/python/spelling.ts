/** "Did you mean...?" */

/** A clause to append to a message, or nothing if no candidate is near. The earlier lists win a tie. */
export function likelySpelling(name: string, ...lists: readonly (Iterable<string> | Lexicon)[]): string {
  const lexicons = lists.map((list) => (list instanceof Lexicon ? list : new Lexicon(list)));
  // Each further edit widens the search manyfold.
  for (let edits = 0; edits <= Math.min(2, name.length / 3); edits++) {
    const [nearest] = lexicons.flatMap((lexicon) => lexicon.near(name, edits));
    if (nearest) return `; did you mean "${nearest}"?`;
  }
  return '';
}

/** The candidates within some edits of a name, nearest first. Case counts for nothing. */
export function nearestNames(name: string, candidates: Iterable<string>, edits: number): string[] {
  const alike = [...candidates].filter((candidate) => Math.abs(candidate.length - name.length) <= edits);
  return new Lexicon(alike).near(name, edits);
}

interface Entry {
  readonly name: string;
  readonly lowered: string;
  readonly rank: number;
}

/** Names in order, so that a search measures each prefix once, and leaps over all that begin too unlike what it seeks. */
export class Lexicon {
  readonly #entries: readonly Entry[];

  constructor(names: Iterable<string>) {
    this.#entries = [...new Set(names)]
      .map((name, rank) => ({ name, lowered: name.toLowerCase(), rank }))
      .sort((a, b) => (a.lowered < b.lowered ? -1 : Number(a.lowered > b.lowered)));
  }

  /** The other names within some edits: the nearest first, and then in the order given. */
  near(name: string, edits: number): string[] {
    const sought = name.toLowerCase();
    const found: (Entry & { distance: number })[] = [];
    const rows = [Array.from({ length: sought.length + 1 }, (_, j) => j)];
    let prefix = '';
    for (let index = 0; index < this.#entries.length; ) {
      const entry = this.#entries[index]!;
      const { lowered } = entry;
      let length = 0;
      while (length < prefix.length && prefix[length] === lowered[length]) length++;
      rows.length = length + 1;
      let isNear = true;
      while (isNear && length < lowered.length) isNear = addRow(rows, lowered, ++length, sought, edits) <= edits;
      prefix = lowered.slice(0, length);
      const distance = rows[length]![sought.length]!;
      if (distance <= edits && entry.name !== name) found.push({ ...entry, distance });
      index = isNear ? index + 1 : this.#endOf(prefix, index);
    }
    return found.sort((a, b) => a.distance - b.distance || a.rank - b.rank).map((entry) => entry.name);
  }

  /** The first entry after `index` that does not begin with `prefix`. */
  #endOf(prefix: string, index: number): number {
    const begins = (at: number): boolean => this.#entries[at]?.lowered.startsWith(prefix) ?? false;
    let [last, stride] = [index, 1];
    for (; begins(last + stride); stride *= 2) last += stride;
    for (; stride >= 1; stride /= 2) if (begins(last + stride)) last += stride;
    return last + 1;
  }
}

/**
 * Adds the distances from the first `i` letters of `a` to each prefix of `b`, and gives the least.
 * They count insertions, deletions, replacements and swaps of neighbours, and are exact only up to `most`.
 */
function addRow(rows: number[][], a: string, i: number, b: string, most: number): number {
  const above = rows[i - 1]!;
  const row = new Array<number>(b.length + 1).fill(most + 1);
  row[0] = i;
  let least = i;
  for (let j = Math.max(1, i - most); j <= Math.min(b.length, i + most); j++) {
    const isSwap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
    const replaced = above[j - 1]! + (a[i - 1] === b[j - 1] ? 0 : 1);
    row[j] = Math.min(above[j]! + 1, row[j - 1]! + 1, replaced, isSwap ? rows[i - 2]![j - 2]! + 1 : replaced);
    least = Math.min(least, row[j]!);
  }
  rows.push(row);
  return least;
}
