/** Places that stay right when an edit moves the code: each is an offset into a piece that is known by its key. */
import { keyOf, type Piece, pieceAt } from '../binding/pieces.js';
import type { Module } from '../program/module.js';
import type { Digest } from '../syntax/digest.js';
import type { Span } from '../syntax/tree.js';

export type Anchored = readonly [startPiece: Digest, start: number, endPiece: Digest, end: number];

/** In place of a key: the offset is from the start of the file. */
const FILE = 0;

/** What lies between pieces has nothing to hold on to, so whoever keeps it rests on the whole text. */
export function anchor(module: Module, { start, end }: Span): Anchored {
  const first = pieceAt(module.pieces, start);
  const last = first && end <= first.end ? first : pieceAt(module.pieces, end - 1);
  const holds = (piece: Piece | undefined, offset: number): piece is Piece =>
    piece !== undefined && offset <= piece.end;
  if (holds(first, start) && holds(last, end))
    return [keyOf(first), start - first.start, keyOf(last), end - last.start];
  module.units.readText();
  return [FILE, start, FILE, end];
}

/** Whether the pieces that it holds on to are still there. */
export function isAnchored({ pieceIndex: { byKey } }: Module, [startPiece, , endPiece]: Anchored): boolean {
  return startPiece === FILE || (byKey.has(startPiece) && byKey.has(endPiece));
}

export function spanOf({ pieceIndex: { byKey } }: Module, [startPiece, start, endPiece, end]: Anchored): Span {
  return { start: start + (byKey.get(startPiece)?.start ?? 0), end: end + (byKey.get(endPiece)?.start ?? 0) };
}
