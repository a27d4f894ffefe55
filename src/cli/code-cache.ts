// Where compiled code is kept between runs. A cache that is missing, stale, damaged or unwritable costs only time.
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import type { Script } from 'node:vm';

const CHECKSUM_BYTES = 4;
/** A run that did less than this compiled too little to be worth keeping. */
const WARM_CPU_MICROSECONDS = 250_000;
const WRITE_AFTER_MS = 10_000;

export class CodeCache {
  /** The build writes to the package. Under another Node, or in a package that came packed, the user's cache serves. */
  readonly #folders: readonly string[];
  readonly #name: string;

  constructor(packageFolder: string, digest: string) {
    const { XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
    const userCache = XDG_CACHE_HOME || LOCALAPPDATA || (HOME && `${HOME}/.cache`);
    this.#folders = userCache ? [packageFolder, `${userCache}/typewell`] : [packageFolder];
    this.#name = `${digest}-${process.versions.v8}-${process.arch}.cache`;
  }

  read(): Buffer | undefined {
    for (const folder of this.#folders) {
      try {
        const file = readFileSync(`${folder}/${this.#name}`);
        const data = file.subarray(0, -CHECKSUM_BYTES);
        // V8 trusts the bytes that it is given, and would crash on damaged ones.
        if (file.readUInt32LE(data.length) === checksumOf(data)) return data;
      } catch {
        // There is none here.
      }
    }
    return undefined;
  }

  /** Writes at exit, or after a while, since a server is often killed. */
  writeOnceWarm(script: Script): void {
    let isWritten = false;
    const write = (): void => {
      if (isWritten || process.cpuUsage().user < WARM_CPU_MICROSECONDS) return;
      isWritten = true;
      const data = script.createCachedData();
      const checksum = Buffer.alloc(CHECKSUM_BYTES);
      checksum.writeUInt32LE(checksumOf(data));
      this.#folders.some((folder) => this.#write(folder, Buffer.concat([data, checksum])));
    };
    process.once('exit', write);
    setTimeout(write, WRITE_AFTER_MS).unref();
  }

  #write(folder: string, content: Buffer): boolean {
    const path = `${folder}/${this.#name}`;
    const draft = `${path}.${process.pid}`;
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      try {
        writeFileSync(draft, content, { flag: 'wx' });
        renameSync(draft, path);
      } finally {
        rmSync(draft, { force: true });
      }
      return true;
    } catch {
      return false;
    }
  }
}

function checksumOf(data: Buffer): number {
  return process.getBuiltinModule('node:zlib').crc32(data);
}
