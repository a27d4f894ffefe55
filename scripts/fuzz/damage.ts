// Damage to any text.
import type { Random } from './random.js';

/** Enough that a quadratic reader takes seconds, and a recursive one runs out of stack. */
const PUMPED_LENGTH = 200_000;
const ODD_CHARACTERS = [...'\0\r\n\t\f\v \x1b\x85\xa0\u2028\ufeffé😀', '\ud800'];

/** A few small edits, which insert `fragments` among other things. */
export function damage(random: Random, original: string, fragments: readonly string[]): string {
  let text = original;
  for (let left = 1 + random.below(6); left > 0; left--) {
    const at = random.below(text.length + 1);
    const from = random.below(text.length);
    const copied = text.slice(from, from + random.below(80));
    const inserted = random.pick([
      '',
      copied,
      random.pick(ODD_CHARACTERS),
      random.pick(fragments),
      random.pick(fragments),
    ]);
    text = text.slice(0, at) + inserted + text.slice(at + random.pick([0, 0, 0, 1, 1, 2, 5, 30]));
  }
  return random.oneIn(10) ? text.slice(0, random.below(text.length)) : text;
}

/** Repeats one short piece many times. */
export function pump(random: Random, text: string, fragments: readonly string[], length = PUMPED_LENGTH): string {
  const at = random.below(text.length);
  const piece = random.pick([
    text.slice(at, at + 1 + random.below(12)),
    random.pick(fragments),
    random.pick(fragments) + random.pick(fragments),
  ]);
  return text.slice(0, at) + piece.repeat(length / (piece.length || 1)) + text.slice(at);
}
