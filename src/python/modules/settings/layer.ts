/** Turns a table of settings into checked values. A mistake is reported with its key, and that key is left unset. */
import { OLDEST_VERSION, type PythonVersion, printVersion } from '../../syntax/target.js';
import { resolvePath } from '../files/paths.js';
import { isTable, type Reader, type Table } from './documents.js';
import { PathPattern } from './path-pattern.js';
import {
  type ExecutionEnvironment,
  problemWith,
  type Setting,
  type SettingsLayer,
  severityOfUnknownKey,
} from './settings.js';

export interface LayerOrigin {
  readonly source: string;
  /** Where relative paths start. */
  readonly folder: string;
  /** What precedes a key in a complaint, such as `tool.typewell.`. */
  readonly keyPrefix: string;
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
  include: asPatterns,
  exclude: asPatterns,
  ignore: asPatterns,
  strict: asPatterns,
  extraPaths: (value, field) => asStrings(value).map((path) => asPath(path, field)),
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
    const place = { source, key, written: keyPrefix + key };
    const meant = isOwnKey(key) ? undefined : keyMeantBy(key);
    try {
      if (isOwnKey(key)) own[key] = { value: CONVERSIONS[key](value, { ...origin, reader, key }), ...place };
      else if (!meant) checkerOptions.push({ value, ...place });
      else
        reader.problems.push(
          problemWith(place, `no such setting; did you mean "${meant}"?`, severityOfUnknownKey(place)),
        );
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

function asPatterns(value: unknown, { folder, reader }: Field): PathPattern[] {
  return asStrings(value).map((text) => new PathPattern(folder, text, reader.files.fileSystem.isCaseSensitive));
}

function asPath(value: unknown, { folder, reader }: Field): string {
  return reader.files.canonicalPath(resolvePath(folder, asString(value)));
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
