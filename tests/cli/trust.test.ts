// Status 0 means that all that was asked for was checked, under the settings that the user wrote.
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { editorForTest, uriOf } from '../servers/editor.js';
import { SITE, toolsWith, VENV } from '../tools/harness.js';
import { folderWith, typewell } from './run.js';

vi.setConfig({ testTimeout: 60_000 });

const WRONG = 'n: int = ""\n';
const UNTYPED = { 'a.py': 'def f(a): return a\n' };
const STRICT = 'typeCheckingMode = "strict"';

async function check(files: Record<string, string> | string, args: string[] = [], within = '') {
  const cwd = join(typeof files === 'string' ? files : folderWith(files), within);
  const { status, stdout, stderr } = await typewell(['check', '--json', ...args], { cwd });
  const { diagnostics = [], ...rest } = JSON.parse(stdout || '{}');
  const places = diagnostics.map(({ path, line, severity }) => `${path}:${line} ${severity}`);
  return { status, stderr, places, messages: diagnostics.map(({ message }) => message), ...rest };
}

test("an inner project does not claim the outer one's editable files as its library", async () => {
  const cwd = folderWith({
    ...VENV,
    'pyproject.toml': '[tool.pyright]',
    'demo/pyproject.toml': '[tool.pyright]\ntypeCheckingMode = "off"\n',
    'demo/run.py': '',
    'src/app/__init__.py': WRONG,
  });
  writeFileSync(join(cwd, SITE, 'app.pth'), join(cwd, 'src'));
  expect(await check(cwd)).toMatchObject({ status: 1, places: ['src/app/__init__.py:1 error'] });
});

