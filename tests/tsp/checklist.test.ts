import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { verifyTypeServer } from '../../src/tsp/index.js';

const toyServer = fileURLToPath(new URL('toy-server.mjs', import.meta.url));

/** The toy server takes in every change at once, so no patience is needed. */
const verify = (fault: string) => verifyTypeServer({ command: [process.execPath, toyServer, fault], patience: 0 });

test.concurrent('a sound server passes all ten points', async () => {
  expect((await verify('none')).map(({ outcome }) => outcome)).toEqual(Array(10).fill('passed'));
});

test.concurrent('a server need not offer extra connections', async () => {
  const outcomes = (await verify('no-extras')).map(({ outcome }) => outcome);
  expect(outcomes).toEqual([...Array(8).fill('passed'), 'skipped', 'skipped']);
});

test.concurrent.each([
  [1, 'old-version', 'speaks TSP "0.3.0"'],
  [2, 'paths-as-object', 'result must be an array'],
  [3, 'falling-snapshots', 'after a document was closed, the snapshot fell'],
  [4, 'misses-watched-files', 'a change to a watched file altered an answer but left the snapshot'],
  [5, 'ignores-snapshots', 'was answered for a snapshot from before an edit'],
  [6, 'code-points', 'an instance of Near has the type Far'],
  [7, 'paths-for-uris', 'the module top resolves to "/'],
  [8, 'dangling-reference', 'points to id 7, which is not in the response'],
  [9, 'false-advertising', 'could not open an extra connection: not built'],
  [10, 'writable-extras', 'an edit sent on an extra connection was applied'],
])('point %i alone fails on a server with the fault %s', async (point, fault, reason) => {
  const failed = (await verify(fault)).filter(({ outcome }) => outcome === 'failed');
  expect(failed).toMatchObject([{ point, reason: expect.stringContaining(reason) }]);
});

test.concurrent('an aborted run gives no further verdict', async () => {
  const interruption = new AbortController();
  const points: number[] = [];
  const run = verifyTypeServer({
    command: [process.execPath, toyServer, 'none'],
    signal: interruption.signal,
    onVerdict: ({ point }) => {
      points.push(point);
      interruption.abort(new Error('enough'));
    },
  });
  await expect(run).rejects.toThrow('enough');
  expect(points).toEqual([1]);
});
