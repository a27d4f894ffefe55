/** A project's settings, each with the place that it came from. docs/settings.md describes them. */
import type { PythonVersion } from '../../syntax/target.js';
import type { Problem } from '../problem.js';
import type { Translation } from './mypy/translation.js';
import type { PathMatcher, PathPattern } from './path-pattern.js';

export const EDITOR_SOURCE = 'editor settings';
export const COMMAND_LINE = 'the command line';
export const OWN_TABLE = 'tool.typewell.';

export interface Setting<Value> {
  readonly value: Value;
  /** The file that sets it, `EDITOR_SOURCE` or `COMMAND_LINE`. */
  readonly source: string;
  readonly key: string;
  /** The key as its source spells it, after the tables around it. */
  readonly written: string;
}

/** What one source sets. Paths are absolute. */
export interface SettingsLayer {
  readonly pythonVersion?: Setting<PythonVersion>;
  /** A value of `sys.platform`, or undefined for `All`. */
  readonly pythonPlatform?: Setting<string | undefined>;
  readonly defineConstant?: Setting<Readonly<Record<string, boolean | string>>>;
  readonly disableBytesTypePromotions?: Setting<boolean>;
  readonly useLibraryCodeForTypes?: Setting<boolean>;
  readonly include?: Setting<readonly PathPattern[]>;
  readonly exclude?: Setting<readonly PathPattern[]>;
  readonly excludeRegex?: Setting<readonly PathMatcher[]>;
  /** A module that Git ignores is checked if it lies in a package that is, as a generated `_version.py` does. */
  readonly includeGenerated?: Setting<boolean>;
  /** Files whose diagnostics are dropped. */
  readonly ignore?: Setting<readonly PathPattern[]>;
  /** Files that are checked in strict mode. */
  readonly strict?: Setting<readonly PathPattern[]>;
  readonly overrides?: Setting<readonly Override[]>;
  /** Patterns of modules that need not be found. */
  readonly allowMissingImports?: Setting<readonly string[]>;
  readonly extraPaths?: Setting<readonly string[]>;
  readonly autoSearchPaths?: Setting<boolean>;
  readonly stubPath?: Setting<string>;
  readonly typeshedPath?: Setting<string>;
  readonly venvPath?: Setting<string>;
  /** As written: a folder's name within `venvPath`, or a path from the folder of its source. */
  readonly venv?: Setting<string>;
  /** From the editor alone: an interpreter's path, or its name on PATH. */
  readonly pythonPath?: Setting<string>;
  readonly executionEnvironments?: Setting<readonly ExecutionEnvironment[]>;
  /** All other keys, unvalidated and each only once: `typeCheckingMode`, `report…` and Pyright's other switches. */
  readonly checkerOptions: readonly Setting<unknown>[];
}

/** A part of a project that has its own import root, target or rules. */
export interface ExecutionEnvironment {
  readonly root: string;
  readonly settings: SettingsLayer;
}

/** The rules of some files. Of several that cover a file, the last wins for each key. */
export interface Override {
  readonly include: readonly PathPattern[];
  readonly ignore: boolean | undefined;
  readonly checkerOptions: SettingsLayer['checkerOptions'];
}

export interface Settings extends SettingsLayer {
  /** The settings file, which may lie in an enclosing project. */
  readonly file: string | undefined;
  /** Set if the file is mypy's. */
  readonly mypy?: Translation;
}

export const NO_SETTINGS: SettingsLayer = { checkerOptions: [] };

/** Each key of `upper` replaces the same key of `lower`. */
export function overlaySettings(lower: SettingsLayer, upper: SettingsLayer): SettingsLayer {
  const options = new Map([...lower.checkerOptions, ...upper.checkerOptions].map((option) => [option.key, option]));
  return { ...lower, ...upper, checkerOptions: [...options.values()] };
}

export function checkerOption(
  settings: Pick<SettingsLayer, 'checkerOptions'>,
  key: string,
): Setting<unknown> | undefined {
  return settings.checkerOptions.find((option) => option.key === key);
}

type Origin = Pick<Setting<unknown>, 'source' | 'written'>;

export function problemWith({ source, written }: Origin, message: string, severity: Problem['severity']): Problem {
  return { source, key: written, message, severity };
}

/** Of a key that we cannot obey. Pyright's settings may rightly have such keys, as Pyright lets them pass. Ours may not. */
export function severityOfUnmet({ source, written }: Origin): Problem['severity'] {
  return written.startsWith(OWN_TABLE) || source === COMMAND_LINE ? 'error' : 'warning';
}
