// The state that all the servers of a host share, for the life of one connection.
import type { CancellationToken, PublishDiagnosticsParams } from 'vscode-languageserver-protocol';
import { DocumentStore, InvalidNotification } from './documents/document-store.js';
import { fromClientColumns, negotiateEncoding, type PositionEncoding } from './documents/encoding.js';
import { PositionConverter } from './documents/position-converter.js';
import { WorkspaceFolders } from './documents/workspace-folders.js';
import type { Environment } from './environment.js';
import { createAgent } from './features/agent.js';
import { CredentialStore } from './features/credentials.js';
import { DiagnosticBoard } from './features/diagnostics.js';
import type { ServerInfo } from './features/features.js';
import type { Port } from './features/members.js';
import { Progress } from './features/progress.js';
import { Reporter } from './features/reporting.js';
import type { InitializeParams } from './protocol/initialize.js';
import { Router } from './routing/router.js';
import type { Tenant } from './routing/tenant.js';
import type { Cipher } from './secrets/cipher.js';
import type { Secrets } from './secrets/secrets.js';
import { RequestLog } from './trace/request-log.js';
import type { Connection } from './transport/connection.js';
import { stackOf } from './transport/errors.js';

export class Session {
  readonly documents = new DocumentStore();
  readonly folders = new WorkspaceFolders();
  readonly router = new Router(this.documents, (method, error) => this.reportFailure(method, error));
  readonly reporter = new Reporter((method, params) => this.connection.sendNotification(method, params));
  readonly credentials = new CredentialStore(this);
  readonly progress = new Progress(this);
  readonly requestLog = new RequestLog((params) => this.connection.sendNotification('$/logTrace', params));
  readonly agent = createAgent();
  clientParams: InitializeParams | undefined;
  readUnopened: ((path: string) => string | undefined) | undefined;
  encoding: PositionEncoding = 'utf-16';
  /** Absent while the client counts in UTF-16, as servers do. */
  positions: PositionConverter | undefined;
  private readonly diagnostics = new DiagnosticBoard();
  private lastId = 0;

  constructor(
    readonly serverInfo: ServerInfo,
    readonly connection: Connection,
    readonly environment: Environment,
    readonly secrets: Secrets,
    readonly cipher: Cipher | undefined,
  ) {}

  /** Takes in what the client said of itself. */
  begin(params: InitializeParams): void {
    this.clientParams = params;
    this.folders.initialize(params);
    this.reporter.configure(params.initializationOptions?.logLevel, params.initializationOptions?.telemetryOptOut);
    this.reporter.start();
    this.requestLog.setLevel(params.trace);

    this.encoding = negotiateEncoding(params.capabilities);
    const converts = this.encoding !== 'utf-16';
    const readFile = (path: string): string =>
      this.readUnopened?.(path) ?? this.environment.files.readFileSync(path, 'utf8');
    this.positions = converts ? new PositionConverter(this.encoding, this.documents, readFile) : undefined;
    this.documents.fromClientColumn = converts ? fromClientColumns(this.encoding) : undefined;
  }

  portFor(tenant: Tenant): Port {
    return {
      onRequest: (method, handler) => {
        if (method === 'initialize') tenant.initializer = handler as Tenant['initializer'];
        else if (method === 'shutdown') this.router.addListener(tenant, method, handler as () => unknown);
        else this.router.addHandler(tenant, method, handler);
      },
      onNotification: (method, listener) => this.router.addListener(tenant, method, listener),
      sendRequest: (method, params, token) => this.sendRequest(method, params, token),
      sendNotification: (method, params) => this.sendNotification(tenant, method, params),
    };
  }

  /** For registrations and progress tokens. */
  uniqueId(): string {
    return `${this.serverInfo.name}-${++this.lastId}`;
  }

  reportFailure(what: string, error: unknown): void {
    if (error instanceof InvalidNotification) this.reporter.log('warn', `Ignored ${what}: ${error.message}`);
    else this.reporter.log('error', `${what} failed: ${stackOf(error)}`);
  }

  private sendRequest(method: string, params: unknown, token: CancellationToken | undefined): Promise<unknown> {
    const { connection, positions } = this;
    if (!positions) return connection.sendRequest(method, params, token);
    const reply = connection.sendRequest(method, positions.toClient(method, params), token);
    return reply.then((result) => positions.fromClient(method, result));
  }

  private sendNotification(tenant: Tenant, method: string, params: unknown): void {
    let sent = this.positions ? this.positions.toClient(method, params) : params;
    if (method === 'textDocument/publishDiagnostics' && this.router.tenants.length > 1)
      sent = this.diagnostics.post(tenant.index, sent as PublishDiagnosticsParams);
    this.connection.sendNotification(method, sent);
  }
}
