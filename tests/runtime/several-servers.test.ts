import { expect, test } from 'vitest';
import { compileSelector } from '../../src/runtime/routing/document-selector.js';
import { TestClient } from '../../src/runtime/testing/test-client.js';
import { ResponseError } from '../../src/runtime/transport/errors.js';
import { AT_START, logs, server, span, start, URI } from './harness.js';

const host = (...servers) => TestClient.start({ servers });
const declaring = (declared: object) => server(() => {}, declared);
const answering = (method: string, handler, declared?: object) =>
  server(({ lsp }) => lsp.onRequest(method, typeof handler === 'function' ? handler : () => handler), declared);
const fail = () => {
  throw new Error('broken');
};

test.each([
  ['arrays unite, later first', { a: ['x', 'y'] }, { a: ['z', 'x'] }, { a: ['z', 'x', 'y'] }],
  ['an empty array stays an array', { a: ['x'] }, { a: [] }, { a: ['x'] }],
  ['null gives way to an object', { a: null, b: { c: 1 } }, { a: { c: 2 }, b: null }, { a: { c: 2 }, b: { c: 1 } }],
  ['the earlier scalar wins', { a: 1 }, { a: 2 }, { a: 1 }],
  [
    'nothing offered is withdrawn',
    { a: false, b: true, c: true },
    { a: true, b: false, c: {} },
    { a: true, b: true, c: {} },
  ],
])('in capabilities, %s', async (_, first, second, merged) => {
  const client = await host(...[first, second].map((experimental) => declaring({ capabilities: { experimental } })));
  expect(client.initializeResult.capabilities.experimental).toEqual(merged);
});

test("the host's share wins, and keys that it does not know pass through", async () => {
  const capabilities = { textDocumentSync: { change: 1, willSave: true } };
  const client = await host(
    declaring({ capabilities, serverInfo: { name: 'own' }, extra: 1, documentSelector: ['x'] }),
  );
  expect(client.initializeResult).toEqual({
    extra: 1,
    serverInfo: { name: 'test' },
    capabilities: {
      positionEncoding: 'utf-16',
      textDocumentSync: { openClose: true, change: 2, save: { includeText: true }, willSave: true },
    },
  });
});

test('semantic tokens are renumbered to the merged legend', async () => {
  const painter = (language, tokenTypes, tokenModifiers) =>
    answering(
      'textDocument/semanticTokens/full',
      { data: [0, 0, 1, 1, 1] },
      {
        documentSelector: [language],
        capabilities: { semanticTokensProvider: { legend: { tokenTypes, tokenModifiers }, full: { delta: true } } },
      },
    );
  const client = await host(
    painter('a', ['class', 'string'], ['static']),
    painter('b', ['number', 'class'], ['async']),
  );
  const { legend, full } = client.initializeResult.capabilities.semanticTokensProvider;
  expect(full).toBe(true);
  for (const [language, type, modifier] of [
    ['a', 'string', 'static'],
    ['b', 'class', 'async'],
  ]) {
    client.open(URI, 'x', language);
    const { data } = await client.request('textDocument/semanticTokens/full', AT_START);
    expect([legend.tokenTypes[data[3]], legend.tokenModifiers[Math.log2(data[4])]]).toEqual([type, modifier]);
  }
});

test('a selector keeps other documents, and their events, from a server', async () => {
  const opened: string[] = [];
  const listener = server(({ lsp }) => lsp.onDidOpenTextDocument(({ textDocument }) => opened.push(textDocument.uri)), {
    documentSelector: ['json'],
  });
  const hover = (language) => answering('textDocument/hover', { contents: language }, { documentSelector: [language] });
  const client = await host(hover('json'), hover('yaml'), listener);
  for (const [language, expected] of [
    ['yaml', { contents: 'yaml' }],
    ['json', { contents: 'json' }],
    ['c', null],
  ]) {
    client.open(`untitled:${language}`, '', language);
    expect(await client.request('textDocument/hover', { textDocument: { uri: `untitled:${language}` } })).toEqual(
      expected,
    );
  }
  expect(opened).toEqual(['untitled:json']);
});

