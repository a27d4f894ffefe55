// Runs servers on a channel, from `initialize` to `exit`. Every host is this, with its own channel and environment.
import type { CancellationToken } from 'vscode-languageserver-protocol';
import { Dispatch } from './dispatch.js';
import type { Environment } from './environment.js';
import { createFeatures, type RuntimeProps } from './features/features.js';
import { initialize } from './initialization.js';
import { Cipher } from './secrets/cipher.js';
import { Secrets, scrubbingChannel } from './secrets/secrets.js';
import { Session } from './session.js';
import type { Channel } from './transport/channel.js';
import { Connection, type Dispatcher } from './transport/connection.js';
import { ErrorCode, ResponseError, stackOf } from './transport/errors.js';
import { endsWithin } from './transport/scheduling.js';

export interface HostOptions {
  channel: Channel;
  environment: Environment;
  /** 32 bytes. Credentials, chat and progress are encrypted if it is given. */
  encryptionKey?: Uint8Array;
  secrets?: Secrets;
  /** Methods of the host itself, served as requests or notifications even before `initialize`. */
  ownMethods?: ReadonlyMap<string, (params: unknown, host: Host) => unknown>;
}

/** How long an ending host waits: for replies, for each server's disposal, and for its output to be read. */
const PATIENCE_MILLISECONDS = { replies: 1000, disposal: 5000, output: 2000 };

type Phase = 'new' | 'serving' | 'shut down';

export class Host implements Dispatcher {
  readonly session: Session;
  private readonly dispatch: Dispatch;
  private readonly ownMethods: HostOptions['ownMethods'];
  private readonly disposers: (() => unknown)[] = [];
  private phase: Phase = 'new';
  private stopping: Promise<void> | undefined;

  constructor(
    private readonly props: RuntimeProps,
    { channel, environment, encryptionKey, secrets = new Secrets(), ownMethods }: HostOptions,
  ) {
    const connection = new Connection(scrubbingChannel(channel, secrets), this);
    const serverInfo = { name: props.name, version: props.version };
    this.session = new Session(
      serverInfo,
      connection,
      environment,
      secrets,
      encryptionKey && new Cipher(encryptionKey),
    );
    this.ownMethods = ownMethods;
    this.dispatch = new Dispatch(this.session);
  }

  /** Builds the servers, in order, and then reads the first message. */
  start(): this {
    const { session } = this;
    for (const server of this.props.servers)
      this.disposers.push(server(createFeatures(session, session.router.addTenant())));
    session.connection.listen();
    return this;
  }

  /** Disposes of the servers and ends the host. Later calls wait for the first. */
  stop(code: number = this.phase === 'shut down' ? 0 : 1, reason?: string): Promise<void> {
    this.stopping ??= this.windDown(code, reason);
    return this.stopping;
  }

  /** Ends the host after an error that no message can be blamed for. */
  crash(error: unknown): void {
    if (this.stopping) return;
    const { reporter } = this.session;
    const reason = error instanceof Error ? error.name : 'Unknown';
    reporter.log('error', `Uncaught ${stackOf(error)}`);
    reporter.emitMetric({ name: 'runtime_processCrash', result: 'Failed', errorData: { reason } });
    void this.stop(this.phase === 'new' ? 1 : 5, stackOf(error));
  }

  request(method: string, params: unknown, token: CancellationToken): unknown {
    if (this.phase === 'shut down' || this.stopping)
      throw new ResponseError(ErrorCode.InvalidRequest, `${method} came after shutdown`);
    if (method === 'initialize') return this.initialize(params, token);
    if (this.ownMethods?.has(method)) return this.ownMethods.get(method)!(params, this);
    if (this.phase === 'new')
      throw new ResponseError(ErrorCode.ServerNotInitialized, `${method} came before initialize`);
    if (method !== 'shutdown') return this.dispatch.request(method, params, token);
    this.phase = 'shut down';
    return this.session.router.notify(method, undefined)?.then(() => null);
  }

  notification(method: string, params: unknown): unknown {
    if (method === 'exit') return void this.stop();
    if (this.ownMethods?.has(method)) return this.ownMethods.get(method)!(params, this);
    return this.phase === 'serving' && !this.stopping ? this.dispatch.notification(method, params) : undefined;
  }

  failed(method: string, error: unknown): void {
    this.session.reportFailure(method, error);
  }

  ended(refusal?: string): void {
    void this.stop(refusal ? 1 : undefined, refusal);
  }

  /** If it fails, the client may try again. */
  private initialize(params: unknown, token: CancellationToken): Promise<unknown> {
    if (this.phase !== 'new') throw new ResponseError(ErrorCode.InvalidRequest, 'initialize may be sent only once');
    const { connection, environment } = this.session;
    const reply = initialize(this.session, params, token).then((result) => {
      this.phase = 'serving';
      const processId = this.session.clientParams?.processId;
      if (typeof processId === 'number') environment.watchProcess?.(processId, () => void this.stop());
      return result;
    });
    // A client that does not wait for the reply still gets its messages served in order.
    connection.holdUntil(reply);
    return reply;
  }

  private async windDown(code: number, reason: string | undefined): Promise<void> {
    const { connection, environment, secrets } = this.session;
    await endsWithin(PATIENCE_MILLISECONDS.replies, connection.settled());
    for (const dispose of this.disposers) {
      const disposal = (async () => dispose?.())().catch((error) => this.failed('dispose', error));
      if (!(await endsWithin(PATIENCE_MILLISECONDS.disposal, disposal)))
        this.session.reporter.log('warn', `A server took over ${PATIENCE_MILLISECONDS.disposal} ms to dispose`);
    }
    await endsWithin(PATIENCE_MILLISECONDS.output, connection.close());
    environment.exit(code, reason && secrets.scrub(reason));
  }
}
