// A check repeats the last one's output only while nothing that it read has changed.
import { readdirSync, readFileSync, rmSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { crc32 } from 'node:zlib';
import { expect, test } from 'vitest';
import { folderWith, typewell } from '../cli/run.js';
import { SITE } from './random-edits.js';

const FILES = {
  '.git/HEAD': '',
  '.venv/pyvenv.cfg': 'version = 3.13.0\n',
  [`${SITE}/far.py`]: 'size: int\n',
  'pyproject.toml': '[tool.typewell]\n',
  'a.py': 'from lib import value\nvalue.upper()\n',
  'lib.py': 'value: int\n',
  script: '#!/bin/sh\nmisspelt\n',
  'z.py': 'import far, absent\nfar.size.upper()\n',
};
/** Until a file is this old, its times prove nothing and its content is compared. */
const SETTLED_MS = 2100;

test.skipIf(process.platform === 'win32').each([
  ['just written', 0],
  ['settled', SETTLED_MS],
])('with files that are %s', { timeout: 300_000 }, async (_, age) => {
  const [root, home] = [folderWith(FILES), folderWith({})];
  const write = (name: string, text: string) => () => {
    writeFileSync(join(root, name), text);
    utimesSync(join(root, name), 1e9, 1e9);
  };
  write('lib.py', FILES['lib.py'])();
  await sleep(age);
  const variables = { XDG_CACHE_HOME: home, VIRTUAL_ENV: undefined, CONDA_PREFIX: undefined };
  const check = async (flags: string[] = [], env = {}) =>
    (await typewell(['check', '--threads', '2', ...flags], { cwd: root, env: { ...variables, ...env } })).stdout;
  const record = () => {
    const folder = join(home, 'typewell/checks');
    return join(
      folder,
      readdirSync(folder).find((name) => name.endsWith('.run')),
    );
  };
  /** Rewords the record, so that the output shows whether it is repeated. */
  function mark() {
    const bytes = Buffer.from(readFileSync(record(), 'latin1').replace(/files\n$/, 'AGAIN\n'), 'latin1');
    bytes.writeUInt32LE(crc32(bytes.subarray(4)));
    writeFileSync(record(), bytes);
  }

  let before = await check();
  mark();
  expect(await check()).toContain('AGAIN');
  for (const change of [
    write('lib.py', 'value: str\n'),
    write(`${SITE}/far.py`, 'size: str\n'),
    write('script', '#!/bin/python\nmisspelt\n'),
    write('.gitignore', 'script\n'),
    write('new.py', 'misspelt\n'),
    () => symlinkSync('lib.py', join(root, 'absent.py')),
    () => rmSync(join(root, 'lib.py')),
    write('pyproject.toml', '[tool.typewell]\nreportUndefinedVariable = false\n'),
  ]) {
    mark();
    change();
    const now = await check();
    expect(now).not.toContain('AGAIN');
    expect(now).not.toBe(before);
    before = now;
  }
  expect(before).toBe(await check(['--no-cache']));

  mark();
  expect(await check([], { PYTHONPATH: home })).not.toContain('AGAIN');
  mark();
  expect(await check(['--warnings'], { PYTHONPATH: home })).not.toContain('AGAIN');
  await check();
  writeFileSync(record(), readFileSync(record()).subarray(0, -3));
  expect(await check()).toBe(before);
});
