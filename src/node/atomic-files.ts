// Replacing a file in one step: a reader, or a crash, finds the old content or the new and nothing between.
import { randomBytes } from 'node:crypto';
import { open, readdir, readFile, readlink, realpath, rename, rm } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { systemCodeOf } from './system-error.js';

export interface Permissions {
  mode: number;
  owner?: { uid: number; gid: number };
}

export const PRIVATE: Permissions = { mode: 0o600 };
export const ORDINARY: Permissions = { mode: 0o644 };

/**
 * Call with the file's lock held. `beforeCommit` runs once the new content is on disk, and may throw to leave the
 * file as it is.
 */
export async function replaceFile(
  path: string,
  bytes: Buffer,
  permissions: Permissions,
  beforeCommit?: () => Promise<void>,
): Promise<void> {
  const prefix = `.${basename(path)}.typewell-`;
  await removeAbandonedDrafts(dirname(path), prefix);
  const draft = join(dirname(path), prefix + randomBytes(6).toString('hex'));
  try {
    await writeDurably(draft, bytes, permissions);
    await beforeCommit?.();
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
}

export async function readIfPresent(path: string): Promise<Buffer | undefined> {
  try {
    return await readFile(path);
  } catch (error) {
    if (systemCodeOf(error) === 'ENOENT') return undefined;
    throw error;
  }
}

/** The file that a write to `path` should replace, so that a symbolic link stays one. It need not exist yet. */
export async function followLinks(path: string): Promise<string> {
  try {
    return await realpath(path);
  } catch (error) {
    if (systemCodeOf(error) !== 'ENOENT' || dirname(path) === path) throw error;
  }
  const directory = await followLinks(dirname(path));
  const link = await readlink(path).catch(() => undefined);
  return link === undefined ? join(directory, basename(path)) : followLinks(resolve(directory, link));
}

async function writeDurably(path: string, bytes: Buffer, { mode, owner }: Permissions): Promise<void> {
  const file = await open(path, 'wx', 0o600);
  try {
    await file.writeFile(bytes);
    const created = await file.stat();
    if (owner && (owner.uid !== created.uid || owner.gid !== created.gid)) await file.chown(owner.uid, owner.gid);
    await file.chmod(mode);
    await file.sync();
  } finally {
    await file.close();
  }
}

/** A writer that was killed leaves its draft, which may hold secrets. */
async function removeAbandonedDrafts(directory: string, prefix: string): Promise<void> {
  for (const name of await readdir(directory)) {
    if (name.startsWith(prefix)) await rm(join(directory, name), { force: true });
  }
}
