// The executable's entry point. A server's start is timed by its users, so it loads nothing of the commands.
import { namesTransport } from '../runtime/hosts/node/flags.js';
import { ExitStatus, UsageError } from './exit.js';
import { printable, printableLines } from './terminal.js';
import { isWorker, runWorker } from './workers.js';

main(process.argv.slice(2)).catch(reportFailure);

async function main(argv: string[]): Promise<void> {
  if (isWorker(argv)) return runWorker(argv);
  if (argv[0] === '--library') return (await import('./library.js')).serveLibrary();
  if (argv[0] === 'trace') {
    process.exitCode = await (await import('./trace.js')).runTrace(argv.slice(1));
    return;
  }
  if (isServing(argv)) return (await import('./serve.js')).serve(argv);
  return (await import('./program.js')).runProgram(argv);
}

function isServing(argv: readonly string[]): boolean {
  const [first = ''] = argv;
  if (argv.includes('--help') || argv.includes('-h')) return false;
  return first === 'tsp' || first === 'lsp' || (first.startsWith('-') && namesTransport(argv));
}

function reportFailure(error: unknown): void {
  process.stderr.write(`typewell: ${accountOf(error)}\n`);
  process.exitCode = ExitStatus.couldNotRun;
}

function accountOf(error: unknown): string {
  if (error instanceof UsageError) return printable(error.message);
  if ((error as NodeJS.ErrnoException)?.syscall === 'uv_cwd') return 'the working folder no longer exists';
  return `internal error: ${printableLines(String(error instanceof Error ? error.stack : error))}`;
}
