// The credentials last issued for each profile. A role's are on disk, so that one MFA code serves every editor window.
import { createHash } from 'node:crypto';
import { credentialCacheDirectory, type Environment, tokenCacheDirectory } from '../environment.js';
import { messageOf } from '../errors.js';
import { CacheFile } from '../files/cache-file.js';
import { tokenFile } from '../sso/cache.js';
import { type IssuedSource, type Keys, rootOf } from './source.js';

interface Entry extends Keys {
  /** A digest of all that they were issued for. */
  origin: string;
}

export class CredentialCache {
  /** What a process gave, which its user chose to keep off the disk, and what could not be written. */
  readonly #inMemory = new Map<string, Entry>();

  constructor(
    private readonly environment: Environment,
    private readonly warn: (message: string) => void,
  ) {}

  /** They may have expired. */
  async read(source: IssuedSource): Promise<Keys | undefined> {
    const entry = this.#inMemory.get(source.profile) ?? (await this.#onDisk(source.profile));
    if (!entry) return undefined;
    const { origin, ...keys } = entry;
    return origin === (await this.#originOf(source)) ? keys : undefined;
  }

  async write(source: IssuedSource, keys: Keys): Promise<void> {
    const origin = await this.#originOf(source);
    // The user logged out while they were being issued.
    if (!origin) return;
    const entry = { ...keys, origin };
    this.#inMemory.set(source.profile, entry);
    if (source.kind === 'process') return;
    const file = this.#file(source.profile);
    try {
      await file.locked(() => file.write(entry));
      this.#inMemory.delete(source.profile);
    } catch (error) {
      // Containers often mount `~/.aws` read-only.
      this.warn(`The credentials of "${source.profile}" are kept in memory only. ${messageOf(error)}`);
    }
  }

  async remove(profile: string): Promise<void> {
    this.#inMemory.delete(profile);
    const file = this.#file(profile);
    if (await this.#onDisk(profile)) await file.locked(() => file.remove());
  }

  /** A cache that cannot be read is an empty one; the failure to write it is what is reported. */
  #onDisk(profile: string): Promise<Entry | undefined> {
    return this.#file(profile)
      .read()
      .catch(() => undefined);
  }

  #file(profile: string): CacheFile<Entry> {
    const cache = { kind: 'STS', directory: credentialCacheDirectory(this.environment) } as const;
    return new CacheFile(cache, profile, ['accessKeyId', 'secretAccessKey', 'expiresAt', 'origin']);
  }

  /** It changes with any profile of the chain and with the SSO token, and is undefined after a logout. */
  async #originOf(source: IssuedSource): Promise<string | undefined> {
    const root = rootOf(source);
    const file = root.kind === 'ssoRole' && tokenFile(tokenCacheDirectory(this.environment), root.session.name);
    const token = file ? await file.read() : undefined;
    if (file && !token) return undefined;
    return createHash('sha256')
      .update(JSON.stringify([source, token?.accessToken]))
      .digest('hex');
  }
}
