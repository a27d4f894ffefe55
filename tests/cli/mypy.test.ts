// mypy's settings, read unasked and written out by `init`.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { diagnosticsOf } from '../../src/python/check/diagnostics.js';
import { describeProblem } from '../../src/python/modules/problem.js';
import { moduleAt } from '../../src/python/program/engine.js';
import { workspaceWith } from '../check/project.js';
import { folderWith, typewell } from './run.js';

vi.setConfig({ testTimeout: 60_000 });

const WRONG = 'n: int = ""\n';

function errorsIn(files: Record<string, string>): string[] {
  const workspace = workspaceWith(files);
  expect(workspace.projectOf('/project').problems).toEqual([]);
  return workspace.sourceFiles().files.flatMap((path) => {
    const { engine, settings } = workspace.projectOf(path);
    const errors = diagnosticsOf(engine, moduleAt(engine, path), settings).filter(
      ({ severity }) => severity === 'error',
    );
    return errors.map(({ rule }) => `${path.slice('/project/'.length)} ${rule}`);
  });
}

const SOURCES = { 'a.py': 'import nowhere\ndef f(a): ...\n', 'gen/b.py': WRONG };
const INI = '[mypy]\nstrict = True\nignore_missing_imports: yes\nexclude = gen\n';

test.each([
  ['pyproject.toml', '[tool.mypy]\nstrict = true\nignore_missing_imports = true\nexclude = ["gen"]'],
  ['mypy.ini', INI],
  ['.mypy.ini', `\ufeff# Ours\r\n${INI.replaceAll('\n', '\r\n')}`],
  ['setup.cfg', `[metadata]\nname = shop\nkeywords =\n  [a]\n${INI}`],
])('%s is read unasked', (name, text) => {
  expect(errorsIn({ ...SOURCES, [name]: text })).toEqual([
    'a.py reportMissingReturnType',
    'a.py reportMissingParameterType',
  ]);
});

test('a generated module of a package is checked, though Git ignores it', () => {
  const ignored = { 'shop/_version.py': WRONG, 'build/shop/__init__.py': WRONG, 'scratch.py': WRONG };
  const files = { '.gitignore': '_version.py\nbuild/\nscratch.py', 'shop/__init__.py': '', ...ignored };
  expect(errorsIn({ ...files, 'mypy.ini': '[mypy]' })).toEqual(['shop/_version.py reportAssignmentType']);
  expect(errorsIn({ ...files, 'mypy.ini': '[mypy]\nexclude_gitignore = True' })).toEqual([]);
});

test("our settings and Pyright's win, from however far out", () => {
  expect(
    errorsIn({ 'pyrightconfig.json': '{}', 'm/mypy.ini': '[mypy]\nignore_errors = True', 'm/a.py': WRONG }),
  ).toHaveLength(1);
});

test.each([
  ['', 'def f():\n    len()', []],
  ['', `"""Old."""\n# mypy: allow-untyped-defs, ignore-errors\n${WRONG}`, []],
  ['', `# mypy: ignore-errors=False\n${WRONG}`, ['reportAssignmentType']],
  ['check_untyped_defs = True', 'def f():\n    len()', ['reportCallIssue']],
  ['strict = True\nallow_untyped_defs = True', 'def f(a): ...', []],
  ['disallow_incomplete_defs = True', 'def f(a): ...\ndef g(a) -> None: ...', ['reportMissingParameterType']],
  ['disallow_untyped_defs = True', 'class A:\n    def __init__(self, a: int): ...', []],
  ['disallow_any_generics = True', 'a: list', ['reportMissingTypeArgument']],
  ['no_strict_optional = True', 'def f(a: str | None) -> None:\n    a.upper()', []],
  ['', 'if input(): a = 1\nprint(a)', []],
  ['enable_error_code = possibly-undefined', 'if input(): a = 1\nprint(a)', ['reportPossiblyUnboundVariable']],
  ['disable_error_code = assignment,\n  import', `import nowhere\n${WRONG}len()`, ['reportCallIssue']],
  ['python_version = 3.10', 'import tomllib', ['reportMissingImports']],
  ['platform = win32', 'import os\nos.fork()', ['reportAttributeAccessIssue']],
  ['mypy_path = $MYPY_CONFIG_FILE_DIR/lib', 'import extra', []],
  ['', 'n: int = ""  # type: ignore[attr-defined]', ['reportAssignmentType']],
  ['', 'n: int = ""  # type: ignore[attr-defined, assignment]\nm: int = ""  # type: ignore[a-plugin]', []],
  [
    '[mypy-a_lib.*,b_lib]\nignore_missing_imports = 1',
    'import a_lib, a_lib.x, b_lib, b_lib.x',
    ['reportMissingImports'],
  ],
  [
    'ignore_missing_imports = 1\n[mypy-ours.*]\nignore_missing_imports = 0',
    'import theirs, ours.x',
    ['reportMissingImports'],
  ],
])('under %j, %j has %j', (options, python, rules) => {
  const errors = errorsIn({ 'mypy.ini': `[mypy]\n${options}`, 'a.py': python, 'lib/extra.py': '' });
  expect(errors).toEqual(rules.map((rule) => `a.py ${rule}`));
});

test.each([
  ['files = src/shop/*.py, tools', ['src/shop/a.py', 'tools/c.py']],
  ['packages = shop', ['src/shop/a.py', 'src/shop/gen/b_pb2.py']],
  ['modules = shop.a', ['src/shop/a.py']],
  ['exclude = (?x)(\n    ^tools/  # Ours\n    | _pb2\\.py$\n  )', ['src/shop/a.py']],
  ['exclude = /gen/$', ['src/shop/a.py', 'tools/c.py']],
])('%j chooses the files', (options, chosen) => {
  const files = {
    'src/shop/__init__.py': '',
    'src/shop/a.py': WRONG,
    'src/shop/gen/b_pb2.py': WRONG,
    'tools/c.py': WRONG,
  };
  expect(errorsIn({ ...files, 'mypy.ini': `[mypy]\n${options}` }).map((each) => each.split(' ')[0])).toEqual(chosen);
});

