import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { connect } from 'node:net';
import { RegisterClientCommand, SSOOIDCClient } from '@aws-sdk/client-sso-oidc';
import { expect, onTestFinished, test } from 'vitest';
import { createAgent, proxyFor } from '../../src/runtime/hosts/node/proxy.js';
import { createSdkClient } from '../../src/runtime/hosts/node/sdk-client.js';

test.each([
  ['', 'a.example.test', true],
  ['*', 'a.example.test', false],
  ['other.test, example.test', 'A.example.test', false],
  ['.example.test', 'example.test', false],
  ['ample.test', 'example.test', true],
  ['example.test:443', 'example.test', false],
  ['example.test:8443', 'example.test', true],
  ['192.0.2.0/24', '192.0.2.7', false],
  ['192.0.2.0/24,junk/99', '198.51.100.7', true],
  ['::1', '[::1]', false],
])('with NO_PROXY=%s, the choice of a proxy for %s is %s', (no_proxy, hostname, isProxied) => {
  const proxy = proxyFor({ protocol: 'https:', hostname }, { HTTPS_PROXY: 'proxy.test:8080', no_proxy });
  expect(proxy).toBe(isProxied ? 'http://proxy.test:8080' : undefined);
});

test('bad settings are named, without quoting a password', () => {
  expect(() => createAgent('https:', 'http://me:hunter2@[', {})).toThrow(
    /^HTTPS_PROXY or HTTP_PROXY is not a valid URL$/,
  );
  expect(() => createAgent('https:', undefined, { AWS_CA_BUNDLE: 'absent.pem' })).toThrow('AWS_CA_BUNDLE names a file');
});

async function listen(server: Server): Promise<number> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return server.address().port;
}

test('an SDK client goes through the proxy, unless its host is exempt', async () => {
  const port = await listen(createServer((_, response) => response.end('{"clientId":"registered"}')));
  const tunnels: string[] = [];
  const proxy = createServer().on('connect', (request, socket) => {
    tunnels.push(request.url);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket
      .on('error', () => {})
      .pipe(connect(port, '127.0.0.1'))
      .on('error', () => {})
      .pipe(socket);
  });
  const HTTP_PROXY = `http://127.0.0.1:${await listen(proxy)}`;
  const config = {
    region: 'us-east-1',
    endpoint: `http://127.0.0.1:${port}`,
    defaultsMode: 'standard',
    credentials: { accessKeyId: 'a', secretAccessKey: 'b' },
  };
  for (const variables of [{ HTTP_PROXY }, { HTTP_PROXY, NO_PROXY: '127.0.0.1' }]) {
    const client = createSdkClient(SSOOIDCClient, config, variables);
    const { clientId } = await client.send(new RegisterClientCommand({ clientName: 'test', clientType: 'public' }));
    client.destroy();
    expect([clientId, tunnels]).toEqual(['registered', [`127.0.0.1:${port}`]]);
  }
});
