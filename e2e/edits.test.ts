// Each program of tests/edit/cases is run by CPython before and after its edit.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CASES } from '../tests/edit/cases/index.js';
import { perform } from '../tests/edit/perform.js';

// A version manager's shim takes longer than the programs do.
const PYTHON = spawnSync('python3', ['-c', 'import sys; print(sys.executable)'], { encoding: 'utf8' }).stdout.trim();

function run(files: Record<string, string>) {
  const root = mkdtempSync(join(tmpdir(), 'typewell-edit-'));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  const { status, stdout, stderr } = spawnSync(PYTHON, ['-B', '-S', 'main.py'], { cwd: root, encoding: 'utf8' });
  expect(status, `${stderr}\n${Object.values(files).join('\n')}`).toBe(0);
  return stdout;
}

describe.each(Object.entries(CASES))('%s', (_, cases) => {
  const undoubted = Object.entries(cases).filter(([, each]) => each.refused === undefined && !each.doubt);
  test.each(undoubted)('%s', async (_, each) => {
    const { before, after } = await perform(each);
    expect(run(after)).toBe(each.prints ?? run(before));
  });
});
