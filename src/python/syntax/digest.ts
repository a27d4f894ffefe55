/** Digests of text, for telling whether it has changed. They guard against accidents, not against forgery. */

/** An integer of 53 bits. */
export type Digest = number;

/** Of `text` from `start` to `end`, read after whatever `seed` is the digest of. */
export function digestOf(text: string, start = 0, end = text.length, seed: Digest = 0): Digest {
  let low = (seed | 0) ^ 0x6a09e667;
  let high = ((seed / 2 ** 32) | 0) ^ (end - start);
  let index = start;
  // Four characters at a time: a run that has nothing to check spends much of its time here.
  for (; index + 4 <= end; index += 4) {
    low = Math.imul(low ^ text.charCodeAt(index) ^ (text.charCodeAt(index + 1) << 16), 0x9e3779b1);
    high = Math.imul(high ^ text.charCodeAt(index + 2) ^ (text.charCodeAt(index + 3) << 16), 0x85ebca6b);
    low = ((low ^ (low >>> 15)) + high) | 0;
    high = Math.imul(high ^ (high >>> 13), 0xc2b2ae35) ^ ((low << 17) | (low >>> 15));
  }
  for (; index < end; index++) {
    low = scramble(low ^ text.charCodeAt(index));
    high = (high + low) | 0;
  }
  high = scramble(high ^ scramble(low));
  return (high >>> 11) * 2 ** 32 + (scramble(low + high) >>> 0);
}

function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x7feb352d);
  const twice = Math.imul(once ^ (once >>> 15), 0x846ca68b);
  return twice ^ (twice >>> 16);
}

/** Of digests in an order. */
export function digestOfAll(digests: readonly Digest[]): Digest {
  let low = digests.length;
  let high = 0x3c6ef372;
  for (let index = 0; index < digests.length; index++) {
    const digest = digests[index]!;
    low = scramble(low ^ digest) + high;
    high = scramble(high ^ (digest / 2 ** 32)) ^ low;
  }
  return (scramble(high) >>> 11) * 2 ** 32 + (scramble(low + high) >>> 0);
}
