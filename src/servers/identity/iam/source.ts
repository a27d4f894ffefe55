// From a profile to the source of its credentials, in the order in which AWS's SDK looks.
import { type Environment, regionIn } from '../environment.js';
import { IdentityError } from '../errors.js';
import { entriesOf, profileIn, type Settings, type SharedConfig } from '../profiles/shared-config.js';
import { isRegion, type Session, sessionOfProfile } from '../sso/session.js';

export interface Keys {
  accessKeyId: string;
  secretAccessKey: string;
  sessionToken?: string;
  /** Absent if they do not expire, or if nobody said when. */
  expiresAt?: string;
}

export type Source = { kind: 'keys'; keys: Keys } | IssuedSource;

/** Credentials that a service or a program gives on request. */
export type IssuedSource = SsoRole | AssumedRole | WebIdentityRole | Process;

export interface SsoRole {
  kind: 'ssoRole';
  profile: string;
  session: Session;
  accountId: string;
  roleName: string;
}

export interface Role {
  profile: string;
  roleArn: string;
  sessionName: string | undefined;
  durationSeconds: number | undefined;
  /** Where STS is called. */
  region: string;
}

export interface AssumedRole extends Role {
  kind: 'assumedRole';
  source: Source;
  externalId: string | undefined;
  mfaSerial: string | undefined;
}

export interface WebIdentityRole extends Role {
  kind: 'webIdentityRole';
  tokenFile: string;
}

export interface Process {
  kind: 'process';
  profile: string;
  command: string;
}

const BY_THE_CLI =
  'The AWS CLI can supply them to another profile: credential_process = aws configure export-credentials --profile';

export function sourceOf(shared: SharedConfig, environment: Environment, profile: string): Source {
  return resolve({ shared, environment, dependents: [] }, profile);
}

/** The keys in `AWS_ACCESS_KEY_ID` and its kin. */
export function keysIn({ variable }: Environment): Keys | undefined {
  const [accessKeyId, secretAccessKey] = [variable('AWS_ACCESS_KEY_ID'), variable('AWS_SECRET_ACCESS_KEY')];
  if (!accessKeyId || !secretAccessKey) return undefined;
  const sessionToken = variable('AWS_SESSION_TOKEN') || undefined;
  return { accessKeyId, secretAccessKey, sessionToken, expiresAt: variable('AWS_CREDENTIAL_EXPIRATION') || undefined };
}

/** The first link of a chain of roles. */
export function rootOf(source: Source): Exclude<Source, AssumedRole> {
  return source.kind === 'assumedRole' ? rootOf(source.source) : source;
}

interface Chain {
  shared: SharedConfig;
  environment: Environment;
  /** The profiles that lead to this one by `source_profile`, from the one that was asked for. */
  dependents: readonly string[];
}

function resolve(chain: Chain, profile: string): Source {
  const settings = profileIn(chain.shared, profile);
  const keys = keysOf(settings);
  // As a source, a profile's keys come before its role, so that a profile can name itself.
  if (keys && chain.dependents.length > 0) return { kind: 'keys', keys };
  if (chain.dependents.includes(profile))
    throw invalid(profile, `is its own source: ${[...chain.dependents, profile].join(' → ')}`);
  const hasRole = Boolean(settings.get('role_arn'));
  if (hasRole && (settings.get('source_profile') || settings.get('credential_source')))
    return assumedRole(chain, profile, settings);
  if (keys) return { kind: 'keys', keys };
  const [tokenFile, command] = [settings.get('web_identity_token_file'), settings.get('credential_process')];
  if (hasRole && tokenFile) return { kind: 'webIdentityRole', ...roleOf(chain, profile, settings), tokenFile };
  if (command) return { kind: 'process', profile, command };
  if (settings.get('sso_session') || settings.get('sso_start_url')) return ssoRole(chain, profile, settings);
  if (settings.get('credential_source')) return namedSource(chain, profile, settings);
  if (settings.get('login_session'))
    throw invalid(profile, `gets its credentials from aws login, which is not supported. ${BY_THE_CLI} ${profile}`);
  if (hasRole) throw invalid(profile, 'needs a source_profile or a credential_source beside its role_arn');
  throw invalid(profile, 'needs aws_access_key_id and aws_secret_access_key, an SSO role, a role_arn or a process');
}

function keysOf(settings: Settings): Keys | undefined {
  const [accessKeyId, secretAccessKey] = [settings.get('aws_access_key_id'), settings.get('aws_secret_access_key')];
  if (!accessKeyId || !secretAccessKey) return undefined;
  return { accessKeyId, secretAccessKey, sessionToken: settings.get('aws_session_token') || undefined };
}

function ssoRole({ shared }: Chain, profile: string, settings: Settings): SsoRole {
  const [accountId, roleName] = [settings.get('sso_account_id'), settings.get('sso_role_name')];
  if (!accountId || !roleName) throw invalid(profile, 'needs sso_account_id and sso_role_name to give credentials');
  return { kind: 'ssoRole', profile, session: sessionOfProfile(shared, profile), accountId, roleName };
}

function assumedRole(chain: Chain, profile: string, settings: Settings): AssumedRole {
  const sourceProfile = settings.get('source_profile');
  if (sourceProfile && settings.get('credential_source'))
    throw invalid(profile, 'cannot have both a source_profile and a credential_source');
  const source = sourceProfile
    ? resolve({ ...chain, dependents: [...chain.dependents, profile] }, sourceProfile)
    : namedSource(chain, profile, settings);
  return {
    kind: 'assumedRole',
    ...roleOf(chain, profile, settings),
    source,
    externalId: settings.get('external_id') || undefined,
    mfaSerial: settings.get('mfa_serial') || undefined,
  };
}

function roleOf({ shared, environment }: Chain, profile: string, settings: Settings): Role {
  const roleArn = settings.get('role_arn')!;
  const duration = settings.get('duration_seconds');
  if (duration && !/^\d+$/.test(duration)) throw invalid(profile, 'needs a whole number as its duration_seconds');
  const region =
    settings.get('region') ||
    regionIn(environment) ||
    entriesOf(shared, 'profile')
      .get(settings.get('source_profile') ?? '')
      ?.get('region') ||
    'us-east-1';
  if (!isRegion(region)) throw invalid(profile, 'needs a region such as us-east-1');
  return {
    profile,
    roleArn,
    sessionName: settings.get('role_session_name') || undefined,
    durationSeconds: duration ? Number(duration) : undefined,
    region,
  };
}

function namedSource({ environment }: Chain, profile: string, settings: Settings): Source {
  const name = settings.get('credential_source');
  if (name === 'Ec2InstanceMetadata' || name === 'EcsContainer')
    throw invalid(
      profile,
      `gets its credentials from a metadata service, which is never asked. ${BY_THE_CLI} ${profile}`,
    );
  if (name !== 'Environment') throw invalid(profile, 'has a credential_source that AWS does not define');
  const keys = keysIn(environment);
  if (!keys) throw invalid(profile, 'needs the variables AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY');
  return { kind: 'keys', keys };
}

function invalid(profile: string, problem: string): IdentityError {
  return new IdentityError('E_INVALID_PROFILE', `Profile "${profile}" ${problem}.`);
}
