// Assuming a role at AWS's Security Token Service, through AWS's own client, which is loaded on the first call.
import { readFile } from 'node:fs/promises';
import type * as Sdk from '@aws-sdk/client-sts';
import { call, clientConfig, required, type ServiceSettings } from '../aws-client.js';
import { expandedPath } from '../environment.js';
import type { MfaCode } from './mfa.js';
import type { AssumedRole, Keys, Role, WebIdentityRole } from './source.js';

export async function assumeRole(
  settings: ServiceSettings,
  role: AssumedRole,
  proof: { keys: Keys; mfa: MfaCode | undefined },
  signal: AbortSignal,
): Promise<Keys> {
  const { accessKeyId, secretAccessKey, sessionToken } = proof.keys;
  const client = await connect(settings, role, { credentials: { accessKeyId, secretAccessKey, sessionToken } });
  const input = {
    ...inputOf(role),
    ExternalId: role.externalId,
    SerialNumber: proof.mfa?.serial,
    TokenCode: proof.mfa?.code,
  };
  const answer = await call(settings, signal, {
    client,
    secrets: [accessKeyId, secretAccessKey, sessionToken, proof.mfa?.code],
    send: (options) => client.assumeRole(input, options),
  });
  return keysFrom(answer.Credentials);
}

export async function assumeRoleWithWebIdentity(
  settings: ServiceSettings,
  role: WebIdentityRole,
  signal: AbortSignal,
): Promise<Keys> {
  const token = (await readFile(expandedPath(settings.environment, role.tokenFile), 'utf8')).trim();
  const client = await connect(settings, role, {});
  const answer = await call(settings, signal, {
    client,
    secrets: [token],
    send: (options) => client.assumeRoleWithWebIdentity({ ...inputOf(role), WebIdentityToken: token }, options),
  });
  return keysFrom(answer.Credentials);
}

async function connect(settings: ServiceSettings, role: Role, config: Sdk.STSClientConfig): Promise<Sdk.STS> {
  const { STS } = await import('@aws-sdk/client-sts');
  return settings.createClient(STS, { ...clientConfig(settings, 'STS', role.region), ...config });
}

function inputOf({ roleArn, sessionName, durationSeconds }: Role): Sdk.AssumeRoleRequest {
  return {
    RoleArn: roleArn,
    RoleSessionName: sessionName ?? `typewell-${Date.now()}`,
    DurationSeconds: durationSeconds,
  };
}

function keysFrom(credentials: Sdk.Credentials | undefined): Keys {
  return {
    accessKeyId: required(credentials, 'AccessKeyId'),
    secretAccessKey: required(credentials, 'SecretAccessKey'),
    sessionToken: required(credentials, 'SessionToken'),
    expiresAt: required(credentials, 'Expiration').toISOString(),
  };
}
