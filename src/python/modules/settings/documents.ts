/** Reads TOML, JSON and INI files. A file that cannot be read is reported and gives nothing. */
import type { ParseError } from 'jsonc-parser';
import type { FileCache } from '../files/file-cache.js';
import { baseName, parentOf } from '../files/paths.js';
import type { Host } from '../host.js';
import type { Problem } from '../problem.js';
import { type IniSection, parseIni } from './ini.js';

export type Table = Readonly<Record<string, unknown>>;

/** What reading a project's set-up needs, and where it leaves its complaints. */
export interface Reader {
  readonly host: Host;
  readonly files: FileCache;
  readonly problems: Problem[];
}

type Complain = (message: string, line?: number) => void;

/** `severity` is that of a failure to read it. */
export function readTable(reader: Reader, file: string, severity: Problem['severity'] = 'warning'): Table | undefined {
  const complain: Complain = (message, line) => void reader.problems.push({ source: file, line, message, severity });
  const text = readLines(reader, file, complain);
  if (text === undefined) return undefined;
  const value = file.endsWith('.toml') ? parseToml(reader, text, complain) : parseJson(reader, text, complain);
  if (value === undefined || isTable(value)) return value;
  complain('must hold one object, in braces');
  return undefined;
}

export function readIni(reader: Reader, file: string, severity: Problem['severity']): IniSection[] | undefined {
  const complain: Complain = (message, line) => void reader.problems.push({ source: file, line, message, severity });
  const text = readLines(reader, file, complain);
  const parsed = text === undefined ? undefined : parseIni(text);
  if (!parsed || Array.isArray(parsed)) return parsed;
  complain(`not valid INI: ${parsed.cause}`, parsed.line);
  return undefined;
}

/** A folder's `pyproject.toml`, parsed only if it has the words that the caller is looking for. */
export function readProjectTable(
  reader: Reader,
  file: string,
  mentioning: RegExp,
  severity?: Problem['severity'],
): Table | undefined {
  if (!isPresent(reader, file)) return undefined;
  const text = reader.files.textOf(file);
  return text === undefined || mentioning.test(text) ? readTable(reader, file, severity) : undefined;
}

/** A link that leads nowhere counts, since it stands for settings that cannot be read. */
export function isPresent({ files }: Pick<Reader, 'files'>, file: string): boolean {
  const kind = files.kindOf(file) ?? files.entriesOf(parentOf(file)).get(baseName(file));
  return kind !== undefined && kind !== 'folder';
}

export function isTable(value: unknown): value is Table {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

export function valueAt(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((table, key) => (isTable(table) ? table[key] : undefined), value);
}

function readLines({ files }: Reader, file: string, complain: Complain): string | undefined {
  const content = files.read(file);
  if (typeof content === 'string') return withPlainLines(content);
  complain(`cannot be read: ${content.reason}`);
  return undefined;
}

export function withPlainLines(text: string): string {
  return text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
}

function parseToml({ host }: Reader, text: string, complain: Complain): unknown {
  const { parse } = host.parsers.toml();
  try {
    return parse(text);
  } catch (error) {
    const { message, line } = error as Error & { line?: number };
    const cause = message.split('\n', 1)[0]!.replace(/^Invalid TOML document: /, '');
    complain(`not valid TOML: ${cause}`, line);
    return undefined;
  }
}

function parseJson(reader: Reader, text: string, complain: Complain): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return parseJsonWithComments(reader, text, complain);
  }
}

function parseJsonWithComments({ host }: Reader, text: string, complain: Complain): unknown {
  const { parse, printParseErrorCode } = host.parsers.jsonc();
  const errors: ParseError[] = [];
  try {
    const value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    if (!errors[0]) return value === undefined ? {} : value;
    const cause = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, ' $&');
    const line = text.slice(0, errors[0].offset).split('\n').length;
    complain(`not valid JSON: ${cause.toLowerCase()}`, line);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    complain('not valid JSON: nested too deeply');
  }
  return undefined;
}
