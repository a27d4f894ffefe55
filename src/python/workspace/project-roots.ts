/** Which folders are the roots of projects. */
import { isLibraryFolder } from '../modules/environments/installation.js';
import type { FileCache } from '../modules/files/file-cache.js';
import { ancestorsOf, baseName, isWithin, joinPath } from '../modules/files/paths.js';

export const PROJECT_MARKERS = [
  'pyproject.toml',
  'pyrightconfig.json',
  'setup.py',
  'mypy.ini',
  'setup.cfg',
  'Pipfile',
  'pixi.toml',
  'environment.yml',
  '.venv/pyvenv.cfg',
  'venv/pyvenv.cfg',
];

/** Any module may be called `setup`, and many tools keep a `setup.cfg`. */
const TELLING_WORDS = new Map([
  ['setup.py', /setuptools|distutils|skbuild/],
  ['setup.cfg', /^\[mypy\]/m],
]);

/** The reason for a root that nothing marks and nobody chose. */
export const NO_PROJECT = 'the nearest folder that is no package';

export interface Root {
  readonly path: string;
  /** Why it is one, for people. */
  readonly reason: string;
}

/** The roots from the one that owns `folder` out to `top`, which is a root whatever it holds. */
export function rootsBetween(files: FileCache, top: Root, folder: string): Root[] {
  const inside = ancestorsOf(folder).filter((above) => above !== top.path && isWithin(top.path, above));
  return [...outsideLibraries(inside).flatMap((above) => markedRoot(files, above) ?? []), top];
}

/** The outermost root that matters to a `folder` that lies in no workspace folder. `choose` is given the nearest first. */
export function findTop(
  files: FileCache,
  folder: string,
  fallbacks: readonly Root[],
  choose: (marked: readonly Root[]) => Root,
): Root {
  const ancestors = ancestorsOf(folder);
  const repository = ancestors.findIndex((above) => files.kindOf(joinPath(above, '.git')));
  const nearby = outsideLibraries(repository < 0 ? ancestors : ancestors.slice(0, repository + 1));
  const marked = nearby.flatMap((above) => markedRoot(files, above) ?? []);
  if (marked.length > 0) return choose(marked);
  const library = ancestors.find(isLibraryFolder);
  if (library) return { path: library, reason: 'a folder of installed packages' };
  const fallback = fallbacks.find(({ path }) => isWithin(path, folder));
  const start = fallback?.path ?? folder;
  const path = ancestorsOf(start).find((above) => !isPackage(files, above)) ?? start;
  return path === fallback?.path ? fallback : { path, reason: NO_PROJECT };
}

function markedRoot(files: FileCache, folder: string): Root | undefined {
  const marker = PROJECT_MARKERS.find((name) => isMarker(files, joinPath(folder, name)));
  if (marker === undefined) return undefined;
  // Some packages ship a `setup.py` or a `pyproject.toml` inside themselves.
  const isShipped = isPackage(files, folder) && !hasOwnTools(files, folder);
  return isShipped ? undefined : { path: folder, reason: `it holds ${marker}` };
}

function isMarker(files: FileCache, path: string): boolean {
  if (files.isListedAsAbsent(path) || files.kindOf(path) !== 'file') return false;
  return TELLING_WORDS.get(baseName(path))?.test(files.textOf(path) ?? '') ?? true;
}

/** `folders` run outward. Nothing installed is a project. */
function outsideLibraries(folders: readonly string[]): readonly string[] {
  return folders.slice(folders.findLastIndex(isLibraryFolder) + 1);
}

function hasOwnTools(files: FileCache, folder: string): boolean {
  return ['.git', '.venv', 'venv', 'pyrightconfig.json'].some((name) => files.kindOf(joinPath(folder, name)));
}

function isPackage(files: FileCache, folder: string): boolean {
  return ['__init__.py', '__init__.pyi'].some((name) => files.kindOf(joinPath(folder, name)) === 'file');
}
