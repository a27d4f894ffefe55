// Logins, refresh and invalidation, through real processes and a real OpenID provider.
import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { compactDecrypt } from 'jose';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CancellationTokenSource } from 'vscode-jsonrpc/node';
import { SSO_ROLE, startAws } from '../tests/identity/aws.js';
import { LOOPBACK_ONLY } from '../tests/loopback/index.js';
import { createMachine, profileUpdate, startEditor } from './identity/editor.js';
import { browse } from './identity/provider.js';

const DEVICE = { authorizationFlow: 'DeviceCode' };
const NO_LOGIN = { loginOnInvalidToken: false };
const eventually = (read) => expect.poll(read, { timeout: 60_000 });
const failure = (awsErrorCode, message = '') => ({
  code: -32803,
  data: { awsErrorCode },
  message: expect.stringContaining(message),
});

async function setUp(options = {}) {
  const machine = await createMachine();
  const editor = await startEditor(machine, options);
  await editor.request('updateProfile', profileUpdate('dev', { region: 'us-west-2' }));
  const cached = () => JSON.parse(readFileSync(machine.tokenFile, 'utf8'));
  const expireIn = (seconds) => {
    const expiresAt = new Date(Date.now() + seconds * 1000);
    writeFileSync(machine.tokenFile, JSON.stringify({ ...cached(), expiresAt }));
  };
  return { ...machine, machine, editor, cached, expireIn };
}

describe('PKCE', () => {
  test('logs in, serves the cache, and forgets an invalidated token', async () => {
    const { editor, provider, tokenFile } = await setUp({ executable: true });
    const first = await editor.getToken();
    expect(await provider.accepts(first.ssoToken.accessToken)).toBe(true);
    expect(await editor.pages[0]).toMatchObject({ status: 200, page: expect.stringContaining('You are logged in') });
    expect(statSync(tokenFile).mode & 0o777).toBe(0o600);
    expect(await editor.getToken(NO_LOGIN)).toEqual(first);

    await editor.request('invalidateSsoToken', { ssoTokenId: first.ssoToken.id });
    expect(existsSync(tokenFile)).toBe(false);
    await expect(editor.getToken(NO_LOGIN)).rejects.toMatchObject(failure('E_INVALID_SSO_TOKEN'));
    expect(await editor.getToken()).not.toEqual(first);
    expect(provider.calls.map((call) => call.path)).toEqual(['/client/register', '/token', '/token']);
  });

  test('logs in with Builder ID', async () => {
    const { editor, provider } = await setUp();
    const source = { kind: 'AwsBuilderId', ssoRegistrationScopes: ['sso:account:access', 'codewhisperer:completions'] };
    const { ssoToken } = await editor.request('getSsoToken', { source, clientName: 'ignored' });
    expect(ssoToken.id).toBe('__RESERVED__AwsBuilderId');
    expect(await provider.accepts(ssoToken.accessToken)).toBe(true);
    expect(provider.calls[0].issuerUrl).toBe('https://view.awsapps.com/start');
  });

  test.each([
    ['a refused login', { refuse: true }, 'access_denied', 60],
    ['a wrong state', { beforeCallback: (url) => url.searchParams.set('state', 'other') }, 'state of another', 60],
    ['an expired code', { beforeCallback: () => sleep(2100) }, 'InvalidGrantException', 1],
  ])('fails on %s', async (_, behaviour, reason, codeLifetime) => {
    const { editor, provider, tokenFile } = await setUp();
    provider.lifetimes.code = codeLifetime;
    editor.onPage = (url) => browse(url, behaviour);
    await expect(editor.getToken()).rejects.toMatchObject(failure('E_CANNOT_CREATE_SSO_TOKEN', reason));
    expect(await editor.pages[0]).toMatchObject({ status: 400, page: expect.stringContaining('The login failed') });
    expect(existsSync(tokenFile)).toBe(false);
  });

  test('times out, and stops listening', async () => {
    const { editor } = await setUp({ timing: { loginMs: 300 } });
    editor.onPage = (url) => new URL(url).searchParams.get('redirect_uri');
    await expect(editor.getToken()).rejects.toMatchObject(failure('E_TIMEOUT'));
    await expect(fetch(editor.pages[0])).rejects.toMatchObject({ cause: { code: 'ECONNREFUSED' } });
  });
});

