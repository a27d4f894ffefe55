import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { openProject } from '../../src/api/index.js';
import { withoutMagics } from '../../src/python/syntax/magics.js';
import { editorForTest, uriOf } from '../servers/editor.js';
import { toolsWith } from '../tools/harness.js';
import { folderWith, typewell } from './run.js';

vi.setConfig({ testTimeout: 60_000 });

/** A cell that starts with `>` is prose. */
function notebookOf(cells: string[], metadata = {}): string {
  const cellOf = (text: string) => ({
    cell_type: text.startsWith('>') ? 'markdown' : 'code',
    metadata: {},
    source: text.split(/(?<=\n)/),
  });
  return JSON.stringify({ cells: cells.map(cellOf), metadata, nbformat: 4, nbformat_minor: 4 }, undefined, 1);
}

/** Each line that is marked must have an error, and no other may have anything. */
const CELLS = [
  "%matplotlib inline\n!echo it's (here \\\n  and on\nimport asyncio\nlen?\n??asyncio.*\npip install -q shop",
  'files = !ls\nhome = %env HOME\nprint(files.n, home.upper())\nif files:\n    !rm -r build\nelse:\n    %cd\nlen()  # E',
  '%%bash\nfor f in *; do echo "$f"; done',
  '\n%%time\ntotal = 1\nlen()  # E',
  '%time size = len("")\nagain = %time len(3)  # E\nsize.upper()  # E\ntotal.upper()  # E',
  'await asyncio.sleep(1)\nasync with asyncio.Lock(): pass\ndef sync():\n    await asyncio.sleep(1)  # E',
  'display(get_ipython(), In, _)\nrest = (total\n  % 2\n  != 1)\ntext = """\n%not magic\n"""\ntotal + 1',
  '%%capture output\nprint(later)  # E\ndef soon():\n    return later, output\ndef never():\n    return missing  # E',
  '  later = 1\n  if later:\n      total = total + 1\n  print(later)',
];
const EXPECTED = CELLS.flatMap((text, cell) =>
  text.split('\n').flatMap((line, at) => (line.endsWith('# E') ? `${cell + 1}:${at + 1}` : [])),
);

test('IPython is understood on the command line', async () => {
  const { stdout } = await typewell(['check', '--json', '--threads', '2'], {
    cwd: folderWith({ 'a.ipynb': notebookOf(CELLS) }),
  });
  const { diagnostics, summary } = JSON.parse(stdout);
  expect(diagnostics.map(({ cell, line }) => `${cell}:${line}`)).toEqual(EXPECTED);
  expect(summary.files).toBe(1);
});

test('IPython is understood in an editor', async () => {
  const { client } = await editorForTest();
  const documents = CELLS.map((text, at) => ({
    uri: `vscode-notebook-cell:/project/a.ipynb#c${at}`,
    languageId: 'python',
    version: 1,
    text,
  }));
  const cells = documents.map(({ uri }) => ({ kind: 2, document: uri }));
  client.notify('notebookDocument/didOpen', {
    notebookDocument: { uri: uriOf('a.ipynb'), notebookType: 'jupyter-notebook', version: 1, cells },
    cellTextDocuments: documents,
  });
  const reports = await Promise.all(
    documents.map(({ uri }) => client.request('textDocument/diagnostic', { textDocument: { uri } })),
  );
  const places = reports.flatMap(({ items }, at) =>
    items.filter(({ severity }) => severity < 4).map(({ range }) => `${at + 1}:${range.start.line + 1}`),
  );
  expect(places).toEqual(EXPECTED);
});

test.each([...CELLS, '!', '%a\\', 'x = !\r\n!a \\\r\n b\r\n'])('without its magics, %j keeps every offset', (text) => {
  expect(withoutMagics(text).replace(/[^\r\n]/g, '.')).toBe(text.replace(/[^\r\n]/g, '.'));
});

const SHOP = {
  'shop.py': 'price = 1',
  'a.ipynb': notebookOf(['> Prose', 'from shop import price', '\nprice.upper()']),
};

