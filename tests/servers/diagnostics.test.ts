import { describe, expect, test } from 'vitest';
import { editorForTest, uriOf } from './editor.js';

const [MAIN, SHOP] = [uriOf('main.py'), uriOf('shop.py')];
const PUBLISH = 'textDocument/publishDiagnostics';
const USES_PRICE = 'from shop import price\ntotal: int = price\n';
const WHOLE_WORKSPACE = { python: { analysis: { diagnosticMode: 'workspace' } } };
const codesOf = (items) => items.map(({ code }) => code);

describe('pulled', () => {
  const capabilities = {
    textDocument: { diagnostic: { tagSupport: { valueSet: [1] } } },
    workspace: { diagnostics: { refreshSupport: true } },
  };
  const start = (files = {}, initializationOptions: object = WHOLE_WORKSPACE) =>
    editorForTest({ files, initializeParams: { capabilities, initializationOptions } });
  const pull = (client, uri, previousResultId?) =>
    client.request('textDocument/diagnostic', { textDocument: { uri }, previousResultId });

  test('a report keeps its id until its items change, and nothing is pushed', async () => {
    const { client } = await start();
    client.open(MAIN, 'import os\n"😀" + 1\n', 'python');
    const { items, resultId } = await pull(client, MAIN);
    expect(items).toContainEqual(expect.objectContaining({ code: 'reportUnusedImport', severity: 4, tags: [1] }));
    expect(items.find(({ severity }) => severity === 1).range.end).toEqual({ line: 1, character: 8 });
    client.change(MAIN, 'import os\n"😀" + 1\n\n');
    expect(await pull(client, MAIN, resultId)).toEqual({ kind: 'unchanged', resultId });
    client.change(MAIN, '');
    expect(await pull(client, MAIN, resultId)).toMatchObject({ kind: 'full', items: [] });
    expect(client.received(PUBLISH)).toEqual([]);
  });

  test('a diagnostic links to its rule, and to a declaration wherever that moves', async () => {
    const diagnostic = { relatedInformation: true, codeDescriptionSupport: true };
    const shop = 'def price(count: int): ...\n';
    const { client } = await editorForTest({
      files: { 'shop.py': shop },
      initializeParams: { capabilities: { textDocument: { diagnostic } } },
    });
    client.open(MAIN, 'from shop import price\nprice("")\n', 'python');
    const [item] = (await pull(client, MAIN)).items;
    const [{ location }] = item.relatedInformation;
    expect(location).toMatchObject({ uri: MAIN.replace('main', 'shop'), range: { start: { line: 0, character: 10 } } });
    client.open(location.uri, `\n\n${shop}`, 'python');
    expect((await pull(client, MAIN)).items[0].relatedInformation[0].location.range.start.line).toBe(2);
    expect(item.codeDescription.href).toMatch(/rules\.md#reportargumenttype$/);
  });

  test('the client is asked to pull again when an import changes', async () => {
    const { client } = await start({ 'shop.py': 'price = 1\n' });
    client.open(MAIN, USES_PRICE, 'python');
    expect((await pull(client, MAIN)).items).toEqual([]);
    client.open(SHOP, 'price = ""\n', 'python');
    await client.waitFor('workspace/diagnostic/refresh');
    expect(codesOf((await pull(client, MAIN)).items)).toEqual(['reportAssignmentType']);
  });

  test('the workspace is reported on through chains of imports, and a deleted file is cleared', async () => {
    const files = {
      'main.py': USES_PRICE,
      'shop.py': 'from stock import price\n',
      'stock.py': 'price = 1\n',
      'old.py': 'len()\n',
    };
    const { client, disk } = await start(files);
    let previousResultIds = [];
    const pullAll = async () => {
      const { items } = await client.request('workspace/diagnostic', { previousResultIds });
      previousResultIds = items.map(({ uri, resultId }) => ({ uri, value: resultId }));
      const news = items.filter(({ kind }) => kind === 'full');
      return Object.fromEntries(news.map(({ uri, items }) => [uri.split('/').at(-1), codesOf(items)]));
    };
    expect(await pullAll()).toEqual({ 'main.py': [], 'shop.py': [], 'stock.py': [], 'old.py': ['reportCallIssue'] });
    expect(await pullAll()).toEqual({});
    client.open(uriOf('stock.py'), 'price = ""\n', 'python');
    expect(await pullAll()).toEqual({ 'main.py': ['reportAssignmentType'] });
    disk.remove('/project/old.py');
    client.notify('workspace/didChangeWatchedFiles', { changes: [{ uri: uriOf('old.py'), type: 3 }] });
    expect(await pullAll()).toEqual({ 'old.py': [] });
  });

  test('a change reaches the workspace through a file that the settings ignore', async () => {
    const { client } = await start({
      'pyrightconfig.json': '{"ignore": ["shop.py"]}',
      'main.py': USES_PRICE,
      'shop.py': 'from stock import price\n',
      'stock.py': 'price = 1\n',
    });
    const pullCodes = async () => {
      const { items } = await client.request('workspace/diagnostic', { previousResultIds: [] });
      return items.flatMap((report) => codesOf(report.items));
    };
    client.open(uriOf('stock.py'), 'price = 1\n', 'python');
    expect(await pullCodes()).toEqual([]);
    client.open(uriOf('stock.py'), 'price = ""\n', 'python');
    expect(await pullCodes()).toEqual(['reportAssignmentType']);
  });

  test("only open files are reported on by default, as by Pyright, until the editor's setting changes", async () => {
    const { client } = await start({ 'shop.py': 'len()\n' }, {});
    const pullAll = async () => (await client.request('workspace/diagnostic', { previousResultIds: [] })).items;
    await pull(client, MAIN);
    expect(await pullAll()).toEqual([]);
    client.notify('workspace/didChangeConfiguration', { settings: WHOLE_WORKSPACE });
    await client.waitFor('workspace/diagnostic/refresh');
    expect(await pullAll()).toMatchObject([{ uri: SHOP, items: [{ code: 'reportCallIssue' }] }]);
  });

  test('a file that Python cannot decode is reported', async () => {
    const { client, disk } = await start();
    disk.writeFile('/project/shop.py', Buffer.from('name = "caf\xe9"', 'latin1'));
    const { items } = await client.request('workspace/diagnostic', { previousResultIds: [] });
    expect(items).toMatchObject([{ uri: SHOP, items: [{ severity: 1, message: 'The file is not valid UTF-8' }] }]);
  });

  test('a document that is not Python has no Python errors and no hover, open or not', async () => {
    const [text, uri] = ['[project]\nname = "a"\nrequires-python = ">=3.9"\n', uriOf('pyproject.toml')];
    const { client } = await start({ 'pyproject.toml': text, run: '#!/usr/bin/env python3\nlen()\n' });
    expect((await pull(client, uri)).items).toEqual([]);
    client.open(uri, text, 'toml');
    expect((await pull(client, uri)).items).toEqual([]);
    const position = { line: 1, character: 1 };
    expect(await client.request('textDocument/hover', { textDocument: { uri }, position })).toBeNull();
    expect(codesOf((await pull(client, uriOf('run'))).items)).toEqual(['reportCallIssue']);
  });

  test('a query overtakes a long check', async () => {
    const editor = await start();
    const node = editor.show(`«size» = 1\n${'print(sorted([size, 2]))\n'.repeat(1000)}`);
    const checked = pull(editor.client, MAIN).then(() => 'check');
    expect(await Promise.race([checked, editor.typeOf(node).then(() => 'query')])).toBe('query');
    await checked;
  });
});

describe('pushed', () => {
  test("CodeMirror's client, which claims to pull and never does, is pushed to", async () => {
    const initializeParams = {
      clientInfo: { name: '@codemirror/lsp-client' },
      capabilities: { textDocument: { diagnostic: {} } },
    };
    const { client } = await editorForTest({ initializeParams });
    client.open(MAIN, 'len()', 'python');
    expect(codesOf((await client.waitFor(PUBLISH)).diagnostics)).toEqual(['reportCallIssue']);
  });

  test('only the latest version is published, importers follow, and closing clears', async () => {
    const { client } = await editorForTest({ files: { 'shop.py': 'price = 1\n' } });
    expect(client.initializeResult.capabilities.diagnosticProvider).toBeUndefined();
    client.open(MAIN, 'len()\n', 'python');
    client.change(MAIN, USES_PRICE);
    expect(await client.waitFor(PUBLISH)).toEqual({ uri: MAIN, version: 2, diagnostics: [] });

    client.open(SHOP, 'price = ""\n', 'python');
    const report = await client.waitFor(PUBLISH, ({ diagnostics }) => diagnostics.length > 0);
    expect(report).toMatchObject({ uri: MAIN, version: 2, diagnostics: [{ code: 'reportAssignmentType' }] });
    client.close(MAIN);
    await client.roundTrip();
    expect(client.received(PUBLISH).at(-1)).toEqual({ uri: MAIN, diagnostics: [] });
  });

  test('the whole workspace is pushed when that is wanted, and cleared when it no longer is', async () => {
    const files = { 'main.py': USES_PRICE, 'shop.py': 'price = ""\n', 'old.py': 'len()\n' };
    const { client, disk } = await editorForTest({
      files,
      initializeParams: { initializationOptions: WHOLE_WORKSPACE },
    });
    const shown = () => {
      const latest = new Map(client.received(PUBLISH).map(({ uri, diagnostics }) => [uri, diagnostics.length]));
      return [...latest].flatMap(([uri, count]) => (count > 0 ? uri.split('/').at(-1) : [])).sort();
    };
    const expectShown = (...names: string[]) => expect.poll(shown, { timeout: 30_000 }).toEqual(names);
    await expectShown('main.py', 'old.py');
    client.open(SHOP, 'price = 1\n', 'python');
    await expectShown('old.py');
    client.open(uriOf('old.py'), '', 'python');
    await expectShown();
    client.close(SHOP);
    client.close(uriOf('old.py'));
    await expectShown('main.py', 'old.py');
    disk.remove('/project/old.py');
    client.notify('workspace/didDeleteFiles', { files: [{ uri: uriOf('old.py') }] });
    await expectShown('main.py');
    client.notify('workspace/didChangeConfiguration', {
      settings: { python: { analysis: { diagnosticMode: 'openFilesOnly' } } },
    });
    await expectShown();
  });

  test("the editor's severities apply at once, and an unknown rule is named once", async () => {
    const { client } = await editorForTest();
    client.open(MAIN, 'len()\n', 'python');
    for (const [level, severity] of [
      ['warning', 2],
      ['information', 3],
    ]) {
      const diagnosticSeverityOverrides = { reportCallIssue: level, reportAny: 'error' };
      client.notify('workspace/didChangeConfiguration', {
        settings: { python: { analysis: { diagnosticSeverityOverrides } } },
      });
      await client.waitFor(PUBLISH, ({ diagnostics }) => diagnostics[0].severity === severity);
    }
    expect(client.received('window/showMessage')).toMatchObject([
      { message: expect.stringContaining('reportAny: no such') },
    ]);
  });
});
