// `typewell index`: a SCIP index of the project.

import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isPythonFile, isWithin } from '../python/modules/files/paths.js';
import { isNotebookFile } from '../python/modules/notebook-file.js';
import { describeProblem, isFatal } from '../python/modules/problem.js';
import { counted } from '../python/wording.js';
import type { Workspace } from '../python/workspace/workspace.js';
import { buildIndex } from '../scip/indexer.js';
import { rewrite } from './check/rewrite.js';
import { ExitStatus, UsageError } from './exit.js';
import {
  isReadable,
  objectToNotebooks,
  openWorkspace,
  requirePresent,
  type WorkspaceFlags,
  warn,
  warnOfLimits,
  warnOfProblems,
} from './open-workspace.js';
import { ProgressLine } from './progress.js';
import { printable, printLine } from './terminal.js';
import { VERSION } from './version.js';

export interface IndexFlags extends WorkspaceFlags {
  output: string;
  projectName?: string;
  projectVersion?: string;
  observed?: boolean;
}

export async function scipIndex(written: readonly string[], flags: IndexFlags): Promise<number> {
  const workspace = openWorkspace(
    flags,
    written.map((path) => resolve(path)),
  );
  const [root, output] = [workspace.canonicalPath(process.cwd()), workspace.canonicalPath(resolve(flags.output))];
  if (isPythonFile(output) || isNotebookFile(output))
    throw new UsageError(`--output must not name Python code, as ${flags.output} does`);
  if (workspace.kindOf(output) === 'folder')
    throw new UsageError(`--output must name a file, and ${flags.output} is a folder`);
  const paths = filesToIndex(workspace, root, written);

  const progress = new ProgressLine(process.stderr, paths.length, 'Indexed');
  const { parts, symbols, occurrences } = buildIndex(
    workspace,
    {
      root,
      paths,
      metadata: { tool: { name: 'typewell', version: VERSION }, projectRoot: pathToFileURL(root).href },
      package: { name: flags.projectName, version: flags.projectVersion },
      view: flags.observed ? 'observed' : 'plain',
    },
    () => progress.advance(),
  );
  progress.clear();
  for (const { engine } of workspace.projects) warnOfLimits(engine);
  await rewrite(workspace, output, () => Buffer.concat(parts));
  const counts = `${counted(symbols, 'symbol')} and ${counted(occurrences, 'occurrence')} in ${counted(paths.length, 'file')}`;
  printLine(printable(`Wrote ${flags.output}: ${counts}`));
  return ExitStatus.success;
}

/** An index names its files by their paths below one root, which is the working folder. */
function filesToIndex(workspace: Workspace, root: string, written: readonly string[]): string[] {
  requirePresent(workspace, written);
  objectToNotebooks(workspace, written);
  const named = written.map((path) => workspace.canonicalPath(resolve(path)));
  const outside = written.find((_, index) => !isWithin(root, named[index]!));
  if (outside !== undefined)
    throw new UsageError(`${outside} is outside the working folder, which is the root of the index`);
  const { files, problems } = workspace.sourceFiles(named.length > 0 ? named : undefined);
  const below = files.filter((path) => isWithin(root, path));
  for (const project of new Set([root, ...below].map((path) => workspace.projectOf(path)))) {
    const fatal = project.problems.find(isFatal);
    if (fatal) throw new UsageError(describeProblem(fatal));
    warnOfProblems(project);
  }
  for (const problem of problems) warn(describeProblem(problem));
  if (below.length === 0)
    throw new UsageError(`there are no Python files in ${written.join(', ') || 'the working folder'}`);
  return below.filter((path) => isReadable(workspace, path));
}
