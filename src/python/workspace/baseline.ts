/**
 * The errors that a project had when it took up checking, which are not reported again. The file is JSON Lines: a
 * header, then one sorted line for each error, so that branches that mend different errors merge.
 */
import type { Diagnostic } from '../check/diagnostics.js';
import type { Fingerprint } from '../check/fingerprints.js';
import { notebookPathOf } from '../modules/cells.js';
import { type Configuration, foldersAbove } from '../modules/configuration.js';
import type { FileCache } from '../modules/files/file-cache.js';
import { isWithin, joinPath, parentOf, relativePath } from '../modules/files/paths.js';
import type { Problem } from '../modules/problem.js';
import { isPresent, withPlainLines } from '../modules/settings/documents.js';
import type { Module } from '../program/module.js';

export const BASELINE_NAME = 'typewell-baseline.jsonl';
const VERSION = 1;

/** By paths from the baseline's folder. */
export type BaselineEntries = ReadonlyMap<string, readonly Fingerprint[]>;

export interface Baseline {
  readonly file: string;
  /** None, if it has a problem. */
  readonly entries: BaselineEntries;
  readonly problem?: Problem;
}

/** The folders whose baseline would be a project's, nearest first. */
export function baselineFolders(
  files: FileCache,
  { root, settings }: Pick<Configuration, 'root' | 'settings'>,
): string[] {
  const outer = settings.file && isWithin(parentOf(settings.file), root) ? [parentOf(settings.file)] : [];
  return [...new Set([root, ...outer, ...foldersAbove(files, root)])].sort((left, right) => right.length - left.length);
}

/** The projects of a monorepo share one, which is parsed once. */
const parsed = new WeakMap<FileCache, Map<string, { readonly content: unknown; readonly baseline: Baseline }>>();

/** It is the same object for as long as the file is the same. */
export function findBaseline(files: FileCache, folders: readonly string[]): Baseline | undefined {
  const file = folders.map((folder) => joinPath(folder, BASELINE_NAME)).find((path) => isPresent({ files }, path));
  if (!file) return undefined;
  const content = files.read(file);
  const known = parsed.get(files) ?? new Map();
  parsed.set(files, known);
  if (known.get(file)?.content !== content) {
    const baseline =
      typeof content === 'string' ? parseBaseline(file, content) : broken(file, `cannot be read: ${content.reason}`);
    known.set(file, { content, baseline });
  }
  return known.get(file).baseline;
}

export function printBaseline(entries: BaselineEntries): string {
  const lines = [...entries].flatMap(([path, known]) =>
    known.map(({ scope, rule, code, statement }) => JSON.stringify([path, scope, rule, code, statement])),
  );
  return `${[JSON.stringify({ typewellBaseline: VERSION }), ...lines.sort()].join('\n')}\n`;
}

/** The name under which a baseline lists a file. */
export function entryNameOf({ file }: Pick<Baseline, 'file'>, path: string): string {
  return relativePath(parentOf(file), path).normalize();
}

/** The diagnostics of a module that are new. Hints and notes are never in a baseline. */
export function withoutKnown(
  baseline: Baseline | undefined,
  module: Module,
  all: readonly Diagnostic[],
): readonly Diagnostic[] {
  const known = baseline?.entries.get(entryNameOf(baseline, notebookPathOf(module.path) ?? module.path));
  if (!known) return all;
  const faults = all.filter(({ fingerprint }) => fingerprint);
  const { matched } = pairUp(known, faults, (fault) => fault.fingerprint!);
  return all.filter((diagnostic) => !matched.has(diagnostic));
}

/** From the surest to the least: unchanged, moved to another function, and in a statement that was edited. */
const LIKENESSES: readonly ((each: Fingerprint) => unknown[])[] = [
  ({ rule, code, scope, statement }) => [rule, code, scope, statement],
  ({ rule, code, statement }) => [rule, code, statement],
  ({ rule, code, scope }) => [rule, code, scope],
];

/** Each entry excuses one error, so a second that is just like it is new. */
export function pairUp<Found>(
  known: readonly Fingerprint[],
  found: readonly Found[],
  fingerprint: (each: Found) => Fingerprint,
): { readonly matched: ReadonlySet<Found>; readonly fixed: readonly Fingerprint[] } {
  const [unused, matched] = [new Set(known), new Set<Found>()];
  const prints = found.map(fingerprint);
  for (const likeness of LIKENESSES) {
    // An editor may save an accent as a letter and a mark.
    const keyOf = (each: Fingerprint): string => likeness(each).join('\0').normalize();
    const waiting = new Map<string, Fingerprint[]>();
    for (const entry of unused) {
      const key = keyOf(entry);
      if (!waiting.get(key)?.push(entry)) waiting.set(key, [entry]);
    }
    for (const [index, each] of found.entries()) {
      const entry = matched.has(each) ? undefined : waiting.get(keyOf(prints[index]!))?.pop();
      if (entry && unused.delete(entry)) matched.add(each);
    }
  }
  return { matched, fixed: [...unused] };
}

function parseBaseline(file: string, text: string): Baseline {
  const entries = new Map<string, Fingerprint[]>();
  let hasHeader = false;
  for (const [index, line] of withPlainLines(text).split('\n').entries()) {
    if (line.trim() === '') continue;
    const value = jsonIn(line);
    const version = (value as { typewellBaseline?: unknown } | undefined)?.typewellBaseline;
    if (version === VERSION) hasHeader = true;
    else if (hasHeader && isEntry(value)) {
      const [written, scope, rule, code, statement] = value;
      const path = written.normalize();
      const entry = { scope, rule, code, statement };
      if (!entries.get(path)?.push(entry)) entries.set(path, [entry]);
    } else return broken(file, causeOf(line, version, hasHeader), index + 1);
  }
  return hasHeader ? { file, entries } : broken(file, 'is empty, and so is no baseline. Delete it, or restore it');
}

function causeOf(line: string, version: unknown, hasHeader: boolean): string {
  if (/^[<=>|]{7}/.test(line)) return 'has a merge conflict. Keep both sides, and then run check --prune-baseline';
  if (typeof version === 'number') return `is of version ${version}, which needs a newer Typewell`;
  return hasHeader ? 'this line is not a list of five strings' : `must start with {"typewellBaseline":${VERSION}}`;
}

function isEntry(value: unknown): value is [string, string, string, string, string] {
  return Array.isArray(value) && value.length === 5 && value.every((part) => typeof part === 'string');
}

function jsonIn(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

function broken(file: string, message: string, line?: number): Baseline {
  return { file, entries: new Map(), problem: { source: file, line, message, severity: 'fatal' } };
}
