// The layouts are those that the tools write, as e2e/environments.test.ts shows with the tools themselves.
import { describe, expect, test } from 'vitest';
import { installAdvice } from '../../src/python/workspace/install-advice.js';
import { zipOf } from '../browser/wheels.js';
import { conda, empty, installation, open, SITE, venv } from './tree.js';

const withVariables = (variables) => ({ host: { variables } });
const prefixOf = (tree, variables = {}, path = '/p') =>
  open(tree, withVariables(variables)).project(path).environment?.prefix;

test("uv's layers add their packages, and what their own .pth files add", () => {
  const layer = (path) => `site.addsitedir(__import__("os").fsdecode(b"${path}"))`;
  const { locate } = open(
    {
      ...venv('/run'),
      '/run/lib/python3.12/site-packages/_uv.pth': `import site; ${layer('/caf\\xc3\\xa9/site-packages')}; ${layer(SITE)}`,
      '/café/site-packages/back.pth': 'import site; site.addsitedir("/run/lib/python3.12/site-packages")',
      [`${SITE}/own.pth`]: '/p/lib',
      ...empty(['/café/site-packages/both.py', `${SITE}/both.py`, `${SITE}/base.py`, '/p/lib/own.py']),
    },
    withVariables({ VIRTUAL_ENV: '/run' }),
  );
  expect(['both', 'base', 'own'].map((name) => locate(name))).toMatchObject([
    { path: '/café/site-packages/both.py', origin: 'installed' },
    { path: `${SITE}/base.py`, origin: 'installed' },
    { path: '/p/lib/own.py', origin: 'project' },
  ]);
});

test.each([
  ['members = ["libs/*"]', '/w/.venv'],
  ['members = ["libs/*"]\nexclude = ["libs/a"]', undefined],
  ['members = ["apps/*"]', undefined],
])('a repository of its own within a uv workspace with %j has the environment %s', (table, prefix) => {
  const member = empty(['/w/libs/a/pyproject.toml', '/w/libs/a/.git/']);
  const tree = { ...venv('/w/.venv'), ...member, '/w/pyproject.toml': `[tool.uv.workspace]\n${table}` };
  expect(open(tree, { folders: ['/w/libs/a'] }).project('/w/libs/a').environment?.prefix).toBe(prefix);
});

test.each([
  [{ '/p/.pdm-python': '/e/bin/python\r\n', ...venv('/p/.venv') }, '/e'],
  [{ '/p/.pdm-python': '/gone/bin/python', ...venv('/p/.venv') }, '/p/.venv'],
  [{ '/p/.venv': '../e\n' }, '/e'],
  [{ '/p/.venv': 'named', ...venv('/workon/named') }, '/workon/named'],
  [{ '/p/.pixi/envs/docs/conda-meta/': '', ...conda('/p/.pixi/envs/test', '3.13') }, '/p/.pixi/envs/test'],
  [{ ...conda('/p/.pixi/envs/build', '3.13'), ...conda('/p/.pixi/envs/default', '3.13') }, '/p/.pixi/envs/default'],
])('PDM, a .venv file and pixi (%#)', (tree, prefix) => {
  expect(prefixOf({ ...venv('/e'), ...tree }, { WORKON_HOME: '/workon' })).toBe(prefix);
});

test('a pixi project in a subfolder has its own environment', () => {
  const tree = { ...venv('/p/.venv'), '/p/a/pixi.toml': '', ...conda('/p/a/.pixi/envs/dev', '3.13') };
  expect(prefixOf(tree, {}, '/p/a/main.py')).toBe('/p/a/.pixi/envs/dev');
});

test("PDM's __pypackages__ comes before the packages of its interpreter", () => {
  const packages = empty(['/p/__pypackages__/3.11/lib/a.py', '/usr/lib/python3.11/site-packages/a.py']);
  const { resolve } = open({ ...installation('/usr', '3.11'), ...packages, '/p/.pdm-python': '/usr/bin/python3' });
  expect(resolve('a')).toBe('/p/__pypackages__/3.11/lib/a.py');
});

test("the environment of pre-commit's hook gives way to the project's", () => {
  const variables = { PRE_COMMIT: '1', VIRTUAL_ENV: '/cache/py_env-python3' };
  expect(prefixOf({ ...venv(variables.VIRTUAL_ENV), ...venv('/p/.venv') }, variables)).toBe('/p/.venv');
  expect(prefixOf(venv(variables.VIRTUAL_ENV), variables)).toBe(variables.VIRTUAL_ENV);
});

