/**
 * Everything that has been seen of a file system. What was read once stays as it was until it is checked again, so
 * answers rest on one state of the disk, and a check can tell exactly what changed.
 */
import type { CodecLibrary } from '../../syntax/codecs.js';
import { type DecodedSource, decodeSource } from '../../syntax/decode.js';
import {
  catchFileError,
  type EntryKind,
  FileError,
  type FileStatus,
  type FileSystem,
  type Listing,
} from './file-system.js';
import { PathTree } from './path-tree.js';
import {
  ancestorsOf,
  baseName,
  isAbsolute,
  isPythonFile,
  isWithin,
  joinPath,
  normalizePath,
  parentOf,
  relativePath,
} from './paths.js';
import { hasTooManyTokens, isPythonSource, TOO_MANY_TOKENS } from './python-source.js';

export const MAX_FILE_BYTES = 32 * 1024 * 1024;
export const TOO_LARGE = 'it is larger than the limit of 32 MiB';
const NOT_PYTHON = 'it is a link to a file that is not Python';

/** What a check found. */
export class FileChanges {
  /** Files whose text is not what was read. */
  readonly edited = new Set<string>();
  /** Files and folders that came or went. */
  readonly entries = new Map<string, EntryKind>();
  /** A link came, went or leads elsewhere, so a path may stand for another file than it did. */
  isRelinked = false;
}

interface Seen<Value> {
  readonly value: Value | FileError;
  readonly stamp: string | undefined;
}

const NO_ENTRIES: Listing = new Map();
/** Emacs marks each file that it is editing with a link to nowhere. */
const EDITOR_LOCK = '.#';

export class FileCache {
  readonly fileSystem: FileSystem;
  /** Every path that something is known of. */
  readonly seen = new PathTree();
  readonly #texts = new Map<string, Seen<DecodedSource>>();
  readonly #openings = new Map<string, string | undefined>();
  readonly #listings = new Map<string, Seen<Listing>>();
  readonly #kinds = new Map<string, EntryKind | undefined>();
  /** Of links, and of the paths that no listing shows to be none. */
  readonly #realPaths = new Map<string, string>();
  /** What follows from those and the listings, for the folders of files. */
  readonly #realFolders = new Map<string, string>();
  readonly #brokenLinks = new Set<string>();
  readonly #loadCodecs: (() => CodecLibrary) | undefined;

  constructor(fileSystem: FileSystem, loadCodecs?: () => CodecLibrary) {
    this.#loadCodecs = loadCodecs;
    this.fileSystem = fileSystem;
  }