test.each([
  ['**/*.{ts,js}', 'file:///a/b.js', true],
  ['*.ts', 'file:///a/b.tsx', false],
  ['/a/*.ts', 'file:///a/b/c.ts', false],
  ['*.json', 'file:///home/.config/.a.json', true],
  ['!a+(b|c)', 'file:///!a+(b|c)', true],
  ['*.{py}', 'file:///a/b.py', true],
  ['src/**', 'file:///a/src/b/c', true],
  ['v[!0-4]?.(x)', 'file:///v5a.%28x%29', true],
])('the pattern %s on %s gives %s', async (pattern, uri, expected) => {
  expect((await compileSelector([{ pattern, scheme: 'file' }]))(uri, undefined)).toBe(expected);
});

test('without selectors, the first server with something to say answers', async () => {
  const edit = [{ range: span(0, 0, 0), newText: 'x' }];
  const client = await host(...[[], fail, edit, fail].map((answer) => answering('textDocument/formatting', answer)));
  expect(await client.request('textDocument/formatting', AT_START)).toEqual(edit);
  expect(logs(client)).toEqual([expect.stringContaining('broken')]);
});

test('a failure is not hidden behind an empty answer', async () => {
  const client = await host(answering('textDocument/references', []), answering('textDocument/references', fail));
  await expect(client.request('textDocument/references', AT_START)).rejects.toThrow('broken');
});

const range = span(0, 0, 1);
test.each([
  [
    'textDocument/references',
    [{ uri: 'a', range }],
    [{ uri: 'b', range }],
    [
      { uri: 'a', range },
      { uri: 'b', range },
    ],
  ],
  [
    'textDocument/definition',
    { uri: 'a', range },
    [{ targetUri: 'b', targetSelectionRange: range }],
    [
      { uri: 'a', range },
      { uri: 'b', range },
    ],
  ],
  [
    'textDocument/documentSymbol',
    [{ name: 'a', location: { range } }],
    [{ name: 'b', range, selectionRange: range }],
    ['a', 'b'].map((name) => ({ name, range, selectionRange: range })),
  ],
  [
    'textDocument/diagnostic',
    { kind: 'full', resultId: '1', items: [1] },
    { kind: 'full', items: [2] },
    { kind: 'full', items: [1, 2] },
  ],
  [
    'workspace/diagnostic',
    { items: [{ kind: 'full', uri: 'a', items: [1] }] },
    { items: [{ kind: 'full', uri: 'a', items: [2] }] },
    { items: [{ kind: 'full', uri: 'a', items: [1, 2] }] },
  ],
  [
    'workspace/willRenameFiles',
    { changes: { a: [1] } },
    { changes: { a: [2], b: [3] } },
    { changes: { a: [1, 2], b: [3] } },
  ],
])('the answers to %s are combined', async (method, first, second, combined) => {
  const client = await host(answering(method, first), answering(method, null), answering(method, second));
  expect(await client.request(method, AT_START)).toEqual(combined);
});

test('completions are combined, and each item is resolved by the server that made it', async () => {
  const completer = (name, result) =>
    server(({ lsp }) => {
      lsp.onCompletion(() => result);
      lsp.onRequest('completionItem/resolve', (item) => ({ ...item, detail: `${name} ${item.data}` }));
    });
  const list = { isIncomplete: true, itemDefaults: { editRange: range, data: 7 }, items: [{ label: 'b' }] };
  const client = await host(completer('first', [{ label: 'a' }]), completer('second', list));
  const { isIncomplete, items } = await client.request('textDocument/completion', AT_START);
  expect(isIncomplete).toBe(true);
  expect(items.map((item) => item.textEdit)).toEqual([undefined, { range, newText: 'b' }]);
  const resolved = await Promise.all(items.map((item) => client.request('completionItem/resolve', item)));
  expect(resolved.map((item) => item.detail)).toEqual(['first undefined', 'second 7']);
});

test('a call hierarchy stays with its server from level to level', async () => {
  const hierarchy = (name) =>
    server(({ lsp }) => {
      lsp.onRequest('textDocument/prepareCallHierarchy', () => [{ name }]);
      lsp.onRequest('callHierarchy/incomingCalls', ({ item }) => [{ from: { name: `${item.name}<${name}` } }]);
    });
  const client = await host(hierarchy('a'), hierarchy('b'));
  const [, item] = await client.request('textDocument/prepareCallHierarchy', AT_START);
  const [{ from }] = await client.request('callHierarchy/incomingCalls', { item });
  expect(await client.request('callHierarchy/incomingCalls', { item: from })).toMatchObject([
    { from: { name: 'b<b<b' } },
  ]);
});

