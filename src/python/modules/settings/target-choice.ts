/** Which Python a project is analysed for, and why. */
import { NEWEST_VERSION, OLDEST_VERSION, type PythonVersion, printVersion } from '../../syntax/target.js';
import type { Environment } from '../environments/discovery.js';
import { parseVersion } from '../environments/installation.js';
import { pinnedPython } from '../environments/interpreters.js';
import { joinPath } from '../files/paths.js';
import { type Reader, readProjectTable, valueAt } from './documents.js';
import type { Setting, Settings } from './settings.js';
import { parseVersionRange, RANGE_EXPECTED, type VersionRange } from './version-range.js';

export interface Choice<Value> {
  readonly value: Value;
  readonly reason: string;
}

const UNNAMED: Choice<PythonVersion> = { value: NEWEST_VERSION, reason: 'the newest, as nothing names one' };

/** `roots` are the project's, then those of the projects around it. */
export function chooseVersion(
  reader: Reader,
  roots: readonly string[],
  settings: Settings,
  environment: Environment | undefined,
): Choice<PythonVersion> {
  if (settings.pythonVersion) return fromSetting(settings.pythonVersion);
  const installed = environment?.version ? { value: environment.version, reason: "the environment's" } : undefined;
  if (installed && !environment?.isDefault) return supported(installed);
  const required = roots.map((root) => requiredVersion(reader, root)).find(Boolean);
  // The Python on PATH is often the system's own, and older than the one that the code was written for.
  const available = pinnedVersion(reader, roots[0]!) ?? installed;
  const chosen = required && required.value > (available?.value ?? 0) ? required : available;
  return supported(chosen ?? UNNAMED);
}

/** The lowest that the project's metadata allows. With no word of a version anywhere, the oldest in common use. */
export function chooseOldestVersion(
  reader: Reader,
  roots: readonly string[],
  chosen: Choice<PythonVersion>,
): PythonVersion {
  const bounds = roots.flatMap((root) => {
    const setUp = ['setup.cfg', 'setup.py']
      .map((name) => joinPath(root, name))
      .filter((path) => reader.files.kindOf(path));
    const written = setUp.map(
      (path) => /python_requires\s*=\s*["']?([^"'\r\n]*)/.exec(reader.files.textOf(path) ?? '')?.[1],
    );
    return [
      requiredVersion({ ...reader, problems: [] }, root)?.value,
      ...written.map((each) => parseVersionRange(each)?.lowest),
    ];
  });
  return Math.min(chosen.value, bounds.find(Boolean) || (chosen === UNNAMED ? 310 : chosen.value));
}

/** A script is analysed for its project's version if it can run on that. */
export function withinRange(choice: Choice<PythonVersion>, range: VersionRange | undefined): Choice<PythonVersion> {
  const value = range ? Math.max(range.lowest, Math.min(choice.value, range.highest)) : choice.value;
  if (value === choice.value || value >= 400) return choice;
  return supported({ value, reason: "the nearest that the script's requires-python allows" });
}

export function choosePlatform({ host }: Reader, { pythonPlatform }: Settings): Choice<string | undefined> {
  return pythonPlatform ? fromSetting(pythonPlatform) : { value: host.platform, reason: "this machine's" };
}

export function reasonOf({ key, source }: Setting<unknown>): string {
  return `${key} in ${source}`;
}

function fromSetting<Value>(setting: Setting<Value>): Choice<Value> {
  return { value: setting.value, reason: reasonOf(setting) };
}

function supported(choice: Choice<PythonVersion>): Choice<PythonVersion> {
  if (choice.value >= OLDEST_VERSION) return choice;
  return { value: OLDEST_VERSION, reason: `the oldest supported, in place of ${printVersion(choice.value)}` };
}

function pinnedVersion(reader: Reader, root: string): Choice<PythonVersion> | undefined {
  const pin = pinnedPython(reader, root);
  const value = parseVersion(pin?.name.replace(/^(?:c?python|pypy)[-@]?/, ''));
  return pin && value ? { value, reason: `named in ${pin.file}` } : undefined;
}

function requiredVersion(reader: Reader, root: string): Choice<PythonVersion> | undefined {
  const file = joinPath(root, 'pyproject.toml');
  const project = readProjectTable(reader, file, /python/);
  const standard = valueAt(project, 'project', 'requires-python');
  const written = standard ?? valueAt(project, 'tool', 'poetry', 'dependencies', 'python');
  const key = standard === undefined ? 'tool.poetry.dependencies.python' : 'project.requires-python';
  if (written === undefined) return undefined;
  const value = parseVersionRange(written)?.lowest;
  if (value === undefined) reader.problems.push({ source: file, key, message: RANGE_EXPECTED, severity: 'warning' });
  const isUseful = value !== undefined && value > 300 && value < 400;
  return isUseful ? { value, reason: `the lowest that ${key} in ${file} allows` } : undefined;
}
