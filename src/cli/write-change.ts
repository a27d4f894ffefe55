// Makes a change on the disk: in all of its files or in none, and in none if one has changed since it was read.

import { existsSync, mkdirSync, readFileSync, realpathSync, renameSync, rmSync, type Stats, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { ORDINARY, type Permissions, replaceFile } from '../node/atomic-files.js';
import type { Change } from '../python/edit/change.js';
import { type ChangedFile, changedFilesOf } from '../python/edit/files.js';
import { decodeSource, encodeSource } from '../python/syntax/decode.js';
import type { Workspace } from '../python/workspace/workspace.js';
import { messageOf } from '../runtime/transport/errors.js';
import { nameOf } from './check/findings.js';
import { UsageError } from './exit.js';

interface Write {
  /** With its links resolved, so that they stay links. */
  readonly path: string;
  readonly before: Buffer | undefined;
  readonly after: Buffer;
  readonly permissions: Permissions;
}

const OWNER_MAY_WRITE = 0o200;

export async function writeChange(workspace: Workspace, change: Change): Promise<void> {
  const undos: (() => void | Promise<void>)[] = [];
  try {
    const writes = changedFilesOf(change, (path) => workspace.readText(path)).map((file) => writeFor(workspace, file));
    // Each draft waits for the next, so all are on the disk before the first takes its file's place.
    const commit = async (index: number): Promise<void> => {
      const write = writes[index];
      if (!write) return checkUnchanged(writes, change);
      const { path, before, after, permissions } = write;
      await replaceFile(path, after, permissions, () => commit(index + 1));
      undos.push(() => (before ? replaceFile(path, before, permissions) : rmSync(path)));
    };
    await commit(0);
    for (const { from, to } of change.moves) {
      // Stubs may follow their source into a package that has none yet.
      const made = mkdirSync(dirname(to), { recursive: true });
      if (made) undos.push(() => rmSync(made, { recursive: true }));
      renameSync(from, to);
      undos.push(() => renameSync(to, from));
    }
  } catch (error) {
    for (const undo of undos.reverse()) await undo();
    throw new UsageError(`nothing was written: ${messageOf(error)}`);
  }
}

function writeFor({ confinement, host }: Workspace, { path, before: text, after }: ChangedFile): Write {
  const fail = (reason: string): never => {
    throw new Error(`${nameOf(path)} ${reason}`);
  };
  if (!confinement.holds(path)) fail('lies outside the project');
  if (text === undefined) return { path, before: undefined, after: Buffer.from(after), permissions: ORDINARY };
  const [before, owner]: [Buffer, Stats] = [readFileSync(path), statSync(path)];
  const { codecs } = host.parsers;
  if (decodeSource(before, codecs).text !== text) fail('has changed since it was read');
  if (!(owner.mode & OWNER_MAY_WRITE)) fail('is read-only');
  const bytes = encodeSource(after, before, codecs) ?? fail('has an encoding in which the change cannot be written');
  return {
    path: realpathSync(path),
    before,
    after: Buffer.from(bytes),
    permissions: { mode: owner.mode & 0o7777, owner },
  };
}

function checkUnchanged(writes: readonly Write[], { moves }: Change): void {
  const changed = writes.find(({ path, before }) => (before ? !readFileSync(path).equals(before) : existsSync(path)));
  const path = changed?.path ?? moves.find(({ to }) => existsSync(to))?.to;
  if (path) throw new Error(`${nameOf(path)} has changed since it was read`);
}
