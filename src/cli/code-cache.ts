// Where compiled code is kept between runs. A cache that is missing, stale, damaged or unwritable costs only time.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import type { Script } from 'node:vm';

const CHECKSUM_BYTES = 4;
/** A run that did less than this compiled too little to be worth keeping. */
const WARM_CPU_MICROSECONDS = 250_000;
const WRITE_AFTER_MS = 10_000;
const KEPT_MS = 30 * 24 * 3600 * 1000;

export class CodeCache {
  /** The build's cache lies in the package, and is not packed with it. */
  readonly #built: string;
  /** Where that is missing or V8 rejects it, each command keeps what it compiled in the user's cache. */
  readonly #own: string | undefined;

  constructor(packageFolder: string, digest: string) {
    const { XDG_CACHE_HOME, LOCALAPPDATA, HOME, NODE_OPTIONS = '' } = process.env;
    const userCache = XDG_CACHE_HOME || LOCALAPPDATA || (HOME && `${HOME}/.cache`);
    const name = `${digest}-${process.versions.v8}-${process.arch}`;
    // V8 rejects what it compiled under other flags.
    const flags = checksumOf(process.execArgv + NODE_OPTIONS);
    const command = /^(?:check|types|show|calls|mcp)$/.exec(process.argv[2] ?? '')?.[0] ?? 'server';
    this.#built = `${packageFolder}/${name}.cache`;
    this.#own = userCache && `${userCache}/typewell/${name}+${flags}-${command}.cache`;
  }

  read(): Buffer | undefined {
    return readChecked(this.#own && existsSync(this.#own) ? this.#own : this.#built);
  }

  /** Writes at exit, or after a while, since a server is often killed. */
  writeOnceWarm(script: Script): void {
    let path = this.#own;
    const write = (): void => {
      if (!path || process.cpuUsage().user < WARM_CPU_MICROSECONDS) return;
      writeChecked(path, script.createCachedData());
      path = undefined;
    };
    process.once('exit', write);
    setTimeout(write, WRITE_AFTER_MS).unref();
  }
}

function readChecked(path: string): Buffer | undefined {
  try {
    const file = readFileSync(path);
    const data = file.subarray(0, -CHECKSUM_BYTES);
    // V8 trusts the bytes that it is given, and would crash on damaged ones.
    return file.readUInt32LE(data.length) === checksumOf(data) ? data : undefined;
  } catch {
    return undefined;
  }
}

function writeChecked(path: string, data: Buffer): void {
  const folder = path.slice(0, path.lastIndexOf('/'));
  const draft = `${path}.${process.pid}`;
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32LE(checksumOf(data));
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(draft, Buffer.concat([data, checksum]), { flag: 'wx' });
    renameSync(draft, path);
    removeOldCaches(folder);
  } catch {
    // The next run compiles again.
  }
}

/** Each new version of Typewell or of Node leaves some behind. */
function removeOldCaches(folder: string): void {
  for (const name of readdirSync(folder).filter((each) => /\.cache(?:\.\d+)?$/.test(each))) {
    if (Date.now() - statSync(`${folder}/${name}`).mtimeMs > KEPT_MS) rmSync(`${folder}/${name}`);
  }
}

function checksumOf(data: Buffer | string): number {
  return process.getBuiltinModule('node:zlib').crc32(data);
}
