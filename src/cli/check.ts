// `typewell check [PATHS]`.
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { MAX_FILE_BYTES, TOO_LARGE } from '../python/modules/files/file-cache.js';
import { describeProblem, isFatal } from '../python/modules/problem.js';
import type { Workspace } from '../python/workspace/workspace.js';
import { Ledger } from '../servers/diagnostics/ledger.js';
import { FileChecker, type Finding, findingOfProblem } from './check/findings.js';
import { type Format, formatOutcome } from './check/formats.js';
import { ProgressLine } from './check/progress.js';
import { requireFiles, type Selection, type Shard, selectFiles, selectionOf, shardOf } from './check/selection.js';
import { checkInThreads } from './check/threads.js';
import { ExitStatus, UsageError } from './exit.js';
import { openWorkspace, requirePresent, type WorkspaceFlags } from './open-workspace.js';
import { paletteFor, printable, printableLines, withoutLogCommands } from './terminal.js';

export interface CheckFlags extends WorkspaceFlags {
  outputFormat: Format;
  stdinFilename?: string;
  watch?: boolean;
  threads?: number;
  shard?: Shard;
  verbose?: boolean;
}

const SHORTEST_POLL_MS = 200;
/** Watching takes at most about one part in this many of the time. */
const POLL_SHARE = 20;

export async function check(written: readonly string[], flags: CheckFlags): Promise<number> {
  if (flags.stdinFilename !== undefined) return checkStandardInput(written, flags.stdinFilename, flags);
  const paths = written.map((path) => resolve(path));
  const workspace = openWorkspace(flags, paths);
  requirePresent(workspace, written);
  const notebook = written.find((path) => path.endsWith('.ipynb'));
  if (notebook) throw new UsageError(`cannot check ${notebook}: notebooks are checked only in an editor`);
  if (flags.watch) return watch(workspace, paths, flags);

  const whole = selectFiles(workspace, paths);
  requireFiles(workspace, whole, written);
  const selection = shardOf(whole, flags.shard);
  const progress = new ProgressLine(process.stderr, selection.files.length);
  const plan = { python: flags.python, namedPaths: paths, files: selection.files };
  const findings = await checkInThreads(workspace, plan, flags.threads, () => progress.advance()).finally(() =>
    progress.clear(),
  );
  return print(selection, findings, flags);
}

async function checkStandardInput(paths: readonly string[], name: string, flags: CheckFlags): Promise<number> {
  if (paths.length > 0 || flags.watch || flags.shard)
    throw new UsageError('--stdin-filename checks one text, so it takes no paths, --watch or --shard');
  const workspace = openWorkspace(flags, [resolve(name)]);
  const path = workspace.canonicalPath(resolve(name));
  if (workspace.kindOf(path) === 'folder')
    throw new UsageError(`--stdin-filename must name a file, and ${name} is a folder`);
  workspace.setDocument(path, await readStandardInput());
  const selection = selectionOf(workspace, workspace.sourceFiles([path]), [path]);
  return print(
    selection,
    selection.files.flatMap((file) => new FileChecker(workspace).check(file)),
    flags,
  );
}

async function readStandardInput(): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    size += chunk.length;
    if (size > MAX_FILE_BYTES) throw new UsageError(`cannot read standard input: ${TOO_LARGE}`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** It polls what the workspace has read, which takes in environments and settings and works on any file system. */
async function watch(workspace: Workspace, paths: readonly string[], flags: CheckFlags): Promise<never> {
  const ledger = new Ledger<Finding[]>();
  workspace.onChange((change) => ledger.noteChange(change));
  const checker = new FileChecker(workspace, (module, findings) =>
    ledger.record(module, workspace.projectOf(module.path).settings, findings),
  );
  for (;;) {
    const sources = shardOf(selectFiles(workspace, paths), flags.shard);
    ledger.keepOnly(sources.files);
    const findings = sources.files.flatMap((path) => ledger.resultFor(path) ?? checker.check(path));
    if (process.stdout.isTTY) process.stdout.write('\x1b[2J\x1b[H');
    print(sources, findings, flags);
    process.stderr.write('Watching for changes. Press Ctrl-C to stop.\n');
    await nextChange(workspace);
  }
}

async function nextChange(workspace: Workspace): Promise<void> {
  for (let wait = SHORTEST_POLL_MS; ; ) {
    await sleep(wait);
    const start = performance.now();
    if (workspace.refresh()) return;
    wait = Math.max(SHORTEST_POLL_MS, POLL_SHARE * (performance.now() - start));
  }
}

function print({ files, problems, remarks }: Selection, found: readonly Finding[], flags: CheckFlags): number {
  const findings = [...problems.map(findingOfProblem), ...found];
  const outcome = { findings, fileCount: files.length, remarks, isVerbose: flags.verbose };
  const output = formatOutcome(flags.outputFormat, outcome, paletteFor(process.stdout));
  process.stdout.write(/^(?:text|concise)$/.test(flags.outputFormat) ? withoutLogCommands(output) : output);
  const failures = [
    ...problems.filter(isFatal).map((each) => `typewell: nothing was checked: ${printable(describeProblem(each))}`),
    ...findings.flatMap(({ stack }) => (stack ? printableLines(stack) : [])),
  ];
  for (const failure of failures) process.stderr.write(`${failure}\n`);
  if (failures.length > 0) return ExitStatus.couldNotRun;
  return findings.some(({ severity }) => severity === 'error') ? ExitStatus.findings : ExitStatus.success;
}
