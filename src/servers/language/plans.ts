// Runs the plan of an edit, a file at a turn.
import type { WorkDoneProgressParams } from 'vscode-languageserver-protocol';
import type { Outcome } from '../../python/edit/change.js';
import type { Codebase, Plan } from '../../python/edit/plan.js';
import { ErrorCode, ResponseError } from '../../runtime/transport/errors.js';
import { runInTurns } from '../plans.js';
import type { Token } from '../scheduler.js';
import { codebaseAround, SearchProgress, visitFiles } from './search.js';
import type { Service } from './service.js';

export interface Errand {
  readonly title: string;
  readonly token: Token;
  readonly params: WorkDoneProgressParams;
  /** The file from which it was asked. */
  readonly path: string;
  /** Of the state in which it was asked. */
  readonly snapshot: number;
}

export async function runPlan(
  service: Service,
  errand: Errand,
  planFor: (codebase: Codebase) => Plan,
): Promise<Outcome> {
  const { title, token, path, snapshot } = errand;
  const progress = new SearchProgress(service, title, errand.params);
  return runInTurns(
    service.session,
    codebaseAround(service, path),
    planFor,
    (paths, work) => visitFiles(service, token, paths, progress, (file) => [work(file)]),
    snapshot,
  ).finally(() => progress.end());
}

/** Edits to a file that changed unannounced would land in the wrong places, and many editors watch no files. */
export function lookAtDisk({ session }: Service): void {
  session.apply({ kind: 'disk', uris: undefined });
}

export function refusal(reason: string): ResponseError {
  return new ResponseError(ErrorCode.RequestFailed, reason);
}
