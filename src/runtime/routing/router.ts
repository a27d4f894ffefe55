// Takes each message to the server, or servers, that it is for.
import type { CancellationToken } from 'vscode-languageserver-protocol';
import type { DocumentStore } from '../documents/document-store.js';
import type { InitializeResult } from '../protocol/initialize.js';
import type { Handler, Listener } from '../protocol/methods.js';
import { isRecord } from '../transport/channel.js';
import { ErrorCode, isResponseError, methodNotFound, ResponseError } from '../transport/errors.js';
import { isThenable, whenReady } from '../transport/scheduling.js';
import { legendOf, renumberTokens } from './capabilities.js';
import { markOrigin, takeOrigin } from './origin.js';
import { ITEM_SOURCES, POLICIES } from './policies.js';
import { combineResults, isEmptyResult, withoutItemDefaults } from './results.js';
import { Tenant } from './tenant.js';

interface Call {
  method: string;
  params: unknown;
  token: CancellationToken;
}

export class Router {
  readonly tenants: Tenant[] = [];
  /** The result of `initialize`, once there is one. */
  declared: InitializeResult | undefined;
  /** The servers that handle each request, in the host's order. */
  private readonly handlersOf = new Map<string, Tenant[]>();

  constructor(
    private readonly documents: DocumentStore,
    private readonly reportFailure: (method: string, error: unknown) => void,
  ) {}

  addTenant(): Tenant {
    const tenant = new Tenant(this.tenants.length);
    this.tenants.push(tenant);
    return tenant;
  }

  /** Replaces the server's earlier handler, if it had one. */
  addHandler(tenant: Tenant, method: string, handler: Handler<unknown, unknown>): void {
    const rival = this.handlersOf.get(method)?.find((other) => other !== tenant);
    // Until start-up ends, conflicts are gathered and fail `initialize`.
    if (rival && this.declared && !POLICIES.has(method)) throw new Error(`${rival.label} already handles ${method}`);
    tenant.handlers.set(method, handler);
    this.handlersOf.set(
      method,
      this.tenants.filter(({ handlers }) => handlers.has(method)),
    );
  }

  addListener(tenant: Tenant, method: string, listener: Listener<unknown>): void {
    tenant.listeners.set(method, [...(tenant.listeners.get(method) ?? []), listener]);
  }

  handles(method: string): boolean {
    return this.handlersOf.has(method);
  }

  /** Commands and settings have an answer even when no server handles them. */
  serves(method: string): boolean {
    const policy = POLICIES.get(method);
    return this.handles(method) || policy === 'command' || policy === 'section' || policy === 'broadcast';
  }

  request(method: string, params: unknown, token: CancellationToken): unknown {
    const call = { method, params, token };
    const all = this.handlersOf.get(method);
    const policy = POLICIES.get(method);
    if (policy === 'command' || policy === 'section') return this.askOwner(all ?? [], call);
    if (policy === 'broadcast') return this.broadcast(all ?? [], call);
    if (!all) throw methodNotFound(method);
    if (policy === undefined) return all[0]!.handlers.get(method)!(params, token);
    if (policy === 'origin') return this.askOrigin(all, call);

    const concerned = all.filter((tenant) => this.concerns(tenant, params));
    if (concerned.length === 0) return method === 'textDocument/diagnostic' ? { kind: 'full', items: [] } : null;
    if (all.length === 1) return this.ask(all[0]!, call);
    // Partial results would reach the client without their marks of origin and their new numbers.
    if (concerned.length === 1)
      return this.ask(concerned[0]!, { ...call, params: { ...(params as object), partialResultToken: undefined } });
    const shared = { ...call, params: withoutPrivateState(params) };
    return policy === 'first' ? this.askInTurn(concerned, shared) : this.askAll(concerned, shared);
  }

  /** Returns a promise if any listener is still at work. One that throws does not keep the others from running. */
  notify(method: string, params: unknown, tenants: readonly Tenant[] = this.tenants): Promise<unknown> | undefined {
    const unfinished: PromiseLike<unknown>[] = [];
    for (const tenant of tenants) {
      const listeners = tenant.listeners.get(method);
      if (!listeners || !this.concerns(tenant, params)) continue;
      for (const listener of listeners) {
        try {
          const outcome = listener(params);
          if (isThenable(outcome))
            unfinished.push(outcome.then(undefined, (error) => this.reportFailure(method, error)));
        } catch (error) {
          this.reportFailure(method, error);
        }
      }
    }
    return unfinished.length > 0 ? Promise.all(unfinished) : undefined;
  }

