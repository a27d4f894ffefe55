// Runs the plan of an edit, a file at a turn.
import type { WorkDoneProgressParams } from 'vscode-languageserver-protocol';
import type { Outcome } from '../../python/edit/change.js';
import { advance, type Codebase, type Plan, settled } from '../../python/edit/plan.js';
import { ErrorCode, ResponseError } from '../../runtime/transport/errors.js';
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
  const codebase = codebaseAround(service, path);
  const plan = planFor(codebase);
  const progress = new SearchProgress(service, title, errand.params);
  try {
    let step = advance(plan);
    while ('paths' in step) {
      const { paths, work } = step;
      const found = await visitFiles(service, token, paths, progress, (file) => [work(file)]);
      // The files are read one after another, and edits from two states of them would not fit together.
      if (service.session.snapshot !== snapshot)
        throw new ResponseError(ErrorCode.ContentModified, 'The code changed while the edit was being worked out');
      step = advance(plan, found);
    }
    return step.kind === 'change' ? settled(codebase, step) : step;
  } finally {
    progress.end();
  }
}

/** Edits to a file that changed unannounced would land in the wrong places, and many editors watch no files. */
export function lookAtDisk({ session }: Service): void {
  session.apply({ kind: 'disk', uris: undefined });
}

export function refusal(reason: string): ResponseError {
  return new ResponseError(ErrorCode.RequestFailed, reason);
}
