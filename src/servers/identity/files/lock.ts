// A lock on a file that other processes respect: the directory `FILE.lock`.

import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { followLinks } from '../../../node/atomic-files.js';
import { systemCodeOf } from '../../../node/system-error.js';
import { pause } from '../waiting.js';

/** A holder touches its lock every second, so one this old was left by a process that died. */
const ABANDONED_AFTER_MS = 10_000;
/** Longer than a holder can spend on a call to the service. */
const GIVE_UP_AFTER_MS = 45_000;

export async function withLock<T>(path: string, work: () => Promise<T>): Promise<T> {
  const target = await followLinks(path);
  await mkdir(dirname(target), { recursive: true, mode: 0o700 });
  const release = await acquire(target);
  try {
    return await work();
  } finally {
    // A lock that cannot be removed is soon taken for abandoned; the work's outcome is what matters.
    await release().catch(() => {});
  }
}

async function acquire(path: string): Promise<() => Promise<void>> {
  const { default: lockfile } = await import('proper-lockfile');
  const deadline = performance.now() + GIVE_UP_AFTER_MS;
  // By default a lock lost while the machine slept would crash the process. Writers check the content instead.
  const options = { realpath: false, stale: ABANDONED_AFTER_MS, update: 1000, onCompromised: (): void => {} };
  for (;;) {
    try {
      return await lockfile.lock(path, options);
    } catch (error) {
      if (systemCodeOf(error) !== 'ELOCKED') throw error;
      if (performance.now() > deadline) throw new Error(`another process holds ${path}.lock`);
      await pause(10 + Math.random() * 40);
    }
  }
}
