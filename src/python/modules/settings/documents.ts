/** Reads TOML and JSON files into tables. A file that cannot be read is reported and gives nothing. */
import type { ParseError } from 'jsonc-parser';
import type { FileCache } from '../files/file-cache.js';
import type { Host } from '../host.js';
import type { Problem } from '../problem.js';

export type Table = Readonly<Record<string, unknown>>;

/** What reading a project's set-up needs, and where it leaves its complaints. */
export interface Reader {
  readonly host: Host;
  readonly files: FileCache;
  readonly problems: Problem[];
}

export function readTable(reader: Reader, file: string): Table | undefined {
  const content = reader.files.read(file);
  if (typeof content !== 'string') {
    reader.problems.push({ source: file, message: `cannot be read: ${content.reason}` });
    return undefined;
  }
  const text = content.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  const value = file.endsWith('.toml') ? parseToml(reader, file, text) : parseJson(reader, file, text);
  if (value === undefined || isTable(value)) return value;
  reader.problems.push({ source: file, message: 'must hold one object, in braces' });
  return undefined;
}

/** A folder's `pyproject.toml`, parsed only if it has the words that the caller is looking for. */
export function readProjectTable(reader: Reader, file: string, mentioning: RegExp): Table | undefined {
  if (reader.files.kindOf(file) !== 'file') return undefined;
  const text = reader.files.textOf(file);
  return text === undefined || mentioning.test(text) ? readTable(reader, file) : undefined;
}

export function isTable(value: unknown): value is Table {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

export function valueAt(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((table, key) => (isTable(table) ? table[key] : undefined), value);
}

function parseToml({ host, problems }: Reader, file: string, text: string): unknown {
  const { parse } = host.parsers.toml();
  try {
    return parse(text);
  } catch (error) {
    const { message, line } = error as Error & { line?: number };
    const cause = message.split('\n', 1)[0]!.replace(/^Invalid TOML document: /, '');
    problems.push({ source: file, line, message: `not valid TOML: ${cause}` });
    return undefined;
  }
}

function parseJson(reader: Reader, file: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return parseJsonWithComments(reader, file, text);
  }
}

function parseJsonWithComments({ host, problems }: Reader, file: string, text: string): unknown {
  const { parse, printParseErrorCode } = host.parsers.jsonc();
  const errors: ParseError[] = [];
  try {
    const value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    if (!errors[0]) return value === undefined ? {} : value;
    const cause = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, ' $&');
    const line = text.slice(0, errors[0].offset).split('\n').length;
    problems.push({ source: file, line, message: `not valid JSON: ${cause.toLowerCase()}` });
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    problems.push({ source: file, message: 'not valid JSON: nested too deeply' });
  }
  return undefined;
}
