import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pageOf, REPLY_CAP } from '../../src/servers/tools/reply.js';
import { itemsOf } from './harness.js';

test('pages keep within the cap, and together hold every entry once', () => {
  const text = fc
    .tuple(fc.constantFrom('a', '"', '\0', '😀'), fc.constantFrom(0, 3, 90, 2500, 40_000))
    .map(([unit, times]) => unit.repeat(times));
  fc.assert(
    fc.property(text, fc.array(fc.tuple(text, fc.constantFrom('a.py', 'b.py')), { maxLength: 30 }), (head, rows) => {
      const entries = rows.map(([line, heading], id) => ({
        text: line,
        data: { id, line },
        group: { heading, data: {} },
      }));
      const ids = [];
      for (let offset = 0; offset !== undefined; ) {
        const page = pageOf({ head: [head], data: { head }, entries }, offset);
        expect(JSON.stringify(page).length).toBeLessThanOrEqual(REPLY_CAP);
        expect(page.text.isWellFormed()).toBe(true);
        ids.push(...itemsOf(page).map(({ id }) => id));
        expect(page.data.remaining).toBe(entries.length - ids.length);
        offset = page.data.nextOffset as number;
        if (offset)
          expect(page.text).toContain(
            `${page.data.remaining} more of ${entries.length}. Ask again with offset=${offset}.`,
          );
      }
      expect(ids).toEqual(rows.map((_, id) => id));
    }),
    { seed: 9, numRuns: 30 },
  );
});

test('an offset past the end is said to be so', () => {
  expect(pageOf({ head: [], entries: [{ text: 'a', data: 'a' }] }, 1)).toMatchObject({
    isError: true,
    text: expect.stringContaining('past the end'),
  });
});
