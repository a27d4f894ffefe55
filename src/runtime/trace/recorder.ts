// Describes each message of a connection in one entry of a trace.
import { Secrets } from '../secrets/secrets.js';
import { type Channel, isRecord, type RequestId } from '../transport/channel.js';
import { type Envelope, readEnvelope } from '../transport/envelope.js';
import { redact } from './redaction.js';

/** As the server sees it: `in` comes from the client. */
export type Direction = 'in' | 'out';

export interface TraceEntry {
  /** ISO 8601. */
  time: string;
  direction: Direction;
  kind: Envelope['kind'];
  /** On a response, that of its request. */
  method?: string;
  id?: RequestId | null;
  uri?: string;
  version?: number;
  /** On a response: milliseconds since its request. */
  duration?: number;
  status?: 'ok' | 'error' | 'cancelled';
  code?: number;
  /** What is wrong with an invalid message. */
  problem?: string;
  /** On `initialize` and its response: what each side said of itself. It is recorded even without payloads. */
  negotiated?: Negotiated;
  payload?: unknown;
}

export interface Negotiated {
  name?: string;
  version?: string;
  capabilities?: Record<string, unknown>;
}

export interface TraceOptions {
  /** Whether to record params, results and errors. Secrets in them are redacted. */
  payloads: boolean;
  /** Those that the host knows, which the messages may show only encrypted. */
  secrets?: Secrets;
}

const REQUEST_CANCELLED = -32800;

export class Recorder {
  private readonly open = new Map<string, { method: string; uri: string | undefined; started: number }>();
  /** Guesses from the payloads, kept apart so that tracing never changes what the host sends. */
  private readonly suspected = new Secrets();

  constructor(
    private readonly write: (entry: TraceEntry) => void,
    private readonly options: TraceOptions,
  ) {}

  /** A server's channel that records all that passes through it. */
  tap(channel: Channel): Channel {
    return {
      listen: (receiver) =>
        channel.listen({
          receive: (values) => {
            for (const value of values) this.record('in', value);
            receiver.receive(values);
          },
          end: (refusal) => {
            if (refusal) this.recordProblem('in', refusal);
            receiver.end(refusal);
          },
        }),
      send: (message) => {
        channel.send(message);
        this.record('out', message);
      },
      close: () => channel.close(),
    };
  }

  record(direction: Direction, value: unknown): void {
    const envelope = readEnvelope(value);
    const entry = {
      time: new Date().toISOString(),
      direction,
      kind: envelope.kind,
      ...this.describe(direction, envelope),
    };
    const { payloads, secrets } = this.options;
    const payload = payloads ? redact(entry.method, entry.payload, this.suspected) : undefined;
    const negotiated =
      entry.method === 'initialize' && entry.status !== 'error' ? this.negotiatedIn(entry.payload) : undefined;
    this.write({ ...entry, negotiated, payload: secrets?.scrubValue(payload) ?? payload });
  }

  recordProblem(direction: Direction, problem: string): void {
    this.write({ time: new Date().toISOString(), direction, kind: 'invalid', problem });
  }

  private negotiatedIn(payload: unknown): Negotiated | undefined {
    if (!isRecord(payload)) return undefined;
    const { name, version } = [payload.clientInfo, payload.serverInfo].find(isRecord) ?? {};
    return redact('initialize', { name, version, capabilities: payload.capabilities }, this.suspected) as Negotiated;
  }

  private describe(direction: Direction, envelope: Envelope): Partial<TraceEntry> {
    if (envelope.kind === 'invalid') return { id: envelope.id, problem: envelope.error.message };
    if (envelope.kind === 'response') {
      const { id, result, error } = envelope.message;
      const key = requestKey(opposite(direction), id);
      const request = this.open.get(key);
      this.open.delete(key);
      const duration = request && Math.round((performance.now() - request.started) * 1000) / 1000;
      const status = !error ? 'ok' : error.code === REQUEST_CANCELLED ? 'cancelled' : 'error';
      return {
        method: request?.method,
        id,
        uri: request?.uri,
        duration,
        status,
        code: error?.code,
        payload: error ?? result,
      };
    }
    const { method, params } = envelope;
    const document = documentOf(params);
    if (envelope.kind === 'notification') return { method, ...document, payload: params };
    this.open.set(requestKey(direction, envelope.id), { method, uri: document.uri, started: performance.now() });
    return { method, id: envelope.id, ...document, payload: params };
  }
}

export function opposite(direction: Direction): Direction {
  return direction === 'in' ? 'out' : 'in';
}

/** Each side numbers its own requests, and `7` is not `"7"`. */
export function requestKey(direction: Direction, id: unknown): string {
  return `${direction} ${typeof id} ${id}`;
}

export function documentOf(params: unknown): Pick<TraceEntry, 'uri' | 'version'> {
  if (!isRecord(params)) return {};
  const holder = [params.textDocument, params.notebookDocument, params.arg, params].find(isRecord)!;
  // A web address, such as that of a login page, may carry a secret in its query or before its host.
  const uri =
    typeof holder.uri === 'string' ? holder.uri.replace(/^(https?:\/\/)(?:[^/]*@)?([^?#]*).*/is, '$1$2') : undefined;
  return { uri, version: uri && typeof holder.version === 'number' ? holder.version : undefined };
}
