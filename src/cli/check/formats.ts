// The output of `typewell check`. Names and messages hold text from the source, so each format escapes them.

import { isPlainAscii } from '../../python/printable.js';
import { counted } from '../../python/wording.js';
import type { Remark } from '../../python/workspace/coverage.js';
import { jsonLineOf } from '../json-lines.js';
import { widthOf } from '../listing.js';
import { type Palette, printable } from '../terminal.js';
import { type Excerpt, type Finding, type Located, nameOf, placeNameOf } from './findings.js';
import { gitlabReportOf, junitReportOf, pyrightReportOf } from './foreign-formats.js';
import { placedInRepository } from './repository.js';
import { sarifLogOf } from './sarif.js';

export type Format = 'text' | 'concise' | 'json' | 'github' | 'sarif' | 'gitlab' | 'junit' | 'pyright';

export interface Outcome {
  readonly findings: readonly Finding[];
  readonly fileCount: number;
  /** What the count of errors does not tell, such as the files that were left out. */
  readonly remarks?: readonly Remark[];
  /** Whether to list the paths of the remarks. */
  readonly isVerbose?: boolean;
  /** Whether to count the findings of each rule. */
  readonly hasStatistics?: boolean;
  readonly failsOnWarnings?: boolean;
}

const COLOURS = { error: 'red', warning: 'yellow', information: 'blue' } as const;
const GITHUB_COMMANDS = { error: 'error', warning: 'warning', information: 'notice' } as const;

export function formatOutcome(format: Format, outcome: Outcome, palette: Palette): string {
  if (format === 'json') return `${jsonLineOf(reportOf(outcome))}\n`;
  if (format === 'sarif') return safeJson(sarifLogOf(placedInRepository(outcome.findings)));
  if (format === 'gitlab') return safeJson(gitlabReportOf(placedInRepository(outcome.findings)));
  if (format === 'junit') return junitReportOf(outcome.findings, (finding) => failsRun(outcome, finding));
  if (format === 'pyright') return safeJson(pyrightReportOf(outcome.findings, outcome.fileCount));
  const formatOne = { text: withExcerpt, concise: headline, github: workflowCommand }[format];
  const findings = format === 'github' ? placedInRepository(outcome.findings) : outcome.findings;
  const lines = findings.map((finding) => formatOne(finding, palette));
  return `${[...lines, ...statisticsOf(outcome), ...remarkLines(outcome, palette), summaryOf(outcome, palette)].join('\n')}\n`;
}

export function failsRun({ failsOnWarnings }: Outcome, { severity }: Finding): boolean {
  return severity === 'error' || (severity === 'warning' && !!failsOnWarnings);
}

function headline(finding: Finding, palette: Palette): string {
  const { severity, rule, message } = finding;
  const place = palette.bold(`${printable(placeNameOf(finding))}:`);
  return `${place} ${palette[COLOURS[severity]](`${severity}:`)} ${printable(message)}${rule ? palette.dim(` [${rule}]`) : ''}`;
}

function withExcerpt(finding: Finding, palette: Palette): string {
  if (!finding.excerpt) return `${headline(finding, palette)}\n`;
  const shown = (part: keyof Excerpt): string => shownCode(finding.excerpt![part]);
  const [before, marked] = [shown('before'), shown('marked')];
  const number = String(finding.start.line).padStart(4);
  const underline = palette[COLOURS[finding.severity]]('^'.repeat(Math.max(1, widthOf(marked))));
  return [
    headline(finding, palette),
    `${palette.dim(`${number} |`)} ${before}${marked}${shown('after')}`.trimEnd(),
    `${' '.repeat(number.length)} ${palette.dim('|')} ${' '.repeat(widthOf(before))}${underline}`,
    ...(finding.related
      ? [
          palette.dim(
            printable(`${' '.repeat(number.length)} = ${finding.related.message}: ${placeNameOf(finding.related)}`),
          ),
        ]
      : []),
    '',
  ].join('\n');
}

