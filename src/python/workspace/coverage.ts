/** What a check takes in, what it leaves out, and what is wrong with the settings under which it runs. */
import { isIgnored } from '../check/policy.js';
import { FileError } from '../modules/files/file-system.js';
import { baseName, isWithin } from '../modules/files/paths.js';
import { cellsOfNotebook } from '../modules/notebook-file.js';
import { distinctProblems, type Problem } from '../modules/problem.js';
import { counted } from '../wording.js';
import type { Project } from './project.js';
import type { SourceFiles } from './source-files.js';
import type { Workspace } from './workspace.js';

export interface Coverage {
  /** With the notebooks. */
  readonly files: readonly string[];
  readonly brokenNotebooks: readonly Problem[];
  readonly projects: readonly Project[];
  readonly settingsProblems: readonly Problem[];
  readonly remarks: readonly Remark[];
}

/** One way in which a check differs from that of every file under one set of settings. */
export interface Remark {
  readonly topic:
    | 'gitignored'
    | 'ignored'
    | 'excluded'
    | 'emptyFolders'
    | 'nestedProjects'
    | 'mypySettings'
    | 'baselined'
    | 'fixed'
    | 'edited';
  readonly text: string;
  readonly paths: readonly string[];
  /** Where it is not paths that are counted. */
  readonly count?: number;
}

/** `home` is the folder from which the check was asked for. */
export function coverageOf(
  workspace: Workspace,
  sources: SourceFiles,
  home: string,
  named: readonly string[] = [],
): Coverage {
  const { notebooks, roots, excluded } = sources;
  const files = notebooks.length > 0 ? [...sources.files, ...notebooks].sort() : sources.files;
  const ignored = new Set(files.filter((path) => isIgnored(workspace.projectOf(path).settings, path)));
  const projects = [...new Set([...roots, ...files, ...excluded].map((path) => workspace.projectOf(path)))];
  const empty = roots.filter((folder) => named.includes(folder) && !files.some((path) => isWithin(folder, path)));
  const nested = nestedSettings(
    projects,
    [home, ...named.filter((path) => roots.includes(path))].map((path) => workspace.projectOf(path)),
  );
  const mypy = [...new Set(projects.flatMap(({ settings }) => (settings.mypy ? settings.file! : [])))].sort();
  const remarks: Remark[] = [
    { topic: 'ignored', text: `The "ignore" setting silences ${counted(ignored.size, 'file')}`, paths: [...ignored] },
    {
      topic: 'excluded',
      text: `The "exclude" setting leaves out ${counted(excluded.length, 'named path')}`,
      paths: excluded,
    },
    {
      topic: 'emptyFolders',
      text: `No Python files were found in ${counted(empty.length, 'named folder')}`,
      paths: empty,
    },
    {
      topic: 'nestedProjects',
      text: `Settings of their own hold in ${counted(nested.length, 'nested project')}`,
      paths: nested,
    },
    { topic: 'mypySettings', text: textOnMypy(projects, mypy), paths: mypy },
  ];
  return {
    files: files.filter((path) => !ignored.has(path)),
    brokenNotebooks: notebooks
      .filter((path) => !ignored.has(path))
      .flatMap((path) => faultOfNotebook(workspace, path) ?? []),
    projects,
    settingsProblems: distinctProblems(projects.flatMap(({ problems }) => problems)),
    remarks: [...remarksOnGit(sources), ...remarks.filter(({ paths }) => paths.length > 0)],
  };
}

function faultOfNotebook(workspace: Workspace, source: string): Problem | undefined {
  const cells = cellsOfNotebook(workspace.projectOf(source).files, source);
  return cells instanceof FileError
    ? { source, message: `cannot read the notebook: ${cells.reason}`, severity: 'error' }
    : undefined;
}

function remarksOnGit(sources: SourceFiles): Remark[] {
  const { files, isComplete } = sources.gitignored();
  const rest = isComplete ? '' : ', and folders too large to search';
  const text = `.gitignore hides ${counted(files.length, 'Python file')}${rest}`;
  return files.length > 0 || !isComplete ? [{ topic: 'gitignored', text, paths: files }] : [];
}

function textOnMypy(projects: readonly Project[], files: readonly string[]): string {
  const lacking = new Set(projects.flatMap(({ settings }) => settings.mypy?.lacking ?? []));
  const place = files.length === 1 ? baseName(files[0]!) : counted(files.length, 'file');
  const rest = lacking.size > 0 ? `, but for ${counted(lacking.size, 'option')} that "typewell init" lists` : '';
  return `The settings are mypy's, from ${place}${rest}`;
}

/** The settings files that take the place of others, within the `outer` projects. */
function nestedSettings(projects: readonly Project[], outer: readonly Project[]): string[] {
  const inner = projects.filter(({ root, settings }) =>
    outer.some((around) => isWithin(around.root, root) && around.settings.file !== settings.file),
  );
  return [...new Set(inner.flatMap(({ settings }) => settings.file ?? []))].sort();
}
