// Turns a table of wire methods into the members of a feature, so that the table is all there is to write.

import type { CancellationToken } from 'vscode-languageserver-protocol';
import type { Handler, Listener, Notifications, ParamsOf, Requests, ResultOf, Untyped } from '../protocol/methods.js';

/** One server's view of the connection. */
export interface Port {
  onRequest(method: string, handler: Handler<Untyped, Untyped>): void;
  onNotification(method: string, listener: Listener<Untyped>): void;
  sendRequest(method: string, params?: unknown, token?: CancellationToken): Promise<Untyped>;
  sendNotification(method: string, params?: unknown): void;
}

/** Member names and their methods, under the operation that each member performs. */
export interface MemberTable {
  onRequest?: Record<string, keyof Requests>;
  onNotification?: Record<string, keyof Notifications>;
  sendRequest?: Record<string, keyof Requests>;
  sendNotification?: Record<string, keyof Notifications>;
}

export type Members<Table extends MemberTable> = {
  -readonly [Name in keyof Table['onRequest']]: Registrar<Table['onRequest'][Name] & keyof Requests>;
} & {
  -readonly [Name in keyof Table['onNotification']]: (
    listener: Listener<Payload<Table['onNotification'][Name]>>,
  ) => void;
} & {
  -readonly [Name in keyof Table['sendRequest']]: Caller<Table['sendRequest'][Name] & keyof Requests>;
} & {
  -readonly [Name in keyof Table['sendNotification']]: (
    params: Payload<Table['sendNotification'][Name]>,
  ) => Promise<void>;
};

type Registrar<Method extends keyof Requests> = (handler: Handler<ParamsOf<Method>, ResultOf<Method>>) => void;
type Caller<Method extends keyof Requests> = (params: ParamsOf<Method>) => Promise<ResultOf<Method>>;
type Payload<Method> = Notifications[Method & keyof Notifications];

/** The members need no `this`: servers detach them. */
export function bindMembers<Table extends MemberTable>(port: Port, table: Table): Members<Table> {
  const members: Record<string, (argument: Untyped) => unknown> = {};
  for (const operation of ['onRequest', 'onNotification', 'sendRequest'] as const)
    for (const [name, method] of Object.entries(table[operation] ?? {}))
      members[name] = (argument) => port[operation](method, argument);
  for (const [name, method] of Object.entries(table.sendNotification ?? {}))
    members[name] = (params) => Promise.resolve(port.sendNotification(method, params));
  return members as Members<Table>;
}