describe('device code', () => {
  test('logs in, and slows down when told to', async () => {
    const { editor, provider } = await setUp();
    provider.faults.push('slow_down');
    const { ssoToken } = await editor.getToken(DEVICE);
    expect(await provider.accepts(ssoToken.accessToken)).toBe(true);
    expect(editor.prompts).toEqual([expect.stringMatching(/code [A-Z]{4}-[A-Z]{4} at http/)]);
    expect(editor.progress.map(({ state }) => state)).toEqual(['InProgress', 'Complete']);
    const [first, second] = provider.calls.filter((call) => call.deviceCode);
    // A lower bound, which a slow machine cannot break.
    expect(second.at - first.at).toBeGreaterThan(5500);
  });

  test('fails on a refused login', async () => {
    const { editor } = await setUp();
    editor.onPage = (url) => browse(url, { refuse: true });
    await expect(editor.getToken(DEVICE)).rejects.toMatchObject(failure('E_CANNOT_CREATE_SSO_TOKEN', 'AccessDenied'));
    expect(editor.progress.at(-1)).toEqual({ state: 'Complete' });
  });

  test('fails on an expired code', async () => {
    const { editor, provider } = await setUp();
    provider.lifetimes.device = 2;
    editor.onPage = () => {};
    await expect(editor.getToken(DEVICE)).rejects.toMatchObject(failure('E_TIMEOUT'));
  });
});

test.each(['Pkce', 'DeviceCode'])('a %s login can be cancelled, and tried again', async (authorizationFlow) => {
  const { editor, provider } = await setUp();
  const source = new CancellationTokenSource();
  editor.onPage = () => source.cancel();
  await expect(editor.getToken({ authorizationFlow }, source.token)).rejects.toMatchObject(failure('E_CANCELLED'));
  editor.onPage = browse;
  expect(await provider.accepts((await editor.getToken({ authorizationFlow })).ssoToken.accessToken)).toBe(true);
});

describe('refresh', () => {
  test('the timer refreshes a token, and reports its expiry once the provider refuses', async () => {
    const { editor, provider, cached } = await setUp({ timing: { refreshRetryMs: 1500, refreshJitterMs: 0 } });
    provider.lifetimes.token = 3;
    const { ssoToken } = await editor.getToken();
    await eventually(() => editor.changes[0]).toEqual({ kind: 'Refreshed', ssoTokenId: 'work' });
    expect(cached().accessToken).not.toBe(ssoToken.accessToken);

    provider.faults.push(...Array(20).fill('invalid_grant'));
    await eventually(() => editor.changes.at(-1)).toEqual({ kind: 'Expired', ssoTokenId: 'work' });
    await expect(editor.getToken(NO_LOGIN)).rejects.toMatchObject(failure('E_SSO_TOKEN_EXPIRED'));
  });

  test('a revoked refresh token leads to a new login', async () => {
    const { editor, provider, cached, expireIn } = await setUp();
    await editor.getToken();
    await provider.revoke(cached().refreshToken);
    expireIn(-1);
    await expect(editor.getToken(NO_LOGIN)).rejects.toMatchObject(failure('E_SSO_TOKEN_EXPIRED', 'InvalidGrant'));
    expect(await provider.accepts((await editor.getToken()).ssoToken.accessToken)).toBe(true);
  });

  test('two processes spend a single-use refresh token once', async () => {
    const { editor, machine, provider, expireIn } = await setUp();
    const other = await startEditor(machine);
    await editor.getToken();
    expireIn(-1);
    const results = await Promise.all([editor, other, editor, other].map((each) => each.getToken(NO_LOGIN)));
    const tokens = [...new Set(results.map(({ ssoToken }) => ssoToken.accessToken))];
    expect([tokens.length, provider.refreshes()]).toEqual([1, 1]);
    expect(await provider.accepts(tokens[0])).toBe(true);
  });
});

