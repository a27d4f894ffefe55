/**
 * Everything that has been seen of a file system. What was read once stays as it was until it is checked again, so
 * answers rest on one state of the disk, and a check can tell exactly what changed.
 */
import { type DecodedSource, decodeSourceChecked } from '../../syntax/decode.js';
import { type EntryKind, FileError, type FileStatus, type FileSystem, type Listing } from './file-system.js';
import { ancestorsOf, baseName, isAbsolute, isPythonFile, isWithin, joinPath, normalizePath } from './paths.js';

export const MAX_FILE_BYTES = 32 * 1024 * 1024;
export const TOO_LARGE = 'it is larger than the limit of 32 MiB';

/** What a check found. */
export class FileChanges {
  /** Files whose text is not what was read. */
  readonly edited = new Set<string>();
  /** Files and folders that came or went. */
  readonly entries = new Map<string, EntryKind>();
}

interface Seen<Value> {
  readonly value: Value | FileError;
  readonly stamp: string | undefined;
}

const NO_ENTRIES: Listing = new Map();

export class FileCache {
  readonly fileSystem: FileSystem;
  readonly #texts = new Map<string, Seen<DecodedSource>>();
  readonly #listings = new Map<string, Seen<Listing>>();
  readonly #kinds = new Map<string, EntryKind | undefined>();

  constructor(fileSystem: FileSystem) {
    this.fileSystem = fileSystem;
  }

  /** A file's text, or why there is none. */
  read(path: string): string | FileError {
    let seen = this.#texts.get(path);
    if (!seen) {
      seen = this.#readText(path, this.fileSystem.stat(path));
      this.#texts.set(path, seen);
    }
    return seen.value instanceof FileError ? seen.value : seen.value.text;
  }

  /** Why Python would refuse to decode a file. */
  encodingFaultOf(path: string): string | undefined {
    this.read(path);
    const { value } = this.#texts.get(path)!;
    return value instanceof FileError ? undefined : value.fault;
  }

  textOf(path: string): string | undefined {
    const text = this.read(path);
    return typeof text === 'string' ? text : undefined;
  }

  hasRead(path: string): boolean {
    return this.#texts.has(path);
  }

  /** A folder's entries, or why it cannot be read. A missing folder has none. */
  list(folder: string): Listing | FileError {
    let seen = this.#listings.get(folder);
    if (!seen) {
      seen = this.#readListing(folder, undefined);
      this.#listings.set(folder, seen);
    }
    return seen.value;
  }

  entriesOf(folder: string): Listing {
    return entriesIn(this.list(folder));
  }

