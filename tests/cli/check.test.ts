import { execFileSync, spawn } from 'node:child_process';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import type { Finding } from '../../src/cli/check/findings.js';
import { formatOutcome } from '../../src/cli/check/formats.js';
import { paletteFor } from '../../src/cli/terminal.js';
import { EXECUTABLE, folderWith, typewell } from './run.js';

const CONCISE = ['check', '--output-format', 'concise'];

test('an error is shown under its line, and what is ignored or installed is skipped', async () => {
  const cwd = folderWith({
    'main.py': '\uFEFFif input():\r\n\tprint("😀", len(3))\r\n',
    '.gitignore': 'build/\n',
    'build/old.py': 'len()',
    'env/pyvenv.cfg': 'version = 3.13.0',
    'env/bin/tool.py': 'len()',
  });
  const { status, stdout } = await typewell(['check'], { cwd });
  expect(stdout.replace(/error: .* \[/, 'error: … [').split('\n')).toEqual([
    'main.py:2:17: error: … [reportArgumentType]',
    '   2 |     print("😀", len(3))',
    '     |                     ^',
    '',
    '.gitignore hides 1 Python file. --verbose lists them.',
    '1 error in 1 file',
    '',
  ]);
  expect(status).toBe(1);
});

test('warnings leave the status at 0, and an unknown setting is named once', async () => {
  const cwd = folderWith({ 'a.py': '1 == 2', 'b.py': '', 'pyrightconfig.json': '{"reportAny": true}' });
  const { status, stdout } = await typewell(CONCISE, { cwd });
  expect([status, stdout.split('\n').at(-2)]).toEqual([0, 'No errors and 2 warnings in 2 files']);
  expect(stdout.match(/reportAny: no such/g)).toHaveLength(1);
});

test.each([
  [['absent.py'], 'no such file'],
  [[], 'found no Python files'],
  [['--shard', '3/2'], '--shard'],
  [['--threads', '0'], '--threads'],
  [['--stdin-filename', 'a.py', '.'], 'takes no paths'],
])('%j cannot run', async (args, reason) => {
  expect(await typewell(['check', ...args], { cwd: folderWith({}) })).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(reason),
  });
});

test('threads and shards change nothing', async () => {
  const module = (index: number) =>
    `from m${(index + 1) % 7} import value as other\nvalue = [other, ${index}]\nlen(${index})\n`;
  const cwd = folderWith(Object.fromEntries(Array.from({ length: 7 }, (_, index) => [`m${index}.py`, module(index)])));
  const run = async (...args: string[]) =>
    JSON.parse((await typewell(['check', '--output-format', 'json', ...args], { cwd })).stdout);
  const [alone, shared, ...shards] = await Promise.all([
    run(),
    run('--threads', '3'),
    run('--shard', '1/2'),
    run('--shard', '2/2'),
  ]);
  expect(alone.summary).toEqual({ files: 7, errors: 7, warnings: 0 });
  expect(shared).toEqual(alone);
  expect(shards.flatMap(({ diagnostics }) => diagnostics)).toEqual(alone.diagnostics);
});

test('standard input takes the place of a file, beside its neighbours', () => {
  const cwd = folderWith({ 'shop/cart.py': 'len()', 'shop/__init__.py': 'price = 1' });
  const args = [EXECUTABLE, ...CONCISE, '--stdin-filename', 'shop/cart.py'];
  const output = execFileSync(process.execPath, args, { cwd, input: 'from . import price\nreveal_type(price)\n' });
  expect(String(output)).toMatch(/^shop\/cart.py:2:\d+: information: .*"int".*\nNo errors in 1 file\n$/);
});

test('what cannot be read is reported, and the rest is checked', async () => {
  const cwd = folderWith({ 'bytes.py': new Uint8Array([35, 255]), 'main.py': 'len()' });
  symlinkSync('.', join(cwd, 'loop'));
  symlinkSync('nowhere.py', join(cwd, 'broken.py'));
  const { status, stdout } = await typewell(CONCISE, { cwd });
  expect(stdout.match(/^\S+ \w+:/gm)).toEqual([
    'broken.py:1:1: error:',
    'loop:1:1: warning:',
    'bytes.py:1:1: error:',
    'main.py:1:1: error:',
  ]);
  expect(status).toBe(1);
});

test('--watch follows new files and changed imports', async () => {
  const cwd = folderWith({ 'main.py': 'from shop import price\ntotal: int = price\n' });
  const child = spawn(process.execPath, [EXECUTABLE, ...CONCISE, '--watch'], { cwd });
  onTestFinished(() => void child.kill());
  let output = '';
  child.stdout.on('data', (chunk) => (output += chunk));
  const shows = (text: string) => vi.waitFor(() => expect(output).toContain(text), { timeout: 30_000 });
  await shows('reportMissingImports');
  writeFileSync(join(cwd, 'shop.py'), 'price = 1\n');
  await shows('No errors in 2 files');
  writeFileSync(join(cwd, 'shop.py'), 'price = "one"\n');
  await shows('reportAssignmentType');
});

describe('text from the source stays text', () => {
  const finding: Finding = {
    file: 'a,b: 100%.py',
    start: { line: 1, column: 2 },
    end: { line: 1, column: 4 },
    severity: 'error',
    rule: 'reportCallIssue',
    message: '\x1b[2J\n::warning::[x](y){0}\u202e',
    excerpt: { before: '\x07', marked: 'ab', after: '' },
  };
  const format = (name) => formatOutcome(name, { findings: [finding], fileCount: 1 }, paletteFor({}, {}));

  test.each(['text', 'concise', 'json', 'github', 'sarif'])('%s has nothing that commands a terminal', (name) => {
    expect(format(name).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
    expect(format(name)).not.toMatch(/^::warning/m);
  });

  test('each format has its own escapes', () => {
    expect(format('github')).toMatch(/^::error file=a%2Cb%3A 100%25.py,line=1,endLine=1,col=2,endColumn=4,.*%0A/);
    expect(JSON.parse(format('json')).diagnostics[0].message).toBe(finding.message);
    const [{ locations, message }] = JSON.parse(format('sarif')).runs[0].results;
    expect(locations[0].physicalLocation.artifactLocation.uri).toBe('a%2Cb%3A%20100%25.py');
    expect(message.text).toContain('\\[x\\](y){{0}}');
  });
});
