// What `npm run build` puts in dist/browser.
import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';

const FOLDER = new URL('../../dist/browser/', import.meta.url);
const contents = (pattern: RegExp) =>
  readdirSync(FOLDER)
    .filter((name) => pattern.test(name))
    .map((name) => readFileSync(new URL(name, FOLDER)));

test('all of it is at most 1 MB gzipped', () => {
  expect(contents(/./).reduce((size, file) => size + gzipSync(file).length, 0)).toBeLessThanOrEqual(1_000_000);
});

test('it loads nothing of Node, and nothing later, which a bundler could not make into one script', () => {
  const code = contents(/\.js$/).join('\n');
  expect(code.match(/["']node:\w+|\bimport\(|\bnew Function\(|Dynamic require/g)).toBeNull();
});

test('its library has the stubs of every version, and refuses a folder', async () => {
  const { openProject } = await import(new URL('library.js', FOLDER).href);
  const files = {
    'pyrightconfig.json': '{ "pythonVersion": "3.10" }',
    'main.py': 'import asyncore, tomllib\nlost = asyncore.dispatcher()',
  };
  const project = openProject({ files });
  expect(project.diagnosticsOf('main.py').map(({ message }) => message)).toEqual([expect.stringContaining('tomllib')]);
  expect(project.textOf(project.resolveName('main.lost').type.declaration.path)).toContain('class dispatcher');
  expect(() => openProject('.')).toThrow('there is no disk here');
});
