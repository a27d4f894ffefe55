/**
 * The search for an absolute name, one part at a time. A package may be spread over several folders (portions): those
 * of a namespace package, or stubs that cover part of a library and then the library itself.
 */
import type { PythonVersion } from '../syntax/target.js';
import type { FileCache } from './files/file-cache.js';
import { baseName, isWithin, joinPath, parentOf } from './files/paths.js';
import { type Extensions, findModuleFile, type ModuleFile, STUB_PACKAGE_SUFFIX } from './module-files.js';
import type { SearchPath, SearchPathKind } from './search-path.js';
import type { Typeshed } from './typeshed.js';

export interface Portion {
  readonly folder: string;
  /** The kind of its search path, or `stubPackage` within a `NAME-stubs` folder. */
  readonly kind: SearchPathKind | 'stubPackage';
  readonly isPyTyped: boolean;
}

export interface Found {
  readonly path: string;
  /** Where its submodules are looked for, in order. */
  readonly portions: readonly Portion[];
}

export interface SearchSpace {
  readonly files: FileCache;
  readonly searchPaths: readonly SearchPath[];
  readonly typeshed: Typeshed;
  readonly version: PythonVersion;
  readonly extensions: Extensions;
  /** Told of each folder that is searched. */
  readonly onLook?: (folder: string, name: string, file: ModuleFile | undefined) => void;
}

/** A candidate for one part of a name, with the kind and marker of the portion that it lies in or opens. */
interface Hit extends Omit<Portion, 'folder'> {
  readonly file: ModuleFile;
}

/** No real module has such a name, and the search recurs for each part of one. */
const LONGEST_NAME = 1024;

export class ModuleSearch {
  /** For the resolver: where the relative imports of each folder start. It holds as long as what has been found. */
  readonly portionsByFolder = new Map<string, readonly Portion[]>();
  readonly #space: SearchSpace;
  readonly #found = new Map<string, Found | undefined>();

  constructor(space: SearchSpace) {
    this.#space = space;
  }

  find(name: string): Found | undefined {
    if (name.length > LONGEST_NAME) return undefined;
    if (!this.#found.has(name)) this.#found.set(name, this.#search(name));
    return this.#found.get(name);
  }

  /** The module that `parts` name below `portions`, whatever the search paths. */
  findBelow(portions: readonly Portion[], parts: readonly string[]): Found | undefined {
    let found: Found | undefined;
    for (const part of parts) {
      found = this.#choose((found?.portions ?? portions).flatMap((portion) => this.#look(portion, part) ?? []));
      if (!found) break;
    }
    return found;
  }

  #search(name: string): Found | undefined {
    const dot = name.lastIndexOf('.');
    if (dot < 0) return this.#choose(this.#topLevelHits(name));
    const parent = this.find(name.slice(0, dot));
    if (!parent) return undefined;
    const hits = this.#present(name, parent.portions).flatMap(
      (portion) => this.#look(portion, name.slice(dot + 1)) ?? [],
    );
    const found = this.#choose([...hits, ...this.#mappedHits(name)]);
    return found ?? (isWithin(this.#space.typeshed.stdlib, parent.path) ? this.#findInInterpreter(name) : undefined);
  }

  /** Typeshed leaves out private submodules such as `re._parser`. */
  #findInInterpreter(name: string): Found | undefined {
    const folders = this.#present(name, this.#space.searchPaths).filter(({ kind }) => kind === 'interpreter');
    const portions = folders.map(({ path, kind }) => ({ folder: path, kind, isPyTyped: false }));
    return this.findBelow(portions, name.split('.'));
  }

  #topLevelHits(name: string): Hit[] {
    const hits: Hit[] = [];
    for (const { path, kind, moduleName } of this.#present(name, this.#space.searchPaths)) {
      if (moduleName !== undefined || kind === 'bundledStubs') continue;
      const portion = { folder: path, kind, isPyTyped: false };
      const stubs = this.#lookForStubPackage(portion, name);
      const hit = this.#look(portion, name);
      if (stubs) hits.push(stubs);
      if (hit) hits.push(hit);
      // Nothing installed can stand in for a standard module, so most imports end here.
      if (hit && kind === 'stdlib') return hits;
    }
    hits.push(...this.#mappedHits(name));
    const best = hits.find(isRegular);
    return best && !isUntyped(best) ? hits : [...hits, ...this.#bundledHits(name)];
  }

  /** Leaves out the standard library when the target version lacks the module. */
  #present<Place extends Pick<Portion, 'kind'>>(name: string, places: readonly Place[]): readonly Place[] {
    const { typeshed, version } = this.#space;
    const isStandard = ({ kind }: Place): boolean => kind === 'stdlib' || kind === 'interpreter';
    return places.some(isStandard) && typeshed.isAbsent(name, version)
      ? places.filter((place) => !isStandard(place))
      : places;
  }

