// `typewell env` on environments really made by venv, pip, uv, Poetry, Pipenv and meson-python, judged by their own interpreters.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';

const typewell = fileURLToPath(new URL('../bin/typewell.js', import.meta.url));
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'typewell-environments-')));
const tools = join(scratch, 'tools/bin');
const env = {
  ...process.env,
  VIRTUAL_ENV: undefined,
  CONDA_PREFIX: undefined,
  PYTHONPATH: undefined,
  POETRY_CACHE_DIR: join(scratch, 'poetry'),
  WORKON_HOME: join(scratch, 'pipenv'),
  UV_CACHE_DIR: join(scratch, 'uv cache é'),
  UV_PYTHON: join(tools, 'python'),
};

function run(cwd: string, program: string, ...args: string[]) {
  return execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' }).trim();
}

function folderWith(name: string, files: Record<string, string>) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(scratch, name, path)), { recursive: true });
    writeFileSync(join(scratch, name, path), text);
  }
  return join(scratch, name);
}

function manifest(name: string, rest = '') {
  return `[project]\nname = "${name}"\nversion = "1"\nrequires-python = ">=3.9"\n${rest}\n`;
}

function backend(module: string, ...requirements: string[]) {
  return `[build-system]\nrequires = ${JSON.stringify(requirements)}\nbuild-backend = "${module}"\n`;
}

const typewellEnv = (cwd: string, ...args: string[]) =>
  spawnSync(process.execPath, [typewell, 'env', ...args], { cwd, env, encoding: 'utf8' });
const report = (cwd: string, ...args: string[]) => JSON.parse(typewellEnv(cwd, '--json', ...args).stdout);
const CHECK = ['check', '--output-format', 'concise'];
const check = (cwd: string) => spawnSync(process.execPath, [typewell, ...CHECK], { cwd, env, encoding: 'utf8' });
const fileOf = (python: string, name: string) =>
  run(scratch, python, '-I', '-c', `import ${name}; print(${name}.__file__)`);

beforeAll(() => {
  run(scratch, 'python3', '-m', 'venv', 'tools');
  run(scratch, join(tools, 'pip'), 'install', '--quiet', 'uv==0.14.0');
  run(
    scratch,
    join(tools, 'uv'),
    'pip',
    'install',
    '--quiet',
    'poetry==2.5.4',
    'pipenv==2026.14.2',
    'nbformat==5.11.1',
  );
});
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

describe('a .venv that is not activated, filled by pip', () => {
  const setuptools = backend('setuptools.build_meta', 'setuptools');
  const app = join(scratch, 'app');
  const python = join(app, '.venv/bin/python');

  beforeAll(() => {
    folderWith('app', { 'pyproject.toml': manifest('app'), 'tests/test_a.py': '' });
    const editables = [
      folderWith('src layout', { 'pyproject.toml': manifest('laid', setuptools), 'src/laid/__init__.py': '' }),
      folderWith('hooké', {
        'pyproject.toml': manifest(
          'hooked',
          `${setuptools}[tool.setuptools.package-dir]\nhooked = "lib"\n"acme.pay" = "pay"`,
        ),
        'lib/__init__.py': '',
        'lib/inner.py': '',
        'pay/__init__.py': '',
        'stray.py': '',
      }),
      folderWith('exact', {
        'pyproject.toml': manifest(
          'exact',
          `${backend('hatchling.build', 'hatchling', 'editables')}[tool.hatch.build]\ndev-mode-exact = true`,
        ),
        'exact/__init__.py': '',
      }),
    ];
    run(app, 'python3', '-m', 'venv', '--without-pip', '.venv');
    const packages = ['six', 'idna', 'toml', 'types-toml', ...editables.flatMap((folder) => ['-e', folder])];
    run(app, join(tools, 'pip'), '--python', python, 'install', '--quiet', ...packages);
  });

  test('is found from a subfolder, with its version', () => {
    const version = run(app, python, '-c', 'import sys; print("%d.%d" % sys.version_info[:2])');
    expect(report(join(app, 'tests'))).toMatchObject({
      root: app,
      pythonVersion: version,
      environment: { prefix: join(app, '.venv') },
    });
  });

  test.each(['idna', 'laid', 'hooked.inner', 'acme.pay', 'exact'])('%s is the file that Python imports', (name) => {
    expect(report(app, name).module).toMatchObject({ name, path: fileOf(python, name) });
  });

  test.each([
    ['six', 'typeshed/stubs/six'],
    ['toml', 'toml-stubs'],
    ['json', 'typeshed/stdlib'],
  ])('%s has stubs in %s, and its source behind them', (name, place) => {
    const { module, source } = report(app, name);
    expect(module.path).toContain(place);
    expect(realpathSync(source)).toBe(realpathSync(fileOf(python, name)));
  });

  test('a file beside a mapped package is not found, and the places tried are shown', () => {
    const { status, stdout } = typewellEnv(app, 'stray');
    expect(status).toBe(1);
    expect(stdout).toMatch(/absent .*site-packages\/stray\n[\s\S]*stray was not found/);
  });
});