test("one server's diagnostics do not erase another's", async () => {
  const publishers = [];
  const publisher = server(({ lsp }) => publishers.push(lsp.publishDiagnostics));
  const client = await host(publisher, publisher);
  for (const [index, diagnostics] of [
    [1, ['b']],
    [0, ['a']],
    [1, []],
    [0, []],
  ])
    publishers[index]({ uri: URI, diagnostics });
  await client.roundTrip();
  expect(client.received('textDocument/publishDiagnostics').map(({ diagnostics }) => diagnostics)).toEqual([
    ['b'],
    ['a', 'b'],
    ['a'],
    [],
  ]);
});

const commander = (name, command) =>
  answering('workspace/executeCommand', name, { capabilities: { executeCommandProvider: { commands: [command] } } });
const provider = (name, section) =>
  answering('aws/getConfigurationFromServer', name, {
    awsServerCapabilities: { configurationProvider: { sections: [section] } },
  });

test('commands and sections go to the server that declared them', async () => {
  const client = await host(commander('A', 'a'), commander('B', 'b'), provider('C', 'c'), provider('D', 'd'));
  const run = (command) => client.request('workspace/executeCommand', { command });
  const get = (section) => client.request('aws/getConfigurationFromServer', { section });
  expect(await Promise.all([run('b'), run('z'), get('d'), get('z')])).toEqual(['B', null, 'D', null]);
  expect(await get('aws.serverCapabilities')).toEqual({ configurationProvider: { sections: ['d', 'c'] } });
});

test.each([
  ['are named twin', declaring({ serverInfo: { name: 'twin' } })],
  ['run the command go', commander('', 'go')],
  ['provide the section s', provider('', 's')],
  ['handle aws/chat/sendChatPrompt', answering('aws/chat/sendChatPrompt', {})],
  ['handle my/method', answering('my/method', {})],
])('start-up fails when two servers %s', async (claim, twin) => {
  await expect(host(twin, twin)).rejects.toMatchObject({ code: -32603, message: expect.stringContaining(claim) });
});

test('a conflict after start-up is thrown at the server that makes it', async () => {
  const { lsp } = await start({ servers: [answering('my/method', 1, { serverInfo: { name: 'early' } })] });
  expect(() => lsp.onRequest('my/method', () => 2)).toThrow('"early" already handles my/method');
});

test('a configuration update reaches all, and returned errors are gathered', async () => {
  const updater = (name) =>
    server(({ lsp }) =>
      lsp.workspace.onUpdateConfiguration(({ section }) => {
        if (section === 'throw') throw new ResponseError(5, name);
        return section === 'return' ? new ResponseError(4, name) : undefined;
      }),
    );
  const client = await host(updater('a'), updater('b'));
  const update = (section) => client.request('aws/updateConfiguration', { section, settings: {} });
  expect(await update('fine')).toBeNull();
  await expect(update('throw')).rejects.toMatchObject({ code: 5 });
  await expect(update('return')).rejects.toMatchObject({ code: -32603, data: [{ message: 'a' }, { message: 'b' }] });
});

test('a follow-up returns to the server that showed the notification, with its own id', async () => {
  const heard: string[] = [];
  const notifier = (name) =>
    server(
      ({ lsp, notification }) => {
        lsp.onInitialized(() => notification.showNotification({ id: 'n1', type: 3, content: { text: name ?? '' } }));
        notification.onNotificationFollowup(({ source }) => heard.push(`${name} ${source.id}`));
      },
      { serverInfo: name && { name } },
    );
  const servers = [notifier('a'), notifier('bé'), notifier(undefined)];
  const aws = { awsClientCapabilities: { window: { notifications: true } } };
  const client = await TestClient.start({ servers, initializeParams: { initializationOptions: { aws } } });
  const { id } = await client.waitFor('aws/window/showNotification', ({ content }) => content.text === 'bé');
  expect(JSON.parse(Buffer.from(id, 'base64').toString())).toEqual({ serverName: 'bé', id: 'n1' });
  for (const source of [{ id }, { id: '?' }])
    client.notify('aws/window/notificationFollowup', { source, action: 'Acknowledge' });
  await client.roundTrip();
  expect(heard).toEqual(['bé n1']);
  expect(client.received('aws/window/showNotification')).toHaveLength(2);

  const unable = await host(...servers);
  await unable.roundTrip();
  expect(unable.received('aws/window/showNotification')).toEqual([]);
});
