/** The machine's own file system. */

import {
  closeSync,
  constants,
  type Dirent,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  type Stats,
  statSync,
} from 'node:fs';
import { type EntryKind, FileError, type FileStatus, type FileSystem } from '../python/modules/files/file-system.js';
import { joinPath, normalizePath } from '../python/modules/files/paths.js';
import { systemCodeOf } from './system-error.js';

/** File times can be this coarse, so a second change within it may leave them as they were. */
const TIME_GRAIN_MS = 2000;

const LONGEST_SHEBANG = 256;

const REASONS: Readonly<Record<string, string>> = {
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  ENOENT: 'no such file',
  EISDIR: 'it is a folder',
  ELOOP: 'its links form a loop',
  ENAMETOOLONG: 'its name is too long',
  EIO: 'the device reports an error',
  EMFILE: 'too many files are open',
};
/** Node lists such a name with U+FFFD in it, and then cannot find it. */
const UNSPEAKABLE = 'its name is not valid UTF-8';

export const diskFileSystem: FileSystem = {
  isCaseSensitive: process.platform !== 'win32' && process.platform !== 'darwin',

  stat(path) {
    try {
      const stats = statSync(path, { throwIfNoEntry: false });
      return stats && statusOf(stats);
    } catch {
      return undefined;
    }
  },

  obstacleAt(path) {
    try {
      if (statSync(path, { throwIfNoEntry: false })) return 'it is a pipe, a socket or a device';
      return path.includes('\ufffd') ? UNSPEAKABLE : undefined;
    } catch (error) {
      return REASONS[codeOf(error)];
    }
  },

  readFile(path) {
    try {
      return readFileSync(path);
    } catch (error) {
      throw fileError(path, error);
    }
  },

  readOpening(path) {
    const bytes = Buffer.alloc(LONGEST_SHEBANG);
    let descriptor: number | undefined;
    try {
      // What was listed as a file may have become a pipe since.
      descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
      return bytes.toString('latin1', 0, readSync(descriptor, bytes));
    } catch {
      return undefined;
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  },

  readFolder(path) {
    const listing = new Map<string, EntryKind | 'broken' | 'loop'>();
    const links = new Set<string>();
    try {
      for (const entry of readdirSync(path, { withFileTypes: true })) {
        const kind = entry.isSymbolicLink() ? kindBehindLink(joinPath(path, entry.name)) : kindOf(entry);
        if (kind) listing.set(entry.name, kind);
        if (kind && entry.isSymbolicLink()) links.add(entry.name);
      }
    } catch (error) {
      if (codeOf(error) === 'ENOENT' && path.includes('\ufffd')) throw new FileError(path, UNSPEAKABLE);
      if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return undefined;
      throw fileError(path, error);
    }
    return links.size > 0 ? Object.assign(listing, { links }) : listing;
  },

  realPath(path) {
    try {
      return normalizePath(realpathSync.native(path));
    } catch {
      return path;
    }
  },
};

function statusOf(stats: Stats): FileStatus | undefined {
  const kind = kindOf(stats);
  const isSettled = Date.now() - stats.ctimeMs > TIME_GRAIN_MS;
  const stamp = isSettled ? `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}` : undefined;
  return kind && { kind, size: stats.size, stamp };
}

/** Pipes and devices are neither: reading one could block for ever. */
function kindOf(entry: Dirent | Stats): EntryKind | undefined {
  if (entry.isFile()) return 'file';
  return entry.isDirectory() ? 'folder' : undefined;
}

function kindBehindLink(path: string): EntryKind | 'broken' | 'loop' | undefined {
  try {
    return kindOf(statSync(path));
  } catch (error) {
    return codeOf(error) === 'ELOOP' ? 'loop' : 'broken';
  }
}

function codeOf(error: unknown): string {
  return systemCodeOf(error) ?? 'unknown error';
}

function fileError(path: string, error: unknown): FileError {
  return new FileError(path, REASONS[codeOf(error)] ?? codeOf(error));
}
