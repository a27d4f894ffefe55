/** Reads a Python installation or a virtual environment from its files alone. */
import type { PythonVersion } from '../../syntax/target.js';
import { baseName, joinPath, normalizePath, parentOf, resolvePath } from '../files/paths.js';
import type { InterpreterFacts } from '../host.js';
import type { Reader } from '../settings/documents.js';

export interface Installation extends Omit<InterpreterFacts, 'version'> {
  readonly kind: 'venv' | 'conda' | 'system';
  readonly version: PythonVersion | undefined;
}

/** A POSIX installation's folder under `lib`, such as `python3.13`, `python3.13t` or `pypy3.10`. */
const VERSIONED_NAME = /^(?:python|pypy)(3)\.(\d+)t?$/;

export function isEnvironmentFolder(entries: ReadonlyMap<string, unknown>): boolean {
  return entries.has('pyvenv.cfg') || entries.has('conda-meta');
}

export function isLibraryFolder(folder: string): boolean {
  return /^(?:site|dist)-packages$/.test(baseName(folder));
}

/** `prefix` is the folder that would be `sys.prefix`. */
export function readInstallation(reader: Reader, prefix: string): Installation | undefined {
  return readVirtualEnvironment(reader, prefix) ?? readBaseInstallation(reader, prefix, undefined);
}

export function installationOfInterpreter(reader: Reader, executable: string): Installation | undefined {
  // A virtual environment's interpreter is a link to the base's, so it must be judged before links are followed.
  const virtual = readVirtualEnvironment(reader, prefixAbove(parentOf(executable)));
  if (virtual) return virtual;
  const real = reader.files.fileSystem.realPath(executable);
  if (!/^(?:python|pypy)/i.test(baseName(real))) return undefined;
  return readBaseInstallation(reader, prefixAbove(parentOf(real)), baseName(real));
}

function prefixAbove(binaries: string): string {
  return /^(?:bin|scripts)$/i.test(baseName(binaries)) ? parentOf(binaries) : binaries;
}

function readVirtualEnvironment(reader: Reader, prefix: string): Installation | undefined {
  const file = joinPath(prefix, 'pyvenv.cfg');
  if (reader.files.kindOf(file) !== 'file') return undefined;
  const config = parseConfig(reader.files.textOf(file) ?? '');
  const stated = parseVersion(config.get('version_info') ?? config.get('version'));
  const names = versionedNames(reader, prefix);
  const name = names.find((candidate) => versionOfName(candidate) === stated) ?? names[0];
  const base = readBaseOf(reader, prefix, config.get('home'), name);
  const own = name ? [`lib/${name}/site-packages`, `lib64/${name}/site-packages`] : ['Lib/site-packages'];
  const sharesPackages = config.get('include-system-site-packages')?.toLowerCase() === 'true';
  return {
    kind: 'venv',
    prefix,
    version: stated ?? versionOfName(name) ?? base?.version,
    library: base?.library ?? [],
    sitePackages: [...existingFolders(reader, prefix, own), ...((sharesPackages && base?.sitePackages) || [])],
  };
}

function readBaseOf(
  reader: Reader,
  prefix: string,
  home: string | undefined,
  name: string | undefined,
): Installation | undefined {
  const real = reader.files.fileSystem.realPath(joinPath(prefix, 'bin/python'));
  const fromHome = home && readBaseInstallation(reader, prefixAbove(resolvePath(prefix, home)), name);
  return fromHome || readBaseInstallation(reader, prefixAbove(parentOf(real)), name);
}

