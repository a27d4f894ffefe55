import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { applyPatch } from 'diff';
import { expect, test } from 'vitest';
import { folderWith, typewell } from '../cli/run.js';
import { CASES, folderOf, treeOf } from './cases.js';

const SLOW = 240_000;
const read = (cwd: string, name: string) => readFileSync(join(cwd, name), 'latin1');

test('each case is annotated as it shows, and a second run changes nothing', { timeout: SLOW }, async () => {
  const cwd = folderWith(treeOf('before'));
  const titles = Object.keys(CASES);
  const folders = titles.map((_, index) => folderOf(index));
  expect(await typewell(['annotate', '--write', ...folders], { cwd })).toMatchObject({ status: 0, stdout: '' });
  for (const [name, text] of Object.entries(treeOf('after')))
    expect.soft(read(cwd, name), titles[folders.indexOf(name.split('/')[0])]).toBe(text);
  const again = await typewell(['annotate', ...folders], { cwd });
  expect(again).toMatchObject({ status: 0, stdout: '', stderr: expect.stringContaining('There is nothing to add.') });
});

test('it prints a patch, and writes nothing', { timeout: SLOW }, async () => {
  const main = 'def half(n=2):\r\n    return n / 2';
  const cwd = folderWith({ 'main.py': main });
  const { stdout, stderr } = await typewell(['annotate'], { cwd });
  expect(applyPatch(main, stdout)).toBe('def half(n: int = 2) -> float:\r\n    return n / 2');
  expect(stderr).toContain('Can annotate 1 parameter, 1 return and 0 variables in 1 file. Pass --write');
  expect(read(cwd, 'main.py')).toBe(main);
});

test('--write keeps encodings and line ends', { timeout: SLOW }, async () => {
  const files = {
    'marked.py':
      '\xef\xbb\xbf⟦from collections.abc import Iterator\r\n\r\n⟧def f()⟦ -> Iterator[int]⟧:\r\n\tyield 1\r\n',
    'latin.py':
      '# coding: latin-1\n⟦from collections.abc import Iterator\n\n⟧def g(a⟦: str ⟧=⟦ ⟧"\xe9")⟦ -> Iterator[str]⟧:\n    yield a\n',
  };
  const before = Object.entries(files).map(([name, text]) => [
    name,
    Buffer.from(text.replace(/⟦[^⟧]*⟧/g, ''), 'latin1'),
  ]);
  const cwd = folderWith({ ...Object.fromEntries(before), 'pyproject.toml': '[project]\nrequires-python = ">=3.10"' });
  await typewell(['annotate', '--write'], { cwd });
  for (const [name, text] of Object.entries(files)) expect(read(cwd, name)).toBe(text.replace(/[⟦⟧]/g, ''));
});

test('an error in a file that is not annotated counts too', { timeout: SLOW }, async () => {
  const cwd = folderWith({
    'lib.py': 'class Box: ...\ndef make():\n    return Box()\ndef same(box):\n    return box\nsame(make())\n',
    'use.py': 'import lib\ndef run(unknown):\n    lib.same(unknown).size\n',
  });
  await typewell(['annotate', 'lib.py', '--write'], { cwd });
  expect(read(cwd, 'lib.py')).toContain('def make() -> Box:');
  expect(read(cwd, 'lib.py')).toContain('def same(box):');
  expect(read(cwd, 'use.py')).toContain('def run(unknown):');
  expect(await typewell(['check'], { cwd })).toMatchObject({ status: 0 });
});

test('so does one in a notebook', { timeout: SLOW }, async () => {
  const cells = [{ cell_type: 'code', source: 'import lib\nlib.size(*[b"a"])\nlib.size("a")' }];
  const cwd = folderWith({
    'lib.py': 'def size(text):\n    return len(text)\nsize("a")\n',
    'use.ipynb': JSON.stringify({ cells, nbformat: 4, metadata: {} }),
  });
  await typewell(['annotate', 'lib.py', '--write'], { cwd });
  expect(read(cwd, 'lib.py')).toContain('def size(text) -> int:');
});

test('a baseline still holds its errors', { timeout: SLOW }, async () => {
  const cwd = folderWith({ 'main.py': 'def f(a=1, b=missing):\n    return 1\ndef g():\n    return 1\n' });
  await typewell(['check', '--write-baseline'], { cwd });
  await typewell(['annotate', '--write'], { cwd });
  expect(read(cwd, 'main.py')).toContain('def g() -> int:');
  expect(await typewell(['check'], { cwd })).toMatchObject({ status: 0 });
});

test.each([
  [
    { 'setup.cfg': '[options]\npython_requires = >=2.7\n', 'pyproject.toml': '' },
    'the project still supports Python 2.7',
  ],
  [{ 'main.py': 'def f(): return 1\nif\n' }, 'there is a syntax error'],
  [{ 'main.pyi': 'def f() -> int: ...\n' }, 'a stub has its types'],
  [{ 'typings/main.pyi': 'def f() -> int: ...\n' }, 'a stub has its types'],
])('it says why a file is left alone: %#', { timeout: SLOW }, async (files, reason) => {
  const cwd = folderWith({ 'main.py': 'def f(): return 1\n', ...files });
  const { status, stderr } = await typewell(['annotate', '--write'], { cwd });
  expect(stderr).toContain(`cannot annotate main.py: ${reason}`);
  expect(status).toBe(1);
  expect(read(cwd, 'main.py')).toContain('def f(): return 1');
});
