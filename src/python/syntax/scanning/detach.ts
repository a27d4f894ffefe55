/** V8 copies a shorter substring, and makes a longer one a view of the whole. */
const SHORTEST_VIEW = 13;

/** A piece of a file that can be kept without keeping the file. Types outlive the texts whose names they hold. */
export function detached(piece: string): string {
  return piece.length < SHORTEST_VIEW ? piece : ` ${piece}`.slice(1);
}
