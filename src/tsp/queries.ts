// The read-only requests of TSP, which main and extra connections share, with snapshots kept out of sight.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Channel, TypeServerError } from './channel.js';
import { type Declaration, ErrorCode, Method, type ModuleName, type Node, type Type } from './protocol.js';

/** The pause before a retry grows by this much each time, so that a server that is still loading can settle. */
const RETRY_STEP_MS = 20;

export class TypeQueries {
  /** Use `startTypeServer` or `TypeServer.openConnection` to get one. */
  constructor(
    protected readonly channel: Channel,
    protected readonly snapshots: SnapshotTracker,
    protected readonly retries: number,
  ) {}

  /** The type that the flow of the code gives. */
  getComputedType(arg: Node | Declaration): Promise<Type | null> {
    return this.query(Method.getComputedType, { arg });
  }

  /** The type written in the source. */
  getDeclaredType(arg: Node | Declaration): Promise<Type | null> {
    return this.query(Method.getDeclaredType, { arg });
  }

  /** The type that the context asks for. */
  getExpectedType(arg: Node | Declaration): Promise<Type | null> {
    return this.query(Method.getExpectedType, { arg });
  }

  /** The URI of a module, such as `os.path` or `..sibling`, as the file `sourceUri` would import it. */
  resolveImport(sourceUri: string, module: string | ModuleName): Promise<string | null> {
    const moduleDescriptor = typeof module === 'string' ? parseModuleName(module) : module;
    return this.query(Method.resolveImport, { sourceUri, moduleDescriptor });
  }

  getPythonSearchPaths(fromUri: string): Promise<string[] | null> {
    return this.query(Method.getPythonSearchPaths, { fromUri });
  }

  /** Asks the server for its current snapshot. */
  getSnapshot(): Promise<number> {
    return this.request(Method.getSnapshot);
  }

  /** Sends any request that takes a snapshot: adds the current one, and asks again if the server calls it stale. */
  async query<Result>(method: string, params: object): Promise<Result> {
    for (let attempt = 0; ; attempt++) {
      const snapshot = this.snapshots.current();
      try {
        return await this.request(method, { ...params, snapshot: await snapshot });
      } catch (error) {
        if (!isStale(error)) throw error;
        if (attempt >= this.retries) {
          throw new TypeServerError(`${method} failed: ${attempt + 1} snapshots in a row were stale`, error.code);
        }
        this.snapshots.distrust(snapshot);
        if (attempt > 0) await sleep(attempt * RETRY_STEP_MS);
      }
    }
  }

  /** Sends a request just as it is given. */
  request<Result>(method: string, params?: object): Promise<Result> {
    return this.channel.request(method, params) as Promise<Result>;
  }

  notify(method: string, params?: object): void {
    this.channel.notify(method, params);
  }
}

/**
 * Remembers the server's snapshot. It always asks on the main connection: the reply then comes after every
 * change sent there, so that a query on an extra connection cannot overtake an edit.
 */
export class SnapshotTracker {
  readonly #main: Channel;
  #known: Promise<number> | undefined;

  constructor(main: Channel) {
    this.#main = main;
  }

  current(): Promise<number> {
    if (this.#known) return this.#known;
    const asked = this.#main.request(Method.getSnapshot) as Promise<number>;
    asked.catch(() => this.distrust(asked));
    this.#known = asked;
    return asked;
  }

  forget(): void {
    this.#known = undefined;
  }

  /** Many queries may find one snapshot stale at once; only the first has a new one fetched. */
  distrust(snapshot: Promise<number>): void {
    if (this.#known === snapshot) this.forget();
  }
}

function isStale(error: unknown): error is TypeServerError {
  if (!(error instanceof TypeServerError)) return false;
  return error.code === ErrorCode.ServerCancelled || error.code === ErrorCode.ContentModified;
}

function parseModuleName(dotted: string): ModuleName {
  const name = dotted.replace(/^\.+/, '');
  return { leadingDots: dotted.length - name.length, nameParts: name ? name.split('.') : [] };
}
