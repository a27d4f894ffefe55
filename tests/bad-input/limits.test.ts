// The limits of docs/limits.md, met by a process that has less memory than the input would need.
import { readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Limit } from '../../src/python/program/limits.js';
import { folderWith } from '../cli/run.js';
import { CHECK, run, start, WRONG } from './process.js';

test.each([
  ['a message', `Content-Length: ${64 * 2 ** 20 + 1}\r\n\r\n{`, 'over the limit of 64 MiB'],
  ['a header', `Content-Type: ${'x'.repeat(9000)}`, 'longer than the limit of 8 KiB'],
])('%s that is too long is refused before the rest of it comes', async (_, beginning, reason) => {
  const { child, ended } = start(folderWith({}), ['--stdio']);
  child.stdin.write(beginning);
  expect(await ended).toMatchObject({ status: 1, stderr: expect.stringContaining(reason) });
});

test('a source file that is too large is not read, and the others are checked', async () => {
  const cwd = folderWith({ 'huge.py': '', 'main.py': `import huge\n${WRONG}`, 'pyproject.toml': '' });
  truncateSync(join(cwd, 'huge.py'), 2 ** 30);
  const { status, stdout } = await run(cwd, CHECK);
  expect(stdout).toMatch(/^huge.py:1:1: error: .*larger than the limit of 32 MiB\nmain.py:2:14: error/);
  expect(status).toBe(1);
  truncateSync(join(cwd, 'pyproject.toml'), 2 ** 30);
  expect(await run(cwd, CHECK)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/pyproject.toml.*limit of 32 MiB/),
  });
});

test('a file of too many tokens is refused, but not one that is long for its strings', async () => {
  const cwd = folderWith({
    'dense.py': `x = [${'1,'.repeat(2_100_000)}]`,
    'long.py': `x = "${'1,'.repeat(2_100_000)}"`,
  });
  const { stdout } = await run(cwd, CHECK);
  expect(stdout).toMatch(/^dense.py:1:1: error: .*limit of 4,000,000 tokens\n1 error in 2 files/);
}, 120_000);

test('a file that would fill the heap is given up, and the others are checked', async () => {
  const classes = Array.from({ length: 15_000 }, (_, i) => `class C${i}:\n    a = 1\n`).join('');
  const cwd = folderWith({ 'a.py': classes, 'main.py': WRONG });
  const { status, stdout } = await run(cwd, [...CHECK, '--threads', '1']);
  expect(stdout).toMatch(
    /^a.py:1:1: error: Cannot check the file: it needs more than the \d+ MB.*\nmain.py:1:14: error/,
  );
  expect(status).toBe(2);
}, 120_000);

test('standard input has the limit of a file, and need not end to be refused', async () => {
  const { child, ended } = start(folderWith({}), [...CHECK, '--stdin-filename', 'main.py']);
  child.stdin.write(Buffer.alloc(33 * 2 ** 20, 'a\n'));
  expect(await ended).toMatchObject({ status: 2, stderr: expect.stringContaining('larger than the limit of 32 MiB') });
});

test("the page lists the engine's budgets", () => {
  const page = readFileSync(new URL('../../docs/limits.md', import.meta.url), 'utf8');
  const rows = [...page.matchAll(/^\| `(\w+)` +\| ([\d,]+) +\|/gm)];
  // These change how an answer is found, and not what it is.
  const { stackDepth, queryWeight, indexedOverloads, ...budgets } = Limit;
  expect(Object.fromEntries(rows.map(([, name, value]) => [name, Number(value.replace(',', ''))]))).toEqual(budgets);
});

test('a budget that makes a type unknown is named, with the file and line', async () => {
  const cwd = folderWith({ 'main.py': `a = ${'['.repeat(20)}1${']'.repeat(20)}\nprint(a)\n` });
  for (const { status, stderr } of await Promise.all([run(cwd, CHECK), run(cwd, ['types', 'main.py'])])) {
    expect(stderr).toBe(
      `typewell: warning: ${cwd}/main.py:1: the limit typeDepth was reached, so a type may be imprecise\n`,
    );
    expect(status).toBe(0);
  }
});

test('check counts the notices past the first few, and lists them when asked', async () => {
  const deep = `a = ${'['.repeat(20)}1${']'.repeat(20)}\n`;
  const cwd = folderWith(Object.fromEntries([...'abcdef'].map((name) => [`${name}.py`, deep])));
  const [brief, verbose] = await Promise.all([run(cwd, ['check']), run(cwd, ['check', '--verbose'])]);
  expect(brief.stderr.match(/\w\.py:1|\d+ more places/g)).toEqual(['a.py:1', 'b.py:1', 'c.py:1', '3 more places']);
  expect(verbose.stderr.match(/\w\.py:1/g)).toHaveLength(6);
});

const blocks = (depth: number) =>
  `${Array.from({ length: depth }, (_, level) => `${' '.repeat(level)}${level % 2 ? 'if int():' : 'def f():'}\n`).join('')}${' '.repeat(depth)}`;

test('nesting past a limit is one error, and the code after it is checked', async () => {
  const cwd = folderWith({
    'blocks.py': `${blocks(1000)}pass\n${WRONG}`,
    'brackets.py': `${'['.repeat(500_000)}${']'.repeat(500_000)}\n${WRONG}`,
    'operators.py': `a = ${'-'.repeat(500_000)}1\n${WRONG}`,
  });
  const errors = (await run(cwd, CHECK)).stdout.split('\n').filter((line) => line.includes(': error: '));
  expect(errors).toEqual(
    [99, 200, 300].flatMap((limit) => [
      expect.stringContaining(`nested more than ${limit} deep`),
      expect.stringContaining('[reportAssignmentType]'),
    ]),
  );
});

test('nesting up to all the limits at once fits the stack', async () => {
  const deep = (open: string, close: string) => `${open.repeat(199)}${'-'.repeat(299)}1${close.repeat(199)}`;
  const cwd = folderWith({
    'calls.py': `${blocks(99)}a = ${deep('abs(', ')')}\n`,
    'displays.py': `${blocks(99)}a = ${deep('{1: ', '}')}\n`,
    'annotations.py': `${blocks(99)}a: ${'list['.repeat(199)}int${']'.repeat(199)} = ${'['.repeat(199)}1${']'.repeat(199)}\n`,
  });
  const [check, types] = await Promise.all([run(cwd, CHECK), run(cwd, ['types', '--json', '.'])]);
  expect(check).toMatchObject({ status: 0, stdout: 'No errors in 3 files\n' });
  expect(types.status).toBe(0);
});