test.each([
  ['concise', /^a.ipynb:cell 3:2:7: error: .*\n1 error in 2 files/],
  ['github', /^::error file=a.ipynb,line=1,.*::Cell 3, line 2: /],
])('in %s, a place is a cell and a line', async (format, shown) => {
  expect(
    (await typewell(['check', 'shop.py', 'a.ipynb', '--output-format', format], { cwd: folderWith(SHOP) })).stdout,
  ).toMatch(shown);
});

test('a baseline holds while cells move, and no comment is added to a notebook', async () => {
  const cwd = folderWith(SHOP);
  expect((await typewell(['check', '--add-ignores'], { cwd })).status).toBe(1);
  expect(readFileSync(join(cwd, 'a.ipynb'), 'utf8')).toBe(SHOP['a.ipynb']);
  await typewell(['check', '--write-baseline'], { cwd });
  const baseline = { 'typewell-baseline.jsonl': readFileSync(join(cwd, 'typewell-baseline.jsonl')) };
  const moved = folderWith({ ...SHOP, ...baseline, 'a.ipynb': notebookOf(['from shop import price\nprice.upper()']) });
  expect((await typewell(['check'], { cwd: moved })).status).toBe(0);
});

test('MCP checks a notebook as it is on disk now', async () => {
  const { text, write } = toolsWith(SHOP);
  expect(await text('check')).toMatch(/^1 error in 2 files[\s\S]*a.ipynb#cell-3\n\s*2:7 error/);
  write('a.ipynb', notebookOf(['> Prose', 'price = ""', '\nprice.upper()']));
  expect(await text('check', { paths: ['a.ipynb'] })).toBe('No errors in 1 file.');
});

test.each([
  ['another language', notebookOf(['x <- c(1 2)'], { kernelspec: { language: 'R' } })],
  ['nothing', ''],
  [
    'a byte order mark, and a source in one string',
    '\ufeff{"cells": [{"cell_type": "code", "source": "a = 1\\r\\nprint(a)"}]}',
  ],
  ['names from a script that it runs', notebookOf(['%run setup.py', 'print(prepared)'])],
])('a notebook with %s passes', async (_, text) => {
  expect((await typewell(['check'], { cwd: folderWith({ 'a.ipynb': text }) })).stdout).toBe('No errors in 1 file\n');
});

test.each([
  ['{"cells": [', 'it is not valid JSON'],
  ['{\n<<<<<<< HEAD\n', 'it has a merge conflict'],
  ['{"nbformat": 3, "worksheets": []}', 'it is of nbformat 3'],
  ['[]', 'it has no list of "cells"'],
  ['{"cells": [{"cell_type": "code"}]}', 'its cell 1 lacks'],
  ['{"cells": [{"cell_type": "Code", "source": ""}]}', 'its cell 1 lacks a known'],
])('a broken notebook (%j) is an error, and the rest is checked', async (text, cause) => {
  const { status, stdout } = await typewell(['check'], { cwd: folderWith({ 'a.ipynb': text, 'b.py': 'len()' }) });
  expect([status, stdout]).toEqual([
    1,
    expect.stringMatching(new RegExp(`^a.ipynb:1:1: error: .*${cause}.*b.py:1`, 's')),
  ]);
});

const SALES = {
  'a.ipynb': notebookOf(['> Prose', '%matplotlib inline\nclass Sale: ...', 'sale = Sale()\nsale.absent']),
  'broken.ipynb': '{"cells": [',
  'b.py': 'def f(): return 1\n',
};

test('types and outline give the cells of a notebook', async () => {
  const cwd = folderWith(SALES);
  const output = async (...args: string[]) => (await typewell(args, { cwd })).stdout;
  expect(await output('types', 'a.ipynb')).toMatch(
    /^a.ipynb:cell 2\n1 │ %matplotlib inline\n.*a.ipynb:cell 3\n1 │ sale = Sale\(\) +# sale: Sale\n/s,
  );
  expect(await output('types', 'a.ipynb:cell 3:2:1')).toBe('Sale\n');
  expect(await output('outline', 'a.ipynb')).toBe('cell 2:2: class Sale\ncell 3:1: variable sale\n');
  const lines = (await output('types', '--json', '--definitions', 'a.ipynb')).trim().split('\n');
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    { path: 'a.ipynb', cell: 2 },
    { path: 'a.ipynb', cell: 3, definitions: [{ name: 'sale' }, { location: { path: 'a.ipynb', cell: 2, line: 2 } }] },
  ]);
});

