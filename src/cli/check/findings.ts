// Checks one file at a time, and gives plain data that needs neither the engine nor the file to be printed.

import { relative, sep } from 'node:path';
import type { Diagnostic } from '../../python/check/diagnostics.js';
import type { Fingerprint } from '../../python/check/fingerprints.js';
import { MemoryAllowance } from '../../python/check/memory.js';
import type { RelatedPlace } from '../../python/check/related.js';
import { relatedPlaceOf } from '../../python/check/related.js';
import { savedCellOf } from '../../python/modules/cells.js';
import { FileError } from '../../python/modules/files/file-system.js';
import { messageOfProblem, type Problem } from '../../python/modules/problem.js';
import { unloadModules } from '../../python/program/changes.js';
import { moduleAt } from '../../python/program/engine.js';
import { describeNotice, takeLimitNotices } from '../../python/program/marks.js';
import type { Module } from '../../python/program/module.js';
import { OutOfMemory } from '../../python/program/query.js';
import type { LineIndex } from '../../python/syntax/lines.js';
import { shownDiagnosticsOf } from '../../python/workspace/shown-diagnostics.js';
import type { Workspace } from '../../python/workspace/workspace.js';
import { messageOf, stackOf } from '../../runtime/transport/errors.js';

/** Both count from 1, and the column counts characters. */
export interface Place {
  readonly line: number;
  readonly column: number;
}

/** The first line of a finding, cut to a length that can be shown. */
export interface Excerpt {
  readonly before: string;
  readonly marked: string;
  readonly after: string;
}

export interface Finding {
  /** From the working folder, with forward slashes. */
  readonly file: string;
  /** In a notebook, counted from 1 among all its cells. Lines are then the cell's. */
  readonly cell?: number;
  readonly start: Place;
  /** Just past the last character. */
  readonly end: Place;
  readonly severity: 'error' | 'warning' | 'information';
  readonly rule?: string;
  readonly message: string;
  /** Absent when the finding concerns the file as a whole. */
  readonly excerpt?: Excerpt;
  /** Of an error or a warning that a baseline can hold. */
  readonly fingerprint?: Fingerprint;
  /** The declaration in the project that the code breaks. */
  readonly related?: Located;
  /** What standard error is told of a failure to check the file: for an internal error, its stack. */
  readonly stack?: string;
}

/** Something said of a stretch of a file. */
export type Located = Pick<Finding, 'file' | 'cell' | 'start' | 'end' | 'message'>;

const TOP: Place = { line: 1, column: 1 };
const EXCERPT_PART = 100;

export interface Checked {
  readonly findings: readonly Finding[];
  /** The notices of the limits that the file met. */
  readonly notices: readonly string[];
}

export class FileChecker {
  constructor(
    readonly workspace: Workspace,
    readonly allowance = new MemoryAllowance(),
  ) {}

  check(path: string): Checked {
    try {
      return this.#checkReadable(path);
    } catch (error) {
      if (error instanceof OutOfMemory) unloadModules(this.workspace.projectOf(path).engine);
      const isUnreadable = error instanceof FileError;
      const finding = isUnreadable
        ? aboutFile(path, 'error', `Cannot read the file: ${error.reason}`)
        : findingOfFailure(path, error);
      return { findings: [finding], notices: [] };
    }
  }

  #checkReadable(path: string): Checked {
    const { workspace } = this;
    workspace.readText(path);
    const project = workspace.projectOf(path);
    const { engine } = project;
    const module = moduleAt(engine, path);
    const fault = workspace.encodingFaultOf(path);
    const diagnostics = shownDiagnosticsOf(project, module, { hints: false });
    const file = diagnostics.length > 0 ? nameOf(path) : '';
    const findings = [
      ...(fault ? [aboutFile(path, 'error', fault)] : []),
      ...diagnostics.map((each) => findingOf(file, module, each, relatedPlaceOf(engine, module, each))),
    ];
    this.allowance.charge(engine, module);
    return { findings, notices: takeLimitNotices(engine).map((notice) => describeNotice(notice)) };
  }
}

