// The page's commands, run as it shows them; and the facts of an environment that a cache must not outlive.
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { zipOf } from '../browser/wheels.js';
import { SITE, VENV } from '../tools/harness.js';
import { folderWith, typewell } from './run.js';

vi.setConfig({ testTimeout: 120_000 });

const PAGE = readFileSync(new URL('../../docs/switching.md', import.meta.url), 'utf8');

async function statusesOf(heading: string, cwd: string) {
  const section = PAGE.split(/^## /m).find((text) => text.startsWith(heading));
  const statuses = [];
  for (const [, words] of section.matchAll(/^(?:.*uv run )?typewell ([^#\r\n]+)/gm))
    statuses.push((await typewell(words.trim().split(' '), { cwd })).status);
  return statuses;
}

test.each([
  ['From mypy', '[tool.mypy]\ndisallow_untyped_defs = true\n', [1, 0, 0, 0]],
  ['From Pyright', '[tool.pyright]\nreportMissingParameterType = "warning"\n', [1, 0, 0]],
])('%s to a green CI, which a new error turns red', async (heading, settings, statuses) => {
  const cwd = folderWith({ 'pyproject.toml': settings, 'a.py': 'def f(a): ...\n' });
  expect(await statusesOf(heading, cwd)).toEqual(statuses);
  expect(await statusesOf('GitHub Actions', cwd)).toEqual([0]);
  appendFileSync(join(cwd, 'a.py'), 'n: int = ""\n');
  expect(await statusesOf('GitHub Actions', cwd)).toEqual([1]);
  writeFileSync(join(cwd, 'a.py'), '');
  expect(await statusesOf('Paying off', cwd)).toEqual([0, 0]);
  expect(readFileSync(join(cwd, 'typewell-baseline.jsonl'), 'utf8')).not.toContain('a.py');
});

test('after each change to an environment, a cached check says what a fresh one does', async () => {
  const inserting = (folder) =>
    `import sys, pathlib\nsys.path.insert(0, str(pathlib.Path(__file__).parent / "${folder}"))\n`;
  const USE = 'from helper import n\nreveal_type(n)\n';
  const script = (range) => `# /// script\n# requires-python = ${range}\n# ///\nimport tomllib, absent\n`;
  const cwd = folderWith({
    ...VENV,
    'pyproject.toml': '',
    'one/helper.py': 'n = 1',
    'two/helper.py': 'n = ""',
    'run.py': USE,
    'tests/test_a.py': USE,
    'script.py': script('">=3.11"'),
    'main.py': 'from packed import n\nreveal_type(n)\nimport layered, absent\n',
  });
  const env = { XDG_CACHE_HOME: folderWith({}) };
  const check = async (...args) =>
    (await typewell(['check', '--output-format', 'concise', ...args], { cwd, env })).stdout;
  const changes = [
    [
      { 'run.py': inserting('one') + USE, 'tests/conftest.py': inserting('../one') },
      /run.py.*int[\s\S]*test_a.py.*int/,
    ],
    [
      { 'run.py': inserting('two') + USE, 'tests/conftest.py': inserting('../two') },
      /run.py.*str[\s\S]*test_a.py.*str/,
    ],
    [{ 'script.py': script('"==3.10.*"'), 'uv.lock': '' }, /"uv add absent"[\s\S]*script.py.*"tomllib"/],
    [{ 'script.py': script('3.10') }, /script.py:1:1: warning: .*requires-python must be a range/],
    [{ [`${SITE}/a.pth`]: 'a.egg', [`${SITE}/a.egg`]: zipOf({ 'packed.py': 'n = 1' }) }, /main.py:2.*int/],
    [{ [`${SITE}/a.egg`]: zipOf({ 'packed.py': 'n = ""' }) }, /main.py:2.*str/],
    [{ [`${SITE}/b.pth`]: 'import site; site.addsitedir("b")', [`${SITE}/b/layered.py`]: '' }, /^(?![\s\S]*layered)/],
  ] as const;
  await check();
  for (const [files, shown] of changes) {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      writeFileSync(join(cwd, name), content);
    }
    const [cached, fresh] = await Promise.all([check(), check('--no-cache')]);
    expect(cached).toMatch(shown);
    expect(cached).toBe(fresh);
  }
});
