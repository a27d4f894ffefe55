// One call to a service of AWS through AWS's own client, and what its failure means.

import { withoutSecrets } from '../../runtime/secrets/secrets.js';
import type { Features } from '../../runtime/server-interface.js';
import { configuredEndpoint, type Environment, type ServiceName } from './environment.js';
import { messageOf } from './errors.js';
import { unlessAborted, withTimeLimit } from './waiting.js';

export interface ServiceSettings {
  environment: Environment;
  /** The host's way to build a client, which adds its proxy and certificates. */
  createClient: Features['sdkInitializator'];
  timeoutMs: number;
}

/** The service's own no. `kind` is its error class, such as `SlowDownException`. */
export class Refusal extends Error {
  constructor(
    readonly kind: string,
    description: string | undefined,
  ) {
    super(description ? `${kind} (${description})` : kind);
  }
}

/** The service was not reached, or could not answer. The same call may succeed later. */
export class Outage extends Error {}

export function isRefusal(error: unknown, ...kinds: string[]): boolean {
  return error instanceof Refusal && kinds.includes(error.kind);
}

interface ClientConfig {
  region: string;
  endpoint?: string;
  useFipsEndpoint?: false;
  useDualstackEndpoint?: false;
  ignoreConfiguredEndpointUrls: true;
  defaultsMode: 'legacy';
  credentials(): Promise<never>;
}

/** With these a client turns to nothing but its service: left to itself, the SDK asks the instance metadata service. */
export function clientConfig({ environment }: ServiceSettings, service: ServiceName, region: string): ClientConfig {
  const endpoint = configuredEndpoint(environment, service);
  // The URL may hold a password, so it is not quoted.
  if (endpoint && !URL.canParse(endpoint))
    throw new Error(`AWS_ENDPOINT_URL_${service} or AWS_ENDPOINT_URL is not a URL`);
  return {
    region,
    ...(endpoint && { endpoint, useFipsEndpoint: false, useDualstackEndpoint: false }),
    // The SDK would take `endpoint_url` from the default profile, which need not be the one logging in.
    ignoreConfiguredEndpointUrls: true,
    // A user's `defaults_mode = auto` would make it ask where it runs.
    defaultsMode: 'legacy',
    // Its default chain of credentials ends at that service too.
    credentials: () => Promise.reject(new Error('this call is not signed')),
  };
}

export interface Call<Answer> {
  /** It is destroyed after the call. */
  client: { destroy(): void };
  /** What the request holds that no message may repeat. */
  secrets: readonly (string | undefined)[];
  send(options: { abortSignal: AbortSignal }): Promise<Answer>;
}

/** Rejects with a `Refusal`, an `Outage` or the signal's reason. */
export async function call<Answer>(
  { timeoutMs }: ServiceSettings,
  signal: AbortSignal,
  { client, secrets, send }: Call<Answer>,
): Promise<Answer> {
  const reason = new Outage(`the service did not answer within ${timeoutMs / 1000} s`);
  try {
    return await withTimeLimit(signal, { milliseconds: timeoutMs, reason }, (abortSignal) =>
      unlessAborted(
        abortSignal,
        send({ abortSignal }).catch((error) => Promise.reject(failureOf(error, secrets))),
      ),
    );
  } finally {
    client.destroy();
  }
}

export function required<Answer, Key extends keyof Answer & string>(
  answer: Answer | undefined,
  key: Key,
): NonNullable<Answer[Key]> {
  const value = answer?.[key];
  if (!value) throw new Error(`the service's answer has no ${key}`);
  return value;
}

interface SdkError extends Error {
  $fault?: string;
  $metadata?: { httpStatusCode?: number };
  /** OAuth's two fields. */
  error?: string;
  error_description?: string;
}

function failureOf(error: SdkError, secrets: Call<unknown>['secrets']): Refusal | Outage {
  const status = error.$metadata?.httpStatusCode;
  if (!status) return new Outage(withoutSecrets(messageOf(error), secrets));
  // The parser's message would quote the answer, and that may hold a secret.
  if (!error.$fault) return new Outage(`the answer (HTTP ${status}) is not the service's, or is damaged`);
  // For a bad signature AWS repeats the whole request, with its session token.
  const said = withoutSecrets(error.error_description ?? error.error ?? error.message, secrets);
  const refusal = new Refusal(error.name, /^Unknown(?:Error)?$/.test(said) ? undefined : said);
  return status >= 500 || status === 408 || status === 429 ? new Outage(`HTTP ${status}, ${refusal.message}`) : refusal;
}