test.each([
  [['types', 'a.ipynb:2:1'], 'a position in a notebook is "a.ipynb:cell NUMBER:LINE:COLUMN"'],
  [['types', 'a.ipynb:cell 1:1:1'], 'a.ipynb has no Python in cell 1'],
  [['types', '--json', 'broken.ipynb'], 'it is not valid JSON'],
  [['outline', 'broken.ipynb'], 'it is not valid JSON'],
  [['annotate', '--write', 'a.ipynb'], 'a.ipynb is a notebook'],
  [['stubs', 'a.ipynb'], 'a.ipynb is a notebook'],
  [['index', 'a.ipynb'], 'a.ipynb is a notebook'],
  [['index', '--output', 'a.ipynb'], '--output must not name Python code'],
])('%j is refused', async (args, reason) => {
  const cwd = folderWith(SALES);
  expect(await typewell(args, { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining(reason) });
  expect(readFileSync(join(cwd, 'a.ipynb'), 'utf8')).toBe(SALES['a.ipynb']);
});

test('the library takes a notebook or a cell', async () => {
  const project = await openProject(folderWith(SALES));
  const start = { line: 1, character: 0 };
  expect(project.outlineOf('a.ipynb').map(({ name }) => name)).toEqual(['Sale', 'sale']);
  expect(project.diagnosticsOf('a.ipynb')).toMatchObject([{ location: { path: `${project.root}/a.ipynb#cell-3` } }]);
  expect(project.typeAt('a.ipynb#cell-3', start)?.text).toBe('Sale');
  expect(() => project.typeAt('a.ipynb', start)).toThrow('name a cell');
  expect(() => project.outlineOf('a.ipynb#cell-4')).toThrow('no such cell');
  expect(() => project.expressionsOf('broken.ipynb')).toThrow('not valid JSON');
});

test('type_at takes a cell, and describe refuses a notebook', async () => {
  const { text } = toolsWith(SALES);
  expect(await text('type_at', { file: 'a.ipynb#cell-3', line: 2, text: 'sale' })).toContain('Sale');
  expect(await text('type_at', { file: 'a.ipynb#cell-9', line: 1 })).toContain('no such cell');
  expect(await text('type_at', { file: 'a.ipynb', line: 1 })).toContain('is a notebook');
  expect(await text('describe', { name: 'a.ipynb' })).toContain('is a notebook');
});

test('searches look in notebooks, and name those that are broken', async () => {
  const files = {
    'shop.py': 'class Base: ...\ndef total(items): ...\n',
    'a.ipynb': notebookOf(['> Sales', 'from shop import Base, total', '%cd\nclass Sale(Base): ...\ntotal([1])']),
    'broken.ipynb': '{',
  };
  const cwd = folderWith(files);
  expect(await typewell(['calls', 'shop.total'], { cwd })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('a.ipynb:cell 3:3:1: exact: total(items=[1])'),
    stderr: expect.stringContaining('broken.ipynb was left out'),
  });
  const output = async (...args: string[]) => (await typewell(args, { cwd })).stdout;
  expect(await output('find', 'references', 'shop.total')).toMatch(/a.ipynb:cell 2:1:24.*a.ipynb:cell 3:3:1/s);
  expect(await output('find', 'subclasses', 'shop.Base')).toContain('a.ipynb:cell 3:2:7');
  expect(await output('search', 'Sal')).toContain('a.ipynb:cell 3:2:7');

  const project = await openProject(cwd);
  const cell = `${project.root}/a.ipynb#cell-3`;
  expect(project.findCalls('shop.total')).toMatchObject([{ location: { path: cell } }]);
  expect(project.findSubclasses('shop.Base')).toMatchObject([{ location: { path: cell } }]);

  const { text } = toolsWith(files);
  expect(await text('find_references', { name: 'shop.total' })).toMatch(/broken.ipynb was left out.*a.ipynb#cell-3/s);
  expect(await text('find_calls', { name: 'shop.total', paths: ['a.ipynb'] })).toContain('a.ipynb#cell-3');
});
