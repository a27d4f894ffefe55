// The tools follow the disk with no notification, and stay within the project.
import { renameSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { diskFileSystem } from '../../src/node/disk-file-system.js';
import { Cancellation } from '../../src/runtime/transport/cancellation.js';
import { folderWith } from '../cli/run.js';
import { SITE, toolsAt, toolsWith, VENV } from './harness.js';

describe('the very next answer shows', () => {
  const valueAt = { file: 'main.py', line: 1, text: 'value' };

  test('an edit that keeps the size and the modification time', async () => {
    const root = folderWith({ 'main.py': 'from a import value', 'a.py': 'value = [111]' });
    const { text, write } = toolsAt(root);
    const { atime, mtime } = statSync(join(root, 'a.py'));
    for (const [code, type] of [
      ['[1.1]', 'float'],
      ['["1"]', 'str'],
      ['[111]', 'int'],
    ]) {
      write('a.py', `value = ${code}`);
      utimesSync(join(root, 'a.py'), atime, mtime);
      expect(await text('type_at', valueAt)).toContain(`value: list[${type}]`);
    }
  });

  test('an edit to a file that had long been still, though a call reads no such file', async () => {
    const root = folderWith({ 'main.py': 'from a import value', 'a.py': 'value = [111]' });
    const readFile = vi.fn(diskFileSystem.readFile);
    const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 60_000);
    onTestFinished(() => clock.mockRestore());
    const { text, write } = toolsAt(root, { fileSystem: { ...diskFileSystem, readFile } });
    await text('type_at', valueAt);
    readFile.mockClear();
    await text('type_at', valueAt);
    expect(readFile.mock.calls).toEqual([]);
    write('draft', 'value = [1.1]');
    renameSync(join(root, 'draft'), join(root, 'a.py'));
    expect(await text('type_at', valueAt)).toContain('list[float]');
  });

  test('a new file, and its deletion', async () => {
    const { text, write, remove } = toolsWith({ 'main.py': 'from pkg.a import value', 'lib.py': 'def f(): ...' });
    expect(await text('check')).toContain('reportMissingImports');
    expect(await text('find_calls', { name: 'lib.f' })).toMatch(/^0 calls/);
    write('pkg/a.py', 'value = [1]');
    write('my-script.py', 'import lib\nlib.f()');
    expect(await text('check')).toBe('No errors in 4 files.');
    expect(await text('find_calls', { name: 'lib.f' })).toMatch(/^1 call/);
    remove('pkg');
    remove('my-script.py');
    expect(await text('check')).toMatch(/^1 error in 2 files/);
    expect(await text('describe', { name: 'pkg.a.value' })).toContain('Nothing is named');
  });

  test('a new environment, and a package that is installed, upgraded and removed', async () => {
    const { text, write, remove } = toolsWith({ 'main.py': 'from lib import value' });
    expect(await text('environment')).toContain('none was found');
    for (const [name, content] of Object.entries(VENV)) write(name, content);
    expect(await text('check')).toMatch(/^1 error/);
    write(`${SITE}/lib/__init__.py`, 'value = [1]');
    expect(await text('check')).toMatch(/^No errors/);
    expect(await text('type_at', valueAt)).toContain('list[int]');
    write(`${SITE}/lib/__init__.py`, 'value = {1}');
    expect(await text('type_at', valueAt)).toContain('set[int]');
    remove(`${SITE}/lib`);
    expect(await text('check')).toMatch(/^1 error/);
  });

  test('new settings, even together with an edit elsewhere', async () => {
    const { text, write } = toolsWith({ 'a.py': 'import absent', 'b.py': '', 'pyproject.toml': '[tool.typewell]' });
    expect(await text('check')).toMatch(/^1 error/);
    write('pyproject.toml', '[tool.typewell]\nreportMissingImports = "warning"');
    write('b.py', 'x = 1');
    expect(await text('check')).toMatch(/^1 warning in 2 files/);
    write('.gitignore', 'a.py');
    expect(await text('check')).toBe('No errors in 1 file.\n.gitignore hides 1 Python file.');
  });

  test('whatever a new server would', async () => {
    const name = fc.constantFrom('a', 'b', 'c', 'd');
    const source = fc.oneof(
      { arbitrary: name.map((other) => `from ${other} import value\nuse: int = value`), weight: 3 },
      fc.constantFrom('value = int()', 'value = str()', undefined),
    );
    const step = fc.record({ name, source, checked: fc.option(name) });
    await fc.assert(
      fc.asyncProperty(fc.array(step, { minLength: 25, maxLength: 25 }), async (steps) => {
        const tools = toolsWith({ 'pyrightconfig.json': '{"ignore": ["d.py"]}' });
        for (const [index, { name, source, checked }] of steps.entries()) {
          if (source) tools.write(`${name}.py`, source);
          else tools.remove(`${name}.py`);
          const input = checked ? { paths: [`${checked}.py`] } : {};
          await tools.ask('check', input);
          if (index % 5 === 4) expect(await tools.ask('check')).toEqual(await toolsAt(tools.root).ask('check'));
        }
      }),
      { seed: 9, numRuns: 4, endOnFailure: true },
    );
  });

  test('an edit behind an import that was added since its file was last checked', async () => {
    const { text, write } = toolsWith({ 'a.py': 'from b import v\nx: int = v', 'b.py': 'v = 1', 'c.py': 'v = 1' });
    await text('check');
    write('b.py', 'from c import v');
    expect(await text('check', { paths: ['a.py'] })).toMatch(/^No errors/);
    write('c.py', 'v = ""');
    expect(await text('check', { paths: ['a.py'] })).toMatch(/^1 error/);
  });
});

