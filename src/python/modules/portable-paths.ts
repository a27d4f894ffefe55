/** Spellings of paths that stay the same when the project, its environment or Typewell lies somewhere else. */
import { isAbsolute, isWithin, joinPath, relativePath } from './files/paths.js';
import type { SearchPath } from './search-path.js';

export class PortablePaths {
  /** A path is spelled from the first that holds it. */
  readonly #bases: readonly string[];

  constructor(root: string, searchPaths: readonly SearchPath[]) {
    this.#bases = [root, ...searchPaths.map(({ path }) => path)];
  }

  spell(path: string): string {
    const index = isAbsolute(path) ? this.#bases.findIndex((base) => isWithin(base, path)) : -1;
    return index < 0 ? `:${path}` : `${index}:${relativePath(this.#bases[index]!, path)}`;
  }

  /** Undefined if no path is spelled so here. */
  read(spelling: string): string | undefined {
    const colon = spelling.indexOf(':');
    const rest = spelling.slice(colon + 1);
    const base = this.#bases[Number(spelling.slice(0, colon))];
    const path = colon === 0 ? rest : base && (rest ? joinPath(base, rest) : base);
    return path !== undefined && this.spell(path) === spelling ? path : undefined;
  }
}
