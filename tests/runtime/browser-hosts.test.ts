import { PassThrough } from 'node:stream';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { StreamMessageReader, StreamMessageWriter } from 'vscode-jsonrpc/node';
import { baseRuntime } from '../../src/runtime/hosts/base-runtime.js';
import { TestClient } from '../../src/runtime/testing/test-client.js';
import { streamChannel } from '../../src/runtime/transport/stream-channel.js';
import { server, startWorker } from './harness.js';

test("the web worker host bundles for a browser, and runs with only a worker's globals", async () => {
  const contents = `
    import { webworker } from './src/runtime/hosts/webworker.js';
    const owner = ({ agent, workspace }) => {
      const spec = { name: 'read', description: '', inputSchema: { type: 'object', required: ['path'] } };
      agent.addTool(spec, ({ path }) => workspace.fs.readFile(path));
      return () => {};
    };
    const caller = ({ agent, lsp }) => {
      lsp.onRequest('run', (input) => agent.runTool('read', input));
      return () => {};
    };
    webworker({ name: 'worker', servers: [owner, caller] });`;
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir: '.' },
    bundle: true,
    platform: 'browser',
    write: false,
  });
  const { client, closed } = startWorker(outputFiles[0].text);
  await client.request('memoryFiles/write', { files: { '/notes.txt': 'from the page' } });
  await client.initialize();
  expect(await client.request('run', { path: '/notes.txt' })).toBe('from the page');
  await expect(client.request('run', {})).rejects.toThrow('validation failed');
  await client.stop();
  await closed;
});

test("baseRuntime serves on the JSON-RPC library's reader and writer", async () => {
  const [up, down] = [new PassThrough(), new PassThrough()];
  const echo = server(({ lsp }) => lsp.onRequest('echo', (params) => params));
  baseRuntime({ reader: new StreamMessageReader(up), writer: new StreamMessageWriter(down) })({
    name: 'base',
    servers: [echo],
  });
  const client = new TestClient(streamChannel(down, up));
  await client.initialize();
  expect(await client.request('echo', { a: 1 })).toEqual({ a: 1 });
  await client.stop();
  await new Promise((resolve) => down.once('end', resolve));
});
