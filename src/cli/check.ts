// `typewell check [PATHS]`.

import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { GraphCache } from '../node/graph-cache.js';
import type { Journal } from '../node/journal.js';
import { MAX_FILE_BYTES, TOO_LARGE } from '../python/modules/files/file-cache.js';
import { counted } from '../python/wording.js';
import type { Remark } from '../python/workspace/coverage.js';
import type { Workspace } from '../python/workspace/workspace.js';
import { type CacheFlags, openGraphCache, openShelf } from './cache.js';
import { applyBaselines, pruneBaselines, writeBaselines } from './check/baselines.js';
import { type Checked, FileChecker } from './check/findings.js';
import { commandLineOf, type ReportFlags, type SettingFlags } from './check/flags.js';
import { addIgnores, removeIgnores } from './check/ignores.js';
import { LastRun } from './check/last-run.js';
import { print, printoutOf, type Run } from './check/report.js';
import { checkFiles } from './check/run.js';
import { requireFiles, type Selection, type Shard, selectFiles, selectionOf, shardOf } from './check/selection.js';
import { tuneCompiler, tuneForCheck } from './compiler-flags.js';
import { UsageError } from './exit.js';
import { openWorkspace, requirePresent, type WorkspaceFlags } from './open-workspace.js';

export interface CheckFlags extends SettingFlags, ReportFlags, CacheFlags {
  python?: string;
  pythonpath?: string;
  stdinFilename?: string;
  watch?: boolean;
  /** True without a count, as Pyright allows. */
  threads?: number | true;
  shard?: Shard;
  writeBaseline?: boolean;
  pruneBaseline?: boolean;
  addIgnores?: boolean;
  fix?: boolean;
}

const SHORTEST_POLL_MS = 200;
/** Watching takes at most about one part in this many of the time. */
const POLL_SHARE = 20;

export async function check(listed: readonly string[], flags: CheckFlags): Promise<number> {
  if (flags.stdinFilename !== undefined) return checkStandardInput(listed, flags.stdinFilename, flags);
  const written = listed.includes('-') ? [...listed.filter((path) => path !== '-'), ...(await readPaths())] : listed;
  const lastRun = lastRunFor(flags, written);
  const recalled = lastRun?.recall();
  if (recalled) return print(recalled);

  const workspace = openFor(flags, written, lastRun?.journal);
  requirePresent(workspace, written);
  if (flags.watch)
    return watch(
      workspace,
      written.map((path) => resolve(path)),
      flags,
    );

  // Until the work is known.
  tuneForCheck(0);
  const first = await checkOnce(workspace, written, flags, lastRun?.journal);
  const run = first.findings.some(({ stack }) => stack) ? first : await amend(workspace, first, written, flags);
  const printout = printoutOf(workspace, run, flags);
  lastRun?.keep(printout);
  return print(printout);
}

async function checkOnce(
  workspace: Workspace,
  written: readonly string[],
  flags: CheckFlags,
  journal?: Journal,
): Promise<Run> {
  const paths = written.map((path) => resolve(path));
  const whole = selectFiles(workspace, paths);
  requireFiles(workspace, whole, written);
  const selection = shardOf(whole, flags.shard);
  const plan = { ...workspaceFlagsOf(flags), namedPaths: paths, files: workspace.modulesOf(selection.files) };
  const threads = flags.threads === true ? undefined : flags.threads;
  return runOf(selection, await checkFiles(workspace, plan, { threads, cache: cacheFor(flags), journal }));
}

function runOf(selection: Selection, checked: readonly Checked[]): Run {
  return {
    selection,
    findings: checked.flatMap(({ findings }) => findings),
    notices: checked.flatMap(({ notices }) => notices),
  };
}

function cacheFor(flags: CheckFlags): GraphCache | undefined {
  return openGraphCache(flags, shareOf(flags));
}

/** None for a run that does more than print, or that prints the time. */
function lastRunFor(flags: CheckFlags, written: readonly string[]): LastRun | undefined {
  const writes =
    flags.fix || flags.writeBaseline || flags.pruneBaseline || flags.addIgnores || flags.removeUnusedIgnores;
  const shelf = writes || flags.watch || flags.stats || flags.outputFormat === 'pyright' ? undefined : openShelf(flags);
  return shelf && new LastRun(shelf, written, shareOf(flags));
}