  private concerns({ matchesDocument }: Tenant, params: unknown): boolean {
    const uri = matchesDocument && isRecord(params) && isRecord(params.textDocument) && params.textDocument.uri;
    return typeof uri !== 'string' || matchesDocument!(uri, this.documents.get(uri)?.languageId);
  }

  /** Calls one server, and fits its answer to a client that sees only the host. */
  private ask(tenant: Tenant, { method, params, token }: Call): unknown {
    const outcome = tenant.handlers.get(method)!(params, token);
    if (this.handlersOf.get(method)!.length === 1) return outcome;
    return whenReady(outcome, (result) => {
      if (isResponseError(result)) throw result;
      if (ITEM_SOURCES.has(method)) return markOrigin(withoutItemDefaults(result), tenant.index);
      const own = method.startsWith('textDocument/semanticTokens/') && legendOf(tenant);
      return own ? renumberTokens(result, own, this.declared!.capabilities.semanticTokensProvider!.legend) : result;
    });
  }

  private async askInTurn(tenants: Tenant[], call: Call): Promise<unknown> {
    const failures: unknown[] = [];
    let answer: unknown = null;
    for (const tenant of tenants) {
      try {
        answer = (await this.ask(tenant, call)) ?? answer;
        if (!isEmptyResult(answer)) break;
      } catch (error) {
        failures.push(error);
      }
    }
    this.judgeFailures(call, failures, !isEmptyResult(answer));
    return answer;
  }

  private async askAll(tenants: Tenant[], call: Call): Promise<unknown> {
    const outcomes = await Promise.allSettled(tenants.map(async (tenant) => this.ask(tenant, call)));
    const results = outcomes.flatMap((one) => (one.status === 'fulfilled' && one.value != null ? [one.value] : []));
    const failures = outcomes.flatMap((one) => (one.status === 'rejected' ? [one.reason] : []));
    this.judgeFailures(call, failures, !results.every(isEmptyResult));
    return results.length > 0 ? combineResults(call.method, results) : null;
  }

  /** One server's failure is only logged when another has answered. */
  private judgeFailures({ method, token }: Call, failures: unknown[], isAnswered: boolean): void {
    if (failures.length > 0 && (!isAnswered || token.isCancellationRequested)) throw failures[0];
    for (const failure of failures) this.reportFailure(method, failure);
  }

  private askOrigin(tenants: Tenant[], { method, params, token }: Call): unknown {
    const origin = takeOrigin(params);
    // Items go unmarked when only one server makes their kind.
    if (!origin) return tenants[0]!.handlers.get(method)!(params, token);
    const handler = this.tenants[origin.server]?.handlers.get(method);
    if (!handler) return method.endsWith('/resolve') ? params : null;
    return whenReady(handler(origin.params, token), (result) =>
      isResponseError(result) ? result : markOrigin(result, origin.server),
    );
  }

  private askOwner(tenants: Tenant[], { method, params, token }: Call): unknown {
    const { command, section } = params as { command: string; section: string };
    const isCommand = method === 'workspace/executeCommand';
    if (!isCommand && section === 'aws.serverCapabilities') return this.declared?.awsServerCapabilities;
    const owner = tenants.find((one) => (isCommand ? one.commands.includes(command) : one.sections.includes(section)));
    return owner?.handlers.get(method)?.(params, token);
  }

  private async broadcast(tenants: Tenant[], { method, params, token }: Call): Promise<null> {
    const results = await Promise.all(tenants.map(async ({ handlers }) => handlers.get(method)!(params, token)));
    const errors = results.filter(isResponseError).map((error) => error.toJson());
    if (errors.length === 0) return null;
    throw new ResponseError(ErrorCode.InternalError, errors.map(({ message }) => message).join('; '), errors);
  }
}

/** Progress tokens and earlier result ids belong to a conversation with one server. */
function withoutPrivateState(params: unknown): unknown {
  const { partialResultToken, workDoneToken, previousResultId, ...shared } = params as Record<string, unknown>;
  return shared.previousResultIds ? { ...shared, previousResultIds: [] } : shared;
}
