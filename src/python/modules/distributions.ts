/** The distributions that are installed in an environment, by their `.dist-info` folders. */
import type { FileCache } from './files/file-cache.js';
import { joinPath, parentOf, relativePath } from './files/paths.js';
import { isIdentifier } from './module-files.js';
import type { ModuleLocation } from './module-finder.js';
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

/** The one that installed a module. Several may share a namespace package, so their lists of files decide. */
export function distributionHolding(
  files: FileCache,
  distributions: readonly Distribution[],
  { name, path }: ModuleLocation,
): Distribution | undefined {
  const top = name.split('.')[0]!;
  const lists = ({ folder }: Distribution): boolean => {
    const [record, entry] = [files.textOf(joinPath(folder, 'RECORD')) ?? '', relativePath(parentOf(folder), path)];
    return record.startsWith(`${entry},`) || record.includes(`\n${entry},`);
  };
  // Most are named after their module, which spares reading the others' lists.
  const namesake = distributions.find((each) => comparableName(each.name) === comparableName(top));
  if (namesake && lists(namesake)) return namesake;
  return (
    distributions.find(lists) ?? namesake ?? distributions.find((each) => importNamesOf(files, each).includes(top))
  );
}

/** As its authors spell it, which its folder does not: `PyYAML`. */
export function publishedNameOf(files: FileCache, { name, folder }: Distribution): string {
  const metadata = files.textOf(joinPath(folder, 'METADATA')) ?? files.textOf(joinPath(folder, 'PKG-INFO'));
  return /^Name: *(\S+)/m.exec(metadata ?? '')?.[1] ?? name;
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
