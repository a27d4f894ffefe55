// What `coverage` finds, as plain data for each of its formats.
import { MemoryAllowance } from '../../python/check/memory.js';
import type { Cause } from '../../python/inspect/coverage/causes.js';
import { expressionCoverageOf } from '../../python/inspect/coverage/expressions.js';
import { type Counts, countsOf, type Grade, type Mark, sumOf, totalOf } from '../../python/inspect/coverage/grades.js';
import { interfaceOf, type Leniency, type PublicSymbol } from '../../python/inspect/coverage/interface.js';
import type { ProjectModule } from '../../python/inspect/reference-at.js';
import { moduleAt } from '../../python/program/engine.js';
import type { Project } from '../../python/workspace/project.js';
import { nameOf, type Place, placeOf } from '../check/findings.js';
import { ProgressLine } from '../progress.js';

export interface Report {
  readonly subject: 'expression' | 'public symbol';
  readonly total: Counts;
  readonly files: readonly FileReport[];
  /** Of expressions: the places that cause the most unknowns. */
  readonly causes: readonly CauseReport[];
  /** Of an interface. */
  readonly symbols: readonly SymbolReport[];
}

export interface FileReport {
  readonly file: string;
  readonly counts: Counts;
  readonly text: string;
  readonly marks: readonly Mark[];
}

interface Placed extends Place {
  readonly file: string;
}

export interface CauseReport extends Placed, Pick<Cause, 'kind' | 'name'>, Pick<Counts, 'observed' | 'unknown'> {}

export interface SymbolReport extends Placed, Pick<PublicSymbol, 'kind' | 'name'> {
  readonly grade: Grade;
  readonly lacks: string;
}

export interface Source {
  readonly project: Project;
  readonly path: string;
}

const CAUSES_SHOWN = 10;

/** In percent. `check` knows what is inferred too, but an interface must declare its types. With nothing to count, 100. */
export function scoreOf({ subject }: Pick<Report, 'subject'>, counts: Counts): number {
  const covered = counts.declared + (subject === 'expression' ? counts.inferred : 0);
  return totalOf(counts) === 0 ? 100 : (100 * covered) / totalOf(counts);
}

/** Rounded down, so that 100% means all. */
export function percent(share: number): string {
  return `${(Math.floor(share * 10 + 1e-9) / 10).toFixed(1)}%`;
}

export function shareOf(counts: Counts, grade: Grade): number {
  return (100 * counts[grade]) / (totalOf(counts) || 1);
}

export function reportOnExpressions(sources: readonly Source[], wantsMarks: boolean): Report {
  const causes = new Map<string, Cause & Source & Counts>();
  const files = inEach(sources, (file, { project }): FileReport => {
    const { counts, marks, losses } = expressionCoverageOf(file, wantsMarks);
    for (const { cause, grade } of losses) {
      const key = `${cause.offset} ${cause.path}`;
      if (!causes.has(key)) causes.set(key, { ...cause, ...countsOf([]), project });
      causes.get(key)![grade]++;
    }
    return { file: nameOf(file.module.path), counts, text: file.module.text, marks };
  });
  const worst = [...causes.values()]
    .sort((a, b) => b.unknown - a.unknown || b.observed - a.observed)
    .slice(0, CAUSES_SHOWN)
    .map((each) => ({
      ...placed(each, each.offset),
      kind: each.kind,
      name: each.name,
      unknown: each.unknown,
      observed: each.observed,
    }));
  return { subject: 'expression', total: sumOf(files.map(({ counts }) => counts)), files, causes: worst, symbols: [] };
}

/** A symbol that several modules offer counts once, in the file that defines it. */
export function reportOnInterface(sources: readonly Source[], leniency: Leniency): Report {
  const byPath = new Map<string, Map<number, PublicSymbol & Source>>();
  const found = inEach(sources, (file, { project }) =>
    interfaceOf(file, leniency).map((each) => ({ ...each, project })),
  );
  for (const symbol of found.flat()) {
    const own = byPath.get(symbol.path) ?? new Map();
    const isShorter = symbol.name.length < (own.get(symbol.start)?.name.length ?? Number.POSITIVE_INFINITY);
    if (isShorter) byPath.set(symbol.path, own.set(symbol.start, symbol));
  }
  const groups = [...byPath.keys()]
    .sort()
    .map((path) => [...byPath.get(path)!.values()].sort((a, b) => a.start - b.start));
  const files = groups.map((marks): FileReport => {
    const { project, path } = marks[0]!;
    return {
      file: nameOf(path),
      counts: countsOf(marks.map(({ grade }) => grade)),
      text: moduleAt(project.engine, path).text,
      marks,
    };
  });
  const symbols = groups.flat().map((each) => ({
    ...placed(each, each.start),
    kind: each.kind,
    name: each.name,
    grade: each.grade,
    lacks: each.note,
  }));
  return { subject: 'public symbol', total: sumOf(files.map(({ counts }) => counts)), files, causes: [], symbols };
}

function inEach<Result>(sources: readonly Source[], work: (file: ProjectModule, source: Source) => Result): Result[] {
  const allowance = new MemoryAllowance();
  const progress = new ProgressLine(process.stderr, sources.length, 'Measured');
  const results = sources.map((source) => {
    const { engine } = source.project;
    const module = moduleAt(engine, source.path);
    const result = work({ engine, module }, source);
    allowance.charge(engine, module);
    progress.advance();
    return result;
  });
  progress.clear();
  return results;
}

function placed({ project, path }: Source, offset: number): Placed {
  const { text, lines } = moduleAt(project.engine, path);
  return { file: nameOf(path), ...placeOf(text, lines, offset) };
}
