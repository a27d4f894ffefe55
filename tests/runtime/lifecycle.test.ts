import { expect, test } from 'vitest';
import { ResponseError as LibraryError } from 'vscode-jsonrpc';
import { AwsResponseError } from '../../src/runtime/protocol/identity.js';
import { TestClient } from '../../src/runtime/testing/test-client.js';
import { Cancellation } from '../../src/runtime/transport/cancellation.js';
import { ResponseError } from '../../src/runtime/transport/errors.js';
import { nextTurn } from '../../src/runtime/transport/scheduling.js';
import { AT_START, logs, server, start, URI } from './harness.js';

const reader = server(({ lsp, workspace }) =>
  lsp.onRequest('text', () => workspace.getTextDocumentSync(URI)?.getText()),
);

test('requests are refused before initialize and after shutdown, and early notifications are dropped', async () => {
  const client = TestClient.connect({ name: 'host', version: '1.2', servers: [reader] });
  await expect(client.request('text')).rejects.toMatchObject({ code: -32002 });
  client.open(URI, 'early');
  expect(await client.initialize()).toEqual({
    serverInfo: { name: 'host', version: '1.2' },
    capabilities: {
      positionEncoding: 'utf-16',
      textDocumentSync: { openClose: true, change: 2, save: { includeText: true } },
    },
  });
  expect(await client.request('text')).toBeNull();
  await expect(client.initialize()).rejects.toMatchObject({ code: -32600 });
  expect(await client.request('shutdown')).toBeNull();
  await expect(client.request('text')).rejects.toMatchObject({ code: -32600 });
  client.notify('exit');
  expect(await client.exited).toBe(0);
});

test('exit without shutdown is a failure', async () => {
  const { client } = await start();
  client.notify('exit');
  expect(await client.exited).toBe(1);
});

test('messages wait for a slow initializer, which may itself ask the client', async () => {
  const slow = server(({ lsp }) =>
    lsp.addInitializer(async () => {
      await lsp.window.showMessageRequest({ type: 3, message: 'Go on?' });
      return { capabilities: {} };
    }),
  );
  const client = TestClient.connect({ servers: [slow, reader] });
  client.onRequest('window/showMessageRequest', () => null);
  void client.initialize();
  client.open(URI, 'pipelined');
  expect(await client.request('text')).toBe('pipelined');
});

test('an initializer that fails does not echo the options, and the client may try again', async () => {
  let attempts = 0;
  const flaky = server(({ lsp }) =>
    lsp.addInitializer(() => {
      if (++attempts === 1) throw new Error('not yet');
      return attempts === 2 ? new ResponseError(1, 'nor now', { retry: true }) : { capabilities: {} };
    }),
  );
  const client = TestClient.connect({ servers: [flaky] });
  const error = await client.initialize({ initializationOptions: { password: 'hunter2' } }).catch((error) => error);
  expect(error).toMatchObject({ code: -32002, message: 'server 1 failed to start: not yet' });
  expect(client.received('telemetry/event')).toMatchObject([{ name: 'runtimeInitialization_validation' }]);
  expect(JSON.stringify([error, client.messages])).not.toContain('hunter2');
  await expect(client.initialize()).rejects.toMatchObject({ code: 1, data: { retry: true } });
  await client.initialize();
  expect(await client.stop()).toBe(0);
});

test('disposal is awaited in order, and one that throws does not skip the rest', async () => {
  const order: string[] = [];
  const slow = () => () => nextTurn().then(() => order.push('slow'));
  const broken = () => () => {
    throw new Error('stuck');
  };
  const listener = server(({ lsp }) => lsp.onRequest('shutdown', () => void order.push('shutdown')));
  const client = await TestClient.start({ servers: [slow, broken, () => () => order.push('last'), listener] });
  expect(await client.stop()).toBe(0);
  expect(order).toEqual(['shutdown', 'slow', 'last']);
});

test('an error from another copy of the JSON-RPC library keeps its code, thrown or returned', async () => {
  const { client, lsp } = await start();
  lsp.onRequest('returned', () => new LibraryError(-32801, 'stale', { at: 1 }));
  lsp.onRequest('thrown', () => Promise.reject(new LibraryError(-32803, 'failed')));
  lsp.onRequest('plain', () => ({ code: 1, message: 'just data' }));
  await expect(client.request('returned')).rejects.toMatchObject({ code: -32801, data: { at: 1 } });
  await expect(client.request('thrown')).rejects.toMatchObject({ code: -32803 });
  expect(await client.request('plain')).toEqual({ code: 1, message: 'just data' });
  expect(new LibraryError(1, '')).toBeInstanceOf(ResponseError);
  expect(new LibraryError(1, '')).not.toBeInstanceOf(AwsResponseError);
});

