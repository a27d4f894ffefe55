// Which files a run of `check` takes in, and what it has to say before it checks any.
import { isAbsolute } from '../../python/modules/files/paths.js';
import { describeProblem, isFatal, type Problem } from '../../python/modules/problem.js';
import { coverageOf, type Remark } from '../../python/workspace/coverage.js';
import type { SourceFiles } from '../../python/workspace/source-files.js';
import type { Workspace } from '../../python/workspace/workspace.js';
import { UsageError } from '../exit.js';

export interface Selection {
  /** None, if any settings cannot be read. */
  readonly files: readonly string[];
  /** Those of the settings, and of the search for files. */
  readonly problems: readonly Problem[];
  readonly remarks: readonly Remark[];
}

export interface Shard {
  /** Counts from 1. */
  readonly index: number;
  readonly count: number;
}

export function selectFiles(workspace: Workspace, paths: readonly string[]): Selection {
  return selectionOf(workspace, paths.length > 0 ? workspace.unexcludedFiles(paths) : workspace.sourceFiles(), paths);
}

export function selectionOf(workspace: Workspace, sources: SourceFiles, paths: readonly string[]): Selection {
  const named = paths.map((path) => workspace.canonicalPath(path));
  const { files, settingsProblems, brokenNotebooks, remarks } = coverageOf(workspace, sources, process.cwd(), named);
  const inFlag = settingsProblems.find(({ source }) => !isAbsolute(source));
  if (inFlag) throw new UsageError(describeProblem(inFlag));
  if (settingsProblems.some(isFatal)) return { files: [], problems: settingsProblems, remarks: [] };
  return { files, problems: [...settingsProblems, ...sources.problems, ...brokenNotebooks], remarks };
}

/** A run with nothing to check has not earned success, unless the settings asked for just that. */
export function requireFiles(
  workspace: Workspace,
  { files, problems, remarks }: Selection,
  written: readonly string[],
): void {
  const isAskedFor = ({ topic, paths }: Remark): boolean =>
    topic === 'ignored' || (topic === 'excluded' && paths.some((path) => workspace.kindOf(path) === 'file'));
  if (files.length > 0 || problems.some(({ severity }) => severity !== 'warning') || remarks.some(isAskedFor)) return;
  const causes = remarks.filter(({ topic }) => topic !== 'emptyFolders').map(({ text }) => text);
  throw new UsageError([`found no Python files in ${written.join(', ') || 'this folder'}`, ...causes].join('. '));
}

/** Neighbours stay together, since they import the same things. The first shard has what belongs to no file. */
export function shardOf(whole: Selection, { index, count }: Shard = { index: 1, count: 1 }): Selection {
  const boundary = (part: number): number => Math.ceil((whole.files.length * part) / count);
  const files = whole.files.slice(boundary(index - 1), boundary(index));
  return index === 1 ? { ...whole, files } : { files, problems: whole.problems.filter(isFatal), remarks: [] };
}
