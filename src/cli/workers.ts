// Worker threads. Each runs the executable again, so that there is one bundle to build, ship and cache.
import type { Worker } from 'node:worker_threads';

const JOBS = {
  check: async (): Promise<void> => (await import('./check/threads.js')).checkAsWorker(),
  replica: async (): Promise<void> => (await import('../servers/node/replica.js')).serveAsReplica(),
};

export type WorkerJob = keyof typeof JOBS;

const WORKER_FLAG = '--worker';
/** Node 20's default. Node 24's is four times that, for each thread, and makes the engine no quicker. */
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 48 };

export function startWorker(job: WorkerJob, workerData: unknown): Worker {
  const { Worker } = process.getBuiltinModule('node:worker_threads');
  return new Worker(process.argv[1]!, { argv: [WORKER_FLAG, job], workerData, resourceLimits: RESOURCE_LIMITS });
}

/** Whether this thread was started by `startWorker`. */
export function isWorker(argv: readonly string[]): boolean {
  return argv[0] === WORKER_FLAG && !process.getBuiltinModule('node:worker_threads').isMainThread;
}

export function runWorker(argv: readonly string[]): Promise<void> {
  return JOBS[argv[1] as WorkerJob]();
}
