// Our client and checklist against another implementation of TSP: `pyrefly tsp`, from PyPI.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { faultInType, startTypeServer, type Verdict } from '../src/tsp/index.js';

const typewell = fileURLToPath(new URL('../bin/typewell.js', import.meta.url));
const folder = realpathSync(mkdtempSync(join(tmpdir(), 'typewell-pyrefly-')));
const command = [join(folder, 'venv/bin/pyrefly'), 'tsp'];

beforeAll(() => {
  execFileSync('python3', ['-m', 'venv', join(folder, 'venv')]);
  execFileSync(join(folder, 'venv/bin/pip'), ['install', '--quiet', 'pyrefly==1.5.3']);
});
afterAll(() => rmSync(folder, { recursive: true, force: true }));

test('the client gets types from Pyrefly, on the main connection and on an extra one', async () => {
  const text = 'value = ["a"]\nvalue\n';
  writeFileSync(join(folder, 'main.py'), text);
  const uri = pathToFileURL(join(folder, 'main.py')).href;
  const value = { uri, range: { start: { line: 1, character: 0 }, end: { line: 1, character: 5 } } };
  const server = await startTypeServer({ command, root: folder });
  onTestFinished(() => server.stop());

  server.setDocument(uri, text);
  const type = await server.getComputedType(value);
  expect(faultInType(type)).toBeUndefined();
  expect(type).toMatchObject({ declaration: { name: 'list' }, typeArgs: [{ declaration: { name: 'str' } }] });
  expect(await server.resolveImport(uri, 'json')).toMatch(/json\/__init__\.pyi$/);

  const extra = await server.openConnection();
  server.setDocument(uri, 'value = {1}\nvalue\n');
  await expect
    .poll(() => extra.getComputedType(value), { timeout: 30_000 })
    .toMatchObject({ declaration: { name: 'set' } });
  await extra.close();
});

test('typewell verify judges Pyrefly', () => {
  const run = spawnSync(process.execPath, [typewell, 'verify', '--json', '--', ...command], { encoding: 'utf8' });
  const verdicts: Verdict[] = JSON.parse(run.stdout).verdicts;
  const passed = verdicts.filter(({ outcome }) => outcome === 'passed').map(({ point }) => point);
  expect(passed).toEqual(expect.arrayContaining([1, 2, 3, 5, 6, 7, 9, 10]));
  // Until its work in the background is done, this version declares a type variable in a file whose URI is empty.
  if (!passed.includes(8)) expect(verdicts[7].reason).toContain('node.uri must be a URI');
  expect(run.status).toBe(verdicts.some(({ outcome }) => outcome === 'failed') ? 1 : 0);
});
