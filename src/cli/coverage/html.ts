// The report as one page. It has no script and loads nothing, and its policy forbids both.
import { type Counts, GRADES, type Grade, totalOf } from '../../python/inspect/coverage/grades.js';
import { LineIndex } from '../../python/syntax/lines.js';
import { printable } from '../terminal.js';
import { type FileReport, percent, type Report, scoreOf, shareOf } from './report.js';
import { STYLE } from './style.js';
import { describeCause, verdictOf } from './wording.js';

const MEANINGS: Record<Grade, string> = {
  declared: 'An annotation or a definition states it',
  inferred: 'It follows from the code',
  observed: 'A guess from how the project uses it',
  unknown: 'Nothing tells',
};

export function htmlOf(report: Report, title: string): string {
  const files = report.files.filter(({ counts }) => totalOf(counts) > 0);
  const linkTo = (file: string, line: number): string => {
    const index = files.findIndex((each) => each.file === file);
    return index < 0 ? escaped(`${file}:${line}`) : `<a href="#f${index}-${line}">${escaped(file)}:${line}</a>`;
  };
  const causes = report.causes.map((each) => [
    each.unknown,
    each.observed,
    escaped(describeCause(each)),
    linkTo(each.file, each.line),
  ]);
  const lacking = report.symbols
    .filter(({ grade }) => grade !== 'declared')
    .map(({ name, lacks, file, line }) => [escaped(name), escaped(lacks), linkTo(file, line)]);
  const fileRows = files.map(({ file, counts }, index) => [
    `<a href="#f${index}">${escaped(file)}</a>`,
    barOf(counts),
    percent(scoreOf(report, counts)),
    totalOf(counts),
    counts.unknown,
  ]);
  const legend = GRADES.map(
    (grade) =>
      `<li><strong>${percent(shareOf(report.total, grade))}</strong> <span class="${grade[0]}">${grade}</span><small>${MEANINGS[grade]}</small></li>`,
  );
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Type coverage of ${escaped(title)}</title>
<style>${STYLE}</style>
<main>
<h1>Type coverage of ${escaped(title)}</h1>
<p>${verdictOf(report)}.</p>
${barOf(report.total)}
<ul>${legend.join('')}</ul>
${tableOf('causes', 'Where an annotation would help most', ['Unknown', 'Observed', 'Cause', 'Place'], causes)}
${tableOf('files', 'Files', ['File', 'Shares', 'Covered', 'All', 'Unknown'], fileRows)}
${tableOf('symbols', 'Symbols that lack a type', ['Symbol', 'What it lacks', 'Place'], lacking)}
</main>
${files.map((file, index) => sectionOf(file, `f${index}`)).join('\n')}
</html>
`;
}

/** The cells are markup. */
function tableOf(
  id: string,
  title: string,
  heads: readonly string[],
  rows: readonly (readonly (string | number)[])[],
): string {
  if (rows.length === 0) return '';
  const body = rows.map((cells) => `<tr>${cells.map((cell) => `<td>${cell}</td>`).join('')}</tr>`);
  return `<h2>${title}</h2>\n<table id="${id}"><tr>${heads.map((head) => `<th>${head}</th>`).join('')}</tr>\n${body.join('\n')}</table>`;
}

function barOf(counts: Counts): string {
  const label = GRADES.map((grade) => `${percent(shareOf(counts, grade))} ${grade}`).join(', ');
  const parts = GRADES.map((grade) => `<span class="${grade[0]}" style="flex:${counts[grade]}"></span>`);
  return `<div class="bar" role="img" aria-label="${label}" title="${label}">${parts.join('')}</div>`;
}

function sectionOf({ file, counts, text, marks }: FileReport, id: string): string {
  const lines = new LineIndex(text);
  const count = lines.lineAt(Math.max(text.length - 1, 0)) + 1;
  let next = 0;
  const rows = Array.from({ length: count }, (_, line) => {
    let [row, at] = ['', lines.startOf(line)];
    for (const end = lines.endOf(line); next < marks.length && marks[next]!.start < end; next++) {
      const { start, end: markEnd, grade, note } = marks[next]!;
      if (start < at || markEnd > end) continue;
      row += `${escaped(text.slice(at, start))}<span class="${grade[0]}" title="${escaped(note || grade)}">${escaped(text.slice(start, markEnd))}</span>`;
      at = markEnd;
    }
    return `<li id="${id}-${line + 1}">${row}${escaped(text.slice(at, lines.endOf(line)))}</li>`;
  });
  const legend = GRADES.map((grade) => `<span class="${grade[0]}">${percent(shareOf(counts, grade))} ${grade}</span>`);
  return `<section id="${id}"><header><a href="#">← All files</a><h2>${escaped(file)}</h2><p>${legend.join(' ')}</p></header><ol>${rows.join('')}</ol></section>`;
}

/** For an element's text and for a quoted attribute. Characters that hide or reorder text are spelled out. */
function escaped(text: string): string {
  return printable(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
