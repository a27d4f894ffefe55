// Extra connections under Node. Threads cannot share an engine, so each worker has a replica of the session, which is
// fed every change in order and has its own sockets. Their traffic never passes through the main thread.
import { availableParallelism } from 'node:os';
import type { Worker } from 'node:worker_threads';
import { stackOf } from '../../runtime/transport/errors.js';
import type { Session, SessionOptions } from '../session.js';
import type { Endpoints, ExtraConnections } from '../types/extra-connections.js';
import type { FromReplica, ToReplica } from './replica-messages.js';

const MAX_CONNECTIONS = 16;
/** Each replica has a heap of its own and starts cold. Past this many, connections share them. */
const MAX_REPLICAS = Math.min(Math.max(availableParallelism() - 1, 2), 8);

interface Link {
  readonly id: number;
  readonly replica: Worker;
  readonly opened: Promise<void>;
  readonly closed: Promise<void>;
  hear(message: FromReplica): void;
}

export class ReplicaPool implements ExtraConnections {
  readonly #session: Session;
  readonly #startWorker: (options: SessionOptions) => Worker;
  readonly #replicas = new Set<Worker>();
  /** By `keyOf` their endpoints. */
  readonly #links = new Map<string, Link>();
  #nextId = 0;

  /** @param startWorker Starts a thread that calls `serveAsReplica`, with the options as its `workerData`. */
  constructor(session: Session, startWorker: (options: SessionOptions) => Worker) {
    this.#session = session;
    this.#startWorker = startWorker;
    session.onChange((event) => {
      for (const replica of this.#replicas) send(replica, { kind: 'follow', event });
    });
  }

  async open(endpoints: Endpoints): Promise<void> {
    const key = keyOf(endpoints);
    if (!this.#links.has(key)) {
      if (this.#links.size >= MAX_CONNECTIONS)
        throw new Error(`The limit of ${MAX_CONNECTIONS} extra connections is reached`);
      const link = createLink(this.#nextId++, this.#leastBusyReplica());
      this.#links.set(key, link);
      send(link.replica, { kind: 'open', id: link.id, endpoints });
    }
    return this.#links.get(key)!.opened;
  }

  async close(endpoints: Endpoints): Promise<void> {
    const link = this.#links.get(keyOf(endpoints));
    if (link) send(link.replica, { kind: 'close', id: link.id });
    return link?.closed;
  }

  async dispose(): Promise<void> {
    await Promise.all([...this.#replicas].map((replica) => this.#retire(replica)));
  }

  #loadOf(replica: Worker): number {
    return [...this.#links.values()].filter((link) => link.replica === replica).length;
  }

  #leastBusyReplica(): Worker {
    const [best] = [...this.#replicas].sort((a, b) => this.#loadOf(a) - this.#loadOf(b));
    return best && (this.#loadOf(best) === 0 || this.#replicas.size >= MAX_REPLICAS) ? best : this.#startReplica();
  }

  #startReplica(): Worker {
    const replica = this.#startWorker(this.#session.options);
    send(replica, { kind: 'follow', event: this.#session.replicate() });
    this.#replicas.add(replica);
    replica.on('message', (message: FromReplica) => this.#hear(replica, message));
    replica.on('error', (error) => this.#hear(replica, { kind: 'failed', account: stackOf(error) }));
    replica.on('exit', () => {
      this.#replicas.delete(replica);
      for (const { id } of [...this.#links.values()]) {
        this.#hear(replica, { kind: 'closed', id, reason: 'The worker that served the connection has ended' });
      }
    });
    return replica;
  }

  #hear(replica: Worker, message: FromReplica): void {
    if (message.kind === 'failed') {
      console.error(`On an extra connection: ${message.account}`);
      return;
    }
    for (const [key, link] of this.#links) {
      if (link.id !== message.id || link.replica !== replica) continue;
      if (message.kind === 'closed') this.#links.delete(key);
      link.hear(message);
    }
    // One idle replica is kept, warm, for the client that opens a connection for each job.
    const idle = [...this.#replicas].filter((each) => this.#loadOf(each) === 0);
    for (const spare of idle.slice(1)) void this.#retire(spare);
  }

  async #retire(replica: Worker): Promise<void> {
    this.#replicas.delete(replica);
    await replica.terminate();
  }
}

function createLink(id: number, replica: Worker): Link {
  let hear: Link['hear'] = () => {};
  let announceClosed = (): void => {};
  const closed = new Promise<void>((resolve) => {
    announceClosed = resolve;
  });
  const opened = new Promise<void>((resolve, reject) => {
    hear = (message) => {
      if (message.kind !== 'closed') return resolve();
      reject(new Error(message.reason));
      announceClosed();
    };
  });
  return { id, replica, opened, closed, hear };
}

function keyOf(endpoints: Endpoints): string {
  return JSON.stringify(endpoints);
}

function send(replica: Worker, message: ToReplica): void {
  replica.postMessage(message);
}
