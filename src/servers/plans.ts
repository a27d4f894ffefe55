// Runs the plan of an edit on a session, whose other work goes on between its files.
import type { Outcome } from '../python/edit/change.js';
import { advance, type Codebase, type Plan, settled, type Visit } from '../python/edit/plan.js';
import { ErrorCode, ResponseError } from '../runtime/transport/errors.js';
import type { Session } from './session.js';

/** `snapshot` is that of the state in which the edit was asked for. */
export async function runInTurns(
  session: Session,
  codebase: Codebase,
  planFor: (codebase: Codebase) => Plan,
  visit: (paths: Visit['paths'], work: Visit['work']) => Promise<ReturnType<Visit['work']>[]>,
  snapshot = session.snapshot,
): Promise<Outcome> {
  const plan = planFor(codebase);
  let step = advance(plan);
  while ('paths' in step) {
    const found = await visit(step.paths, step.work);
    // The files are read one after another, and edits from two states of them would not fit together.
    if (session.snapshot !== snapshot)
      throw new ResponseError(ErrorCode.ContentModified, 'The code changed while the edit was being worked out');
    step = advance(plan, found);
  }
  return step.kind === 'change' ? settled(codebase, step) : step;
}
