// A client that shares no code with ours: `pytest-lsp`, from PyPI, which knows the capabilities of real editors.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';

const pathOf = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));
const venv = mkdtempSync(join(tmpdir(), 'typewell-pytest-lsp-'));
const PACKAGES = [
  'pytest-lsp==1.0.1',
  'pygls==3.0.0',
  'lsprotocol==2025.0.0',
  'pytest==9.2.0',
  'pytest-asyncio==1.5.0',
];

beforeAll(() => {
  execFileSync('python3', ['-m', 'venv', venv]);
  execFileSync(join(venv, 'bin/pip'), ['install', '--quiet', ...PACKAGES]);
});
afterAll(() => rmSync(venv, { recursive: true, force: true }));

test('every reply suits the editor that asked', () => {
  const SERVER = [process.execPath, pathOf('../bin/typewell.js'), '--stdio'].join('\n');
  const options = ['-q', '-p', 'no:cacheprovider', '-W', 'error::pytest_lsp.LspSpecificationWarning'];
  const { stdout, stderr } = spawnSync(join(venv, 'bin/pytest'), [...options, pathOf('editors/test_replies.py')], {
    env: { ...process.env, SERVER, PYTHONDONTWRITEBYTECODE: '1' },
    encoding: 'utf8',
    timeout: 150_000,
  });
  expect(stdout + stderr).toMatch(/^4 passed in/m);
});
