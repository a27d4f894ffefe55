// Waiting, in ways that work both in Node and in a browser.

export function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | null | undefined)?.then === 'function';
}

/** Applies `next` now if `value` is here already, so that a synchronous handler costs no tick. */
export function whenReady<T>(value: unknown, next: (value: unknown) => T): T | PromiseLike<T> {
  return isThenable(value) ? value.then(next) : next(value);
}

/** Resolves after pending promise callbacks have run and waiting input has been read. */
export function nextTurn(): Promise<void> {
  return new Promise((resolve) => (typeof setImmediate === 'function' ? setImmediate(resolve) : postTask(resolve)));
}

/** Browsers delay a chain of timers by 4 ms each, and messages not at all. */
function postTask(task: () => void): void {
  const { port1, port2 } = new MessageChannel();
  const run = (): void => {
    port1.close();
    task();
  };
  port1.addEventListener('message', run);
  port1.start();
  port2.postMessage(null);
}

/** Whether `work` ended in time. */
export function endsWithin(milliseconds: number, work: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, milliseconds, false);
    const done = (): void => {
      clearTimeout(timer);
      resolve(true);
    };
    work.then(done, done);
  });
}

/** Runs tasks one at a time, in the order given. */
export class TaskQueue {
  private last: Promise<unknown> = Promise.resolve();
  private unfinished = 0;

  get isIdle(): boolean {
    return this.unfinished === 0;
  }

  add<T>(task: () => T | PromiseLike<T>): Promise<T> {
    this.unfinished++;
    const result = this.last.then(task).finally(() => this.unfinished--);
    this.last = result.catch(() => {});
    return result;
  }
}
