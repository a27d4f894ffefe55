// The later versions of Node, on which the wheel and the extension run: the unit tests of what leans on Node most.
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../tests/cli/run.js';
import { execute, ROOT } from './package/installation.js';
import { program } from './package/programs.js';

const TESTS = ['tests/cli/serve', 'tests/cli/types', 'tests/library', 'tests/runtime'];

test.each([22, 24])('Node %i', { timeout: 600_000 }, async (major) => {
  const node = program(`node-${major}/bin/node`);
  expect((await execute(node, ['--version'])).stdout).toMatch(`v${major}.`);
  const options = { cwd: ROOT, env: { ...process.env, PATH: `${dirname(node)}:${process.env.PATH}` } };
  const args = [join(ROOT, 'node_modules/vitest/vitest.mjs'), 'run', '--reporter=dot', ...TESTS];
  const result = await execute(node, args, options).catch((failure) => failure);
  expect(result.code ?? 0, result.stdout + result.stderr).toBe(0);
});

test('Node 24, with its larger young generation, refuses a file before its heap is full', {
  timeout: 300_000,
}, async () => {
  const definitionOf = (_, n: number) =>
    `def f${n}(a: int, b: list[str]):\n    return {k: (a, ${n}) for k in [x + str(a) for x in b]}\nv${n} = f${n}(${n}, [])\n`;
  const cwd = folderWith({ 'large.py': Array.from({ length: 60_000 }, definitionOf).join('') });
  const args = ['--max-old-space-size=400', join(ROOT, 'bin/typewell.js'), 'check', '--no-cache'];
  const options = { cwd, env: { PATH: '', HOME: cwd } };
  const { code, stdout } = await execute(program('node-24/bin/node'), args, options).catch((failure) => failure);
  expect(stdout).toMatch(/large\.py:1:1: error: Cannot check the file: it needs more than the \d+ MB/);
  expect(code).toBe(2);
});
