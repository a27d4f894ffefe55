import { expect, test } from 'vitest';
import { CancellationTokenSource } from 'vscode-languageserver-protocol';
import { uriOf } from '../servers/editor.js';
import { CAPABLE, userIn } from './user.js';

const SHOP = {
  'shop/__init__.py': 'from .base import Base as Base\n__all__ = ["Base"]',
  'shop/base.py': `
    class Base:
        def __init__(self, name: str):
            self.name = name
        def save(self, force=False):
            log(self.name)
    def log(text): ...`,
  'shop/disk.py': `
    from shop import Base as Root
    class Disk(Root):
        def save(self, force=False):
            super().save(force=force)
    class Fast(Disk):
        def save(self, force=False): ...
    class Other:
        def save(self): ...`,
  'typed.pyi': 'def run(x: int) -> int: ...',
  'typed.py': '\n\ndef helper(): ...\ndef run(x): return x',
};

test('definition, declaration and type definition', async () => {
  const user = await userIn({ 'main.py': '', ...SHOP });
  const head =
    'import shop.disk, typed\nfrom dataclasses import dataclass\n@dataclass\nclass P:\n    x: int\nd = shop.disk.Disk("")\n';
  const cases = {
    'definition d.‸save()': 'shop/disk.py:3 save',
    'definition d.‸name': 'shop/base.py:3 name',
    'definition shop.‸Base': 'shop/base.py:1 Base',
    'definition shop.‸disk': 'shop/disk.py:1',
    'definition d.save(‸force=True)': 'shop/disk.py:3 force',
    'definition shop.Base(‸name="")': 'shop/base.py:2 name',
    'definition P(‸x=1)': 'main.py:5 x',
    'definition v: "‸P"': 'main.py:4 P',
    'definition typed.‸run': 'typed.py:3 run',
    'declaration typed.‸run': 'typed.pyi:1 run',
    'typeDefinition ‸d': 'shop/disk.py:2 Disk',
    'definition ‸missing': undefined,
  };
  const found = {};
  for (const key of Object.keys(cases)) {
    const [, method, code] = /(\w+) (.*)/.exec(key)!;
    found[key] = (await user.type(head + code).ask(method!))?.map(user.spell).join();
  }
  expect(found).toEqual(cases);
});

test('references follow overrides and aliases, and can come in parts', async () => {
  const user = await userIn({ 'main.py': 'from shop import Base\nBase("").‸save()  # save\n"save"', ...SHOP });
  const find = async (includeDeclaration: boolean) =>
    (await user.ask('references', { context: { includeDeclaration } })).map(user.spell);
  expect(await find(false)).toEqual(['main.py:2 save', 'shop/disk.py:4 save']);
  expect(await find(true)).toEqual([
    'main.py:2 save',
    'shop/base.py:4 save',
    'shop/disk.py:3 save',
    'shop/disk.py:4 save',
    'shop/disk.py:6 save',
  ]);

  user.type('from shop import ‸Base');
  expect(await user.ask('references', { context: { includeDeclaration: false }, partialResultToken: 'p' })).toEqual([]);
  expect(user.client.received('$/progress').flatMap(({ value }) => value.map(user.spell))).toEqual([
    'main.py:1 Base',
    ...['shop/__init__.py:1 Base', 'shop/__init__.py:1 Base', 'shop/__init__.py:2 Base'],
    ...['shop/disk.py:1 Base', 'shop/disk.py:1 Root', 'shop/disk.py:2 Root'],
  ]);
});

test('a long search can be cancelled, and a hover overtakes it', async () => {
  const many = Object.fromEntries(
    Array.from({ length: 400 }, (_, i) => [`m${i}.py`, `from main import go\n${'go()\n'.repeat(200)}`]),
  );
  const user = await userIn({ 'main.py': 'def ‸go(): ...', ...many });
  const source = new CancellationTokenSource();
  const search = user.ask(
    'references',
    { context: { includeDeclaration: true }, partialResultToken: 'p' },
    source.token,
  );
  await user.client.waitFor('$/progress');
  expect((await user.ask('hover')).contents.value).toContain('def go()');
  source.cancel();
  await expect(search).rejects.toMatchObject({ code: -32800 });
});