  /** A file's text, or why there is none. */
  read(path: string): string | FileError {
    let seen = this.#texts.get(path);
    if (!seen) {
      seen = this.#readText(path, this.fileSystem.stat(path));
      this.#texts.set(path, seen);
      this.seen.add(path);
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

  /** Enough of a file to tell a script by. One with no extension may as well be a huge executable. */
  openingOf(path: string): string {
    if (!this.#openings.has(path)) {
      this.#openings.set(path, this.fileSystem.readOpening?.(path));
      this.seen.add(path);
    }
    return this.#openings.get(path) ?? this.textOf(path) ?? '';
  }

  hasRead(path: string): boolean {
    return this.#texts.has(path);
  }

  hasListed(folder: string): boolean {
    return this.#listings.has(folder);
  }

  /** Whether a listing that has been read shows a folder there. It costs no look at the disk. */
  isListedAsFolder(path: string): boolean {
    return entriesIn(this.#listings.get(parentOf(path))?.value ?? NO_ENTRIES).get(baseName(path)) === 'folder';
  }

  /** Whether a listing that has been read shows that nothing is there. It costs no look at the disk. */
  isListedAsAbsent(path: string): boolean {
    const listing = this.#listings.get(parentOf(path))?.value;
    if (!listing || listing instanceof FileError || !this.fileSystem.isCaseSensitive) return false;
    return !listing.has(baseName(path));
  }

  /** A folder's entries, or why it cannot be read. A missing folder has none. */
  list(folder: string): Listing | FileError {
    let seen = this.#listings.get(folder);
    if (!seen) {
      seen = this.#readListing(folder, undefined);
      this.#listings.set(folder, seen);
      this.seen.addFolder(folder);
    }
    return seen.value;
  }

  entriesOf(folder: string): Listing {
    return entriesIn(this.list(folder));
  }

  /** What is at a path, found without listing its folder. */
  kindOf(path: string): EntryKind | undefined {
    if (!this.#kinds.has(path)) {
      this.#kinds.set(path, this.fileSystem.stat(path)?.kind);
      this.seen.add(path);
    }
    return this.#kinds.get(path);
  }

  /** The path with its links resolved. It costs no look at the disk where the folder's listing shows no link. */
  realPathOf(path: string): string {
    const [folder, name] = [parentOf(path), baseName(path)];
    if (folder === path) return path;
    const siblings = entriesIn(this.#listings.get(folder)?.value ?? NO_ENTRIES);
    if (!siblings.has(name) || siblings.links?.has(name)) return this.#realPaths.get(path) ?? this.#resolve(path);
    if (!this.#realFolders.has(folder)) this.#realFolders.set(folder, this.realPathOf(folder));
    const realFolder = this.#realFolders.get(folder)!;
    return realFolder === folder ? path : joinPath(realFolder, name);
  }

  /** The one spelling of a path: normal, and in the case that the file system stores. Links are kept. */
  canonicalPath(written: string): string {
    const path = normalizePath(written);
    if (this.fileSystem.isCaseSensitive || !isAbsolute(path)) return path;
    return ancestorsOf(path).reduceRight((folder, next) => joinPath(folder, this.#storedName(folder, baseName(next))));
  }

  /** The links that led nowhere and now lead somewhere. */
  mendedLinks(): string[] {
    return [...this.#brokenLinks].filter((path) => this.fileSystem.stat(path));
  }

  /** The links that lead to an entry of one of these folders. */
  linksInto(folders: ReadonlySet<string>): string[] {
    return [...this.#realPaths]
      .filter(([path, real]) => path !== real && folders.has(parentOf(real)))
      .map(([path]) => path);
  }

  /** `paths`, and the other names under which what lies at them, or below them, has been seen. */
  withAliases(paths: readonly string[]): string[] {
    const links = [...this.#realPaths].filter(([path, real]) => path !== real);
    const reals = new Set([...paths, ...paths.map((path) => this.fileSystem.realPath(path))]);
    const aliases = links.flatMap(([link, target]) => {
      // A link that leads through another may have moved with no word of its own.
      if (this.fileSystem.realPath(link) !== target) return link;
      return [...reals].flatMap((real) => {
        if (isWithin(real, target)) return link;
        return isWithin(target, real) ? joinPath(link, relativePath(target, real)) : [];
      });
    });
    return [...new Set([...reals, ...aliases, ...this.mendedLinks()])];
  }

  /** Checks all that has been seen, or the part of it that is wanted. */
  checkAll(changes: FileChanges, isWanted: (path: string) => boolean): void {
    // What a link is, and where it leads, decides whether its text may be read.
    for (const path of this.#listings.keys()) if (isWanted(path)) this.#checkListing(path, changes);
    for (const path of this.#realPaths.keys()) if (isWanted(path)) this.#checkRealPath(path, changes);
    for (const path of new Set([...this.#texts.keys(), ...this.#openings.keys()]))
      if (isWanted(path)) this.checkText(path, changes);
    for (const path of this.#kinds.keys()) if (isWanted(path)) this.#checkKind(path, changes);
  }

  /** Checks all that a change at each of `paths` may touch: the folders above it, the path and anything below. */
  checkAround(paths: readonly string[], changes: FileChanges): void {
    this.check(new Set(paths.flatMap((path) => [...ancestorsOf(path).reverse(), ...this.seen.from(path)])), changes);
  }

  /** Checks these paths alone. A folder must come before what it holds. */
  check(paths: Iterable<string>, changes: FileChanges): void {
    for (const path of paths) {
      this.#checkListing(path, changes);
      this.#checkRealPath(path, changes);
      this.checkText(path, changes);
      this.#checkKind(path, changes);
    }
  }

  checkText(path: string, changes: FileChanges): void {
    this.#checkOpening(path, changes);
    const before = this.#texts.get(path);
    if (!before) return;
    const status = this.fileSystem.stat(path);
    if (isUnchanged(before, status) && !changes.isRelinked) return;
    const now = this.#readText(path, status);
    const isSame = isSameText(before.value, now.value);
    this.#texts.set(path, isSame ? { value: before.value, stamp: now.stamp } : now);
    if (!isSame) changes.edited.add(path);
  }

  /** For a file that is gone, and on which nothing rests any more. */
  forget(path: string): void {
    for (const table of [this.#texts, this.#openings, this.#kinds, this.#realPaths]) table.delete(path);
    this.#realFolders.delete(path);
    this.seen.delete(path);
  }

  #checkListing(folder: string, changes: FileChanges): void {
    const before = this.#listings.get(folder);
    if (!before) return;
    const status = this.fileSystem.stat(folder);
    if (isUnchanged(before, status)) return;
    const earlier = entriesIn(before.value);
    for (const name of earlier.links ?? []) this.#brokenLinks.delete(joinPath(folder, name));
    const now = this.#readListing(folder, status?.stamp);
    this.#listings.set(folder, now);
    this.#realFolders.clear();
    const later = entriesIn(now.value);
    for (const [one, other] of [[earlier, later] as const, [later, earlier] as const]) {
      for (const [name, kind] of one) {
        if (name.startsWith(EDITOR_LOCK)) continue;
        if (one.links?.has(name) && !other.links?.has(name)) changes.isRelinked = true;
        if (kind !== other.get(name)) changes.entries.set(joinPath(folder, name), kind === 'folder' ? kind : 'file');
      }
    }
    if (reasonIn(before.value) !== reasonIn(now.value)) changes.entries.set(folder, 'folder');
  }

  #checkOpening(path: string, changes: FileChanges): void {
    if (!this.#openings.has(path)) return;
    const [before, now] = [this.#openings.get(path), this.fileSystem.readOpening?.(path)];
    this.#openings.set(path, now);
    if (isPythonSource(path, before ?? '') !== isPythonSource(path, now ?? '')) changes.edited.add(path);
  }

  #checkRealPath(path: string, changes: FileChanges): void {
    const before = this.#realPaths.get(path);
    if (before === undefined || this.#resolve(path) === before) return;
    changes.isRelinked = true;
    this.#realFolders.clear();
  }

  #checkKind(path: string, changes: FileChanges): void {
    if (!this.#kinds.has(path)) return;
    const [before, now] = [this.#kinds.get(path), this.fileSystem.stat(path)?.kind];
    if (before === now) return;
    this.#kinds.set(path, now);
    changes.entries.set(path, (now ?? before)!);
  }

  #resolve(path: string): string {
    const real = this.fileSystem.realPath(path);
    this.#realPaths.set(path, real);
    this.seen.add(path);
    this.seen.add(real);
    return real;
  }

  #readText(path: string, status: FileStatus | undefined): Seen<DecodedSource> {
    const refusal = (reason: string): Seen<DecodedSource> => ({ value: new FileError(path, reason), stamp: undefined });
    if (!status) return refusal(this.fileSystem.obstacleAt?.(path) ?? 'no such file');
    if (status.kind === 'folder') return refusal('it is a folder');
    if (status.size > MAX_FILE_BYTES) return refusal(TOO_LARGE);
    const value = catchFileError(() => {
      const content = this.fileSystem.readFile(path);
      if (typeof content === 'string') return { text: content, fault: undefined };
      const [decoded, real] = [decode(content, path, this.#loadCodecs), this.realPathOf(path)];
      // After `ln -s .env cfg.py`, the secrets would parse as Python.
      if (isPythonFile(path) && !isPythonSource(real, decoded.text)) throw new FileError(path, NOT_PYTHON);
      return decoded;
    });
    const isTooDense = !(value instanceof FileError) && isPythonFile(path) && hasTooManyTokens(value.text);
    return { value: isTooDense ? new FileError(path, TOO_MANY_TOKENS) : value, stamp: status.stamp };
  }

  #readListing(folder: string, stamp: string | undefined): Seen<Listing> {
    const value = catchFileError(() => this.fileSystem.readFolder(folder) ?? NO_ENTRIES);
    const entries = entriesIn(value);
    // A notice may come under the folder's other name.
    if (value !== NO_ENTRIES) this.realPathOf(folder);
    for (const name of entries.links ?? []) {
      const isBroken = entries.get(name) === 'broken' || entries.get(name) === 'loop';
      if (isBroken && !name.startsWith(EDITOR_LOCK)) this.#brokenLinks.add(joinPath(folder, name));
    }
    // What a link leads to changes while its folder stays as it is.
    return { value, stamp: entries.links ? undefined : stamp };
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
function decode(bytes: Uint8Array, path: string, loadCodecs: (() => CodecLibrary) | undefined): DecodedSource {
  const mark = isPythonFile(path) ? undefined : bytes.subarray(0, 2).join();
  const label = mark === '255,254' ? 'utf-16le' : mark === '254,255' ? 'utf-16be' : undefined;
  return label ? { text: new TextDecoder(label).decode(bytes), fault: undefined } : decodeSource(bytes, loadCodecs);
}

function entriesIn(listing: Listing | FileError): Listing {
  return listing instanceof FileError ? NO_ENTRIES : listing;
}

function reasonIn(listing: Listing | FileError): string | undefined {
  return listing instanceof FileError ? listing.reason : undefined;
}

function isUnchanged(before: Seen<unknown>, status: FileStatus | undefined): boolean {
  return before.stamp !== undefined && before.stamp === status?.stamp;
}

function isSameText(before: DecodedSource | FileError, now: DecodedSource | FileError): boolean {
  if (before instanceof FileError) return now instanceof FileError && before.reason === now.reason;
  return !(now instanceof FileError) && before.text === now.text && before.fault === now.fault;
}
