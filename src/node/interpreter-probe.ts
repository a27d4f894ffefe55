/** Asks an interpreter about itself, for the installations whose files do not tell enough. */
import type { ExecFileOptionsWithStringEncoding } from 'node:child_process';
import { ancestorsOf, isAbsolute, isWithin, normalizePath, parentOf } from '../python/modules/files/paths.js';
import type { InterpreterFacts } from '../python/modules/host.js';
import { diskFileSystem } from './disk-file-system.js';

const TIMEOUT_MS = 10_000;

// Under -S, importing `site` runs no `.pth` file and no `sitecustomize`.
const SCRIPT = `
import json, site, sys
print(json.dumps({
    "version": sys.version_info[0] * 100 + sys.version_info[1],
    "prefix": sys.prefix,
    "library": sys.path,
    "sitePackages": [site.getusersitepackages()] + site.getsitepackages(),
}))`;

/** Undefined when the interpreter lies in an `untrusted` folder, or is not a Python 3 that answers. */
export function probeInterpreter(executable: string, untrusted: readonly string[]): InterpreterFacts | undefined {
  const options = optionsToStart(executable, untrusted);
  if (!options) return undefined;
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  const { status, stdout } = spawnSync(executable, ['-I', '-S', '-c', SCRIPT], {
    ...options,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  return status === 0 ? readFacts(stdout) : undefined;
}

/** How to start an interpreter so that nothing from an `untrusted` folder runs. Undefined if it lies in one itself. */
export function optionsToStart(
  executable: string,
  untrusted: readonly string[],
): ExecFileOptionsWithStringEncoding | undefined {
  if (!isAbsolute(executable) || liesIn(untrusted, executable)) return undefined;
  const { delimiter } = process.getBuiltinModule('node:path');
  // A shim looks along PATH and at its working folder for the interpreter to start.
  const searched = (process.env.PATH ?? '').split(delimiter);
  const PATH = searched.filter((folder) => isAbsolute(folder) && !liesIn(untrusted, folder)).join(delimiter);
  return {
    cwd: ancestorsOf(executable).at(-1),
    env: { ...process.env, PATH },
    encoding: 'utf8',
    timeout: TIMEOUT_MS,
    windowsHide: true,
  };
}

/** By its own path, or once the links to its folder or to itself are followed. */
function liesIn(folders: readonly string[], written: string): boolean {
  const { realPath, isCaseSensitive } = diskFileSystem;
  const fold = (path: string): string => (isCaseSensitive ? path : path.toLowerCase());
  const path = normalizePath(written);
  const spellings = [path, realPath(parentOf(path)), realPath(path)].map(fold);
  const bounds = folders.flatMap((folder) => [folder, realPath(folder)]).map(fold);
  return bounds.some((folder) => spellings.some((spelling) => isWithin(folder, spelling)));
}

function readFacts(output: string): InterpreterFacts | undefined {
  try {
    const { version, prefix, library, sitePackages }: InterpreterFacts = JSON.parse(output.trim().split('\n').at(-1)!);
    if (!Number.isInteger(version) || version < 300) return undefined;
    return {
      version,
      prefix: normalizePath(prefix),
      library: library.map(normalizePath),
      sitePackages: sitePackages.map(normalizePath),
    };
  } catch {
    return undefined;
  }
}
