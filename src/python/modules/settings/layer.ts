/** Turns a table of settings into checked values. A mistake is reported with its key, and that key is left unset. */
import { OLDEST_VERSION, type PythonVersion, printVersion } from '../../syntax/target.js';
import { resolvePath } from '../files/paths.js';
import { isTable, type Reader, type Table } from './documents.js';
import { isModulePattern } from './module-pattern.js';
import { foldersNamedBy, PathPattern } from './path-pattern.js';
import { PathRegex } from './path-regex.js';
import {
  type ExecutionEnvironment,
  type Override,
  problemWith,
  type Setting,
  type SettingsLayer,
  severityOfUnmet,
} from './settings.js';

export interface LayerOrigin {
  readonly source: string;
  /** Where relative paths start. */
  readonly folder: string;
  /** What precedes a key in a complaint, such as `tool.typewell.`. */
  readonly keyPrefix: string;
  /** The keys that the source spells otherwise. */
  readonly spellings?: Readonly<Record<string, string>>;
}

/** One key being read. */
interface Field extends LayerOrigin {
  readonly reader: Reader;
  readonly key: string;
}

class Mistake extends Error {}

type OwnKey = Exclude<keyof SettingsLayer, 'checkerOptions' | 'pythonPath'>;
type Conversions = { [Key in OwnKey]: (value: unknown, field: Field) => NonNullable<SettingsLayer[Key]>['value'] };

const CONVERSIONS: Conversions = {
  pythonVersion: asVersion,
  pythonPlatform: asPlatform,
  defineConstant: asConstants,
  disableBytesTypePromotions: asBoolean,
  useLibraryCodeForTypes: asBoolean,
  includeGenerated: asBoolean,
  include: asPatterns,
  exclude: asPatterns,
  excludeRegex: (value, field) => asStrings(value).map((text) => asRegex(text, field)),
  ignore: asPatterns,
  strict: asPatterns,
  overrides: asOverrides,
  allowMissingImports: asModulePatterns,
  extraPaths: (value, field) => asStrings(value).flatMap((path) => asFolders(path, field)),
  autoSearchPaths: asBoolean,
  stubPath: asPath,
  typeshedPath: asPath,
  venvPath: asPath,
  venv: asString,
  executionEnvironments: asExecutionEnvironments,
};

const PLATFORMS = new Map([
  ['linux', 'linux'],
  ['darwin', 'darwin'],
  ['windows', 'win32'],
  ['win32', 'win32'],
  ['ios', 'ios'],
  ['android', 'android'],
  ['all', undefined],
]);

export const PROJECT_KEYS = Object.keys(CONVERSIONS);

export function readLayer(reader: Reader, table: Table, origin: LayerOrigin): SettingsLayer {
  const own: Partial<Record<OwnKey, Setting<unknown>>> = {};
  const checkerOptions: Setting<unknown>[] = [];
  const { source, keyPrefix } = origin;
  for (const [key, value] of Object.entries(table)) {
    if (value === null || value === undefined || key === '$schema') continue;
    const place = { source, key, written: keyPrefix + (origin.spellings?.[key] ?? key) };
    const meant = isOwnKey(key) ? undefined : keyMeantBy(key);
    try {
      if (isOwnKey(key)) own[key] = { value: CONVERSIONS[key](value, { ...origin, reader, key }), ...place };
      else if (!meant) checkerOptions.push({ value, ...place });
      else
        reader.problems.push(problemWith(place, `no such setting; did you mean "${meant}"?`, severityOfUnmet(place)));
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      reader.problems.push(problemWith(place, error.message, 'error'));
    }
  }
  return { ...own, checkerOptions } as SettingsLayer;
}

function isOwnKey(key: string): key is OwnKey {
  return Object.hasOwn(CONVERSIONS, key);
}

/** Catches `python-version`, `extraPath` and `pythonVerison`, which would otherwise change nothing. */
function keyMeantBy(key: string): string | undefined {
  const letters = (text: string): string => [...text.toLowerCase().replace(/[^a-z]|s$/g, '')].sort().join('');
  return PROJECT_KEYS.find((known) => letters(known) === letters(key));
}

function asVersion(value: unknown): PythonVersion {
  // The number 3.10 is 3.1 by the time that we see it.
  if (typeof value === 'number') throw new Mistake('must be in quotes, such as "3.12"');
  const match = /^(\d)\.(\d{1,2})(?:\.\d+)?$/.exec(asString(value).trim());
  if (!match) throw new Mistake(`must be a version such as "3.12", not ${JSON.stringify(value)}`);
  const version = Number(match[1]) * 100 + Number(match[2]);
  if (version >= OLDEST_VERSION && version < 400) return version;
  throw new Mistake(`Python ${printVersion(version)} is not supported; the oldest is ${printVersion(OLDEST_VERSION)}`);
}

