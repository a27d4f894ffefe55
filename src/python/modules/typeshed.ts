/** What typeshed holds: the versions in which each standard module exists, and the stubs of other packages. */
import type { PythonVersion } from '../syntax/target.js';
import type { FileCache } from './files/file-cache.js';
import { joinPath } from './files/paths.js';
import type { SearchPath } from './search-path.js';

const VERSION_RANGE = /^([\w.]+): *(\d+)\.(\d+)-(?:(\d+)\.(\d+))?/gm;

export class Typeshed {
  readonly stdlib: string;
  readonly stubs: string;
  readonly #files: FileCache;
  #ranges: Map<string, readonly [PythonVersion, PythonVersion]> | undefined;
  #distributions: Map<string, string[]> | undefined;

  constructor(files: FileCache, searchPaths: readonly SearchPath[]) {
    this.#files = files;
    this.stdlib = searchPaths.find(({ kind }) => kind === 'stdlib')!.path;
    this.stubs = searchPaths.find(({ kind }) => kind === 'bundledStubs')!.path;
  }

  /** Whether a standard module is yet to come, or gone, in `version`. Says nothing of the packages above it. */
  isAbsent(name: string, version: PythonVersion): boolean {
    this.#ranges ??= this.#readRanges();
    const range = this.#ranges.get(name);
    return range !== undefined && (version < range[0] || version > range[1]);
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

  #readRanges(): Map<string, readonly [PythonVersion, PythonVersion]> {
    const ranges = new Map<string, readonly [PythonVersion, PythonVersion]>();
    const text = this.#files.textOf(joinPath(this.stdlib, 'VERSIONS')) ?? '';
    for (const match of text.matchAll(VERSION_RANGE)) {
      const last = match[4] ? Number(match[4]) * 100 + Number(match[5]) : Number.POSITIVE_INFINITY;
      ranges.set(match[1]!, [Number(match[2]) * 100 + Number(match[3]), last]);
    }
    return ranges;
  }

  #readDistributions(): Map<string, string[]> {
    const distributions = new Map<string, string[]>();
    for (const folder of this.distributionFolders()) {
      for (const [entry, kind] of this.#files.entriesOf(folder)) {
        if (kind !== 'folder' && !entry.endsWith('.pyi')) continue;
        const name = entry.replace(/\.pyi$/, '');
        distributions.set(name, [...(distributions.get(name) ?? []), folder]);
      }
    }
    return distributions;
  }
}
