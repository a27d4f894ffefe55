/** Checks what callers pass, since JavaScript does not. */
import type { View } from '../python/inspect/file-types.js';
import type { Module } from '../python/program/module.js';
import type { Span } from '../python/syntax/tree.js';
import { TypewellError } from './error.js';
import type { Position, Range } from './model.js';

export function invalid(message: string): TypewellError {
  return new TypewellError('invalidArgument', message);
}

export function checkString(what: string, value: unknown): string {
  if (typeof value !== 'string') throw invalid(`${what} must be a string`);
  return value;
}

/** Text that was read with `readFileSync` still has its byte-order mark. */
export function sourceText(what: string, text: unknown): string {
  return checkString(what, text).replace(/^\ufeff/, '');
}

/** A position is an empty span. */
export function spanOf(module: Module, at: Position | Range): Span {
  const isRange = typeof at === 'object' && at !== null && 'start' in at;
  const start = offsetOf(module, isRange ? at.start : at);
  const end = isRange ? offsetOf(module, at.end) : start;
  if (end < start) throw invalid('the range ends before it starts');
  return { start, end };
}

/** LSP would move a stray position to the nearest one, which here would hide a mistake in counting. */
function offsetOf({ file: { lines }, path }: Module, position: Position | undefined): number {
  const isCount = (value: number): boolean => Number.isInteger(value) && value >= 0;
  if (!position || !isCount(position.line) || !isCount(position.character))
    throw invalid('a position is { line, character }, both counted from 0');
  const { line, character } = position;
  if (line >= lines.lineCount) throw invalid(`line ${line} is outside ${path}, whose last is ${lines.lineCount - 1}`);
  const length = lines.endOf(line) - lines.startOf(line);
  if (character > length)
    throw invalid(`character ${character} is outside line ${line} of ${path}, which has ${length}`);
  return lines.offsetAt(position);
}

export function flagIn(options: unknown, name: string, byDefault = false): boolean {
  const value = (options as Record<string, unknown> | undefined)?.[name] ?? byDefault;
  if (typeof value !== 'boolean') throw invalid(`"${name}" must be true or false`);
  return value;
}

export function viewIn(options: unknown): View {
  return flagIn(options, 'observed') ? 'observed' : 'plain';
}

export function checkStrings(what: string, each: string, values: unknown): string[] {
  if (!Array.isArray(values)) throw invalid(`${what} must be an array`);
  return values.map((value) => checkString(each, value));
}
