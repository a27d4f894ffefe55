// The IAM credentials of a source: those that are cached while they last, else new ones.
import { IdentityError, messageOf } from '../errors.js';
import { timeUntil } from '../files/cache-file.js';
import { type RefreshTiming, timeUntilDue } from '../timing.js';
import { cancellation, Turns, unlessAborted } from '../waiting.js';
import { CredentialCache } from './cache.js';
import { type Issuer, issue } from './issuer.js';
import type { IssuedSource, Keys, Source } from './source.js';

/** How far a request may go for credentials: to the cache, to the services, or to the user. */
export type Reach = 'cache' | 'services' | 'user';

export interface CredentialSettings extends Issuer, RefreshTiming {
  warn(message: string): void;
}

export class Credentials {
  readonly #cache: CredentialCache;
  /** By profile, so that requests that arrive together ask for one MFA code. */
  readonly #turns = new Turns();
  readonly #underWay = new Map<string, AbortController>();
  readonly #lastAttempt = new Map<string, number>();

  constructor(private readonly settings: CredentialSettings) {
    this.#cache = new CredentialCache(settings.service.environment, settings.warn);
  }

  async get(source: Source, reach: Reach, signal: AbortSignal): Promise<Keys> {
    if (source.kind === 'keys') {
      if (isValid(source.keys)) return source.keys;
      throw new IdentityError('E_STS_CREDENTIAL_EXPIRED', 'The credentials in the environment have expired.');
    }
    const cached = await this.#cache.read(source);
    if (cached && this.timeUntilDue(source.profile, cached) > 0) return cached;
    // A process is no call to a service, and what it gives is not on disk to be found after a restart.
    if (reach === 'cache' && source.kind !== 'process') return onlyIfValid(source, cached);
    return unlessAborted(
      signal,
      this.#turns.take(source.profile, () => this.#renew(source, reach, signal)),
    );
  }

  /** Ends a renewal that is under way, which would otherwise bring them back. */
  invalidate(profile: string): Promise<void> {
    this.#underWay.get(profile)?.abort(cancellation());
    return this.#turns.take(profile, () => this.#cache.remove(profile));
  }

  timeUntilDue(profile: string, { expiresAt }: Keys): number {
    return expiresAt ? timeUntilDue(this.settings, expiresAt, this.#lastAttempt.get(profile)) : Infinity;
  }

  async #renew(source: IssuedSource, reach: Reach, signal: AbortSignal): Promise<Keys> {
    signal.throwIfAborted();
    const cached = await this.#cache.read(source);
    if (cached && this.timeUntilDue(source.profile, cached) > 0) return cached;
    // The user is not troubled while the old ones still work.
    const stillValid = cached && isValid(cached) ? cached : undefined;
    try {
      return await this.#issue(source, reach === 'user' && !stillValid, signal);
    } catch (error) {
      const code = error instanceof IdentityError ? error.code : undefined;
      if (!stillValid || !isValid(stillValid) || signal.aborted || code === 'E_CANCELLED') throw error;
      if (code !== 'E_MFA_REQUIRED')
        this.settings.warn(
          `The credentials of "${source.profile}" last until ${stillValid.expiresAt}. ${messageOf(error)}`,
        );
      return stillValid;
    } finally {
      this.#lastAttempt.set(source.profile, Date.now());
    }
  }

  async #issue(source: IssuedSource, mayAsk: boolean, outer: AbortSignal): Promise<Keys> {
    const invalidation = new AbortController();
    const signal = AbortSignal.any([outer, invalidation.signal]);
    const keysOf = (parent: Source): Promise<Keys> => this.get(parent, mayAsk ? 'user' : 'services', signal);
    this.#underWay.set(source.profile, invalidation);
    try {
      const keys = await unlessAborted(signal, issue(this.settings, source, { mayAsk, signal, keysOf }));
      if (!isValid(keys)) {
        const message = `The new credentials of "${source.profile}" have already expired. Is the clock right?`;
        throw new IdentityError('E_STS_CREDENTIAL_EXPIRED', message);
      }
      await this.#cache.write(source, keys);
      return keys;
    } finally {
      this.#underWay.delete(source.profile);
    }
  }
}

function isValid({ expiresAt }: Keys): boolean {
  return !expiresAt || timeUntil(expiresAt) > 0;
}

function onlyIfValid({ profile }: IssuedSource, cached: Keys | undefined): Keys {
  if (!cached) throw new IdentityError('E_INVALID_STS_CREDENTIAL', `No credentials are cached for "${profile}".`);
  if (!isValid(cached))
    throw new IdentityError('E_STS_CREDENTIAL_EXPIRED', `The credentials of "${profile}" have expired.`);
  return cached;
}
