// Connects the identity methods to the profiles on disk, the SSO tokens and the IAM credentials.
import { AwsResponseError } from '../../runtime/protocol/identity.js';
import type { CancellationToken, Features, Server } from '../../runtime/server-interface.js';
import { IdentityError, messageOf } from './errors.js';
import { CredentialKeeper } from './iam/credential-keeper.js';
import { sourceOf } from './iam/source.js';
import { createIdentity, type Identity, type IdentityOptions } from './identity.js';
import { kindsOf } from './profiles/kinds.js';
import { listProfiles } from './profiles/list.js';
import { profileIn, type SharedConfig } from './profiles/shared-config.js';
import { editSharedConfig, readSharedConfig } from './profiles/store.js';
import { applyUpdate } from './profiles/update.js';
import { checkUpdate } from './profiles/update-request.js';
import { sessionFor } from './sso/session.js';
import { cancellation, Turns, unlessAborted } from './waiting.js';

export const IdentityServer: Server = createIdentityServer();

export function createIdentityServer(options: IdentityOptions = {}): Server {
  return (features) => {
    const lifetime = new AbortController();
    const turns = new Turns();
    const context: Context = {
      ...createIdentity(features, lifetime.signal, options),
      lifetime: lifetime.signal,
      inOrder: (task) => turns.take('shared config', task),
    };
    for (const serve of [serveProfiles, serveTokens, serveCredentials]) serve(features, context);
    features.lsp.addInitializer(() => ({ capabilities: {} }));
    return () => lifetime.abort(cancellation());
  };
}

interface Context extends Identity {
  lifetime: AbortSignal;
  /** A request sees the updates sent before it, whether or not the client waited for them. */
  inOrder<T>(task: () => Promise<T>): Promise<T>;
}

function serveProfiles({ identityManagement }: Features, { environment, inOrder }: Context): void {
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
}

function serveTokens({ identityManagement }: Features, { environment, tokens, lifetime, inOrder }: Context): void {
  identityManagement.onGetSsoToken((params, cancellationToken) =>
    answerUnlessCancelled(cancellationToken, lifetime, async (signal) => {
      const session = await inOrder(() => sessionFor(environment, params?.source));
      const { accessToken } = await tokens.get({ session, holder: 'client' }, params.options, signal);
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

function serveCredentials({ identityManagement, logging }: Features, context: Context): void {
  const { environment, timing, credentials, lifetime, inOrder } = context;
  const read = (): Promise<SharedConfig> => inOrder(() => readSharedConfig(environment));
  const keeper = new CredentialKeeper({
    ...timing,
    credentials,
    lifetime,
    sourceOf: async (profile) => sourceOf(await read(), environment, profile),
    announce: (change) => identityManagement.sendStsCredentialChanged(change),
    warn: (message) => logging.warn(message),
  });

  identityManagement.onGetIamCredential((params, cancellationToken) =>
    answerUnlessCancelled(cancellationToken, lifetime, async (signal) => {
      const [shared, id, options] = [await read(), params?.profileName, params?.options];
      if (options?.credentialOverride)
        throw new IdentityError('E_RUNTIME_NOT_SUPPORTED', 'The option credentialOverride is not supported.');
      const reach = options?.callStsOnInvalidIamCredential === false ? 'cache' : 'user';
      const keys = await credentials.get(sourceOf(shared, environment, id), reach, signal);
      keeper.watch(id, keys);
      const { accessKeyId, secretAccessKey, sessionToken, expiresAt } = keys;
      const data = {
        accessKeyId,
        secretAccessKey,
        sessionToken,
        expiration: expiresAt ? new Date(expiresAt) : undefined,
      };
      return {
        credential: { id, kinds: kindsOf(profileIn(shared, id)), credentials: data },
        updateCredentialsParams: { data, encrypted: false },
      };
    }),
  );

  identityManagement.onInvalidateStsCredential((params) =>
    answer(async () => {
      const id: unknown = params?.iamCredentialId;
      if (typeof id !== 'string' || id === '')
        throw new IdentityError('E_INVALID_STS_CREDENTIAL', 'The iamCredentialId must be the id of a credential.');
      keeper.unwatch(id);
      await credentials.invalidate(id);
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
