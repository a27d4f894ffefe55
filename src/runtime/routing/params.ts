// The little that the host checks of a known method's params, before any server sees them.
import { isRecord } from '../transport/channel.js';
import { ErrorCode, ResponseError } from '../transport/errors.js';
import { POLICIES } from './policies.js';

/** Some clients send these by position, as an array of one. */
const MAY_BE_POSITIONAL = /^aws\/(chat\/|credentials\/|getConfigurationFromServer$)/;

export function unwrapParams(method: string, params: unknown): unknown {
  return Array.isArray(params) && params.length === 1 && MAY_BE_POSITIONAL.test(method) ? params[0] : params;
}

export function checkRequestParams(method: string, params: unknown): void {
  const needsObject = POLICIES.has(method) || (Array.isArray(params) && method.startsWith('aws/identity/'));
  if (!needsObject) return;
  if (!isRecord(params)) throw new ResponseError(ErrorCode.InvalidParams, `${method} takes its params as an object`);
  if (method.startsWith('textDocument/') && typeof (params.textDocument as { uri?: unknown } | null)?.uri !== 'string')
    throw new ResponseError(ErrorCode.InvalidParams, `${method} needs "textDocument.uri"`);
}
