// A small sample of bench/edits: seeded edits of a real package, followed by its own tests.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';

test("no edit that is offered without a doubt breaks h11's tests", { timeout: 600_000 }, () => {
  const script = fileURLToPath(new URL('../bench/edits/run.mjs', import.meta.url));
  const { status, stdout, stderr } = spawnSync(process.execPath, [script, '--count', '15', 'h11'], {
    encoding: 'utf8',
  });
  expect(status, stdout + stderr).toBe(0);
  expect(stdout).toContain('h11, extractions and inlinings: 15 followed by the tests');
});
