/** Packages as a file system that holds `SITE_PACKAGES`. Where two have the same file, the later one's counts. */
import type { FileSystem } from '../files/file-system.js';
import { MemoryFileSystem } from '../files/memory-file-system.js';
import { joinPath } from '../files/paths.js';
import { type Package, SITE_PACKAGES } from './package.js';

export function packageFileSystem(packages: readonly Package[]): FileSystem {
  const readers = new Map(
    packages.flatMap(({ files }) => [...files].map(([path, read]) => [joinPath(SITE_PACKAGES, path), read] as const)),
  );
  const names = new MemoryFileSystem(Object.fromEntries([...readers.keys()].map((path) => [path, ''])));
  return {
    isCaseSensitive: true,
    stat: (path) => names.stat(path),
    readFile: (path) => readers.get(path)?.() ?? names.readFile(path),
    readFolder: (path) => names.readFolder(path),
    realPath: (path) => path,
  };
}
