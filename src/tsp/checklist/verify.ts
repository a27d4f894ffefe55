// Runs TSP's ten-point compatibility checklist against a server.
import { TypeServerError } from '../channel.js';
import { advertisedConnectionsWork, extraConnectionsAreReadOnly } from './connections.js';
import { importsResolve, payloadsFit, positionsAreUtf16, typesAreWellFormed, versionIsSupported } from './payloads.js';
import { changesMoveSnapshot, snapshotsNeverFall, staleSnapshotsAreRefused } from './snapshots.js';
import { Failure, NotApplicable, Trial, type TrialOptions } from './trial.js';

export interface VerifyOptions extends TrialOptions {
  /** Called as each point is decided. */
  onVerdict?: (verdict: Verdict) => void;
  /** Aborting stops the server, removes the temporary project, and rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface Verdict {
  /** From 1 to 10. */
  point: number;
  title: string;
  /** A point is skipped when it concerns an optional part of TSP that the server does not offer. */
  outcome: 'passed' | 'failed' | 'skipped';
  /** Why it failed or was skipped. */
  reason?: string;
}

const CHECKLIST: readonly [title: string, test: (trial: Trial) => Promise<void>][] = [
  ['The version is one that the client supports', versionIsSupported],
  ["Every payload fits the protocol's model", payloadsFit],
  ['Snapshots are never negative and never fall', snapshotsNeverFall],
  ['Changes that alter an answer move the snapshot', changesMoveSnapshot],
  ['A stale snapshot gives an error that invites a retry', staleSnapshotsAreRefused],
  ['Positions count from 0, in UTF-16', positionsAreUtf16],
  ['Import resolution gives a document URI or nothing', importsResolve],
  ['The type queries give well-formed types or nothing', typesAreWellFormed],
  ['Extra connections are advertised only if they can be served', advertisedConnectionsWork],
  ['An extra connection takes the read-only requests and refuses the rest', extraConnectionsAreReadOnly],
];

/** Gives a verdict on each point. Throws a `TypeServerError` if the server cannot be started. */
export async function verifyTypeServer(options: VerifyOptions): Promise<Verdict[]> {
  const verdicts: Verdict[] = [];
  let trial: Trial | undefined;
  const abort = (): void => void trial?.server.stop();
  options.signal?.addEventListener('abort', abort);
  try {
    for (const [title, test] of CHECKLIST) {
      trial ??= await Trial.start(options);
      options.signal?.throwIfAborted();
      const verdict = { point: verdicts.length + 1, title, ...(await judge(test(trial))) };
      options.signal?.throwIfAborted();
      verdicts.push(verdict);
      options.onVerdict?.(verdict);
      if (verdict.outcome !== 'failed') continue;
      // Whatever went wrong must not count against the next point.
      await trial.end();
      trial = undefined;
    }
    return verdicts;
  } finally {
    options.signal?.removeEventListener('abort', abort);
    await trial?.end();
  }
}

async function judge(test: Promise<void>): Promise<Pick<Verdict, 'outcome' | 'reason'>> {
  try {
    await test;
    return { outcome: 'passed' };
  } catch (error) {
    if (error instanceof NotApplicable) return { outcome: 'skipped', reason: error.message };
    if (error instanceof Failure || error instanceof TypeServerError)
      return { outcome: 'failed', reason: error.message };
    throw error;
  }
}
