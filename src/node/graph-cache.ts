/** The graphs of projects on disk, so that a check repeats only what a change has outdated. Any doubt means no cache. */
import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { isAbsolute } from '../python/modules/files/paths.js';
import { restoreGraph, type StoredFile, type StoredGraph, storeGraph } from '../python/program/stored-graph.js';
import { digestOf } from '../python/syntax/digest.js';
import type { Project } from '../python/workspace/project.js';
import { readCached, writeCached } from './cache-folder.js';

const EXTENSION = '.graph';
/** For all projects together. The graphs that were written longest ago go first. */
const MOST_BYTES = 512 * 2 ** 20;

export interface GraphCacheOptions {
  readonly folder: string;
  /** Tells this build of Typewell from all others. */
  readonly build: string;
  /** Runs that check different files at once keep a graph each. */
  readonly share?: string;
}

/**
 * A graph's name has three parts: what it was made under, where the project lay, and its first file. A project that has
 * none of its own starts from one of the same kind and first file, which is how a fresh clone finds its original's.
 */
export class GraphCache {
  readonly #names = new WeakMap<Project, readonly [kind: string, place: string, landmark: string]>();

  constructor(private readonly options: GraphCacheOptions) {}

  /** Does nothing after the first time for a project. `firstFile` is the first of those that are to be checked. */
  restore(project: Project, firstFile: string): void {
    if (this.#names.has(project)) return;
    const { portablePaths } = project.finder;
    const short = (text: string): string => digestOf(text).toString(36);
    const { folder, build, share } = this.options;
    const portable = (_: string, value: unknown): unknown =>
      typeof value === 'string' && isAbsolute(value) ? portablePaths.spell(value) : value;
    const kind = short(
      JSON.stringify([build, process.versions.unicode, share, project.target, project.settings], portable),
    );
    const [place, landmark] = [short(project.scriptPrefix ?? project.root), short(portablePaths.spell(firstFile))];
    this.#names.set(project, [kind, place, landmark]);

    const alike = this.#graphs().filter(({ name }) => name.startsWith(`${kind}-`));
    const chosen =
      alike.find(({ name }) => name.startsWith(`${kind}-${place}-`)) ??
      alike.find(({ name }) => name.endsWith(`-${landmark}${EXTENSION}`));
    const bytes = chosen && readCached(chosen.name, folder);
    const stored = bytes && decode(bytes, kind);
    if (!stored) return;
    restoreGraph(project.engine, stored);
    project.engine.graph.isStored &&= chosen.name.startsWith(`${kind}-${place}-`);
  }

  /** Only for a project that `restore` was called on. */
  save(project: Project): void {
    const { engine } = project;
    const parts = this.#names.get(project);
    if (!parts || engine.graph.isStored) return;
    const name = parts.join('-') + EXTENSION;
    const bytes = encode(storeGraph(engine), parts[0]);
    engine.graph.isStored = true;
    if (bytes.length > MOST_BYTES || !writeCached(name, bytes, this.options.folder)) return;

    let room = MOST_BYTES;
    for (const other of this.#graphs()) {
      const isReplaced = other.name !== name && other.name.startsWith(`${parts[0]}-${parts[1]}-`);
      if (!isReplaced) room -= other.size;
      if (isReplaced || room < 0) rmSync(join(this.options.folder, other.name), { force: true });
    }
  }

  /** The latest first. */
  #graphs(): { name: string; size: number; time: number }[] {
    const { folder } = this.options;
    try {
      const graphs = readdirSync(folder).flatMap((name) => {
        const stats = name.endsWith(EXTENSION) ? statSync(join(folder, name), { throwIfNoEntry: false }) : undefined;
        return stats?.isFile() ? { name, size: stats.size, time: stats.mtimeMs } : [];
      });
      return graphs.sort((a, b) => b.time - a.time);
    } catch {
      return [];
    }
  }
}

/** The index gives the length of each file's units, which follow it in order. */
interface Index {
  readonly kind: string;
  readonly wear: number;
  readonly files: readonly ((Omit<StoredFile, 'units'> & { readonly units: number }) | null)[];
}

/** The checksum of all that follows it, and the length of the index. */
const HEADER_BYTES = 8;

function encode({ wear, files }: StoredGraph, kind: string): Buffer {
  const index: Index = { kind, wear, files: files.map((file) => file && { ...file, units: file.units.length }) };
  const json = Buffer.from(JSON.stringify(index));
  const bytes = Buffer.concat([Buffer.alloc(HEADER_BYTES), json, ...files.flatMap((file) => file?.units ?? [])]);
  bytes.writeUInt32LE(json.length, 4);
  bytes.writeUInt32LE(crc32(bytes.subarray(4)), 0);
  return bytes;
}

function decode(bytes: Buffer, kind: string): StoredGraph | undefined {
  if (bytes.length <= HEADER_BYTES || bytes.readUInt32LE(0) !== crc32(bytes.subarray(4))) return undefined;
  let end = HEADER_BYTES + bytes.readUInt32LE(4);
  const index: Index = JSON.parse(bytes.toString('utf8', HEADER_BYTES, end));
  if (index.kind !== kind) return undefined;
  const files = index.files.map((file) => {
    if (!file) return null;
    end += file.units;
    return { ...file, units: bytes.subarray(end - file.units, end) };
  });
  return { wear: index.wear, files };
}
