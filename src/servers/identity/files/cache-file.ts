// A JSON file in one of the caches under `~/.aws`, named by a digest of its key as AWS's tools name theirs.
import { createHash } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { PRIVATE, readIfPresent, replaceFile } from '../../../node/atomic-files.js';
import { failingAs } from '../errors.js';
import { pause } from '../waiting.js';
import { decode } from './encoding.js';
import { withLock } from './lock.js';

interface Cache {
  /** As the protocol's error codes name it. */
  kind: 'SSO' | 'STS';
  directory: string;
}

/** Milliseconds until a time in a cache file; one that cannot be read has passed. */
export function timeUntil(time: string): number {
  // Older versions of the AWS CLI wrote `2020-06-17T10:02:08UTC`.
  return Date.parse(String(time).replace(/UTC$/, 'Z')) - Date.now() || 0;
}

/** AWS's SDKs write their files in place, so one may be seen half written for this long. */
const REWRITE_MS = 50;

export class CacheFile<Content> {
  readonly #kind: Cache['kind'];
  readonly #path: string;
  readonly #required: (keyof Content)[];

  constructor({ kind, directory }: Cache, key: string, required: (keyof Content)[]) {
    this.#kind = kind;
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
    return failingAs(`E_CANNOT_WRITE_${this.#kind}_CACHE`, `Cannot write ${this.#path}`, () =>
      withLock(this.#path, work),
    );
  }

  write(content: Content): Promise<void> {
    return replaceFile(this.#path, Buffer.from(JSON.stringify(content, null, 2)), PRIVATE);
  }

  remove(): Promise<void> {
    return rm(this.#path, { force: true });
  }

  async #parse(): Promise<Content | 'damaged' | undefined> {
    const path = this.#path;
    const bytes = await failingAs(`E_CANNOT_READ_${this.#kind}_CACHE`, `Cannot read ${path}`, () =>
      readIfPresent(path),
    );
    if (!bytes) return undefined;
    try {
      const content: Content = JSON.parse(decode(bytes).text);
      return this.#required.every((key) => typeof content[key] === 'string' && content[key]) ? content : 'damaged';
    } catch {
      return 'damaged';
    }
  }
}
