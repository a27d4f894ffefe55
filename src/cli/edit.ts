// `typewell rename` and `typewell move`: print the change as a diff, or make it.
import { changedFilesOf } from '../python/edit/files.js';
import { plannerFor, type Request } from '../python/edit/named.js';
import { describeDoubts } from '../python/edit/wording.js';
import { counted } from '../python/wording.js';
import { codebaseOf, runPlan } from '../python/workspace/codebase.js';
import { nameOf } from './check/findings.js';
import { ExitStatus } from './exit.js';
import { withSymbol } from './named-symbol.js';
import type { WorkspaceFlags } from './open-workspace.js';
import { printDiff } from './print-diff.js';
import { tell } from './terminal.js';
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
