import {
  chmodSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { applyPatch } from 'diff';
import { expect, test } from 'vitest';
import { writeChange } from '../../src/cli/write-change.js';
import { nodeHost } from '../../src/node/host.js';
import { changeOf } from '../../src/python/edit/change.js';
import { Workspace } from '../../src/python/workspace/workspace.js';
import { folderWith, typewell } from './run.js';

const LIB = 'def old(): ...\n';
const read = (cwd: string, name: string) => readFileSync(join(cwd, name), 'latin1');

test('rename prints a patch, names its doubts, and writes nothing', async () => {
  const main = 'import lib\r\nlib.old()\r\nprint("old")';
  const cwd = folderWith({ 'lib.py': LIB, 'main.py': main });
  const { status, stdout, stderr } = await typewell(['rename', 'lib.old', 'new'], { cwd });
  expect(status).toBe(0);
  expect(applyPatch(main, stdout.slice(stdout.indexOf('diff --git a/main.py')))).toBe(
    main.replace('lib.old', 'lib.new'),
  );
  expect(stderr).toContain('main.py:3: a string has the same name\n2 edits in 2 files. Pass --write');
  expect(read(cwd, 'lib.py')).toBe(LIB);
});

test('--write keeps encodings, line ends, modes and links', async () => {
  const files = {
    'lib.py': `\xef\xbb\xbf${LIB}`,
    'latin.py': '# coding: latin-1\r\nfrom lib import old\r\nprint("\xe9\xe9", old())',
    'japanese.py': '# coding: shift_jis\nimport lib; "\x83\x5c", lib.old\n',
    'linked.py': 'from link import old\n',
  };
  const cwd = folderWith(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text, 'latin1')])),
  );
  chmodSync(join(cwd, 'latin.py'), 0o750);
  symlinkSync('lib.py', join(cwd, 'link.py'));
  expect((await typewell(['rename', 'lib.old', 'longer', '--write'], { cwd })).stderr).toBe(
    'Wrote 5 edits in 4 files\n',
  );
  for (const [name, text] of Object.entries(files)) expect(read(cwd, name)).toBe(text.replaceAll('old', 'longer'));
  expect(statSync(join(cwd, 'latin.py')).mode & 0o777).toBe(0o750);
  expect(lstatSync(join(cwd, 'link.py')).isSymbolicLink()).toBe(true);
  expect((await typewell(['rename', 'lib', 'core'], { cwd })).stderr).toContain('link.py: it is another name');
});

test('move takes a definition into a module, and a module into a package', async () => {
  const cwd = folderWith({
    'lib.py': `import os\n\n\ndef old(): return os.sep\n`,
    'p/__init__.py': '',
    'main.py': 'from lib import old\n',
  });
  expect((await typewell(['move', 'lib.old', 'paths', '--write'], { cwd })).status).toBe(0);
  expect(read(cwd, 'paths.py')).toBe('import os\n\n\ndef old(): return os.sep\n');
  expect((await typewell(['move', 'paths', 'p.paths'], { cwd })).stdout).toContain(
    'rename from paths.py\nrename to p/paths.py',
  );
  await typewell(['move', 'paths', 'p.paths', '--write'], { cwd });
  expect([existsSync(join(cwd, 'paths.py')), read(cwd, 'main.py')]).toEqual([false, 'from p.paths import old\n']);
  expect(read(cwd, 'p/paths.py')).toContain('def old');
});

test('a refusal has its reason, and a file that cannot be written stops all', async () => {
  const files = { 'lib.py': `${LIB}taken = 1\n`, 'z.py': '# coding: ascii\nfrom lib import old\n' };
  const cwd = folderWith(files);
  expect(await typewell(['rename', 'lib.old', 'taken', '--write'], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('already in use'),
  });
  expect(await typewell(['rename', 'lib.old', 'größe', '--write'], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('nothing was written: z.py has an encoding'),
  });
  expect(read(cwd, 'lib.py')).toBe(files['lib.py']);
});

test('nothing stays written if a file has changed, or a later step fails', async () => {
  const root = folderWith({ 'a.py': 'a', 'b.py': 'b' });
  const workspace = new Workspace(nodeHost(), { workingFolder: root });
  const edits = ['a.py', 'b.py'].map((name) => ({ path: workspace.canonicalPath(name), start: 0, end: 1, text: 'x' }));
  const moves = [{ from: join(root, 'a.py'), to: join(root, 'b.py/a.py') }];
  await expect(writeChange(workspace, changeOf({ edits, moves, created: [join(root, 'c.py')] }))).rejects.toThrow(
    'nothing was written',
  );
  writeFileSync(join(root, 'b.py'), 'B');
  await expect(writeChange(workspace, changeOf({ edits }))).rejects.toThrow('b.py has changed since it was read');
  expect(readdirSync(root).map((name) => read(root, name))).toEqual(['a', 'B']);
});

test('check --fix mends what is reported and safe', async () => {
  const cwd = folderWith({
    'hooks.py': 'print(1)\n',
    'lib.py': 'import hooks\nimport os, re\nfrom typing import cast\nx = cast(int, len(""))\ny = 1  # type: ignore\n',
    'main.py': 'from lib import re\nprint(re)\n',
  });
  const rules = ['reportUnusedImport', 'reportUnnecessaryCast', 'reportUnnecessaryTypeIgnoreComment'].flatMap(
    (rule) => ['--rule', `${rule}=error`],
  );
  const { status, stdout, stderr } = await typewell(['check', '--fix', ...rules], { cwd });
  expect(read(cwd, 'lib.py')).toBe('import hooks\nimport re\nfrom typing import cast\nx = len("")\ny = 1\n');
  expect([status, stdout + stderr]).toEqual([1, expect.stringContaining('Fixes were made in 1 file')]);
});

const STUBBED = {
  'shop/__init__.py': '',
  'shop/store.py': 'def save(item): ...\ndef fill(): save(1)\ndef _count(): ...\n',
  'typings/shop/__init__.pyi': '',
  'typings/shop/store.pyi': 'def save(item: int) -> None: ...\ndef fill() -> None: ...\n',
  'other/__init__.py': '',
  'main.py': 'from shop.store import _count, save\nsave(2)\n',
};

test('a stub in typings and its source are one module to every command', async () => {
  const cwd = folderWith(STUBBED);
  const run = (...args: string[]) => typewell(args, { cwd });
  expect((await run('calls', 'shop.store.save')).stdout).toContain('2 calls of shop.store.save: 2 exact');
  const { stdout } = await run('coverage', '--public', '--json');
  expect(stdout).toContain('typings/shop/store.pyi');
  expect(stdout).not.toContain('"shop/store.py"');
  expect((await run('rename', 'shop.store._count', '_size')).stderr).toContain('2 edits in 2 files');
  expect((await run('move', 'shop.store.save', 'other')).stderr).toContain('modules that have no stub');
});

test('a module takes its stub into a package that has none', async () => {
  const cwd = folderWith(STUBBED);
  expect((await typewell(['move', 'shop.store', 'other.depot', '--write'], { cwd })).status).toBe(0);
  expect(read(cwd, 'other/depot.py')).toBe(STUBBED['shop/store.py']);
  expect(read(cwd, 'typings/other/depot.pyi')).toBe(STUBBED['typings/shop/store.pyi']);
  expect(read(cwd, 'main.py')).toContain('from other.depot import');
});
