// Places in files as the shell counts them: lines and columns from 1, and columns in characters.

import { relative } from 'node:path';
import { savedCellOf } from '../python/modules/cells.js';
import { isWithin, normalizePath } from '../python/modules/files/paths.js';
import type { Module } from '../python/program/module.js';
import type { ParsedFile } from '../python/syntax/parse.js';
import type { Span } from '../python/syntax/tree.js';

export interface Extent {
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  /** Just past the last character. */
  readonly endColumn: number;
}

export interface Place extends Extent {
  readonly path: string;
  /** In a notebook, counted from 1 among all its cells. Lines are then the cell's. */
  readonly cell?: number;
}

export class Places {
  readonly #workingFolder = normalizePath(process.cwd());
  /** The offsets of the characters that take two code units. */
  readonly #wideCharacters = new WeakMap<ParsedFile, number[]>();

  readonly locate = (module: Module, span: Span): Place => ({
    ...this.fileOf(module.path),
    ...this.extentOf(module.file, span),
  });

  fileOf(path: string): Pick<Place, 'path' | 'cell'> {
    const saved = savedCellOf(path);
    return saved ? { path: this.pathOf(saved.notebook), cell: saved.number } : { path: this.pathOf(path) };
  }

  /** Relative if it lies below the working folder. */
  pathOf(path: string): string {
    return isWithin(this.#workingFolder, path) ? normalizePath(relative(this.#workingFolder, path)) : path;
  }

  extentOf(file: ParsedFile, { start, end }: Span): Extent {
    const [line, endLine] = [file.lines.lineAt(start), file.lines.lineAt(end)];
    return {
      line: line + 1,
      column: this.#columnOf(file, line, start),
      endLine: endLine + 1,
      endColumn: this.#columnOf(file, endLine, end),
    };
  }

  #columnOf(file: ParsedFile, line: number, offset: number): number {
    let wide = this.#wideCharacters.get(file);
    if (!wide) {
      wide = Array.from(file.text.matchAll(/[\ud800-\udbff][\udc00-\udfff]/g), ({ index }) => index);
      this.#wideCharacters.set(file, wide);
    }
    const lineStart = file.lines.startOf(line);
    return offset - lineStart - (countBelow(wide, offset) - countBelow(wide, lineStart)) + 1;
  }
}

export function formatFile({ path, cell }: Pick<Place, 'path' | 'cell'>): string {
  return cell ? `${path}:cell ${cell}` : path;
}

export function formatPlace(place: Place): string {
  return `${formatFile(place)}:${place.line}:${place.column}`;
}

export function countBelow(sorted: readonly number[], limit: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle]! < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
