// Connects the identity methods to the profiles on disk and to the SSO tokens.
import { AwsResponseError } from '../../runtime/protocol/identity.js';
import type { CancellationToken, Features, Server } from '../../runtime/server-interface.js';
import { clientNameOf, editorOf } from './client.js';
import { cacheDirectory, configuredEndpoint, type Environment } from './environment.js';
import { IdentityError, messageOf } from './errors.js';
import { listProfiles } from './profiles/list.js';
import { editSharedConfig, readSharedConfig } from './profiles/store.js';
import { applyUpdate } from './profiles/update.js';
import { checkUpdate } from './profiles/update-request.js';
import { sessionFor } from './sso/session.js';
import type { RefreshTiming } from './sso/token-keeper.js';
import { Tokens } from './sso/tokens.js';
import { cancellation, Turns, unlessAborted } from './waiting.js';

export interface IdentityOptions {
  /** The folder that holds `.aws`, in place of the user's home. */
  home?: string;
  /** The variables to read, in place of the host's. */
  env?: Readonly<Record<string, string | undefined>>;
  timing?: Partial<IdentityTiming>;
}

export interface IdentityTiming extends RefreshTiming {
  /** How long the user may take over a login. */
  loginMs: number;
  /** How long a call to the service may take, with its retries. */
  serviceMs: number;
}

const DEFAULT_TIMING: IdentityTiming = {
  loginMs: 10 * 60_000,
  serviceMs: 15_000,
  refreshAheadMs: 5 * 60_000,
  refreshRetryMs: 30_000,
  refreshJitterMs: 10_000,
};

export const IdentityServer: Server = createIdentityServer();

export function createIdentityServer({ home, env, timing }: IdentityOptions = {}): Server {
  return (features) => {
    const environment: Environment = {
      home: home ?? features.workspace.fs.getUserHomeDir(),
      variable: (name) => (env ? env[name] : features.runtime.getConfiguration(name)),
    };
    const lifetime = new AbortController();
    const tokens = tokensFor(features, environment, { ...DEFAULT_TIMING, ...timing }, lifetime.signal);
    serve(features, environment, tokens, lifetime.signal);
    features.lsp.addInitializer(() => ({ capabilities: {} }));
    return () => lifetime.abort(cancellation());
  };
}

function tokensFor(
  features: Features,
  environment: Environment,
  timing: IdentityTiming,
  lifetime: AbortSignal,
): Tokens {
  return new Tokens({
    ...timing,
    directory: cacheDirectory(environment),
    service: {
      endpoint: configuredEndpoint(environment),
      createClient: features.sdkInitializator,
      timeoutMs: timing.serviceMs,
    },
    lifetime,
    editor: editorOf(features),
    clientName: () => clientNameOf(features.lsp.getClientInitializeParams()),
    announce: (change) => features.identityManagement.sendSsoTokenChanged(change),
    warn: (message) => features.logging.warn(message),
  });
}

function serve(features: Features, environment: Environment, tokens: Tokens, lifetime: AbortSignal): void {
  const { identityManagement } = features;
  // A request sees the updates sent before it, whether or not the client waited for them.
  const turns = new Turns();
  const inOrder = <T>(task: () => Promise<T>): Promise<T> => turns.take('shared config', task);

  identityManagement.onListProfiles(() =>
    answer(async () => listProfiles(await inOrder(() => readSharedConfig(environment)))),
  );

  identityManagement.onUpdateProfile((params) =>
    answer(async () => {
      const update = checkUpdate(params);
      await inOrder(() => editSharedConfig(environment, (shared) => applyUpdate(shared, update)));
      return {};
    }),
  );

  identityManagement.onGetSsoToken((params, cancellationToken) =>
    answerUnlessCancelled(cancellationToken, lifetime, async (signal) => {
      const session = await inOrder(() => sessionFor(environment, params?.source));
      const { accessToken } = await tokens.get(session, params.options, signal);
      return {
        ssoToken: { id: session.name, accessToken },
        updateCredentialsParams: { data: { token: accessToken }, encrypted: false },
      };
    }),
  );

  identityManagement.onInvalidateSsoToken((params) =>
    answer(async () => {
      await tokens.invalidate(params?.ssoTokenId);
      return {};
    }),
  );
}

async function answer<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const awsErrorCode = error instanceof IdentityError ? error.code : 'E_UNKNOWN';
    throw new AwsResponseError(messageOf(error), { awsErrorCode });
  }
}

function answerUnlessCancelled<T>(
  token: CancellationToken,
  lifetime: AbortSignal,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const request = new AbortController();
  const cancel = (): void => request.abort(cancellation());
  if (token.isCancellationRequested) cancel();
  const subscription = token.onCancellationRequested(cancel);
  const signal = AbortSignal.any([request.signal, lifetime]);
  return answer(() => unlessAborted(signal, work(signal))).finally(() => subscription.dispose());
}