describe.skipIf(process.platform === 'win32')('paths', () => {
  function neighbours() {
    const top = folderWith({
      'app/main.py': 'x = 1',
      'app/.env': 'TOKEN = "hush"',
      'app/run': '#!/usr/bin/env python3\nx = 1',
      'app/pyrightconfig.json': '{"extraPaths": ["../shared"]}',
      'app-other/secret.py': 'TOKEN = "hush"\n1 + ""',
      'app-other/pyproject.toml': '',
      'shared/common.py': 'x = 1',
    });
    symlinkSync(join(top, 'app-other/secret.py'), join(top, 'app/linked.py'));
    symlinkSync(join(top, 'app-other'), join(top, 'app/door'));
    symlinkSync(join(top, 'app/.env'), join(top, 'app/disguised.py'));
    symlinkSync(join(top, 'app'), join(top, 'alias'));
    return { top, ...toolsAt(join(top, 'app')) };
  }

  test('those outside are refused by every tool, whether or not they exist', async () => {
    const { top, ask } = neighbours();
    const secret = join(top, 'app-other/secret.py');
    for (const file of [
      secret,
      pathToFileURL(secret).href,
      '../app-other/secret.py',
      '..\\absent.py',
      '..',
      'linked.py',
      'door/secret.py',
      'door/absent.py',
    ]) {
      const replies = [
        await ask('type_at', { file, line: 1 }),
        await ask('check', { paths: [file] }),
        await ask('check', { paths: [file], text: '' }),
        await ask('find_calls', { name: 'print', paths: [file] }),
        await ask('find_references', { name: 'print', paths: [file] }),
        await ask('environment', { file }),
      ];
      for (const reply of replies)
        expect(reply).toMatchObject({ isError: true, text: expect.stringContaining(`${file} is outside the project`) });
    }
  });

  test('no name and no search leads through a link to the outside', async () => {
    const { text } = neighbours();
    for (const name of ['linked.TOKEN', 'door.secret'])
      expect(await text('describe', { name })).toContain('is outside the project');
    const checked = await text('check');
    expect(checked).toContain('linked.py: skipped a link that leads outside the project');
    expect(checked).not.toContain('reportOperatorIssue');
  });

  test('files that are not Python are not quoted', async () => {
    const { text } = neighbours();
    for (const file of ['.env', 'disguised.py'])
      expect(await text('type_at', { file, line: 1 })).toBe(`${file} is not a Python file.`);
    expect(await text('describe', { name: 'disguised' })).toBe('disguised.py is not a Python file.');
    expect(await text('describe', { name: 'disguised.TOKEN' })).toMatch(/^Nothing is named/);
  });

  test('search paths in the same repository, scripts, and the project by another name are let in', async () => {
    const { top, ask, write } = neighbours();
    write('../.git/HEAD', '');
    const fileOf = async (file, line = 1) => (await ask('type_at', { file, line, text: 'x' })).data.file;
    expect(await fileOf('../shared/common.py')).toBe(join(top, 'shared/common.py'));
    expect(await fileOf(join(top, 'alias/main.py'))).toBe('main.py');
    expect(await fileOf('run', 2)).toBe('run');
    const [stub, line] = (await ask('describe', { name: 'len' })).data.location.split(':');
    expect((await ask('type_at', { file: stub, line: Number(line), text: 'len' })).isError).toBe(false);
  });
});

test('a search reports progress, and can be cancelled', async () => {
  const { agent } = toolsWith(Object.fromEntries(Array.from({ length: 50 }, (_, index) => [`m${index}.py`, 'x = 1'])));
  const token = new Cancellation();
  const seen = [];
  const updates = new WritableStream({ write: (progress) => void (seen.push(progress) === 3 && token.cancel()) });
  await expect(agent.runTool('check', {}, token, updates)).rejects.toThrow('cancelled');
  expect(seen[2]).toEqual({ done: 2, total: 50 });
  expect((await agent.runTool('check', {})).text).toBe('No errors in 50 files.');
});
