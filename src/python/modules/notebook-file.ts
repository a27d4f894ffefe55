/** A saved notebook, in version 4 of nbformat. */

import type { FileCache } from './files/file-cache.js';
import { FileError } from './files/file-system.js';
import { isTable, valueAt } from './settings/documents.js';

/** The text of each cell, which is empty unless the cell is Python; or why there are none. */
export type Cells = readonly string[] | FileError;

const CELL_TYPES: readonly unknown[] = ['code', 'markdown', 'raw'];

const parsed = new WeakMap<FileCache, Map<string, { readonly content: string; readonly cells: Cells }>>();

export function isNotebookFile(path: string): boolean {
  return /\.ipynb$/i.test(path);
}

export function cellsOfNotebook(files: FileCache, path: string): Cells {
  const content = files.read(path);
  if (typeof content !== 'string') return content;
  const known = parsed.get(files) ?? new Map();
  parsed.set(files, known);
  if (known.get(path)?.content !== content) {
    const cells = parseNotebook(content);
    known.set(path, { content, cells: typeof cells === 'string' ? new FileError(path, cells) : cells });
  }
  return known.get(path).cells;
}

/** A fault never quotes the file, which may be a link to anything. */
function parseNotebook(content: string): string[] | string {
  // Editors make a new notebook as an empty file.
  if (content.trim() === '') return [];
  let notebook: unknown;
  try {
    notebook = JSON.parse(content.trimStart());
  } catch {
    return /^<{7} /m.test(content) ? 'it has a merge conflict' : 'it is not valid JSON';
  }
  const [version, cells] = [valueAt(notebook, 'nbformat'), valueAt(notebook, 'cells')];
  if (typeof version === 'number' && version < 4) return `it is of nbformat ${version}; save it again, as version 4`;
  if (!Array.isArray(cells)) return 'it has no list of "cells"';
  const language =
    valueAt(notebook, 'metadata', 'language_info', 'name') ?? valueAt(notebook, 'metadata', 'kernelspec', 'language');
  const texts = cells.map((cell) =>
    isTable(cell) && CELL_TYPES.includes(cell.cell_type) ? textOf(cell, language) : undefined,
  );
  const broken = texts.indexOf(undefined);
  return broken < 0 ? (texts as string[]) : `its cell ${broken + 1} lacks a known "cell_type" or a "source" of text`;
}

function textOf(cell: Readonly<Record<string, unknown>>, notebookLanguage: unknown): string | undefined {
  const language = valueAt(cell, 'metadata', 'vscode', 'languageId') ?? notebookLanguage;
  if (cell.cell_type !== 'code' || (language && !/^i?py/i.test(String(language)))) return '';
  const lines = [cell.source].flat();
  return lines.every((line) => typeof line === 'string') ? lines.join('') : undefined;
}
