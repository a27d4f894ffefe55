// Tells the three kinds of JSON-RPC 2.0 message from everything else.
import { isRecord, type Message, type RequestId, UNPARSABLE, type WireError } from './channel.js';
import { ErrorCode } from './errors.js';

export type Envelope =
  | { kind: 'request'; id: RequestId; method: string; params: unknown }
  | { kind: 'notification'; method: string; params: unknown }
  | { kind: 'response'; message: Message }
  | { kind: 'invalid'; id: RequestId | null; error: WireError };

export function readEnvelope(value: unknown): Envelope {
  // The parser's own message quotes the body, which may hold a secret.
  if (value === UNPARSABLE) return invalid(null, 'The message is not valid JSON', ErrorCode.ParseError);
  if (Array.isArray(value)) return invalid(null, 'Batches are not supported');
  if (!isRecord(value)) return invalid(null, 'A message must be an object');

  const { id, method } = value;
  const params = value.params ?? undefined;
  // Even a faulty response goes unanswered, or two peers could trade errors for ever.
  if (method === undefined && ('result' in value || 'error' in value))
    return { kind: 'response', message: value as unknown as Message };

  const validId = isRequestId(id) ? id : null;
  if (id !== undefined && validId === null) return invalid(null, '"id" must be a number or a string');
  if (value.jsonrpc !== '2.0') return invalid(validId, '"jsonrpc" must be "2.0"');
  if (typeof method !== 'string') return invalid(validId, '"method" must be a string');
  if (validId === null) return { kind: 'notification', method, params };
  if (params !== undefined && typeof params !== 'object')
    return invalid(validId, '"params" must be an object or an array');
  return { kind: 'request', id: validId, method, params };
}

function isRequestId(value: unknown): value is RequestId {
  return typeof value === 'string' || Number.isFinite(value);
}

function invalid(id: RequestId | null, message: string, code: number = ErrorCode.InvalidRequest): Envelope {
  return { kind: 'invalid', id, error: { code, message } };
}
