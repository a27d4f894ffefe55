// What a tab has said so far, within a bound.
import type { Message } from './model.js';

/** A prompt, each round of calls and results, and the answer. Models refuse part of one, so it is kept or dropped whole. */
export type Turn = readonly Message[];

const DROPPED = '(Dropped to save room. Call the tool again if you need it.)';

/**
 * The latest turns in at most `limit` characters. The reasoning of earlier turns goes first, then the results of tools,
 * and then whole turns, each oldest first. The last turn always stays, with the results that the model has yet to read
 * and with its reasoning, which services demand and which is not counted.
 */
export function fitted(turns: readonly Turn[], limit: number): Turn[] {
  const kept = turns.map((turn) => [...turn]);
  let excess = sizeOf(kept.slice(0, -1).flat()) + sizeOf(withoutReasoning(kept.at(-1) ?? [])) - limit;
  for (const [index, turn] of kept.slice(0, -1).entries()) {
    if (excess <= 0) break;
    kept[index] = withoutReasoning(turn);
    excess -= sizeOf(turn) - sizeOf(kept[index]);
  }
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

export function withoutReasoning(turn: Turn): Message[] {
  return turn.map((message) => (message.role === 'assistant' ? { ...message, reasoning: undefined } : message));
}

export function hasReasoning(turn: Turn): boolean {
  return turn.some((message) => message.role === 'assistant' && message.reasoning !== undefined);
}

function sizeOf(messages: readonly Message[]): number {
  return messages.reduce((size, message) => size + JSON.stringify(message).length, 0);
}