describe('settings are obeyed, or the run fails', () => {
  test.each([
    ['pyproject.toml', `[project]\nname = shop\n[tool.pyright]\n${STRICT}`, 2, 2, 'Not valid TOML'],
    ['pyrightconfig.json', '{\n"typeCheckingMode": "strict"\n"strict": []}', 2, 3, 'comma expected'],
    ['pyrightconfig.json', '{\n"extends": "gone.json"}', 2, 2, 'does not exist'],
    ['pyproject.toml', '[tool.pyright]\n\ntypeCheckingMode = "Strict"', 1, 3, 'must be "off"'],
    ['pyproject.toml', '[tool.pyright]\nstrict = true', 1, 2, 'must be a list'],
    ['pyproject.toml', '[tool.pyright]\nreportReturnType = "eror"', 1, 2, 'must be true, false'],
    ['pyproject.toml', '[tool.pyright]\ninclude = [\n  "a.py",\n  "test",\n]', 1, 4, '"test" matches nothing'],
    ['pyproject.toml', '[tool.pyright]\nstrict = ["scr"]', 1, 2, '"scr" matches nothing'],
    ['pyrightconfig.json', '{"include": ["**/*_test.py"]}', 1, 1, '"**/*_test.py" matches nothing'],
    ['pyproject.toml', `[project]\n[tool.Typewell]\n${STRICT}`, 1, 2, 'did you mean [tool.typewell]?'],
    ['pyproject.toml', '[tool.typewell]\ntypeCheckMode = "strict"', 1, 2, 'no such setting'],
    ['pyproject.toml', '[tool.pyright]\ntypeCheckMode = "strict"', 0, 2, 'no such setting'],
    ['pyproject.toml', '[tool.pyright]\nreportAny = true', 0, 2, 'no such rule'],
  ])('%s with %j gives status %i', async (file, text, status, line, message) => {
    expect(await check({ ...UNTYPED, [file]: text })).toMatchObject({
      status,
      places: [`${file}:${line} ${status === 0 ? 'warning' : 'error'}`],
      messages: [expect.stringContaining(message)],
    });
  });

  test.each(['pyproject.toml', 'pyrightconfig.json'])('a %s that cannot be read stops every shard', async (name) => {
    const cwd = folderWith(UNTYPED);
    symlinkSync('gone', join(cwd, name));
    expect(await check(cwd, ['--shard', '2/2'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('cannot be read'),
    });
  });

  test("a template's pyproject.toml, which has no settings, stops nothing", async () => {
    const files = { 'template/pyproject.toml': '[project]\nrequires-python = {{ version }}', 'template/a.py': '' };
    expect(await check(files)).toMatchObject({ status: 0, places: ['template/pyproject.toml:2 warning'] });
  });

  test.each([
    { 'pyproject.toml': `[tool.typewell]\n[tool.pyright]\n${STRICT}` },
    { 'pyproject.toml': '[tool.typewell]', 'pyrightconfig.json': '{"typeCheckingMode": "strict"}' },
  ])('an empty [tool.typewell] loosens nothing (%#)', async (settings) => {
    expect((await check({ ...UNTYPED, ...settings })).places).toContain('a.py:1 error');
  });

  const MISTAKEN = {
    ...UNTYPED,
    'pyproject.toml': '[tool.pyright]\ntypeCheckingMode = "Strict"\nreportAny = true\n',
  };

  test.each([
    ['text', /^pyproject.toml:2:1: error: tool.pyright.typeCheckingMode: must be/],
    ['github', /^::error file=pyproject.toml,line=2,/],
    ['sarif', /"uri": "pyproject.toml"[\s\S]*"startLine": 2/],
  ])('a mistake shows in %s', async (format, shown) => {
    expect((await typewell(['check', '--output-format', format], { cwd: folderWith(MISTAKEN) })).stdout).toMatch(shown);
  });

  test('a mistake shows in env', async () => {
    expect(await typewell(['env'], { cwd: folderWith(MISTAKEN) })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(
        /pyproject.toml:2: .*must be.*\ntypewell: warning: .*pyproject.toml:3: .*no such rule/,
      ),
    });
    expect((await typewell(['env'], { cwd: folderWith({ 'pyrightconfig.json': '{' }) })).status).toBe(2);
  });

  test('a mistake shows over MCP', async () => {
    const { text } = toolsWith(MISTAKEN);
    expect(await text('check')).toMatch(/^1 error, 1 warning in 1 file[\s\S]*pyproject.toml\n\s*2:1 error: .*must be/);
    expect(await text('environment')).toMatch(/pyproject.toml:2: .*must be[\s\S]*no such rule/);
  });

  test('a mistake shows on its line in an editor, until it is mended', async () => {
    const editor = await editorForTest({ files: MISTAKEN });
    const uri = uriOf('pyproject.toml');
    const shown = () =>
      editor.client
        .received('textDocument/publishDiagnostics')
        .findLast((each) => each.uri === uri)
        ?.diagnostics.map(({ range, severity }) => [range.start.line, severity]);
    await editor.typeOf(editor.show('«1»'));
    await vi.waitFor(
      () =>
        expect(shown()).toEqual([
          [1, 1],
          [2, 2],
        ]),
      30_000,
    );
    editor.disk.writeFile('/project/pyproject.toml', '[tool.pyright]');
    editor.client.notify('workspace/didChangeWatchedFiles', { changes: [{ uri, type: 2 }] });
    await vi.waitFor(() => expect(shown()).toEqual([]), 30_000);
  });
});