export function findingOfFailure(path: string, error: unknown): Finding {
  if (error instanceof OutOfMemory)
    return {
      ...aboutFile(path, 'error', `Cannot check the file: ${error.message}`),
      stack: `typewell: ${nameOf(path)} was not checked`,
    };
  return { ...aboutFile(path, 'error', `Internal error: ${messageOf(error)}`), stack: stackOf(error) };
}

/** A mistake in the settings, or something that the search for files met. */
export function findingOfProblem(problem: Problem): Finding {
  const place = { line: problem.line ?? 1, column: 1 };
  const severity = problem.severity === 'warning' ? 'warning' : 'error';
  return { file: nameOf(problem.source), start: place, end: place, severity, message: messageOfProblem(problem) };
}

function aboutFile(path: string, severity: Finding['severity'], message: string): Finding {
  return { file: nameOf(path), start: TOP, end: TOP, severity, message };
}

function findingOf(
  file: string,
  { path, text, lines }: Module,
  { start, end, severity, rule, message, fingerprint }: Diagnostic,
  related: RelatedPlace | undefined,
): Finding {
  const line = lines.lineAt(start);
  const [lineStart, lineEnd] = [lines.startOf(line), lines.endOf(line)];
  const markEnd = Math.min(end, lineEnd);
  const cut = (from: number, to: number): string =>
    to - from > EXCERPT_PART ? `${text.slice(from, from + EXCERPT_PART)}…` : text.slice(from, to);
  const before =
    start - lineStart > EXCERPT_PART ? `…${text.slice(start - EXCERPT_PART, start)}` : text.slice(lineStart, start);
  return {
    file,
    cell: savedCellOf(path)?.number,
    start: placeOf(text, lines, start),
    end: placeOf(text, lines, end),
    severity: severity === 'hint' ? 'information' : severity,
    rule,
    message,
    excerpt: { before, marked: cut(start, markEnd), after: cut(markEnd, lineEnd) },
    fingerprint,
    related: relatedOf(related),
  };
}

function relatedOf(place: RelatedPlace | undefined): Finding['related'] {
  if (!place || place.module.isLibrary) return undefined;
  const { path, text, lines } = place.module;
  return {
    file: nameOf(path),
    cell: savedCellOf(path)?.number,
    start: placeOf(text, lines, place.start),
    end: placeOf(text, lines, place.end),
    message: place.message,
  };
}

export function placeOf(text: string, lines: LineIndex, offset: number): Place {
  const { line, character } = lines.positionAt(offset);
  const pairs = text.slice(offset - character, offset).match(/[\u{10000}-\u{10ffff}]/gu)?.length ?? 0;
  return { line: line + 1, column: character - pairs + 1 };
}

export function nameOf(path: string): string {
  return relative(process.cwd(), savedCellOf(path)?.notebook ?? path).replaceAll(sep, '/') || '.';
}

/** As in `a.py:3:1`, or `a.ipynb:cell 2:3:1`. */
export function placeNameOf({ file, cell, start }: Pick<Finding, 'file' | 'cell' | 'start'>): string {
  return `${file}:${cell ? `cell ${cell}:` : ''}${start.line}:${start.column}`;
}

export function spanOfFinding(lines: LineIndex, { start, end }: Finding): { start: number; end: number } {
  const offsetOf = ({ line, column }: Place): number =>
    lines.startOf(line - 1) + [...lines.textOf(line - 1)].slice(0, column - 1).join('').length;
  return { start: offsetOf(start), end: offsetOf(end) };
}

export function byFile(findings: readonly Finding[]): Map<string, Finding[]> {
  const groups = new Map<string, Finding[]>();
  for (const finding of findings) if (!groups.get(finding.file)?.push(finding)) groups.set(finding.file, [finding]);
  return groups;
}