function shownCode(code: string): string {
  return isPlainAscii(code) ? code : printable(code.replace(/\t/g, '    ').replace(/\p{Cs}/gu, ''));
}

function workflowCommand({ file, start, end, severity, rule, message }: Finding): string {
  const asData = (text: string): string => printable(text.replace(/[%\r\n]/g, encodeURIComponent));
  const asProperty = (text: string): string => asData(text).replace(/[:,]/g, encodeURIComponent);
  // GitHub takes columns only within one line.
  const columns = start.line === end.line ? `,col=${start.column},endColumn=${end.column}` : '';
  const place = `file=${asProperty(file)},line=${start.line},endLine=${end.line}${columns}`;
  return `::${GITHUB_COMMANDS[severity]} ${place},title=${rule ?? 'Typewell'}::${asData(message)}`;
}

function statisticsOf({ findings, hasStatistics }: Outcome): string[] {
  if (!hasStatistics) return [];
  const rows = countsByRule(findings).map(([rule, count]) => `${String(count).padStart(7)}  ${rule}`);
  return [...rows, `Took ${(performance.now() / 1000).toFixed(2)} s.`];
}

/** The commonest first. */
function countsByRule(findings: readonly Finding[]): [rule: string, count: number][] {
  const counts = new Map<string, number>();
  for (const { rule = 'general' } of findings) counts.set(rule, (counts.get(rule) ?? 0) + 1);
  return [...counts].sort(([one, many], [other, more]) => more - many || (one < other ? -1 : 1));
}

function remarkLines({ remarks = [], isVerbose }: Outcome, palette: Palette): string[] {
  const hinted = remarks.findLast(({ topic, paths }) => paths.length > 0 && topic !== 'mypySettings');
  const lines = remarks.flatMap((remark) => {
    const { text, paths } = remark;
    if (isVerbose && paths.length > 0) return [`${text}:`, ...paths.map((path) => `  - ${nameOf(path)}`)];
    return `${text}.${remark === hinted ? ' --verbose lists them.' : ''}`;
  });
  return lines.map((line) => palette.dim(printable(line)));
}

function summaryOf(outcome: Outcome, palette: Palette): string {
  const { errors, warnings, files } = countsOf(outcome);
  const verdict = errors === 0 ? palette.green('No errors') : palette.red(counted(errors, 'error'));
  return `${verdict}${warnings > 0 ? ` and ${palette.yellow(counted(warnings, 'warning'))}` : ''} in ${counted(files, 'file')}`;
}

function countsOf({ findings, fileCount }: Outcome): Record<'files' | 'errors' | 'warnings', number> {
  const count = (wanted: Finding['severity']): number => findings.filter(({ severity }) => severity === wanted).length;
  return { files: fileCount, errors: count('error'), warnings: count('warning') };
}

function reportOf(outcome: Outcome): object {
  const placeOf = ({ file, cell, start, end }: Located): object => ({
    path: file,
    cell,
    ...start,
    endLine: end.line,
    endColumn: end.column,
  });
  const diagnostics = outcome.findings.map(({ severity, rule, related, ...finding }) => ({
    ...placeOf(finding),
    severity,
    rule,
    message: finding.message,
    related: related && [{ ...placeOf(related), message: related.message }],
  }));
  const { findings, remarks = [], isVerbose, hasStatistics } = outcome;
  const counts = remarks.map(({ topic, paths, count }) => [topic, count ?? paths.length]);
  const lists = remarks.flatMap(({ topic, paths }) => (paths.length > 0 ? [[topic, paths.map(nameOf)]] : []));
  return {
    diagnostics,
    summary: { ...countsOf(outcome), ...Object.fromEntries(counts) },
    paths: isVerbose ? Object.fromEntries(lists) : undefined,
    rules: hasStatistics ? Object.fromEntries(countsByRule(findings)) : undefined,
  };
}

/** JSON itself lets through some characters that command a terminal or reorder its line. */
function safeJson(value: object): string {
  const spell = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${JSON.stringify(value, undefined, 2).replace(/[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g, spell)}\n`;
}