test("AWS's SDK reads our profile and token, and we read the token that it refreshed", async () => {
  const { editor, provider, env, expireIn } = await setUp();
  const script = `
    import { fromSso } from '@aws-sdk/token-providers';
    import { parseKnownFiles } from '@smithy/shared-ini-file-loader';
    const { token } = await fromSso({ profile: 'dev', clientConfig: { endpoint: '${provider.endpoint}' } })();
    console.log(JSON.stringify({ token, profile: (await parseKnownFiles({})).dev }));`;
  const ours = (await editor.getToken()).ssoToken.accessToken;
  expect(await runScript(script, env)).toEqual({ token: ours, profile: { sso_session: 'work', region: 'us-west-2' } });

  // Further off than our own timer's next look, and close enough for the SDK to refresh.
  expireIn(200);
  const theirs = (await runScript(script, env)).token;
  expect(theirs).not.toBe(ours);
  expect((await editor.getToken(NO_LOGIN)).ssoToken.accessToken).toBe(theirs);
  expect(provider.refreshes()).toBe(1);

  expireIn(-1);
  expect(await provider.accepts((await editor.getToken(NO_LOGIN)).ssoToken.accessToken)).toBe(true);
  expect(provider.refreshes()).toBe(2);
});

test.each([
  ['a session without scopes', 'sso_session = work\n[sso-session work]'],
  ['a profile in the older form', ''],
])("AWS's SDK gets a role's credentials with our login to %s", async (_, session) => {
  const portal = 'sso_start_url = https://example.awsapps.com/start\nsso_region = eu-west-1\n';
  const machine = await createMachine(`[profile dev]\n${SSO_ROLE}${session}\n${portal}`);
  const aws = await startAws(machine.provider.accepts);
  onTestFinished(aws.stop);
  await (await startEditor(machine)).getToken();
  const script = `
    import { fromSSO } from '@aws-sdk/credential-providers';
    console.log(JSON.stringify(await fromSSO({ profile: 'dev' })()));`;
  expect(await runScript(script, { ...machine.env, ...aws.variables })).toMatchObject({ accessKeyId: 'ASIAISSUED1' });
});

test('with a key, the token and progress are encrypted, and the token can be forwarded', async () => {
  const key = randomBytes(32);
  const { editor, cached } = await setUp({ key, executable: true });
  const decrypt = async (text) => JSON.parse(Buffer.from((await compactDecrypt(text, key)).plaintext).toString());
  const { ssoToken, updateCredentialsParams } = await editor.getToken(DEVICE);
  expect(await decrypt(ssoToken.accessToken)).toBe(cached().accessToken);
  expect(await decrypt(updateCredentialsParams.data)).toEqual({ data: { token: cached().accessToken } });
  expect(await decrypt(editor.progress.at(-1))).toEqual({ state: 'Complete' });
  expect(await editor.connection.sendRequest('aws/credentials/token/update', updateCredentialsParams)).toBeNull();
});

test('a pending refresh does not keep a process alive, even if the server is never disposed', async () => {
  const { editor, env, home } = await setUp();
  const { ssoToken } = await editor.getToken();
  const script = `
    import { createIdentityServer } from '../dist/lib/servers/identity/index.js';
    import { TestClient } from '../dist/lib/runtime/testing/index.js';
    const client = await TestClient.start({ servers: [createIdentityServer({ home: ${JSON.stringify(home)}, env: process.env })] });
    const source = { kind: 'IamIdentityCenter', profileName: 'dev' };
    console.log(JSON.stringify(await client.request('aws/identity/getSsoToken', { source })));`;
  expect(await runScript(script, env)).toMatchObject({ ssoToken });
});

/** What the script printed as JSON, once it has ended by itself. */
async function runScript(script, env) {
  const options = { env, cwd: import.meta.dirname, timeout: 50_000 };
  return JSON.parse(
    (await promisify(execFile)(process.execPath, [...LOOPBACK_ONLY, '--input-type=module', '-e', script], options))
      .stdout,
  );
}
