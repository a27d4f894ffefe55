// Where compiled code is kept between runs. A cache that is missing, stale, damaged or unwritable costs only time.
import { readFileSync } from 'node:fs';
import type { Script } from 'node:vm';
import { readCached, writeCached } from '../node/cache-folder.js';
import { tuneCompiler } from './compiler-flags.js';

const CHECKSUM_BYTES = 4;
/** A run that did less than this compiled too little to be worth keeping. */
const WARM_CPU_MICROSECONDS = 250_000;
const WRITE_AFTER_MS = 10_000;

export class CodeCache {
  /** The build's caches are not packed. They lie beside the bundle, and are trusted as the bundle is. */
  readonly #builtPath: string;
  /** Where that is missing or V8 rejects it, each command keeps what it compiled in the user's cache. */
  readonly #ownName: string;

  constructor(packageFolder: string, digest: string) {
    const name = `${digest}-${process.versions.v8}-${process.arch}`;
    // V8 rejects what it compiled under other flags.
    const flags = checksumOf(process.execArgv + (process.env.NODE_OPTIONS ?? ''));
    const command = commandOf(process.argv.slice(2));
    this.#builtPath = `${packageFolder}/${name}-${command === 'check' ? command : 'server'}.cache`;
    this.#ownName = `${name}+${flags}-${command}.cache`;
  }

  read(): Buffer | undefined {
    try {
      const file = readCached(this.#ownName) ?? readFileSync(this.#builtPath);
      const data = file.subarray(0, -CHECKSUM_BYTES);
      // V8 trusts the bytes that it is given, and would crash on damaged ones.
      return file.readUInt32LE(data.length) === checksumOf(data) ? data : undefined;
    } catch {
      return undefined;
    }
  }

  /** Writes at exit, or after a while, since a server is often killed. */
  writeOnceWarm(script: Script): void {
    let isWritten = false;
    const write = (): void => {
      if (isWritten || process.cpuUsage().user < WARM_CPU_MICROSECONDS) return;
      isWritten = true;
      // The next run reads it under the flags that a run starts with.
      tuneCompiler();
      writeCached(this.#ownName, withChecksum(script.createCachedData()));
    };
    process.once('exit', write);
    setTimeout(write, WRITE_AFTER_MS).unref();
  }
}

/** A worker thread has its job's name after its flag. */
function commandOf([first = '', second = '']: readonly string[]): string {
  const word = first === '--worker' ? second : first;
  return /^(?!lsp|tsp|replica)(?:[a-z]+|--library)$/.test(word) ? word : 'server';
}

function withChecksum(data: Buffer): Buffer[] {
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32LE(checksumOf(data));
  return [data, checksum];
}

function checksumOf(data: Buffer | string): number {
  return process.getBuiltinModule('node:zlib').crc32(data);
}
