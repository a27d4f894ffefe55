// Workspaces over trees in memory, with a typeshed of a few files.
import { MemoryFileSystem } from '../../src/python/modules/files/memory-file-system.js';
import type { Host } from '../../src/python/modules/host.js';
import { memoryHost } from '../../src/python/modules/memory-host.js';
import { describeProblem } from '../../src/python/modules/problem.js';
import { Workspace, type WorkspaceOptions } from '../../src/python/workspace/workspace.js';

/** A list of paths stands for empty files. */
export type Tree = Record<string, string | Uint8Array> | string[];

export const SITE = '/p/.venv/lib/python3.12/site-packages';

const TYPESHED = {
  '/ts/stdlib/VERSIONS':
    '# ranges\nos: 3.0-\ntomllib: 3.11-\nimp: 3.0-3.11\nasyncio: 3.4-\nasyncio.taskgroups: 3.11-\n',
  ...empty([
    '/ts/stdlib/builtins.pyi',
    '/ts/stdlib/types.pyi',
    '/ts/stdlib/typing_extensions.pyi',
    '/ts/stdlib/os/__init__.pyi',
    '/ts/stdlib/os/path.pyi',
    '/ts/stdlib/tomllib.pyi',
    '/ts/stdlib/imp.pyi',
    '/ts/stdlib/asyncio/__init__.pyi',
    '/ts/stdlib/asyncio/taskgroups.pyi',
    '/ts/stubs/PyYAML/METADATA.toml',
    '/ts/stubs/PyYAML/yaml/__init__.pyi',
    '/ts/stubs/PyYAML/yaml/nodes.pyi',
    '/ts/stubs/protobuf/google/protobuf/__init__.pyi',
    '/ts/stubs/six/six/__init__.pyi',
    '/ts/stubs/six/six/moves.pyi',
  ]),
};

export function empty(paths: string[]) {
  return Object.fromEntries(paths.map((path) => [path, '']));
}

export function venv(prefix: string, version = '3.12', config = '') {
  return {
    [`${prefix}/pyvenv.cfg`]: `home = /usr/bin\nversion = ${version}.4\n${config}`,
    [`${prefix}/bin/python`]: '',
    [`${prefix}/lib/python${version}/site-packages/`]: '',
  };
}

export function installation(prefix: string, version: string) {
  const library = `${prefix}/lib/python${version}`;
  return empty([`${prefix}/bin/python3`, `${library}/os.py`, `${library}/site-packages/`]);
}

export function conda(prefix: string, version: string) {
  return { ...installation(prefix, version), [`${prefix}/conda-meta/history`]: '' };
}

interface Options extends WorkspaceOptions {
  host?: Partial<Host>;
  isCaseSensitive?: boolean;
}

/** By default the one workspace folder is `/p`. */
export function open(tree: Tree, { host, isCaseSensitive, ...options }: Options = {}) {
  const disk = new MemoryFileSystem(
    { ...TYPESHED, ...(Array.isArray(tree) ? empty(tree) : tree) },
    { isCaseSensitive },
  );
  const workspace = new Workspace(memoryHost({ fileSystem: disk, typeshed: '/ts', ...host }), {
    folders: ['/p'],
    ...options,
  });
  const locate = (name: string, from = '/p/main.py') => {
    const { finder } = workspace.projectOf(from);
    return finder.resolveImport(finder.moduleAt(workspace.canonicalPath(from)), descriptorOf(name));
  };
  return {
    disk,
    workspace,
    locate,
    resolve: (name: string, from?: string) => locate(name, from)?.path,
    project: (path = '/p') => workspace.projectOf(path),
    problems: (path = '/p') => workspace.projectOf(path).problems.map(describeProblem),
  };
}

export function descriptorOf(name: string) {
  const bare = name.replace(/^\.+/, '');
  return { leadingDots: name.length - bare.length, nameParts: bare ? bare.split('.') : [] };
}
