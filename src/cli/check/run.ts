// One run of checking: the cache is read, what it does not answer is shared among threads, and it is written again.
import type { GraphCache } from '../../node/graph-cache.js';
import { isChecked } from '../../python/check/diagnostics.js';
import type { Project } from '../../python/workspace/project.js';
import type { Workspace } from '../../python/workspace/workspace.js';
import { ProgressLine } from '../progress.js';
import { type Checked, FileChecker } from './findings.js';
import { checkInThreads, type Job, type Plan } from './threads.js';

/** Of a file that was checked before, usually a few units are outdated. */
const SHARE_OF_A_RECHECK = 0.25;

export interface Means extends Pick<Job, 'threads' | 'journal'> {
  readonly cache: GraphCache | undefined;
}

/** In the order of `plan.files`. */
export async function checkFiles(
  workspace: Workspace,
  plan: Plan,
  { threads, cache, journal }: Means,
): Promise<Checked[]> {
  const projects = new Set<Project>();
  const pending: string[] = [];
  let work = 0;
  for (const path of plan.files) {
    const project = workspace.projectOf(path);
    projects.add(project);
    cache?.restore(project, path);
    const { engine, settings } = project;
    if (isChecked(engine, path, settings, { hints: false })) continue;
    pending.push(path);
    const size = workspace.host.fileSystem.stat(path)?.size ?? 0;
    work += engine.graph.fileAt(path)?.text === undefined ? size : size * SHARE_OF_A_RECHECK;
  }

  const progress = new ProgressLine(process.stderr, pending.length);
  const job = { threads, journal, work, projects: cache ? [...projects] : [], onFile: () => progress.advance() };
  const fresh = await checkInThreads(workspace, { ...plan, files: pending }, job).finally(() => progress.clear());
  const checker = new FileChecker(workspace);
  const checked = plan.files.map((path) => fresh.get(path) ?? checker.check(path));
  for (const project of projects) cache?.save(project, work);
  return checked;
}
