// From the `source` of a token request to the session that it means.
import type { GetSsoTokenParams } from '../../../runtime/protocol/identity.js';
import type { Environment } from '../environment.js';
import { IdentityError } from '../errors.js';
import { entriesOf, profileIn, type Settings, type SharedConfig, scopesIn } from '../profiles/shared-config.js';
import { readSharedConfig } from '../profiles/store.js';

export interface Session {
  /** Also the id of its token. */
  name: string;
  startUrl: string;
  region: string;
  /** Sorted. */
  scopes: string[];
}

export const BUILDER_ID_SESSION = '__RESERVED__AwsBuilderId';
/** The scope with which a token gets a role's credentials, and that of a session which names none. */
export const ACCOUNT_ACCESS = 'sso:account:access';

export async function sessionFor(
  environment: Environment,
  source: GetSsoTokenParams['source'] | undefined,
): Promise<Session> {
  switch (source?.kind) {
    case 'IamIdentityCenter':
      return sessionOfProfile(await readSharedConfig(environment), source.profileName);
    case 'AwsBuilderId':
      return builderIdSession(source.ssoRegistrationScopes);
    default:
      throw new IdentityError(
        'E_SSO_TOKEN_SOURCE_NOT_SUPPORTED',
        'The kind of the source must be IamIdentityCenter or AwsBuilderId.',
      );
  }
}

/** Scopes are printable ASCII without spaces (RFC 6749), and AWS separates them by commas. */
export function isScopeList(value: unknown): value is string[] {
  const isScope = (scope: unknown): boolean => typeof scope === 'string' && /^ *[!-+\--~]* *$/.test(scope);
  return Array.isArray(value) && value.every(isScope);
}

function builderIdSession(given: unknown): Session {
  const scopes = isScopeList(given) ? scopesIn(given.join(',')) : [];
  if (scopes.length === 0) {
    throw new IdentityError('E_INVALID_SSO_SESSION', 'Builder ID needs a list of scopes in ssoRegistrationScopes.');
  }
  return { name: BUILDER_ID_SESSION, startUrl: 'https://view.awsapps.com/start', region: 'us-east-1', scopes };
}

/** It becomes part of a host name. */
export function isRegion(text: string): boolean {
  return /^[a-z0-9-]+$/i.test(text);
}

export function sessionOfProfile(shared: SharedConfig, profileName: string): Session {
  const profile = profileIn(shared, profileName);
  const name = profile.get('sso_session');
  if (name) {
    const settings = entriesOf(shared, 'sso-session').get(name);
    if (!settings) throw new IdentityError('E_SSO_SESSION_NOT_FOUND', `There is no SSO session "${name}".`);
    return sessionFrom(name, settings, `The SSO session "${name}"`);
  }
  // In AWS's older form the profile holds the settings itself, and the token is cached under the start URL.
  const startUrl = profile.get('sso_start_url');
  if (startUrl) return sessionFrom(startUrl, profile, `Profile "${profileName}"`);
  throw new IdentityError('E_SSO_SESSION_NOT_FOUND', `Profile "${profileName}" has no sso_session.`);
}

function sessionFrom(name: string, settings: Settings, holder: string): Session {
  const needs = (what: string): IdentityError => new IdentityError('E_INVALID_SSO_SESSION', `${holder} needs ${what}.`);
  const startUrl = settings.get('sso_start_url') ?? '';
  const region = settings.get('sso_region') ?? '';
  const scopes = scopesIn(settings.get('sso_registration_scopes'));
  if (!URL.canParse(startUrl)) throw needs('a URL as its sso_start_url');
  if (!isRegion(region)) throw needs('an sso_region such as us-east-1');
  return { name, startUrl, region, scopes: scopes.length > 0 ? scopes : [ACCOUNT_ACCESS] };
}
