import { describe, expect, test } from 'vitest';
import { descriptorOf, empty, installation, open, SITE, venv } from './tree.js';

/** A project with an environment; `@` stands for its site-packages. */
function installed(paths: string[], texts: Record<string, string> = {}) {
  const entries = Object.entries({ ...empty(paths), ...texts }).map(([path, text]) => [path.replace('@', SITE), text]);
  return open({ ...venv('/p/.venv'), ...installation('/usr', '3.12'), ...Object.fromEntries(entries) });
}

describe('within one folder', () => {
  test.each([
    [['/p/m.py', '/p/m.pyi'], '/p/m.pyi', 'stub'],
    [['/p/m.pyi', '/p/m/__init__.py'], '/p/m/__init__.py', 'source'],
    [['/p/m/__init__.py', '/p/m/__init__.pyi'], '/p/m/__init__.pyi', 'stub'],
    [['/p/m.py', '/p/m/data.py'], '/p/m.py', 'source'],
    [['/p/m.py', '/p/m.cpython-312-darwin.so'], '/p/m.py', 'source'],
    [['/p/m.cp312-win_amd64.pyd', '/p/m/data.py'], '/p/m.cp312-win_amd64.pyd', 'native'],
    [['/p/m/data.py'], '/p/m', 'namespace'],
  ])('of %j, %s is chosen', (tree, path, form) => {
    expect(open(tree).locate('m')).toMatchObject({ path, form, name: 'm' });
  });

  test('a name with a slash or nothing in it finds nothing', () => {
    const { finder } = open(['/p/a/b.py']).project();
    for (const nameParts of [['a/b'], [''], ['a', ''], ['..'], []]) {
      expect(finder.resolveImport(finder.moduleAt('/p/main.py'), { leadingDots: 0, nameParts })).toBeUndefined();
    }
  });
});

describe('the order of the search', () => {
  test('typings, the root, extra paths, src, the standard library, site-packages', () => {
    const order = ['/p/typings/types.pyi', '/p/types.py', '/p/lib/types.py', '/p/src/types.py', '/ts/stdlib/types.pyi'];
    const { disk, workspace, resolve } = installed([...order, '@/types.py'], {
      '/p/pyrightconfig.json': '{"extraPaths": ["lib"]}',
    });
    for (const path of [...order, `${SITE}/types.py`]) {
      expect(resolve('types')).toBe(path);
      disk.remove(path);
      workspace.filesChanged([path]);
    }
  });

  test('a copy in the workspace hides the installed package, from other libraries too', () => {
    const { resolve } = installed(['/p/k/__init__.py', '/p/k/a.py', '@/k/__init__.py', '@/k/a.py', '@/plugin.py']);
    expect(resolve('k.a')).toBe('/p/k/a.py');
    expect(resolve('k.a', `${SITE}/plugin.py`)).toBe('/p/k/a.py');
    expect(resolve('.a', `${SITE}/k/__init__.py`)).toBe(`${SITE}/k/a.py`);
  });

  test("the project's types.py does not change what libraries mean by it", () => {
    const { resolve, project } = installed(['/p/types.py', '@/lib.py']);
    expect(resolve('types', `${SITE}/lib.py`)).toBe('/ts/stdlib/types.pyi');
    expect(resolve('types', '/ts/stdlib/builtins.pyi')).toBe('/ts/stdlib/types.pyi');
    expect(project().finder.standardModule('types')?.origin).toBe('stdlib');
  });

  test('a bare folder hides no real package', () => {
    const { resolve } = installed(['/p/redis/notes.py', '/p/os/path.py', '@/redis/__init__.py']);
    expect(resolve('redis')).toBe(`${SITE}/redis/__init__.py`);
    expect(resolve('os.path')).toBe('/ts/stdlib/os/path.pyi');
  });

  test('src is no import root when it is a package', () => {
    const { resolve, locate } = open(['/p/src/__init__.py', '/p/src/a.py']);
    expect(resolve('a')).toBeUndefined();
    expect(locate('src.a')?.name).toBe('src.a');
  });
});

