/** The little that the engine asks of a file system. Paths are spelled as in `paths.ts`, and links are followed. */

export type EntryKind = 'file' | 'folder';

export interface FileStatus {
  readonly kind: EntryKind;
  readonly size: number;
  /** Differs after any change of content. Undefined when that cannot be promised, so that content must be compared. */
  readonly stamp: string | undefined;
}

/** `broken` is a link that leads nowhere, `loop` one that leads to itself. */
export interface Listing extends ReadonlyMap<string, EntryKind | 'broken' | 'loop'> {
  /** The names that are links, if there are any. */
  readonly links?: ReadonlySet<string> | undefined;
}

export interface FileSystem {
  readonly isCaseSensitive: boolean;
  /** Undefined when nothing is there, or nothing that could be read as a file or a folder. */
  stat(path: string): FileStatus | undefined;
  /** Why `stat` found nothing, where there is more to say than that nothing is there. */
  obstacleAt?(path: string): string | undefined;
  /** Bytes, or text that needs no decoding. Throws a `FileError`. */
  readFile(path: string): Uint8Array | string;
  /** The first bytes of a file, as Latin-1. Undefined when this has no advantage over reading it all, or fails. */
  readOpening?(path: string): string | undefined;
  /** Undefined when there is no such folder. Throws a `FileError` when there is one that cannot be read. */
  readFolder(path: string): Listing | undefined;
  /** The path with its links resolved; unchanged if that fails. */
  realPath(path: string): string;
}

export class FileError extends Error {
  override readonly name = 'FileError';

  constructor(
    readonly path: string,
    readonly reason: string,
  ) {
    super(`Cannot read ${path}: ${reason}`);
  }
}

export function catchFileError<Value>(read: () => Value): Value | FileError {
  try {
    return read();
  } catch (error) {
    if (error instanceof FileError) return error;
    throw error;
  }
}
