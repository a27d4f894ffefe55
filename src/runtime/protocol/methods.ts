// The params and result of every known method, looked up by its name. Types only: nothing here exists at run time.
import type * as lsp from 'vscode-languageserver-protocol';
import type { ResponseError } from '../transport/errors.js';
import type { ChatNotifications, ChatRequests } from './chat.js';
import type { ExtensionNotifications, ExtensionRequests } from './extensions.js';
import type { IdentityNotifications, IdentityRequests } from './identity.js';

/** Method to `[params, result]`. */
export interface Requests extends LspRequests, ExtensionRequests, ChatRequests, IdentityRequests {}

/** Method to params. */
export interface Notifications
  extends LspNotifications,
    ExtensionNotifications,
    ChatNotifications,
    IdentityNotifications {
  '$/setTrace': lsp.SetTraceParams;
  '$/logTrace': lsp.LogTraceParams;
  '$/progress': { token: lsp.ProgressToken; value: unknown };
}

export type ParamsOf<Method extends keyof Requests> = Requests[Method][0];
export type ResultOf<Method extends keyof Requests> = Requests[Method][1];

// biome-ignore lint/suspicious/noExplicitAny: payloads that the protocol leaves open, as existing servers type them
export type Untyped = any;

type Outcome<Result> = Result | ResponseError<Untyped>;
// biome-ignore lint/suspicious/noConfusingVoidType: where null is an answer, so is not returning anything
type Answer<Result> = null extends Result ? Result | undefined | void : Result;

export type Handler<Params, Result> = (
  params: Params,
  token: lsp.CancellationToken,
) => Outcome<Answer<Result>> | PromiseLike<Outcome<Answer<Result>>>;

export type Listener<Params> = (params: Params) => unknown;

/** A name that the tables above do not know, so that a known method cannot be given the wrong types. */
type Custom<Method extends string, Known> = Method extends keyof Known ? never : Method;

/** A descriptor such as `HoverRequest.type` or `new RequestType<Params, Result, void>('my/method')`. */
interface RequestDescriptor<Params, Result> {
  readonly method: string;
  readonly _: [Params, Result, Untyped, lsp._EM] | undefined;
}

interface NotificationDescriptor<Params> {
  readonly method: string;
  readonly _: [Params, lsp._EM] | undefined;
}

export interface OnRequest {
  <Method extends keyof Requests>(method: Method, handler: Handler<ParamsOf<Method>, ResultOf<Method>>): void;
  <Params, Result>(type: RequestDescriptor<Params, Result>, handler: Handler<Params, Result>): void;
  <Params = unknown, Result = unknown, Method extends string = string>(
    method: Custom<Method, Requests>,
    handler: Handler<Params, Result>,
  ): void;
}

export interface OnNotification {
  <Method extends keyof Notifications>(method: Method, listener: Listener<Notifications[Method]>): void;
  <Params>(type: NotificationDescriptor<Params>, listener: Listener<Params>): void;
  <Params = unknown, Method extends string = string>(
    method: Custom<Method, Notifications>,
    listener: Listener<Params>,
  ): void;
}

export interface SendRequest {
  <Method extends keyof Requests>(
    method: Method,
    params?: ParamsOf<Method>,
    token?: lsp.CancellationToken,
  ): Promise<ResultOf<Method>>;
  <Params, Result>(
    type: RequestDescriptor<Params, Result>,
    params: Params,
    token?: lsp.CancellationToken,
  ): Promise<Result>;
  <Result = unknown, Method extends string = string>(
    method: Custom<Method, Requests>,
    params?: unknown,
    token?: lsp.CancellationToken,
  ): Promise<Result>;
}

export interface SendNotification {
  <Method extends keyof Notifications>(method: Method, params?: Notifications[Method]): void;
  <Params>(type: NotificationDescriptor<Params>, params: Params): void;
  <Method extends string>(method: Custom<Method, Notifications>, params?: unknown): void;
}

// LSP's own tables are read off its package, where each method is a namespace holding `method` and `type`.
type Lsp = typeof lsp;
type MethodOf<Namespace> = Namespace extends { method: infer Method extends string } ? Method : never;
type SignatureOf<Namespace> = Namespace extends { type: { _: infer Signature } } ? NonNullable<Signature> : never;

type LspRequests = {
  [Name in keyof Lsp & `${string}Request` as MethodOf<Lsp[Name]>]: RequestTypes<SignatureOf<Lsp[Name]>>;
};
type RequestTypes<Signature> = Signature extends [infer Params, infer Result, unknown, lsp._EM]
  ? [Params, Result]
  : [undefined, Signature extends [infer Result, ...unknown[]] ? Result : never];

type LspNotifications = {
  [Name in keyof Lsp & `${string}Notification` as MethodOf<Lsp[Name]>]: NotificationParams<SignatureOf<Lsp[Name]>>;
};
type NotificationParams<Signature> = Signature extends [infer Params, lsp._EM] ? Params : undefined;