test("meson-python's plan gives the sources, and the modules that are built", () => {
  const sources = {
    '/m/lib/__init__.py': '{py_platlib}/fast/__init__.py',
    '/m/lib/plain.py': '{py_platlib}/fast/plain.py',
    '/m/build/_core.cpython-312-darwin.so': '{py_platlib}/fast/_core.cpython-312-darwin.so',
    '/m/tool.py': '{bindir}/tool.py',
  };
  const python = Object.fromEntries(Object.entries(sources).map(([path, destination]) => [path, { destination }]));
  const { resolve, project } = open({
    ...venv('/p/.venv'),
    ...empty(Object.keys(sources)),
    [`${SITE}/fast.pth`]: 'import _fast_editable_loader; _fast_editable_loader.init()',
    [`${SITE}/_fast_editable_loader.py`]: "finder = MesonpyMetaFinder(\n 'fast',\n {'fast'},\n '/m/build',\n)",
    '/m/build/meson-info/intro-install_plan.json': JSON.stringify({ python }),
  });
  expect(['fast', 'fast.plain', 'fast._core', 'tool'].map((name) => resolve(name))).toEqual([
    ...Object.keys(sources).slice(0, 3),
    undefined,
  ]);
  expect(resolve('._core', '/m/lib/plain.py')).toBe('/m/build/_core.cpython-312-darwin.so');
  expect(project().searchPaths.flatMap(({ moduleName }) => moduleName ?? [])).toEqual(['fast', 'fast._core']);
});

describe('archives', () => {
  const ARCHIVE = zipOf({ 'pkg/__init__.py': '', 'pkg/a.py': 'n = 1', 'lib/deep.py': '', '../out.py': '' });
  const EXTRA = { '/p/pyrightconfig.json': '{"extraPaths": ["v.zip", "v.zip/lib"]}' };

  test.each([
    ['/p/v.zip', EXTRA],
    [`${SITE}/v-1.egg`, { ...venv('/p/.venv'), [`${SITE}/easy-install.pth`]: './v-1.egg' }],
    ['/v.whl', {}],
    ['/p/v.pyz', { '/p/main.py': 'sys.path.insert(0, str(Path(__file__).parent / "v.pyz"))' }],
  ])('%s is imported from, as a library', (archive, tree) => {
    const { locate, resolve, workspace } = open(
      { ...tree, [archive]: ARCHIVE },
      withVariables({ PYTHONPATH: '/v.whl' }),
    );
    expect(locate('pkg.a')).toMatchObject({ path: `${archive}/pkg/a.py`, name: 'pkg.a', origin: 'installed' });
    expect(resolve('pkg', `${archive}/pkg/a.py`)).toBe(`${archive}/pkg/__init__.py`);
    expect(workspace.projectOf('/p').files.textOf(`${archive}/pkg/a.py`)).toBe('n = 1');
    expect(resolve('out')).toBeUndefined();
    expect(workspace.sourceFiles().files.filter((path) => path.startsWith(archive))).toEqual([]);
  });

  test('a folder within one may be searched, and a new archive takes effect', () => {
    const { resolve, disk, workspace } = open({ ...EXTRA, '/p/v.zip': ARCHIVE });
    expect([resolve('deep'), resolve('later')]).toEqual(['/p/v.zip/lib/deep.py', undefined]);
    disk.writeFile('/p/v.zip', zipOf({ 'later.py': '' }));
    workspace.filesChanged(['/p/v.zip']);
    expect([resolve('deep'), resolve('later')]).toEqual([undefined, '/p/v.zip/later.py']);
  });

  test('one that is damaged is named, with the cause', () => {
    const { problems } = open({ ...EXTRA, '/p/v.zip': ARCHIVE.subarray(0, 90) });
    expect(problems()).toContain('/p/v.zip: cannot be imported from: it is not a zip archive, or was cut short');
  });
});

describe('sys.path', () => {
  const resolveAfter = (code, tree = {}) =>
    open({ '/p/tools/run.py': code, '/p/lib/helper.py': '', ...tree }).resolve('helper', '/p/tools/run.py');

  test.each([
    'sys.path.insert(0, os.path.join(os.path.dirname(__file__), "..", "lib"))',
    'sys.path.append(abspath(join(dirname(__file__), os.pardir, "lib")))',
    'sys.path.insert(1, os.path.dirname(os.path.dirname(os.path.realpath(__file__))) + "/lib")',
    'sys.path.insert(0, str(pathlib.Path(__file__).resolve().parents[1] / "lib"))',
    'ROOT: Path = Path(__file__).parent.parent\nif True:\n  sys.path.insert(0, ROOT.joinpath("lib").as_posix())',
    'def main():\n  sys.path.append(os.fspath(Path(__file__).parent.with_name("lib")))',
  ])('%j is followed', (code) => {
    expect(resolveAfter(code)).toBe('/p/lib/helper.py');
  });

  test.each([
    '# sys.path.insert(0, str(Path(__file__).parents[1] / "lib"))',
    'print(__file__)\nsys.path.insert(0, "lib")',
    'here = Path(__file__).parents[1]\nhere = chosen()\nsys.path.insert(0, str(here / "lib"))',
    `a = __file__\n${'a = a + a\n'.repeat(99)}sys.path.insert(0, a${' + a'.repeat(20_000)})`,
  ])('what cannot be known is not (%#)', (code) => {
    expect(resolveAfter(code)).toBeUndefined();
  });

  const LIB = 'str(Path(__file__).parents[1] / "lib"))';

  test('insert goes before the other paths, and append after them', () => {
    expect(resolveAfter(`sys.path.insert(0, ${LIB}`, { '/p/helper.py': '' })).toBe('/p/lib/helper.py');
    expect(resolveAfter(`sys.path.append(${LIB}`, { '/p/helper.py': '' })).toBe('/p/helper.py');
  });

  test('it holds for that file alone, unless that is a conftest.py', () => {
    expect(resolveAfter('', { '/p/tools/other.py': `sys.path.insert(0, ${LIB}` })).toBeUndefined();
    expect(resolveAfter('', { '/p/tools/conftest.py': `sys.path.insert(0, ${LIB}` })).toBe('/p/lib/helper.py');
  });
});

