/** The package, version and module that a symbol names, so that the indexes of a library and of its users meet. */

import { rootImporterOf } from '../python/inspect/names.js';
import {
  comparableName,
  distributionHolding,
  distributionsIn,
  publishedNameOf,
} from '../python/modules/distributions.js';
import { baseName, isWithin, joinPath, relativePath } from '../python/modules/files/paths.js';
import type { ModuleLocation } from '../python/modules/module-finder.js';
import { isPresent, readIni, readTable, valueAt } from '../python/modules/settings/documents.js';
import type { Project } from '../python/workspace/project.js';
import type { Workspace } from '../python/workspace/workspace.js';

export interface Package {
  readonly name: string;
  /** Undefined if it cannot be told. */
  readonly version: string | undefined;
}

export interface ModuleHome {
  readonly package: Package;
  readonly module: string;
}

/** scip-python gives this version under every Python, and symbols match only if they are spelled alike. */
const STANDARD_LIBRARY: Package = { name: 'python-stdlib', version: '3.11' };

export class Packages {
  readonly #workspace: Workspace;
  readonly #home: Project;
  readonly #own: Package;
  readonly #declared = new Map<string, Partial<Package>>();

  constructor(workspace: Workspace, home: Project, chosen: Partial<Package>) {
    this.#workspace = workspace;
    this.#home = home;
    const declared = this.#declaredBy(home);
    this.#own = {
      name: chosen.name ?? declared.name ?? baseName(home.root),
      version: chosen.version ?? declared.version,
    };
  }

  /** `user` is a project that imports the module. */
  homeOf(user: Project, location: ModuleLocation): ModuleHome {
    if (location.origin !== 'project') return { package: libraryOf(user, location), module: location.name };
    const project = this.#workspace.projectOf(location.path);
    const { name, version } = project.root === this.#home.root ? {} : this.#declaredBy(project);
    return name
      ? { package: { name, version }, module: uniqueNameOf(project, location) }
      : { package: this.#own, module: uniqueNameOf(this.#home, location) };
  }

  #declaredBy(project: Project): Partial<Package> {
    if (!this.#declared.has(project.root)) this.#declared.set(project.root, declaredBy(project));
    return this.#declared.get(project.root)!;
  }
}

/** Every folder may have a `conftest`. What cannot be imported from the root by its name goes by its path. */
function uniqueNameOf(project: Project, { name, path }: ModuleLocation): string {
  const stemOf = (file: string): string => file.replace(/\.pyi?$/, '');
  const found = project.finder.resolveImport(rootImporterOf(project), { leadingDots: 0, nameParts: name.split('.') });
  if (found && stemOf(found.path) === stemOf(path)) return name;
  return stemOf(relativePath(project.root, path))
    .replace(/\/__init__$/, '')
    .replaceAll('/', '.');
}

/** Stubs stand for the distribution that they describe. */
function libraryOf({ files, finder, searchPaths, environment }: Project, location: ModuleLocation): Package {
  if (location.origin === 'stdlib') return STANDARD_LIBRARY;
  const code = finder.implementationOf(location) ?? location;
  const distribution = distributionHolding(files, distributionsIn(files, searchPaths), code);
  if (distribution) return { name: publishedNameOf(files, distribution), version: distribution.version };
  const isInstalled = searchPaths.some(({ kind, path }) => kind === 'installed' && isWithin(path, code.path));
  if (!isInstalled && environment?.library.some((folder) => isWithin(folder, code.path))) return STANDARD_LIBRARY;
  return { name: finder.distributionOfStub(location) ?? location.name.split('.')[0]!, version: undefined };
}

/** A version that is computed when the project is built is taken from its installation. */
function declaredBy({ host, files, root, searchPaths }: Project): Partial<Package> {
  const reader = { host, files, problems: [] };
  const [manifest, setup] = [joinPath(root, 'pyproject.toml'), joinPath(root, 'setup.cfg')];
  const table = isPresent(reader, manifest) ? readTable(reader, manifest) : undefined;
  const sections = isPresent(reader, setup) ? readIni(reader, setup, 'warning') : undefined;
  const metadata = sections?.find(({ title }) => title === 'metadata');
  const field = (key: string): string | undefined =>
    [valueAt(table, 'project', key), valueAt(table, 'tool', 'poetry', key), metadata?.entries.get(key)?.value].find(
      (value): value is string => typeof value === 'string' && /^[\w.!+-]+$/.test(value),
    );
  const name = field('name');
  const installed = distributionsIn(files, searchPaths).find(
    (each) => comparableName(each.name) === comparableName(name ?? ''),
  );
  return { name, version: field('version') ?? installed?.version };
}
