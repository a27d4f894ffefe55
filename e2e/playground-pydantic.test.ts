// The playground as it is published, which serves Pydantic's own files from its own origin.
import { mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { launchChromium } from './browser/chromium.mjs';
import { eventually, usePlayground } from './browser/visitor.js';
import { execute, ROOT } from './package/installation.js';
import { released } from './package/release.js';

const folder = mkdtempSync(join(tmpdir(), 'typewell-published-'));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

const visit = usePlayground(launchChromium, async () => {
  await execute('tar', ['-xzf', await released('.tgz'), '-C', folder]);
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
  return join(folder, 'package/bin/typewell.js');
});

test("the example has its types and its two errors, and leads into Pydantic's source", async () => {
  const visitor = await visit();
  await visitor.chooseExample('Pydantic');
  await eventually(() => visitor.inspection()).toContain('dict[str, Decimal]');
  await eventually(() => visitor.problems()).toEqual([
    expect.stringContaining('"price"'),
    expect.stringContaining('"coupon"'),
  ]);
  await visitor.click('to_camel');
  await visitor.page.keyboard.press('F12');
  await eventually(() => visitor.tabs()).toEqual(['main.py', expect.stringContaining('alias_generators.py')]);

  const licences = readFileSync(join(folder, 'package/dist/playground/LICENSES.txt'), 'utf8');
  expect(licences).toMatch(/=== pydantic ===\s+The MIT License.*=== pydantic_core ===/s);
});
