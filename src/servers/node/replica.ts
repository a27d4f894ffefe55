// A worker thread that follows the main thread's session, and serves extra connections from its own engine.
import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { type MessagePort, parentPort, receiveMessageOnPort, workerData } from 'node:worker_threads';
import { nodeHost } from '../../node/host.js';
import { Connection, type Dispatcher } from '../../runtime/transport/connection.js';
import { messageOf, stackOf } from '../../runtime/transport/errors.js';
import { endsWithin } from '../../runtime/transport/scheduling.js';
import { streamChannel } from '../../runtime/transport/stream-channel.js';
import { Session } from '../session.js';
import { type Endpoints, readOnlyDispatcher } from '../types/extra-connections.js';
import type { FromReplica, ToReplica } from './replica-messages.js';

const CONNECT_TIMEOUT_MS = 10_000;
/** How long a connection that is closing may take to hand over its last replies. */
const LINGER_MS = 500;

export function serveAsReplica(): void {
  if (!parentPort) throw new Error('A replica must be a worker thread');
  new Replica(parentPort, new Session(nodeHost(), workerData)).listen();
}

class Replica {
  readonly #port: MessagePort;
  readonly #session: Session;
  readonly #dispatcher: Dispatcher;
  /** Aborting one ends its connection. */
  readonly #links = new Map<number, AbortController>();

  constructor(port: MessagePort, session: Session) {
    this.#port = port;
    this.#session = session;
    this.#dispatcher = readOnlyDispatcher(session);
  }

  listen(): void {
    this.#port.on('message', (message: ToReplica) => this.#hear(message));
  }

  #hear(message: ToReplica): void {
    if (message.kind === 'follow') this.#session.follow(message.event);
    else if (message.kind === 'open') void this.#serve(message.id, message.endpoints);
    else this.#links.get(message.id)?.abort();
  }

  /** A change is posted here before the client can learn its snapshot, so after this no request is ahead of us. */
  #catchUp(): void {
    for (let next = receiveMessageOnPort(this.#port); next; next = receiveMessageOnPort(this.#port)) {
      this.#hear(next.message);
    }
  }

  async #serve(id: number, endpoints: Endpoints): Promise<void> {
    const link = new AbortController();
    const sockets: Socket[] = [];
    let reason = 'The connection was closed';
    this.#links.set(id, link);
    try {
      for (const endpoint of endpoints) sockets.push(await connectTo(endpoint));
      this.#tell({ kind: 'opened', id });
      await this.#converse(sockets[0]!, sockets.at(-1)!, link);
    } catch (error) {
      reason = messageOf(error);
    }
    for (const socket of sockets) socket.destroy();
    this.#links.delete(id);
    this.#tell({ kind: 'closed', id, reason });
  }

  async #converse(input: Socket, output: Socket, link: AbortController): Promise<void> {
    const connection = new Connection(streamChannel(input, output), {
      ...this.#dispatcher,
      request: (method, params, token) => {
        this.#catchUp();
        return this.#dispatcher.request(method, params, token);
      },
      failed: (method, error) => this.#tell({ kind: 'failed', account: `${method} failed: ${stackOf(error)}` }),
      ended: () => link.abort(),
    }).listen();
    // A socket that is never read would not notice that its other end has gone.
    output.resume().on('close', () => link.abort());
    if (!link.signal.aborted) await once(link.signal, 'abort');
    await endsWithin(LINGER_MS, connection.close());
  }

  #tell(message: FromReplica): void {
    this.#port.postMessage(message);
  }
}

async function connectTo(path: string): Promise<Socket> {
  // Any other path to a pipe would lead to another machine.
  if (process.platform === 'win32' && !/^[\\/]{2}[.?][\\/]pipe[\\/]/i.test(path)) {
    throw new Error('An endpoint must be a named pipe on this machine');
  }
  const socket = connect({ path });
  try {
    await once(socket, 'connect', { signal: AbortSignal.timeout(CONNECT_TIMEOUT_MS) });
    // A socket that fails also closes, which is listened for.
    return socket.on('error', () => {});
  } catch (error) {
    socket.destroy();
    throw new Error(`Cannot connect to the endpoint: ${(error as NodeJS.ErrnoException).code ?? messageOf(error)}`);
  }
}
