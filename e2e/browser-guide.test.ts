// The code in docs/browser.md, through Vite, from the packed and installed package.
import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Browser } from 'playwright-core';
import { build, createServer, preview } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium, ROOT } from './browser/chromium.mjs';
import { eventually, faultsOf } from './browser/visitor.js';
import { packedTarball } from './package/tarball.js';

const guide = readFileSync(join(ROOT, 'docs/browser.md'), 'utf8');
const blocks = (language: string) =>
  [...guide.matchAll(RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, 'gm'))].map(([, code]) => code!);
const VERSIONS = {
  ...JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).devDependencies,
  codemirror: '6.0.2',
};

const root = realpathSync(mkdtempSync(join(tmpdir(), 'typewell-vite-')));
const config = {
  root,
  logLevel: 'error',
  server: { host: '127.0.0.1', port: 0 },
  preview: { host: '127.0.0.1', port: 0 },
} as const;
let browser: Browser;

beforeAll(async () => {
  const [editor, library] = blocks('js');
  const files = { 'package.json': '{}', 'index.html': blocks('html')[0]!, 'main.js': `${editor}${library}` };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(root, name), text);
  const names = /^npm install vite (.*)/m.exec(guide)![1]!.split(' ');
  const packages = [await packedTarball(), ...names.map((name) => `${name}@${VERSIONS[name]}`)];
  await promisify(execFile)('npm', ['install', '--no-audit', '--prefer-offline', ...packages], { cwd: root });
  browser = await launchChromium();
});
afterAll(async () => {
  await browser?.close();
  rmSync(root, { recursive: true, force: true });
});

test.each([
  ['build', () => build(config).then(() => preview(config))],
  ['dev', () => createServer(config).then((server) => server.listen())],
])('the editor and the library work with `vite %s`', async (_, start) => {
  const server = await start();
  const url = server.resolvedUrls!.local[0]!;
  const page = await browser.newPage();
  onTestFinished(async () => {
    await page.close();
    await server.close();
  });
  const faults = faultsOf(page, url);
  await page.goto(url, { waitUntil: 'commit' });

  await eventually(() =>
    page
      .locator('.cm-lintRange-error')
      .allTextContents()
      .then((parts) => parts.join('')),
  ).toBe('robot.distance()');
  await eventually(() => page.title()).toBe('dict[str, int]');
  await page.locator('.cm-content').press('ControlOrMeta+End');
  await page.keyboard.type('robot.distance().is_');
  await eventually(() => page.locator('.cm-completionLabel').allTextContents()).toContain('is_integer');
  expect(faults).toEqual([]);
});
