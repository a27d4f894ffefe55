/** Finds interpreters by path or on PATH, and learns of each from its files before thinking of starting it. */
import { ancestorsOf, baseName, isAbsolute, isWithin, joinPath, normalizePath, parentOf } from '../files/paths.js';
import type { Reader } from '../settings/documents.js';
import { type Installation, installationOfInterpreter, readInstallation } from './installation.js';

export interface InterpreterSearch {
  readonly reader: Reader;
  readonly root: string;
  /** The folders from which nothing may be started. */
  readonly untrusted: readonly string[];
}

/** `named` is an interpreter, an environment's folder, or a name on PATH. */
export function readNamedPython(search: InterpreterSearch, named: string): Installation | undefined {
  if (!isAbsolute(named)) return findOnPath(search, [named]);
  const path = search.reader.files.canonicalPath(named);
  if (search.reader.files.kindOf(path) === 'folder') return readInstallation(search.reader, path);
  const executable = executableAt(search, path);
  if (executable) return readInterpreter(search, executable);
  // An environment stays readable after its base interpreter has moved, or when it was made in a container.
  const installation = installationOfInterpreter(search.reader, path);
  return installation?.kind === 'venv' && /^python/i.test(baseName(path)) ? installation : undefined;
}

export function findOnPath(search: InterpreterSearch, names: readonly string[]): Installation | undefined {
  const { host } = search.reader;
  const folders = variablePaths(search.reader, host.variables.PATH ?? host.variables.Path).filter(isAbsolute);
  for (const folder of folders.map(normalizePath)) {
    // Windows keeps a stand-in there that opens its app store.
    if (baseName(folder) === 'WindowsApps') continue;
    const executable = names.map((name) => executableAt(search, joinPath(folder, name))).find(Boolean);
    const installation = executable && readInterpreter(search, executable);
    if (installation) return installation;
  }
  return undefined;
}

/** The entries of a variable such as PATH. */
export function variablePaths({ host }: Reader, value: string | undefined): string[] {
  return (value ?? '').split(host.platform === 'win32' ? ';' : ':').filter(Boolean);
}

/** The first line of the nearest `.python-version`, which pyenv and uv read. */
export function pinnedPython({ files }: Reader, root: string): { name: string; file: string } | undefined {
  const candidates = ancestorsOf(root).map((folder) => joinPath(folder, '.python-version'));
  const file = candidates.find((path) => files.kindOf(path) === 'file');
  const name = file && firstWord(files.textOf(file));
  return name ? { name, file } : undefined;
}

function executableAt({ reader }: InterpreterSearch, path: string): string | undefined {
  const spellings = reader.host.platform === 'win32' ? [`${path}.exe`, path] : [path];
  return spellings.find((spelling) => reader.files.kindOf(spelling) === 'file');
}

function readInterpreter(search: InterpreterSearch, executable: string): Installation | undefined {
  const { reader, untrusted } = search;
  const installation = installationOfInterpreter(reader, executable) ?? readPyenvShim(search, executable);
  if (installation || untrusted.some((folder) => isWithin(folder, executable))) return installation;
  const facts = reader.host.probeInterpreter?.(executable, untrusted);
  if (!facts) return undefined;
  const existing = (paths: readonly string[]): string[] =>
    paths.filter((path) => reader.files.kindOf(path) === 'folder');
  return { ...facts, kind: 'system', library: existing(facts.library), sitePackages: existing(facts.sitePackages) };
}

/** Does what the shim would do, which takes it several shell scripts. */
function readPyenvShim({ reader, root }: InterpreterSearch, executable: string): Installation | undefined {
  if (baseName(parentOf(executable)) !== 'shims') return undefined;
  const pyenv = parentOf(parentOf(executable));
  const wanted =
    /^python(3\.\d+)$/.exec(baseName(executable))?.[1] ??
    (reader.host.variables.PYENV_VERSION?.split(':', 1)[0] ||
      pinnedPython(reader, root)?.name ||
      firstWord(reader.files.textOf(joinPath(pyenv, 'version'))));
  const installed = [...reader.files.entriesOf(joinPath(pyenv, 'versions')).keys()];
  const patchOf = (name: string): number => Number.parseInt(name.slice(`${wanted}.`.length), 10) || 0;
  const name =
    installed.find((candidate) => candidate === wanted) ??
    installed.filter((candidate) => candidate.startsWith(`${wanted}.`)).sort((a, b) => patchOf(b) - patchOf(a))[0];
  return name === undefined ? undefined : readInstallation(reader, joinPath(pyenv, `versions/${name}`));
}

function firstWord(text: string | undefined): string | undefined {
  return /^[ \t]*([^#\s]\S*)/m.exec(text ?? '')?.[1];
}