function shareOf({ shard }: CheckFlags): string | undefined {
  return shard && `${shard.index}/${shard.count}`;
}

/** Writes what the flags ask for, and gives the result as it then stands. */
async function amend(workspace: Workspace, run: Run, written: readonly string[], flags: CheckFlags): Promise<Run> {
  const {
    selection: { files },
    findings,
  } = run;
  if (flags.writeBaseline || flags.pruneBaseline) {
    await (flags.writeBaseline ? writeBaselines : pruneBaselines)(workspace, files, findings);
    workspace.refresh();
  }
  if (!flags.fix && !flags.addIgnores && !flags.removeUnusedIgnores) return run;
  const shown = flags.baseline ? applyBaselines(workspace, files, findings).findings : findings;
  const paths = await (flags.fix
    ? (await import('./check/fixes.js')).fixFindings(workspace, files, shown)
    : flags.addIgnores
      ? addIgnores(workspace, files, shown)
      : removeIgnores(workspace, files, findings));
  workspace.refresh();
  const again = paths.length > 0 ? await checkOnce(workspace, written, flags) : run;
  const deed = flags.fix
    ? 'Fixes were made in'
    : `Ignore comments were ${flags.addIgnores ? 'added to' : 'removed from'}`;
  const text = `${deed} ${counted(paths.length, 'file')}`;
  const remarks: Remark[] = [...again.selection.remarks, { topic: 'edited', text, paths }];
  return { ...again, selection: { ...again.selection, remarks } };
}

function openFor(flags: CheckFlags, written: readonly string[], journal?: Journal): Workspace {
  const workspace = openWorkspace(
    workspaceFlagsOf(flags),
    written.map((path) => resolve(path)),
    journal,
  );
  if (flags.project !== undefined) requirePresent(workspace, [flags.project]);
  return workspace;
}

function workspaceFlagsOf(flags: CheckFlags): WorkspaceFlags {
  return { python: flags.python ?? flags.pythonpath, commandLine: commandLineOf(flags) };
}

async function checkStandardInput(paths: readonly string[], name: string, flags: CheckFlags): Promise<number> {
  if (paths.length > 0 || flags.watch || flags.shard)
    throw new UsageError('--stdin-filename checks one text, so it takes no paths, --watch or --shard');
  const workspace = openFor(flags, [name]);
  const path = workspace.canonicalPath(resolve(name));
  if (workspace.kindOf(path) === 'folder')
    throw new UsageError(`--stdin-filename must name a file, and ${name} is a folder`);
  workspace.setDocument(path, await readStandardInput());
  const selection = selectionOf(workspace, workspace.sourceFiles([path]), [path]);
  const checked = workspace.modulesOf(selection.files).map((file) => new FileChecker(workspace).check(file));
  return print(printoutOf(workspace, runOf(selection, checked), flags));
}

/** One to a line. Pyright also takes several, parted by spaces. */
async function readPaths(): Promise<string[]> {
  const lines = String(await readStandardInput()).split(/[\r\n\0]/);
  const paths = lines.flatMap((line) => (existsSync(line) ? line : line.split(/\s/))).filter(Boolean);
  if (paths.length === 0) throw new UsageError('standard input names no files');
  return paths;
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
  const cache = cacheFor(flags);
  for (;;) {
    const sources = shardOf(selectFiles(workspace, paths), flags.shard);
    // What another thread read would not be watched.
    const checked = await checkFiles(
      workspace,
      { namedPaths: paths, files: workspace.modulesOf(sources.files) },
      { threads: 1, cache },
    );
    if (process.stdout.isTTY) process.stdout.write('\x1b[2J\x1b[H');
    print(printoutOf(workspace, runOf(sources, checked), flags));
    process.stderr.write('Watching for changes. Press Ctrl-C to stop.\n');
    // It is no short run after all.
    tuneCompiler();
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
