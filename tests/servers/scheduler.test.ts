import { expect, test } from 'vitest';
import { type Job, Scheduler } from '../../src/servers/scheduler.js';

/** A job that needs so many slices, and notes each in the log. */
function jobOf(name: string, slices: number, log: string[]): Job<string> {
  let left = slices;
  return () => {
    log.push(name);
    return --left > 0 ? { kind: 'paused', madeProgress: true } : { kind: 'done', value: name };
  };
}

test('work that fits one slice is answered at once', () => {
  expect(new Scheduler().run(undefined, jobOf('cheap', 1, []))).toBe('cheap');
});

test('cheap work overtakes heavy work, and background work waits for both', async () => {
  const scheduler = new Scheduler();
  const log: string[] = [];
  await Promise.all([
    scheduler.runInBackground(undefined, jobOf('background', 2, log)),
    scheduler.run(undefined, jobOf('heavy', 3, log)),
    scheduler.run(undefined, jobOf('cheap', 1, log)),
  ]);
  expect(log).toEqual(['heavy', 'cheap', 'heavy', 'heavy', 'background', 'background']);
});

test('cancelled work gets no further slice', async () => {
  const token = { isCancellationRequested: false };
  const log: string[] = [];
  const endless = new Scheduler().run(token, jobOf('endless', Number.POSITIVE_INFINITY, log));
  token.isCancellationRequested = true;
  await expect(endless).rejects.toMatchObject({ code: -32800 });
  expect(log).toEqual(['endless']);
});

test('a loop of short jobs lets the event loop turn', async () => {
  const scheduler = new Scheduler();
  let hasTurned = false;
  setImmediate(() => {
    hasTurned = true;
  });
  let jobs = 0;
  for (; !hasTurned; jobs++) await scheduler.run(undefined, jobOf('short', 1, []));
  expect(jobs).toBeGreaterThan(0);
});
