import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { startTypeServer, type TypeServerOptions } from '../../src/tsp/index.js';

const toyServer = fileURLToPath(new URL('toy-server.mjs', import.meta.url));
const uri = 'untitled:Untitled-1';
const value = { uri, range: { start: { line: 1, character: 0 }, end: { line: 1, character: 5 } } };
const instanceOf = (name: string) => `class ${name}: ...\nvalue = ${name}()\n`;

async function start(fault = 'none', options: Partial<TypeServerOptions> = {}) {
  const server = await startTypeServer({ command: [process.execPath, toyServer, fault], root: '.', ...options });
  onTestFinished(() => server.stop());
  return server;
}

test('a query on an extra connection sees the edit made just before it', async () => {
  const server = await start();
  const extra = await server.openConnection({ endpoints: 2 });
  for (const name of ['First', 'Second', 'Third']) {
    server.setDocument(uri, instanceOf(name));
    expect(await extra.getComputedType(value)).toMatchObject({ declaration: { name } });
  }
  await extra.close();
  await expect(extra.getSnapshot()).rejects.toThrow('the extra connection is closed');
});

test('a query that an edit overtakes is asked again', async () => {
  const server = await start();
  server.setDocument(uri, instanceOf('Before'));
  const overtaken = server.getComputedType(value);
  server.setDocument(uri, instanceOf('After'));
  expect(await overtaken).toMatchObject({ declaration: { name: 'After' } });
});

test('retries are bounded', async () => {
  const server = await start('always-stale', { retries: 2 });
  await expect(server.getComputedType(value)).rejects.toMatchObject({
    code: -32802,
    message: 'typeServer/getComputedType failed: 3 snapshots in a row were stale',
  });
});

test('a server of another version is refused', async () => {
  await expect(start('old-version')).rejects.toThrow('the server speaks TSP "0.3.0", and this client 0.4.1');
});

test('a crash fails waiting and later requests with the last words of the server', async () => {
  const server = await start();
  await expect(server.request('toy/crash')).rejects.toThrow('the server exited with status 3: out of cheese');
  await expect(server.getSnapshot()).rejects.toThrow('exited with status 3');
});

test.each([
  [['no-such-type-server'], 'cannot start no-such-type-server: no such program'],
  [[], 'the command that starts the server is empty'],
  [[process.execPath, '-e', 'console.log("Hello\\r\\n\\r"); process.stdin.resume()'], 'not JSON-RPC'],
])('the command %j gets a clear error', async (command, message) => {
  await expect(startTypeServer({ command, root: '.' })).rejects.toThrow(message);
});

test('a server that never answers is given up on', async () => {
  const command = [process.execPath, '-e', 'process.stdin.resume()'];
  await expect(startTypeServer({ command, root: '.', timeout: 50 })).rejects.toThrow('no reply within 0.05 s');
});
