// The identity server in the real runtime, with a temporary home, a scripted service on loopback and a willing user.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, vi } from 'vitest';
import { TestClient } from '../../src/runtime/testing/test-client.js';
import { createIdentityServer, type IdentityOptions } from '../../src/servers/identity/index.js';
import { confineToLoopback } from '../loopback/index.js';
import { startAws } from './aws.js';

export const CONFIG = `[profile dev]
sso_session = work

[sso-session work]
sso_start_url = https://example.awsapps.com/start
sso_region = eu-west-1
sso_registration_scopes = sso:account:access, a:b
`;

export const START_URL = 'https://example.awsapps.com/start';
export const cacheFile = (key: string) => `sso/cache/${createHash('sha1').update(key).digest('hex')}.json`;
export const inSeconds = (seconds: number) => new Date(Date.now() + seconds * 1000).toISOString();
export const eventually = (read: () => unknown) => expect.poll(read, { timeout: 30_000, interval: 10 });

export function cachedToken(seconds: number, fields = {}) {
  const token = { accessToken: 'cached', refreshToken: 'refresh', clientId: 'id', clientSecret: 'secret' };
  return JSON.stringify({ ...token, expiresAt: inSeconds(seconds), startUrl: START_URL, ...fields });
}

export function failure(awsErrorCode: string, message = '') {
  return { code: -32803, data: { awsErrorCode }, message: expect.stringContaining(message) };
}

/** `files` are named from `~/.aws`. */
export async function startIdentity(files: Record<string, string | Buffer>, options: IdentityOptions = {}) {
  const home = mkdtempSync(join(tmpdir(), 'typewell-identity-'));
  const path = (name: string) => join(home, '.aws', name);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  }
  // AWS's client reads the process's own variables.
  vi.stubEnv('AWS_EC2_METADATA_DISABLED', 'true');
  vi.stubEnv('AWS_CONFIG_FILE', path('config'));
  vi.stubEnv('AWS_SHARED_CREDENTIALS_FILE', path('credentials'));

  onTestFinished(confineToLoopback());
  const service = await startService();
  const aws = await startAws((token) => !token.startsWith('revoked'));
  onTestFinished(aws.stop);
  const env = { ...options.env, ...aws.variables, AWS_ENDPOINT_URL_SSO_OIDC: service.endpoint };
  const clients: TestClient[] = [];
  async function openWindow(more = {}) {
    const servers = [createIdentityServer({ ...options, home, env })];
    clients.push(
      await TestClient.start({ servers, initializeParams: { clientInfo: { name: 'Test Editor' } }, ...more }),
    );
    return clients.at(-1);
  }
  const client = await openWindow();
  onTestFinished(async () => {
    await Promise.all(clients.map((each) => each.stop()));
    vi.unstubAllEnvs();
    rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  });
  const changes = [];
  client.onNotification('aws/identity/ssoTokenChanged', (change) => changes.push(change));
  return {
    home,
    path,
    service,
    aws,
    client,
    /** Another editor, with a server of its own on the same home. */
    openWindow,
    changes,
    user: playUser(client),
    read: (name: string) => readFileSync(path(name), 'utf8'),
    request: (method: string, params: unknown) => client.request(`aws/identity/${method}`, params),
  };
}

function playUser(client: TestClient) {
  const user = {
    pages: [] as URL[],
    confirms: true,
    /** Given the address that an approved login returns to; answers whether a browser opened. */
    visit: async (callback: URL) => Boolean(await (await fetch(callback)).text()),
  };
  client.onRequest('window/showMessageRequest', ({ actions }) => (user.confirms ? actions[0] : null));
  client.onRequest('window/showDocument', async ({ uri }) => {
    user.pages.push(new URL(uri));
    const { redirect_uri, state } = Object.fromEntries(new URL(uri).searchParams);
    return { success: !redirect_uri || (await user.visit(new URL(`${redirect_uri}?code=code&state=${state}`))) };
  });
  return user;
}

async function startService() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const endpoint = `http://127.0.0.1:${server.address().port}`;
  const calls = [];
  let issued = 0;
  /** An object is a result, a string names an error, a number is a gateway's status, and undefined breaks the connection. */
  const answers: Record<string, (input) => unknown> = {
    '/client/register': () => ({ clientId: 'id', clientSecret: 'secret', clientSecretExpiresAt: 4_000_000_000 }),
    '/device_authorization': () => ({ deviceCode: 'device', userCode: 'CODE', verificationUriComplete: endpoint }),
    '/token': () => ({ accessToken: `token ${++issued}`, refreshToken: `refresh ${issued}`, expiresIn: 3600 }),
  };
  server.on('request', async (request, response) => {
    const input = await json(request).catch(() => 'abandoned');
    calls.push(input);
    const answer = await answers[request.url](input);
    if (answer === undefined) response.destroy();
    else if (typeof answer === 'number') response.writeHead(answer).end('<html>Bad gateway</html>');
    else if (typeof answer === 'string') response.writeHead(400, { 'x-amzn-errortype': answer }).end('{}');
    else response.end(JSON.stringify(answer));
  });
  return { endpoint, calls, answers };
}
