/** A set of paths with the folders above them, in which what lies below a folder is found without a search. */
import { parentOf } from './paths.js';

export class PathTree {
  readonly #children = new Map<string, Set<string>>();
  /** Hears of each folder when it first holds something, or is added as one. */
  onFolder: ((folder: string) => void) | undefined;

  get folders(): Iterable<string> {
    return this.#children.keys();
  }

  has(path: string): boolean {
    return this.#children.get(parentOf(path))?.has(path) ?? false;
  }

  isFolder(path: string): boolean {
    return this.#children.has(path);
  }

  add(path: string): void {
    const parent = parentOf(path);
    if (parent !== path) this.addFolder(parent).add(path);
  }

  addFolder(folder: string): Set<string> {
    let children = this.#children.get(folder);
    if (!children) {
      children = new Set();
      this.#children.set(folder, children);
      this.add(folder);
      this.onFolder?.(folder);
    }
    return children;
  }

  delete(path: string): void {
    if (!this.#children.has(path)) this.#children.get(parentOf(path))?.delete(path);
  }

  childrenOf(folder: string): Iterable<string> {
    return this.#children.get(folder) ?? [];
  }

  /** `path` and all below it, each folder before what it holds. */
  from(path: string): Set<string> {
    const found = new Set([path]);
    for (const each of found) for (const child of this.childrenOf(each)) found.add(child);
    return found;
  }
}
