// Keeps the tokens that the client holds fresh, on each read and by timer, and tells it when one changes.
import type { SsoTokenChangedParams } from '../../../runtime/protocol/identity.js';
import type { ServiceSettings } from '../aws-client.js';
import { IdentityError, messageOf } from '../errors.js';
import { timeUntil } from '../files/cache-file.js';
import { type RefreshTiming, timeUntilDue, timeUntilNextLook } from '../timing.js';
import { Turns } from '../waiting.js';
import { type Token, tokenFile } from './cache.js';
import { refresh } from './refresh.js';
import { SsoService } from './service.js';
import type { Session } from './session.js';

export interface TokenRequest {
  session: Session;
  /** A token that stays in the server is not watched, and the client is told nothing of it. */
  holder: 'client' | 'server';
  /** An access token that AWS no longer takes, whatever the cache says of its expiry. */
  rejected?: string;
}

export interface KeeperSettings extends RefreshTiming {
  directory: string;
  service: ServiceSettings;
  /** Aborts when the server stops. */
  lifetime: AbortSignal;
  announce(change: SsoTokenChangedParams): void;
  warn(message: string): void;
}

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
  current(request: TokenRequest): Promise<Token> {
    return this.#turns.take(request.session.name, () => this.#check(request));
  }

  /** Saves the token of a new login. */
  adopt({ session, holder }: TokenRequest, token: Token): Promise<void> {
    const file = tokenFile(this.settings.directory, session.name);
    return this.#turns.take(session.name, async () => {
      await file.locked(() => file.write(token));
      this.#lastAttempt.delete(session.name);
      if (holder === 'client') this.#watch(session, token);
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

  async #check(request: TokenRequest): Promise<Token> {
    const { session, holder } = request;
    const { announce } = this.settings;
    const held = this.#watched.get(session.name)?.accessToken;
    try {
      const cached = await this.#read(request);
      const token = this.#timeUntilDue(session, cached) <= 0 ? await this.#refreshOrKeep(request, cached) : cached;
      if (holder === 'server' && !held) return token;
      this.#watch(session, token);
      if (token.accessToken !== (held ?? cached.accessToken)) announce({ kind: 'Refreshed', ssoTokenId: session.name });
      return token;
    } catch (error) {
      this.#unwatch(session.name);
      if (held) announce({ kind: 'Expired', ssoTokenId: session.name });
      throw error;
    }
  }

  async #read({ session: { name, startUrl, region }, rejected }: TokenRequest): Promise<Token> {
    const token = await tokenFile(this.settings.directory, name).read();
    // After a session is pointed elsewhere, its old token belongs to another organization.
    if (!token || !isSamePortal(token.startUrl ?? startUrl, startUrl) || (token.region ?? region) !== region)
      throw new IdentityError('E_INVALID_SSO_TOKEN', `No SSO token is cached for "${name}".`);
    return token.accessToken === rejected ? { ...token, expiresAt: new Date(0).toISOString() } : token;
  }

  #timeUntilDue({ name }: Session, token: Token): number {
    return timeUntilDue(this.settings, token.expiresAt, this.#lastAttempt.get(name));
  }

  async #refreshOrKeep(request: TokenRequest, cached: Token): Promise<Token> {
    const { name } = request.session;
    try {
      return await this.#refresh(request, cached);
    } catch (error) {
      // A tool that takes no lock may have spent the refresh token first, and saved what it got.
      const latest = await this.#read(request);
      if (timeUntil(latest.expiresAt) <= 0) throw error;
      this.settings.warn(`The token of "${name}" is valid until ${latest.expiresAt}. ${messageOf(error)}`);
      return latest;
    } finally {
      this.#lastAttempt.set(name, Date.now());
    }
  }

  /** A refresh token may be good for one use only, so processes take turns and look again once it is theirs. */
  #refresh(request: TokenRequest, cached: Token): Promise<Token> {
    const { directory, service, lifetime } = this.settings;
    const file = tokenFile(directory, request.session.name);
    return file.locked(async () => {
      const latest = await this.#read(request);
      if (latest.accessToken !== cached.accessToken && timeUntil(latest.expiresAt) > 0) return latest;
      const token = await refresh(new SsoService(service, request.session), latest, lifetime);
      await file.write(token);
      return token;
    });
  }

  #watch(session: Session, token: Token): void {
    this.#unwatch(session.name);
    if (this.settings.lifetime.aborted) return;
    const wait = timeUntilNextLook(this.settings, token.expiresAt, this.#timeUntilDue(session, token));
    const timer = setTimeout(() => this.#wake(session, timer), wait).unref();
    this.#watched.set(session.name, { accessToken: token.accessToken, timer });
  }

  #wake(session: Session, timer: NodeJS.Timeout): void {
    const checkIfStillWatched = async (): Promise<void> => {
      if (this.#watched.get(session.name)?.timer === timer) await this.#check({ session, holder: 'client' });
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
