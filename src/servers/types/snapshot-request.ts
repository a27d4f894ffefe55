// What all requests that name a snapshot have in common.
import type { Module } from '../../python/program/module.js';
import { ErrorCode, messageOf, ResponseError } from '../../runtime/transport/errors.js';
import { faultInParams, type Rule } from '../../tsp/model.js';
import type { SnapshotParams } from '../../tsp/protocol.js';
import type { Token } from '../scheduler.js';
import type { Session, Work } from '../session.js';

export type RequestHandler = (params: unknown, token: Token) => unknown;

export interface SnapshotRequest<Params> {
  readonly params: Params;
  /** `Session.run`, which fails with ServerCancelled as soon as the request's snapshot is stale. */
  run<Result>(uri: string, work: Work<Result>): Result | Promise<Result>;
}

/** An entry for the table of requests. `answer` is called only with params that fit `model` and a current snapshot. */
export function snapshotRequest<Params extends SnapshotParams>(
  session: Session,
  method: string,
  model: Rule,
  answer: (request: SnapshotRequest<Params>) => unknown,
): [string, RequestHandler] {
  const handler: RequestHandler = (unchecked, token) => {
    checkParams(method, model, unchecked);
    const params = unchecked as Params;
    const checkSnapshot = (): void => {
      if (params.snapshot === session.snapshot) return;
      const message = `${method}: snapshot ${params.snapshot} is stale; the current one is ${session.snapshot}`;
      throw new ResponseError(ErrorCode.ServerCancelled, message);
    };
    const run: SnapshotRequest<Params>['run'] = (uri, work) =>
      session.run(token, session.uris.pathOf(uri), (analysis) => {
        checkSnapshot();
        const result = work(analysis);
        checkReadable(session, analysis.module);
        return result;
      });
    return session.whenSettled(() => {
      checkSnapshot();
      return answer({ params, run });
    });
  };
  return [method, handler];
}

/** To the engine, a file that is too large or is closed to us is empty. An answer of null would hide the reason. */
function checkReadable({ workspace }: Session, module: Module): void {
  if (!module.hasText || module.text !== '' || workspace.kindOf(module.path) !== 'file') return;
  try {
    workspace.readText(module.path);
  } catch (error) {
    throw new ResponseError(ErrorCode.RequestFailed, messageOf(error));
  }
}

export function checkParams(method: string, model: Rule, params: unknown): void {
  const fault = faultInParams(model, params);
  if (fault) throw new ResponseError(ErrorCode.InvalidParams, `${method}: ${fault}`);
}
