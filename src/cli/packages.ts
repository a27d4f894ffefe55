// What the commands that take a whole package have in common.
import { type Package, packageNamed } from '../python/workspace/package-modules.js';
import type { Workspace } from '../python/workspace/workspace.js';
import { UsageError } from './exit.js';
import { objectToNotebooks, warnOfProblems } from './open-workspace.js';

export function requirePackage(workspace: Workspace, written: string): Package {
  objectToNotebooks(workspace, [written]);
  const folder = workspace.canonicalPath(process.cwd());
  const found = packageNamed(workspace, folder, written);
  warnOfProblems(found?.project ?? workspace.projectOf(folder));
  if (found) return found;
  const hint = /^[\w.]+$/.test(written) ? `; "typewell env ${written}" shows where it was looked for` : '';
  throw new UsageError(`found no package or module named ${written}${hint}`);
}
