// The Python files that a command is to work on, chosen as `check` chooses them.
import { resolve } from 'node:path';
import { isNotebookFile } from '../python/modules/notebook-file.js';
import { describeProblem, isFatal } from '../python/modules/problem.js';
import type { Workspace } from '../python/workspace/workspace.js';
import { nameOf } from './check/findings.js';
import { requireFiles, selectFiles } from './check/selection.js';
import { UsageError } from './exit.js';
import { objectToNotebooks, obstacleTo, requirePresent, warn } from './open-workspace.js';

/** Without notebooks. A file that cannot be read stops the command, whose result would seem whole and not be. */
export function sourcesNamed(workspace: Workspace, written: readonly string[]): string[] {
  requirePresent(workspace, written);
  objectToNotebooks(workspace, written);
  const selection = selectFiles(
    workspace,
    written.map((path) => resolve(path)),
  );
  const fatal = selection.problems.find(isFatal);
  if (fatal) throw new UsageError(describeProblem(fatal));
  for (const problem of selection.problems) warn(describeProblem(problem));
  requireFiles(workspace, selection, written);
  const files = selection.files.filter((path) => !isNotebookFile(path));
  if (files.length === 0) throw new UsageError(`found no Python files in ${written.join(', ') || 'this folder'}`);
  for (const path of files) {
    const reason = obstacleTo(workspace, path);
    if (reason) throw new UsageError(`cannot read ${nameOf(path)}: ${reason}`);
  }
  return files;
}
