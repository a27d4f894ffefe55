/** Notebooks, open in an editor or saved. Each is a chain of cells, in which a cell sees the names of those before it. */
import { savedCellOf, savedCellPath } from '../modules/cells.js';
import type { FileCache } from '../modules/files/file-cache.js';
import { FileError } from '../modules/files/file-system.js';
import { cellsOfNotebook } from '../modules/notebook-file.js';

export class Notebooks {
  readonly #files: FileCache;
  readonly #cells = new Map<string, readonly string[]>();
  readonly #links = new Map<string, { readonly notebook: string; readonly previous: string | undefined }>();
  /** By notebook, the saved cells whose text has been given out. */
  readonly #read = new Map<string, Set<string>>();

  constructor(files: FileCache) {
    this.#files = files;
  }

  /** Those of an open notebook. */
  cellsOf(notebook: string): readonly string[] {
    return this.#cells.get(notebook) ?? [];
  }

  /** The cells of a saved notebook that hold Python. */
  savedCellsOf(notebook: string): string[] {
    const texts = cellsOfNotebook(this.#files, notebook);
    return texts instanceof FileError
      ? []
      : texts.flatMap((text, index) => (text ? savedCellPath(notebook, index + 1) : []));
  }

  /** All the cells of the notebook that `cell` is in. */
  cellsAround(cell: string): readonly string[] {
    const [open, saved] = [this.#links.get(cell), savedCellOf(cell)];
    if (open) return this.cellsOf(open.notebook);
    return saved ? this.savedCellsOf(saved.notebook) : [];
  }

  notebookOf(cell: string): string | undefined {
    return (this.#links.get(cell) ?? savedCellOf(cell))?.notebook;
  }

  /** Saved cells of prose stay in the chain, empty, so that no edit changes it. */
  previousCell(cell: string): string | undefined {
    const saved = this.#savedCell(cell);
    return saved && saved.number > 1
      ? savedCellPath(saved.notebook, saved.number - 1)
      : this.#links.get(cell)?.previous;
  }

  /** Undefined for all but the cells of saved notebooks. */
  savedTextOf(cell: string): string | undefined {
    const saved = this.#savedCell(cell);
    if (!saved) return undefined;
    this.#read.set(saved.notebook, (this.#read.get(saved.notebook) ?? new Set<string>()).add(cell));
    const texts = cellsOfNotebook(this.#files, saved.notebook);
    return texts instanceof FileError ? '' : (texts[saved.number - 1] ?? '');
  }

  /** The cells on which an edit to a file bears. */
  cellsReadFrom(file: string): Iterable<string> {
    return this.#read.get(file) ?? [];
  }

  /** Returns whether anything changed. A notebook with no cells is forgotten. */
  set(notebook: string, listed: readonly string[]): boolean {
    // A cell listed twice would come before itself.
    const cells = [...new Set(listed)];
    const before = this.cellsOf(notebook);
    if (before.length === cells.length && before.every((cell, index) => cell === cells[index])) return false;
    for (const cell of before) if (this.#links.get(cell)?.notebook === notebook) this.#links.delete(cell);
    for (const [index, cell] of cells.entries()) this.#links.set(cell, { notebook, previous: cells[index - 1] });
    if (cells.length > 0) this.#cells.set(notebook, cells);
    else this.#cells.delete(notebook);
    return true;
  }

  #savedCell(path: string): ReturnType<typeof savedCellOf> {
    return this.#links.has(path) ? undefined : savedCellOf(path);
  }
}
