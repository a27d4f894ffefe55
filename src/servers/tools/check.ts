// `check`: the diagnostics of files, of the project, or of text that is not saved yet.
import { decodingErrorsOf } from '../../python/check/decoding.js';
import { type Fingerprint, fingerprintOf } from '../../python/check/fingerprints.js';
import { isIgnored } from '../../python/check/policy.js';
import { isAbsolute, isPythonFile } from '../../python/modules/files/paths.js';
import { describeProblem, messageOfProblem, type Problem } from '../../python/modules/problem.js';
import { counted } from '../../python/wording.js';
import { pairUp, withoutKnown } from '../../python/workspace/baseline.js';
import { type Coverage, coverageOf } from '../../python/workspace/coverage.js';
import { shownDiagnosticsOf } from '../../python/workspace/shown-diagnostics.js';
import type { Analysis, Work } from '../session.js';
import { defineTool, fewOf, type Inquiry, PATHS, type Place } from './inquiry.js';
import { COUNT, outputOf, TEXT, TEXTS } from './output.js';
import { Past } from './past.js';
import { inline, type Listing, OFFSET, Refusal } from './reply.js';
import type { Swept } from './sweeps.js';

const SEVERITIES = { error: 'error', warning: 'warning', information: 'note' };

export const check = defineTool(
  {
    name: 'check',
    description:
      'Type errors and syntax errors in Python files, folders or the whole project, as they are on disk now. Use it ' +
      'after every edit, with since="start" to see only the errors that you caused. With `text`, it checks that code as if it were the one file in `paths`, and writes nothing: ' +
      'use that to try code before you save it.',
    inputSchema: {
      type: 'object',
      properties: {
        paths: PATHS,
        text: { type: 'string', description: 'Unsaved code. The file that `paths` names need not exist' },
        rule: { type: 'string', description: 'Report only this rule, such as reportArgumentType' },
        since: {
          type: 'string',
          enum: ['start', 'baseline', 'ever'],
          description:
            "Report only what is new since this server's start, or since the project's baseline file was written. Default: baseline, if there is one",
        },
        offset: OFFSET,
      },
      additionalProperties: false,
    },
    outputSchema: outputOf({
      reply: {
        checked: COUNT,
        errors: COUNT,
        warnings: COUNT,
        older: { ...COUNT, description: 'With since="start", the findings that were left out' },
        rules: { type: 'object', additionalProperties: COUNT },
        notes: TEXTS,
      },
      group: { file: TEXT },
      item: { line: COUNT, column: COUNT, severity: { enum: Object.keys(SEVERITIES) }, rule: TEXT, message: TEXT },
    }),
  },
  async ({ paths, text, rule, since }, inquiry) => {
    const { desk } = inquiry;
    desk.past ??= new Past(desk.session);
    const usesBaseline = since === undefined || since === 'baseline';
    const work: Work<Fault[]> = (analysis) => faultsIn(inquiry, analysis, usesBaseline);
    const { checked, items, notes, coverage } = await (text === undefined
      ? checkSaved(inquiry, paths, work)
      : checkDraft(inquiry, paths, text, work));
    const remarks = coverage.remarks.map(({ text }) => `${text}.`);
    const hasBaseline = checked.some((path) => desk.session.workspace.projectOf(path).baseline);
    if (usesBaseline && hasBaseline) remarks.push('Only what is not in the baseline is reported.');
    if (since === 'baseline' && !hasBaseline)
      remarks.push('There is no baseline, so all is reported. "typewell check --write-baseline" records one.');
    const shown = since === 'start' ? await madeSince(desk.past, inquiry, items) : items;
    const older = items.length - shown.length;
    if (since === 'start')
      remarks.push(
        `Only what is new since the server started is reported; ${counted(older, 'older finding')} left out.`,
      );
    if (since === 'start' && desk.past.isReconfigured)
      remarks.push('The settings or the environment have changed since. What follows from that alone counts as older.');
    const inFiles = [...coverage.settingsProblems, ...coverage.brokenNotebooks].filter(({ source }) =>
      isAbsolute(source),
    );
    const others = coverage.settingsProblems.filter((problem) => !inFiles.includes(problem)).map(describeProblem);
    const all = [...remarks, ...fewOf([...new Set([...notes, ...others])])];
    if (checked.length === 0 && inFiles.length === 0) throw new Refusal(['There is no Python file to check.', ...all]);
    const listing = listingOf(
      inFiles.map((problem) => findingOfProblem(inquiry, problem)),
      shown.map(({ finding }) => finding),
      rule,
      checked.length,
      all,
    );
    return since === 'start' ? { ...listing, data: { ...listing.data, older } } : listing;
  },
);

