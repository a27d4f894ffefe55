import { describe, expect, test } from 'vitest';
import { matchesAny } from '../../src/python/modules/settings/path-pattern.js';
import { open } from './tree.js';

const JSON_FILE = '/p/pyrightconfig.json';
const TOML_FILE = '/p/pyproject.toml';

test('[tool.typewell], over pyrightconfig.json, else [tool.pyright]', () => {
  const [own, pyright] = ['[tool.typewell]\npythonVersion = "3.9"\n', '[tool.pyright]\npythonVersion = "3.11"\n'];
  const json = { [JSON_FILE]: '{"pythonVersion": "3.10"}' };
  const trees = [{ ...json, [TOML_FILE]: own + pyright }, { ...json, [TOML_FILE]: pyright }, { [TOML_FILE]: pyright }];
  expect(trees.map((tree) => open(tree).project().target.version)).toEqual([309, 310, 311]);
});

test.each([
  ['Windows', 'win32'],
  ['darwin', 'darwin'],
  ['All', undefined],
  [undefined, 'linux'],
])('the platform %s is %s', (pythonPlatform, platform) => {
  expect(open({ [JSON_FILE]: JSON.stringify({ pythonPlatform }) }).project().target.platform).toBe(platform);
});

test.each([
  ['comments and trailing commas', '// note\n{"pythonVersion": "3.9", /* x */}'],
  ['a byte order mark and CRLF', Buffer.from('\ufeff{\r\n"pythonVersion": "3.9"\r\n}')],
  ['UTF-16', Buffer.from('\ufeff{"pythonVersion": "3.9"}', 'utf16le')],
])('a file with %s reads like a clean one', (_, content) => {
  expect(open({ [JSON_FILE]: content }).project()).toMatchObject({ target: { version: 309 }, problems: [] });
});

test.each([
  [JSON_FILE, '{\n"a": 1\n"b": 2}', ':3: not valid JSON: comma expected'],
  [JSON_FILE, '[]', ': must hold one object'],
  [JSON_FILE, '{"pythonVersion": 3.10}', ':1: pythonVersion: must be in quotes'],
  [JSON_FILE, '{"pythonVersion": "2.7"}', ':1: pythonVersion: Python 2.7 is not supported'],
  [JSON_FILE, '{"pythonPlatform": "BeOS"}', ':1: pythonPlatform: must be "Linux"'],
  [JSON_FILE, '{"include": "src"}', ':1: include: must be a list of paths, such as ["src"]'],
  [JSON_FILE, '{"extraPaths": ["gone"]}', ':1: extraPaths: /p/gone is not a folder'],
  [JSON_FILE, '{"venv": "gone"}', ':1: venv: /p/gone does not exist'],
  [JSON_FILE, '{"typeshedPath": "."}', ':1: typeshedPath: /p is not a copy of typeshed'],
  [JSON_FILE, '{"extends": "gone.json"}', ':1: extends: /p/gone.json does not exist'],
  [JSON_FILE, '{"extends": "pyrightconfig.json"}', ':1: extends: /p/pyrightconfig.json extends this file in turn'],
  [JSON_FILE, '{"executionEnvironments": [{}]}', ':1: executionEnvironments[0].root: must be given'],
  [
    TOML_FILE,
    '[tool.typewell]\npython-version = "3.9"',
    ':2: tool.typewell.python-version: no such setting; did you mean "pythonVersion"?',
  ],
  [JSON_FILE, '{"overrides": [{"reportCallIssue": false}]}', ':1: overrides[0].include: must be given'],
  [JSON_FILE, '{"overrides": [{"include": ["."], "venv": "a"}]}', ':1: overrides[0].venv: cannot differ'],
  [JSON_FILE, '{"allowMissingImports": ["a*"]}', ':1: allowMissingImports: must be a list of modules'],
  [TOML_FILE, '[tool.pyright]\ninclude = [', ':2: not valid TOML'],
  [TOML_FILE, '[project]\nrequires-python = "new"', ':2: project.requires-python: must be a range of versions'],
])('a mistake in %s (%s) is reported once', (file, text, message) => {
  expect(open({ [file]: text }).problems()).toEqual([expect.stringContaining(file + message)]);
});

test.each([
  [TOML_FILE, 'x = """\n[tool.pyright]\nstrict = 1\n"""\n[tool.a]\nstrict = 1\n[tool.pyright] # ]\nstrict = 1', 8],
  [TOML_FILE, 'dev = ["pyright"]\r\n[tool]\r\n"pyright".strict = 1', 3],
  [
    TOML_FILE,
    '[[tool.pyright.executionEnvironments]]\nroot = "."\n[[tool.pyright.executionEnvironments]]\nroot = "."\nvenv = 1',
    5,
  ],
  [TOML_FILE, '[tool.pyright]\nexecutionEnvironments = [\n{ root = "." },\n{ root = ".", reportCallIssue = 3 },\n]', 4],
  [JSON_FILE, '{\n// "strict": 1,\n"ignore": ["a/*", "strict"], /*\n*/\n"strict": 1}', 5],
])('the line of a mistake is found in %s (%j)', (file, text, line) => {
  expect(open({ [file]: text }).project().problems).toMatchObject([{ line, severity: 'error' }]);
});

