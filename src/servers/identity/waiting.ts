// Waiting that can be abandoned, and that never keeps the process alive.
import { setTimeout as delay } from 'node:timers/promises';
import { IdentityError } from './errors.js';

/** The longest delay that a timer can hold; a longer one fires at once. */
const LONGEST_DELAY_MS = 2 ** 31 - 1;

export async function pause(milliseconds: number, signal?: AbortSignal): Promise<void> {
  try {
    await delay(Math.min(milliseconds, LONGEST_DELAY_MS), undefined, { ref: false, signal });
  } catch {
    throw signal?.reason;
  }
}

/** Settles as `work` does, or rejects with the signal's reason. The work itself goes on. */
export function unlessAborted<T>(signal: AbortSignal, work: PromiseLike<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort, { once: true });
    Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => signal.removeEventListener('abort', abort));
  });
}

/** Runs `work` with a signal that follows `signal`, and that aborts with `reason` after the given time. */
export async function withTimeLimit<T>(
  signal: AbortSignal,
  limit: { milliseconds: number; reason: Error },
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  signal.throwIfAborted();
  const limited = new AbortController();
  const follow = (): void => limited.abort(signal.reason);
  const timer = setTimeout(() => limited.abort(limit.reason), Math.min(limit.milliseconds, LONGEST_DELAY_MS)).unref();
  signal.addEventListener('abort', follow);
  try {
    return await work(limited.signal);
  } catch (error) {
    throw limited.signal.aborted ? limited.signal.reason : error;
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', follow);
  }
}

export function cancellation(): IdentityError {
  return new IdentityError('E_CANCELLED', 'The login was cancelled.');
}

/** Runs the tasks that share a key one at a time, in the order given. */
export class Turns {
  readonly #last = new Map<string, Promise<unknown>>();

  take<T>(key: string, task: () => Promise<T>): Promise<T> {
    const result = (this.#last.get(key) ?? Promise.resolve()).then(task);
    const finish = (): void => {
      if (this.#last.get(key) === finished) this.#last.delete(key);
    };
    const finished = result.then(finish, finish);
    this.#last.set(key, finished);
    return result;
  }
}