test('a handler that throws fails only its own message', async () => {
  const { client, lsp } = await start();
  const heard: string[] = [];
  lsp.onHover(() => {
    throw new Error('no hover');
  });
  lsp.onNotification('ping', () => Promise.reject(new Error('first')));
  lsp.onNotification('ping', () => JSON.parse('{'));
  lsp.onNotification('ping', () => heard.push('third'));
  client.notify('ping');
  await expect(client.request('textDocument/hover', AT_START)).rejects.toMatchObject({ code: -32603 });
  expect(heard).toEqual(['third']);
  expect(logs(client).map((line) => line.split(' ')[0])).toEqual(['ping', 'ping', 'textDocument/hover']);
});

test.each([[undefined], ['text'], [Object.create(null)]])('throwing %o is an internal error too', async (thrown) => {
  const { client, lsp } = await start();
  lsp.onRequest('odd', () => Promise.reject(thrown));
  await expect(client.request('odd')).rejects.toMatchObject({ code: -32603 });
});

test('unknown methods and unusable params have their own codes', async () => {
  const { client, lsp, identityManagement } = await start();
  lsp.onHover(() => null);
  identityManagement.onListProfiles(() => null);
  for (const method of ['textDocument/definition', 'aws/chat/endChat', '__proto__'])
    await expect(client.request(method, {})).rejects.toMatchObject({ code: -32601 });
  for (const [method, params] of [
    ['textDocument/hover', {}],
    ['aws/updateConfiguration', [{}]],
    ['aws/identity/listProfiles', [{}]],
  ])
    await expect(client.request(method, params)).rejects.toMatchObject({ code: -32602 });
});

test('a running handler hears of its cancellation, in either direction', async () => {
  const { client, lsp } = await start();
  const untilCancelled = (_, token) =>
    new Promise((resolve) => token.onCancellationRequested(() => resolve('stopped')));
  lsp.onRequest('wait', untilCancelled);
  client.onRequest('wait', untilCancelled);
  const token = new Cancellation();
  const replies = [client.request('wait', {}, token), lsp.sendRequest('wait', {}, token)];
  await client.roundTrip();
  token.cancel();
  expect(await Promise.all(replies)).toEqual(['stopped', 'stopped']);
});

test('a capability is registered and unregistered, and a registered command finds its server', async () => {
  const { client, lsp } = await start();
  lsp.onExecuteCommand(() => 'ran');
  const registration = await lsp.register('workspace/executeCommand', { commands: ['late'] });
  expect(await client.request('workspace/executeCommand', { command: 'late' })).toBe('ran');
  registration.dispose();
  const [{ id, method }] = client.received('client/registerCapability')[0].registrations;
  expect(await client.waitFor('client/unregisterCapability')).toEqual({ unregisterations: [{ id, method }] });
  expect(await client.request('workspace/executeCommand', { command: 'late' })).toBeNull();
});

test('a progress indicator is created, reported on, cancelled and ended once', async () => {
  const { client, lsp } = await start({ initializeParams: { capabilities: { window: { workDoneProgress: true } } } });
  const work = await lsp.window.beginWorkDone({ title: 'Indexing', cancellable: true });
  const { token } = await client.waitFor('window/workDoneProgress/create');
  work.report({ percentage: 50 });
  client.notify('window/workDoneProgress/cancel', { token });
  await client.roundTrip();
  expect(work.token.isCancellationRequested).toBe(true);
  work.end('Stopped');
  work.end();
  await client.roundTrip();
  expect(client.received('$/progress')).toEqual([
    { token, value: { kind: 'begin', title: 'Indexing', cancellable: true } },
    { token, value: { kind: 'report', percentage: 50 } },
    { token, value: { kind: 'end', message: 'Stopped' } },
  ]);
});

test("a client that cannot create indicators gets only those under a request's own token", async () => {
  const { client, lsp } = await start();
  (await lsp.window.beginWorkDone({ title: 'Unseen' })).end();
  await lsp.window.beginWorkDone({ title: 'Seen', workDoneToken: 0 });
  await client.roundTrip();
  expect(client.messages).toEqual([
    { method: '$/progress', params: { token: 0, value: { kind: 'begin', title: 'Seen' } } },
  ]);
});