describe('the standard library', () => {
  test.each([
    ['3.10', [false, true, false]],
    ['3.11', [true, true, true]],
    ['3.12', [true, false, true]],
  ])('has the modules of Python %s', (version, expected) => {
    const { resolve, project } = installed(['/usr/lib/python3.12/tomllib.py'], {
      '/p/pyrightconfig.json': `{"pythonVersion": "${version}"}`,
    });
    expect(['tomllib', 'imp', 'asyncio.taskgroups'].map((name) => resolve(name) !== undefined)).toEqual(expected);
    const { finder } = project();
    expect(finder.resolveSubmodule(finder.standardModule('asyncio')!, 'taskgroups') !== undefined).toBe(expected[2]);
    expect(finder.standardModule('tomllib')).toBeDefined();
  });

  test("a module that typeshed lacks comes from the interpreter's sources", () => {
    const { resolve } = installed([
      '/usr/lib/python3.12/asyncio/__init__.py',
      '/usr/lib/python3.12/asyncio/extra.py',
      '/usr/lib/python3.12/types/hidden.py',
    ]);
    expect(resolve('types.hidden')).toBe('/usr/lib/python3.12/types/hidden.py');
    expect(resolve('asyncio')).toBe('/ts/stdlib/asyncio/__init__.pyi');
    expect(resolve('asyncio.extra')).toBe('/usr/lib/python3.12/asyncio/extra.py');
  });
});

describe('stubs', () => {
  test("typeshed's serve a package that has no types or is not installed", () => {
    expect(open([]).locate('yaml.nodes')).toMatchObject({ name: 'yaml.nodes', origin: 'bundledStubs' });
    const { resolve } = installed(['@/yaml/__init__.py', '@/yaml/nodes.py', '@/yaml/extra.py', '@/six.py']);
    expect(resolve('yaml')).toBe('/ts/stubs/PyYAML/yaml/__init__.pyi');
    expect(resolve('yaml.nodes')).toBe('/ts/stubs/PyYAML/yaml/nodes.pyi');
    expect(resolve('yaml.extra')).toBe(`${SITE}/yaml/extra.py`);
    expect(resolve('six.moves')).toBe('/ts/stubs/six/six/moves.pyi');
  });

  test('py.typed wins over typeshed, and covers submodules', () => {
    const { locate } = installed(['@/yaml/__init__.py', '@/yaml/py.typed', '@/yaml/sub/deep.py']);
    expect(locate('yaml.sub.deep')).toMatchObject({ origin: 'installed', isPyTyped: true, name: 'yaml.sub.deep' });
    expect(locate('yaml.nodes')).toBeUndefined();
  });

  test('a stub package speaks for the whole library', () => {
    const { locate } = installed([
      '@/k/__init__.py',
      '@/k/py.typed',
      '@/k/b.py',
      '@/k-stubs/__init__.pyi',
      '@/k-stubs/a.pyi',
    ]);
    expect(locate('k.a')).toMatchObject({ path: `${SITE}/k-stubs/a.pyi`, name: 'k.a' });
    expect(locate('k.b')).toBeUndefined();
  });

  test.each([[['@/k-stubs/__init__.pyi']], [[]]])('partial stubs are laid over the library (with %j)', (more) => {
    const { resolve, locate, project } = installed(
      ['@/k/__init__.py', '@/k/a.py', '@/k/b.py', '@/k-stubs/a.pyi', ...more],
      {
        '@/k-stubs/py.typed': 'partial\r\n',
      },
    );
    expect([resolve('k.a'), resolve('k.b')]).toEqual([`${SITE}/k-stubs/a.pyi`, `${SITE}/k/b.py`]);
    expect(resolve('.b', `${SITE}/k-stubs/a.pyi`)).toBe(`${SITE}/k/b.py`);
    expect(resolve('.a', `${SITE}/k/b.py`)).toBe(`${SITE}/k-stubs/a.pyi`);
    expect(resolve('.', `${SITE}/k-stubs/a.pyi`)).toBe(resolve('k'));
    expect(project().finder.resolveSubmodule(locate('k')!, 'b')?.path).toBe(`${SITE}/k/b.py`);
  });

  test('the source behind a stub', () => {
    const { locate, project } = installed([
      '@/yaml/__init__.py',
      '@/yaml/nodes.py',
      '@/typing_extensions.py',
      '/p/os.py',
      '/p/m.py',
      '/p/m.pyi',
      '/p/n.pyi',
      '/p/n.abi3.so',
    ]);
    const { finder } = project();
    const sourceOf = (name: string) => finder.sourceOf(locate(name)!)?.path;
    expect(['yaml.nodes', 'typing_extensions', 'm', 'n', 'six'].map(sourceOf)).toEqual([
      `${SITE}/yaml/nodes.py`,
      `${SITE}/typing_extensions.py`,
      '/p/m.py',
      undefined,
      undefined,
    ]);
    expect(finder.sourceOf(finder.standardModule('os')!)?.path).toBe('/usr/lib/python3.12/os.py');
    expect(finder.implementationOf(locate('n')!)?.form).toBe('native');
  });
});

