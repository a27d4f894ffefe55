import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fileUriOf, uriKey } from '../../src/runtime/documents/uri.js';
import { AT_START, logs, span, start, URI } from './harness.js';

const WIDTH = {
  'utf-8': (text: string) => Buffer.byteLength(text),
  'utf-16': (text: string) => text.length,
  'utf-32': (text: string) => [...text].length,
};

const offering = (...positionEncodings: string[]) => ({
  initializeParams: { capabilities: { general: { positionEncodings } } },
});

test.each(Object.keys(WIDTH))('incremental edits in %s give the text that the editor has', async (encoding) => {
  const { client, workspace } = await start(offering(encoding));
  const text = fc.string({ unit: fc.constantFrom('a', ' ', 'é', '中', '😀', '\n', '\r', '\r\n'), maxLength: 12 });
  const edits = fc.array(fc.array(fc.tuple(fc.nat(), fc.nat(), text), { maxLength: 3 }), { maxLength: 8 });
  const positionAfter = (before: string) => {
    const lines = before.split(/\r\n|\r|\n/);
    return { line: lines.length - 1, character: WIDTH[encoding](lines.at(-1)) };
  };
  const property = fc.asyncProperty(text, edits, async (initial, batches) => {
    let model = initial;
    client.open(URI, model);
    for (const batch of batches) {
      const changes = batch.map(([one, other, inserted]) => {
        const units = model.match(/\r\n|./gsu) ?? [];
        const [from, to] = [one, other].map((place) => place % (units.length + 1)).sort((a, b) => a - b);
        const [before, through] = [from, to].map((count) => units.slice(0, count).join(''));
        model = before + inserted + model.slice(through.length);
        return { range: { start: positionAfter(before), end: positionAfter(through) }, text: inserted };
      });
      client.change(URI, ...changes);
    }
    await client.roundTrip();
    const document = await workspace.getTextDocument(URI);
    expect([document.getText(), document.version]).toEqual([model, batches.length + 1]);
    expect(document.lineCount).toBe(positionAfter(model).line + 1);
  });
  await fc.assert(property, { seed: 6, numRuns: 150 });
});

test('edits outside the text are clamped, and later edits still land in the right place', async () => {
  const { client, workspace } = await start();
  client.open(URI, 'one\r\ntwo');
  client.change(URI, { range: span(0, 1, 999), text: 'n' }, { range: span(9, 0, 0), text: '\nthree' });
  client.change(URI, { range: span(2, 5, 0), text: '3' }, { range: span(-1, -1, 0), text: '>' });
  await client.roundTrip();
  expect(workspace.getTextDocumentSync(URI).getText()).toBe('>on\r\ntwo\n3');
});

test('every listener of every server finds the document as the event left it', async () => {
  const { client, lsp, workspace } = await start();
  const seen: unknown[] = [];
  const look = () => seen.push(workspace.getTextDocumentSync(URI)?.getText());
  for (const on of [
    lsp.onDidOpenTextDocument,
    lsp.onDidChangeTextDocument,
    lsp.onDidCloseTextDocument,
    lsp.onDidCloseTextDocument,
  ])
    on(look);
  client.open(URI, 'first');
  client.change(URI, 'second');
  client.close(URI);
  await client.roundTrip();
  expect(seen).toEqual(['first', 'second', 'second', 'second']);
  expect(await workspace.getAllTextDocuments()).toEqual([]);
});

test('a malformed change is ignored whole, with a warning', async () => {
  const { client, lsp, workspace } = await start();
  lsp.onDidChangeTextDocument(() => expect.unreachable());
  client.open(URI, 'kept');
  client.change(URI, 'lost', { range: {}, text: '' });
  client.change('file:///closed', 'x');
  client.notify('textDocument/didOpen');
  client.notify('workspace/didChangeWatchedFiles', { changes: 5 });
  await client.roundTrip();
  expect(workspace.getTextDocumentSync(URI).getText()).toBe('kept');
  expect(logs(client)).toEqual(Array(4).fill(expect.stringMatching(/^Ignored /)));
});

test('notebook cells are documents', async () => {
  const { client, workspace } = await start(offering('utf-8'));
  const cell = (uri: string, text: string) => ({ uri, languageId: 'x', version: 1, text });
  const texts = async () => {
    await client.roundTrip();
    return (await workspace.getAllTextDocuments()).map((document) => document.getText());
  };
  client.notify('notebookDocument/didOpen', { cellTextDocuments: [cell('cell:1', 'é1'), cell('cell:2', 'b')] });
  const structure = { didClose: [{ uri: 'cell:2' }], didOpen: [cell('cell:3', 'c')] };
  const textContent = [{ document: { uri: 'cell:1', version: 2 }, changes: [{ range: span(0, 2, 3), text: '!' }] }];
  client.notify('notebookDocument/didChange', { change: { cells: { structure, textContent } } });
  expect(await texts()).toEqual(['é!', 'c']);
  client.notify('notebookDocument/didClose', { cellTextDocuments: [{ uri: 'cell:1' }, { uri: 'cell:3' }] });
  expect(await texts()).toEqual([]);
});

