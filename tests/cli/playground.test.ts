import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { EXECUTABLE, typewell } from './run.js';

let server: ReturnType<typeof spawn>;
let port: string;

beforeAll(async () => {
  server = spawn(process.execPath, [EXECUTABLE, 'playground', '--port', '0']);
  const output = String(await Promise.race([once(server.stdout!, 'data'), text(server.stderr!)]));
  expect(output).toContain('http://127.0.0.1:');
  port = /:(\d+)\//.exec(output)![1]!;
});
afterAll(() => void server.kill());

/** Unlike `fetch`, it sends the path just as it is given. */
async function ask(path: string, method = 'GET') {
  const [response]: IncomingMessage[] = await once(
    request({ host: '127.0.0.1', port, path, method, agent: false }).end(),
    'response',
  );
  return { status: response!.statusCode, headers: response!.headers, body: await text(response!) };
}

test('it serves the page and the worker, under a content security policy', async () => {
  expect(await ask('/?from=elsewhere')).toMatchObject({
    status: 200,
    body: expect.stringContaining('<title>Typewell'),
  });
  expect((await ask('/typewell/worker.js', 'HEAD')).headers).toMatchObject({
    'content-type': 'text/javascript; charset=utf-8',
    'content-security-policy': expect.stringContaining("connect-src 'none'"),
  });
});

test('it serves the stubs of packages, which only the page may fetch', async () => {
  expect((await ask('/packages/PyYAML.bin', 'HEAD')).status).toBe(200);
  expect((await ask('/', 'HEAD')).headers['content-security-policy']).toContain("connect-src 'self'");
});

test.each([
  '/../browser/library.js',
  '/%2e%2e/browser/library.js',
  '/..%2fbrowser/library.js',
  '/..\\browser\\library.js',
  '/typewell/../../../bin/typewell.js',
  EXECUTABLE.replaceAll(' ', '%20'),
  '/typewell/',
  '/index.html%00',
  '/%',
  '/__proto__',
])('it gives out nothing for %s', async (path) => {
  expect(await ask(path)).toMatchObject({ status: 404, body: 'Not found\n' });
});

test('it takes nothing in', async () => {
  expect(await ask('/index.html', 'PUT')).toMatchObject({ status: 405, headers: { allow: 'GET, HEAD' } });
});

test('a port that cannot be used is named', async () => {
  const refusal = (reason: string) => ({ status: 2, stderr: expect.stringContaining(reason) });
  expect(await typewell(['playground', '--port', port])).toMatchObject(refusal(`port ${port}: it is in use`));
  expect(await typewell(['playground', '--port', '70000'])).toMatchObject(refusal('from 0 to 65535, not "70000"'));
});