  /** What is at a path, found without listing its folder. */
  kindOf(path: string): EntryKind | undefined {
    if (!this.#kinds.has(path)) this.#kinds.set(path, this.fileSystem.stat(path)?.kind);
    return this.#kinds.get(path);
  }

  /** The one spelling of a path: normal, and in the case that the file system stores. Links are kept. */
  canonicalPath(written: string): string {
    const path = normalizePath(written);
    if (this.fileSystem.isCaseSensitive || !isAbsolute(path)) return path;
    return ancestorsOf(path).reduceRight((folder, next) => joinPath(folder, this.#storedName(folder, baseName(next))));
  }

  /** Checks all that has been seen, but for what lies in the `fixed` folder. */
  checkAll(changes: FileChanges, fixed?: string): void {
    this.#checkWhere((path) => fixed === undefined || !isWithin(fixed, path), changes);
  }

  /** Checks all that a change at each of `paths` may touch: the path, the folders above it and anything below. */
  checkAround(paths: readonly string[], changes: FileChanges): void {
    for (const path of new Set(paths.flatMap(ancestorsOf))) {
      this.checkText(path, changes);
      this.#checkListing(path, changes);
      this.#checkKind(path, changes);
    }
    const folders = new Set(paths.filter((path) => this.fileSystem.stat(path)?.kind !== 'file'));
    if (folders.size > 0) this.#checkWhere((path) => ancestorsOf(path).some((above) => folders.has(above)), changes);
  }

  checkText(path: string, changes: FileChanges): void {
    const before = this.#texts.get(path);
    if (!before) return;
    const status = this.fileSystem.stat(path);
    if (isUnchanged(before, status)) return;
    const now = this.#readText(path, status);
    const isSame = isSameText(before.value, now.value);
    this.#texts.set(path, isSame ? { value: before.value, stamp: now.stamp } : now);
    if (!isSame) changes.edited.add(path);
  }

  #checkWhere(isWanted: (path: string) => boolean, changes: FileChanges): void {
    for (const path of this.#texts.keys()) if (isWanted(path)) this.checkText(path, changes);
    for (const path of this.#listings.keys()) if (isWanted(path)) this.#checkListing(path, changes);
    for (const path of this.#kinds.keys()) if (isWanted(path)) this.#checkKind(path, changes);
  }

  #checkListing(folder: string, changes: FileChanges): void {
    const before = this.#listings.get(folder);
    if (!before) return;
    const status = this.fileSystem.stat(folder);
    if (isUnchanged(before, status)) return;
    const now = this.#readListing(folder, status?.stamp);
    this.#listings.set(folder, now);
    const [earlier, later] = [entriesIn(before.value), entriesIn(now.value)];
    for (const [name, kind] of [...earlier, ...later]) {
      if (earlier.get(name) === later.get(name) || (kind !== 'file' && kind !== 'folder')) continue;
      changes.entries.set(joinPath(folder, name), kind);
    }
  }

  #checkKind(path: string, changes: FileChanges): void {
    if (!this.#kinds.has(path)) return;
    const [before, now] = [this.#kinds.get(path), this.fileSystem.stat(path)?.kind];
    if (before === now) return;
    this.#kinds.set(path, now);
    changes.entries.set(path, (now ?? before)!);
  }

  #readText(path: string, status: FileStatus | undefined): Seen<DecodedSource> {
    const refusal = (reason: string): Seen<DecodedSource> => ({ value: new FileError(path, reason), stamp: undefined });
    if (!status) return refusal(this.fileSystem.obstacleAt?.(path) ?? 'no such file');
    if (status.kind === 'folder') return refusal('it is a folder');
    if (status.size > MAX_FILE_BYTES) return refusal(TOO_LARGE);
    const value = catchFileError(() => {
      const content = this.fileSystem.readFile(path);
      return typeof content === 'string' ? { text: content, fault: undefined } : decode(content, path);
    });
    return { value, stamp: status.stamp };
  }

  #readListing(folder: string, stamp: string | undefined): Seen<Listing> {
    return { value: catchFileError(() => this.fileSystem.readFolder(folder) ?? NO_ENTRIES), stamp };
  }

  #storedName(folder: string, name: string): string {
    const entries = this.entriesOf(folder);
    if (entries.has(name)) return name;
    // macOS also takes composed and decomposed accents to be the same.
    const fold = (text: string): string => text.normalize().toLowerCase();
    const folded = fold(name);
    return [...entries.keys()].find((stored) => fold(stored) === folded) ?? name;
  }
}

/** Python has its own rules. Settings and the like may also be UTF-16, as Windows tools write it. */
function decode(bytes: Uint8Array, path: string): DecodedSource {
  const mark = isPythonFile(path) ? undefined : bytes.subarray(0, 2).join();
  const label = mark === '255,254' ? 'utf-16le' : mark === '254,255' ? 'utf-16be' : undefined;
  return label ? { text: new TextDecoder(label).decode(bytes), fault: undefined } : decodeSourceChecked(bytes);
}

function entriesIn(listing: Listing | FileError): Listing {
  return listing instanceof FileError ? NO_ENTRIES : listing;
}

function isUnchanged(before: Seen<unknown>, status: FileStatus | undefined): boolean {
  return before.stamp !== undefined && before.stamp === status?.stamp;
}

function isSameText(before: DecodedSource | FileError, now: DecodedSource | FileError): boolean {
  if (before instanceof FileError) return now instanceof FileError && before.reason === now.reason;
  return !(now instanceof FileError) && before.text === now.text && before.fault === now.fault;
}

function catchFileError<Value>(read: () => Value): Value | FileError {
  try {
    return read();
  } catch (error) {
    if (error instanceof FileError) return error;
    throw error;
  }
}
