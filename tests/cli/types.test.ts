import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { EXECUTABLE, folderWith, typewell } from './run.js';

const SOURCE = ['def half(n: int, by=2):', '    return n / by', '', 'a, b = half(4), "😀"; [a]', ''].join('\n');
const LISTING = [
  '1 │ def half(n: int, by=2):    # by: int; -> float',
  '2 │     return n / by',
  '3 │',
  `4 │ a, b = half(4), "😀"; [a]  # a: float; b: Literal['😀']; list[float]`,
  '',
].join('\n');

test.each([
  ['as it is', SOURCE],
  ['with a BOM and CRLF', `\ufeff${SOURCE.replaceAll('\n', '\r\n')}`],
])('a file %s is listed with its types', async (_, source) => {
  const cwd = folderWith({ 'a.py': source });
  expect(await typewell(['types', 'a.py'], { cwd })).toEqual({ status: 0, stdout: LISTING, stderr: '' });
});

test('the example has no unknown type', async () => {
  const { stdout } = await typewell(['types', 'examples/shop/main.py']);
  expect(stdout).toContain('# ranking: list[tuple[str, int]]');
  expect(stdout).not.toContain('Unknown');
});

test.each([
  ['4:23', 'a name after an emoji', 'float'],
  ['4:12', 'the bracket of a call', 'float'],
])('%s, %s, is %s', async (position, _, type) => {
  const cwd = folderWith({ 'a.py': SOURCE });
  expect(await typewell(['types', `a.py:${position}`], { cwd })).toEqual({
    status: 0,
    stdout: `${type}\n`,
    stderr: '',
  });
});

test('types are in colour when asked, and the source cannot command the terminal', async () => {
  const cwd = folderWith({ 'a.py': 'x = 1.5  # \x1b[2J' });
  const { stdout } = await typewell(['types', 'a.py'], { cwd, env: { FORCE_COLOR: '1' } });
  expect(stdout).toContain('\x1b[36mfloat\x1b[39m');
  expect(stdout).toContain('# \\x1b[2J');
});

test.each([
  ['types missing.py', 'cannot read missing.py: no such file'],
  ['types .', 'cannot read .: it is a folder'],
  ['types a.py:5:1', 'line 5 is outside a.py, which has 4 lines'],
  ['types a.py:2:99', 'column 99 is outside line 2 of a.py, which has 17 characters'],
  ['types a.py:0:1', 'lines and columns count from 1'],
  ['types a.py:3:1', 'there is no expression at a.py:3:1'],
  ['types a.py:3', 'a.py:3 has no column: a position is FILE:LINE:COLUMN'],
  ['types', "missing required argument 'paths'"],
  ['--stdio --with tea', /^--with takes .*, not "tea"/],
])('typewell %s gets one line and status 2', async (args, message) => {
  const { status, stdout, stderr } = await typewell(args.split(' '), { cwd: folderWith({ 'a.py': SOURCE }) });
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(/^typewell: (.*)\n$/.exec(stderr)?.[1]).toMatch(message);
});

test('--version and --help', async () => {
  expect((await typewell(['--version'])).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
  expect(await typewell(['--help'])).toMatchObject({ status: 0, stdout: expect.stringContaining('typewell --stdio') });
});

test('a reader that has gone is no error', async () => {
  const child = spawn(process.execPath, [EXECUTABLE, 'types', 'a.py'], { cwd: folderWith({ 'a.py': SOURCE }) });
  child.stdout.destroy();
  const [stderr, [status]] = await Promise.all([child.stderr.toArray(), once(child, 'exit')]);
  expect({ stderr, status }).toEqual({ stderr: [], status: 0 });
});

test.each([['types'], ['types', '--json'], ['outline']])('%s warns of an invalid encoding', async (...command) => {
  const cwd = folderWith({ 'a.py': Buffer.from('name = "\xe9"\n', 'latin1') });
  const { status, stderr } = await typewell([...command, 'a.py'], { cwd });
  expect([status, stderr]).toEqual([0, expect.stringMatching(/^typewell: warning: a.py: .*utf-8/i)]);
});
