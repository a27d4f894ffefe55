/** A workspace as edits see it, and the running of plans and searches at a stretch. */
import type { Doubt, Outcome } from '../edit/change.js';
import { advance, type Codebase, type File, type Plan, settled } from '../edit/plan.js';
import type { Search } from '../ide/searches.js';
import { catchFileError, FileError } from '../modules/files/file-system.js';
import { joinPath } from '../modules/files/paths.js';
import { isNotebookFile } from '../modules/notebook-file.js';
import { moduleAt } from '../program/engine.js';
import type { SourceFiles } from './source-files.js';
import type { Workspace } from './workspace.js';

const MANIFESTS = ['pyproject.toml', 'setup.cfg'];

/** It holds until the workspace changes. `outlying` gives files that lie in none of its folders. */
export function codebaseOf(workspace: Workspace, outlying: () => readonly string[] = () => []): Codebase {
  let sources: SourceFiles | undefined;
  let modules: string[] | undefined;
  const sourcesOnce = (): SourceFiles => (sources ??= workspace.everySourceFile());
  const read = (path: string): string | FileError => catchFileError(() => workspace.readText(path));
  const open = new Set(workspace.openDocuments);
  return {
    modules() {
      if (modules) return modules;
      const openNotebooks = new Set([...open].map((path) => workspace.notebookOf(path)));
      const cells = workspace.modulesOf(sourcesOnce().notebooks.filter((path) => !openNotebooks.has(path)));
      modules = [...new Set([...open, ...sourcesOnce().files, ...outlying(), ...cells])];
      return modules;
    },
    manifests: () =>
      sourcesOnce()
        .roots.flatMap((root) => MANIFESTS.map((name) => joinPath(root, name)))
        .filter((path) => workspace.kindOf(path) === 'file' && !isNotebookFile(path)),
    gaps() {
      const gapAt = (path: string, reason: string): Doubt => ({ path, start: 0, end: 0, reason });
      const { files, problems } = sourcesOnce();
      const failures = files.map(read).filter((text) => text instanceof FileError);
      return [
        ...problems.filter(({ severity }) => severity === 'error').map(({ source, message }) => gapAt(source, message)),
        ...failures.map(({ path, reason }) => gapAt(path, `cannot be read: ${reason}`)),
      ];
    },
    textOf(path) {
      const text = read(path);
      return typeof text === 'string' ? text : '';
    },
    exists: (path) => workspace.kindOf(path) !== undefined,
    isOpen: (path) => open.has(path),
    realPathOf: (path) => workspace.realPathOf(path),
  };
}

export function runPlan(workspace: Workspace, planFor: (codebase: Codebase) => Plan): Outcome {
  const codebase = codebaseOf(workspace);
  const plan = planFor(codebase);
  let step = advance(plan);
  while ('paths' in step) {
    const { paths, work } = step;
    const found = paths.map((path) => work(fileAt(workspace, path)));
    step = advance(plan, found);
  }
  return step.kind === 'change' ? settled(codebase, step) : step;
}

/** What a search visits: the files, and the cells of the notebooks. It goes on without a notebook that is broken. */
export function modulesToSearch(
  workspace: Workspace,
  { files, notebooks }: SourceFiles = workspace.everySourceFile(),
): { readonly modules: string[]; readonly broken: FileError[] } {
  const cells = notebooks.map((path) => catchFileError(() => workspace.readModules(path)));
  return {
    modules: [...files, ...cells.flatMap((each) => (each instanceof FileError ? [] : each))],
    broken: cells.filter((each) => each instanceof FileError),
  };
}

export function runSearch<Item>(workspace: Workspace, search: Search<Item>, modules: readonly string[]): Item[] {
  const found = modules.flatMap((path) => search.inFile(fileAt(workspace, path)));
  return search.finish?.(found) ?? found;
}

export function fileAt(workspace: Workspace, path: string): File {
  const { engine, finder } = workspace.projectOf(path);
  return { engine, finder, module: moduleAt(engine, path) };
}
