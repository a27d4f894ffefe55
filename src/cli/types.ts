// `typewell types FILE` and `typewell types FILE:LINE:COLUMN`.

import { existsSync } from 'node:fs';
import { computedTypeOf } from '../python/infer/answers.js';
import { printType } from '../python/infer/print.js';
import type { View } from '../python/inspect/file-types.js';
import { namedValuesOf } from '../python/inspect/named-values.js';
import { typedNodeUnder } from '../python/inspect/node-at.js';
import { describeEvidence, observedTypeOf } from '../python/inspect/observed.js';
import { type Engine, moduleAt } from '../python/program/engine.js';
import type { Module } from '../python/program/module.js';
import { syntaxErrorsOf } from '../python/syntax/parse.js';
import type { Node } from '../python/syntax/tree.js';
import type { Type } from '../python/types/type.js';
import { counted } from '../python/wording.js';
import { ExitStatus, UsageError } from './exit.js';
import { formatListing, lineCountOf } from './listing.js';
import {
  openWorkspace,
  readablePath,
  type WorkspaceFlags,
  warn,
  warnOfLimits,
  warnOfProblems,
} from './open-workspace.js';
import { formatPlace, Places } from './places.js';
import { paletteFor, printable, printLine, withoutLogCommands } from './terminal.js';

interface Target {
  readonly file: string;
  /** Both count from 1, and the column counts characters. */
  readonly position?: { readonly line: number; readonly column: number };
}

export interface TypesFlags extends WorkspaceFlags {
  why?: boolean;
  observed: boolean;
}

export function types(written: string, flags: TypesFlags): number {
  const { file, position } = parseTarget(written);
  if (flags.why && !position) throw new UsageError('--why needs a position: FILE:LINE:COLUMN');
  const workspace = openWorkspace(flags, [file]);
  const path = readablePath(workspace, file);
  const project = workspace.projectOf(path);
  const { engine } = project;
  const module = moduleAt(engine, path);
  warnOfProblems(project);
  if (!position) return printListing(engine, module, file, flags.observed ? 'observed' : 'plain');

  const node = typedNodeUnder(engine, module, offsetOf(module, file, position));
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
  const [, file, line, column] = /^(.+?):(-?\d+)(?::(-?\d+))?$/s.exec(written) ?? [];
  if (!file || existsSync(written)) return { file: written };
  if (!column) throw new UsageError(`${written} has no column: a position is FILE:LINE:COLUMN`);
  return { file, position: { line: Number(line), column: Number(column) } };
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

function printListing(engine: Engine, module: Module, name: string, view: View): number {
  const notes = namedValuesOf(engine, module, view).map((value) => ({
    value,
    type: value.observed ? `${printType(engine, value.observed)} (observed)` : printType(engine, value.type),
  }));
  const layout = { palette: paletteFor(process.stdout), width: process.stdout.columns || Number.POSITIVE_INFINITY };
  process.stdout.write(withoutLogCommands(formatListing(module.file, notes, layout)));
  warnOfLimits(engine);

  const [error] = syntaxErrorsOf(module.file, engine.target.version);
  if (error) {
    const place = `${name}:${module.file.lines.lineAt(error.start) + 1}`;
    warn(`${place} has a syntax error: ${error.message}`);
  }
  return ExitStatus.success;
}
