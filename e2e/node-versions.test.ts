// The later versions of Node, on which the wheel and the extension run: the unit tests of what leans on Node most.
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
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