describe('namespace packages', () => {
  test('nest', () => {
    const { locate, project } = open(['/p/acme/services/mailer/__init__.py']);
    const services = locate('acme.services')!;
    expect(services).toMatchObject({ path: '/p/acme/services', form: 'namespace', isPackage: true });
    expect(project().finder.resolveSubmodule(services, 'mailer')?.name).toBe('acme.services.mailer');
  });

  test('span the project, site-packages and typeshed', () => {
    const { resolve, locate, project } = installed([
      '/p/google/mine.py',
      '@/google/cloud/db.py',
      '@/google/protobuf/__init__.py',
    ]);
    expect(resolve('google.cloud.db')).toBe(`${SITE}/google/cloud/db.py`);
    expect(resolve('google.protobuf')).toBe('/ts/stubs/protobuf/google/protobuf/__init__.pyi');
    expect(resolve('.cloud.db', '/p/google/mine.py')).toBe(`${SITE}/google/cloud/db.py`);
    expect(project().finder.submoduleNames(locate('google')!)).toEqual(['cloud', 'mine', 'protobuf']);
  });
});

describe('relative imports', () => {
  const { resolve } = open(['/p/a/__init__.py', '/p/a/x.py', '/p/a/b/y.py', '/p/src/o/__init__.py', '/p/top.py']);
  test.each([
    ['.', '/p/a/x.py', '/p/a/__init__.py'],
    ['.x', '/p/a/__init__.py', '/p/a/x.py'],
    ['.', '/p/a/b/y.py', '/p/a/b'],
    ['..x', '/p/a/b/y.py', '/p/a/x.py'],
    ['.b.y', '/p/a/x.py', '/p/a/b/y.py'],
    ['.top', '/p/main.py', '/p/top.py'],
    ['.os', '/p/main.py', undefined],
    ['.......x', '/p/a/x.py', undefined],
    ['.top', 'untitled:1', undefined],
  ])('%s from %s', (name, from, path) => expect(resolve(name, from)).toBe(path));

  test('`from . import sibling` works in a folder that is no package', () => {
    const { locate, project } = open(['/p/a.py', '/p/b.py']);
    expect(project().finder.resolveSubmodule(locate('.', '/p/a.py')!, 'b')?.path).toBe('/p/b.py');
  });
});

describe("a script's neighbours", () => {
  test('are searched last, up to the root', () => {
    const { resolve } = open(['/p/tests/unit/t.py', '/p/tests/boats.py', '/p/tests/unit/types.py', '/outside.py']);
    expect(resolve('boats', '/p/tests/unit/t.py')).toBe('/p/tests/boats.py');
    expect(resolve('types', '/p/tests/unit/t.py')).toBe('/ts/stdlib/types.pyi');
    expect(resolve('outside', '/p/tests/unit/t.py')).toBeUndefined();
    expect(resolve('boats')).toBeUndefined();
  });

  test('beat a bare folder at the root', () => {
    expect(open(['/p/config/app.ini', '/p/tools/config.py']).resolve('config', '/p/tools/run.py')).toBe(
      '/p/tools/config.py',
    );
  });

  test('a workspace folder that is itself a package can be imported by its name', () => {
    expect(open(['/p/__init__.py', '/p/a.py']).resolve('p.a')).toBe('/p/a.py');
  });
});

