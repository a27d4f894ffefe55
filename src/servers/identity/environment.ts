// Where the user's AWS files and services are, by the variables that AWS's own tools read.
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

export function tokenCacheDirectory(environment: Environment): string {
  return join(environment.home, '.aws', 'sso', 'cache');
}

export function credentialCacheDirectory(environment: Environment): string {
  return join(environment.home, '.aws', 'typewell', 'cache');
}

/** As the names of AWS's variables spell it. */
export type ServiceName = 'SSO_OIDC' | 'SSO' | 'STS';

/** The address that replaces the service, if one is set. */
export function configuredEndpoint({ variable }: Environment, service: ServiceName): string | undefined {
  if (variable('AWS_IGNORE_CONFIGURED_ENDPOINT_URLS')?.toLowerCase() === 'true') return undefined;
  return variable(`AWS_ENDPOINT_URL_${service}`) || variable('AWS_ENDPOINT_URL') || undefined;
}

export function regionIn({ variable }: Environment): string | undefined {
  return variable('AWS_REGION') || variable('AWS_DEFAULT_REGION') || undefined;
}

export function expandedPath({ home }: Environment, path: string): string {
  return /^~[/\\]/.test(path) ? join(home, path.slice(2)) : resolve(path);
}

function pathFrom(environment: Environment, name: string): string | undefined {
  const path = environment.variable(name);
  return path ? expandedPath(environment, path) : undefined;
}
