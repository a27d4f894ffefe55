// From the `source` of a token request to the session that it means.
import type { GetSsoTokenParams } from '../../../runtime/protocol/identity.js';
import type { Environment } from '../environment.js';
import { IdentityError } from '../errors.js';
import { entriesOf, type SharedConfig, scopesIn } from '../profiles/shared-config.js';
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

function sessionOfProfile(shared: SharedConfig, profileName: string): Session {
  if (!profileName) throw new IdentityError('E_INVALID_PROFILE', 'The source needs a profileName.');
  const profile = entriesOf(shared, 'profile').get(profileName);
  if (!profile) throw new IdentityError('E_PROFILE_NOT_FOUND', `There is no profile ${JSON.stringify(profileName)}.`);
  const name = profile.get('sso_session');
  if (!name) throw new IdentityError('E_SSO_SESSION_NOT_FOUND', `Profile "${profileName}" has no sso_session.`);
  const settings = entriesOf(shared, 'sso-session').get(name);
  if (!settings) throw new IdentityError('E_SSO_SESSION_NOT_FOUND', `There is no SSO session "${name}".`);

  const needs = (what: string): IdentityError =>
    new IdentityError('E_INVALID_SSO_SESSION', `The SSO session "${name}" needs ${what}.`);
  const startUrl = settings.get('sso_start_url') ?? '';
  const region = settings.get('sso_region') ?? '';
  const scopes = scopesIn(settings.get('sso_registration_scopes'));
  if (!URL.canParse(startUrl)) throw needs('a URL as its sso_start_url');
  // The region becomes part of a host name.
  if (!/^[a-z0-9-]+$/i.test(region)) throw needs('an sso_region such as us-east-1');
  if (scopes.length === 0) throw needs('sso_registration_scopes, such as sso:account:access');
  return { name, startUrl, region, scopes };
}
