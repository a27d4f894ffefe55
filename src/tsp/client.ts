// A client for any TSP server: starts it, plays the editor's part, and opens extra connections.
import { basename, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Channel, TypeServerError } from './channel.js';
import { type Endpoint, listen } from './endpoint.js';
import {
  type ConnectionRequestResult,
  Method,
  offersExtraConnections,
  PROTOCOL_VERSION,
  type SnapshotChangedParams,
} from './protocol.js';
import { SnapshotTracker, TypeQueries } from './queries.js';
import { ServerProcess } from './server-process.js';

export interface TypeServerOptions {
  /** The program and its arguments, such as `['pyrefly', 'tsp']`. No shell is involved. */
  command: readonly string[];
  /** The project's folder. */
  root: string;
  /** Where the command runs. By default, in the current folder. */
  cwd?: string;
  /** The editor's settings, nested: `{ python: { pythonPath: '...' } }`. */
  settings?: Settings;
  /** Milliseconds to wait for any one reply. By default, 60,000. */
  timeout?: number;
  /** How often a request is repeated when its snapshot is stale. By default, 10. */
  retries?: number;
}

export type Settings = Record<string, unknown>;

const DEFAULT_TIMEOUT_MS = 60_000;
const DEFAULT_RETRIES = 10;
const EXIT_GRACE_MS = 2000;
const FILE_CHANGE_TYPES = { created: 1, changed: 2, deleted: 3 } as const;

/** Starts and initializes a server. Fails, leaving no process behind, unless it speaks TSP 0.4. */
export async function startTypeServer(options: TypeServerOptions): Promise<TypeServer> {
  const server = await TypeServer.launch(options);
  try {
    checkVersion(await server.request(Method.getSupportedProtocolVersion));
    return server;
  } catch (error) {
    await server.stop();
    throw error;
  }
}

/** Before 1.0, versions that differ in their minor number are incompatible. */
export function checkVersion(version: unknown): void {
  if (typeof version === 'string' && /^0\.4\.(0|[1-9]\d*)(-[\w.-]+)?(\+[\w.-]+)?$/.test(version)) return;
  throw new TypeServerError(`the server speaks TSP ${JSON.stringify(version)}, and this client ${PROTOCOL_VERSION}`);
}

export class TypeServer extends TypeQueries {
  /** The LSP capabilities that the server announced. */
  capabilities: Record<string, unknown> = {};
  readonly #process: ServerProcess;
  readonly #timeout: number;
  readonly #versions = new Map<string, number>();
  readonly #endpoints = new Set<Endpoint>();
  readonly #snapshotListeners = new Set<(change: SnapshotChangedParams) => void>();
  #settings: Settings;

  /** Like `startTypeServer`, but takes a server of any version. */
  static async launch(options: TypeServerOptions): Promise<TypeServer> {
    const server = new TypeServer(options);
    try {
      await server.#initialize(resolve(options.root));
      return server;
    } catch (error) {
      await server.#process.end(0);
      throw error;
    }
  }

  private constructor({ command, cwd, settings, timeout = DEFAULT_TIMEOUT_MS, retries }: TypeServerOptions) {
    const serverProcess = new ServerProcess(command, cwd, timeout);
    super(serverProcess.channel, new SnapshotTracker(serverProcess.channel), retries ?? DEFAULT_RETRIES);
    this.#process = serverProcess;
    this.#timeout = timeout;
    this.#settings = settings ?? {};
  }