const scriptWith = (...lines) =>
  ['#!/bin/python', '# /// script', ...lines.map((line) => `# ${line}`), '# ///', ''].join('\n');

describe('a script with metadata', () => {
  const SCRIPT = '/srv/typewell-x/app/My Script_é.v2.py';

  test.each([
    ['>=3.13', 313],
    ['>=3.8', 311],
    ['==3.9.*', 309],
    ['~=3.9', 311],
    ['~=3.9.2', 309],
    ['>=3.8, <3.11', 310],
    ['<3.11.4', 311],
    ['new', 311],
  ])('that requires %s is analysed for %i in a project of 3.11', (range, version) => {
    const script = scriptWith(`requires-python = "${range}"`).replaceAll('\n', '\r\n');
    const { project } = open({ ...venv('/p/.venv', '3.11'), '/p/s.py': script });
    expect(project('/p/s.py').target.version).toBe(version);
    expect(project('/p/s.py') === project()).toBe(version === 311);
  });

  test('follows edits of its metadata', () => {
    const { project, workspace } = open({ ...venv('/p/.venv', '3.11'), '/p/s.py': '' });
    const versions = ['', scriptWith('requires-python = ">=3.13"'), scriptWith('requires-python = ">=3.12"'), ''].map(
      (text) => {
        workspace.setDocument('/p/s.py', text);
        return project('/p/s.py').target.version;
      },
    );
    expect(versions).toEqual([311, 313, 312, 311]);
  });

  test('uses the environment that uv makes for it, from when that is there', () => {
    const prefix = '/home/.cache/uv/environments-v2/my-script-v2-bbd7e5dd8f616595';
    const { project, disk, workspace } = open(
      { [SCRIPT]: scriptWith() },
      { folders: ['/srv'], ...withVariables({ HOME: '/home' }) },
    );
    expect(project(SCRIPT).environment).toBeUndefined();
    disk.writeFile(`${prefix}/pyvenv.cfg`, 'version_info = 3.10.2');
    expect(workspace.refresh()).toBe(true);
    expect(project(SCRIPT)).toMatchObject({ environment: { prefix }, target: { version: 310 } });
    expect(project('/srv/typewell-x/app/other.py').environment).toBeUndefined();
  });
});

describe('advice on what to install', () => {
  const MANIFEST = {
    '/p/pyproject.toml': `[project]
dependencies = ["Python-DotEnv>=1"]
optional-dependencies = { web = ["flask[async]", "PyYAML"] }
[dependency-groups]
test = ["pytest", { include-group = "x" }]`,
  };
  const HEDGE = 'if it comes from a package of that name, run';
  const script = { '/p/my tool.py': scriptWith('dependencies = ["rich<14"]'), '/p/uv.lock': '' };

  test.each([
    [{}, 'flask.json', `${HEDGE} "pip install flask"`],
    [venv('/p/.venv', '3.12', 'uv = 0.9.0'), 'flask', `${HEDGE} "uv pip install flask"`],
    [conda('/p/.conda', '3.12'), 'constructor', `${HEDGE} "conda install constructor"`],
    [{ '/p/pixi.toml': '' }, 'flask', `${HEDGE} "pixi add flask"`],
    [MANIFEST, 'dotenv', 'run "pip install Python-DotEnv"'],
    [{ ...MANIFEST, '/p/uv.lock': '' }, 'dotenv', 'run "uv sync"'],
    [{ ...MANIFEST, '/p/uv.lock': '' }, 'flask', 'run "uv sync --extra web"'],
    [{ ...MANIFEST, '/p/poetry.lock': '' }, 'pytest', 'run "poetry install --with test"'],
    [{ ...MANIFEST, '/p/pdm.lock': '' }, 'other', `${HEDGE} "pdm add other"`],
    [script, 'rich', `run "uv sync --script 'my tool.py'"`],
    [script, 'other', `${HEDGE} "uv add --script 'my tool.py' other"`],
    [{}, 'imp', undefined],
    [{ '/p/own/__init__.py': '' }, 'own.absent', undefined],
    [{}, 'yaml.nodes', 'run "pip install PyYAML"', 'reportMissingModuleSource'],
    [{}, 'plain', 'if it has a package of stubs, run "pip install plain-stubs"', 'reportMissingTypeStubs'],
  ])('case %#', (tree, name, advice, rule = 'reportMissingImports') => {
    const project = open(tree).project();
    expect(installAdvice(project, project.finder.moduleAt('/p/my tool.py'), rule, name)).toBe(advice);
  });
});
