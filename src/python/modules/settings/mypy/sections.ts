/** Finds mypy's settings, in any of its four files, and gives them one shape. */
import { baseName, joinPath } from '../../files/paths.js';
import type { Problem } from '../../problem.js';
import { isPresent, isTable, type Reader, readIni, readProjectTable, type Table, valueAt } from '../documents.js';
import { isModulePattern } from '../module-pattern.js';

export interface MypyFile {
  readonly file: string;
  readonly global: MypySection;
  /** One for each pattern, in the order of the file. */
  readonly perModule: readonly (MypySection & { readonly pattern: string })[];
}

export interface MypySection {
  /** What precedes a key in a complaint. */
  readonly keyPrefix: string;
  /** From an INI file, every value is a string. */
  readonly options: Table;
}

/** In the order in which mypy prefers them. */
export const MYPY_FILES = ['mypy.ini', '.mypy.ini', 'pyproject.toml', 'setup.cfg'];

const NO_OPTIONS: MypySection = { keyPrefix: '', options: {} };

export function findMypyFile(reader: Reader, folder: string): MypyFile | undefined {
  for (const name of MYPY_FILES) {
    const found = readMypyFile(reader, joinPath(folder, name));
    if (found) return found;
  }
  return undefined;
}

/** A file that cannot be read is still mypy's, and sets nothing. */
export function readMypyFile(reader: Reader, file: string): MypyFile | undefined {
  if (!isPresent(reader, file)) return undefined;
  const problemsBefore = reader.problems.length;
  const found = file.endsWith('.toml') ? readToml(reader, file) : readIniFile(reader, file);
  return found ?? (reader.problems.length > problemsBefore ? { file, global: NO_OPTIONS, perModule: [] } : undefined);
}

function readToml(reader: Reader, file: string): MypyFile | undefined {
  const table = valueAt(
    readProjectTable(reader, file, /^[ \t]*(?:\[.*mypy|(?:tool\.)?mypy\s*[.=])/m, 'fatal'),
    'tool',
    'mypy',
  );
  if (table === undefined) return undefined;
  const { overrides = [], ...options } = isTable(table) ? table : {};
  if (!isTable(table)) complain(reader, { source: file, key: 'tool.mypy' }, 'must be a table');
  const isList = Array.isArray(overrides) && overrides.every(isTable);
  if (!isList)
    complain(reader, { source: file, key: 'tool.mypy.overrides' }, 'must be written [[tool.mypy.overrides]]');
  const perModule = (isList ? overrides : []).flatMap(({ module, ...rest }, index) => {
    const keyPrefix = `tool.mypy.overrides[${index}].`;
    const patterns = patternsIn(reader, [module].flat(), { source: file, key: `${keyPrefix}module` });
    return patterns.map((pattern) => ({ pattern, keyPrefix, options: rest }));
  });
  return { file, global: { keyPrefix: 'tool.mypy.', options }, perModule };
}

function readIniFile(reader: Reader, file: string): MypyFile | undefined {
  const isShared = baseName(file) === 'setup.cfg';
  if (isShared && !/^\s*\[mypy\b/m.test(reader.files.textOf(file) ?? '[mypy')) return undefined;
  const parsed = readIni(reader, file, 'fatal');
  if (!parsed) return undefined;
  const sections = parsed.map(({ title, entries }) => ({
    title,
    keyPrefix: `${title}.`,
    options: Object.fromEntries([...entries].map(([key, { value }]) => [key, value])),
  }));
  const global = sections.find(({ title }) => title === 'mypy');
  const perModule = sections
    .filter(({ title }) => title.startsWith('mypy-'))
    .flatMap(({ title, ...section }) => {
      const names = title
        .slice('mypy-'.length)
        .split(',')
        .map((name) => name.trim())
        .filter(Boolean);
      return patternsIn(reader, names, { source: file, key: title }).map((pattern) => ({ ...section, pattern }));
    });
  if (!global && perModule.length === 0 && sections.length > 0)
    reader.problems.push({ source: file, message: 'has no [mypy] section', severity: isShared ? 'warning' : 'error' });
  return { file, global: global ?? NO_OPTIONS, perModule };
}

function patternsIn(reader: Reader, names: readonly unknown[], place: Pick<Problem, 'source' | 'key'>): string[] {
  const dotted = names.map((name) => (typeof name === 'string' ? name.replaceAll('/', '.') : ''));
  if (!dotted.every(isModulePattern)) complain(reader, place, 'must name modules, such as "shop.cart" or "shop.*"');
  return dotted.filter(isModulePattern);
}

function complain({ problems }: Reader, place: Pick<Problem, 'source' | 'key'>, message: string): void {
  problems.push({ ...place, message, severity: 'error' });
}