test('the members of a uv workspace share its environment, even when it is opened through a link', () => {
  const hatchling = backend('hatchling.build', 'hatchling');
  const root = folderWith('uv', {
    'pyproject.toml': '[tool.uv.workspace]\nmembers = ["packages/*"]\n[tool.pyright]\n',
    'packages/api/pyproject.toml': manifest('api', hatchling),
    'packages/api/src/api/__init__.py': '',
    'packages/core/pyproject.toml': manifest('core', hatchling),
    'packages/core/src/core/__init__.py': '',
  });
  run(root, join(tools, 'uv'), 'sync', '--quiet', '--all-packages');
  const path = fileOf(join(root, '.venv/bin/python'), 'core');
  expect(report(join(root, 'packages/api'), 'core').module).toMatchObject({ path, origin: 'project' });
  symlinkSync(root, join(scratch, 'link'));
  expect(report(scratch, 'core', '--from', 'link/packages/api').module.path).toBe(
    path.replace(root, join(scratch, 'link')),
  );
});

test('a member that is a repository of its own is still in its uv workspace', () => {
  const root = folderWith('uv repositories', {
    'pyproject.toml': '[tool.uv.workspace]\nmembers = ["libs/*"]\n',
    'libs/api/pyproject.toml': manifest('api', 'dependencies = ["idna"]'),
  });
  const member = join(root, 'libs/api');
  run(member, 'git', 'init', '--quiet');
  run(member, join(tools, 'uv'), 'sync', '--quiet');
  expect(report(member, 'idna').module.path).toBe(fileOf(join(root, '.venv/bin/python'), 'idna'));
});

test("uv run --with keeps the project's packages, and adds its own", () => {
  const root = folderWith('layered', {
    'pyproject.toml': manifest('layered', 'dependencies = ["idna"]'),
    'main.py': 'import idna, iniconfig\nn: int = idna.encode("a")\n',
  });
  const under = (...flags: string[]) =>
    spawnSync(join(tools, 'uv'), ['run', '--quiet', ...flags, process.execPath, typewell, ...CHECK], {
      cwd: root,
      env,
      encoding: 'utf8',
    }).stdout;
  expect(under()).toMatch(/^main.py:1:14: .* run "uv add iniconfig".*\nmain.py:2:.*"bytes"/);
  expect(under('--with', 'iniconfig')).toMatch(/^main.py:2:.*"bytes".*\n1 error/);
});

test("a script gets uv's environment for it once the advice is followed", () => {
  const root = folderWith('scripted', {
    'pyproject.toml': manifest('scripted'),
    'tools/Fetch é.py': '# /// script\n# dependencies = ["idna"]\n# ///\nimport idna\n',
    'main.py': 'import idna\n',
  });
  run(root, join(tools, 'uv'), 'sync', '--quiet');
  const [, command] = /^tools.*; run "(uv sync --script .*)"/m.exec(check(root).stdout);
  run(root, 'sh', '-c', `"${tools}"/${command} --quiet`);
  expect(check(root).stdout).toMatch(/^main.py:1:8: .*\n1 error in 2 files/);
});

