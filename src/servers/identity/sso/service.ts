// AWS's SSO OIDC service, through AWS's own client, which is loaded on the first call.
import type * as Sdk from '@aws-sdk/client-sso-oidc';
import { call, clientConfig, required, type ServiceSettings } from '../aws-client.js';
import type { Registration, Token } from './cache.js';
import type { Session } from './session.js';

export const DEVICE_GRANT = 'urn:ietf:params:oauth:grant-type:device_code';
export const CALLBACK_PATH = '/oauth/callback';

export type Grant =
  | { grantType: 'authorization_code'; code: string; redirectUri: string; codeVerifier: string }
  | { grantType: typeof DEVICE_GRANT; deviceCode: string }
  | { grantType: 'refresh_token'; refreshToken: string };

export interface DeviceAuthorization {
  deviceCode: string;
  userCode: string;
  url: string;
  expiresIn: number | undefined;
  interval: number | undefined;
}

export type ClientCredentials = Pick<Registration, 'clientId' | 'clientSecret'>;

/** The service as one session sees it. */
export class SsoService {
  constructor(
    private readonly settings: ServiceSettings,
    private readonly session: Session,
  ) {}

  async register(clientName: string, signal: AbortSignal): Promise<Registration> {
    const { scopes, startUrl } = this.session;
    const grantTypes = ['authorization_code', DEVICE_GRANT, 'refresh_token'];
    const input = {
      clientName,
      clientType: 'public',
      scopes,
      issuerUrl: startUrl,
      grantTypes,
      // A loopback address matches on any port (RFC 8252).
      redirectUris: [`http://127.0.0.1${CALLBACK_PATH}`],
    };
    const client = await this.#connect();
    const answer = await call(this.settings, signal, {
      client,
      secrets: [],
      send: (options) => client.registerClient(input, options),
    });
    return {
      clientId: required(answer, 'clientId'),
      clientSecret: required(answer, 'clientSecret'),
      issuedAt: isoTime(answer.clientIdIssuedAt ?? Date.now() / 1000),
      expiresAt: isoTime(required(answer, 'clientSecretExpiresAt')),
      scopes,
      grantTypes,
    };
  }

  async authorizeDevice(
    { clientId, clientSecret }: ClientCredentials,
    signal: AbortSignal,
  ): Promise<DeviceAuthorization> {
    const input = { clientId, clientSecret, startUrl: this.session.startUrl };
    const client = await this.#connect();
    const answer = await call(this.settings, signal, {
      client,
      secrets: [clientSecret],
      send: (options) => client.startDeviceAuthorization(input, options),
    });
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
    const input: Sdk.CreateTokenRequest = { clientId, clientSecret, ...grant };
    // A poll keeps to the interval that the service set, which the SDK's own retries would not.
    const client = await this.#connect(grant.grantType === DEVICE_GRANT ? { maxAttempts: 1 } : {});
    const answer = await call(this.settings, signal, {
      client,
      secrets: [clientSecret, input.code, input.codeVerifier, input.deviceCode, input.refreshToken],
      send: (options) => client.createToken(input, options),
    });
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
      Endpoint: clientConfig(this.settings, 'SSO_OIDC', this.session.region).endpoint,
      UseFIPS: await client.config.useFipsEndpoint(),
      UseDualStack: await client.config.useDualstackEndpoint(),
    });
    client.destroy();
    return `${url.origin}${url.pathname.replace(/\/$/, '')}/authorize?${new URLSearchParams(query)}`;
  }

  async #connect(config: Sdk.SSOOIDCClientConfig = {}): Promise<Sdk.SSOOIDC> {
    const { SSOOIDC } = await import('@aws-sdk/client-sso-oidc');
    const { settings, session } = this;
    return settings.createClient(SSOOIDC, { ...clientConfig(settings, 'SSO_OIDC', session.region), ...config });
  }
}

function isoTime(epochSeconds: number): string {
  return new Date(epochSeconds * 1000).toISOString();
}
