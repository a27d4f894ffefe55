/** mypy's settings as a table of ours. `typewell init` writes this same table, and so changes no result. */
import { OLDEST_VERSION, printVersion } from '../../../syntax/target.js';
import { parseVersion } from '../../environments/installation.js';
import { joinPath, parentOf, resolvePath } from '../../files/paths.js';
import type { Reader, Table } from '../documents.js';
import { matchesModule } from '../module-pattern.js';
import { pathsOfModules } from './module-paths.js';
import { type MypyOptions, readOptions } from './options.js';
import { globalRuleSettings, lackingCodes, sectionRuleSettings } from './rule-levels.js';
import type { MypyFile } from './sections.js';

export interface Translation {
  readonly table: Table;
  /** The options that have no equivalent. */
  readonly lacking: readonly string[];
}

interface Section extends MypyOptions {
  readonly pattern: string;
}

/** Where a mistake in one of our keys was written. */
export const MYPY_KEYS: Readonly<Record<string, string>> = {
  pythonVersion: 'python_version',
  pythonPlatform: 'platform',
  include: 'files',
  excludeRegex: 'exclude',
  extraPaths: 'mypy_path',
  typeshedPath: 'custom_typeshed_dir',
};

export function translateMypy(reader: Reader, { file, global, perModule }: MypyFile): Translation {
  const root = parentOf(file);
  const options = readOptions(reader, file, global);
  const sections = perModule
    .map((section) => ({ pattern: section.pattern, ...readOptions(reader, file, section) }))
    .sort((left, right) => precedenceOf(left.pattern) - precedenceOf(right.pattern));
  const listed = (key: string): readonly string[] => options.lists.get(key) ?? [];
  const paths = (key: string): string[] =>
    listed(key).map((path) => path.replace(/^\$\{?MYPY_CONFIG_FILE_DIR\}?\/?/, '') || '.');
  const bases = [...paths('mypy_path').map((path) => resolvePath(root, path)), joinPath(root, 'src')];
  const pathsOf = (pattern: string): string[] => pathsOfModules(reader.files, root, bases, pattern);
  // One that is not found stays in, so that it is reported.
  const found = (name: string, pattern: string): string[] =>
    pathsOf(pattern).length > 0 ? pathsOf(pattern) : [name.replaceAll('.', '/')];

  const table = {
    pythonVersion: versionOf(listed('python_version')[0]),
    pythonPlatform: listed('platform')[0],
    include: [
      ...paths('files'),
      ...listed('packages').flatMap((name) => found(name, `${name}.*`)),
      ...listed('modules').flatMap((name) => found(name, name)),
    ],
    excludeRegex: listed('exclude'),
    includeGenerated: options.flags.get('exclude_gitignore') ? undefined : true,
    extraPaths: paths('mypy_path'),
    typeshedPath: paths('custom_typeshed_dir')[0],
    allowMissingImports: missingImportsOf([{ ...options, pattern: '*' }, ...sections]),
    enableTypeIgnoreCodes: true,
    ...globalRuleSettings(options.flags),
    overrides: overridesOf(options, sections, pathsOf),
  };
  const isSet = (value: unknown): boolean => value !== undefined && !(Array.isArray(value) && value.length === 0);
  return {
    table: Object.fromEntries(Object.entries(table).filter(([, value]) => isSet(value))),
    lacking: [...new Set([options, ...sections].flatMap(({ lacking, flags }) => [...lacking, ...lackingCodes(flags)]))],
  };
}

/** `a.*`, then `a.b.*`, then `a.*.c` in the order of the file, then `a.b`. The last wins. */
function precedenceOf(pattern: string): number {
  const parts = pattern.split('.');
  if (!parts.includes('*')) return Number.MAX_SAFE_INTEGER;
  return parts.indexOf('*') === parts.length - 1 ? parts.length : Number.MAX_SAFE_INTEGER - 1;
}

/** 3.1 is what is left of a 3.10 without quotes, and stays a number so that it is reported as one. */
function versionOf(written: string | undefined): string | number | undefined {
  if (written === '3.1') return Number(written);
  const version = parseVersion(written) ?? 0;
  return version > 300 && version < OLDEST_VERSION ? printVersion(OLDEST_VERSION) : written;
}

function missingImportsOf(sections: readonly Section[]): string[] {
  const patterns = sections.flatMap(({ pattern, flags }) => {
    const isAllowed = flags.get('ignore_missing_imports');
    return isAllowed === undefined ? [] : `${isAllowed ? '' : '!'}${pattern}`;
  });
  const first = patterns.findIndex((pattern) => !pattern.startsWith('!'));
  return first < 0 ? [] : patterns.slice(first);
}

function overridesOf(
  global: MypyOptions,
  sections: readonly Section[],
  pathsOf: (pattern: string) => string[],
): Table[] {
  const overrides: { include: string[]; settings: Table }[] = [];
  if (global.flags.get('ignore_errors')) overrides.push({ include: ['.'], settings: { ignore: true } });
  for (const [index, { pattern, flags }] of sections.entries()) {
    const around = sections.slice(0, index).filter((outer) => matchesModule(outer.pattern, pattern));
    const inherited = new Map([global, ...around].flatMap((outer) => [...outer.flags]));
    const ignore = flags.get('ignore_errors');
    const settings = { ...(ignore !== undefined && { ignore }), ...sectionRuleSettings(inherited, flags) };
    const include = Object.keys(settings).length > 0 ? pathsOf(pattern) : [];
    if (include.length === 0) continue;
    const last = overrides.at(-1);
    if (JSON.stringify(last?.settings) === JSON.stringify(settings)) last!.include.push(...include);
    else overrides.push({ include, settings });
  }
  return overrides.map(({ include, settings }) => ({ include, ...settings }));
}
