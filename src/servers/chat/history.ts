// What a tab has said so far, within a bound.
import type { Message } from './model.js';

/** A prompt, each round of calls and results, and the answer. Models refuse part of one, so it is kept or dropped whole. */
export type Turn = readonly Message[];

const DROPPED = '(Dropped to save room. Call the tool again if you need it.)';

/**
 * The latest turns in at most `limit` characters. The results of tools go first, oldest first, and then whole turns.
 * The last turn always stays, with the results that the model has yet to read.
 */
export function fitted(turns: readonly Turn[], limit: number): Turn[] {
  const kept = turns.map((turn) => [...turn]);
  let excess = sizeOf(kept.flat()) - limit;
  for (const turn of kept) {
    for (const [index, message] of turn.entries()) {
      if (excess <= 0 || message.role !== 'tools' || index === turn.length - 1) continue;
      const results = message.results.map((result) =>
        result.text.length > DROPPED.length ? { ...result, text: DROPPED } : result,
      );
      turn[index] = { role: 'tools', results };
      excess -= sizeOf([message]) - sizeOf([turn[index]]);
    }
  }
  while (excess > 0 && kept.length > 1) excess -= sizeOf(kept.shift()!);
  return kept;
}

function sizeOf(messages: readonly Message[]): number {
  return messages.reduce((size, message) => size + JSON.stringify(message).length, 0);
}
