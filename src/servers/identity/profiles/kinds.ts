// The protocol's kinds of profile, and the settings that make a profile one.
import type { ProfileKind } from '../../../runtime/protocol/identity.js';
import type { Settings } from './shared-config.js';

export const IAM_KINDS = new Map<ProfileKind, readonly string[]>([
  ['IamCredentialsProfile', ['aws_access_key_id', 'aws_secret_access_key']],
  ['IamSourceProfileProfile', ['role_arn', 'source_profile']],
  ['IamCredentialSourceProfile', ['role_arn', 'credential_source']],
  ['IamCredentialProcessProfile', ['credential_process']],
]);

export function kindsOf(settings: Settings): ProfileKind[] {
  const kinds = [...IAM_KINDS].filter(([, keys]) => keys.every((key) => settings.get(key))).map(([kind]) => kind);
  if (settings.get('sso_session') || settings.get('sso_start_url')) kinds.unshift('SsoTokenProfile');
  return kinds.length > 0 ? kinds : ['Unknown'];
}
