// What the runtime's tests share.
import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { runInNewContext } from 'node:vm';
import type { Features, Server } from '../../src/runtime/server-interface.js';
import { TestClient, type TestClientOptions } from '../../src/runtime/testing/test-client.js';

export const URI = 'file:///w/a.txt';
export const AT_START = { textDocument: { uri: URI }, position: { line: 0, character: 0 } };

export function server(setUp: (features: Features) => unknown, declared?: object): Server {
  return (features) => {
    if (declared) features.lsp.addInitializer(() => ({ capabilities: {}, ...declared }));
    setUp(features);
    return () => {};
  };
}

/** Starts one server, and gives the test its features as well as the client. */
export async function start(options: Partial<TestClientOptions> = {}, declared?: object) {
  let features!: Features;
  const capture = server((given) => {
    features = given;
  }, declared);
  const client = await TestClient.start({ ...options, servers: [capture, ...(options.servers ?? [])] });
  await client.roundTrip();
  return { client, features, ...features };
}

/** Runs a bundle with a worker's globals and none of Node's. */
export function startWorker(script: string) {
  const { port1: page, port2: worker } = new MessageChannel();
  const closed = new Promise((resolve) => page.once('close', resolve));
  const members = ['postMessage', 'addEventListener', 'close'].map((name) => [name, worker[name].bind(worker)]);
  runInNewContext(script, {
    ...Object.fromEntries(members),
    setTimeout,
    clearTimeout,
    MessageChannel,
    URL,
    TextEncoder,
    TextDecoder,
  });

  const client = new TestClient({
    listen: (receiver) => page.on('message', (message) => receiver.receive([message])),
    send: (message) => page.postMessage(message),
    close: async () => {},
  });
  return { client, closed };
}

export function span(line: number, from: number, to: number) {
  return { start: { line, character: from }, end: { line, character: to } };
}

export function logs(client: TestClient): string[] {
  return client.received('window/logMessage').map(({ message }) => message.replace(/^\[.*?\] lserver: /, ''));
}

/** Compact JWE from Node's primitives, so that the tests do not lean on the library that the runtime uses. */
export function encrypt(key: Uint8Array, value: unknown, header = { alg: 'dir', enc: 'A256GCM' }): string {
  const encodedHeader = Buffer.from(JSON.stringify(header)).toString('base64url');
  const iv = randomBytes(12);
  const cipher = createCipheriv('aes-256-gcm', key, iv).setAAD(Buffer.from(encodedHeader));
  const body = Buffer.concat([cipher.update(JSON.stringify(value)), cipher.final()]);
  return [encodedHeader, '', ...[iv, body, cipher.getAuthTag()].map((part) => part.toString('base64url'))].join('.');
}

export function decrypt(key: Uint8Array, token: string) {
  const [header, , iv, body, tag] = token.split('.');
  const decipher = createDecipheriv('aes-256-gcm', key, Buffer.from(iv, 'base64url')).setAAD(Buffer.from(header));
  decipher.setAuthTag(Buffer.from(tag, 'base64url'));
  return JSON.parse(Buffer.concat([decipher.update(body, 'base64url'), decipher.final()]).toString());
}
