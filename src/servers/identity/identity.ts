// The user's SSO tokens and IAM credentials, for the identity server and for the chat. They meet in the caches on disk.
import type { Features } from '../../runtime/server-interface.js';
import { clientNameOf, editorOf } from './client.js';
import { type Environment, tokenCacheDirectory } from './environment.js';
import { Credentials } from './iam/credentials.js';
import { Tokens } from './sso/tokens.js';
import { DEFAULT_TIMING, type IdentityTiming } from './timing.js';

export interface IdentityOptions {
  /** The folder that holds `.aws`, in place of the user's home. */
  home?: string;
  /** The variables to read, in place of the host's. */
  env?: Readonly<Record<string, string | undefined>>;
  timing?: Partial<IdentityTiming>;
}

export interface Identity {
  environment: Environment;
  timing: IdentityTiming;
  tokens: Tokens;
  credentials: Credentials;
}

/** `lifetime` aborts when the server stops. */
export function createIdentity(features: Features, lifetime: AbortSignal, options: IdentityOptions = {}): Identity {
  const { home, env } = options;
  const timing = { ...DEFAULT_TIMING, ...options.timing };
  const environment: Environment = {
    home: home ?? features.workspace.fs.getUserHomeDir(),
    variable: (name) => (env ? env[name] : features.runtime.getConfiguration(name)),
  };
  const settings = {
    ...timing,
    service: { environment, createClient: features.sdkInitializator, timeoutMs: timing.serviceMs },
    editor: editorOf(features),
    warn: (message: string): void => features.logging.warn(message),
  };
  const tokens = new Tokens({
    ...settings,
    directory: tokenCacheDirectory(environment),
    lifetime,
    clientName: () => clientNameOf(features.lsp.getClientInitializeParams()),
    announce: (change) => features.identityManagement.sendSsoTokenChanged(change),
  });
  return { environment, timing, tokens, credentials: new Credentials({ ...settings, tokens }) };
}
