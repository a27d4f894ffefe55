// Profiles and SSO sessions as the config and credentials files hold them between them.
import { IdentityError } from '../errors.js';
import { type IniFile, type Section, textOf } from './ini.js';
import { addSection, addSetting, removeSetting, replaceSetting } from './ini-edit.js';

export interface SharedConfig {
  config: IniFile;
  credentials: IniFile;
}

export type EntryKind = 'profile' | 'sso-session';
export type Settings = ReadonlyMap<string, string>;

const SECRET_KEYS: ReadonlySet<string> = new Set([
  'aws_access_key_id',
  'aws_secret_access_key',
  'aws_session_token',
  'aws_security_token',
]);

/** The settings of each profile or session, by name. A later value wins, and the credentials file comes last. */
export function entriesOf(shared: SharedConfig, kind: EntryKind): Map<string, Settings> {
  const entries = new Map<string, Map<string, string>>();
  for (const { name, section } of [...inConfig(shared, kind), ...inCredentials(shared, kind)]) {
    const settings = entries.get(name) ?? new Map<string, string>();
    for (const setting of section.settings) {
      // A command's quotes are for the shell.
      const text = setting.key === 'credential_process' ? textOf(setting) : unquoted(textOf(setting));
      settings.set(setting.key, text);
    }
    entries.set(name, settings);
  }
  return entries;
}

export function profileIn(shared: SharedConfig, name: string): Settings {
  if (!name) throw new IdentityError('E_INVALID_PROFILE', 'The request needs a profileName.');
  const profile = entriesOf(shared, 'profile').get(name);
  if (!profile) throw new IdentityError('E_PROFILE_NOT_FOUND', `There is no profile ${JSON.stringify(name)}.`);
  return profile;
}

/** Changes a setting where it stands, or removes it if `value` is empty. A secret is only written to credentials. */
export function writeSetting(shared: SharedConfig, kind: EntryKind, name: string, key: string, value: string): void {
  const named = (all: NamedSection[]): Section[] => all.flatMap((each) => (each.name === name ? each.section : []));
  const config = named(inConfig(shared, kind));
  const credentials = named(inCredentials(shared, kind));
  if (value === '') {
    for (const section of [...config, ...credentials]) removeSetting(section, key);
  } else if (kind === 'profile' && SECRET_KEYS.has(key)) {
    for (const section of config) removeSetting(section, key);
    if (replaceIn(credentials, key, value)) return;
    addSetting(shared.credentials, credentials.at(-1) ?? addSection(shared.credentials, name), key, value);
  } else if (!replaceIn([...config, ...credentials], key, value)) {
    addSetting(shared.config, config.at(-1) ?? addSection(shared.config, titleOf(kind, name)), key, value);
  }
}

/** The scopes in a `sso_registration_scopes` value, sorted. */
export function scopesIn(value: string | undefined): string[] {
  return [...new Set(value?.split(/[\s,]+/).filter(Boolean))].sort();
}

interface NamedSection {
  name: string;
  section: Section;
}

function inConfig({ config }: SharedConfig, kind: EntryKind): NamedSection[] {
  const prefixed = ({ title }: Section): string | undefined => {
    const [, prefix, name] = /^(\S+)\s+(.+)$/s.exec(title) ?? [];
    return prefix === kind && name ? unquoted(name) : undefined;
  };
  // As in AWS's SDKs, `[profile default]` hides `[default]`.
  const readsBareDefault = kind === 'profile' && !config.sections.some((section) => prefixed(section) === 'default');
  return config.sections.flatMap((section) => {
    const name = readsBareDefault && section.title === 'default' ? 'default' : prefixed(section);
    return name === undefined ? [] : { name, section };
  });
}

function inCredentials({ credentials }: SharedConfig, kind: EntryKind): NamedSection[] {
  return kind === 'profile' ? credentials.sections.map((section) => ({ name: section.title, section })) : [];
}

/** No region, URL, role or name has quotes around it, so any there were typed as syntax. */
function unquoted(text: string): string {
  return /^("[^"]*"|'[^']*')$/.test(text) ? text.slice(1, -1) : text;
}

function titleOf(kind: EntryKind, name: string): string {
  if (kind === 'profile' && name === 'default') return name;
  return /\s/.test(name) ? `${kind} "${name}"` : `${kind} ${name}`;
}

/** Whether any of the sections had the key. */
function replaceIn(sections: Section[], key: string, value: string): boolean {
  for (const section of sections) replaceSetting(section, key, value);
  return sections.some((section) => section.settings.some((setting) => setting.key === key));
}
