// `typewell types FILE` and `typewell types FILE:LINE:COLUMN`.

import { existsSync } from 'node:fs';
import { computedTypeOf } from '../python/infer/answers.js';
import { printType } from '../python/infer/print.js';
import type { View } from '../python/inspect/file-types.js';
import { namedValuesOf } from '../python/inspect/named-values.js';
import { typedNodeUnder } from '../python/inspect/node-at.js';
import { describeEvidence, observedTypeOf } from '../python/inspect/observed.js';
import type { ProjectModule } from '../python/inspect/reference-at.js';
import { savedCellOf } from '../python/modules/cells.js';
import { isNotebookFile } from '../python/modules/notebook-file.js';
import type { Engine } from '../python/program/engine.js';
import type { Module } from '../python/program/module.js';
import { syntaxErrorsOf } from '../python/syntax/parse.js';
import type { Node } from '../python/syntax/tree.js';
import type { Type } from '../python/types/type.js';
import { counted } from '../python/wording.js';
import { fileAt } from '../python/workspace/codebase.js';
import { ExitStatus, UsageError } from './exit.js';
import { formatListing, lineCountOf } from './listing.js';
import { openWorkspace, readableModules, type WorkspaceFlags, warn, warnOfLimits } from './open-workspace.js';
import { formatFile, formatPlace, Places } from './places.js';
import { paletteFor, printable, printLine, withoutLogCommands } from './terminal.js';

interface Target {
  readonly file: string;
  readonly cell?: number;
  /** Both count from 1, and the column counts characters. */
  readonly position?: { readonly line: number; readonly column: number };
}

export interface TypesFlags extends WorkspaceFlags {
  why?: boolean;
  observed: boolean;
}

export function types(written: string, flags: TypesFlags): number {
  const { file, cell, position } = parseTarget(written);
  if (flags.why && !position) throw new UsageError('--why needs a position: FILE:LINE:COLUMN');
  const workspace = openWorkspace(flags, [file]);
  const paths = readableModules(workspace, file).filter(
    (path) => cell === undefined || savedCellOf(path)?.number === cell,
  );
  if (cell !== undefined && paths.length === 0) throw new UsageError(`${file} has no Python in cell ${cell}`);
  if (!position) {
    if (paths.length === 0) warn(`${file} has no cell of Python`);
    for (const path of paths) printListing(fileAt(workspace, path), file, flags.observed ? 'observed' : 'plain');
    return ExitStatus.success;
  }

  const { engine, module } = fileAt(workspace, paths[0]!);
  const node = typedNodeUnder(engine, module, offsetOf(module, formatFile({ path: file, cell }), position));
  const type = node && computedTypeOf(engine, module, node);
  if (!type) throw new UsageError(`there is no expression at ${written}`);
  if (flags.why) printReasons(engine, module, node, type);
  else printLine(printable(printType(engine, type)));
  warnOfLimits(engine);
  return ExitStatus.success;
}

function printReasons(engine: Engine, module: Module, node: Node, plain: Type): void {
  const { cyan, dim } = paletteFor(process.stdout);
  const observed = observedTypeOf(engine, module, node);
  const evidence = describeEvidence(engine, module, node, new Places().locate);
  const remark = observed ? ' (observed)' : evidence.length > 0 ? '' : ' (from the code itself, with no guess)';
  printLine(cyan(printable(printType(engine, observed ?? plain))) + dim(remark));
  for (const { depth, location, text } of evidence)
    printLine(
      withoutLogCommands(`${'  '.repeat(depth + 1)}${dim(printable(`${formatPlace(location)}:`))} ${printable(text)}`),
    );
}

function parseTarget(written: string): Target {
  if (existsSync(written)) return { file: written };
  const [, file = written, number, line, column] =
    /^(.+?)(?::cell (\d+))?(?::(-?\d+)(?::(-?\d+))?)?$/s.exec(written) ?? [];
  const cell = number === undefined ? undefined : Number(number);
  if (cell !== undefined && !isNotebookFile(file)) throw new UsageError(`${file} is no notebook, and has no cells`);
  if (!line) return { file, cell };
  if (isNotebookFile(file) && (cell === undefined || !column))
    throw new UsageError(`a position in a notebook is "${file}:cell NUMBER:LINE:COLUMN"`);
  if (!column) throw new UsageError(`${written} has no column: a position is FILE:LINE:COLUMN`);
  return { file, cell, position: { line: Number(line), column: Number(column) } };
}

function offsetOf({ file }: Module, name: string, { line, column }: NonNullable<Target['position']>): number {
  if (line < 1 || column < 1) throw new UsageError('lines and columns count from 1');
  const lineCount = lineCountOf(file);
  if (line > lineCount)
    throw new UsageError(`line ${line} is outside ${name}, which has ${counted(lineCount, 'line')}`);
  const characters = [...file.lines.textOf(line - 1)];
  // A cursor may rest just past the last character.
  if (column > characters.length + 1) {
    const length = counted(characters.length, 'character');
    throw new UsageError(`column ${column} is outside line ${line} of ${name}, which has ${length}`);
  }
  return file.lines.startOf(line - 1) + characters.slice(0, column - 1).join('').length;
}

function printListing({ engine, module }: ProjectModule, path: string, view: View): void {
  const cell = savedCellOf(module.path)?.number;
  const name = formatFile({ path, cell });
  const notes = namedValuesOf(engine, module, view).map((value) => ({
    value,
    type: value.observed ? `${printType(engine, value.observed)} (observed)` : printType(engine, value.type),
  }));
  const layout = { palette: paletteFor(process.stdout), width: process.stdout.columns || Number.POSITIVE_INFINITY };
  if (cell) printLine(withoutLogCommands(layout.palette.bold(printable(name))));
  process.stdout.write(withoutLogCommands(formatListing(module.file, notes, layout)));
  warnOfLimits(engine);

  const [error] = syntaxErrorsOf(module.file, engine.target.version);
  if (error) {
    const place = `${name}:${module.file.lines.lineAt(error.start) + 1}`;
    warn(`${place} has a syntax error: ${error.message}`);
  }
}