describe('nothing is left out unseen', () => {
  const HIDDEN = { '.gitignore': 'lib/\n', 'app/a.py': '', 'app/lib/a.py': WRONG };

  test.each([[[]], [['app']]])('what .gitignore hides is counted, with %j', async (paths) => {
    expect(await check(HIDDEN, [...paths, '--verbose'])).toMatchObject({
      summary: { files: 1, gitignored: 1 },
      paths: { gitignored: ['app/lib/a.py'] },
    });
  });

  test('the text counts it, and lists it when asked', async () => {
    const cwd = folderWith({ ...HIDDEN, 'demo/pyrightconfig.json': '{}', 'demo/a.py': '' });
    expect((await typewell(['check'], { cwd })).stdout).toBe(
      '.gitignore hides 1 Python file.\nSettings of their own hold in 1 nested project. --verbose lists them.\nNo errors in 2 files\n',
    );
    expect((await typewell(['check', '--verbose'], { cwd })).stdout).toMatch(
      /- app\/lib\/a.py\n.*\n {2}- demo\/pyrightconfig.json\n/,
    );
  });

  test("Git's info/exclude hides files as .gitignore does", async () => {
    const { summary } = await check({ '.git/info/exclude': 'mine.py', 'mine.py': WRONG, 'a.py': '' });
    expect(summary).toMatchObject({ errors: 0, gitignored: 1 });
  });

  test.each([
    ['["app"]', 'lib/', 'app/lib/a_gen.py'],
    ['["a.py", "gen/*_gen.py"]', '*_gen.py', 'gen/a_gen.py'],
    ['["a.py", "**/*_gen.py"]', 'build/', 'build/deep/a_gen.py'],
  ])('include = %s gets at what %s hides', async (include, ignored, file) => {
    const files = {
      'a.py': '',
      [file]: WRONG,
      '.gitignore': ignored,
      'pyproject.toml': `[tool.pyright]\ninclude = ${include}`,
    };
    expect((await check(files)).places).toEqual([`${file}:1 error`]);
  });

  test('.pyw files, capitals and scripts are checked', async () => {
    const scripts = { tool: `#!/usr/bin/env python3\n${WRONG}`, uv: `#!/usr/bin/env -S uv run --script\n${WRONG}` };
    const others = { shell: '#!/bin/sh\necho python', LICENSE: 'Free to use' };
    expect((await check({ 'a.pyw': WRONG, 'B.PY': WRONG, ...scripts, ...others })).places).toEqual([
      'B.PY:1 error',
      'a.pyw:1 error',
      'tool:2 error',
      'uv:2 error',
    ]);
  });

  test('a named folder with no Python, and a file that is ignored, are counted apart', async () => {
    const files = { 'a/x.py': '', 'a/y.py': WRONG, 'b/README': '', 'pyrightconfig.json': '{"ignore": ["a/y.py"]}' };
    expect((await check(files, ['a', 'b'])).summary).toMatchObject({ files: 1, ignored: 1, emptyFolders: 1 });
    expect(await check(files, ['a/y.py'])).toMatchObject({ status: 0, summary: { files: 0, ignored: 1 } });
  });

  test('exclude holds for named files, even in a project with settings of its own', async () => {
    const cwd = folderWith({
      'pyrightconfig.json': '{"exclude": ["gen", "demo"]}',
      'gen/a.py': WRONG,
      'demo/pyrightconfig.json': '{}',
      'demo/a.py': WRONG,
    });
    expect(await check(cwd, ['gen/a.py', 'demo/a.py'])).toMatchObject({
      status: 0,
      summary: { files: 0, excluded: 2 },
    });
    expect(await check(cwd, ['gen'])).toMatchObject({ status: 2, stderr: expect.stringContaining('"exclude"') });
    expect((await check(cwd, ['a.py'], 'demo')).status).toBe(1);
  });

  const REPOSITORY = { '.git/HEAD': '', 'api/pyrightconfig.json': '{}', 'api/src/a.py': WRONG, 'api/docs/README': '' };

  test('in a subfolder, the project above is checked', async () => {
    expect((await check(REPOSITORY, [], 'api/docs')).places).toEqual(['../src/a.py:1 error']);
  });

  test.each([
    ['github', '::error file=api/src/a.py,'],
    ['sarif', '"uri": "api/src/a.py"'],
    ['sarif', '"uriBaseId": "%SRCROOT%"'],
  ])("%s paths start at the repository's top", async (format, shown) => {
    const cwd = join(folderWith(REPOSITORY), 'api/src');
    expect((await typewell(['check', '--output-format', format], { cwd })).stdout).toContain(shown);
  });

  test('a checkout without .git has its top in GITHUB_WORKSPACE', async () => {
    const top = folderWith({ 'api/a.py': WRONG });
    const options = { cwd: join(top, 'api'), env: { GITHUB_WORKSPACE: top } };
    expect((await typewell(['check', '--output-format', 'github'], options)).stdout).toContain('file=api/a.py,');
  });
});
