// Where the user's AWS files and the SSO service are, by the variables that AWS's own tools read.
import { join, resolve } from 'node:path';

export interface Environment {
  home: string;
  variable(name: string): string | undefined;
}

export function configPath(environment: Environment): string {
  return pathFrom(environment, 'AWS_CONFIG_FILE') ?? join(environment.home, '.aws', 'config');
}

export function credentialsPath(environment: Environment): string {
  return pathFrom(environment, 'AWS_SHARED_CREDENTIALS_FILE') ?? join(environment.home, '.aws', 'credentials');
}

export function cacheDirectory(environment: Environment): string {
  return join(environment.home, '.aws', 'sso', 'cache');
}

/** The address that replaces AWS's SSO OIDC service, if one is set. */
export function configuredEndpoint({ variable }: Environment): string | undefined {
  if (variable('AWS_IGNORE_CONFIGURED_ENDPOINT_URLS')?.toLowerCase() === 'true') return undefined;
  return variable('AWS_ENDPOINT_URL_SSO_OIDC') || variable('AWS_ENDPOINT_URL') || undefined;
}

function pathFrom(environment: Environment, name: string): string | undefined {
  const path = environment.variable(name);
  if (!path) return undefined;
  return /^~[/\\]/.test(path) ? join(environment.home, path.slice(2)) : resolve(path);
}
