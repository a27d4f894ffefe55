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

def describe(top):
    for module in map(__import__, filter(is_compiled, [os.name] if top == "os" else ["_" + top, top])):
        emit("", module)
        for name, value in vars(module).items():
            if callable(value):
                emit(name, value)
            if isinstance(value, type):
                for member in dir(value):
                    emit(name + "." + member, getattr(value, member, None))

for line in sys.stdin:
    try:
        describe(line.strip().split(".")[0])
    except Exception:
        pass
    sys.stdout.buffer.write(b"\\1")
    sys.stdout.buffer.flush()
`;

/** Starting an interpreter costs far more than asking it, so one takes questions for a while. */
const LISTENING_MS = 3000;

/** By executable, the interpreters that are taking questions. */
const listening = new Map<string, (module: string) => Promise<string>>();

/** By dotted names within the module. Empty when no interpreter may be started, or none answers. */
export async function readCompiledDocstrings(
  choices: InterpreterChoices,
  module: string,
): Promise<Map<string, string>> {
  const untrusted = untrustedFolders(choices);
  const executable = interpretersFor(choices, untrusted).find(
    (path) => exists(path, 'file') && optionsToStart(path, untrusted),
  );
  if (!executable) return new Map();
  const output = await (listening.get(executable) ?? startInterpreter(executable, untrusted))(module);
  return new Map([...output.matchAll(/([^\0]*)\0([^\0]*)\0/g)].map(([, name, text]) => [name!, text!.trim()]));
}

/** It reads a module's name from each line, and ends each answer with U+0001. */
function startInterpreter(executable: string, untrusted: readonly string[]): (module: string) => Promise<string> {
  const waiting: ((output: string) => void)[] = [];
  const options = { ...optionsToStart(executable, untrusted)!, maxBuffer: 64 << 20 };
  const child = execFile(executable, ['-I', '-S', '-c', SCRIPT], options, () => {
    stopListening();
    for (const resolve of waiting.splice(0)) resolve('');
  });
  let unfinished = '';
  child.stdout?.on('data', (text: string) => {
    const [first, ...rest] = text.split('\x01');
    const outputs = [unfinished + first, ...rest];
    unfinished = outputs.pop()!;
    for (const output of outputs) waiting.shift()?.(output);
  });
  // A broken pipe means that it has ended, which the callback above hears of.
  child.stdin?.on('error', () => {});

  function ask(module: string): Promise<string> {
    child.stdin?.write(`${module}\n`);
    return new Promise((resolve) => waiting.push(resolve));
  }
  function stopListening(): void {
    if (listening.get(executable) === ask) listening.delete(executable);
    child.stdin?.end();
  }
  listening.set(executable, ask);
  setTimeout(stopListening, LISTENING_MS).unref();
  return ask;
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
