// Shares files among threads. Each has an engine of its own, and answers do not depend on what it checked before.
import { availableParallelism } from 'node:os';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Worker } from 'node:worker_threads';
import { MemoryAllowance } from '../../python/check/memory.js';
import type { Workspace } from '../../python/workspace/workspace.js';
import { openWorkspace, type WorkspaceFlags } from '../open-workspace.js';
import { startWorker } from '../workers.js';
import { FileChecker, type Finding, findingOfFailure } from './findings.js';

export interface Plan extends WorkspaceFlags {
  readonly namedPaths: readonly string[];
  readonly files: readonly string[];
}

interface Share extends Plan {
  /** Shared by all threads: for each file, the number of the one that has taken it. */
  readonly taken: Int32Array;
  /** Counts from 1. */
  readonly thread: number;
  readonly threads: number;
  readonly first: number;
}

type Checked = readonly [index: number, findings: Finding[]];

/** A thread must warm up and infer all that its files import, which fewer files do not repay. */
const FILES_WORTH_A_THREAD = 150;
/** Each has its own copy of all that, and more could take a million lines past 2 GB. */
const MOST_THREADS_UNASKED = 4;

/** The findings of all files, in the order of `plan.files`. */
export async function checkInThreads(
  workspace: Workspace,
  plan: Plan,
  threads: number | undefined,
  onFile: () => void,
): Promise<Finding[]> {
  const total = plan.files.length;
  const affordable = Math.min(availableParallelism(), MOST_THREADS_UNASKED, Math.floor(total / FILES_WORTH_A_THREAD));
  const count = Math.max(1, Math.min(threads ?? affordable, total));
  const taken = new Int32Array(new SharedArrayBuffer(4 * total));
  const shareFor = (thread: number): Share => ({
    ...plan,
    taken,
    thread,
    threads: count,
    first: Math.floor((total * (thread - 1)) / count),
  });
  const workers = Array.from({ length: count - 1 }, (_, index) => startWorker('check', shareFor(index + 2)));

  const results = new Map<number, Finding[]>();
  try {
    await new Promise<void>((resolve, reject) => {
      const receive = ([index, findings]: Checked): void => {
        results.set(index, findings);
        onFile();
        if (results.size === total) resolve();
      };
      for (const [place, worker] of workers.entries()) {
        // The other threads take over the files that it had not come to.
        whenEnded(worker.on('message', receive), (cause) => {
          const lost = taken.findIndex((thread, index) => thread === place + 2 && !results.has(index));
          if (lost >= 0) receive([lost, [findingOfFailure(plan.files[lost]!, cause)]]);
        });
      }
      if (total === 0) resolve();
      checkHere(workspace, shareFor(1), receive).catch(reject);
    });
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
  return plan.files.flatMap((_, index) => results.get(index)!);
}

function whenEnded(worker: Worker, hear: (cause: Error) => void): void {
  let cause = new Error('The thread that was checking it ended');
  worker.on('error', (error) => {
    cause = error;
  });
  worker.on('exit', () => hear(cause));
}

export function checkAsWorker(): void {
  const { parentPort, workerData } = process.getBuiltinModule('node:worker_threads');
  const share: Share = workerData;
  const workspace = openWorkspace(share, share.namedPaths);
  for (const checked of checkShare(workspace, share)) parentPort!.postMessage(checked);
}

async function checkHere(workspace: Workspace, share: Share, receive: (checked: Checked) => void): Promise<void> {
  for (const checked of checkShare(workspace, share)) {
    receive(checked);
    await nextTurn();
  }
}

/** It goes forward through its own part, and then helps with the part before, from the far end. */
function* checkShare(workspace: Workspace, { files, taken, thread, threads, first }: Share): Generator<Checked> {
  const checker = new FileChecker(workspace, undefined, MemoryAllowance.among(threads));
  const take = (index: number): boolean => Atomics.compareExchange(taken, index, 0, thread) === 0;
  for (let index = first; index < files.length && take(index); index++) yield [index, checker.check(files[index]!)];
  for (let step = 1; step <= files.length; step++) {
    const index = (first - step + files.length) % files.length;
    if (take(index)) yield [index, checker.check(files[index]!)];
  }
}