function asPlatform(value: unknown): string | undefined {
  const name = asString(value).trim().toLowerCase();
  if (PLATFORMS.has(name)) return PLATFORMS.get(name);
  throw new Mistake(`must be "Linux", "Darwin", "Windows", "iOS", "Android" or "All", not ${JSON.stringify(value)}`);
}

function asConstants(value: unknown): Record<string, boolean | string> {
  const isConstant = (each: unknown): boolean => typeof each === 'boolean' || typeof each === 'string';
  if (isTable(value) && Object.values(value).every(isConstant)) return { ...value } as Record<string, boolean | string>;
  throw new Mistake('must be a table whose values are true, false or strings');
}

function asPatterns(value: unknown, { folder, reader }: Field): PathPattern[] {
  return asStrings(value).map((text) => new PathPattern(folder, text, reader.files.fileSystem.isCaseSensitive));
}

function asPath(value: unknown, { folder, reader }: Field): string {
  return reader.files.canonicalPath(resolvePath(folder, asString(value)));
}

/** A pattern that matches nothing stays, so that it is reported. */
function asFolders(written: string, field: Field): string[] {
  if (!/[*?]/.test(written)) return [asPath(written, field)];
  const [pattern] = asPatterns([written], field);
  const found = foldersNamedBy(field.reader.files, pattern!);
  return found.length > 0 ? found : [pattern!.text];
}

function asRegex(text: string, { folder }: Field): PathRegex {
  try {
    return new PathRegex(folder, text);
  } catch (error) {
    const cause = (error as SyntaxError).message.split(': ').at(-1)!.toLowerCase();
    throw new Mistake(`${JSON.stringify(text)} is not a regular expression that can be used: ${cause}`);
  }
}

function asModulePatterns(value: unknown): string[] {
  const isPattern = (item: unknown): item is string =>
    typeof item === 'string' && isModulePattern(item.replace(/^!/, ''));
  if (Array.isArray(value) && value.every(isPattern)) return value;
  throw new Mistake('must be a list of modules, such as ["yaml", "shop.*"]');
}

function asOverrides(value: unknown, field: Field): Override[] {
  if (!Array.isArray(value) || !value.every(isTable)) throw new Mistake('must be a list of tables');
  const { reader, source } = field;
  return value.flatMap(({ include, ignore, ...table }, index) => {
    const keyPrefix = `${field.keyPrefix}${field.key}[${index}].`;
    const complain = (key: string, message: string): void =>
      void reader.problems.push(problemWith({ source, written: keyPrefix + key }, message, 'error'));
    const layer = readLayer(reader, { ...table, include }, { ...field, keyPrefix });
    for (const key of Object.keys(table).filter(isOwnKey)) complain(key, 'cannot differ from file to file');
    if (include === undefined) complain('include', 'must be given, as a list of paths');
    const isSwitch = ignore === undefined || typeof ignore === 'boolean';
    if (!isSwitch) complain('ignore', 'must be true or false');
    if (!layer.include) return [];
    return {
      include: layer.include.value,
      ignore: isSwitch ? ignore : undefined,
      checkerOptions: layer.checkerOptions,
    };
  });
}

function asExecutionEnvironments(value: unknown, field: Field): ExecutionEnvironment[] {
  if (!Array.isArray(value) || !value.every(isTable)) throw new Mistake('must be a list of tables');
  return value.flatMap(({ root, executionEnvironments: _nested, ...table }, index) => {
    const keyPrefix = `${field.keyPrefix}${field.key}[${index}].`;
    if (typeof root === 'string') {
      return { root: asPath(root, field), settings: readLayer(field.reader, table, { ...field, keyPrefix }) };
    }
    field.reader.problems.push(
      problemWith({ source: field.source, written: `${keyPrefix}root` }, 'must be given, as a path', 'error'),
    );
    return [];
  });
}

function asStrings(value: unknown): string[] {
  if (Array.isArray(value) && value.every((item) => typeof item === 'string')) return value;
  throw new Mistake(`must be a list of paths, such as ${JSON.stringify([typeof value === 'string' ? value : 'src'])}`);
}

function asString(value: unknown): string {
  if (typeof value === 'string') return value;
  throw new Mistake('must be a string');
}

function asBoolean(value: unknown): boolean {
  if (typeof value === 'boolean') return value;
  throw new Mistake('must be true or false');
}
