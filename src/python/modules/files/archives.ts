/** Zip archives that Python can import from. `lib.zip` stays a file, yet it can be listed, and `lib.zip/a.py` read. */
import type { Parsers } from '../host.js';
import { ArchiveError, checkArchiveSize, entriesOfZip, type ZipEntry } from '../packages/zip.js';
import type { FileCache } from './file-cache.js';
import { type EntryKind, FileError, type FileStatus, type FileSystem, type Listing } from './file-system.js';

const ARCHIVE_NAME = /\.(?:zip|egg|whl|pyz)(?=\/|$)/i;

interface Contents {
  /** By their paths within the archive, each with a slash in front. */
  readonly files: ReadonlyMap<string, ZipEntry>;
  readonly folders: ReadonlyMap<string, Listing>;
}

interface Place {
  readonly archive: string;
  readonly status: FileStatus;
  readonly inner: string;
}

/** The archive that `path` is, or lies in. */
export function archiveOf(files: Pick<FileCache, 'kindOf'>, path: string): string | undefined {
  if (!ARCHIVE_NAME.test(path)) return undefined;
  const ends = Array.from(path.matchAll(new RegExp(ARCHIVE_NAME, 'gi')), (match) => match.index + match[0].length);
  return ends.map((end) => path.slice(0, end)).find((start) => files.kindOf(start) === 'file');
}

/** Whether `sys.path` could use it. */
export function isImportRoot(files: FileCache, path: string): boolean {
  return files.kindOf(path) === 'folder' || archiveOf(files, path) === path;
}

export class ArchiveFileSystem implements FileSystem {
  readonly isCaseSensitive: boolean;
  readonly #base: FileSystem;
  readonly #parsers: Parsers;
  readonly #opened = new Map<string, { readonly stamp: string | undefined; readonly contents: Contents | FileError }>();

  constructor(base: FileSystem, parsers: Parsers) {
    this.isCaseSensitive = base.isCaseSensitive;
    this.#base = base;
    this.#parsers = parsers;
  }

  stat(path: string): FileStatus | undefined {
    const place = this.#placeOf(path);
    if (!place?.inner) return this.#base.stat(path);
    const [contents, { stamp }] = [this.#open(place), place.status];
    if (contents instanceof FileError) return undefined;
    const file = contents.files.get(place.inner);
    if (file) return { kind: 'file', size: file.size, stamp };
    return contents.folders.has(place.inner) ? { kind: 'folder', size: 0, stamp } : undefined;
  }

  obstacleAt(path: string): string | undefined {
    return this.#base.obstacleAt?.(path);
  }

  readFile(path: string): Uint8Array | string {
    const place = this.#placeOf(path);
    if (!place?.inner) return this.#base.readFile(path);
    const contents = this.#open(place);
    const file = contents instanceof FileError ? undefined : contents.files.get(place.inner);
    const content = file ? orFileError(path, () => file.read()) : new FileError(path, 'no such file');
    if (content instanceof FileError) throw content;
    return content;
  }

  readOpening(path: string): string | undefined {
    return this.#base.readOpening?.(path);
  }

  readFolder(path: string): Listing | undefined {
    const place = this.#placeOf(path);
    if (!place) return this.#base.readFolder(path);
    const contents = this.#open(place);
    if (contents instanceof FileError) throw contents;
    return contents.folders.get(place.inner);
  }

  realPath(path: string): string {
    const place = this.#placeOf(path);
    return place ? this.#base.realPath(place.archive) + place.inner : this.#base.realPath(path);
  }

  #placeOf(path: string): Place | undefined {
    const archive = archiveOf({ kindOf: (each) => this.#base.stat(each)?.kind }, path);
    const status = archive === undefined ? undefined : this.#base.stat(archive);
    return status && { archive: archive!, status, inner: path.slice(archive!.length) };
  }

  #open({ archive, status: { stamp, size } }: Place): Contents | FileError {
    const known = this.#opened.get(archive);
    if (stamp !== undefined && known?.stamp === stamp) return known.contents;
    const contents = orFileError(archive, () => {
      checkArchiveSize(size);
      const content = this.#base.readFile(archive);
      const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
      return contentsOf(entriesOfZip(bytes, this.#parsers.inflater()));
    });
    this.#opened.set(archive, { stamp, contents });
    return contents;
  }
}

function contentsOf(entries: readonly ZipEntry[]): Contents {
  const files = new Map<string, ZipEntry>();
  const folders = new Map([['', new Map<string, EntryKind>()]]);
  for (const entry of entries) {
    const names = entry.path.split('/');
    if (names.some((name) => /^\.{0,2}$/.test(name))) continue;
    files.set(`/${entry.path}`, entry);
    let folder = '';
    for (const [index, name] of names.entries()) {
      if (!folders.has(folder)) folders.set(folder, new Map());
      folders.get(folder)!.set(name, index === names.length - 1 ? 'file' : 'folder');
      folder += `/${name}`;
    }
  }
  return { files, folders };
}

function orFileError<Value>(path: string, read: () => Value): Value | FileError {
  try {
    return read();
  } catch (error) {
    if (error instanceof FileError) return error;
    if (error instanceof ArchiveError) return new FileError(path, error.message);
    throw error;
  }
}
