// A playground's project as a zip, the names of its files, and the imports that bring stubs.
import { expect, test } from 'vitest';
import { projectInZip, zipOf as zipOfProjects } from '../../playground/projects/archive.js';
import { faultInName } from '../../playground/projects/file-names.js';
import { toProject } from '../../playground/projects/project.js';
import { importedModules } from '../../playground/server/imports.js';
import { withDeclaredSize, zipOf } from './wheels.js';

const filesIn = (files) =>
  Object.fromEntries(projectInZip(zipOf(files), 'Zip').project.files.map(({ name, text }) => [name, text]));

test('a download opens as the same project', () => {
  const files = [
    { name: 'shop/café.py', text: 'größe = "😀"\n' },
    { name: 'shop/empty.pyi', text: '' },
  ];
  const project = toProject({ files, version: '3.10', isStrict: true }, 'Shop');
  expect(projectInZip(zipOfProjects([project]), 'Shop')).toEqual({ project, leftOut: [] });
});

test('a zip opens as macOS, Windows and code hosts write it', () => {
  const mac = { 'shop-main/cafe\u0301.py': 'a', '__MACOSX/shop-main/._cafe.py': '\xff', 'shop-main/.venv/x.py': '' };
  expect(filesIn(mac)).toEqual({ 'café.py': 'a' });
  const windows = { 'main (1).py': '\ufeffa\r\nb\r\n', 'main__1_.py': 'c', 'shop\\cart.py': '' };
  expect(filesIn(windows)).toEqual({ 'main__1_.py': 'a\nb\n', 'main__1__2.py': 'c', 'shop/cart.py': '' });
  expect(Object.keys(filesIn({ 'shop/__init__.py': '', 'shop/cart.py': '' }))).toContain('shop/cart.py');
  expect(projectInZip(zipOf({ 'a.py': '', 'README.md': '' }), 'Zip').leftOut).toEqual(['README.md']);
});

test.each([
  ['it holds no Python file', zipOf({ 'README.md': '' })],
  ['it holds 201 Python files', zipOf(Object.fromEntries(Array.from({ length: 201 }, (_, n) => [`f${n}.py`, ''])))],
  ['it holds more than 4 MiB of Python', zipOf({ 'a.py': new Uint8Array(2 ** 22 + 1) })],
  ['a.py is damaged', withDeclaredSize(zipOf({ 'a.py': 'x = 1' }), 2)],
  ['../a.py lies outside it', zipOf({ '../a.py': '' })],
  ['a.py is not saved as UTF-8', zipOf({ 'a.py': Buffer.from('# coding: latin-1\n"é"', 'latin1') })],
  ['a.py is not saved as UTF-8', zipOf({ 'a.py': Buffer.from('\ufeffx = 1', 'utf16le') })],
])('a zip is refused when %s', (reason, zip) => {
  expect(() => projectInZip(zip, 'Zip')).toThrow(reason);
});

test.each([
  ['café.py', undefined],
  ['商店/cart-2.pyi', undefined],
  ['notes.txt', 'A name ends in .py or .pyi.'],
  ['my file.py', expect.stringContaining('a name with " " in it')],
  ['../up.py', expect.stringContaining('a name with "." in it')],
  ['/root.py', expect.stringContaining('Use a name like')],
  ['main.py', 'There is already a file named main.py.'],
])('the name %s', (name, fault) => {
  expect(faultInName(name, ['main.py'])).toEqual(fault);
});

test('imports are found in each form', () => {
  const text = 'import a.b as c, \\\n  d\nif x: from e.f import g\ndef f():\n\timport h; import i\nfrom . import own';
  expect(importedModules(text)).toEqual(['a', 'd', 'e', 'h', 'i']);
});