  /** Opens a document with this text, or replaces the text of one that is open. */
  setDocument(uri: string, text: string): void {
    const version = (this.#versions.get(uri) ?? 0) + 1;
    this.#versions.set(uri, version);
    if (version === 1)
      this.notify('textDocument/didOpen', { textDocument: { uri, languageId: 'python', version, text } });
    else this.notify('textDocument/didChange', { textDocument: { uri, version }, contentChanges: [{ text }] });
  }

  closeDocument(uri: string): void {
    if (this.#versions.delete(uri)) this.notify('textDocument/didClose', { textDocument: { uri } });
  }

  /** Tells the server of a change on disk. */
  reportFile(uri: string, change: keyof typeof FILE_CHANGE_TYPES): void {
    this.notify('workspace/didChangeWatchedFiles', { changes: [{ uri, type: FILE_CHANGE_TYPES[change] }] });
  }

  /** Replaces all the settings. */
  configure(settings: Settings): void {
    this.#settings = settings;
    this.notify('workspace/didChangeConfiguration', { settings });
  }

  override notify(method: string, params?: object): void {
    this.snapshots.forget();
    super.notify(method, params);
  }

  /** Returns a function that stops the listening. */
  onSnapshotChanged(listener: (change: SnapshotChangedParams) => void): () => void {
    this.#snapshotListeners.add(listener);
    return () => this.#snapshotListeners.delete(listener);
  }

  get supportsExtraConnections(): boolean {
    return offersExtraConnections(this.capabilities);
  }

  /** Opens a read-only connection, over one endpoint or over one for each direction. */
  async openConnection({ endpoints = 1 }: { endpoints?: 1 | 2 } = {}): Promise<ExtraConnection> {
    if (!this.supportsExtraConnections) throw new TypeServerError('the server offers no extra connections');
    const toServer = await this.#listen();
    const fromServer = endpoints === 2 ? await this.#listen() : toServer;
    const args = [...new Set([toServer.path, fromServer.path])];
    const hangUp = (): void => {
      for (const endpoint of [toServer, fromServer]) if (this.#endpoints.delete(endpoint)) endpoint.close();
    };
    try {
      await this.#changeConnection('open', args);
      const [output, input] = await Promise.all([toServer.accept(this.#timeout), fromServer.accept(this.#timeout)]);
      const channel = new Channel(input, output, this.#timeout);
      input.on('close', () => channel.close('the extra connection is closed'));
      const close = (): Promise<void> => this.#changeConnection('close', args).finally(hangUp);
      return new ExtraConnection(channel, this.snapshots, this.retries, close);
    } catch (error) {
      hangUp();
      throw error;
    }
  }

  /** Asks the server to leave, and kills it if it does not. Never fails. */
  async stop(): Promise<void> {
    for (const endpoint of this.#endpoints) endpoint.close();
    this.#endpoints.clear();
    const exit = (): void => this.notify('exit');
    this.request('shutdown').then(exit, exit);
    await this.#process.end(EXIT_GRACE_MS);
  }

  async #initialize(root: string): Promise<void> {
    const folder = { uri: pathToFileURL(root).href, name: basename(root) };
    const { connection } = this.channel;
    connection.onRequest('workspace/workspaceFolders', () => [folder]);
    connection.onRequest('workspace/configuration', ({ items }: { items: { section?: string }[] }) =>
      items.map(({ section }) => sectionOf(this.#settings, section)),
    );
    // Registrations, progress tokens and refreshes need only an acknowledgement.
    connection.onRequest(() => null);
    connection.onNotification(Method.snapshotChanged, (change: SnapshotChangedParams) => {
      this.snapshots.forget();
      for (const listener of this.#snapshotListeners) listener(change);
    });

    const result = await this.request<{ capabilities?: Record<string, unknown> } | null>('initialize', {
      processId: process.pid,
      clientInfo: { name: 'typewell/tsp' },
      rootUri: folder.uri,
      workspaceFolders: [folder],
      capabilities: {
        workspace: {
          configuration: true,
          workspaceFolders: true,
          didChangeWatchedFiles: { dynamicRegistration: true },
        },
        // A client that says it will pull diagnostics spares the server the work of pushing them.
        textDocument: { diagnostic: { dynamicRegistration: true } },
        experimental: { typeServerMultiConnection: { supportedTransports: ['ipc'] } },
      },
    });
    this.capabilities = result?.capabilities ?? {};
    this.notify('initialized', {});
  }

  async #listen(): Promise<Endpoint> {
    const endpoint = await listen();
    this.#endpoints.add(endpoint);
    return endpoint;
  }

  async #changeConnection(type: 'open' | 'close', args: string[]): Promise<void> {
    const result = await this.request<ConnectionRequestResult | null>(Method.connection, { type, kind: 'ipc', args });
    if (result?.success) return;
    throw new TypeServerError(
      `the server could not ${type} an extra connection: ${result?.message ?? 'no reason given'}`,
    );
  }
}

export class ExtraConnection extends TypeQueries {
  constructor(
    channel: Channel,
    snapshots: SnapshotTracker,
    retries: number,
    readonly close: () => Promise<void>,
  ) {
    super(channel, snapshots, retries);
  }
}

function sectionOf(settings: Settings, section: string | undefined): unknown {
  const keys = section ? section.split('.') : [];
  return keys.reduce<unknown>((value, key) => (value as Settings | undefined)?.[key], settings) ?? null;
}
