// `check`: the diagnostics of files, of the project, or of text that is not saved yet.
import { isIgnored } from '../../python/check/policy.js';
import { isAbsolute, isPythonFile } from '../../python/modules/files/paths.js';
import { describeProblem, messageOfProblem, type Problem } from '../../python/modules/problem.js';
import { counted } from '../../python/wording.js';
import { withoutKnown } from '../../python/workspace/baseline.js';
import { type Coverage, coverageOf } from '../../python/workspace/coverage.js';
import { shownDiagnosticsOf } from '../../python/workspace/shown-diagnostics.js';
import type { Analysis } from '../session.js';
import { defineTool, fewOf, type Inquiry, PATHS, type Place } from './inquiry.js';
import { inline, type Listing, OFFSET, Refusal } from './reply.js';
import type { Swept } from './sweeps.js';

export const check = defineTool(
  {
    name: 'check',
    description:
      'Type errors and syntax errors in Python files, folders or the whole project, as they are on disk now. Use it ' +
      'after every edit. With `text`, it checks that code as if it were the one file in `paths`, and writes nothing: ' +
      'use that to try code before you save it.',
    inputSchema: {
      type: 'object',
      properties: {
        paths: PATHS,
        text: { type: 'string', description: 'Unsaved code. The file that `paths` names need not exist' },
        rule: { type: 'string', description: 'Report only this rule, such as reportArgumentType' },
        offset: OFFSET,
      },
      additionalProperties: false,
    },
  },
  async ({ paths, text, rule }, inquiry) => {
    const { checked, items, notes, coverage } = await (text === undefined
      ? checkSaved(inquiry, paths)
      : checkDraft(inquiry, paths, text));
    const remarks = coverage.remarks.map(({ text }) => `${text}.`);
    if (checked.some((path) => inquiry.desk.session.workspace.projectOf(path).baseline))
      remarks.push('Only what is not in the baseline is reported.');
    const inFiles = [...coverage.settingsProblems, ...coverage.brokenNotebooks].filter(({ source }) =>
      isAbsolute(source),
    );
    const others = coverage.settingsProblems.filter((problem) => !inFiles.includes(problem)).map(describeProblem);
    const all = [...remarks, ...fewOf([...new Set([...notes, ...others])])];
    if (checked.length === 0 && inFiles.length === 0) throw new Refusal(['There is no Python file to check.', ...all]);
    return listingOf(
      inFiles.map((problem) => findingOfProblem(inquiry, problem)),
      items,
      rule,
      checked.length,
      all,
    );
  },
);

interface Finding extends Place {
  readonly severity: string;
  readonly rule?: string;
  readonly message: string;
}

type Checked = Swept<Finding> & {
  readonly checked: readonly string[];
  readonly coverage: Pick<Coverage, 'remarks' | 'settingsProblems' | 'brokenNotebooks'>;
};

const SEVERITIES = { error: 'error', warning: 'warning', information: 'note' };
/** With more findings than this, the commonest rules are named, so that a caller can pick one. */
const MANY = 20;

async function checkSaved(inquiry: Inquiry, paths: readonly string[] | undefined): Promise<Checked> {
  const { workspace } = inquiry.desk.session;
  const selection = inquiry.select(paths);
  const checked = [...selection.files, ...selection.sources.notebooks];
  const modules = { ...selection, files: workspace.modulesOf(checked) };
  const swept = await inquiry.desk.sweeps.check(inquiry, modules, (analysis) => findingsIn(inquiry, analysis));
  return { ...swept, checked, coverage: coverageOf(workspace, selection.sources, inquiry.home) };
}

async function checkDraft(inquiry: Inquiry, paths: readonly string[] = [], text: string): Promise<Checked> {
  if (paths.length !== 1)
    throw new Refusal('With `text`, `paths` must name one file, such as ["draft.py"]. It need not exist.');
  const { drafts, session } = inquiry.desk;
  const path = inquiry.bounds.admit(paths[0]!);
  if (!isPythonFile(path) || session.workspace.kindOf(path) === 'folder') inquiry.bounds.admitSource(paths[0]!);
  const items = await drafts.run(
    inquiry.token,
    path,
    text.replace(/^\ufeff/, ''),
    inquiry.noting((analysis) => findingsIn(inquiry, analysis)),
  );
  const { settings, problems } = session.workspace.projectOf(path);
  const notes = isIgnored(settings, path) ? ['The "ignore" setting silences this file.'] : [];
  return { items, notes, checked: [path], coverage: { remarks: [], brokenNotebooks: [], settingsProblems: problems } };
}

function findingsIn(inquiry: Inquiry, { project, module }: Analysis): Finding[] {
  const fault = project.files.encodingFaultOf(module.path);
  const diagnostics = withoutKnown(project.baseline, module, shownDiagnosticsOf(project, module, { hints: false }));
  return [
    ...(fault ? [{ ...inquiry.placeOf(module, 0), severity: 'error', message: fault }] : []),
    ...diagnostics.map(({ start, severity, rule, message }) => ({
      ...inquiry.placeOf(module, start),
      severity,
      rule,
      message: inline(message, 600),
    })),
  ];
}

function findingOfProblem({ bounds }: Inquiry, problem: Problem): Finding {
  const severity = problem.severity === 'warning' ? 'warning' : 'error';
  return {
    file: bounds.shown(problem.source),
    line: problem.line ?? 1,
    column: 1,
    severity,
    message: inline(messageOfProblem(problem), 600),
  };
}

/** Mistakes in the settings bear on every rule, so no choice of `rule` hides them. */
function listingOf(
  ofSettings: readonly Finding[],
  all: readonly Finding[],
  rule: string | undefined,
  checked: number,
  notes: readonly string[],
): Listing {
  const chosen = rule === undefined ? all : all.filter((finding) => finding.rule === rule);
  const findings = [...ofSettings, ...chosen];
  const count = (severity: string): number => findings.filter((finding) => finding.severity === severity).length;
  const counts = Object.entries(SEVERITIES).flatMap(([severity, noun]) =>
    count(severity) > 0 ? counted(count(severity), noun) : [],
  );
  const rules = all.length > MANY || chosen.length < all.length ? commonestRules(all) : [];
  return {
    head: [
      `${counts.join(', ') || 'No errors'}${rule === undefined ? '' : ` of ${rule}`} in ${counted(checked, 'file')}.`,
      ...(rules.length > 0 ? [`Commonest rules: ${rules.map(([name, times]) => `${name} ${times}`).join(', ')}.`] : []),
      ...notes,
    ],
    data: {
      checked,
      errors: count('error'),
      warnings: count('warning'),
      ...(rules.length > 0 && { rules: Object.fromEntries(rules) }),
      ...(notes.length > 0 && { notes }),
    },
    entries: findings.map(({ file, ...finding }) => ({
      text: `${finding.line}:${finding.column} ${finding.severity}: ${finding.message}${finding.rule ? ` [${finding.rule}]` : ''}`,
      data: finding,
      group: { heading: file, data: { file } },
    })),
  };
}

function commonestRules(findings: readonly Finding[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const { rule } of findings) if (rule) counts.set(rule, (counts.get(rule) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]).slice(0, 6);
}
