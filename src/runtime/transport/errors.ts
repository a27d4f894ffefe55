// The errors that a handler throws, or returns, to fail its request with a code of its choice.
import type { Untyped } from '../protocol/methods.js';
import type { WireError } from './channel.js';

export const ErrorCode = {
  ParseError: -32700,
  InvalidRequest: -32600,
  MethodNotFound: -32601,
  InvalidParams: -32602,
  InternalError: -32603,
  ConnectionInactive: -32096,
  ServerNotInitialized: -32002,
  RequestCancelled: -32800,
  ContentModified: -32801,
  ServerCancelled: -32802,
  RequestFailed: -32803,
} as const;

/** Interchangeable with the class of `vscode-jsonrpc`, which is slow to load and often installed twice. */
export class ResponseError<Data = void> extends Error {
  constructor(
    readonly code: number,
    message: string,
    readonly data: Data | undefined = undefined,
  ) {
    super(message);
  }

  toJson(): { code: number; message: string; data?: Data } {
    const { code, message, data } = this;
    return data === undefined ? { code, message } : { code, message, data };
  }

  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: subclasses keep the ordinary meaning of `instanceof`
    return this === ResponseError ? isResponseError(value) : Function.prototype[Symbol.hasInstance].call(this, value);
  }
}

/** Goes by shape, so that an error made by any copy of any library keeps its code. */
export function isResponseError(value: unknown): value is ResponseError<Untyped> {
  const error = value as Partial<ResponseError> | null | undefined;
  return typeof error?.toJson === 'function' && typeof error.code === 'number';
}

export function methodNotFound(method: string): ResponseError {
  return new ResponseError(ErrorCode.MethodNotFound, `Unhandled method ${method}`);
}

export function toWireError(method: string, error: unknown): WireError {
  if (isResponseError(error)) return error.toJson();
  return { code: ErrorCode.InternalError, message: `Request ${method} failed with message: ${messageOf(error)}` };
}

export function messageOf(error: unknown): string {
  const message = (error as Partial<Error> | null | undefined)?.message ?? error;
  // `String` itself throws for an object that has no prototype.
  return typeof message === 'object' && message !== null ? 'an object was thrown' : String(message);
}

export function stackOf(error: unknown): string {
  return (error as Partial<Error> | null | undefined)?.stack ?? messageOf(error);
}
