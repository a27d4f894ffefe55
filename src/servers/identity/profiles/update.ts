// `aws/identity/updateProfile`: what may change, given the request's options and what the files already hold.
import { IdentityError } from '../errors.js';
import { entriesOf, type Settings, type SharedConfig, scopesIn, writeSetting } from './shared-config.js';
import { type EntryUpdate, invalid, type ProfileUpdate } from './update-request.js';

export function applyUpdate(shared: SharedConfig, update: ProfileUpdate): void {
  const { profile, required, session, options } = update;
  const stored = entriesOf(shared, 'profile').get(profile.name);
  if (!stored && !options.createNonexistentProfile) {
    throw new IdentityError('E_CANNOT_CREATE_PROFILE', `There is no profile "${profile.name}" to update.`);
  }
  refuseIfLacking(required, profile, stored);
  const sessionChanges = session && changesTo(shared, session, update);
  write(shared, profile);
  if (sessionChanges) write(shared, sessionChanges);
}

function changesTo(shared: SharedConfig, session: EntryUpdate, { profile, options }: ProfileUpdate): EntryUpdate {
  const stored = entriesOf(shared, 'sso-session').get(session.name);
  if (!stored && !options.createNonexistentSsoSession) {
    throw new IdentityError('E_CANNOT_CREATE_SSO_SESSION', `There is no SSO session "${session.name}" to update.`);
  }
  refuseIfLacking(['sso_start_url', 'sso_region'], session, stored);
  const changes = new Map([...session.settings].filter(([key, value]) => differs(stored, key, value)));
  if (stored && changes.size > 0 && !options.updateSharedSsoSession)
    refuseIfShared(entriesOf(shared, 'profile'), profile, session);
  return { ...session, settings: changes };
}

function refuseIfLacking(keys: readonly string[], entry: EntryUpdate, stored: Settings | undefined): void {
  const lacking = keys.find((key) => !(entry.settings.get(key) ?? stored?.get(key)));
  if (lacking) throw invalid(entry.kind, `needs the setting ${lacking}`);
}

function differs(stored: Settings | undefined, key: string, value: string): boolean {
  const old = stored?.get(key) ?? '';
  return key === 'sso_registration_scopes' ? scopesIn(old).join() !== scopesIn(value).join() : old !== value;
}

function refuseIfShared(profiles: Map<string, Settings>, profile: EntryUpdate, session: EntryUpdate): void {
  for (const [name, settings] of profiles) {
    if (name === profile.name || settings.get('sso_session') !== session.name) continue;
    throw new IdentityError(
      'E_CANNOT_OVERWRITE_SSO_SESSION',
      `Profile "${name}" also uses the SSO session "${session.name}". Set updateSharedSsoSession to change it.`,
    );
  }
}

function write(shared: SharedConfig, { kind, name, settings }: EntryUpdate): void {
  for (const [key, value] of settings) writeSetting(shared, kind, name, key, value);
}
