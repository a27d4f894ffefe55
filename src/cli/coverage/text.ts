// The report for a terminal.
import { type Counts, GRADES, totalOf } from '../../python/inspect/coverage/grades.js';
import { type Palette, printable } from '../terminal.js';
import { percent, type Report, shareOf } from './report.js';
import { describeCause, verdictOf } from './wording.js';

export function textOf(report: Report, { bold, dim }: Palette): string[] {
  const { files, total, causes, symbols } = report;
  const cellsOf = (counts: Counts): string[] => [
    String(totalOf(counts)),
    ...GRADES.map((grade) => percent(shareOf(counts, grade))),
  ];
  const [head, ...rows] = aligned([
    [
      report.subject === 'expression' ? 'Expressions' : 'Symbols',
      'Declared',
      'Inferred',
      'Observed',
      'Unknown',
      'File',
    ],
    ...files.filter(({ counts }) => totalOf(counts) > 0).map(({ file, counts }) => [...cellsOf(counts), file]),
    [...cellsOf(total), 'Total'],
  ]);
  const [causesHead, ...causeRows] = aligned([
    ['Unknown', 'Observed', 'Cause'],
    ...causes.map((each) => [
      String(each.unknown),
      String(each.observed),
      `${each.file}:${each.line}:${each.column}: ${describeCause(each)}`,
    ]),
  ]);
  const lacking = symbols
    .filter(({ grade }) => grade !== 'declared')
    .map(({ file, line, column, name, lacks }) => printable(`${file}:${line}:${column}: ${name}: ${lacks}`));
  const paragraphs = [
    lacking,
    [dim(head!), ...rows.slice(0, -1), bold(rows.at(-1)!)],
    causes.length > 0 ? [dim(causesHead!), ...causeRows] : [],
    [`${verdictOf(report)}.`],
  ];
  return paragraphs.filter((lines) => lines.length > 0).flatMap((lines, index) => (index > 0 ? ['', ...lines] : lines));
}

/** Figures to the right, and the last column as it is. */
function aligned(rows: readonly (readonly string[])[]): string[] {
  const widths = rows[0]!
    .slice(0, -1)
    .map((_, column) => rows.reduce((most, row) => Math.max(most, row[column]!.length), 0));
  return rows.map((row) => printable(row.map((cell, column) => cell.padStart(widths[column] ?? 0)).join('  ')));
}
