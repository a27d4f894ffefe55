// One end of a JSON-RPC conversation: messages take effect in order, and each request gets one reply.
import type { CancellationToken } from 'vscode-languageserver-protocol';
import { Cancellation } from './cancellation.js';
import { type Channel, isRecord, type Message, type RequestId } from './channel.js';
import { type Envelope, readEnvelope } from './envelope.js';
import { ErrorCode, isResponseError, ResponseError, toWireError } from './errors.js';
import { isThenable, nextTurn } from './scheduling.js';

export interface Dispatcher {
  /** Returns the result or a promise of it. A `ResponseError`, thrown or returned, fails the request. */
  request(method: string, params: unknown, token: CancellationToken): unknown;
  notification(method: string, params: unknown): unknown;
  /** A handler threw something other than a `ResponseError`, or a notification's handler threw at all. */
  failed?(method: string, error: unknown): void;
  /** The input is over, and all of it has been dispatched. `refusal` says what was wrong with it, if anything. */
  ended?(refusal?: string): void;
}

interface AwaitedReply {
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

type Queued = Envelope & { cancellation?: Cancellation };

/**
 * Synchronous handlers run back to back. After an asynchronous one, messages that could overtake it wait for a turn
 * of the event loop: `await getTextDocument(uri)` in a request must not see the edit that follows the request.
 */
type Barrier = 'none' | 'notifications' | 'all';

/** How long a hold may outlast the input. */
const LAST_HOLD_MILLISECONDS = 5000;

export class Connection {
  private queue: Queued[] = [];
  private position = 0;
  private barrier: Barrier = 'none';
  private holds = 0;
  private draining = false;
  private readonly unanswered = new Map<RequestId, Cancellation>();
  private readonly running = new Set<PromiseLike<unknown>>();
  private readonly awaited = new Map<unknown, AwaitedReply>();
  private nextId = 0;
  private inputEnded = false;
  private closed = false;
  private announceEnd: (() => void) | undefined;

  constructor(
    private readonly channel: Channel,
    private readonly dispatcher: Dispatcher,
  ) {}

  listen(): this {
    this.channel.listen({ receive: (values) => this.receive(values), end: (refusal) => this.end(refusal) });
    return this;
  }

  sendRequest<Result = unknown>(method: string, params?: unknown, token?: CancellationToken): Promise<Result> {
    if (this.inputEnded || this.closed) return Promise.reject(connectionClosed());
    const id = this.nextId++;
    const reply = new Promise<unknown>((resolve, reject) => {
      this.channel.send({ jsonrpc: '2.0', id, method, params });
      this.awaited.set(id, { resolve, reject });
    }) as Promise<Result>;
    const subscription = token?.onCancellationRequested(() => this.sendNotification('$/cancelRequest', { id }));
    return subscription ? reply.finally(() => subscription.dispose()) : reply;
  }

  sendNotification(method: string, params?: unknown): void {
    this.send({ jsonrpc: '2.0', method, params });
  }

  /** Keeps requests and notifications waiting until `work` ends. Responses still get through. */
  holdUntil(work: PromiseLike<unknown>): void {
    this.holds++;
    const release = async (): Promise<void> => {
      await nextTurn();
      this.holds--;
      this.drain();
    };
    work.then(release, release);
  }

  /** Resolves when every request dispatched so far has its reply. */
  async settled(): Promise<void> {
    await Promise.all(this.running);
  }

  /** Cancels the handlers that are still running, and resolves when everything sent has left. */
  close(): Promise<void> {
    this.closed = true;
    for (const id of this.unanswered.keys()) this.cancel(id);
    this.abandonAwaited();
    return this.channel.close();
  }

  private receive(values: readonly unknown[]): void {
    for (const value of values) {
      const envelope: Queued = readEnvelope(value);
      if (envelope.kind === 'request') {
        envelope.cancellation = new Cancellation();
        this.unanswered.set(envelope.id, envelope.cancellation);
      }
      // A cancellation jumps the queue, so that a request still waiting there starts with its token set.
      if (envelope.kind === 'notification' && envelope.method === '$/cancelRequest') {
        if (isRecord(envelope.params)) this.cancel(envelope.params.id as RequestId);
      } else if (envelope.kind === 'response' && this.holds > 0) this.settle(envelope.message);
      else this.queue.push(envelope);
    }
    this.drain();
  }

