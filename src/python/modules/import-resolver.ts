/** Resolves the imports of one project. docs/environments.md gives the order of the search. */

import type { Target } from '../syntax/target.js';
import { archiveOf } from './files/archives.js';
import type { FileCache } from './files/file-cache.js';
import { ancestorsOf, isAbsolute, isWithin, joinPath, parentOf, relativePath } from './files/paths.js';
import { initFileOf, moduleNamesIn, SOURCES_ONLY, STUBS_FIRST } from './module-files.js';
import type { ModuleDescriptor, ModuleFinder, ModuleLocation } from './module-finder.js';
import { closestSearchPath, dottedNameOf, identifyModule } from './module-identity.js';
import { type Found, isStubs, ModuleSearch, type Portion, type SearchSpace } from './module-search.js';
import { type Insertions, insertionsBy, NO_INSERTIONS } from './path-insertions.js';
import { PortablePaths } from './portable-paths.js';
import type { SearchPath } from './search-path.js';
import { Typeshed } from './typeshed.js';

export interface ResolverOptions {
  readonly files: FileCache;
  /** A script's own folder and those above it are searched last, up to this one. */
  readonly root: string;
  readonly searchPaths: readonly SearchPath[];
  readonly target: Target;
  /** The file that a document with no path of its own stands in, as a cell does in its notebook. */
  readonly containerOf?: (path: string) => string | undefined;
}

/** One folder that was searched for one part of a name. */
export interface Attempt {
  readonly folder: string;
  readonly name: string;
  /** The file or folder that is there, which need not be the one chosen. */
  readonly found: string | undefined;
}

export class ImportResolver implements ModuleFinder {
  readonly target: Target;
  readonly searchPaths: readonly SearchPath[];
  readonly portablePaths: PortablePaths;
  readonly #files: FileCache;
  readonly #root: string;
  readonly #containerOf: ResolverOptions['containerOf'];
  readonly #space: SearchSpace;
  readonly #locations = new Map<string, ModuleLocation>();
  readonly #insertions = new Map<string, Insertions>();
  #searches: Searches;

  constructor({ files, root, searchPaths, target, containerOf }: ResolverOptions) {
    this.target = target;
    this.searchPaths = searchPaths;
    this.portablePaths = new PortablePaths(root, searchPaths);
    this.#files = files;
    this.#root = root;
    this.#containerOf = containerOf;
    const stubs = new Typeshed(files, searchPaths);
    this.#space = { files, searchPaths, typeshed: stubs, version: target.version, extensions: STUBS_FIRST };
    this.#searches = createSearches(this.#space);
  }

  resolveImport(importer: ModuleLocation, descriptor: ModuleDescriptor): ModuleLocation | undefined {
    return this.#locate(this.#find(this.#searches, importer, descriptor));
  }

