// Checks the params of `updateProfile`. What passes can be written without adding a line, a section or a comment.
import type { UpdateProfileOptions, UpdateProfileParams } from '../../../runtime/protocol/identity.js';
import { IdentityError } from '../errors.js';
import { BUILDER_ID_SESSION, isScopeList } from '../sso/session.js';
import { IAM_KINDS } from './kinds.js';
import { type EntryKind, type Settings, scopesIn } from './shared-config.js';

export interface ProfileUpdate {
  profile: EntryUpdate;
  /** The settings that the profile's kinds need, in the request or in the files. */
  required: readonly string[];
  /** Only an `SsoTokenProfile` has one. */
  session: EntryUpdate | undefined;
  options: Required<UpdateProfileOptions>;
}

export interface EntryUpdate {
  kind: EntryKind;
  name: string;
  /** An empty value removes its key. */
  settings: Settings;
}

/** Control characters, the separators that some readers take for the end of a line, and halves of a character. */
const UNWRITABLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Cs}]/u;

export function checkUpdate(params: Partial<UpdateProfileParams> | undefined): ProfileUpdate {
  const profile = checkEntry('profile', params?.profile);
  const kinds = Array.isArray(params?.profile?.kinds) ? params.profile.kinds : [];
  const isSso = kinds.includes('SsoTokenProfile');
  const required = kinds.flatMap((kind) => IAM_KINDS.get(kind) ?? []);
  if (!isSso && required.length === 0)
    throw invalid('profile', `must have one of the kinds SsoTokenProfile, ${[...IAM_KINDS.keys()].join(', ')}`);
  const options = {
    createNonexistentProfile: params?.options?.createNonexistentProfile !== false,
    createNonexistentSsoSession: params?.options?.createNonexistentSsoSession !== false,
    updateSharedSsoSession: params?.options?.updateSharedSsoSession === true,
  };
  return { profile, required, session: isSso ? checkSession(profile, params?.ssoSession) : undefined, options };
}

function checkSession(profile: EntryUpdate, given: UpdateProfileParams['ssoSession']): EntryUpdate {
  if (!profile.settings.get('sso_session')) throw invalid('profile', 'needs the setting sso_session');
  const session = checkEntry('sso-session', given);
  if (session.name === BUILDER_ID_SESSION) throw invalid('sso-session', 'has the name reserved for Builder ID');
  if (profile.settings.get('sso_session') !== session.name) {
    throw invalid('profile', `must have "${session.name}", the session given with it, as its sso_session`);
  }
  return session;
}

export function invalid(kind: EntryKind, problem: string): IdentityError {
  return kind === 'profile'
    ? new IdentityError('E_INVALID_PROFILE', `The profile ${problem}.`)
    : new IdentityError('E_INVALID_SSO_SESSION', `The SSO session ${problem}.`);
}

function checkEntry(kind: EntryKind, entry: { name?: unknown; settings?: unknown } | undefined): EntryUpdate {
  if (!entry) throw invalid(kind, 'is missing');
  const name = checkName(kind, entry.name);
  if (typeof entry.settings !== 'object' || !entry.settings || Array.isArray(entry.settings)) {
    throw invalid(kind, 'needs an object of settings');
  }
  const settings = new Map<string, string>();
  for (const [givenKey, value] of Object.entries(entry.settings)) {
    if (!/^[a-z][\w.-]*$/i.test(givenKey)) throw invalid(kind, `cannot have a setting ${JSON.stringify(givenKey)}`);
    const key = givenKey.toLowerCase();
    if (value !== undefined) settings.set(key, checkValue(kind, key, value));
  }
  return { kind, name, settings };
}

function checkName(kind: EntryKind, name: unknown): string {
  if (typeof name !== 'string' || name.trim() === '') throw invalid(kind, 'needs a name');
  if (UNWRITABLE.test(name) || /[[\]"\\]|(?<!\S)[#;]|^'/.test(name)) {
    throw invalid(kind, 'cannot have control characters, brackets, quotes, backslashes or a comment in its name');
  }
  // AWS's JavaScript SDK rejects a whole file that has a section of this name.
  if (name.trim() === '__proto__') throw invalid(kind, 'cannot be named __proto__');
  return name.trim();
}

function checkValue(kind: EntryKind, key: string, value: unknown): string {
  if (value === null) return '';
  if (key === 'sso_registration_scopes' && Array.isArray(value)) {
    if (!isScopeList(value)) throw invalid(kind, 'has a scope that is not one word of printable ASCII');
    return checkValue(kind, key, scopesIn(value.join(',')).join(','));
  }
  if (typeof value === 'boolean' || typeof value === 'number') return String(value);
  if (typeof value !== 'string') throw invalid(kind, `needs text for ${key}`);
  if (UNWRITABLE.test(value)) throw invalid(kind, `cannot have control characters in ${key}`);
  if (/(?<!\S)[#;]/.test(value)) throw invalid(kind, `cannot have a word in ${key} that starts a comment (# or ;)`);
  return value.trim();
}
