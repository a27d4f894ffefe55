// Shares files among threads. Each has an engine of its own, and answers do not depend on what it checked before.

import { availableParallelism } from 'node:os';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Worker } from 'node:worker_threads';
import { type Entries, Journal } from '../../node/journal.js';
import { MemoryAllowance } from '../../python/check/memory.js';
import { absorbGraph, restoreGraph, type StoredGraph, storeGraph } from '../../python/program/stored-graph.js';
import type { Project } from '../../python/workspace/project.js';
import type { Workspace } from '../../python/workspace/workspace.js';
import { tuneForCheck } from '../compiler-flags.js';
import { openWorkspace, type WorkspaceFlags } from '../open-workspace.js';
import { startWorker } from '../workers.js';
import { type Checked, FileChecker, findingOfFailure } from './findings.js';

export interface Plan extends WorkspaceFlags {
  readonly namedPaths: readonly string[];
  readonly files: readonly string[];
}

export interface Job {
  /** How many the user asked for. */
  readonly threads: number | undefined;
  /** What there is to do, counted in bytes of source that was never checked. */
  readonly work: number;
  /** Those whose graphs the threads start from, and add to. */
  readonly projects: readonly Project[];
  /** The main thread's, to which the others add theirs. */
  readonly journal?: Journal | undefined;
  onFile(): void;
}

/** The graph of the project that owns a file. */
type Graphs = readonly (readonly [file: string, graph: StoredGraph])[];

interface Share extends Plan {
  /** Shared by all threads: for each file, the number of the one that has taken it. */
  readonly taken: Int32Array;
  /** Counts from 1. */
  readonly thread: number;
  readonly threads: number;
  readonly first: number;
  readonly graphs: Graphs;
  readonly keepsJournal: boolean;
  readonly work: number;
}

type Message =
  | { readonly index: number; readonly checked: Checked }
  | { readonly graphs: Graphs; readonly entries: Entries | undefined };

/** A thread must warm up and infer all that its files import, which less source does not repay. */
const BYTES_WORTH_A_THREAD = 1_200_000;
/** Each has its own copy of all that, and more could take a million lines past 2 GB. */
const MOST_THREADS_UNASKED = 4;

/** The outcome for each file. */
export async function checkInThreads(workspace: Workspace, plan: Plan, job: Job): Promise<Map<string, Checked>> {
  const { files } = plan;
  const affordable = Math.min(
    availableParallelism(),
    MOST_THREADS_UNASKED,
    Math.floor(job.work / BYTES_WORTH_A_THREAD),
  );
  const count = Math.max(1, Math.min(job.threads ?? affordable, files.length));
  tuneForCheck(job.work);
  const taken = new Int32Array(new SharedArrayBuffer(4 * files.length));
  const graphs = count > 1 ? graphsOf(workspace, files, job.projects) : [];
  const shareFor = (thread: number): Share => ({
    ...plan,
    taken,
    thread,
    threads: count,
    first: Math.floor((files.length * (thread - 1)) / count),
    graphs,
    keepsJournal: job.journal !== undefined,
    work: job.work,
  });

  const results = new Map<string, Checked>();
  const gathered: Graphs[] = [];
  const receive = (message: Message): void => {
    if ('graphs' in message) {
      gathered.push(message.graphs);
      job.journal?.add(message.entries);
    } else {
      results.set(files[message.index]!, message.checked);
      job.onFile();
    }
  };
  const workers = Array.from({ length: count - 1 }, (_, index) => startWorker('check', shareFor(index + 2)));
  const endings = workers.map(async (worker, place) => {
    let hasReported = false;
    worker.on('message', (message: Message) => {
      hasReported ||= 'graphs' in message;
      receive(message);
    });
    const cause = await whenEnded(worker);
    if (!hasReported && taken.includes(place + 2)) job.journal?.add(undefined);
    // The other threads take over the files that it had not come to.
    const index = taken.findIndex((thread, file) => thread === place + 2 && !results.has(files[file]!));
    if (index >= 0) receive({ index, checked: { findings: [findingOfFailure(files[index]!, cause)], notices: [] } });
  });
  try {
    for (const message of checkShare(workspace, shareFor(1))) {
      receive(message);
      if (count > 1 || process.stderr.isTTY) await nextTurn();
    }
    // One that has taken no file may still be starting.
    for (const [place, worker] of workers.entries()) if (!taken.includes(place + 2)) void worker.terminate();
    await Promise.all(endings);
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
  for (const [file, graph] of gathered.flat()) absorbGraph(workspace.projectOf(file).engine, graph);
  return results;
}

function graphsOf(workspace: Workspace, files: readonly string[], projects: readonly Project[]): Graphs {
  const owned = new Map(files.map((file) => [workspace.projectOf(file), file]));
  return projects
    .filter((project) => owned.has(project))
    .map((project) => [owned.get(project)!, storeGraph(project.engine)]);
}

/** Gives the cause, should the thread have left a file unchecked. */
function whenEnded(worker: Worker): Promise<Error> {
  let cause = new Error('The thread that was checking it ended');
  worker.on('error', (error) => {
    cause = error;
  });
  return new Promise((resolve) => worker.on('exit', () => resolve(cause)));
}

export function checkAsWorker(): void {
  const { parentPort, workerData } = process.getBuiltinModule('node:worker_threads');
  const share: Share = workerData;
  tuneForCheck(share.work);
  const journal = share.keepsJournal ? new Journal() : undefined;
  const workspace = openWorkspace(share, share.namedPaths, journal);
  for (const [file, graph] of share.graphs) restoreGraph(workspace.projectOf(file).engine, graph);
  for (const message of checkShare(workspace, share)) parentPort!.postMessage(message);
  parentPort!.postMessage({
    graphs: share.graphs.map(([file]) => [file, storeGraph(workspace.projectOf(file).engine)]),
    entries: journal?.entries,
  });
}

/** It goes forward through its own part, and then helps with the part before, from the far end. */
function* checkShare(workspace: Workspace, { files, taken, thread, threads, first }: Share): Generator<Message> {
  const checker = new FileChecker(workspace, MemoryAllowance.among(threads));
  const take = (index: number): boolean => Atomics.compareExchange(taken, index, 0, thread) === 0;
  for (let index = first; index < files.length && take(index); index++)
    yield { index, checked: checker.check(files[index]!) };
  for (let step = 1; step <= files.length; step++) {
    const index = (first - step + files.length) % files.length;
    if (take(index)) yield { index, checked: checker.check(files[index]!) };
  }
}