  resolveSubmodule(parent: ModuleLocation, name: string): ModuleLocation | undefined {
    if (name === '__init__' || this.#isAbsentFromStdlib(parent, `${parent.name}.${name}`)) return undefined;
    const search = this.#searchFor(this.#searches, parent);
    if (search.find(parent.name)?.path === parent.path) return this.#locate(search.find(`${parent.name}.${name}`));
    return this.#locate(search.findBelow(this.#portionsOf(parent), [name]));
  }

  standardModule(name: string): ModuleLocation | undefined {
    return this.#locate(this.#findInTypeshed(name.split('.')));
  }

  moduleAt(path: string): ModuleLocation {
    let location = this.#locations.get(path);
    if (!location) {
      location = identifyModule(this.#files, this.searchPaths, path);
      this.#locations.set(path, location);
    }
    return location;
  }

  /** The folders from which dotted names start: the search paths, with one for each of typeshed's distributions. */
  importRoots(): string[] {
    const roots = this.searchPaths.flatMap(({ path, kind, moduleName }) => {
      if (kind === 'bundledStubs') return this.#space.typeshed.distributionFolders();
      return moduleName ? moduleName.split('.').reduce((folder) => parentOf(folder), path) : path;
    });
    return [...new Set(roots)];
  }

  /** Whether an import has led to this file, or a caller has asked what it is. */
  hasLocated(path: string): boolean {
    return this.#locations.has(path);
  }

  /** For a file that is gone. */
  forget(path: string): void {
    this.#locations.delete(path);
    this.#insertions.delete(path);
  }

  /** Returns whether imports may now lead elsewhere, since the file puts other folders on `sys.path`. */
  noteEdit(path: string): boolean {
    const before = this.#insertions.get(path);
    return this.#insertions.delete(path) && JSON.stringify(before) !== JSON.stringify(this.#insertionsBy(path));
  }

  /** The names that could follow `descriptor` in an import, sorted. With no dots and no parts: the top-level ones. */
  importableNames(importer: ModuleLocation, descriptor: ModuleDescriptor): string[] {
    if (descriptor.leadingDots > 0 || descriptor.nameParts.length > 0) {
      const parent = this.resolveImport(importer, descriptor);
      return parent ? this.submoduleNames(parent) : [];
    }
    const folders = this.searchPaths.filter(({ kind, moduleName }) => kind !== 'bundledStubs' && !moduleName);
    const names = [
      ...folders.map(({ path }) => path),
      ...this.#insertionsOf(importer).first,
      ...this.#nearFolders(importer),
    ].flatMap((folder) => moduleNamesIn(this.#files, folder));
    const { typeshed, version } = this.#space;
    const exists = (name: string): boolean => !typeshed.isAbsent(name, version) || !!this.#searches.all.find(name);
    return sortedSet([...names.filter(exists), ...this.#mappedNamesBelow('')]);
  }

  submoduleNames(parent: ModuleLocation): string[] {
    const names = this.#portionsOf(parent).flatMap(({ folder }) => moduleNamesIn(this.#files, folder));
    const present = names.filter((name) => !this.#isAbsentFromStdlib(parent, `${parent.name}.${name}`));
    return sortedSet([...present, ...this.#mappedNamesBelow(`${parent.name}.`)]);
  }

  /** What Python would really import for a stub: a source, an extension or a namespace package. Others are their own. */
  implementationOf(module: ModuleLocation): ModuleLocation | undefined {
    if (module.form === 'namespace' && this.#liesAmongStubs(module))
      return this.#locate(this.#searches.sources.find(module.name)) ?? module;
    if (module.form !== 'stub') return module;
    const sibling = module.path.slice(0, -1);
    if (this.#files.kindOf(sibling) === 'file') return this.moduleAt(sibling);
    const search = module.origin === 'stdlib' ? this.#searches.stdlibSources : this.#searches.sources;
    return this.#locate(search.find(module.name));
  }

  /** The `.py` file behind a module, for docstrings and for going to a definition. */
  sourceOf(module: ModuleLocation): ModuleLocation | undefined {
    const implementation = this.implementationOf(module);
    return implementation?.form === 'source' ? implementation : undefined;
  }

  /** The distribution that one of typeshed's stubs describes: PyYAML for `yaml`. */
  distributionOfStub(stub: ModuleLocation | undefined): string | undefined {
    if (stub?.origin !== 'bundledStubs') return undefined;
    return /^\w[\w.-]*(?=\/)/.exec(relativePath(this.#space.typeshed.stubs, stub.path))?.[0];
  }

  /** Every place that `resolveImport` tries, in order. */
  placesTried(importer: ModuleLocation, descriptor: ModuleDescriptor): Attempt[] {
    const attempts = new Map<string, Attempt>();
    const onLook: SearchSpace['onLook'] = (folder, name, file) => {
      attempts.set(joinPath(folder, name), { folder, name, found: file?.path });
    };
    this.#find(createSearches({ ...this.#space, onLook }), importer, descriptor);
    return [...attempts.values()];
  }

  /**
   * Forgets every search, after files came or went. Returns the files that are now a different module, as when a
   * `py.typed` appears above them.
   */
  reset(): string[] {
    this.#searches = createSearches(this.#space);
    const changed: string[] = [];
    for (const [path, before] of this.#locations) {
      const now = identifyModule(this.#files, this.searchPaths, path);
      if (now.name === before.name && now.form === before.form && now.isPyTyped === before.isPyTyped) continue;
      this.#locations.set(path, now);
      changed.push(path);
    }
    return changed;
  }

  #find(searches: Searches, importer: ModuleLocation, descriptor: ModuleDescriptor): Found | undefined {
    const { leadingDots, nameParts } = descriptor;
    if (nameParts.some((part) => part === '' || /[./\\]/.test(part))) return undefined;
    if (leadingDots > 0) return this.#findRelative(this.#searchFor(searches, importer), importer, descriptor);
    if (nameParts.length === 0) return undefined;
    const name = nameParts.join('.');
    // A project's own `types.py` or `email/` must not change what libraries mean by those names.
    if (importer.origin === 'stdlib') return this.#findInTypeshed(nameParts);
    const standard = importer.origin === 'project' ? undefined : searches.stdlib.find(name);
    if (standard && this.moduleAt(standard.path).form !== 'namespace') return standard;
    const inserted = this.#findInFolders(searches.all, importer, nameParts, this.#insertionsOf(importer).first);
    if (inserted && this.moduleAt(inserted.path).form !== 'namespace') return inserted;
    const found = searches.all.find(name);
    if (found && this.moduleAt(found.path).form !== 'namespace') return found;
    return this.#findInFolders(searches.all, importer, nameParts, this.#nearFolders(importer), found ?? inserted);
  }

  #liesAmongStubs({ path }: ModuleLocation): boolean {
    return closestSearchPath(this.searchPaths, path)?.kind === 'localStubs' || /-stubs(?:\/|$)/.test(path);
  }

  #findInTypeshed(nameParts: readonly string[]): Found | undefined {
    const stdlib: Portion = { folder: this.#space.typeshed.stdlib, kind: 'stdlib', isPyTyped: false };
    return this.#searches.stdlib.findBelow([stdlib], nameParts);
  }

  /** A real module there beats a `namespace` that may be any folder of that name. */
  #findInFolders(
    search: ModuleSearch,
    importer: ModuleLocation,
    nameParts: readonly string[],
    folders: readonly string[],
    namespace?: Found,
  ): Found | undefined {
    let fallback = namespace;
    for (const folder of folders) {
      const found = search.findBelow([{ folder, kind: 'project', isPyTyped: false }], nameParts);
      // `import yaml` in a file called `yaml.py` means some other module.
      if (!found || found.path === importer.path) continue;
      if (this.moduleAt(found.path).form !== 'namespace') return found;
      fallback ??= found;
    }
    return fallback;
  }

  /** Those that are searched last. A test runs after each `conftest.py` above it, and sees what that has added. */
  #nearFolders(importer: ModuleLocation): string[] {
    const folders = this.#scriptFolders(importer);
    const shared = folders
      .filter((folder) => this.#files.entriesOf(folder).has('conftest.py'))
      .map((folder) => this.#insertionsBy(joinPath(folder, 'conftest.py')));
    return [
      ...folders,
      ...this.#insertionsOf(importer).last,
      ...shared.flatMap(({ first, last }) => [...first, ...last]),
    ];
  }

  #insertionsOf({ origin, form, path }: ModuleLocation): Insertions {
    return origin === 'project' && form === 'source' && isAbsolute(path) ? this.#insertionsBy(path) : NO_INSERTIONS;
  }

  #insertionsBy(path: string): Insertions {
    if (!this.#insertions.has(path)) this.#insertions.set(path, insertionsBy(path, this.#files.textOf(path) ?? ''));
    return this.#insertions.get(path)!;
  }

  /** The importer's folder and those above it, as far as the root, and beyond while they are packages. */
  #scriptFolders(importer: ModuleLocation): string[] {
    const path = this.#containerOf?.(importer.path) ?? importer.path;
    // An archive that a script put on `sys.path` is on no search path, yet its modules import each other.
    const archive = archiveOf(this.#files, path);
    if (archive) return [archive];
    if (importer.origin !== 'project' || !isAbsolute(path)) return [];
    const folders: string[] = [];
    for (const folder of ancestorsOf(parentOf(path))) {
      const below = folders.at(-1);
      if (below !== undefined && !isWithin(this.#root, folder) && !initFileOf(this.#files, below)) break;
      folders.push(folder);
    }
    return folders;
  }

  #findRelative(search: ModuleSearch, importer: ModuleLocation, descriptor: ModuleDescriptor): Found | undefined {
    if (!isAbsolute(importer.path)) return undefined;
    const start = importer.form === 'namespace' ? importer.path : parentOf(importer.path);
    const folder = ancestorsOf(start)[descriptor.leadingDots - 1];
    if (folder === undefined) return undefined;
    const portions = this.#portionsAround(search, folder);
    if (descriptor.nameParts.length > 0)
      return search.findBelow(portions, descriptor.nameParts) ?? this.#findMapped(search, folder, descriptor.nameParts);
    const initFiles = portions.flatMap((portion) => initFileOf(this.#files, portion.folder) ?? []);
    return { path: initFiles[0] ?? folder, portions };
  }

  /** A hook may give a package modules that lie elsewhere, such as the extensions in its build folder. */
  #findMapped(search: ModuleSearch, folder: string, nameParts: readonly string[]): Found | undefined {
    const home = closestSearchPath(this.searchPaths, folder);
    const parent = home?.moduleName && dottedNameOf(this.#files, home, folder);
    return parent ? search.find([parent, ...nameParts].join('.')) : undefined;
  }

  #portionsOf(module: ModuleLocation): readonly Portion[] {
    const search = this.#searchFor(this.#searches, module);
    const found = search.find(module.name);
    if (found?.path === module.path) return found.portions;
    if (!module.isPackage) return [];
    return this.#portionsAround(search, module.form === 'namespace' ? module.path : parentOf(module.path));
  }

  #portionsAround(search: ModuleSearch, folder: string): readonly Portion[] {
    if (!search.portionsByFolder.has(folder)) search.portionsByFolder.set(folder, this.#findPortions(search, folder));
    return search.portionsByFolder.get(folder)!;
  }

  /** A package as seen from one of its folders: stubs written for it, that folder, then its other portions. */
  #findPortions(search: ModuleSearch, folder: string): readonly Portion[] {
    const home = closestSearchPath(this.searchPaths, folder);
    const portions = (home && search.find(dottedNameOf(this.#files, home, folder))?.portions) ?? [];
    const index = portions.findIndex((portion) => portion.folder === folder);
    if (index < 0) return [{ folder, kind: home?.kind ?? 'project', isPyTyped: false }];
    const own = portions[index]!;
    const isBare = (portion: Portion): boolean => !initFileOf(this.#files, portion.folder);
    const earlier = portions.slice(0, index);
    const stubs = earlier.filter(({ kind }) => isStubs(kind) && kind !== 'bundledStubs');
    const siblings = earlier.filter((portion) => !isStubs(portion.kind) && isBare(portion));
    const later = portions.slice(index + 1);
    // A bare folder that merely has the name of some real package is no part of it.
    const isApart = isBare(own) && !isStubs(own.kind);
    return [...stubs, own, ...siblings, ...(isApart ? later.filter(isBare) : later)];
  }

  #searchFor(searches: Searches, module: ModuleLocation): ModuleSearch {
    return module.origin === 'stdlib' ? searches.stdlib : searches.all;
  }

  #isAbsentFromStdlib(parent: ModuleLocation, name: string): boolean {
    return parent.origin === 'stdlib' && this.#space.typeshed.isAbsent(name, this.target.version);
  }

  #mappedNamesBelow(prefix: string): string[] {
    return this.searchPaths.flatMap(({ moduleName }) =>
      moduleName?.startsWith(prefix) ? moduleName.slice(prefix.length).split('.', 1) : [],
    );
  }

  #locate(found: Found | undefined): ModuleLocation | undefined {
    return found && this.moduleAt(found.path);
  }
}

interface Searches {
  readonly all: ModuleSearch;
  readonly stdlib: ModuleSearch;
  readonly sources: ModuleSearch;
  readonly stdlibSources: ModuleSearch;
}

function createSearches(space: SearchSpace): Searches {
  const over = (kinds: readonly SearchPath['kind'][], extensions = STUBS_FIRST): ModuleSearch =>
    new ModuleSearch({
      ...space,
      extensions,
      searchPaths: space.searchPaths.filter(({ kind }) => kinds.includes(kind)),
    });
  return {
    all: new ModuleSearch(space),
    stdlib: over(['stdlib', 'interpreter']),
    sources: over(['project', 'editable', 'installed'], SOURCES_ONLY),
    // `typing_extensions` is standard to typeshed, yet installed.
    stdlibSources: over(['interpreter', 'installed'], SOURCES_ONLY),
  };
}

function sortedSet(names: readonly string[]): string[] {
  return [...new Set(names)].sort();
}
