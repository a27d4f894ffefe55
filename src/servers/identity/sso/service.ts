// AWS's SSO OIDC service, through AWS's own client, which is loaded on the first call.
import type * as Sdk from '@aws-sdk/client-sso-oidc';
import type { Features } from '../../../runtime/server-interface.js';
import { unlessAborted, withTimeLimit } from '../waiting.js';
import type { Registration, Token } from './cache.js';
import type { Session } from './session.js';

export interface ServiceSettings {
  /** Replaces the regional address. */
  endpoint: string | undefined;
  /** The host's way to build a client, which adds its proxy and certificates. */
  createClient: Features['sdkInitializator'];
  timeoutMs: number;
}

export type Grant =
  | { grantType: 'authorization_code'; code: string; redirectUri: string; codeVerifier: string }
  | { grantType: 'urn:ietf:params:oauth:grant-type:device_code'; deviceCode: string }
  | { grantType: 'refresh_token'; refreshToken: string };

export interface DeviceAuthorization {
  deviceCode: string;
  userCode: string;
  url: string;
  expiresIn: number | undefined;
  interval: number | undefined;
}

export type ClientCredentials = Pick<Registration, 'clientId' | 'clientSecret'>;

/** The service's refusal. `kind` is its error class, such as `SlowDownException`. */
export class Refusal extends Error {
  constructor(
    readonly kind: string,
    description: string | undefined,
  ) {
    super(description ? `${kind} (${description})` : kind);
  }
}

export function isRefusal(error: unknown, ...kinds: string[]): boolean {
  return error instanceof Refusal && kinds.includes(error.kind);
}

export const CALLBACK_PATH = '/oauth/callback';

/** The service as one session sees it. */
export class SsoService {
  constructor(
    private readonly settings: ServiceSettings,
    private readonly session: Session,
  ) {}

  async register(clientName: string, signal: AbortSignal): Promise<Registration> {
    const { scopes, startUrl } = this.session;
    const input = {
      clientName,
      clientType: 'public',
      scopes,
      issuerUrl: startUrl,
      grantTypes: ['authorization_code', 'refresh_token'],
      // A loopback address matches on any port (RFC 8252).
      redirectUris: [`http://127.0.0.1${CALLBACK_PATH}`],
    };
    const answer = await this.#call(signal, (client, abortSignal) => client.registerClient(input, { abortSignal }));
    return {
      clientId: required(answer, 'clientId'),
      clientSecret: required(answer, 'clientSecret'),
      issuedAt: isoTime(answer.clientIdIssuedAt ?? Date.now() / 1000),
      expiresAt: isoTime(required(answer, 'clientSecretExpiresAt')),
      scopes,
    };
  }

  async authorizeDevice(
    { clientId, clientSecret }: ClientCredentials,
    signal: AbortSignal,
  ): Promise<DeviceAuthorization> {
    const input = { clientId, clientSecret, startUrl: this.session.startUrl };
    const answer = await this.#call(signal, (client, abortSignal) =>
      client.startDeviceAuthorization(input, { abortSignal }),
    );
    const url = answer.verificationUriComplete ?? required(answer, 'verificationUri');
    // The editor hands this address to the operating system.
    if (!/^https?:\/\/\S+$/i.test(url)) throw new Error('the verification address is not a web page');
    const { expiresIn, interval } = answer;
    return {
      deviceCode: required(answer, 'deviceCode'),
      userCode: required(answer, 'userCode'),
      url,
      expiresIn,
      interval,
    };
  }

  async createToken({ clientId, clientSecret }: ClientCredentials, grant: Grant, signal: AbortSignal): Promise<Token> {
    const input = { clientId, clientSecret, ...grant };
    const answer = await this.#call(signal, (client, abortSignal) => client.createToken(input, { abortSignal }));
    const accessToken = required(answer, 'accessToken');
    const lifetime = required(answer, 'expiresIn');
    if (lifetime < 0) throw new Error('the token that the service gave has already expired');
    const { refreshToken } = answer;
    return { accessToken, expiresAt: isoTime(Date.now() / 1000 + lifetime), ...(refreshToken && { refreshToken }) };
  }

  /** The login page, which is on the same host as the calls. */
  async authorizeUrl(query: Record<string, string>): Promise<string> {
    const client = await this.#connect();
    const { url } = client.config.endpointProvider({
      Region: this.session.region,
      Endpoint: this.settings.endpoint,
      UseFIPS: await client.config.useFipsEndpoint(),
      UseDualStack: await client.config.useDualstackEndpoint(),
    });
    client.destroy();
    return `${url.origin}${url.pathname.replace(/\/$/, '')}/authorize?${new URLSearchParams(query)}`;
  }

  async #call<T>(signal: AbortSignal, send: (client: Sdk.SSOOIDC, signal: AbortSignal) => Promise<T>): Promise<T> {
    const client = await this.#connect();
    const milliseconds = this.settings.timeoutMs;
    const reason = new Error(`the service did not answer within ${milliseconds / 1000} s`);
    try {
      return await withTimeLimit(signal, { milliseconds, reason }, (limited) =>
        unlessAborted(limited, send(client, limited)),
      );
    } catch (error) {
      const failure = error as Partial<Sdk.InvalidGrantException>;
      throw failure.$fault ? new Refusal(String(failure.name), failure.error_description ?? failure.error) : error;
    } finally {
      client.destroy();
    }
  }

  async #connect(): Promise<Sdk.SSOOIDC> {
    const { SSOOIDC } = await import('@aws-sdk/client-sso-oidc');
    const { endpoint, createClient } = this.settings;
    if (endpoint && !URL.canParse(endpoint)) throw new Error(`the endpoint setting "${endpoint}" is not a URL`);
    return createClient(SSOOIDC, {
      region: this.session.region,
      ...(endpoint && { endpoint, useFipsEndpoint: false, useDualstackEndpoint: false }),
      // The SDK would take `endpoint_url` from the default profile, which need not be the one logging in.
      ignoreConfiguredEndpointUrls: true,
      // A user's `defaults_mode = auto` would make it ask the instance metadata service where it runs.
      defaultsMode: 'legacy',
    });
  }
}

function required<Answer, Key extends keyof Answer & string>(answer: Answer, key: Key): NonNullable<Answer[Key]> {
  const value = answer[key];
  if (!value) throw new Error(`the service's answer has no ${key}`);
  return value;
}

function isoTime(epochSeconds: number): string {
  return new Date(epochSeconds * 1000).toISOString();
}
