// An editor for tests: it drives servers through the real runtime, without a process.
import type {
  CancellationToken,
  ConfigurationParams,
  TextDocumentContentChangeEvent,
} from 'vscode-languageserver-protocol';
import type { Server } from '../features/features.js';
import { MemoryFileSystem } from '../hosts/browser/memory-files.js';
import { type MemoryHostProps, startMemoryHost } from '../hosts/browser/memory-host.js';
import type { InitializeParams, InitializeResult } from '../protocol/initialize.js';
import type {
  Handler,
  Listener,
  OnNotification,
  OnRequest,
  SendNotification,
  SendRequest,
  Untyped,
} from '../protocol/methods.js';
import type { Channel } from '../transport/channel.js';
import { Connection } from '../transport/connection.js';
import { methodNotFound } from '../transport/errors.js';
import { channelPair } from './channel-pair.js';

export interface TestClientOptions extends Partial<MemoryHostProps> {
  servers: Server[];
  initializeParams?: Partial<InitializeParams>;
  /** Answers `workspace/configuration`. Sections are dotted paths into it. */
  settings?: Record<string, unknown>;
  /** 32 bytes, as if given by `--set-credentials-encryption-key`. */
  encryptionKey?: Uint8Array;
}

type MethodName = string | { method: string };

export class TestClient {
  /** Every request and notification from the servers, in order. */
  readonly messages: { method: string; params: Untyped }[] = [];
  settings: Record<string, unknown> = {};
  initializeResult!: InitializeResult;
  /** What `workspace.fs` works on, when the host is in memory. */
  files = new MemoryFileSystem();
  /** Resolves to the exit code of a host in memory. */
  exited: Promise<number | undefined> = Promise.resolve(undefined);
  private readonly connection: Connection;
  private readonly handlers = new Map<string, Handler<Untyped, Untyped>>();
  private readonly observers = new Set<(method: string, params: Untyped) => unknown>();
  private readonly versions = new Map<string, number>();

  /** Starts a host in memory, and takes it through `initialize` and `initialized`. */
  static async start(options: TestClientOptions): Promise<TestClient> {
    const client = TestClient.connect(options);
    await client.initialize(options.initializeParams);
    return client;
  }

  /** Starts a host in memory, and sends nothing yet. */
  static connect({ encryptionKey, settings = {}, files, ...props }: TestClientOptions): TestClient {
    const [near, channel] = channelPair();
    const client = new TestClient(near);
    client.settings = settings;
    client.files = files instanceof MemoryFileSystem ? files : new MemoryFileSystem(files);
    let exit!: (code: number) => void;
    client.exited = new Promise((resolve) => {
      exit = resolve;
    });
    startMemoryHost({ name: 'test', ...props, files: client.files }, { channel, encryptionKey, exit });
    return client;
  }

  /** Speaks to whatever is at the other end of the channel, such as a process. */
  constructor(channel: Channel) {
    for (const method of ['client/registerCapability', 'client/unregisterCapability', 'window/workDoneProgress/create'])
      this.handlers.set(method, () => null);
    this.handlers.set('workspace/configuration', ({ items }: ConfigurationParams) =>
      items.map(({ section }) => lookUp(this.settings, section)),
    );
    this.connection = new Connection(channel, {
      request: (method, params, token) => this.answer(method, params, token),
      notification: (method, params) => this.observe(method, params),
    }).listen();
  }

  /** Rejects with a `ResponseError` if the reply is an error. */
  readonly request: SendRequest = (type: MethodName, params?: unknown, token?: CancellationToken) =>
    this.connection.sendRequest<Untyped>(nameOf(type), params, token);

  readonly notify: SendNotification = (type: MethodName, params?: unknown) =>
    this.connection.sendNotification(nameOf(type), params);

  /** Answers a request from the servers. */
  readonly onRequest: OnRequest = (type: MethodName, handler: Untyped) => void this.handlers.set(nameOf(type), handler);

  readonly onNotification: OnNotification = (type: MethodName, listener: Listener<Untyped>) =>
    void this.observers.add((method, params) => method === nameOf(type) && listener(params));

  async initialize(params: Partial<InitializeParams> = {}): Promise<InitializeResult> {
    const defaults = { processId: null, rootUri: null, capabilities: {}, initializationOptions: { aws: {} } };
    this.initializeResult = await this.request('initialize', { ...defaults, ...params });
    this.notify('initialized', {});
    return this.initializeResult;
  }

  open(uri: string, text: string, languageId = 'plaintext'): void {
    this.versions.set(uri, 1);
    this.notify('textDocument/didOpen', { textDocument: { uri, languageId, version: 1, text } });
  }

  /** A string replaces the whole text. */
  change(uri: string, ...changes: (string | TextDocumentContentChangeEvent)[]): void {
    const version = (this.versions.get(uri) ?? 0) + 1;
    this.versions.set(uri, version);
    const contentChanges = changes.map((change) => (typeof change === 'string' ? { text: change } : change));
    this.notify('textDocument/didChange', { textDocument: { uri, version }, contentChanges });
  }

  close(uri: string): void {
    this.notify('textDocument/didClose', { textDocument: { uri } });
  }

  /** The params of each message of this method so far. */
  received(method: string): Untyped[] {
    return this.messages.filter((message) => message.method === method).map(({ params }) => params);
  }

  /** The params of the first such message, past or future. */
  waitFor(method: string, matches: (params: Untyped) => unknown = () => true): Promise<Untyped> {
    const past = this.messages.find((message) => message.method === method && matches(message.params));
    if (past) return Promise.resolve(past.params);
    return new Promise((resolve) => {
      const observer = (other: string, params: unknown): void => {
        if (other !== method || !matches(params)) return;
        this.observers.delete(observer);
        resolve(params);
      };
      this.observers.add(observer);
    });
  }

  /** Resolves when the host has dispatched all that was sent, and what it sent meanwhile has arrived. */
  async roundTrip(): Promise<void> {
    await this.request('$/roundTrip').catch(() => {});
  }

  /** Sends `shutdown` and `exit`, and waits for a host in memory to dispose of its servers. */
  async stop(): Promise<number | undefined> {
    await this.request('shutdown');
    this.notify('exit');
    return this.exited;
  }

  private answer(method: string, params: unknown, token: CancellationToken): unknown {
    this.observe(method, params);
    const handler = this.handlers.get(method);
    if (!handler) throw methodNotFound(method);
    return handler(params, token);
  }

  private observe(method: string, params: unknown): void {
    this.messages.push({ method, params });
    for (const observer of this.observers) observer(method, params);
  }
}

function nameOf(type: MethodName): string {
  return typeof type === 'string' ? type : type.method;
}

function lookUp(settings: unknown, section: string | undefined): unknown {
  return (section ? section.split('.') : []).reduce((value: Untyped, key) => value?.[key], settings) ?? null;
}
