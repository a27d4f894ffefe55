/** A file system with unsaved documents and redirected files laid over it. */
import type { FileStatus, FileSystem, Listing } from './file-system.js';
import { baseName, isAbsolute, isWithin, joinPath, parentOf, relativePath } from './paths.js';

export class OverlayFileSystem implements FileSystem {
  readonly isCaseSensitive: boolean;
  /** The text of each unsaved document, or the bytes that it would be saved as. */
  readonly texts = new Map<string, string | Uint8Array>();
  /** Files that have the content of another file. A redirect wins over unsaved text. */
  readonly redirects = new Map<string, string>();
  readonly #base: FileSystem;

  constructor(base: FileSystem) {
    this.#base = base;
    this.isCaseSensitive = base.isCaseSensitive;
  }

  stat(path: string): FileStatus | undefined {
    const source = this.#sourceOf(path);
    const text = this.texts.get(source);
    if (text !== undefined) return { kind: 'file', size: text.length, stamp: undefined };
    if (!isAbsolute(source)) return undefined;
    const status = this.#base.stat(source);
    if (status?.kind === 'file') return source === path ? status : { ...status, stamp: undefined };
    return this.#laidBelow(path).length > 0 ? { kind: 'folder', size: 0, stamp: undefined } : status;
  }

  obstacleAt(path: string): string | undefined {
    return isAbsolute(path) ? this.#base.obstacleAt?.(path) : undefined;
  }

  readFile(path: string): Uint8Array | string {
    const source = this.#sourceOf(path);
    return this.texts.get(source) ?? this.#base.readFile(source);
  }

  readOpening(path: string): string | undefined {
    return this.texts.has(path) || this.redirects.has(path) ? undefined : this.#base.readOpening?.(path);
  }

  readFolder(path: string): Listing | undefined {
    if (!isAbsolute(path)) return undefined;
    const listing = this.#base.readFolder(path);
    const laid = this.#laidBelow(path);
    if (laid.length === 0) return listing;
    const merged = new Map(listing);
    for (const file of laid) {
      if (parentOf(file) === path) merged.set(baseName(file), 'file');
      else merged.set(relativePath(path, file).split('/', 1)[0]!, 'folder');
    }
    return Object.assign(merged, { links: listing?.links });
  }

  /** What is not on disk lies below the nearest folder that is. */
  realPath(path: string): string {
    if (!isAbsolute(path) || parentOf(path) === path) return path;
    return this.#base.stat(path) ? this.#base.realPath(path) : joinPath(this.realPath(parentOf(path)), baseName(path));
  }

  /** A redirect to a file that is not there is ignored. */
  #sourceOf(path: string): string {
    const target = this.redirects.get(path);
    return target !== undefined && (this.texts.has(target) || this.#base.stat(target)) ? target : path;
  }

  #laidBelow(folder: string): string[] {
    const isBelow = (path: string): boolean => path !== folder && isWithin(folder, path);
    const redirected = [...this.redirects.keys()].filter((path) => isBelow(path) && this.#sourceOf(path) !== path);
    return [...this.texts.keys()].filter(isBelow).concat(redirected);
  }
}
