// What a check prints, and its status.
import { describeProblem, isFatal } from '../../python/modules/problem.js';
import type { Workspace } from '../../python/workspace/workspace.js';
import { ExitStatus } from '../exit.js';
import { warn } from '../open-workspace.js';
import { paletteFor, printable, printableLines, withoutLogCommands } from '../terminal.js';
import { applyBaselines } from './baselines.js';
import { type Checked, findingOfProblem } from './findings.js';
import type { ReportFlags } from './flags.js';
import { failsRun, formatOutcome } from './formats.js';
import type { Selection } from './selection.js';

const SHOWN_AT = { error: ['error'], warning: ['error', 'warning'] };

/** One type that recurs without end reaches a limit in every file that uses it. */
const FEW_NOTICES = 3;

export interface Run extends Checked {
  readonly selection: Selection;
}

export interface Printout {
  readonly warnings: readonly string[];
  readonly output: Uint8Array;
  readonly failures: readonly string[];
  readonly status: number;
}

/** Returns the status. */
export function print({ warnings, output, failures, status }: Printout): number {
  for (const warning of warnings) warn(warning);
  process.stdout.write(output);
  for (const failure of failures) process.stderr.write(`${failure}\n`);
  return status;
}

export function printoutOf(
  workspace: Workspace,
  { selection, findings: found, notices }: Run,
  flags: ReportFlags,
): Printout {
  const { files, problems } = selection;
  const { outputFormat, level, warnings: failsOnWarnings, stats: hasStatistics, verbose: isVerbose } = flags;
  const fresh = flags.baseline ? applyBaselines(workspace, files, found) : { findings: found, remarks: [] };
  const findings = [...problems.map(findingOfProblem), ...fresh.findings].filter(
    ({ severity }) => !level || SHOWN_AT[level].includes(severity),
  );
  const remarks = [...selection.remarks, ...fresh.remarks];
  const outcome = { findings, fileCount: files.length, remarks, isVerbose, hasStatistics, failsOnWarnings };
  const output = formatOutcome(outputFormat, outcome, paletteFor(process.stdout));
  const failures = [
    ...problems.filter(isFatal).map((each) => `typewell: nothing was checked: ${printable(describeProblem(each))}`),
    ...findings.flatMap(({ stack }) => (stack ? printableLines(stack) : [])),
  ];
  const verdict = findings.some((finding) => failsRun(outcome, finding)) ? ExitStatus.findings : ExitStatus.success;
  return {
    warnings: isVerbose ? notices : fewOf(notices),
    output: Buffer.from(/^(?:text|concise)$/.test(outputFormat) ? withoutLogCommands(output) : output),
    failures,
    status: failures.length > 0 ? ExitStatus.couldNotRun : verdict,
  };
}

function fewOf(notices: readonly string[]): readonly string[] {
  const more = notices.length - FEW_NOTICES;
  if (more <= 1) return notices;
  return [...notices.slice(0, FEW_NOTICES), `limits were reached in ${more} more places. --verbose lists them`];
}
