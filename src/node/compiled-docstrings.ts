/** Asks an interpreter for the docstrings of the standard library's compiled modules, which no file holds as text. */
import { execFile } from 'node:child_process';
import { delimiter } from 'node:path';
import { ancestorsOf, isAbsolute, joinPath, normalizePath } from '../python/modules/files/paths.js';
import type { Project } from '../python/workspace/project.js';
import { diskFileSystem } from './disk-file-system.js';
import { optionsToStart } from './interpreter-probe.js';

export interface InterpreterChoices {
  readonly project: Project;
  readonly folders: readonly string[];
  /** From the command line. */
  readonly python: string | undefined;
}

// Only compiled modules are imported, since a module of Python may do anything, as `antigravity` does.
// What a module such as `datetime` lacks in its source comes from its compiled half, `_datetime`.
const SCRIPT = `
import os, sys
from importlib.machinery import BuiltinImporter, ExtensionFileLoader, PathFinder

def is_compiled(name):
    spec = BuiltinImporter.find_spec(name) or PathFinder.find_spec(name)
    return spec and (spec.origin == "built-in" or isinstance(spec.loader, ExtensionFileLoader))

def emit(name, value):
    if isinstance(getattr(value, "__doc__", None), str):
        sys.stdout.buffer.write((name + "\\0" + value.__doc__ + "\\0").encode("utf-8", "replace"))

top = sys.argv[1].split(".")[0]
for module in map(__import__, filter(is_compiled, [os.name] if top == "os" else ["_" + top, top])):
    emit("", module)
    for name, value in vars(module).items():
        if callable(value):
            emit(name, value)
        if isinstance(value, type):
            for member in dir(value):
                emit(name + "." + member, getattr(value, member, None))
`;

/** By dotted names within the module. Empty when no interpreter may be started, or none answers. */
export function readCompiledDocstrings(choices: InterpreterChoices, module: string): Promise<Map<string, string>> {
  const untrusted = untrustedFolders(choices);
  const executable = interpretersFor(choices, untrusted).find(
    (path) => exists(path, 'file') && optionsToStart(path, untrusted),
  );
  if (!executable) return Promise.resolve(new Map());
  return new Promise((resolve) => {
    const options = { ...optionsToStart(executable, untrusted)!, maxBuffer: 16 << 20 };
    const child = execFile(executable, ['-I', '-S', '-c', SCRIPT, module], options, (error, output) => {
      const entries = error ? [] : [...output.matchAll(/([^\0]*)\0([^\0]*)\0/g)];
      resolve(new Map(entries.map(([, name, docstring]) => [name!, docstring!.trim()])));
    });
    child.stdin?.end();
  });
}

/** The workspace, the project, and any repository or project around them. */
function untrustedFolders({ project, folders }: InterpreterChoices): string[] {
  const own = [project.root, ...folders].filter(isAbsolute);
  const isRoot = (folder: string): boolean =>
    ['.git', 'pyproject.toml'].some((marker) => exists(joinPath(folder, marker)));
  return [...own, ...own.flatMap(ancestorsOf).filter(isRoot)];
}

/** Those that the user named, and then those on PATH. */
function interpretersFor({ project, python }: InterpreterChoices, untrusted: readonly string[]): string[] {
  // An editor passes on a workspace's own choice as if it were the user's.
  const mayBeSupplied = untrusted.some((folder) => exists(joinPath(folder, '.vscode/settings.json')));
  const named = [python, mayBeSupplied ? undefined : project.settings.pythonPath?.value].filter(
    (each) => each !== undefined,
  );
  const names = process.platform === 'win32' ? ['python.exe'] : ['python3', 'python'];
  // Windows keeps a stand-in there that opens its app store.
  const searched = (process.env.PATH ?? '').split(delimiter).filter((folder) => !/WindowsApps\\?$/.test(folder));
  const onPath = searched.flatMap((folder) => names.map((name) => `${folder}/${name}`));
  return [...named, ...onPath].filter(isAbsolute).map(normalizePath);
}

function exists(path: string, kind?: 'file'): boolean {
  const status = diskFileSystem.stat(path);
  return status !== undefined && (!kind || status.kind === kind);
}