test.each([
  ['file:///a/m%C3%B3d%20x+.py', 'file:///a/mód x%2b.py'],
  ['file:///c%3A/Users/a.py', 'file:///C:/users/A.py'],
  ['file://localhost/a/b', 'FILE:/a/./c/..//b'],
  ['untitled:Untitled%2D1', 'untitled:Untitled-1'],
  [fileUriOf('C:\\a b\\#.py'), 'file:///c:/a%20b/%23.py'],
  [fileUriOf('\\\\Server\\share\\a'), 'file://server/share/a'],
])('%s and %s are one document', (one, other) => expect(uriKey(one)).toBe(uriKey(other)));

test.each([
  ['file:///a/B', 'file:///a/b'],
  ['file:///100%2525', 'file:///100%25'],
  ['file:///a%FF', 'file:///a%FE'],
  ['git:/a?1', 'git:/a?2'],
])('%s and %s are two', (one, other) => expect(uriKey(one)).not.toBe(uriKey(other)));

describe('a client that counts in UTF-8', () => {
  // `x` is at 3 in UTF-16 and 5 in UTF-8; in the file on disk, at 1 and 3.
  async function startInUtf8() {
    const started = await start({ ...offering('latin1', 'utf-8', 'utf-16'), files: { '/w/disk.txt': '\uFEFF中x' } });
    started.client.open(URI, '😀 x é y');
    return started;
  }
  const DISK = 'file:///w/disk.txt';

  test('gets its first known choice, while handlers see UTF-16 and keep their own objects', async () => {
    const { client, lsp } = await startInUtf8();
    const range = span(0, 3, 4);
    lsp.onHover(({ position }) => ({ contents: `${position.character}`, range }));
    expect(client.initializeResult.capabilities.positionEncoding).toBe('utf-8');
    const hover = await client.request('textDocument/hover', { ...AT_START, position: { line: 0, character: 5 } });
    expect(hover).toEqual({ contents: '3', range: span(0, 5, 6) });
    expect(range).toEqual(span(0, 3, 4));
  });

  const [here, there] = [span(0, 3, 4), span(0, 1, 2)];
  const [hereInBytes, thereInBytes] = [span(0, 5, 6), span(0, 3, 4)];
  test.each([
    ['textDocument/definition', (a, b) => [{ originSelectionRange: a, targetUri: DISK, targetRange: b }]],
    [
      'textDocument/references',
      (a, b) => [
        { uri: URI, range: a },
        { uri: DISK, range: b },
      ],
    ],
    ['textDocument/rename', (a, b) => ({ changes: { [URI]: [{ range: a }], [DISK]: [{ range: b }] } })],
    [
      'textDocument/codeAction',
      (_, b) => [{ data: here, edit: { documentChanges: [{ textDocument: { uri: DISK }, edits: [{ range: b }] }] } }],
    ],
    ['textDocument/foldingRange', (a) => [{ startLine: 0, startCharacter: a.start.character, endLine: 0 }]],
    ['callHierarchy/incomingCalls', (_, b) => [{ from: { uri: DISK, range: b }, fromRanges: [b] }]],
    ['callHierarchy/outgoingCalls', (a, b) => [{ to: { uri: DISK, range: b }, fromRanges: [a] }]],
  ])('gets each range of %s in terms of its own document', async (method, shape) => {
    const { client, lsp } = await startInUtf8();
    lsp.onRequest(method, () => shape(here, there));
    const params = method.startsWith('call') ? { item: { uri: URI } } : AT_START;
    expect(await client.request(method, params)).toEqual(shape(hereInBytes, thereInBytes));
  });

  test('gets converted tokens, diagnostics, partial results and resolved items', async () => {
    const { client, lsp } = await startInUtf8();
    lsp.onSemanticTokens(() => ({ data: [0, 0, 2, 0, 0, 0, 5, 1, 0, 0, 0, 2, 1, 0, 0] }));
    lsp.onCompletion(({ partialResultToken }) => {
      lsp.sendPartialResult(partialResultToken, [{ textEdit: { range: here } }]);
      return [];
    });
    lsp.onRequest('completionItem/resolve', (item) => ({ ...item, additionalTextEdits: [{ range: here }] }));
    const tokens = await client.request('textDocument/semanticTokens/full', AT_START);
    expect(tokens.data).toEqual([0, 0, 4, 0, 0, 0, 7, 2, 0, 0, 0, 3, 1, 0, 0]);
    await client.request('textDocument/completion', { ...AT_START, partialResultToken: 'p' });
    expect(client.received('$/progress')).toEqual([{ token: 'p', value: [{ textEdit: { range: hereInBytes } }] }]);
    expect(await client.request('completionItem/resolve', {})).toEqual({
      additionalTextEdits: [{ range: hereInBytes }],
    });
    lsp.publishDiagnostics({ uri: URI, diagnostics: [{ range: here, message: '' }] });
    expect((await client.waitFor('textDocument/publishDiagnostics')).diagnostics[0].range).toEqual(hereInBytes);
  });

  test('finds custom methods left alone', async () => {
    const { client, lsp } = await startInUtf8();
    lsp.onRequest('typeServer/echo', (params) => JSON.stringify(params));
    const params = { uri: URI, range: here };
    expect(await client.request('typeServer/echo', params)).toBe(JSON.stringify(params));
  });
});
