// What services add to an answer and want back with it, put together from the pieces of a stream.
import { isRecord } from '../../../runtime/transport/channel.js';

export type Fields = Record<string, unknown>;

export interface Reasoning {
  /** Of the message: DeepSeek's `reasoning_content`, OpenRouter's `reasoning_details`. */
  readonly fields: Fields;
  /** Of its content: Mistral's `thinking`. */
  readonly parts: readonly unknown[];
  /** Of each of its calls: Gemini's `extra_content`. */
  readonly calls: readonly Fields[];
}

/** A stream has other fields too, such as `channel` and `annotations`, which the same service refuses in a request. */
const OF_REASONING = /reasoning|thinking|thought|signature|encrypted|extra_content|provider_specific/;
const OF_THE_CALL = ['index', 'id', 'type', 'function'];
/** The fields of a block that arrive a few words at a time. */
const STREAMED = ['text', 'summary', 'thinking'];

/** Adds the reasoning in a piece of a message to `fields`, and returns the size of what was added. */
export function gatherFromMessage(fields: Fields, delta: object): number {
  const pieces = Object.entries(delta).filter(([key, value]) => value != null && OF_REASONING.test(key));
  for (const [key, piece] of pieces) fields[key] = continued(fields[key], piece);
  return sizeOf(pieces);
}

/** The same for a piece of a call, whose fields come whole and may come again. All that we do not read goes back. */
export function gatherFromCall(fields: Fields, delta: object): number {
  const pieces = Object.entries(delta).filter(([key, value]) => value != null && !OF_THE_CALL.includes(key));
  for (const [key, piece] of pieces) fields[key] = overlaid(fields[key], piece);
  return sizeOf(pieces);
}

/** Adds each block to the list, or to the last one there if it is the rest of that. */
export function appendBlocks(blocks: unknown[], more: readonly unknown[]): unknown[] {
  for (const block of more) {
    const last = blocks.at(-1);
    if (isRecord(last) && isRecord(block) && isRestOf(last, block)) {
      for (const [key, piece] of Object.entries(block))
        last[key] = STREAMED.includes(key) ? continued(last[key], piece) : piece || (last[key] ?? piece);
    } else blocks.push(block);
  }
  return blocks;
}

function sizeOf(pieces: readonly [string, unknown][]): number {
  return pieces.reduce((size, [, piece]) => size + JSON.stringify(piece).length, 0);
}

function continued(before: unknown, piece: unknown): unknown {
  if (typeof before === 'string' && typeof piece === 'string') return before + piece;
  if (Array.isArray(piece)) return appendBlocks(Array.isArray(before) ? before : [], piece);
  return overlaid(before, piece);
}

function overlaid(before: unknown, piece: unknown): unknown {
  if (!isRecord(before) || !isRecord(piece)) return piece ?? before;
  const changes = Object.entries(piece).map(([key, value]) => [key, overlaid(before[key], value)]);
  return { ...before, ...Object.fromEntries(changes) };
}

/** A signature closes its block, and an encrypted block comes whole. */
function isRestOf(last: Fields, block: Fields): boolean {
  const isSameBlock =
    last.type === block.type && last.index === block.index && (last.id ?? block.id) === (block.id ?? last.id);
  return isSameBlock && !last.signature && STREAMED.some((key) => key in last);
}
