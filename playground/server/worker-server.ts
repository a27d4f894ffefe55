// Typewell's worker as a transport for CodeMirror's client. A worker that dies or hangs is replaced.
import type { Transport } from '@codemirror/lsp-client';
import { ErrorCode, Method } from '../../src/tsp/protocol.js';

export interface Message {
  readonly jsonrpc: '2.0';
  readonly id?: number | string;
  readonly method?: string;
  readonly params?: unknown;
  readonly result?: unknown;
  readonly error?: { readonly code: number; readonly message: string };
}

export type Direction = 'sent' | 'received';

export interface ServerEvents {
  onMessage(direction: Direction, message: Message): void;
  /** A new worker knows nothing, so the client must connect again. */
  onRestart(): void;
  /** Workers keep dying, and no more are started until `restart` is called. */
  onFailure(): void;
}

/** A worker can end without an event. One that owes an answer and stays silent is pinged, and then given up. */
const WATCH_MS = 1000;
const SILENCES_BEFORE_PING = 2;
const SILENCES_BEFORE_DEATH = 10;
const PING: Message = { jsonrpc: '2.0', id: 'ping', method: Method.getSupportedProtocolVersion };

const MAX_DEATHS = 3;
const DEATHS_COUNT_FOR_MS = 60_000;

/** These only say that the question is out of date, but the client would report them as failures. */
const OUTDATED: readonly number[] = [ErrorCode.RequestCancelled, ErrorCode.ContentModified, ErrorCode.ServerCancelled];
/** For these, no answer would mean that nothing needs to be edited. */
const EDITING: readonly unknown[] = ['textDocument/rename', 'workspace/willRenameFiles'];

export class WorkerServer implements Transport {
  readonly #handlers = new Set<(message: string) => void>();
  /** The method of each request that awaits its answer. */
  readonly #unanswered = new Map<Message['id'], string>();
  /** Who waits for the answer to each of `request`. */
  readonly #askers = new Map<Message['id'], (response: Message) => void>();
  #requests = 0;
  #worker: Worker | undefined;
  #deaths: number[] = [];
  /** Undefined while the worker's script is loading, which may take any time. */
  #silences: number | undefined;

  constructor(private readonly events: ServerEvents) {
    this.#start();
    setInterval(() => this.#watch(), WATCH_MS);
  }

  send(json: string): void {
    this.#post(JSON.parse(json));
  }

  /** Past the client, whose JSON has no room for bytes. Gives null if the worker ends first. */
  async request<Result>(method: string, params: object): Promise<Result | null> {
    const id = `page-${++this.#requests}`;
    const response = new Promise<Message>((resolve) => this.#askers.set(id, resolve));
    this.#post({ jsonrpc: '2.0', id, method, params });
    const { result, error } = await response;
    this.#askers.delete(id);
    if (error) throw new Error(error.message);
    return result as Result | null;
  }

  subscribe(handler: (message: string) => void): void {
    this.#handlers.add(handler);
  }

  unsubscribe(handler: (message: string) => void): void {
    this.#handlers.delete(handler);
  }

  restart(): void {
    this.#start();
    this.events.onRestart();
  }

  #post(message: Message): void {
    if (message.method && message.id !== undefined) this.#unanswered.set(message.id, message.method);
    if (!this.#worker) {
      queueMicrotask(() => this.#abandonRequests());
      return;
    }
    this.events.onMessage('sent', message);
    this.#worker.postMessage(message);
  }

  #start(): void {
    this.#silences = undefined;
    this.#worker = new Worker('typewell/worker.js', { type: 'module', name: 'Typewell' });
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#replace();
    };
  }

  #receive(message: Message): void {
    this.#silences = 0;
    if (message.id === PING.id) return;
    this.events.onMessage('received', message);
    const isOutdated = message.error && OUTDATED.includes(message.error.code);
    if (isOutdated && !EDITING.includes(this.#unanswered.get(message.id))) this.#answerWithNothing(message.id);
    else this.#deliver(message);
  }

  #deliver(message: Message): void {
    if (!message.method) this.#unanswered.delete(message.id);
    const asker = this.#askers.get(message.id);
    if (asker) asker(message);
    else for (const handler of this.#handlers) handler(JSON.stringify(message));
  }

  #answerWithNothing(id: Message['id']): void {
    const result = this.#unanswered.get(id) === 'initialize' ? { capabilities: {} } : null;
    this.#deliver({ jsonrpc: '2.0', id, result });
  }

  #abandonRequests(): void {
    for (const id of this.#unanswered.keys()) this.#answerWithNothing(id);
  }

  #watch(): void {
    if (this.#silences === undefined || this.#unanswered.size === 0) return;
    this.#silences++;
    if (this.#silences === SILENCES_BEFORE_PING) this.#worker?.postMessage(PING);
    if (this.#silences === SILENCES_BEFORE_DEATH) this.#replace();
  }

  #replace(): void {
    if (!this.#worker) return;
    Object.assign(this.#worker, { onmessage: null, onerror: null }).terminate();
    this.#worker = undefined;
    this.#abandonRequests();
    const now = performance.now();
    this.#deaths = [...this.#deaths.filter((time) => now - time < DEATHS_COUNT_FOR_MS), now];
    if (this.#deaths.length > MAX_DEATHS) this.events.onFailure();
    // What the client does with those empty answers must not reach the next worker.
    else setTimeout(() => this.restart());
  }
}