  #lookForStubPackage(portion: Portion, name: string): Hit | undefined {
    const folderName = name + STUB_PACKAGE_SUFFIX;
    if (!this.#space.extensions.includes('.pyi') || portion.kind === 'stdlib') return undefined;
    if (!this.#space.files.entriesOf(portion.folder).has(folderName)) return undefined;
    return this.#look({ ...portion, kind: 'stubPackage' }, folderName);
  }

  #mappedHits(name: string): Hit[] {
    return this.#space.searchPaths.flatMap(({ path, kind, moduleName }): Hit | Hit[] => {
      if (moduleName === name)
        return this.#look({ folder: parentOf(path), kind, isPyTyped: false }, baseName(path)) ?? [];
      if (!moduleName?.startsWith(`${name}.`)) return [];
      // A hook that maps `acme.billing` makes `acme` a namespace package.
      const levels = moduleName.slice(name.length + 1).split('.');
      const above = levels.reduce((folder) => parentOf(folder), path);
      return { file: { path: above, form: 'namespace', folder: undefined }, kind, isPyTyped: false };
    });
  }

  #bundledHits(name: string): Hit[] {
    const { searchPaths, typeshed } = this.#space;
    if (!searchPaths.some(({ kind }) => kind === 'bundledStubs')) return [];
    const folders = typeshed.distributions.get(name) ?? [];
    if (folders.length === 0) this.#space.onLook?.(typeshed.stubs, name, undefined);
    return folders.flatMap((folder) => this.#look({ folder, kind: 'bundledStubs', isPyTyped: false }, name) ?? []);
  }

  #look({ folder, kind, isPyTyped }: Portion, name: string): Hit | undefined {
    const { files, extensions, onLook } = this.#space;
    const file = findModuleFile(files, folder, name, extensions);
    onLook?.(folder, name, file);
    if (!file) return undefined;
    const hasMarker = file.folder !== undefined && files.entriesOf(file.folder).has('py.typed');
    return { file, kind, isPyTyped: isPyTyped || hasMarker };
  }

  #choose(candidates: readonly Hit[]): Found | undefined {
    const hits = rank(candidates);
    const best = hits.find(isRegular) ?? hits.find(({ kind }) => !isStubs(kind)) ?? hits[0];
    if (!best) return undefined;
    const visible = this.#isComplete(best) ? hits.slice(0, hits.indexOf(best) + 1) : hits;
    const portions = visible.flatMap(({ file: { folder }, kind, isPyTyped }) =>
      folder === undefined ? [] : { folder, kind, isPyTyped },
    );
    return { path: best.file.path, portions };
  }

  /** A stub package speaks for the whole library unless its marker says `partial`. */
  #isComplete({ file, kind, isPyTyped }: Hit): boolean {
    if (kind !== 'stubPackage' || file.form === 'namespace' || file.folder === undefined) return false;
    for (let folder = file.folder; isPyTyped && folder !== parentOf(folder); folder = parentOf(folder)) {
      if (!this.#space.files.entriesOf(folder).has('py.typed')) continue;
      return !this.#space.files.textOf(joinPath(folder, 'py.typed'))?.includes('partial');
    }
    return true;
  }
}

/** The order of the search paths, with three exceptions. */
function rank(hits: readonly Hit[]): readonly Hit[] {
  if (hits.length < 2) return hits;
  const best = hits.find((hit) => isRegular(hit) && hit.kind !== 'bundledStubs');
  const placeOf = (hit: Hit): number => {
    // A bare folder such as `docker/` or `email/` hides no real package, wherever that is.
    if (!isRegular(hit) && !isStubs(hit.kind)) return 3;
    // Stub packages come before all installed code, and typeshed's stubs before installed code without types.
    if (hit.kind === 'bundledStubs') return !best || isUntyped(best) ? 1 : 3;
    return hit.kind === 'installed' || hit.kind === 'editable' ? 2 : 0;
  };
  return hits.toSorted((left, right) => placeOf(left) - placeOf(right));
}

function isRegular(hit: Hit): boolean {
  return hit.file.form !== 'namespace';
}

function isUntyped({ kind, file, isPyTyped }: Hit): boolean {
  return kind === 'installed' && !isPyTyped && file.form !== 'stub';
}

export function isStubs(kind: Portion['kind']): boolean {
  return kind === 'localStubs' || kind === 'stubPackage' || kind === 'bundledStubs';
}
