// The identity server in the real runtime, with a temporary home, a scripted service on loopback and a willing user.
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, vi } from 'vitest';
import { TestClient } from '../../src/runtime/testing/test-client.js';
import { createIdentityServer, type IdentityOptions } from '../../src/servers/identity/index.js';

export const CONFIG = `[profile dev]
sso_session = work

[sso-session work]
sso_start_url = https://example.awsapps.com/start
sso_region = eu-west-1
sso_registration_scopes = sso:account:access, a:b
`;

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

  const service = await startService();
  const env = { ...options.env, AWS_ENDPOINT_URL_SSO_OIDC: service.endpoint };
  const client = await TestClient.start({
    servers: [createIdentityServer({ ...options, home, env })],
    initializeParams: { clientInfo: { name: 'Test Editor' } },
  });
  onTestFinished(async () => {
    await client.stop();
    vi.unstubAllEnvs();
    rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  });
  const changes = [];
  client.onNotification('aws/identity/ssoTokenChanged', (change) => changes.push(change));
  return {
    home,
    path,
    service,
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
  /** An object is a result, a string names an error, and undefined breaks the connection. */
  const answers: Record<string, () => unknown> = {
    '/client/register': () => ({ clientId: 'id', clientSecret: 'secret', clientSecretExpiresAt: 4_000_000_000 }),
    '/device_authorization': () => ({ deviceCode: 'device', userCode: 'CODE', verificationUriComplete: endpoint }),
    '/token': () => ({ accessToken: `token ${++issued}`, refreshToken: `refresh ${issued}`, expiresIn: 3600 }),
  };
  server.on('request', async (request, response) => {
    calls.push(await json(request).catch(() => 'abandoned'));
    const answer = await answers[request.url]();
    if (answer === undefined) response.destroy();
    else if (typeof answer === 'string') response.writeHead(400, { 'x-amzn-errortype': answer }).end('{}');
    else response.end(JSON.stringify(answer));
  });
  return { endpoint, calls, answers };
}
