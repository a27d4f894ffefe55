// Shares one thread among requests. The engine is synchronous, so long work is cut into slices, and between slices
// the event loop turns: cancellations are read, and cheap requests overtake.
import type { Attempt } from '../python/program/query.js';
import { ErrorCode, ResponseError } from '../runtime/transport/errors.js';
import { nextTurn } from '../runtime/transport/scheduling.js';

export interface Token {
  readonly isCancellationRequested: boolean;
}

/** Does as much as it can until `shouldPause` says to stop. It is called again until it is done. */
export type Job<Result> = (shouldPause: () => boolean) => Attempt<Result>;

/** A pause throws away unfinished queries, so slices are as long as a waiting user would not notice. */
const SLICE_MS = 40;
const BACKGROUND_SLICE_MS = 8;
/** A client that has just asked is likely to ask again, so background work waits for this much quiet. */
const QUIET_MS = 10;
/** Watching for the next turn costs as much as a warm query, so this much quick work goes without. */
const UNTIMED_MS = 2;

interface Task {
  readonly token: Token | undefined;
  readonly job: Job<unknown>;
  slice: number;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

export class Scheduler {
  #unstarted: Task[] = [];
  readonly #paused: Task[] = [];
  readonly #background: Task[] = [];
  /** When work began in this turn of the event loop. While it is set, a next turn is on its way. */
  #turnStart: number | undefined;
  #untimedMs = 0;
  #lastForeground = Number.NEGATIVE_INFINITY;
  #quietTimer: ReturnType<typeof setTimeout> | undefined;

  /** Whether a request has been begun and is not yet answered. */
  get hasPausedWork(): boolean {
    return this.#paused.length > 0;
  }

  /** Gives the result at once if one slice is enough, which is the usual case. */
  run<Result>(token: Token | undefined, job: Job<Result>): Result | Promise<Result> {
    const now = performance.now();
    this.#lastForeground = now;
    const isTurnOver = now - (this.#turnStart ?? now) > SLICE_MS;
    if (isTurnOver || this.#unstarted.length > 0) return enqueue(this.#unstarted, token, job, SLICE_MS);

    const outcome = attemptSlice(token, job, SLICE_MS);
    this.#untimedMs += performance.now() - now;
    if (outcome.kind === 'paused' || this.#untimedMs > UNTIMED_MS) this.#enterTurn(now);
    return outcome.kind === 'done' ? outcome.value : enqueue(this.#paused, token, job, nextSlice(SLICE_MS, outcome));
  }

  /** Runs only while nothing else wants to. */
  runInBackground<Result>(token: Token | undefined, job: Job<Result>): Promise<Result> {
    this.#enterTurn(performance.now());
    return enqueue(this.#background, token, job, BACKGROUND_SLICE_MS);
  }

  /** Cancels all that is waiting. */
  dispose(): void {
    clearTimeout(this.#quietTimer);
    for (const queue of [this.#unstarted, this.#paused, this.#background]) {
      for (const task of queue.splice(0)) task.reject(cancelled());
    }
  }

  #enterTurn(now: number): number {
    this.#untimedMs = 0;
    if (this.#turnStart === undefined) void nextTurn().then(() => this.#takeTurn());
    this.#turnStart ??= now;
    return this.#turnStart;
  }

  #takeTurn(): void {
    this.#turnStart = undefined;
    if (this.#unstarted.length > 0) this.#startWaitingTasks();
    else if (this.#paused.length > 0) this.#resume(this.#paused, 0);
    else if (this.#background.length > 0) this.#resumeWhenQuiet();
  }

  #startWaitingTasks(): void {
    const deadline = this.#enterTurn(performance.now()) + SLICE_MS;
    let started = 0;
    do advance(this.#unstarted[started++]!, this.#paused);
    while (started < this.#unstarted.length && performance.now() < deadline);
    this.#unstarted = this.#unstarted.slice(started);
    this.#lastForeground = performance.now();
  }

  #resumeWhenQuiet(): void {
    const wait = this.#lastForeground + QUIET_MS - performance.now();
    clearTimeout(this.#quietTimer);
    if (wait > 0) this.#quietTimer = setTimeout(() => this.#enterTurn(performance.now()), wait);
    else this.#resume(this.#background, UNTIMED_MS);
  }

  /** Tasks that end within `spareMs` share the turn, as the pulls of many files that have not changed do. */
  #resume(queue: Task[], spareMs: number): void {
    const deadline = performance.now() + spareMs;
    do advance(queue.shift()!, queue);
    while (queue.length > 0 && performance.now() < deadline);
    // The turn is counted from here, so that a request which arrived during the slice is started at once.
    this.#enterTurn(performance.now());
  }
}

function enqueue<Result>(queue: Task[], token: Token | undefined, job: Job<Result>, slice: number): Promise<Result> {
  return new Promise((resolve, reject) => queue.push({ token, job, slice, resolve, reject }));
}

/** Gives a task one slice. If that is not enough, it goes to the back of `queue`. */
function advance(task: Task, queue: Task[]): void {
  try {
    const outcome = attemptSlice(task.token, task.job, task.slice);
    if (outcome.kind === 'done') task.resolve(outcome.value);
    else queue.push({ ...task, slice: nextSlice(task.slice, outcome) });
  } catch (error) {
    task.reject(error);
  }
}

function attemptSlice<Result>(token: Token | undefined, job: Job<Result>, slice: number): Attempt<Result> {
  if (token?.isCancellationRequested) throw cancelled();
  const deadline = performance.now() + slice;
  return job(() => performance.now() > deadline);
}

/** Slices grow a little even with progress: the way back to where work stopped may take most of one. */
function nextSlice(slice: number, { madeProgress }: { madeProgress: boolean }): number {
  return madeProgress ? slice + 2 : slice * 2;
}

function cancelled(): ResponseError {
  return new ResponseError(ErrorCode.RequestCancelled, 'The request was cancelled');
}
