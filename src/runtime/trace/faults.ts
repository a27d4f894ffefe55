// Finds where either side of a recorded conversation broke JSON-RPC or LSP.
import { uriKey } from '../documents/uri.js';
import { ErrorCode } from '../transport/errors.js';
import { type Direction, opposite, requestKey, type TraceEntry } from './recorder.js';

export type FaultKind =
  | 'no reply'
  | 'second reply'
  | 'reply to a notification'
  | 'stray reply'
  | 'id in use'
  | 'version out of order'
  | 'document not open'
  | 'document already open'
  | 'lifecycle breach'
  | 'invalid message';

export interface Fault {
  /** The place of the entry in the trace, from 0. */
  index: number;
  kind: FaultKind;
  message: string;
}

type Report = (kind: FaultKind, message: string, index?: number) => void;

interface Rule {
  see(entry: TraceEntry, index: number): void;
  finish?(): void;
}

export function findFaults(entries: readonly TraceEntry[]): Fault[] {
  const faults: Fault[] = [];
  let current = 0;
  const report: Report = (kind, message, index = current) => void faults.push({ index, kind, message });
  const rules = [replyRule(report), documentRule(report), lifecycleRule(report)];
  for (const [index, entry] of entries.entries()) {
    current = index;
    if (entry.kind === 'invalid') report('invalid message', `from ${senderOf(entry.direction)}: ${entry.problem}`);
    for (const rule of rules) rule.see(entry, index);
  }
  for (const rule of rules) rule.finish?.();
  return faults.sort((a, b) => a.index - b.index);
}

function senderOf(direction: Direction): string {
  return direction === 'in' ? 'the client' : 'the server';
}

/** Each request gets one reply, and nothing else gets any. */
function replyRule(report: Report): Rule {
  const open = new Map<string, { entry: TraceEntry; index: number }>();
  const answered = new Map<string, TraceEntry>();
  /** Invalid messages, which may be answered with an error. */
  const refusable: TraceEntry[] = [];
  const lastNotification: Partial<Record<Direction, string>> = {};
  const name = ({ method, id }: TraceEntry): string => `${method} (id ${JSON.stringify(id)})`;

  function seeResponse({ direction, id, status }: TraceEntry): void {
    const asker = opposite(direction);
    const key = requestKey(asker, id);
    const request = open.get(key);
    const refused = refusable.findIndex((entry) => entry.direction === asker && (entry.id ?? null) === id);
    const sender = senderOf(direction);
    if (request) {
      open.delete(key);
      answered.set(key, request.entry);
    } else if (refused >= 0 && status === 'error') refusable.splice(refused, 1);
    else if (answered.has(key)) report('second reply', `${sender} answered ${name(answered.get(key)!)} again`);
    else if (id == null && lastNotification[asker])
      report('reply to a notification', `${sender} sent a reply with no id after ${lastNotification[asker]}`);
    else report('stray reply', `${sender} answered id ${JSON.stringify(id ?? null)}, which no request has`);
  }

  return {
    see(entry, index) {
      const key = requestKey(entry.direction, entry.id);
      if (entry.kind === 'invalid') refusable.push(entry);
      else if (entry.kind === 'notification') lastNotification[entry.direction] = entry.method;
      else if (entry.kind === 'response') seeResponse(entry);
      else if (open.has(key)) report('id in use', `${name(entry)} has the id of a request that is still open`);
      else open.set(key, { entry, index });
    },
    finish() {
      for (const { entry, index } of open.values())
        report('no reply', `${senderOf(opposite(entry.direction))} never answered ${name(entry)}`, index);
    },
  };
}

/** A document is opened once, changed with rising versions, and closed. */
function documentRule(report: Report): Rule {
  const versions = new Map<string, number | undefined>();
  return {
    see({ kind, direction, method = '', uri, version }) {
      const event = /^textDocument\/did(Open|Change|Close)$/.exec(method)?.[1];
      if (kind !== 'notification' || direction !== 'in' || !event || typeof uri !== 'string') return;
      const key = uriKey(uri);
      const previous = versions.get(key);
      if (event === 'Open' && versions.has(key)) report('document already open', `${method} for ${uri}`);
      if (event !== 'Open' && !versions.has(key)) report('document not open', `${method} for ${uri}`);
      if (event === 'Change' && version !== undefined && previous !== undefined && version <= previous)
        report('version out of order', `${uri} went from version ${previous} to ${version}`);
      if (event === 'Close') versions.delete(key);
      else versions.set(key, version);
    },
  };
}

type Phase = 'before initialize' | 'before the reply to initialize' | 'serving' | 'after shutdown' | 'after exit';

/** All that LSP lets a server send until it has answered `initialize`. */
const EARLY_SERVER_METHODS = /^(window\/(showMessage|showMessageRequest|logMessage)|telemetry\/event|\$\/progress)$/;

function lifecycleRule(report: Report): Rule {
  let phase: Phase = 'before initialize';
  let sawInitialized = false;
  /** Requests that came at a time when the server must refuse them. */
  const untimely = new Map<string, Phase>();
  const breach = (message: string): void => report('lifecycle breach', message);

  function seeClient({ kind, method, id }: TraceEntry): void {
    if (method === 'exit') {
      if (phase !== 'after shutdown' && phase !== 'before initialize') breach('the client sent exit without shutdown');
      phase = 'after exit';
    } else if (method === 'initialize' && phase === 'before initialize') phase = 'before the reply to initialize';
    else if (phase !== 'serving') {
      breach(`the client sent ${method} ${phase}`);
      if (kind === 'request' && phase !== 'before the reply to initialize') untimely.set(requestKey('in', id), phase);
    } else if (method === 'initialize' || (method === 'initialized' && sawInitialized))
      breach(`the client sent ${method} twice`);
    else if (method === 'shutdown') phase = 'after shutdown';
    else if (!sawInitialized && method !== 'initialized') breach(`the client sent ${method} before initialized`);
    if (method !== 'initialize' && phase !== 'before initialize') sawInitialized = true;
  }

  function seeServerReply({ method, id, status, code }: TraceEntry): void {
    const when = untimely.get(requestKey('in', id));
    untimely.delete(requestKey('in', id));
    const expected = when === 'before initialize' ? ErrorCode.ServerNotInitialized : ErrorCode.InvalidRequest;
    if (when && code !== expected) breach(`the server did not refuse ${method} ${when} with error ${expected}`);
    if (method === 'initialize' && phase === 'before the reply to initialize')
      phase = status === 'ok' ? 'serving' : 'before initialize';
  }

  return {
    see(entry) {
      if (entry.kind === 'invalid') return;
      if (entry.direction === 'in') {
        if (entry.kind !== 'response' && entry.method !== '$/cancelRequest') seeClient(entry);
      } else if (entry.kind === 'response') seeServerReply(entry);
      else if (phase.startsWith('before') && !EARLY_SERVER_METHODS.test(entry.method ?? ''))
        breach(`the server sent ${entry.method} ${phase}`);
    },
  };
}
