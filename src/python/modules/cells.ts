/** A notebook's cell is a module of its own. Its path lies beside the notebook's, so that it imports what that would. */

/** No dot is left in the cell's part, so the path has no extension of its own. */
export function cellPath(notebook: string, id: string): string {
  return `${notebook}#${encodeURIComponent(id).replaceAll('.', '%2E')}`;
}

/** A notebook need not be an `.ipynb`: it may be unsaved, or of another format. Undefined for what is no cell. */
export function notebookPathOf(path: string): string | undefined {
  return path.includes('#') ? /^(.+)#[^./#]+$/.exec(path)?.[1] : undefined;
}

export function isCell(path: string): boolean {
  return notebookPathOf(path) !== undefined;
}

/** A cell of a notebook as it is on disk, and not as an editor has it. `number` counts all its cells, from 1. */
export function savedCellPath(notebook: string, number: number): string {
  return cellPath(notebook, `cell-${number}`);
}

export function savedCellOf(path: string): { readonly notebook: string; readonly number: number } | undefined {
  const [, notebook, number] = (path.includes('#') && /^(.+\.ipynb)#cell-([1-9]\d*)$/is.exec(path)) || [];
  return notebook ? { notebook, number: Number(number) } : undefined;
}
