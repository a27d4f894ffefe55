// Compares the findings of a run with the baselines of their projects, and writes those.
import type { Fingerprint } from '../../python/check/fingerprints.js';
import { FileError } from '../../python/modules/files/file-system.js';
import { isWithin, joinPath, parentOf, resolvePath } from '../../python/modules/files/paths.js';
import { cellsOfNotebook, isNotebookFile } from '../../python/modules/notebook-file.js';
import { counted } from '../../python/wording.js';
import {
  BASELINE_NAME,
  type Baseline,
  baselineFolders,
  entryNameOf,
  pairUp,
  printBaseline,
} from '../../python/workspace/baseline.js';
import type { Remark } from '../../python/workspace/coverage.js';
import type { Project } from '../../python/workspace/project.js';
import type { Workspace } from '../../python/workspace/workspace.js';
import { byFile, type Finding, nameOf } from './findings.js';
import { rewrite } from './rewrite.js';

export interface Filtered {
  readonly findings: readonly Finding[];
  readonly remarks: readonly Remark[];
}

/** One baseline beside the findings of the files that it covers. */
interface Comparison {
  readonly baseline: Baseline;
  /** By the entries' names, for each file that was checked or is gone. */
  readonly files: Map<string, { readonly faults: readonly Finding[]; readonly fixed: readonly Fingerprint[] }>;
  readonly matched: Set<Finding>;
}

/** `files` are those that were checked. */
export function applyBaselines(workspace: Workspace, files: readonly string[], findings: readonly Finding[]): Filtered {
  const comparisons = compare(workspace, files, findings, ({ baseline }) => baseline);
  const known = new Set(comparisons.flatMap(({ matched }) => [...matched]));
  const fixed = fixedIn(comparisons);
  const remarks: Remark[] = [
    {
      topic: 'baselined',
      text: `The baseline hides ${counted(known.size, 'known problem')}`,
      paths: [],
      count: known.size,
    },
    {
      topic: 'fixed',
      text: `The baseline lists ${counted(fixed, 'fixed problem')}, which --prune-baseline removes`,
      paths: [],
      count: fixed,
    },
  ];
  return { findings: findings.filter((finding) => !known.has(finding)), remarks: remarks.filter(({ count }) => count) };
}

/** Records all that was found. The entries of files that were not checked stay. */
export async function writeBaselines(
  workspace: Workspace,
  files: readonly string[],
  findings: readonly Finding[],
): Promise<void> {
  const home = homeOf(workspace);
  const fresh = new Map<string, Baseline>();
  const baselineOf = (project: Project): Baseline => {
    if (project.baseline) return project.baseline;
    const folder = baselineFolders(project.files, project).findLast((each) => isWithin(home, each)) ?? project.root;
    if (!fresh.has(folder)) fresh.set(folder, { file: joinPath(folder, BASELINE_NAME), entries: new Map() });
    return fresh.get(folder)!;
  };
  for (const { baseline, files: compared } of compare(workspace, files, findings, baselineOf)) {
    const now = [...compared].map(
      ([name, { faults }]) => [name, faults.map(({ fingerprint }) => fingerprint!)] as const,
    );
    await rewrite(workspace, baseline.file, () => Buffer.from(printBaseline(new Map([...baseline.entries, ...now]))));
  }
}

/** Removes the entries that are fixed, and adds none. */
export async function pruneBaselines(
  workspace: Workspace,
  files: readonly string[],
  findings: readonly Finding[],
): Promise<void> {
  for (const comparison of compare(workspace, files, findings, ({ baseline }) => baseline)) {
    const fixed = new Set([...comparison.files.values()].flatMap((each) => each.fixed));
    const { file, entries } = comparison.baseline;
    const kept = [...entries].map(([name, known]) => [name, known.filter((entry) => !fixed.has(entry))] as const);
    if (fixed.size > 0) await rewrite(workspace, file, () => Buffer.from(printBaseline(new Map(kept))));
  }
}

function compare(
  workspace: Workspace,
  files: readonly string[],
  findings: readonly Finding[],
  baselineOf: (project: Project) => Baseline | undefined,
): Comparison[] {
  const comparisons = new Map<Baseline, Comparison>();
  const found = byFile(findings);
  for (const path of files) {
    const baseline = baselineOf(workspace.projectOf(path));
    if (!baseline) continue;
    if (!comparisons.has(baseline)) comparisons.set(baseline, { baseline, files: new Map(), matched: new Set() });
    const [comparison, name, all] = [
      comparisons.get(baseline)!,
      entryNameOf(baseline, path),
      found.get(nameOf(path)) ?? [],
    ];
    // Of a file that could not be read, nothing is known to be fixed.
    const isBroken =
      isNotebookFile(path) && cellsOfNotebook(workspace.projectOf(path).files, path) instanceof FileError;
    if (isBroken || (all.length > 0 && all.every(({ excerpt }) => !excerpt))) continue;
    const faults = all.filter(({ fingerprint }) => fingerprint);
    const { matched, fixed } = pairUp(baseline.entries.get(name) ?? [], faults, ({ fingerprint }) => fingerprint!);
    comparison.files.set(name, { faults, fixed });
    for (const finding of matched) comparison.matched.add(finding);
  }
  for (const { baseline, files: compared } of comparisons.values()) {
    for (const [name, fixed] of baseline.entries)
      if (!compared.has(name) && !workspace.kindOf(resolvePath(parentOf(baseline.file), name)))
        compared.set(name, { faults: [], fixed });
  }
  return [...comparisons.values()];
}

function fixedIn(comparisons: readonly Comparison[]): number {
  return comparisons.flatMap(({ files }) => [...files.values()]).reduce((sum, { fixed }) => sum + fixed.length, 0);
}

/** The folder of the settings in use, so that one baseline serves all the projects that were checked. */
function homeOf(workspace: Workspace): string {
  const { root, settings } = workspace.projectOf(process.cwd());
  return settings.file && isWithin(parentOf(settings.file), root) ? parentOf(settings.file) : root;
}
