/** A module finder for a bare folder, with no settings and no search for an environment. */
import type { Target } from '../syntax/target.js';
import { FileCache } from './files/file-cache.js';
import type { FileSystem } from './files/file-system.js';
import { joinPath } from './files/paths.js';
import { ImportResolver } from './import-resolver.js';
import type { SearchPath } from './search-path.js';

export interface FinderOptions {
  readonly fileSystem: FileSystem;
  readonly root: string;
  readonly typeshed: string;
  readonly target: Target;
  readonly sitePackages?: readonly string[];
}

export function createModuleFinder({
  fileSystem,
  root,
  typeshed,
  target,
  sitePackages,
}: FinderOptions): ImportResolver {
  const searchPaths: SearchPath[] = [
    { path: root, kind: 'project', reason: 'the root' },
    { path: joinPath(typeshed, 'stdlib'), kind: 'stdlib', reason: 'typeshed' },
    ...(sitePackages ?? []).map((path): SearchPath => ({ path, kind: 'installed', reason: 'site-packages' })),
    { path: joinPath(typeshed, 'stubs'), kind: 'bundledStubs', reason: 'typeshed' },
  ];
  return new ImportResolver({ files: new FileCache(fileSystem), root, searchPaths, target });
}
