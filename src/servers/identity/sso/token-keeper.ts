// Keeps the tokens that the client holds fresh, on each read and by timer, and tells it when one changes.
import type { SsoTokenChangedParams } from '../../../runtime/protocol/identity.js';
import { IdentityError, messageOf } from '../errors.js';
import { Turns } from '../waiting.js';
import { type Token, timeUntil, tokenFile } from './cache.js';
import { refresh } from './refresh.js';
import { type ServiceSettings, SsoService } from './service.js';
import type { Session } from './session.js';

export interface RefreshTiming {
  /** How long before its expiry a token is refreshed. */
  refreshAheadMs: number;
  /** The least time between attempts while the token is still valid. */
  refreshRetryMs: number;
  /** The most that a timer is put off at random, so that several editors do not refresh together. */
  refreshJitterMs: number;
}

export interface KeeperSettings extends RefreshTiming {
  directory: string;
  service: ServiceSettings;
  /** Aborts when the server stops. */
  lifetime: AbortSignal;
  announce(change: SsoTokenChangedParams): void;
  warn(message: string): void;
}

/** Timers stand still while a machine sleeps, and other tools change the cache; so no wait is longer than this. */
const LONGEST_WAIT_MS = 60_000;

export class TokenKeeper {
  readonly #turns = new Turns();
  /** By session name, the tokens that the client was given. */
  readonly #watched = new Map<string, { accessToken: string; timer: NodeJS.Timeout }>();
  readonly #lastAttempt = new Map<string, number>();

  constructor(private readonly settings: KeeperSettings) {
    settings.lifetime.addEventListener('abort', () => {
      for (const name of this.#watched.keys()) this.#unwatch(name);
    });
  }

  /** A valid token, from the cache or refreshed. If there is none, the error's code says why. */
  current(session: Session): Promise<Token> {
    return this.#turns.take(session.name, () => this.#check(session));
  }

  /** Saves the token of a new login. */
  adopt(session: Session, token: Token): Promise<void> {
    const file = tokenFile(this.settings.directory, session.name);
    return this.#turns.take(session.name, async () => {
      await file.locked(() => file.write(token));
      this.#lastAttempt.delete(session.name);
      this.#watch(session, token);
    });
  }

  /** Takes its turn after a refresh in progress, which would otherwise bring the token back. */
  invalidate(name: string): Promise<void> {
    const file = tokenFile(this.settings.directory, name);
    return this.#turns.take(name, async () => {
      await file.locked(() => file.remove());
      this.#unwatch(name);
      this.#lastAttempt.delete(name);
    });
  }

  async #check(session: Session): Promise<Token> {
    const { announce } = this.settings;
    const held = this.#watched.get(session.name)?.accessToken;
    try {
      const cached = await this.#read(session);
      const token = this.#isDue(session, cached) ? await this.#refreshOrKeep(session, cached) : cached;
      this.#watch(session, token);
      if (token.accessToken !== (held ?? cached.accessToken)) announce({ kind: 'Refreshed', ssoTokenId: session.name });
      return token;
    } catch (error) {
      this.#unwatch(session.name);
      if (held) announce({ kind: 'Expired', ssoTokenId: session.name });
      throw error;
    }
  }

  async #read({ name, startUrl, region }: Session): Promise<Token> {
    const token = await tokenFile(this.settings.directory, name).read();
    // After a session is pointed elsewhere, its old token belongs to another organization.
    if (token && isSamePortal(token.startUrl ?? startUrl, startUrl) && (token.region ?? region) === region)
      return token;
    throw new IdentityError('E_INVALID_SSO_TOKEN', `No SSO token is cached for "${name}".`);
  }

  #isDue(session: Session, token: Token): boolean {
    return this.#timeUntilDue(session, token) <= 0;
  }

  #timeUntilDue({ name }: Session, token: Token): number {
    const { refreshAheadMs, refreshRetryMs } = this.settings;
    const left = timeUntil(token.expiresAt);
    const untilRetry = (this.#lastAttempt.get(name) ?? 0) + refreshRetryMs - Date.now();
    return Math.min(left, Math.max(left - refreshAheadMs, untilRetry));
  }

  async #refreshOrKeep(session: Session, cached: Token): Promise<Token> {
    try {
      return await this.#refresh(session, cached);
    } catch (error) {
      // A tool that takes no lock may have spent the refresh token first, and saved what it got.
      const latest = await this.#read(session);
      if (timeUntil(latest.expiresAt) <= 0) throw error;
      this.settings.warn(`The token of "${session.name}" is valid until ${latest.expiresAt}. ${messageOf(error)}`);
      return latest;
    } finally {
      this.#lastAttempt.set(session.name, Date.now());
    }
  }

  /** A refresh token may be good for one use only, so processes take turns and look again once it is theirs. */
  #refresh(session: Session, cached: Token): Promise<Token> {
    const { directory, service, lifetime } = this.settings;
    const file = tokenFile(directory, session.name);
    return file.locked(async () => {
      const latest = await this.#read(session);
      if (latest.accessToken !== cached.accessToken && timeUntil(latest.expiresAt) > 0) return latest;
      const token = await refresh(new SsoService(service, session), latest, lifetime);
      await file.write(token);
      return token;
    });
  }

  #watch(session: Session, token: Token): void {
    const { lifetime, refreshJitterMs } = this.settings;
    this.#unwatch(session.name);
    if (lifetime.aborted) return;
    const due = this.#timeUntilDue(session, token) + Math.random() * refreshJitterMs;
    const wait = Math.max(0, Math.min(due, timeUntil(token.expiresAt), LONGEST_WAIT_MS));
    const timer = setTimeout(() => this.#wake(session, timer), wait).unref();
    this.#watched.set(session.name, { accessToken: token.accessToken, timer });
  }

  #wake(session: Session, timer: NodeJS.Timeout): void {
    const checkIfStillWatched = async (): Promise<void> => {
      if (this.#watched.get(session.name)?.timer === timer) await this.#check(session);
    };
    this.#turns.take(session.name, checkIfStillWatched).catch((error) => this.settings.warn(messageOf(error)));
  }

  #unwatch(name: string): void {
    clearTimeout(this.#watched.get(name)?.timer);
    this.#watched.delete(name);
  }
}

/** People copy a start URL with or without the `/#/` that the portal adds. */
function isSamePortal(a: string, b: string): boolean {
  const bare = (url: string): string => String(url).replace(/\/?#?\/?$/, '');
  return bare(a) === bare(b);
}
