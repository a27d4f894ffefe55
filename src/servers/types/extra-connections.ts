// TSP's extra connections: how they are asked for, and what may be said on one. The host supplies the transport.
import type { Dispatcher } from '../../runtime/transport/connection.js';
import { ErrorCode, messageOf, methodNotFound, ResponseError } from '../../runtime/transport/errors.js';
import { type ConnectionRequestParams, type ConnectionRequestResult, Method } from '../../tsp/protocol.js';
import type { Session } from '../session.js';
import { readOnlyRequests } from './requests.js';

/** One duplex endpoint, or the server's input and then its output. */
export type Endpoints = readonly string[];

export interface ExtraConnections {
  /** Resolves once connected. Both methods succeed if there is nothing to do. */
  open(endpoints: Endpoints): Promise<void>;
  close(endpoints: Endpoints): Promise<void>;
  dispose(): Promise<void>;
}

export async function changeConnection(
  connections: ExtraConnections,
  { type, args = [] }: ConnectionRequestParams,
): Promise<ConnectionRequestResult> {
  if (args.length < 1 || args.length > 2 || args.includes('')) {
    throw new ResponseError(ErrorCode.InvalidParams, `${Method.connection}: params.args must name one endpoint or two`);
  }
  try {
    await connections[type]([...new Set(args)]);
    return { success: true };
  } catch (error) {
    return { success: false, message: messageOf(error) };
  }
}

/** Serves the read-only requests, refuses all others, and drops notifications. */
export function readOnlyDispatcher(session: Session): Dispatcher {
  const requests = readOnlyRequests(session);
  return {
    request(method, params, token) {
      const handler = requests.get(method);
      if (handler) return handler(params, token);
      if (method !== Method.connection) throw methodNotFound(method);
      throw new ResponseError(ErrorCode.InvalidRequest, `${method} is allowed only on the main connection`);
    },
    notification() {},
  };
}
