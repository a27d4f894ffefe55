// `typewell annotate [PATHS]`: print the annotations that can be added as a diff, or add them.
import { resolve } from 'node:path';
import { type Subject, tallyOf } from '../python/edit/annotate/proposals.js';
import { changeOf, editsIn } from '../python/edit/change.js';
import { counted } from '../python/wording.js';
import { objectionTo } from '../python/workspace/annotating/objections.js';
import { type Annotated, annotateInRounds } from '../python/workspace/annotating/rounds.js';
import { fileAt } from '../python/workspace/codebase.js';
import type { Workspace } from '../python/workspace/workspace.js';
import { nameOf } from './check/findings.js';
import { ExitStatus } from './exit.js';
import { obstacleTo, openWorkspace, type WorkspaceFlags } from './open-workspace.js';
import { printDiff } from './print-diff.js';
import { ProgressLine } from './progress.js';
import { sourcesNamed } from './sources.js';
import { tell } from './terminal.js';
import { writeChange } from './write-change.js';

export interface AnnotateFlags extends WorkspaceFlags {
  write?: boolean;
}

const NAMES_SHOWN = 3;

export async function annotate(written: readonly string[], flags: AnnotateFlags): Promise<number> {
  const paths = written.map((path) => resolve(path));
  const workspace = openWorkspace(flags, paths);
  const named = sourcesNamed(workspace, written).filter((path) => !path.endsWith('.pyi'));
  const targets = withoutObjections(workspace, named);
  if (targets.length === 0 && named.length > 0) return ExitStatus.findings;

  const projects = new Set(targets.map((path) => workspace.projectOf(path)));
  const others = [...projects].flatMap((project) => {
    const { files, notebooks } = project.sourceFiles();
    return [...files, ...workspace.modulesOf(notebooks)];
  });
  const checked = [...new Set([...targets, ...others])].filter((path) => !obstacleTo(workspace, path)).sort();
  let progress: ProgressLine | undefined;
  const onPass = (verb: string, total: number) => {
    progress?.clear();
    const line = new ProgressLine(process.stderr, total, verb);
    progress = line;
    return () => line.advance();
  };
  const scratch = openWorkspace(flags, paths);
  const result = annotateInRounds({ workspace, scratch, targets, checked, onPass });
  progress?.clear();

  const change = changeOf({ edits: [...result.drafts].flatMap(([path, { edits }]) => editsIn({ path }, edits)) });
  if (flags.write) await writeChange(workspace, change);
  else printDiff(workspace, change);
  tell(...summaryOf(scratch, targets, result, flags));
  return ExitStatus.success;
}

/** Says why each of the others is left alone. A file with several names is taken under one. */
function withoutObjections(workspace: Workspace, paths: readonly string[]): string[] {
  const leftAlone = new Map<string, string[]>();
  const targets = new Map<string, string>();
  for (const path of paths) {
    const [objection, real] = [objectionTo(workspace, path), workspace.realPathOf(path)];
    if (objection) leftAlone.set(objection, [...(leftAlone.get(objection) ?? []), nameOf(path)]);
    else if (real === path || !targets.has(real)) targets.set(real, path);
  }
  for (const [objection, names] of leftAlone) {
    const more = names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : '';
    tell(`typewell: cannot annotate ${names.slice(0, NAMES_SHOWN).join(', ')}${more}: ${objection}`);
  }
  return [...targets.values()];
}

function summaryOf(
  workspace: Workspace,
  targets: readonly string[],
  { drafts, withdrawn }: Annotated,
  { write }: AnnotateFlags,
): string[] {
  const tallies = targets.map((path) => tallyOf(fileAt(workspace, path)));
  const share = (subject: 'parameter' | 'return'): string => {
    const sum = (field: 'annotated' | 'all'): number =>
      tallies.reduce((total, each) => total + each[subject][field], 0);
    return `${sum('annotated')} of ${counted(sum('all'), subject)}`;
  };
  const all = [...drafts.values()].flatMap(({ written }) => written);
  const added = (subject: Subject): string => counted(all.filter((each) => each.subject === subject).length, subject);
  const what = `${added('parameter')}, ${added('return')} and ${added('variable')} in ${counted(drafts.size, 'file')}`;
  const deed = write ? `Annotated ${what}.` : `Can annotate ${what}. Pass --write to make the change.`;
  return [
    drafts.size > 0 ? deed : 'There is nothing to add.',
    `${share('parameter')} and ${share('return')} ${write || drafts.size === 0 ? 'are' : 'would be'} annotated.`,
    ...(withdrawn > 0 ? [`Left out ${counted(withdrawn, 'annotation')} that would bring new errors.`] : []),
  ];
}
