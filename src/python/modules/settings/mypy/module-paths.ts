/** mypy's sections name modules, and our settings name paths. */
import { isEnvironmentFolder } from '../../environments/installation.js';
import type { FileCache } from '../../files/file-cache.js';
import { joinPath, relativePath } from '../../files/paths.js';
import { findModuleFile, initFileOf, STUBS_FIRST } from '../../module-files.js';

/** As in `backend/src/shop`. */
const DEEPEST_BASE = 2;

/** Patterns, relative to `root`, for the project's files that a module pattern covers. `bases` are tried first. */
export function pathsOfModules(files: FileCache, root: string, bases: readonly string[], pattern: string): string[] {
  const parts = pattern.split('.');
  const coversBelow = parts.at(-1) === '*';
  const names = coversBelow ? parts.slice(0, -1) : parts;
  if (names.length === 0) return ['.'];
  const tail = names.map((name) => (name === '*' ? '**' : name)).join('/');
  const stems =
    names[0] === '*'
      ? [joinPath(root, tail)]
      : basesOf(files, root, bases, names[0]!).map((base) => joinPath(base, tail));
  const paths = stems.flatMap((stem) => {
    const modules = [`${stem}.py`, `${stem}.pyi`];
    return coversBelow ? [stem, ...modules] : [...modules, `${stem}/__init__.py`, `${stem}/__init__.pyi`];
  });
  return paths.filter((path) => names.includes('*') || files.kindOf(path)).map((path) => relativePath(root, path));
}

/** The folders from which a top-level module of that name would be imported. */
function basesOf(files: FileCache, root: string, bases: readonly string[], name: string): string[] {
  const holds = (folder: string): boolean => findModuleFile(files, folder, name, STUBS_FIRST) !== undefined;
  const holdsRegular = (folder: string): boolean =>
    (findModuleFile(files, folder, name, STUBS_FIRST)?.form ?? 'namespace') !== 'namespace';
  const found = [root, ...bases].filter(holds);
  let level = [root];
  for (let depth = 1; depth <= DEEPEST_BASE; depth++) {
    level = level.flatMap((folder) => plainFoldersIn(files, folder));
    found.push(...level.filter(holdsRegular));
  }
  return [...new Set(found)];
}

function plainFoldersIn(files: FileCache, folder: string): string[] {
  return [...files.entriesOf(folder)]
    .filter(([name, kind]) => kind === 'folder' && !/^(?:\.|node_modules$|__pycache__$)/.test(name))
    .map(([name]) => joinPath(folder, name))
    .filter((inner) => !initFileOf(files, inner) && !isEnvironmentFolder(files.entriesOf(inner)))
    .sort();
}