describe('editable installs', () => {
  test('.pth files add their folders and their code is ignored', () => {
    const { locate } = installed(['/lib/a.py', '/p/inner/b.py', '@/vendored/c.py'], {
      '@/x.pth': '\ufeff# note\r\n/lib\r\nimport os; os.system("x")\r\n/gone\r\n/p/inner\r\nvendored',
    });
    expect(['a', 'b', 'c'].map((name) => locate(name)?.origin)).toEqual(['installed', 'project', 'installed']);
    expect(locate('b')?.name).toBe('b');
  });

  test("setuptools' hook maps single names", () => {
    const { locate, resolve, project } = installed(
      ["/w/it's/impl/__init__.py", "/w/it's/impl/a.py", "/w/it's/setup.py", '/w/one.py', '/w/acme/pay/__init__.py'],
      {
        '@/__editable__.k-1.pth': 'import __editable___k_1_finder; __editable___k_1_finder.install()',
        '@/__editable___k_1_finder.py': `MAPPING: dict[str, str] = {'k': "/w/it's/impl", 'one': '/w/one', 'acme.pay': '/w/acme/pay'}\nNAMESPACES: dict[str, list[str]] = {'acme': []}\n`,
      },
    );
    expect(locate('k.a')).toMatchObject({ path: "/w/it's/impl/a.py", name: 'k.a' });
    expect(locate('one')).toMatchObject({ path: '/w/one.py', name: 'one' });
    expect(resolve('setup')).toBeUndefined();
    expect(locate('acme')).toMatchObject({ form: 'namespace', name: 'acme' });
    expect(project().finder.resolveSubmodule(locate('acme')!, 'pay')?.name).toBe('acme.pay');
  });

  test('so does the hook of Hatch and PDM', () => {
    const { resolve } = installed(['/w/k/__init__.py'], {
      '@/_k.pth': 'import _editable_impl_k',
      '@/_editable_impl_k.py': "F.install()\nF.map_module('k', '/w/k/__init__.py')",
    });
    expect(resolve('k')).toBe('/w/k/__init__.py');
  });
});

test.each([
  ['/p/src/k/a.py', 'k.a'],
  ['/p/tests/test_a.py', 'tests.test_a'],
  ['/p/my-tools/run.py', 'run'],
  ['/p/my-tools/pkg/__init__.py', 'pkg'],
  ['/p/manage', 'manage'],
  ['/ts/stdlib/os/path.pyi', 'os.path'],
  ['untitled:Untitled-1', '__main__'],
])('the module at %s is %s', (path, name) => {
  expect(open(['/p/src/k/a.py', '/p/my-tools/pkg/__init__.py']).project().finder.moduleAt(path).name).toBe(name);
});

test('importable names', () => {
  const { finder } = installed([
    '/p/k/__init__.py',
    '/p/k/a.py',
    '/p/k/a.pyi',
    '/p/k/b/x.py',
    '/p/k/__pycache__/',
    '/p/k/no-name.py',
    '/p/t/near.py',
    '@/z-stubs/__init__.pyi',
    '@/z-1.dist-info/',
  ]).project();
  const names = (name: string) => finder.importableNames(finder.moduleAt('/p/t/x.py'), descriptorOf(name));
  expect(names('k')).toEqual(['a', 'b']);
  expect(names('.')).toEqual(['near']);
  expect(names('')).toEqual([
    'asyncio',
    'builtins',
    'k',
    'near',
    'os',
    't',
    'tomllib',
    'types',
    'typing_extensions',
    'z',
  ]);
});

test('the places tried for a missing import', () => {
  const { finder } = installed([]).project();
  const attempts = finder.placesTried(finder.moduleAt('/p/t/x.py'), descriptorOf('gone'));
  expect(attempts.map(({ folder }) => folder)).toEqual([
    '/p',
    '/ts/stdlib',
    '/usr/lib/python3.12',
    SITE,
    '/ts/stubs',
    '/p/t',
  ]);
});
