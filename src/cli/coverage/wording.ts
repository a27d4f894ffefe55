// The sentences that the text and the page share.
import { totalOf } from '../../python/inspect/coverage/grades.js';
import { counted } from '../../python/wording.js';
import { type CauseReport, percent, type Report, scoreOf } from './report.js';

export function verdictOf(report: Report): string {
  const what = report.subject === 'expression' ? 'a declared or inferred type' : 'a fully declared type';
  return `${percent(scoreOf(report, report.total))} of ${counted(totalOf(report.total), report.subject)} have ${what}`;
}

export function describeCause({ kind, name }: CauseReport): string {
  const [holder, last] = [name.slice(0, Math.max(name.lastIndexOf('.'), 0)), name.slice(name.lastIndexOf('.') + 1)];
  if (kind === 'import') return `the import of ${last}, which is not found`;
  if (kind === 'return') return `the return of ${name}`;
  return kind === 'attribute' || !holder ? `${kind} ${name}` : `${kind} ${last} of ${holder}`;
}
