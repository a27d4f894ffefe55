// `~/.aws/sso/cache`: tokens in the format that the AWS CLI and SDKs share, and client registrations.
import { CacheFile } from '../files/cache-file.js';
import type { Session } from './session.js';

export interface Token {
  accessToken: string;
  expiresAt: string;
  refreshToken?: string;
  clientId?: string;
  clientSecret?: string;
  registrationExpiresAt?: string;
  region?: string;
  startUrl?: string;
}

export interface Registration {
  clientId: string;
  clientSecret: string;
  issuedAt?: string;
  expiresAt: string;
  scopes?: string[];
  /** A registration that does not list them is good for the authorization code and for refreshing. */
  grantTypes?: string[];
}

export function tokenFile(directory: string, sessionName: string): CacheFile<Token> {
  return new CacheFile({ kind: 'SSO', directory }, sessionName, ['accessToken', 'expiresAt']);
}

export function registrationFile(directory: string, session: Session, tool: string): CacheFile<Registration> {
  const key = JSON.stringify({ region: session.region, startUrl: session.startUrl, tool });
  return new CacheFile({ kind: 'SSO', directory }, key, ['clientId', 'clientSecret', 'expiresAt']);
}
