// `~/.aws/sso/cache`: tokens in the format that the AWS CLI and SDKs share, and client registrations.
import { createHash } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { failingAs } from '../errors.js';
import { PRIVATE, readIfPresent, replaceFile } from '../files/atomic.js';
import { decode } from '../files/encoding.js';
import { withLock } from '../files/lock.js';
import { pause } from '../waiting.js';
import type { Session } from './session.js';

export interface Token {
  accessToken: string;
  expiresAt: string;
  refreshToken?: string;
  clientId?: string;
  clientSecret?: string;
  registrationExpiresAt?: string;
  region?: string;
  startUrl?: string;
}

export interface Registration {
  clientId: string;
  clientSecret: string;
  issuedAt?: string;
  expiresAt: string;
  scopes?: string[];
}

export function tokenFile(directory: string, sessionName: string): CacheFile<Token> {
  return new CacheFile(directory, sessionName, ['accessToken', 'expiresAt']);
}

export function registrationFile(directory: string, session: Session, tool: string): CacheFile<Registration> {
  const key = JSON.stringify({ region: session.region, startUrl: session.startUrl, tool });
  return new CacheFile(directory, key, ['clientId', 'clientSecret', 'expiresAt']);
}

/** Milliseconds until a time in a cache file; one that cannot be read has passed. */
export function timeUntil(time: string): number {
  // Older versions of the AWS CLI wrote `2020-06-17T10:02:08UTC`.
  return Date.parse(String(time).replace(/UTC$/, 'Z')) - Date.now() || 0;
}

/** AWS's SDKs write their files in place, so one may be seen half written for this long. */
const REWRITE_MS = 50;

export class CacheFile<Content> {
  readonly #path: string;
  readonly #required: (keyof Content)[];

  constructor(directory: string, key: string, required: (keyof Content)[]) {
    this.#path = join(directory, `${createHash('sha1').update(key).digest('hex')}.json`);
    this.#required = required;
  }

  /** A damaged file counts as absent, since a login replaces it. */
  async read(): Promise<Content | undefined> {
    const first = await this.#parse();
    if (first !== 'damaged') return first;
    await pause(REWRITE_MS);
    const second = await this.#parse();
    return second === 'damaged' ? undefined : second;
  }

  /** Keeps other processes out while `work` runs. Writing and removing belong inside. */
  locked<T>(work: () => Promise<T>): Promise<T> {
    return failingAs('E_CANNOT_WRITE_SSO_CACHE', `Cannot write ${this.#path}`, () => withLock(this.#path, work));
  }

  write(content: Content): Promise<void> {
    return replaceFile(this.#path, Buffer.from(JSON.stringify(content, null, 2)), PRIVATE);
  }

  remove(): Promise<void> {
    return rm(this.#path, { force: true });
  }

  async #parse(): Promise<Content | 'damaged' | undefined> {
    const path = this.#path;
    const bytes = await failingAs('E_CANNOT_READ_SSO_CACHE', `Cannot read ${path}`, () => readIfPresent(path));
    if (!bytes) return undefined;
    try {
      const content: Content = JSON.parse(decode(bytes).text);
      return this.#required.every((key) => typeof content[key] === 'string' && content[key]) ? content : 'damaged';
    } catch {
      return 'damaged';
    }
  }
}
