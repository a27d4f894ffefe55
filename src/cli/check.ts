// `typewell check [PATHS]`.
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { policyProblemsOf } from '../python/check/policy.js';
import { MAX_FILE_BYTES, TOO_LARGE } from '../python/modules/files/file-cache.js';
import { describeProblem, distinctProblems, type Problem } from '../python/modules/problem.js';
import { decodeSource } from '../python/syntax/decode.js';
import type { SourceFiles } from '../python/workspace/source-files.js';
import type { Workspace } from '../python/workspace/workspace.js';
import { Ledger } from '../servers/diagnostics/ledger.js';
import { FileChecker, type Finding, findingOfProblem } from './check/findings.js';
import { type Format, formatOutcome } from './check/formats.js';
import { ProgressLine } from './check/progress.js';
import { checkInThreads } from './check/threads.js';
import { ExitStatus, UsageError } from './exit.js';
import { openWorkspace, requirePresent, type WorkspaceFlags } from './open-workspace.js';
import { paletteFor, printable, printableLines } from './terminal.js';

export interface CheckFlags extends WorkspaceFlags {
  outputFormat: Format;
  stdinFilename?: string;
  watch?: boolean;
  threads?: number;
  /** `index` counts from 1. */
  shard?: { readonly index: number; readonly count: number };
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
  const list = (): SourceFiles => workspace.sourceFiles(paths.length > 0 ? paths : undefined);
  if (flags.watch) return watch(workspace, list, flags);

  const all = list();
  warnOfSettings(workspace, all, new Set());
  if (all.files.length === 0 && all.problems.every(({ key }) => key))
    throw new UsageError(`found no Python files in ${written.join(', ') || 'this folder'}`);
  const sources = shardOf(all, flags);
  const progress = new ProgressLine(process.stderr, sources.files.length);
  const plan = { python: flags.python, namedPaths: paths, files: sources.files };
  const findings = await checkInThreads(workspace, plan, flags.threads, () => progress.advance()).finally(() =>
    progress.clear(),
  );
  return print(sources, findings, flags);
}

async function checkStandardInput(paths: readonly string[], name: string, flags: CheckFlags): Promise<number> {
  if (paths.length > 0 || flags.watch || flags.shard)
    throw new UsageError('--stdin-filename checks one text, so it takes no paths, --watch or --shard');
  const workspace = openWorkspace(flags, [resolve(name)]);
  const path = workspace.canonicalPath(resolve(name));
  if (workspace.kindOf(path) === 'folder')
    throw new UsageError(`--stdin-filename must name a file, and ${name} is a folder`);
  workspace.setDocument(path, decodeSource(await readStandardInput()));
  const sources = { files: [path], problems: [] };
  warnOfSettings(workspace, sources, new Set());
  return print(sources, new FileChecker(workspace).check(path), flags);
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
async function watch(workspace: Workspace, list: () => SourceFiles, flags: CheckFlags): Promise<never> {
  const ledger = new Ledger<Finding[]>();
  workspace.onChange((change) => ledger.noteChange(change));
  const checker = new FileChecker(workspace, (module, findings) =>
    ledger.record(module, workspace.projectOf(module.path).settings, findings),
  );
  const warned = new Set<string>();
  for (;;) {
    const sources = shardOf(list(), flags);
    ledger.keepOnly(sources.files);
    const findings = sources.files.flatMap((path) => ledger.resultFor(path) ?? checker.check(path));
    if (process.stdout.isTTY) process.stdout.write('\x1b[2J\x1b[H');
    warnOfSettings(workspace, sources, warned);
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

/** Neighbours stay together, since they import the same things. The first shard has what belongs to no file. */
function shardOf({ files, problems }: SourceFiles, { shard }: CheckFlags): SourceFiles {
  const { index, count } = shard ?? { index: 1, count: 1 };
  const boundary = (part: number): number => Math.ceil((files.length * part) / count);
  return { files: files.slice(boundary(index - 1), boundary(index)), problems: index === 1 ? problems : [] };
}

function warnOfSettings(workspace: Workspace, { files, problems }: SourceFiles, warned: Set<string>): void {
  const projects = new Set(files.map((path) => workspace.projectOf(path)));
  const found: Problem[] = distinctProblems([
    ...problems.filter(({ key }) => key),
    ...[...projects].flatMap((project) => [...project.problems, ...policyProblemsOf(project.settings)]),
  ]);
  const mistake = found.find(({ source }) => source === '--python');
  if (mistake) throw new UsageError(describeProblem(mistake));
  for (const message of found.map(describeProblem).filter((each) => !warned.has(each))) {
    warned.add(message);
    process.stderr.write(`typewell: warning: ${printable(message)}\n`);
  }
}

function print({ files, problems }: SourceFiles, found: readonly Finding[], { outputFormat }: CheckFlags): number {
  const findings = [...problems.filter(({ key }) => !key).map(findingOfProblem), ...found];
  process.stdout.write(formatOutcome(outputFormat, { findings, fileCount: files.length }, paletteFor(process.stdout)));
  const stacks = findings.flatMap(({ stack }) => stack ?? []);
  for (const stack of stacks) process.stderr.write(`${printableLines(stack)}\n`);
  if (stacks.length > 0) return ExitStatus.couldNotRun;
  return findings.some(({ severity }) => severity === 'error') ? ExitStatus.findings : ExitStatus.success;
}
