// What the two sides of a trace agreed on in `initialize`.
import type { Direction, Negotiated, TraceEntry } from './recorder.js';

export interface Negotiation {
  /** Each is a name and a version. */
  client: string;
  server: string;
  positionEncoding: string;
}

/** Undefined if no `initialize` succeeded, or the trace is of a version that did not record it. */
export function negotiationIn(entries: readonly TraceEntry[]): Negotiation | undefined {
  const sideOf = (direction: Direction): Negotiated | undefined =>
    entries.findLast((entry) => entry.direction === direction && entry.negotiated && entry.status !== 'error')
      ?.negotiated;
  const [client, server] = [sideOf('in'), sideOf('out')];
  if (!client || !server) return undefined;
  const positionEncoding = String(server.capabilities?.positionEncoding ?? 'utf-16');
  return { client: nameOf(client), server: nameOf(server), positionEncoding };
}

export function describeNegotiation({ client, server, positionEncoding }: Negotiation): string {
  return `client ${client}, server ${server}, positions in ${positionEncoding}`;
}

function nameOf({ name, version }: Negotiated): string {
  return [name ?? 'unnamed', version].filter(Boolean).join(' ');
}
