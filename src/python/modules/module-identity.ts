/** Which module a file is. This follows from its path alone, so it is the same however the file was reached. */
import { archiveOf } from './files/archives.js';
import type { FileCache } from './files/file-cache.js';
import { ancestorsOf, baseName, isAbsolute, isWithin, parentOf, relativePath } from './files/paths.js';
import { formOf, initFileOf, isIdentifier, stemOf, withoutStubSuffix } from './module-files.js';
import type { ModuleLocation } from './module-finder.js';
import { originOf, type SearchPath } from './search-path.js';

export function identifyModule(files: FileCache, searchPaths: readonly SearchPath[], path: string): ModuleLocation {
  if (!isAbsolute(path)) {
    return { path, name: '__main__', form: formOf(path), isPackage: false, origin: 'project', isPyTyped: false };
  }
  const isNamespace = files.entriesOf(parentOf(path)).get(baseName(path)) === 'folder';
  const stem = isNamespace ? baseName(path) : stemOf(baseName(path));
  const isPackage = isNamespace || stem === '__init__';
  const place = stem === '__init__' ? parentOf(path) : path.slice(0, path.length - baseName(path).length) + stem;
  const home = closestSearchPath(searchPaths, place);
  const found = home ? originOf(home.kind) : 'project';
  const origin = found === 'project' && archiveOf(files, path) ? 'installed' : found;
  return {
    path,
    name: dottedNameOf(files, home, place),
    form: isNamespace ? 'namespace' : formOf(path),
    isPackage,
    origin,
    isPyTyped: origin === 'installed' && !!home && hasMarker(files, home, isPackage ? place : parentOf(place)),
  };
}

/** The deepest search path that holds `place`; of equals, the first. */
export function closestSearchPath(searchPaths: readonly SearchPath[], place: string): SearchPath | undefined {
  let closest: SearchPath | undefined;
  for (const candidate of searchPaths) {
    if (isWithin(candidate.path, place) && candidate.path.length > (closest?.path.length ?? -1)) closest = candidate;
  }
  return closest;
}

/** `place` is a package's folder, or a module's file less its extension. */
export function dottedNameOf(files: FileCache, home: SearchPath | undefined, place: string): string {
  const below = home && place !== home.path ? relativePath(home.path, place).split('/') : [];
  if (home?.moduleName) return [home.moduleName, ...below].join('.');
  const parts = (home?.kind === 'bundledStubs' ? below.slice(1) : below).map(withoutStubSuffix);
  // No import reaches `my-scripts/tool.py` from the search path, so it is named as if it lay outside.
  const isReachable = parts.length > 0 && parts.slice(0, -1).every(isIdentifier);
  return isReachable ? parts.join('.') : nameWithinPackages(files, place);
}

function nameWithinPackages(files: FileCache, place: string): string {
  const parts = [baseName(place)];
  for (const folder of ancestorsOf(place).slice(1)) {
    if (!isIdentifier(baseName(folder)) || !initFileOf(files, folder)) break;
    parts.unshift(baseName(folder));
  }
  return parts.join('.');
}

/** A `py.typed` marker covers its package and all below it. */
function hasMarker(files: FileCache, home: SearchPath, folder: string): boolean {
  return ancestorsOf(folder).some(
    (above) =>
      isWithin(home.path, above) &&
      (above !== home.path || home.moduleName !== undefined) &&
      files.entriesOf(above).has('py.typed'),
  );
}
