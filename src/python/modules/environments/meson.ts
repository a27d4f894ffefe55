/** An editable install by meson-python, whose modules lie wherever its build's plan of installation says. */
import type { FileCache } from '../files/file-cache.js';
import { baseName, joinPath, parentOf, resolvePath } from '../files/paths.js';
import { isIdentifier, isModuleFileName, stemOf } from '../module-files.js';
import { isTable, valueAt } from '../settings/documents.js';

interface Mapping {
  readonly moduleName: string;
  readonly path: string;
}

/** Only those that do not follow from their package's: a large project installs thousands of files. */
export function mesonMappings(files: FileCache, build: string): Mapping[] {
  const all = Object.entries(readPlan(files, build))
    .flatMap(([group, items]) =>
      Object.entries(isTable(items) ? items : {}).flatMap(([source, item]) =>
        mappingOf(resolvePath(build, source), String(valueAt(item, 'destination')), group === 'install_subdirs'),
      ),
    )
    .sort((a, b) => a.moduleName.length - b.moduleName.length);
  const kept = new Map<string, Mapping>();
  const isImplied = ({ moduleName, path }: Mapping): boolean => {
    const dot = moduleName.lastIndexOf('.');
    if (kept.has(`${moduleName}:${path}`)) return true;
    const isInPlace = dot > 0 && baseName(path) === moduleName.slice(dot + 1);
    return isInPlace && isImplied({ moduleName: moduleName.slice(0, dot), path: parentOf(path) });
  };
  for (const mapping of all) if (!isImplied(mapping)) kept.set(`${mapping.moduleName}:${mapping.path}`, mapping);
  return [...kept.values()];
}

function mappingOf(source: string, destination: string, isFolder: boolean): Mapping[] {
  const [library, ...parts] = destination.split(/[\\/]/).filter(Boolean);
  const last = parts.pop();
  if (!/^\{py_(?:pure|plat)lib\}$/.test(library ?? '') || !last || !(isFolder || isModuleFileName(last))) return [];
  const stem = stemOf(last);
  const names = stem === '__init__' ? parts : [...parts, stem];
  if (names.length === 0 || !names.every(isIdentifier)) return [];
  const module = stem === '__init__' ? parentOf(source) : joinPath(parentOf(source), stemOf(baseName(source)));
  return [{ moduleName: names.join('.'), path: isFolder ? source : module }];
}

/** It is missing or half written while the project builds. */
function readPlan(files: FileCache, build: string): object {
  try {
    return JSON.parse(files.textOf(joinPath(build, 'meson-info/intro-install_plan.json')) ?? '') ?? {};
  } catch {
    return {};
  }
}