interface Finding extends Place {
  readonly severity: string;
  readonly rule?: string;
  readonly message: string;
}

interface Fault {
  readonly path: string;
  readonly finding: Finding;
  readonly fingerprint: Fingerprint;
}

type Checked = Swept<Fault> & {
  readonly checked: readonly string[];
  readonly coverage: Pick<Coverage, 'remarks' | 'settingsProblems' | 'brokenNotebooks'>;
};

/** With more findings than this, the commonest rules are named, so that a caller can pick one. */
const MANY = 20;

async function checkSaved(
  inquiry: Inquiry,
  paths: readonly string[] | undefined,
  work: Work<Fault[]>,
): Promise<Checked> {
  const { workspace } = inquiry.desk.session;
  const selection = inquiry.select(paths);
  const checked = [...selection.files, ...selection.sources.notebooks];
  const modules = { ...selection, files: workspace.modulesOf(checked) };
  const swept = await inquiry.desk.sweeps.check(inquiry, modules, work);
  return { ...swept, checked, coverage: coverageOf(workspace, selection.sources, inquiry.home) };
}

async function checkDraft(
  inquiry: Inquiry,
  paths: readonly string[] = [],
  text: string,
  work: Work<Fault[]>,
): Promise<Checked> {
  if (paths.length !== 1)
    throw new Refusal('With `text`, `paths` must name one file, such as ["draft.py"]. It need not exist.');
  const { drafts, session } = inquiry.desk;
  const path = inquiry.bounds.admit(paths[0]!);
  if (!isPythonFile(path) || session.workspace.kindOf(path) === 'folder') inquiry.bounds.admitSource(paths[0]!);
  const items = await drafts.run(inquiry.token, path, text.replace(/^\ufeff/, ''), inquiry.noting(work));
  const { settings, problems } = session.workspace.projectOf(path);
  const notes = isIgnored(settings, path) ? ['The "ignore" setting silences this file.'] : [];
  return { items, notes, checked: [path], coverage: { remarks: [], brokenNotebooks: [], settingsProblems: problems } };
}

function faultsIn(inquiry: Inquiry, { project, module }: Analysis, usesBaseline: boolean): Fault[] {
  const all = shownDiagnosticsOf(project, module, { hints: false });
  const diagnostics = usesBaseline ? withoutKnown(project.baseline, module, all) : all;
  return [...decodingErrorsOf(project.files, module), ...diagnostics].map((diagnostic) => {
    const { start, severity, rule, message } = diagnostic;
    return {
      path: module.path,
      finding: { ...inquiry.placeOf(module, start), severity, rule, message: inline(message, 600) },
      fingerprint: diagnostic.fingerprint ?? fingerprintOf(module.file, diagnostic),
    };
  });
}

/** An error is matched as a baseline would match it: in its own file, or else in one that has since gone. */
async function madeSince(past: Past, inquiry: Inquiry, faults: readonly Fault[]): Promise<Fault[]> {
  const byFile = new Map<string, Fault[]>();
  for (const fault of faults) if (!byFile.get(fault.path)?.push(fault)) byFile.set(fault.path, [fault]);
  const { byPath, inVanished } = await past.findIn(
    inquiry.token,
    [...byFile.keys()],
    (analysis) => faultsIn(inquiry, analysis, false).map(({ fingerprint }) => fingerprint),
    (done, total) => inquiry.onProgress({ done, total }),
  );
  const unmatched = (known: readonly Fingerprint[], found: readonly Fault[]): Fault[] => {
    const { matched } = pairUp(known, found, ({ fingerprint }) => fingerprint);
    return found.filter((fault) => !matched.has(fault));
  };
  return unmatched(
    inVanished,
    [...byFile].flatMap(([path, found]) => unmatched(byPath.get(path) ?? [], found)),
  );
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
