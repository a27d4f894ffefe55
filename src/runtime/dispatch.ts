// The way of a message from the connection to the servers, once the lifecycle has let it through.
import type {
  CancellationToken,
  PartialResultParams,
  SetTraceParams,
  WorkDoneProgressCancelParams,
} from 'vscode-languageserver-protocol';
import type { PositionConverter } from './documents/position-converter.js';
import { synchronizationSteps } from './documents/synchronization.js';
import { refreshSettings, registerForSettings } from './initialization.js';
import { checkRequestParams, unwrapParams } from './routing/params.js';
import { sealedRequests } from './secrets/sealed-requests.js';
import type { Session } from './session.js';
import { Cancellation } from './transport/cancellation.js';
import { isResponseError } from './transport/errors.js';
import { isThenable, whenReady } from './transport/scheduling.js';

const FILTER_CONTEXT_COMMANDS = 'aws/chat/filterContextCommands';

export class Dispatch {
  private readonly seals: ReturnType<typeof sealedRequests>;
  private readonly steps: ReturnType<typeof synchronizationSteps>;

  constructor(private readonly session: Session) {
    this.seals = sealedRequests(session.cipher, session.secrets);
    this.steps = synchronizationSteps(session.documents, session.folders);
  }

  request(method: string, wireParams: unknown, token: CancellationToken): unknown {
    return this.session.requestLog.follow(method, wireParams, () => this.answer(method, wireParams, token));
  }

  private answer(method: string, wireParams: unknown, token: CancellationToken): unknown {
    const { cipher, credentials, router } = this.session;
    const params = unwrapParams(method, wireParams);
    if (method === 'aws/credentials/iam/update') return credentials.update('iam', params);
    if (method === 'aws/credentials/token/update') return credentials.update('bearer', params);

    const seal = router.handles(method) && this.seals.get(method);
    const outcome = seal
      ? seal(params, (clear) => this.serve(method, clear, token))
      : this.serve(method, params, token);
    // Progress that is still being encrypted must not arrive after the reply.
    return cipher ? Promise.resolve(outcome).finally(() => cipher.flushed()) : outcome;
  }

  notification(method: string, wireParams: unknown): unknown {
    const { credentials, positions, progress, router } = this.session;
    const params = unwrapParams(method, wireParams);
    const step = this.steps.get(method);
    if (step) return step(params, (applied) => router.notify(method, applied));

    if (method === 'aws/credentials/iam/delete') return credentials.delete('iam');
    if (method === 'aws/credentials/token/delete') return credentials.delete('bearer');
    if (method === FILTER_CONTEXT_COMMANDS && router.handles(method)) return this.filterContextCommands(params);
    if (method === '$/setTrace') this.session.requestLog.setLevel((params as SetTraceParams | undefined)?.value);
    if (method === 'initialized') registerForSettings(this.session);
    if (method === 'workspace/didChangeConfiguration') refreshSettings(this.session, params);
    if (method === 'window/workDoneProgress/cancel') progress.cancel((params as WorkDoneProgressCancelParams)?.token);
    return router.notify(method, positions ? positions.fromClient(method, params) : params);
  }

  private serve(method: string, params: unknown, token: CancellationToken): unknown {
    const { positions, router } = this.session;
    if (router.serves(method)) checkRequestParams(method, params);
    return positions ? this.serveConverted(positions, method, params, token) : router.request(method, params, token);
  }

  private serveConverted(
    positions: PositionConverter,
    method: string,
    params: unknown,
    token: CancellationToken,
  ): unknown {
    const { progress, router } = this.session;
    const subject = positions.subjectOf(method, params);
    const toClient = (result: unknown): unknown =>
      isResponseError(result) ? result : positions.toClient(method, result, subject);
    const partialResultToken = (params as PartialResultParams | undefined)?.partialResultToken;
    const forget = (): void => void progress.converters.delete(partialResultToken);

    if (partialResultToken !== undefined) progress.converters.set(partialResultToken, toClient);
    let outcome: unknown;
    try {
      outcome = whenReady(router.request(method, positions.fromClient(method, params, subject), token), toClient);
      return outcome;
    } finally {
      if (isThenable(outcome)) outcome.then(forget, forget);
      else forget();
    }
  }

  /** Some clients send this request as a notification, and take the answer as one too. */
  private async filterContextCommands(params: unknown): Promise<void> {
    const result = await this.serve(FILTER_CONTEXT_COMMANDS, params, new Cancellation());
    if (isResponseError(result)) throw result;
    if (result) this.session.connection.sendNotification('aws/chat/sendContextCommands', result);
  }
}