const MODULES = Object.fromEntries(
  ['__init__', 'a', 'old/b', 'old/kept/c', 'old/kept/migrations/d', 'old/kept/migrations/e'].map((name) => [
    `backend/shop/${name}.py`,
    WRONG,
  ]),
);
const override = (module: string, isIgnored: boolean) =>
  `[[tool.mypy.overrides]]\nmodule = "${module}"\nignore_errors = ${isIgnored}\n`;
const OVERRIDES = [
  override('shop.old.kept.migrations.e', false),
  override('*.migrations.*', true),
  override('shop.old.kept.*', false),
  override('shop.old.*', true),
  override('shop', true),
].join('');

test("sections for modules apply in mypy's order, whatever theirs", () => {
  expect(errorsIn({ ...MODULES, 'pyproject.toml': OVERRIDES }).map((each) => each.split(/shop\/|\.py/)[1])).toEqual([
    'a',
    'old/kept/c',
    'old/kept/migrations/e',
  ]);
});

test.each([
  ['mypy.ini', 'strict = True', ':1: not valid INI', 'fatal'],
  ['mypy.ini', '[mypy]\nstrict', ':2: not valid INI', 'fatal'],
  ['setup.cfg', '[mypy]\nfiles = a\nfiles = b', ':3: not valid INI: this key is repeated', 'fatal'],
  ['pyproject.toml', '[tool.mypy]\nstrict = True', ':2: not valid TOML', 'fatal'],
  ['mypy.ini', '[tool.mypy]\nstrict = true', ': has no [mypy] section', 'error'],
  ['mypy.ini', '[mypy]\n\nstrict = Ture', ':3: mypy.strict: must be true or false', 'error'],
  ['mypy.ini', '[mypy]\nexclude = (', ':2: mypy.exclude: "(" is not a regular expression', 'error'],
  ['mypy.ini', '[mypy]\nfiles = scr', ':2: mypy.files[0]: "scr" matches nothing', 'error'],
  ['mypy.ini', '[mypy]\n[mypy-shop*]', ':2: mypy-shop*: must name modules', 'error'],
  ['pyproject.toml', '[tool.mypy]\npython_version = 3.10', ':2: tool.mypy.python_version: must be in quotes', 'error'],
  ['mypy.ini', '[mypy]\nstict = True', ':2: mypy.stict: no such option of mypy\'s; did you mean "strict"?', 'warning'],
])('a mistake in %s (%j) is reported', (name, text, message, severity) => {
  const { problems } = workspaceWith({ [name]: text, 'a.py': '' }).projectOf('/project');
  expect(problems.map((each) => [describeProblem(each), each.severity])).toEqual([
    [expect.stringContaining(name + message), severity],
  ]);
});

describe('init', () => {
  const diagnosticsIn = async (cwd: string) =>
    JSON.parse((await typewell(['check', '--json'], { cwd })).stdout).diagnostics;

  test('changes no result, keeps every byte, and lists what has no equivalent', async () => {
    const toml =
      `\ufeff# Ours\n[tool.mypy]\nstrict   = true\nplugins = ["x"]\nexclude = 'gen\\b'\n${OVERRIDES}# End`.replaceAll(
        '\n',
        '\r\n',
      );
    const cwd = folderWith({ ...SOURCES, ...MODULES, 'pyproject.toml': toml });
    const before = await diagnosticsIn(cwd);
    expect((await typewell(['check'], { cwd })).stdout).toContain("The settings are mypy's, from pyproject.toml");
    expect(await typewell(['init'], { cwd })).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/- plugins\n.*- warn_return_any\n/s),
    });
    const after = readFileSync(join(cwd, 'pyproject.toml'), 'utf8');
    expect(after.startsWith(`${toml}\r\n\r\n[tool.typewell]\r\n`)).toBe(true);
    expect(after).not.toMatch(/[^\r]\n/);
    expect([before.length, await diagnosticsIn(cwd)]).toEqual([6, before]);
    expect((await typewell(['check'], { cwd })).stdout).not.toContain("mypy's");
  });

  test.each([{}, { 'pyrightconfig.json': '{"typeCheckingMode": "strict"}' }])('works from %j', async (settings) => {
    const cwd = folderWith({ ...SOURCES, ...settings });
    const before = await diagnosticsIn(cwd);
    expect((await typewell(['init'], { cwd })).status).toBe(0);
    expect(readFileSync(join(cwd, 'pyproject.toml'), 'utf8')).toBe('[tool.typewell]\n');
    expect(await diagnosticsIn(cwd)).toEqual(before);
  });

  test.each([
    [{ 'pyproject.toml': '[tool.typewell]' }, 'already'],
    [{ 'pyproject.toml': '[project' }, 'pyproject.toml'],
    [{ 'pyproject.toml': 'tool = { a = 1 }' }, 'pyproject.toml'],
    [{ 'pyproject.toml': '', 'mypy.ini': 'strict' }, 'mypy.ini:1'],
    [{ 'pyproject.toml': '', 'inner/mypy.ini': '[mypy]' }, 'inner/mypy.ini'],
  ])('writes nothing beside %j', async (files, cause) => {
    const cwd = folderWith(files);
    expect(await typewell(['init'], { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
    expect(readFileSync(join(cwd, 'pyproject.toml'), 'utf8')).toBe(files['pyproject.toml']);
  });
});
