// What the commands that analyse code have in common.

import { resolve } from 'node:path';
import { nodeHost } from '../node/host.js';
import type { Journal } from '../node/journal.js';
import { PYTHON_OPTION } from '../python/modules/environments/discovery.js';
import { catchFileError, FileError } from '../python/modules/files/file-system.js';
import { isNotebookFile } from '../python/modules/notebook-file.js';
import { describeProblem } from '../python/modules/problem.js';
import type { CommandLine } from '../python/modules/settings/command-line.js';
import type { Engine } from '../python/program/engine.js';
import { describeNotice, takeLimitNotices } from '../python/program/marks.js';
import { modulesToSearch } from '../python/workspace/codebase.js';
import type { Project } from '../python/workspace/project.js';
import { Workspace } from '../python/workspace/workspace.js';
import { ExitStatus, UsageError } from './exit.js';
import { tell } from './terminal.js';

export interface WorkspaceFlags {
  python?: string;
  commandLine?: CommandLine;
}

/** `namedPaths` are the files and folders on the command line. */
export function openWorkspace(
  { python, commandLine }: WorkspaceFlags,
  namedPaths: readonly string[] = [],
  journal?: Journal,
): Workspace {
  const host = journal?.around(nodeHost()) ?? nodeHost();
  return new Workspace(host, { python, workingFolder: process.cwd(), namedPaths, commandLine });
}

/** The paths of the modules in a file that the user named, which must be readable: itself, or a notebook's cells. */
export function readableModules(workspace: Workspace, written: string): string[] {
  const paths = catchFileError(() => workspace.readModules(resolve(written)));
  if (paths instanceof FileError) throw new UsageError(`cannot read ${written}: ${paths.reason}`);
  warnOfProblems(workspace.projectOf(resolve(written)));
  warnOfEncoding(workspace, resolve(written), written);
  return paths;
}

/** The file is still analysed, with U+FFFD for what could not be decoded. */
export function warnOfEncoding(workspace: Workspace, path: string, name: string): void {
  const fault = workspace.encodingFaultOf(path);
  if (fault) warn(`${name}: ${fault}`);
}

/** For a command that takes only Python files. It goes on if others were named too. */
export function objectToNotebooks(workspace: Workspace, written: readonly string[]): void {
  const notebooks = written.filter((path) => isNotebookFile(path) && workspace.kindOf(resolve(path)) === 'file');
  const objections = notebooks.map((path) => `${path} is a notebook, which this command does not take`);
  if (objections[0] && notebooks.length === written.length) throw new UsageError(objections[0]);
  for (const objection of objections) warn(objection);
}

/** Refuses a path that the user named, if it is neither a file nor a folder. */
export function requirePresent(workspace: Workspace, written: readonly string[]): void {
  const absent = written.find((path) => !workspace.kindOf(resolve(path)));
  if (absent === undefined) return;
  const reason = workspace.host.fileSystem.obstacleAt?.(resolve(absent)) ?? 'no such file or folder';
  throw new UsageError(`cannot read ${absent}: ${reason}`);
}

export function warn(message: string): void {
  tell(`typewell: warning: ${message}`);
}

export function warnOfLimits(engine: Engine): void {
  for (const notice of takeLimitNotices(engine)) warn(describeNotice(notice));
}

/** Mistakes in the settings do not stop a command, but they may explain its answers. One in a flag does. */
export function warnOfProblems({ problems }: Project): void {
  const mistake = problems.find(({ source }) => source === PYTHON_OPTION);
  if (mistake) throw new UsageError(describeProblem(mistake));
  for (const problem of problems) warn(describeProblem(problem));
}

/** Says why a file cannot be read. The others are still searched, but the status tells that the answer may be short. */
export function isReadable(workspace: Workspace, path: string): boolean {
  const reason = obstacleTo(workspace, path);
  if (!reason) return true;
  tell(`typewell: cannot read ${path}: ${reason}`);
  process.exitCode = ExitStatus.couldNotRun;
  return false;
}

/** All that could use the project's code, checked or not, even from a folder inside it. It tells of what is left out. */
export function searchableModules(workspace: Workspace): string[] {
  const { modules, broken } = modulesToSearch(workspace);
  for (const { path, reason } of broken) tell(`typewell: ${path} was left out: ${reason}`);
  return modules.filter((path) => isReadable(workspace, path));
}

/** Why a file cannot be read, if it cannot. */
export function obstacleTo(workspace: Workspace, path: string): string | undefined {
  const text = catchFileError(() => workspace.readText(path));
  return text instanceof FileError ? text.reason : undefined;
}
