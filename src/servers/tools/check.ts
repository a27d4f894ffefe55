// `check`: the diagnostics of files, of the project, or of text that is not saved yet.
import { diagnosticsOf, isIgnored } from '../../python/check/diagnostics.js';
import { isPythonFile } from '../../python/modules/files/paths.js';
import { describeProblem } from '../../python/modules/problem.js';
import type { Analysis } from '../session.js';
import { defineTool, fewOf, type Inquiry, PATHS, type Place } from './inquiry.js';
import { counted, inline, type Listing, OFFSET, Refusal } from './reply.js';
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
    const { checked, items, notes } = await (text === undefined
      ? checkSaved(inquiry, paths)
      : checkDraft(inquiry, paths, text));
    if (checked.length === 0) throw new Refusal(['There is no Python file to check.', ...fewOf(notes)].join('\n'));
    const { workspace } = inquiry.desk.session;
    const projects = [...new Set(checked.map((path) => workspace.projectOf(path)))];
    const problems = projects.flatMap((project) => project.problems.map(describeProblem));
    const ignored = checked.filter((path) => isIgnored(workspace.projectOf(path).settings, path));
    const silence =
      ignored.length > 0 ? [`The "ignore" setting silences ${counted(ignored.length, 'file')} of these.`] : [];
    return listingOf(items, rule, checked.length, fewOf([...new Set([...silence, ...notes, ...problems])]));
  },
);

interface Finding extends Place {
  readonly severity: string;
  readonly rule?: string;
  readonly message: string;
}

type Checked = Swept<Finding> & { readonly checked: readonly string[] };

const SEVERITIES = { error: 'error', warning: 'warning', information: 'note' };
/** With more findings than this, the commonest rules are named, so that a caller can pick one. */
const MANY = 20;

async function checkSaved(inquiry: Inquiry, paths: readonly string[] | undefined): Promise<Checked> {
  const selection = inquiry.select(paths);
  const swept = await inquiry.desk.sweeps.check(inquiry, selection, (analysis) => findingsIn(inquiry, analysis));
  return { ...swept, checked: selection.files };
}

async function checkDraft(inquiry: Inquiry, paths: readonly string[] = [], text: string): Promise<Checked> {
  if (paths.length !== 1)
    throw new Refusal('With `text`, `paths` must name one file, such as ["draft.py"]. It need not exist.');
  const { drafts, session } = inquiry.desk;
  const path = inquiry.bounds.admit(paths[0]!);
  if (!isPythonFile(path) || session.workspace.kindOf(path) === 'folder') inquiry.bounds.admitSource(paths[0]!);
  const items = await drafts.run(inquiry.token, path, text.replace(/^\ufeff/, ''), (analysis) =>
    findingsIn(inquiry, analysis),
  );
  return { items, notes: [], checked: [path] };
}

function findingsIn(inquiry: Inquiry, { project, engine, module }: Analysis): Finding[] {
  const fault = project.files.encodingFaultOf(module.path);
  const diagnostics = diagnosticsOf(engine, module, project.settings, { hints: false });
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

function listingOf(
  all: readonly Finding[],
  rule: string | undefined,
  checked: number,
  notes: readonly string[],
): Listing {
  const findings = rule === undefined ? all : all.filter((finding) => finding.rule === rule);
  const count = (severity: string): number => findings.filter((finding) => finding.severity === severity).length;
  const counts = Object.entries(SEVERITIES).flatMap(([severity, noun]) =>
    count(severity) > 0 ? counted(count(severity), noun) : [],
  );
  const rules = all.length > MANY || findings.length < all.length ? commonestRules(all) : [];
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