/** `hint` may be a versioned name, which picks among the several Pythons of a prefix such as `/usr`. */
function readBaseInstallation(reader: Reader, prefix: string, hint: string | undefined): Installation | undefined {
  const isConda = reader.files.kindOf(joinPath(prefix, 'conda-meta')) === 'folder';
  const kind = isConda ? 'conda' : 'system';
  const holdsPython = (library: string): boolean =>
    reader.files.kindOf(joinPath(prefix, `${library}/${isConda ? 'site-packages' : 'os.py'}`)) !== undefined;
  const names = hint && VERSIONED_NAME.test(hint) ? [hint] : versionedNames(reader, prefix);
  for (const name of names) {
    const library = [`lib/${name}`, `lib64/${name}`].find(holdsPython);
    if (!library) continue;
    return {
      kind,
      prefix,
      version: versionOfName(name),
      library: existingFolders(reader, prefix, [library, `${library}/lib-dynload`]),
      sitePackages: existingFolders(reader, prefix, posixSitePackages(reader, prefix, name)),
    };
  }
  if (!holdsPython('Lib')) return undefined;
  const version = windowsVersion(reader, prefix);
  return {
    kind,
    prefix,
    version,
    library: existingFolders(reader, prefix, ['Lib', 'DLLs']),
    sitePackages: existingFolders(reader, prefix, [...windowsUserSite(reader, version), 'Lib/site-packages']),
  };
}

function posixSitePackages({ host }: Reader, prefix: string, name: string): string[] {
  const { HOME: home, PYTHONUSERBASE: userBase, PYTHONNOUSERSITE: skipsUser } = host.variables;
  const userSites = userBase
    ? [`${userBase}/lib/${name}/site-packages`]
    : [`${home}/.local/lib/${name}/site-packages`, `${home}/Library/Python/${name.slice(6)}/lib/python/site-packages`];
  // Debian and Fedora keep what pip installs apart from their own packages.
  const local = ['dist-packages', 'site-packages'].flatMap((last) => [
    `local/lib/${name}/${last}`,
    `local/lib64/${name}/${last}`,
  ]);
  return [
    ...(skipsUser || !(home || userBase) ? [] : userSites),
    ...(prefix === '/usr' ? [...local, 'lib/python3/dist-packages'] : []),
    `lib/${name}/site-packages`,
    `lib64/${name}/site-packages`,
  ];
}

function windowsUserSite({ host }: Reader, version: PythonVersion | undefined): string[] {
  const { APPDATA: data, PYTHONNOUSERSITE: skipsUser } = host.variables;
  if (!data || !version || skipsUser) return [];
  return [normalizePath(`${data}/Python/Python3${version % 100}/site-packages`)];
}

/** From `python313.dll`, or from conda's record `python-3.13.1-….json`. */
function windowsVersion({ files }: Reader, prefix: string): PythonVersion | undefined {
  const names = [...files.entriesOf(prefix).keys(), ...files.entriesOf(joinPath(prefix, 'conda-meta')).keys()];
  const minor = names.map((name) => /^python(?:3(\d+)t?\.dll|-3\.(\d+)\..*\.json)$/i.exec(name)).find(Boolean);
  return minor ? 300 + Number(minor[1] ?? minor[2]) : undefined;
}

/** Newest first, since conda links `python3.1` to `python3.13`. */
function versionedNames({ files }: Reader, prefix: string): string[] {
  return [...files.entriesOf(joinPath(prefix, 'lib')).keys()]
    .filter((name) => VERSIONED_NAME.test(name))
    .sort((left, right) => versionOfName(right)! - versionOfName(left)!);
}

function versionOfName(name: string | undefined): PythonVersion | undefined {
  return parseVersion(name?.replace(/^\D+/, ''));
}

/** The version that a text starts with: `3.13.1.final.0` is 3.13. */
export function parseVersion(text: string | undefined): PythonVersion | undefined {
  const match = /^(\d)\.(\d{1,2})(?!\d)/.exec(text ?? '');
  return match ? Number(match[1]) * 100 + Number(match[2]) : undefined;
}

/** Without repeats, as `lib64` is often a link to `lib`. */
function existingFolders({ files }: Reader, prefix: string, candidates: readonly string[]): string[] {
  const folders = candidates.map((path) => resolvePath(prefix, path)).filter((path) => files.kindOf(path) === 'folder');
  const real = folders.length > 1 ? folders.map((folder) => files.fileSystem.realPath(folder)) : folders;
  return folders.filter((_, index) => real.indexOf(real[index]!) === index).map((path) => files.canonicalPath(path));
}

function parseConfig(text: string): Map<string, string> {
  const lines = [...text.matchAll(/^([^=\r\n]+)=(.*)$/gm)];
  return new Map(lines.map(([, key, value]) => [key!.trim().toLowerCase(), value!.trim()]));
}