test("meson-python's editable install gives the files that Python imports", () => {
  const source = folderWith('meson', {
    'pyproject.toml': manifest('built', backend('mesonpy', 'meson-python')),
    'meson.build': `project('built')
py = import('python').find_installation()
py.install_sources('lib/__init__.py', 'lib/plain.py', subdir: 'built')
configure_file(input: 'made.in', output: 'made.py', copy: true, install_dir: py.get_install_dir() / 'built')`,
    'lib/__init__.py': '',
    'lib/plain.py': '',
    'made.in': '',
  });
  const app = folderWith('meson app', { 'pyproject.toml': manifest('app') });
  const script =
    'uv venv -q && unset UV_PYTHON && . .venv/bin/activate && uv pip install -q meson-python==0.22.1 ninja==1.13.2 && uv pip install -q --no-build-isolation -e "$1"';
  run(app, 'sh', '-c', `PATH="$2:$PATH"; ${script}`, 'sh', source, tools);
  for (const name of ['built.plain', 'built.made'])
    expect(report(app, name).module.path).toBe(fileOf(join(app, '.venv/bin/python'), name));
});

test('a notebook that nbformat saved is checked by cell and line', () => {
  const root = folderWith('notebook', {
    'shop.py': 'price = 1.5\n',
    'save.txt': String.raw`from nbformat.v4 import *
import nbformat
output = new_output("stream", text="n: int = ''")
cells = [
    new_markdown_cell("# Café"),
    new_code_cell("%matplotlib inline\nimport asyncio, shop\nfiles = !ls\nawait asyncio.sleep(0)", outputs=[output]),
    new_raw_cell("not Python"),
    new_code_cell("%%bash\nfor f in *; do :; done"),
    new_code_cell("display(files, get_ipython())\nn: str = shop.price"),
]
nbformat.write(new_notebook(cells=cells), "sales.ipynb")
nbformat.write(new_notebook(cells=cells), "old.ipynb", version=3)`,
  });
  run(root, join(tools, 'python'), 'save.txt');
  expect(check(root).stdout).toMatch(/^old.ipynb:1:1: .*nbformat 3.*\nsales.ipynb:cell 5:2:10: .*"float".*\n2 errors/);
});

test("Poetry's environment is found outside the project", () => {
  const root = folderWith('poetry app', { 'pyproject.toml': manifest('My_App') });
  run(root, join(tools, 'poetry'), 'install', '--no-root');
  expect(report(root).environment.prefix).toBe(run(root, join(tools, 'poetry'), 'env', 'info', '--path'));
});

test("so is Pipenv's", () => {
  const root = folderWith('Pipenv app', { Pipfile: '[packages]\n' });
  run(root, join(tools, 'pipenv'), '--python', join(tools, 'python'));
  expect(report(root).environment.prefix).toBe(run(root, join(tools, 'pipenv'), '--venv'));
});

test('a wrapper that the user names is asked, and none of the code around it runs', () => {
  const marker = join(scratch, 'ran');
  const code = `open(${JSON.stringify(marker)}, "w")`;
  const root = folderWith('guarded', { 'json.py': code, 'site.py': code, 'sitecustomize.py': code });
  const wrapper = join(scratch, 'wrapper');
  writeFileSync(wrapper, `#!/bin/sh\nPYTHONPATH="${root}" exec python3 "$@"`, { mode: 0o755 });
  writeFileSync(join(root, 'python'), `#!/bin/sh\n: > "${marker}"`, { mode: 0o755 });
  expect(report(root, '--python', wrapper).environment.prefix).toBe(
    run(scratch, 'python3', '-c', 'import sys; print(sys.base_prefix)'),
  );
  expect(typewellEnv(root, '--python', './python')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('never started'),
  });
  expect(existsSync(marker)).toBe(false);
});

test('a mistake in the settings is one line with its file and key', () => {
  const root = folderWith('mistaken', { 'pyproject.toml': '[tool.typewell]\npythonVersion = 3.10\n' });
  expect(typewellEnv(root)).toMatchObject({
    status: 1,
    stderr: `typewell: ${root}/pyproject.toml:2: tool.typewell.pythonVersion: must be in quotes, such as "3.12"\n`,
  });
});
