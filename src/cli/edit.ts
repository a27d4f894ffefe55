// `typewell rename` and `typewell move`: print the change as a diff, or make it.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Change } from '../python/edit/change.js';
import { diffOf } from '../python/edit/diff.js';
import { changedFilesOf } from '../python/edit/files.js';
import { plannerFor, type Request } from '../python/edit/named.js';
import { describeDoubts } from '../python/edit/wording.js';
import { normalizePath } from '../python/modules/files/paths.js';
import { counted } from '../python/wording.js';
import { codebaseOf, runPlan } from '../python/workspace/codebase.js';
import type { Workspace } from '../python/workspace/workspace.js';
import { nameOf } from './check/findings.js';
import { ExitStatus } from './exit.js';
import { withSymbol } from './named-symbol.js';
import type { WorkspaceFlags } from './open-workspace.js';
import { paletteFor, printable, printLine } from './terminal.js';
import { writeChange } from './write-change.js';

export interface EditFlags extends WorkspaceFlags {
  write?: boolean;
}

export async function edit(name: string, request: Request, flags: EditFlags): Promise<number> {
  let isRefused = false;
  const status = await withSymbol(name, flags, async ({ project, symbol }, workspace) => {
    const outcome = runPlan(workspace, plannerFor(project, symbol, request));
    isRefused = outcome.kind === 'refusal';
    if (outcome.kind === 'refusal') return tell(`typewell: cannot ${request.kind} ${name}: ${outcome.reason}`);
    const { textOf } = codebaseOf(workspace);
    const files = changedFilesOf(outcome, textOf);
    const doubts = describeDoubts(outcome.doubts, textOf, nameOf);
    if (flags.write) await writeChange(workspace, outcome);
    else printDiff(workspace, outcome);
    if (doubts.length > 0)
      tell(`Check ${counted(doubts.length, 'place')} by hand:`, ...doubts.map((doubt) => `  ${doubt}`));
    const moves = outcome.moves.map(({ from, to }) => `, and ${nameOf(from)} moved to ${nameOf(to)}`).join('');
    const summary = `${counted(files.flatMap(({ edits }) => edits).length, 'edit')} in ${counted(files.length, 'file')}${moves}`;
    tell(flags.write ? `Wrote ${summary}` : `${summary}. Pass --write to make the change.`);
  });
  return isRefused ? ExitStatus.findings : status;
}

function printDiff(workspace: Workspace, change: Change): void {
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

function tell(...lines: string[]): void {
  for (const line of lines) process.stderr.write(`${printable(line)}\n`);
}
