// `aws/identity/listProfiles`. Only the settings named here leave the files, so no secret does.
import type { ListProfilesResult, Profile, SsoSession } from '../../../runtime/protocol/identity.js';
import { kindsOf } from './kinds.js';
import { entriesOf, type Settings, type SharedConfig, scopesIn } from './shared-config.js';

const SHOWN = [
  'region',
  'sso_session',
  'sso_account_id',
  'sso_role_name',
  'role_arn',
  'role_session_name',
  'source_profile',
  'credential_source',
  'mfa_serial',
];

export function listProfiles(shared: SharedConfig): ListProfilesResult {
  return {
    profiles: [...entriesOf(shared, 'profile')].map(([name, settings]) => profileFrom(name, settings)),
    ssoSessions: [...entriesOf(shared, 'sso-session')]
      .filter(([, settings]) => settings.get('sso_start_url') && settings.get('sso_region'))
      .map(([name, settings]) => sessionFrom(name, settings)),
  };
}

function profileFrom(name: string, settings: Settings): Profile {
  return { kinds: kindsOf(settings), name, settings: pick(settings, SHOWN) };
}

function sessionFrom(name: string, settings: Settings): SsoSession {
  const scopes = scopesIn(settings.get('sso_registration_scopes'));
  return {
    name,
    settings: {
      ...pick(settings, ['sso_start_url', 'sso_region']),
      ...(scopes.length > 0 && { sso_registration_scopes: scopes }),
    },
  };
}

function pick(settings: Settings, keys: string[]): Record<string, string> {
  return Object.fromEntries([...settings].filter(([key, value]) => value && keys.includes(key)));
}
