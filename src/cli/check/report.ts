// Prints the result of a check, and decides its status.
import { describeProblem, isFatal } from '../../python/modules/problem.js';
import type { Workspace } from '../../python/workspace/workspace.js';
import { ExitStatus } from '../exit.js';
import { paletteFor, printable, printableLines, withoutLogCommands } from '../terminal.js';
import { applyBaselines } from './baselines.js';
import { type Finding, findingOfProblem } from './findings.js';
import type { ReportFlags } from './flags.js';
import { failsRun, formatOutcome } from './formats.js';
import type { Selection } from './selection.js';

const SHOWN_AT = { error: ['error'], warning: ['error', 'warning'] };

export function report(
  workspace: Workspace,
  selection: Selection,
  found: readonly Finding[],
  flags: ReportFlags,
): number {
  const { files, problems } = selection;
  const { outputFormat, level, warnings: failsOnWarnings, stats: hasStatistics, verbose: isVerbose } = flags;
  const fresh = flags.baseline ? applyBaselines(workspace, files, found) : { findings: found, remarks: [] };
  const findings = [...problems.map(findingOfProblem), ...fresh.findings].filter(
    ({ severity }) => !level || SHOWN_AT[level].includes(severity),
  );
  const remarks = [...selection.remarks, ...fresh.remarks];
  const outcome = { findings, fileCount: files.length, remarks, isVerbose, hasStatistics, failsOnWarnings };
  const output = formatOutcome(outputFormat, outcome, paletteFor(process.stdout));
  process.stdout.write(/^(?:text|concise)$/.test(outputFormat) ? withoutLogCommands(output) : output);
  const failures = [
    ...problems.filter(isFatal).map((each) => `typewell: nothing was checked: ${printable(describeProblem(each))}`),
    ...findings.flatMap(({ stack }) => (stack ? printableLines(stack) : [])),
  ];
  for (const failure of failures) process.stderr.write(`${failure}\n`);
  if (failures.length > 0) return ExitStatus.couldNotRun;
  return findings.some((finding) => failsRun(outcome, finding)) ? ExitStatus.findings : ExitStatus.success;
}
