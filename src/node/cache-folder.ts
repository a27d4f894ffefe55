/**
 * The user's cache folder. What it holds is trusted, so nothing is read that another user could have put there. A file
 * that is missing or cannot be written costs only time, so no function here throws.
 */
import {
  closeSync,
  constants,
  fstatSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writevSync,
} from 'node:fs';
import { isAbsolute, join } from 'node:path';

const HOUR_MS = 3600 * 1000;
const KEPT_MS = 30 * 24 * HOUR_MS;
const DRAFT = /\.draft$/;
const WRITABLE_BY_OTHERS = 0o022;

/** A relative path in these variables is ignored, as the XDG specification asks: it would lead into a repository. */
export function cacheFolderOf({ XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env): string | undefined {
  const base = [XDG_CACHE_HOME, LOCALAPPDATA, HOME && join(HOME, '.cache')].find((path) => path && isAbsolute(path));
  return base && join(base, 'typewell');
}

/** `name` is a file's name, with no folder. */
export function readCached(name: string, folder = cacheFolderOf()): Buffer | undefined {
  let file: number | undefined;
  try {
    if (!folder || !isOursAlone(statSync(folder))) return undefined;
    // The open file is judged, so that it cannot be exchanged in between.
    file = openSync(join(folder, name), constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const stats = fstatSync(file);
    return stats.isFile() && isOursAlone(stats) ? readFileSync(file) : undefined;
  } catch {
    return undefined;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** Writes all of it or nothing, and returns which. It also clears away what has not been written for 30 days. */
export function writeCached(name: string, parts: readonly Uint8Array[], folder = cacheFolderOf()): boolean {
  if (!folder) return false;
  const draft = join(folder, `${name}.${Math.random().toString(36).slice(2)}.draft`);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    if (!isOursAlone(statSync(folder))) return false;
    removeOldFiles(folder);
    try {
      if (!writeNew(draft, parts)) return false;
      renameSync(draft, join(folder, name));
    } finally {
      rmSync(draft, { force: true });
    }
    return true;
  } catch {
    return false;
  }
}

/** A full disk shows as a write that stops short. */
function writeNew(path: string, parts: readonly Uint8Array[]): boolean {
  const file = openSync(path, 'wx', 0o600);
  try {
    return writevSync(file, parts) === lengthOf(parts);
  } finally {
    closeSync(file);
  }
}

export function lengthOf(parts: readonly Uint8Array[]): number {
  return parts.reduce((sum, { length }) => sum + length, 0);
}

/** Windows has no such modes, and keeps other users out of `LOCALAPPDATA`. */
function isOursAlone({ uid, mode }: Stats): boolean {
  return !process.geteuid || (uid === process.geteuid() && (mode & WRITABLE_BY_OTHERS) === 0);
}

/** Each new version leaves files behind, and a process that is killed may leave a draft. */
function removeOldFiles(folder: string): void {
  for (const name of readdirSync(folder)) {
    const path = join(folder, name);
    const stats = lstatSync(path, { throwIfNoEntry: false });
    const isOld = stats && Date.now() - stats.mtimeMs > (DRAFT.test(name) ? HOUR_MS : KEPT_MS);
    if (isOld && stats.isFile()) rmSync(path, { force: true });
  }
}
