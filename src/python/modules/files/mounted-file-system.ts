/** One folder of a file system shown inside another: typeshed on disk, say, beside a project in memory. */
import type { FileSystem } from './file-system.js';
import { isWithin } from './paths.js';

export function mountFolder(outer: FileSystem, folder: string, inner: FileSystem): FileSystem {
  const holderOf = (path: string): FileSystem => (isWithin(folder, path) ? inner : outer);
  return {
    isCaseSensitive: outer.isCaseSensitive,
    stat: (path) => holderOf(path).stat(path),
    readFile: (path) => holderOf(path).readFile(path),
    readFolder: (path) => holderOf(path).readFolder(path),
    realPath: (path) => holderOf(path).realPath(path),
  };
}
