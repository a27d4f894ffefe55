/** A folder of the cache whose files are whole or absent, and bounded in size all together. */
import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { lengthOf, readCached, writeCached } from './cache-folder.js';

/** The files that were written longest ago go first. */
const MOST_BYTES = 512 * 2 ** 20;
/** The checksum of all that follows it, and the length of the index. */
const HEADER_BYTES = 8;

/** JSON that describes a file, and the bytes that it does not pay to parse. */
export interface Shelved<Index> {
  readonly index: Index;
  readonly rest: Buffer;
  readonly size: number;
}

export class Shelf {
  constructor(private readonly folder: string) {}

  /** The latest first. */
  get names(): string[] {
    return this.#files().map(({ name }) => name);
  }

  read<Index>(name: string): Shelved<Index> | undefined {
    const bytes = readCached(name, this.folder);
    if (!bytes || bytes.length <= HEADER_BYTES || bytes.readUInt32LE(0) !== crc32(bytes.subarray(4))) return undefined;
    const end = HEADER_BYTES + bytes.readUInt32LE(4);
    return {
      index: JSON.parse(bytes.toString('utf8', HEADER_BYTES, end)),
      rest: bytes.subarray(end),
      size: bytes.length,
    };
  }

  write(name: string, index: unknown, rest: readonly Uint8Array[], replaces = (_: string): boolean => false): void {
    const json = Buffer.from(JSON.stringify(index));
    const header = Buffer.alloc(HEADER_BYTES);
    header.writeUInt32LE(json.length, 4);
    const parts = [json, ...rest].filter(({ length }) => length > 0);
    header.writeUInt32LE(parts.reduce((sum, part) => crc32(part, sum), crc32(header.subarray(4))));
    if (HEADER_BYTES + lengthOf(parts) > MOST_BYTES || !writeCached(name, [header, ...parts], this.folder)) return;

    let room = MOST_BYTES;
    for (const other of this.#files()) {
      const isReplaced = other.name !== name && replaces(other.name);
      if (!isReplaced) room -= other.size;
      if (isReplaced || room < 0) rmSync(join(this.folder, other.name), { force: true });
    }
  }

  #files(): { name: string; size: number; time: number }[] {
    try {
      const files = readdirSync(this.folder).flatMap((name) => {
        const stats = name.endsWith('.draft')
          ? undefined
          : statSync(join(this.folder, name), { throwIfNoEntry: false });
        return stats?.isFile() ? { name, size: stats.size, time: stats.mtimeMs } : [];
      });
      return files.sort((a, b) => b.time - a.time);
    } catch {
      return [];
    }
  }
}
