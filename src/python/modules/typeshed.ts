/** What typeshed holds: the versions in which each standard module exists, and the stubs of other packages. */
import type { PythonVersion } from '../syntax/target.js';
import { parseVersion } from './environments/installation.js';
import type { FileCache } from './files/file-cache.js';
import { baseName, joinPath } from './files/paths.js';
import type { SearchPath } from './search-path.js';

export class Typeshed {
  readonly stdlib: string;
  readonly stubs: string;
  readonly #files: FileCache;
  #distributions: Map<string, string[]> | undefined;

  constructor(files: FileCache, searchPaths: readonly SearchPath[]) {
    this.#files = files;
    this.stdlib = searchPaths.find(({ kind }) => kind === 'stdlib')!.path;
    this.stubs = searchPaths.find(({ kind }) => kind === 'bundledStubs')!.path;
  }

  /** Whether a standard module is yet to come, or gone, in `version`. Says nothing of the packages above it. */
  isAbsent(name: string, version: PythonVersion): boolean {
    const table = this.#files.textOf(joinPath(this.stdlib, 'VERSIONS')) ?? '';
    const start = table.indexOf(`\n${name}:`);
    if (start < 0) return false;
    const range = table.slice(start + name.length + 2).split('\n', 1)[0]!;
    const [first, last] = range.split('-').map((bound) => parseVersion(bound.trim()));
    return version < (first ?? version) || version > (last ?? version);
  }

  /** For each top-level name, the folders of the distributions that have stubs for it. */
  get distributions(): ReadonlyMap<string, readonly string[]> {
    this.#distributions ??= this.#readDistributions();
    return this.#distributions;
  }

  distributionFolders(): string[] {
    const folders = [...this.#files.entriesOf(this.stubs)].filter(([, kind]) => kind === 'folder');
    return folders.map(([name]) => joinPath(this.stubs, name)).sort();
  }

  #readDistributions(): Map<string, string[]> {
    const distributions = new Map<string, string[]>();
    const index = this.#files.textOf(`${this.stubs}.index`);
    for (const path of index?.split('\n') ?? this.#listModules()) {
      const [distribution, entry] = path.split('/');
      if (!distribution || !entry) continue;
      const name = entry.replace(/\.pyi$/, '');
      distributions.set(name, [...(distributions.get(name) ?? []), joinPath(this.stubs, distribution)]);
    }
    return distributions;
  }

  /** As `PyYAML/yaml`. The build writes these to an index, which spares a first answer 300 listings. */
  #listModules(): string[] {
    return this.distributionFolders().flatMap((folder) => {
      const entries = [...this.#files.entriesOf(folder)];
      const modules = entries.filter(([entry, kind]) => kind === 'folder' || entry.endsWith('.pyi'));
      return modules.map(([entry]) => `${baseName(folder)}/${entry}`);
    });
  }
}
