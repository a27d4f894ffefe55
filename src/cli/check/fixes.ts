// `--fix`.
import { changeOf } from '../../python/edit/change.js';
import { FIXABLE_RULES, fixAll } from '../../python/edit/fixes.js';
import { LineIndex } from '../../python/syntax/lines.js';
import { codebaseOf, runPlan } from '../../python/workspace/codebase.js';
import type { Workspace } from '../../python/workspace/workspace.js';
import { writeChange } from '../write-change.js';
import { byFile, type Finding, nameOf, spanOfFinding } from './findings.js';

/** Gives the files that it changed. */
export async function fixFindings(
  workspace: Workspace,
  files: readonly string[],
  findings: readonly Finding[],
): Promise<string[]> {
  const fixable = byFile(findings.filter(({ cell, rule = '' }) => cell === undefined && FIXABLE_RULES.includes(rule)));
  const codebase = codebaseOf(workspace);
  const paths = new Map(
    files.filter((path) => fixable.has(nameOf(path))).map((path) => [workspace.realPathOf(path), path]),
  );
  const edits = [...paths.values()].flatMap((path) => {
    const lines = new LineIndex(workspace.readText(path));
    const own = fixable
      .get(nameOf(path))!
      .map((finding) => ({ ...spanOfFinding(lines, finding), rule: finding.rule, message: finding.message }));
    const outcome = runPlan(workspace, () => fixAll(codebase, path, own));
    return outcome.kind === 'change' ? outcome.edits : [];
  });
  await writeChange(workspace, changeOf({ edits }));
  return [...new Set(edits.map(({ path }) => path))];
}
