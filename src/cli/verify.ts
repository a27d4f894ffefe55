// `typewell verify -- COMMAND`: runs TSP's compatibility checklist against any server.
import { TypeServerError, type Verdict, verifyTypeServer } from '../tsp/index.js';
import { ExitStatus, UsageError } from './exit.js';
import { jsonLineOf } from './json-lines.js';
import { type Palette, paletteFor, printable, printLine } from './terminal.js';

export interface VerifyFlags {
  json?: boolean;
  /** In seconds. */
  timeout: number;
}

export async function verify(command: string[], flags: VerifyFlags): Promise<number> {
  const palette = paletteFor(process.stdout);
  // Ctrl-C must not leave the server or the temporary project behind.
  const interruption = new AbortController();
  process.once('SIGINT', () => interruption.abort());
  try {
    const verdicts = await verifyTypeServer({
      command,
      timeout: flags.timeout * 1000,
      signal: interruption.signal,
      onVerdict: flags.json ? undefined : (verdict) => printVerdict(verdict, palette),
    });
    printLine(flags.json ? jsonLineOf({ verdicts }) : `\n${summarize(verdicts)}`);
    return verdicts.some(({ outcome }) => outcome === 'failed') ? ExitStatus.findings : ExitStatus.success;
  } catch (error) {
    if (interruption.signal.aborted) return ExitStatus.interrupted;
    throw error instanceof TypeServerError ? new UsageError(error.message) : error;
  }
}

function printVerdict({ point, title, outcome, reason }: Verdict, palette: Palette): void {
  const label = { passed: palette.green('pass'), failed: palette.red('FAIL'), skipped: palette.yellow('skip') }[
    outcome
  ];
  printLine(`${label} ${String(point).padStart(2)}. ${title}`);
  if (reason) printLine(`         ${printable(reason)}`);
}

function summarize(verdicts: Verdict[]): string {
  const outcomes = verdicts.map(({ outcome }) => outcome);
  return [...new Set(outcomes)].map((kind) => `${outcomes.filter((each) => each === kind).length} ${kind}`).join(', ');
}
