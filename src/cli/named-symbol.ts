// What the commands that take a dotted name have in common.
import { describeMiss, type Found, lookUpSymbol } from '../python/inspect/names.js';
import type { Project } from '../python/workspace/project.js';
import type { Workspace } from '../python/workspace/workspace.js';
import { ExitStatus } from './exit.js';
import { printJsonLine } from './json-lines.js';
import { openWorkspace, type WorkspaceFlags, warnOfProblems } from './open-workspace.js';
import { printable } from './terminal.js';

export interface NameFlags extends WorkspaceFlags {
  json?: boolean;
}

/**
 * Looks from the working folder's project, and gives the exit status. A miss is reported with the nearest names, unless
 * `answerMiss` takes it on.
 */
export async function withSymbol(
  name: string,
  flags: NameFlags,
  answer: (found: Found<Project>, workspace: Workspace) => void | Promise<void>,
  answerMiss?: (workspace: Workspace, home: Project) => Promise<void> | undefined,
): Promise<number> {
  const workspace = openWorkspace(flags);
  const home = workspace.projectOf(process.cwd());
  warnOfProblems(home);
  const found = lookUpSymbol(workspace, home, name);
  if (found.symbol) {
    await answer(found, workspace);
    return ExitStatus.success;
  }
  const answering = answerMiss?.(workspace, home);
  if (answering) return answering.then(() => ExitStatus.success);
  if (flags.json) await printJsonLine({ symbol: null, suggestions: found.suggestions });
  else process.stderr.write(`typewell: ${printable(describeMiss(name, found.suggestions))}\n`);
  return ExitStatus.findings;
}
