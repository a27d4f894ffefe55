// Changes a file of the user's, whole or not at all.
import { statSync } from 'node:fs';
import type { Workspace } from '../../python/workspace/workspace.js';
import { messageOf } from '../../runtime/transport/errors.js';
import { UsageError } from '../exit.js';
import { nameOf } from './findings.js';

const NEW_FILE_MODE = 0o644;

/** `change` is given the present bytes, if there are any, and gives undefined to leave them. */
export async function rewrite(
  workspace: Workspace,
  path: string,
  change: (bytes: Buffer | undefined) => Buffer | undefined,
): Promise<void> {
  const { followLinks, readIfPresent, replaceFile } = await import('../../node/atomic-files.js');
  try {
    if (workspace.confinement.leadsOutside(path)) throw new Error('it is a link that leads outside the project');
    const real = await followLinks(path);
    const before = await readIfPresent(real);
    const after = change(before);
    if (!after || before?.equals(after)) return;
    const owner = before && statSync(real);
    await replaceFile(real, after, { mode: owner ? owner.mode & 0o7777 : NEW_FILE_MODE, owner });
  } catch (error) {
    throw new UsageError(`cannot write ${nameOf(path)}: ${messageOf(error)}`);
  }
}
