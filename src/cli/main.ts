// The executable's entry point. A server's start is timed by its users, so it loads nothing of the commands.
import { ExitStatus, UsageError } from './exit.js';
import { printable } from './terminal.js';

main(process.argv.slice(2)).catch(reportFailure);

async function main(argv: string[]): Promise<void> {
  if (argv[0] === 'trace') {
    process.exitCode = await (await import('./trace.js')).runTrace(argv.slice(1));
    return;
  }
  return (await import('./program.js')).runProgram(argv);
}

function reportFailure(error: unknown): void {
  const account = error instanceof Error ? error.stack : String(error);
  const message = error instanceof UsageError ? printable(error.message) : `internal error: ${account}`;
  process.stderr.write(`typewell: ${message}\n`);
  process.exitCode = ExitStatus.couldNotRun;
}
