/** The distributions that are installed in an environment, by their `.dist-info` folders. */
import type { FileCache } from './files/file-cache.js';
import { joinPath } from './files/paths.js';
import { isIdentifier } from './module-files.js';
import type { SearchPath } from './search-path.js';

export interface Distribution {
  readonly name: string;
  readonly version: string;
  readonly folder: string;
}

export function distributionsIn(files: FileCache, searchPaths: readonly SearchPath[]): Distribution[] {
  const found = searchPaths
    .filter(({ kind, moduleName }) => kind === 'installed' && !moduleName)
    .flatMap(({ path }) =>
      [...files.entriesOf(path).keys()].flatMap((entry) => {
        const [, name, version] = /^([^-]+)-([^-]+)(?:-.*)?\.(?:dist|egg)-info$/.exec(entry) ?? [];
        return name && version ? { name, version, folder: joinPath(path, entry) } : [];
      }),
    );
  return found.sort((a, b) => (comparableName(a.name) < comparableName(b.name) ? -1 : 1));
}

/** The names under which a distribution is imported: `yaml` for PyYAML. */
export function importNamesOf(files: FileCache, { folder }: Distribution): string[] {
  const record = files.textOf(joinPath(folder, 'RECORD'));
  const names = record
    ? Array.from(record.matchAll(/^([^/.,\n]+)(?:\/[^,\n]*)?\.pyi?,/gm), ([, name]) => name!)
    : (files.textOf(joinPath(folder, 'top_level.txt'))?.split(/\s+/) ?? []);
  return [...new Set(names)].filter(isIdentifier);
}

/** The modules that a distribution's entry points of one group lie in. */
export function entryModulesOf(files: FileCache, { folder }: Distribution, group: string): string[] {
  const sections = files.textOf(joinPath(folder, 'entry_points.txt'))?.split(/^\[/m) ?? [];
  const section = sections.find((each) => each.startsWith(`${group}]`)) ?? '';
  return Array.from(section.matchAll(/=[ \t]*([\w.]+)/g), ([, name]) => name!);
}

/** Packaging ignores case, and takes `-`, `_` and `.` for the same. */
export function comparableName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, '_');
}