test.each([
  ['pyright', ['typeCheckingMode']],
  ['typewell', ['reportCallIssue', 'typeCheckingMode']],
])('a mode in [tool.%s] leaves %j in force, over the file that it extends', (tool, keys) => {
  const tree = {
    [TOML_FILE]: `[tool.${tool}]\nextends = "b.json"\ntypeCheckingMode = "strict"`,
    '/p/b.json': '{"reportCallIssue": false}',
  };
  expect(
    open(tree)
      .project()
      .settings.checkerOptions.map(({ key }) => key),
  ).toEqual(keys);
});

test.each(['libs/*/src', '**/src'])('extraPaths may be a pattern such as %s', (pattern) => {
  const files = {
    '/p/libs/b/src/two.py': '',
    '/p/libs/b/src/one.py': '',
    '/p/libs/a/src/one.py': '',
    '/p/libs/a/src/k/three.py': '',
  };
  const { resolve, problems } = open({ ...files, [JSON_FILE]: JSON.stringify({ extraPaths: [pattern] }) });
  expect([resolve('one'), resolve('two'), resolve('three'), problems()]).toEqual([
    '/p/libs/a/src/one.py',
    '/p/libs/b/src/two.py',
    undefined,
    [],
  ]);
});

test('a mistake spoils only its own key', () => {
  expect(open({ [JSON_FILE]: '{"include": 1, "pythonVersion": "3.9"}' }).project().target.version).toBe(309);
});

test('what the checker reads is carried with its file, through extends', () => {
  const { settings } = open({
    [JSON_FILE]: '{"extends": "conf/base.toml", "reportA": "warning", "strict": ["core"]}',
    '/p/conf/base.toml': '[tool.pyright]\nreportA = true\ntypeCheckingMode = 7\nignore = ["../old"]',
  }).project();
  expect(settings.checkerOptions).toMatchObject([
    { key: 'reportA', value: 'warning', source: JSON_FILE },
    { key: 'typeCheckingMode', value: 7, source: '/p/conf/base.toml' },
  ]);
  expect(matchesAny(settings.ignore!.value, '/p/old/a.py') && matchesAny(settings.strict!.value, '/p/core/a.py')).toBe(
    true,
  );
});

test('each execution environment has its own root, paths, target and rules', () => {
  const executionEnvironments = [
    { root: 'web', pythonVersion: '3.9', extraPaths: ['lib'], reportA: false },
    { root: '.' },
  ];
  const { project, resolve } = open({
    [JSON_FILE]: JSON.stringify({ pythonVersion: '3.13', executionEnvironments }),
    '/p/web/views.py': '',
    '/p/lib/shared.py': '',
  });
  expect(project('/p/web/x/a.py')).toMatchObject({
    root: '/p/web',
    target: { version: 309 },
    settings: { checkerOptions: [{ key: 'reportA' }] },
  });
  expect(project('/p/main.py').target.version).toBe(313);
  expect([resolve('shared', '/p/web/a.py'), resolve('shared')]).toEqual(['/p/lib/shared.py', undefined]);
});

describe("the editor's settings", () => {
  test('fill in what the file leaves unset', () => {
    const { workspace, project, resolve } = open(
      { [JSON_FILE]: '{"reportA": "error"}', '/p/lib/a.py': '', '/h/b.py': '' },
      { host: { variables: { HOME: '/h' } } },
    );
    // biome-ignore lint/suspicious/noTemplateCurlyInString: VS Code's notation
    const extraPaths = ['${workspaceFolder}/lib', '~'];
    workspace.setEditorSettings({
      analysis: { extraPaths, diagnosticSeverityOverrides: { reportA: 'none', reportB: 'none' } },
    });
    expect([resolve('a'), resolve('b')]).toEqual(['/p/lib/a.py', '/h/b.py']);
    expect(project().settings.checkerOptions.map(({ value }) => value)).toEqual(['error', 'none']);
  });

  test("VS Code's defaults are no mistake", () => {
    const { workspace, problems } = open([]);
    workspace.setEditorSettings({
      defaultInterpreterPath: 'python',
      venvPath: '',
      analysis: { stubPath: 'typings', include: [], typeshedPaths: [] },
    });
    expect(problems()).toEqual([]);
  });

  test('a mistake is reported under the key that the user wrote', () => {
    const { workspace, problems } = open([]);
    workspace.setEditorSettings({ venvPath: 1, analysis: { extraPaths: 'lib' } });
    expect(problems()).toEqual([
      'editor settings: python.analysis.extraPaths: must be a list of paths, such as ["lib"]',
      'editor settings: python.venvPath: must be a string',
    ]);
  });
});
