/** A file system held in memory, for browsers and tests. */
import { type EntryKind, FileError, type FileStatus, type FileSystem, type Listing } from './file-system.js';
import { ancestorsOf, baseName, isWithin, normalizePath, parentOf } from './paths.js';

type Content = Uint8Array | string;

interface StoredFile {
  readonly content: Content;
  readonly stamp: string;
}

export class MemoryFileSystem implements FileSystem {
  readonly isCaseSensitive: boolean;
  readonly #files = new Map<string, StoredFile>();
  readonly #folders = new Map<string, Map<string, EntryKind>>();
  #writes = 0;

  /** `files` maps absolute paths to contents; a path that ends in a slash is an empty folder. */
  constructor(files: Readonly<Record<string, Content>> = {}, { isCaseSensitive = true } = {}) {
    this.isCaseSensitive = isCaseSensitive;
    for (const [path, content] of Object.entries(files)) {
      if (/[\\/]$/.test(path)) this.createFolder(path);
      else this.writeFile(path, content);
    }
  }

  stat(path: string): FileStatus | undefined {
    const file = this.#files.get(this.#key(path));
    if (file) return { kind: 'file', size: file.content.length, stamp: file.stamp };
    return this.#folders.has(this.#key(path)) ? { kind: 'folder', size: 0, stamp: undefined } : undefined;
  }

  readFile(path: string): Content {
    const file = this.#files.get(this.#key(path));
    if (!file) throw new FileError(path, 'no such file');
    return file.content;
  }

  readFolder(path: string): Listing | undefined {
    const entries = this.#folders.get(this.#key(path));
    return entries && new Map(entries);
  }

  realPath(path: string): string {
    return path;
  }

  /** Creates or replaces a file, and the folders above it. */
  writeFile(path: string, content: Content): void {
    const normal = normalizePath(path);
    this.createFolder(parentOf(normal));
    if (!this.stat(normal)) this.#enter(normal, 'file');
    this.#files.set(this.#key(normal), { content, stamp: String(++this.#writes) });
  }

  createFolder(path: string): void {
    const normal = normalizePath(path);
    if (this.#folders.has(this.#key(normal))) return;
    for (const folder of ancestorsOf(normal).reverse()) {
      if (this.#folders.has(this.#key(folder))) continue;
      if (parentOf(folder) !== folder) this.#enter(folder, 'folder');
      this.#folders.set(this.#key(folder), new Map());
    }
  }

  /** Removes a file, or a folder with all that it holds. */
  remove(path: string): void {
    const key = this.#key(normalizePath(path));
    const siblings = this.#folders.get(parentOf(key));
    for (const name of siblings?.keys() ?? []) if (this.#key(name) === baseName(key)) siblings?.delete(name);
    if (this.#files.delete(key)) return;
    for (const table of [this.#files, this.#folders]) {
      for (const other of table.keys()) if (isWithin(key, other)) table.delete(other);
    }
  }

  #enter(path: string, kind: EntryKind): void {
    this.#folders.get(this.#key(parentOf(path)))?.set(baseName(path), kind);
  }

  #key(path: string): string {
    return this.isCaseSensitive ? path : path.toLowerCase();
  }
}