test('highlights tell writes from reads, and keep to the scope', async () => {
  const user = await userIn('def f():\n    ‸n = 1\n    n += 1\n    return n\ndef g(n): ...');
  const found = await user.ask('documentHighlight');
  expect(found.map(({ range, kind }) => [range.start.line, kind])).toEqual([
    [1, 3],
    [2, 3],
    [3, 2],
  ]);
});

test('implementations, and the hierarchies of calls and types', async () => {
  const user = await userIn({ 'main.py': 'from shop import Base\ndef run():\n    Base("").‸save()', ...SHOP });
  const { request } = user.client;
  expect((await user.ask('implementation')).map(user.spell)).toEqual(['shop/disk.py:3 save', 'shop/disk.py:6 save']);
  const [item] = await user.ask('prepareCallHierarchy');
  const callers = await request('callHierarchy/incomingCalls', { item });
  expect(callers!.map(({ from }) => `${from.detail}.${from.name}`)).toEqual(['main.run', 'shop.disk.save']);
  expect((await request('callHierarchy/outgoingCalls', { item }))!.map(({ to }) => to.name)).toEqual(['log']);

  user.type('from shop import ‸Base');
  expect((await user.ask('implementation')).map(user.spell)).toEqual(['shop/disk.py:2 Disk', 'shop/disk.py:5 Fast']);
  const [base] = await user.ask('prepareTypeHierarchy');
  const subtypes = (await request('typeHierarchy/subtypes', { item: base }))!;
  expect(subtypes.map(({ name }) => name)).toEqual(['Disk']);
  expect((await request('typeHierarchy/supertypes', { item: subtypes[0]! }))!.map(({ name }) => name)).toEqual([
    'Base',
  ]);
});

test('symbols of a document, nested or flat, and of the workspace', async () => {
  const nested = await userIn(SHOP);
  const outline = (symbols) =>
    symbols.map(({ name, children }) => (children.length ? `${name}(${outline(children)})` : name)).join(' ');
  const textDocument = { uri: uriOf('shop/base.py') };
  expect(outline(await nested.ask('documentSymbol', { textDocument }))).toBe('Base(__init__ name save) log');
  const found = await nested.client.request('workspace/symbol', { query: 'fa' });
  expect(found!.map(({ name, containerName }) => `${containerName}.${name}`)).toEqual(['shop.disk.Fast']);

  const flat = await userIn(SHOP, {});
  expect((await flat.ask('documentSymbol', { textDocument }))[1]).toMatchObject({
    name: '__init__',
    containerName: 'Base',
  });
});

test('the cells of a notebook share their names', async () => {
  const user = await userIn('', CAPABLE);
  const cells = ['total = 1', 'total = 2\nprint(total)\ntot'].map((text, i) => ({
    uri: `vscode-notebook-cell:/project/n.ipynb#c${i}`,
    languageId: 'python',
    version: 1,
    text,
  }));
  user.client.notify('notebookDocument/didOpen', {
    notebookDocument: {
      uri: uriOf('n.ipynb'),
      notebookType: 'jupyter-notebook',
      version: 1,
      cells: cells.map(({ uri }) => ({ kind: 2 as const, document: uri })),
    },
    cellTextDocuments: cells,
  });
  const edit = await user.ask('rename', {
    textDocument: cells[0],
    position: { line: 0, character: 0 },
    newName: 'sum_',
  });
  expect(edit.documentChanges.map(({ textDocument, edits }) => [textDocument.uri, edits.length])).toEqual([
    [cells[0]!.uri, 1],
    [cells[1]!.uri, 2],
  ]);
});

test('several folders are searched, and a file outside them all is served', async () => {
  const workspaceFolders = ['a', 'b'].map((name) => ({ uri: uriOf(name), name }));
  const user = await userIn(
    { 'loose.py': 'def ‸thing(): ...\nthing()', 'a/x.py': 'class ThingA: ...', 'b/y.py': 'class ThingB: ...' },
    CAPABLE,
    { initializeParams: { workspaceFolders } },
  );
  expect((await user.client.request('workspace/symbol', { query: 'Thing' }))!.map(({ name }) => name)).toEqual([
    'ThingA',
    'ThingB',
    'thing',
  ]);
  expect(user.applied(await user.ask('rename', { newName: 'item' }))).toEqual({
    'loose.py': 'def item(): ...\nitem()\n',
  });
});
