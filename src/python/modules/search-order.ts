/** A project's search paths, in Pyright's documented order. */
import type { Environment } from './environments/discovery.js';
import { isLibraryFolder } from './environments/installation.js';
import { variablePaths } from './environments/interpreters.js';
import { siteAdditions } from './environments/site-additions.js';
import { archiveOf, isImportRoot } from './files/archives.js';
import { FileError } from './files/file-system.js';
import { isWithin, joinPath, relativePath, resolvePath } from './files/paths.js';
import { initFileOf } from './module-files.js';
import { originOf, type SearchPath } from './search-path.js';
import type { Reader } from './settings/documents.js';
import { problemWith, type Setting, type Settings } from './settings/settings.js';
import { reasonOf } from './settings/target-choice.js';

export interface Layout {
  /** The project's root, then those of the projects around it. */
  readonly roots: readonly string[];
  /** Where `typings/` may be. */
  readonly projectFolders: readonly string[];
  /** Code that is installed from within these is the user's own. */
  readonly ownFolders: readonly string[];
  readonly settings: Settings;
  readonly environment: Environment | undefined;
  readonly typeshed: string;
}

export function orderSearchPaths(reader: Reader, layout: Layout): SearchPath[] {
  const { environment, typeshed } = layout;
  const hasStubs = reader.files.kindOf(joinPath(typeshed, 'stubs')) === 'folder';
  const stdlib: SearchPath = {
    path: joinPath(typeshed, 'stdlib'),
    kind: 'stdlib',
    reason: "typeshed's standard library",
  };
  const own = projectPaths(reader, layout);
  // What lies in a package, such as `tests/logging/`, is imported by the package's name, and hides no standard module.
  const isPackage = initFileOf(reader.files, layout.roots[0]!) !== undefined;
  const paths: SearchPath[] = [
    ...stubPaths(reader, layout),
    ...(isPackage ? [stdlib, ...own] : [...own, stdlib]),
    ...variablePaths(reader, reader.host.variables.PYTHONPATH)
      .map((written) => resolvePath(layout.roots[0]!, written))
      .filter((path) => isImportRoot(reader.files, path))
      .map((path) => addedPath(reader, layout, path, 'PYTHONPATH')),
    ...(environment?.library ?? []).map(
      (path): SearchPath => ({ path, kind: 'interpreter', reason: "the interpreter's standard library" }),
    ),
    ...(environment?.sitePackages ?? []).flatMap((folder) => sitePaths(reader, layout, folder)),
    {
      path: joinPath(hasStubs ? typeshed : reader.host.typeshed, 'stubs'),
      kind: 'bundledStubs',
      reason: "typeshed's stubs, for packages with no types of their own",
    },
  ];
  const keys = paths.map(({ path, moduleName }) => `${moduleName}:${path}`);
  return paths.filter((_, index) => keys.indexOf(keys[index]!) === index).map((each) => orArchived(reader, each));
}

/** What lies in an archive is a library, even within the project, since it cannot be edited. */
function orArchived({ files, problems }: Reader, searchPath: SearchPath): SearchPath {
  const archive = archiveOf(files, searchPath.path);
  if (!archive) return searchPath;
  const entries = files.list(archive);
  if (entries instanceof FileError)
    problems.push({ source: archive, message: `cannot be imported from: ${entries.reason}`, severity: 'warning' });
  return originOf(searchPath.kind) === 'project' ? { ...searchPath, kind: 'installed' } : searchPath;
}

function stubPaths(reader: Reader, { projectFolders, settings: { stubPath } }: Layout): SearchPath[] {
  // Editors send the default as if it had been set.
  if (stubPath && !projectFolders.some((folder) => stubPath.value === joinPath(folder, 'typings'))) {
    return existing(reader, stubPath, [stubPath.value]).map((path) => ({
      path,
      kind: 'localStubs',
      reason: reasonOf(stubPath),
    }));
  }
  return projectFolders
    .map((folder) => joinPath(folder, 'typings'))
    .filter((path) => reader.files.kindOf(path) === 'folder')
    .map((path) => ({ path, kind: 'localStubs', reason: "the project's own stubs" }));
}

function projectPaths(reader: Reader, { roots, settings: { extraPaths, autoSearchPaths } }: Layout): SearchPath[] {
  const project = (path: string, reason: string): SearchPath => ({ path, kind: 'project', reason });
  const sourceFolder = (root: string): SearchPath[] => {
    const path = joinPath(root, 'src');
    const holdsPackages = reader.files.kindOf(path) === 'folder' && !initFileOf(reader.files, path);
    return holdsPackages && autoSearchPaths?.value !== false ? [project(path, 'a src layout')] : [];
  };
  const extra = extraPaths
    ? existing(reader, extraPaths, extraPaths.value).map((path) => project(path, reasonOf(extraPaths)))
    : [];
  return roots.flatMap((root, index) => [
    ...(index === 0 ? [project(root, 'the root'), ...extra] : [project(root, 'an enclosing project')]),
    ...sourceFolder(root),
  ]);
}

function sitePaths(reader: Reader, layout: Layout, folder: string): SearchPath[] {
  const additions = siteAdditions(reader.files, folder).map(({ path, moduleName, file }) => ({
    ...addedPath(reader, layout, path, moduleName ? `${moduleName}, mapped by ${file}` : `added by ${file}`),
    moduleName,
  }));
  return [{ path: folder, kind: 'installed', reason: "the environment's packages" }, ...additions];
}

/** An installer records real paths, while the workspace may have been opened through a link. */
function addedPath(
  { files }: Reader,
  { ownFolders, environment }: Layout,
  written: string,
  reason: string,
): SearchPath {
  const path = files.canonicalPath(written);
  const isInEnvironment = isLibraryFolder(path) || environment?.sitePackages.some((folder) => isWithin(folder, path));
  for (const folder of isInEnvironment ? [] : ownFolders) {
    const spelling = [folder, files.fileSystem.realPath(folder)].find((candidate) => isWithin(candidate, path));
    if (spelling) return { path: resolvePath(folder, relativePath(spelling, path)), kind: 'editable', reason };
  }
  return { path, kind: 'installed', reason };
}

/** A folder that is not there has nothing to import, as the errors in the imports will show. */
function existing({ files, problems }: Reader, setting: Setting<unknown>, paths: readonly string[]): string[] {
  const missing = paths.filter((path) => !isImportRoot(files, path));
  problems.push(...missing.map((path) => problemWith(setting, `${path} is not a folder`, 'warning')));
  return paths.filter((path) => !missing.includes(path));
}
