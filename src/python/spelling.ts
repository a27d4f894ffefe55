/** "Did you mean...?" */

/** A clause to append to a message, or nothing if no candidate is near. */
export function likelySpelling(name: string, candidates: Iterable<string>): string {
  const [nearest] = nearestNames(name, candidates, Math.min(2, Math.floor(name.length / 3)));
  return nearest ? `; did you mean "${nearest}"?` : '';
}

/** The candidates within some edits of a name, nearest first. Case counts for nothing. */
export function nearestNames(name: string, candidates: Iterable<string>, edits: number): string[] {
  return [...new Set(candidates)]
    .filter((candidate) => candidate !== name && Math.abs(candidate.length - name.length) <= edits)
    .map((candidate) => ({ candidate, distance: editDistance(name.toLowerCase(), candidate.toLowerCase(), edits) }))
    .filter(({ distance }) => distance <= edits)
    .sort((a, b) => a.distance - b.distance)
    .map(({ candidate }) => candidate);
}

/** Insertions, deletions, replacements and swaps of neighbours. It gives up once they must be more than `most`. */
function editDistance(a: string, b: string, most: number): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const above = rows[i - 1]!;
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const isSwap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const replaced = above[j - 1]! + (a[i - 1] === b[j - 1] ? 0 : 1);
      row.push(Math.min(above[j]! + 1, row[j - 1]! + 1, replaced, isSwap ? rows[i - 2]![j - 2]! + 1 : replaced));
    }
    if (row.every((distance) => distance > most)) return most + 1;
    rows.push(row);
  }
  return rows[a.length]![b.length]!;
}
