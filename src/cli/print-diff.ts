// Prints a change as a patch.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Change } from '../python/edit/change.js';
import { diffOf } from '../python/edit/diff.js';
import { normalizePath } from '../python/modules/files/paths.js';
import { codebaseOf } from '../python/workspace/codebase.js';
import type { Workspace } from '../python/workspace/workspace.js';
import { nameOf } from './check/findings.js';
import { paletteFor, printable, printLine } from './terminal.js';

export function printDiff(workspace: Workspace, change: Change): void {
  const { bold, cyan, green, red } = paletteFor(process.stdout);
  const paints: Record<string, typeof bold> = { '@': cyan, '+': green, '-': red };
  // A patch must have a file's own line ends and form feeds.
  const shown = (line: string): string =>
    line
      .split(process.stdout.isTTY ? /(\r$)/ : /(\r$|\f)/)
      .map((part, index) => (index % 2 ? part : printable(part)))
      .join('');
  for (const { header, hunks } of diffOf(change, codebaseOf(workspace), filesIn, nameOf)) {
    for (const line of header) printLine(bold(printable(line)));
    for (const line of hunks.flat()) printLine(paints[line[0]!]?.(shown(line)) ?? shown(line));
  }
}

function filesIn(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory() && !entry.parentPath.includes('__pycache__'))
    .map(({ parentPath, name }) => normalizePath(join(parentPath, name)));
}
