/** Open notebooks, each a chain of cells in which a cell sees the names of those before it. */
export class Notebooks {
  readonly #cells = new Map<string, readonly string[]>();
  readonly #links = new Map<string, { readonly notebook: string; readonly previous: string | undefined }>();

  cellsOf(notebook: string): readonly string[] {
    return this.#cells.get(notebook) ?? [];
  }

  notebookOf(cell: string): string | undefined {
    return this.#links.get(cell)?.notebook;
  }

  previousCell(cell: string): string | undefined {
    return this.#links.get(cell)?.previous;
  }

  /** Returns whether anything changed. A notebook with no cells is forgotten. */
  set(notebook: string, listed: readonly string[]): boolean {
    // A cell listed twice would come before itself.
    const cells = [...new Set(listed)];
    const before = this.cellsOf(notebook);
    if (before.length === cells.length && before.every((cell, index) => cell === cells[index])) return false;
    for (const cell of before) if (this.notebookOf(cell) === notebook) this.#links.delete(cell);
    for (const [index, cell] of cells.entries()) this.#links.set(cell, { notebook, previous: cells[index - 1] });
    if (cells.length > 0) this.#cells.set(notebook, cells);
    else this.#cells.delete(notebook);
    return true;
  }
}