  private end(refusal?: string): void {
    if (this.inputEnded) return;
    this.inputEnded = true;
    if (refusal) this.send({ jsonrpc: '2.0', id: null, error: { code: ErrorCode.ParseError, message: refusal } });
    // What holds the queue may be waiting for a reply that cannot come, or may never end.
    if (this.holds > 0) this.abandonAwaited();
    const giveUp = setTimeout(() => this.holds > 0 && this.finishQueue(), LAST_HOLD_MILLISECONDS);
    this.announceEnd = () => {
      clearTimeout(giveUp);
      this.abandonAwaited();
      this.dispatcher.ended?.(refusal);
    };
    this.drain();
  }

  private drain(): void {
    if (this.draining) return;
    this.draining = true;
    while (this.position < this.queue.length && this.holds === 0 && !this.closed) {
      const next = this.queue[this.position]!;
      if (this.barrier === 'all' || (this.barrier === 'notifications' && next.kind === 'notification')) {
        void nextTurn().then(() => this.resume());
        return;
      }
      this.position++;
      this.dispatch(next);
    }
    this.draining = false;
    if (this.position === this.queue.length) this.finishQueue();
  }

  private resume(): void {
    this.barrier = 'none';
    this.draining = false;
    this.drain();
  }

  private finishQueue(): void {
    this.queue = [];
    this.position = 0;
    // Promise callbacks run before the next input is read.
    this.barrier = 'none';
    const announceEnd = this.announceEnd;
    this.announceEnd = undefined;
    announceEnd?.();
  }

  private dispatch(envelope: Queued): void {
    if (envelope.kind === 'request') this.answer(envelope.id, envelope.method, envelope.params, envelope.cancellation!);
    else if (envelope.kind === 'notification') this.deliver(envelope.method, envelope.params);
    else if (envelope.kind === 'response') this.settle(envelope.message);
    else this.send({ jsonrpc: '2.0', id: envelope.id, error: envelope.error });
  }

  private answer(id: RequestId, method: string, params: unknown, token: Cancellation): void {
    let outcome: unknown;
    try {
      outcome = this.dispatcher.request(method, params, token);
    } catch (error) {
      this.fail(id, method, error);
      return;
    }
    if (!isThenable(outcome)) {
      this.reply(id, method, outcome);
      return;
    }
    this.barrier = 'notifications';
    const running: PromiseLike<unknown> = outcome.then(
      (result) => {
        this.running.delete(running);
        this.reply(id, method, result);
      },
      (error) => {
        this.running.delete(running);
        this.fail(id, method, error);
      },
    );
    this.running.add(running);
  }

  private reply(id: RequestId, method: string, result: unknown): void {
    this.unanswered.delete(id);
    try {
      if (isResponseError(result)) throw result;
      this.send({ jsonrpc: '2.0', id, result: result ?? null });
    } catch (error) {
      this.fail(id, method, error);
    }
  }

  private fail(id: RequestId, method: string, cause: unknown): void {
    this.unanswered.delete(id);
    if (!isResponseError(cause)) this.dispatcher.failed?.(method, cause);
    const error = toWireError(method, cause);
    try {
      this.send({ jsonrpc: '2.0', id, error });
    } catch {
      // `data` cannot be serialised.
      this.send({ jsonrpc: '2.0', id, error: { code: error.code, message: error.message } });
    }
  }

  private deliver(method: string, params: unknown): void {
    try {
      const outcome = this.dispatcher.notification(method, params);
      if (!isThenable(outcome)) return;
      this.barrier = 'all';
      outcome.then(undefined, (error) => this.dispatcher.failed?.(method, error));
    } catch (error) {
      this.dispatcher.failed?.(method, error);
    }
  }

  private settle({ id, result, error }: Message): void {
    const awaited = this.awaited.get(id);
    if (!awaited) return;
    this.awaited.delete(id);
    this.barrier = 'all';
    if (error) awaited.reject(new ResponseError(error.code ?? ErrorCode.InternalError, error.message, error.data));
    else awaited.resolve(result);
  }

  private cancel(id: RequestId): void {
    for (const error of this.unanswered.get(id)?.cancel() ?? []) this.dispatcher.failed?.('$/cancelRequest', error);
  }

  private abandonAwaited(): void {
    for (const { reject } of this.awaited.values()) reject(connectionClosed());
    this.awaited.clear();
  }

  private send(message: Message): void {
    if (!this.closed) this.channel.send(message);
  }
}

function connectionClosed(): ResponseError {
  return new ResponseError(ErrorCode.ConnectionInactive, 'The connection is closed');
}
