// Exchanging an SSO token for a role's credentials at the access portal, through AWS's own client.
import { call, clientConfig, required, type ServiceSettings } from '../aws-client.js';
import type { Keys, SsoRole } from './source.js';

export async function getRoleCredentials(
  settings: ServiceSettings,
  { session, accountId, roleName }: SsoRole,
  accessToken: string,
  signal: AbortSignal,
): Promise<Keys> {
  const { SSO } = await import('@aws-sdk/client-sso');
  const client = settings.createClient(SSO, clientConfig(settings, 'SSO', session.region));
  const { roleCredentials } = await call(settings, signal, {
    client,
    secrets: [accessToken],
    send: (options) => client.getRoleCredentials({ accountId, roleName, accessToken }, options),
  });
  return {
    accessKeyId: required(roleCredentials, 'accessKeyId'),
    secretAccessKey: required(roleCredentials, 'secretAccessKey'),
    sessionToken: required(roleCredentials, 'sessionToken'),
    expiresAt: new Date(required(roleCredentials, 'expiration')).toISOString(),
  };
}
