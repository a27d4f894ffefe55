// Keeps the temporary credentials that the client holds fresh, by timer, and tells it when they change.
import type { StsCredentialChangedParams } from '../../../runtime/protocol/identity.js';
import { type ErrorCode, IdentityError, messageOf } from '../errors.js';
import { timeUntil } from '../files/cache-file.js';
import { type RefreshTiming, timeUntilNextLook } from '../timing.js';
import type { Credentials } from './credentials.js';
import type { Keys, Source } from './source.js';

export interface CredentialKeeperSettings extends RefreshTiming {
  credentials: Credentials;
  /** As the files have it now. */
  sourceOf(profile: string): Promise<Source>;
  /** Aborts when the server stops. */
  lifetime: AbortSignal;
  announce(change: StsCredentialChangedParams): void;
  warn(message: string): void;
}

/** They say nothing against the credentials that the client has. */
const PASSING: readonly ErrorCode[] = [
  'E_CANNOT_CREATE_STS_CREDENTIAL',
  'E_CANNOT_REFRESH_SSO_TOKEN',
  'E_CANNOT_READ_SHARED_CONFIG',
  'E_SSO_TOKEN_EXPIRED',
  'E_TIMEOUT',
];

export class CredentialKeeper {
  /** By profile. */
  readonly #timers = new Map<string, NodeJS.Timeout>();

  constructor(private readonly settings: CredentialKeeperSettings) {
    settings.lifetime.addEventListener('abort', () => {
      for (const profile of this.#timers.keys()) this.unwatch(profile);
    });
  }

  watch(profile: string, held: Keys, leastWaitMs = 0): void {
    const { credentials, lifetime } = this.settings;
    this.unwatch(profile);
    if (!held.expiresAt || lifetime.aborted) return;
    const untilDue = Math.max(leastWaitMs, credentials.timeUntilDue(profile, held));
    const wait = timeUntilNextLook(this.settings, held.expiresAt, untilDue);
    const timer = setTimeout(() => this.#look(profile, held, timer), wait).unref();
    this.#timers.set(profile, timer);
  }

  unwatch(profile: string): void {
    clearTimeout(this.#timers.get(profile));
    this.#timers.delete(profile);
  }

  async #look(profile: string, held: Keys, timer: NodeJS.Timeout): Promise<void> {
    const { credentials, sourceOf, lifetime, announce, warn, refreshRetryMs } = this.settings;
    const isStillWatched = (): boolean => this.#timers.get(profile) === timer;
    try {
      const keys = await credentials.get(await sourceOf(profile), 'services', lifetime);
      if (!isStillWatched()) return;
      this.watch(profile, keys, refreshRetryMs);
      if (keys.accessKeyId !== held.accessKeyId || keys.sessionToken !== held.sessionToken)
        announce({ kind: 'Refreshed', stsCredentialId: profile });
    } catch (error) {
      if (!isStillWatched()) return;
      warn(messageOf(error));
      const isPassing = error instanceof IdentityError && PASSING.includes(error.code);
      if (isPassing && timeUntil(held.expiresAt!) > 0) return this.watch(profile, held, refreshRetryMs);
      this.unwatch(profile);
      announce({ kind: 'Expired', stsCredentialId: profile });
    }
  }
}
