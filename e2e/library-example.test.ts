// The Python script among the examples, fed by the executable.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';

const inRoot = (path: string) => fileURLToPath(new URL(`../${path}`, import.meta.url));

test('type_coverage.py reads `typewell types --json`', () => {
  const cwd = mkdtempSync(join(tmpdir(), 'typewell-'));
  onTestFinished(() => rmSync(cwd, { recursive: true, force: true }));
  writeFileSync(join(cwd, 'known.py'), 'count = 1\n');
  writeFileSync(join(cwd, 'vague.py'), 'def f(thing) -> None:\n    "😀"; thing\n');
  const input = execFileSync(process.execPath, [inRoot('bin/typewell.js'), 'types', '--json', '.'], { cwd });
  const report = execFileSync('python3', [inRoot('examples/type_coverage.py')], { cwd, input, encoding: 'utf8' });
  expect(report).toMatch(/^known\.py: 2 of 2 known\nvague\.py: [23] of 5 known\nunknown: thing \(1\)\n$/);
});
