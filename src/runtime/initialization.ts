// `initialize` and `initialized`, and the settings that the host itself takes from the client.
import type { CancellationToken } from 'vscode-languageserver-protocol';
import type { InitializeParams, InitializeResult } from './protocol/initialize.js';
import { mergeDeclarations } from './routing/capabilities.js';
import { findConflicts } from './routing/conflicts.js';
import { compileSelector } from './routing/document-selector.js';
import type { Tenant } from './routing/tenant.js';
import type { Session } from './session.js';
import { isRecord } from './transport/channel.js';
import { ErrorCode, isResponseError, messageOf, ResponseError } from './transport/errors.js';

export async function initialize(
  session: Session,
  params: unknown,
  token: CancellationToken,
): Promise<InitializeResult> {
  if (!isRecord(params)) throw new ResponseError(ErrorCode.InvalidParams, 'initialize takes its params as an object');
  const clientParams = { ...params, capabilities: params.capabilities ?? {} } as InitializeParams;
  session.begin(clientParams);

  const { router } = session;
  const failures = await Promise.all(router.tenants.map((tenant) => runInitializer(session, tenant, token)));
  const failure = failures.find(Boolean);
  // Only a server of AWS's kind, or one that failed, may have missed them.
  const mayNeedOptions = failure || router.tenants.some(({ declared }) => declared?.awsServerCapabilities);
  if (mayNeedOptions && !clientParams.initializationOptions?.aws) {
    const errorData = { reason: 'initializationOptions.aws is not set' };
    session.reporter.emitMetric({ name: 'runtimeInitialization_validation', result: 'Failed', errorData });
  }
  if (failure) throw failure;
  const conflicts = findConflicts(router.tenants);
  if (conflicts.length > 0) throw new ResponseError(ErrorCode.InternalError, conflicts.join(' '), { retry: false });

  router.declared = { ...mergeDeclarations(router.tenants, session.encoding), serverInfo: session.serverInfo };
  return router.declared;
}

/** Resolves to the error that should fail the request, if there is one. */
async function runInitializer(session: Session, tenant: Tenant, token: CancellationToken): Promise<unknown> {
  try {
    const declared = await tenant.initializer?.(session.clientParams, token);
    if (isResponseError(declared)) return declared;
    tenant.declared = declared;
    tenant.matchesDocument = declared?.documentSelector && (await compileSelector(declared.documentSelector));
    return undefined;
  } catch (error) {
    if (isResponseError(error)) return error;
    session.reportFailure('initialize', error);
    return new ResponseError(ErrorCode.ServerNotInitialized, `${tenant.label} failed to start: ${messageOf(error)}`);
  }
}

export function registerForSettings(session: Session): void {
  if (!session.clientParams?.capabilities.workspace?.didChangeConfiguration?.dynamicRegistration) return;
  const registrations = [{ id: session.uniqueId(), method: 'workspace/didChangeConfiguration', registerOptions: {} }];
  session.connection
    .sendRequest('client/registerCapability', { registrations })
    .catch((error) => session.reporter.log('debug', `The client will not report settings: ${messageOf(error)}`));
}

/** Takes the log level and the telemetry opt-out from the notification, and then from the client's answers. */
export function refreshSettings(session: Session, params: unknown): void {
  const { connection, reporter } = session;
  const pushed = (params as { settings?: { aws?: Record<string, unknown> } } | undefined)?.settings?.aws;
  reporter.configure(pushed?.logLevel, pushed?.optOutTelemetry);
  if (!session.clientParams?.capabilities.workspace?.configuration) return;

  const ask = async (section: string): Promise<unknown> => {
    const reply = connection.sendRequest<unknown[] | null>('workspace/configuration', { items: [{ section }] });
    return (await reply.catch(() => null))?.[0];
  };
  void ask('aws.logLevel').then((level) => reporter.configure(level, undefined));
  void ask('aws.optOutTelemetry').then((optedOut) => reporter.configure(undefined, optedOut));
}
