/** Which files hold a project's Python, and which folders never do. */
import { isEnvironmentFolder, isLibraryFolder } from '../modules/environments/installation.js';
import type { FileCache } from '../modules/files/file-cache.js';
import { baseName, isPythonFile, joinPath } from '../modules/files/paths.js';
import { isPythonSource } from '../modules/files/python-source.js';
import { isNotebookFile } from '../modules/notebook-file.js';

/** Hidden names, other languages' packages and caches. */
export const SKIPPED_NAME = /^(?:\.|node_modules$|__pycache__$)/;

/** A file with no extension may be a script. */
export function isSourceName(name: string): boolean {
  return isPythonFile(name) || isNotebookFile(name) || !name.includes('.');
}

export function isSourceFile(files: FileCache, path: string): boolean {
  return (
    isPythonFile(path) ||
    isNotebookFile(path) ||
    (isSourceName(baseName(path)) && isPythonSource(path, files.openingOf(path)))
  );
}

export function holdsInstalledCode(files: FileCache, folder: string): boolean {
  return isLibraryFolder(folder) || isEnvironmentFolder(files.entriesOf(folder));
}

/** Whatever the settings say, and through no link. It stops once it has seen as many entries as `budget` allows. */
export function* sourcesBelow(
  files: FileCache,
  folder: string,
  admitsFolder: (path: string) => boolean,
  budget = { entries: Number.POSITIVE_INFINITY },
): Generator<string> {
  const pending = [folder];
  for (const outer of pending) {
    if (budget.entries <= 0) return;
    const entries = files.entriesOf(outer);
    for (const [name, kind] of holdsInstalledCode(files, outer) ? [] : entries) {
      if (--budget.entries <= 0) return;
      const path = joinPath(outer, name);
      if (SKIPPED_NAME.test(name)) continue;
      if (kind === 'file' && isSourceFile(files, path)) yield path;
      else if (kind === 'folder' && !entries.links?.has(name) && admitsFolder(path)) pending.push(path);
    }
  }
}
