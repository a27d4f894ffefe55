// Whose credentials a request to Bedrock carries, and to which region. AWS's default chain is not used, since it ends
// at the metadata services.
import type { IamCredentials } from '@aws/language-server-runtimes-types';
import type { Features } from '../../../runtime/server-interface.js';
import { regionIn } from '../../identity/environment.js';
import { IdentityError, messageOf } from '../../identity/errors.js';
import { type Keys, keysIn, type Source, sourceOf } from '../../identity/iam/source.js';
import type { Identity } from '../../identity/identity.js';
import { entriesOf, type SharedConfig } from '../../identity/profiles/shared-config.js';
import { readSharedConfig } from '../../identity/profiles/store.js';
import { isRegion } from '../../identity/sso/session.js';
import { codeSpan } from '../markdown.js';
import { ChatFailure } from '../model.js';
import type { ChatSettings } from '../settings.js';

export interface Access {
  /** What the user can do if AWS refuses it, as Markdown. */
  readonly remedy: string;
  readonly profile?: string;
  /** It may wait for the user to log in or to give an MFA code. */
  obtain(signal: AbortSignal): Promise<Proof>;
  /** Drops what is cached, once AWS has refused it. */
  forget?(): Promise<void>;
}

export type Proof = { readonly apiKey: string } | { readonly keys: Keys };

export interface Surroundings {
  readonly settings: ChatSettings;
  readonly features: Features;
  readonly identity: Identity;
}

const MOST_PROFILES_NAMED = 8;

/** The first that is set: the chat's own settings, what the editor sent, AWS's variables, the default profile. */
export async function chooseAccess(surroundings: Surroundings): Promise<Access> {
  const { settings, features, identity } = surroundings;
  const { environment } = identity;
  if (settings.bedrockApiKey)
    return byApiKey(settings.bedrockApiKey, `\`bedrockApiKey\` in ${codeSpan(settings.path)}`);
  if (settings.profile) return byProfile(identity, await readConfig(identity), settings.profile);
  const sent = features.credentialsProvider.getCredentials('iam') as IamCredentials | undefined;
  if (sent) {
    const keys = { ...sent, expiresAt: sent.expiration && new Date(sent.expiration).toJSON() };
    return byKeys(
      keys,
      'Sign in to AWS again in your editor, so that it sends new ones (`aws/credentials/iam/update`).',
    );
  }
  const apiKey = environment.variable('AWS_BEARER_TOKEN_BEDROCK')?.trim();
  if (apiKey) return byApiKey(apiKey, '`AWS_BEARER_TOKEN_BEDROCK`');
  // As in AWS's SDK for JavaScript, a named profile wins over keys in the environment.
  const [named, keys] = [environment.variable('AWS_PROFILE'), keysIn(environment)];
  if (keys && !named) return byKeys(keys, 'Set `AWS_ACCESS_KEY_ID` and its kin anew, and restart the editor.');
  const shared = await readConfig(identity);
  if (named || !faultOf(identity, shared, 'default')) return byProfile(identity, shared, named || 'default');
  throw noCredentials(surroundings, shared);
}

export async function chooseRegion({ settings, features, identity }: Surroundings): Promise<string> {
  const { environment } = identity;
  const profile = settings.profile || environment.variable('AWS_PROFILE') || 'default';
  const region =
    settings.region ||
    features.lsp.getClientInitializeParams()?.initializationOptions?.aws?.region ||
    regionIn(environment) ||
    entriesOf(await readConfig(identity), 'profile')
      .get(profile)
      ?.get('region');
  if (region && isRegion(region)) return region;
  throw new ChatFailure('badSettings', `Bedrock needs a region. Set \`region\` in ${codeSpan(settings.path)}.`);
}

function byApiKey(apiKey: string, place: string): Access {
  return { remedy: `Put a new Bedrock API key in ${place}.`, obtain: async () => ({ apiKey }) };
}

function byKeys(keys: Keys, remedy: string): Access {
  return {
    remedy,
    async obtain() {
      if (keys.expiresAt && Date.parse(keys.expiresAt) <= Date.now())
        throw new ChatFailure('credentials', `The AWS credentials have expired. ${remedy}`);
      return { keys };
    },
  };
}

function byProfile({ environment, credentials }: Identity, shared: SharedConfig, name: string): Access {
  const fail = (error: unknown): never => failWith(`The AWS profile ${codeSpan(name)} gave no credentials.`, error);
  let source: Source;
  try {
    source = sourceOf(shared, environment, name);
  } catch (error) {
    return fail(error);
  }
  const isIssued = source.kind !== 'keys';
  return {
    remedy: `${isIssued ? 'Ask again to get new ones for' : 'Check the keys of'} the profile ${codeSpan(name)}.`,
    profile: name,
    obtain: async (signal) => ({ keys: await credentials.get(source, 'user', signal).catch(fail) }),
    forget: () => credentials.invalidate(name).catch(fail),
  };
}

function readConfig({ environment }: Identity): Promise<SharedConfig> {
  return readSharedConfig(environment).catch((error) => failWith("AWS's profiles cannot be read.", error));
}

/** Why the profile can give no credentials, if it cannot. */
function faultOf({ environment }: Identity, shared: SharedConfig, name: string): string | undefined {
  try {
    sourceOf(shared, environment, name);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

function failWith(message: string, error: unknown): never {
  throw error instanceof IdentityError ? new ChatFailure('credentials', message, { quoted: error.message }) : error;
}

/** No profile is guessed: another account would be sent the code, and the bill. */
function noCredentials({ settings, features, identity }: Surroundings, shared: SharedConfig): ChatFailure {
  const names = [...entriesOf(shared, 'profile').keys()];
  const usable = names.filter((name) => !faultOf(identity, shared, name));
  const sentences = [
    'Bedrock needs credentials, and the editor has given none.',
    'Sign in to AWS in your editor, so that it sends them (`aws/credentials/iam/update`),',
    `or set \`profile\` or \`bedrockApiKey\` in ${codeSpan(settings.path)}.`,
    usable.length > 0 && `Your profiles include ${usable.slice(0, MOST_PROFILES_NAMED).map(codeSpan).join(', ')}.`,
    features.credentialsProvider.hasCredentials('bearer') &&
      'Bedrock does not take the SSO token that the editor has sent, but a profile with an SSO role uses that login.',
  ];
  const quoted = names.includes('default') ? faultOf(identity, shared, 'default') : undefined;
  return new ChatFailure('credentials', sentences.filter(Boolean).join(' '), { quoted });
}
