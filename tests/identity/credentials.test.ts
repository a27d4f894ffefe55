// `getIamCredential`, through AWS's real clients. Profiles mean what "Configuration and credential file settings" in the
// AWS CLI's guide says, in the order of `getProfileCredentialSource` in @aws-sdk/credential-provider-ini.
import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { compactDecrypt } from 'jose';
import { describe, expect, test } from 'vitest';
import { Cancellation } from '../../src/runtime/transport/cancellation.js';
import { arnOf, MFA_SERIAL, SSO_ROLE, USER, USER_KEYS, WEB_TOKEN } from './aws.js';
import { CONFIG, cachedToken, cacheFile, eventually, failure, inSeconds, START_URL, startIdentity } from './harness.js';

const CACHE_ONLY = { callStsOnInvalidIamCredential: false };
const QUICK = { timing: { refreshRetryMs: 20, refreshJitterMs: 0 } };
const TOKEN_FILE = cacheFile('work');
const LOGGED_IN = { [TOKEN_FILE]: cachedToken(3600) };
const PLAIN = `role_arn = ${arnOf('Plain')}\nsource_profile = user\n`;
const GUARDED = `role_arn = ${arnOf('Guarded')}\nsource_profile = user\nmfa_serial = ${MFA_SERIAL}\n`;
const SSO = `sso_session = work\n${SSO_ROLE}`;
const never = () => new Promise(() => {});

/** `settings` are those of the profile `p`, and may go on to others. */
async function start(settings, files = {}, options = {}) {
  const config = `${CONFIG}[profile p]\n${settings}`;
  const identity = await startIdentity({ config, credentials: `[user]\n${USER_KEYS}`, ...files }, options);
  const { client, aws } = identity;
  client.onRequest('aws/identity/getMfaCode', ({ mfaSerial }) => ({ code: aws.mfaCode(), mfaSerial }));
  const ask = (options = {}, { profileName = 'p', window = client, token = undefined } = {}) =>
    window.request('aws/identity/getIamCredential', { profileName, options }, token);
  return {
    ...identity,
    ask,
    keyId: async (...given) => (await ask(...given)).credential.credentials.accessKeyId,
    setProfile: (text) => writeFileSync(identity.path('config'), `${CONFIG}[profile p]\n${text}`),
    prompts: () => client.received('aws/identity/getMfaCode'),
    changes: () => client.received('aws/identity/stsCredentialChanged'),
  };
}

describe('keys', () => {
  test('are served as they stand, with no call and no copy on disk', async () => {
    const { ask, aws, client, path } = await start(`${USER_KEYS}aws_session_token = session\n`);
    const credentials = { ...USER, sessionToken: 'session' };
    const result = await ask(CACHE_ONLY);
    expect(result).toEqual({
      credential: { id: 'p', kinds: ['IamCredentialsProfile'], credentials },
      updateCredentialsParams: { data: credentials, encrypted: false },
    });
    expect(await client.request('aws/credentials/iam/update', result.updateCredentialsParams)).toBeNull();
    expect([aws.calls, existsSync(path('typewell'))]).toEqual([[], false]);
  });

  test('come before a process and an SSO role', async () => {
    const { keyId } = await start(`${SSO}credential_process = false\n${USER_KEYS}`);
    expect(await keyId()).toBe(USER.accessKeyId);
  });
});

test.each([
  ['region = r', 'E_INVALID_PROFILE', 'needs aws_access_key_id'],
  ['sso_session = work', 'E_INVALID_PROFILE', 'sso_account_id and sso_role_name'],
  ['role_arn = arn', 'E_INVALID_PROFILE', 'needs a source_profile'],
  ['role_arn = arn\nsource_profile = gone', 'E_PROFILE_NOT_FOUND', '"gone"'],
  [`${PLAIN}credential_source = Environment`, 'E_INVALID_PROFILE', 'cannot have both'],
  [`${PLAIN}duration_seconds = 1h`, 'E_INVALID_PROFILE', 'whole number'],
  [`${PLAIN}region = example.test/`, 'E_INVALID_PROFILE', 'a region such as'],
  ['role_arn = a\nsource_profile = q\n[profile q]\nrole_arn = b\nsource_profile = p', 'E_INVALID_PROFILE', 'p → q → p'],
  ['role_arn = a\ncredential_source = Environment', 'E_INVALID_PROFILE', 'AWS_ACCESS_KEY_ID'],
  ['role_arn = a\ncredential_source = EcsContainer', 'E_INVALID_PROFILE', 'never asked'],
  ['login_session = arn', 'E_INVALID_PROFILE', 'export-credentials --profile p'],
])('the profile %j is refused', async (settings, code, message) => {
  const { ask, aws } = await start(settings);
  await expect(ask()).rejects.toMatchObject(failure(code, message));
  expect(aws.calls).toEqual([]);
});

test('malformed requests are refused', async () => {
  const { request, ask } = await start(USER_KEYS);
  await expect(request('getIamCredential', {})).rejects.toMatchObject(failure('E_INVALID_PROFILE'));
  await expect(request('invalidateStsCredential', {})).rejects.toMatchObject(failure('E_INVALID_STS_CREDENTIAL'));
  await expect(ask({ credentialOverride: USER })).rejects.toMatchObject(failure('E_RUNTIME_NOT_SUPPORTED'));
});

describe('an SSO role', () => {
  test.each([
    ['a session', SSO, TOKEN_FILE],
    [
      'a profile in the older form',
      `sso_start_url = ${START_URL}\nsso_region = eu-west-1\n${SSO_ROLE}`,
      cacheFile(START_URL),
    ],
  ])('is got once with the cached token of %s', async (_, settings, file) => {
    const { ask, aws, client } = await start(settings, { [file]: cachedToken(3600) });
    const [{ credential }] = await Promise.all([ask(), ask()]);
    expect(credential).toMatchObject({ kinds: ['SsoTokenProfile'], credentials: { sessionToken: 'issued-session-1' } });
    expect(new Date(credential.credentials.expiration) - Date.now()).toBeGreaterThan(3_000_000);
    expect(aws.calls).toMatchObject([{ role_name: 'Developer', token: 'cached' }]);
    expect(client.received('window/showMessageRequest')).toEqual([]);
  });

  test('starts a device login if there is no token, unless the client forbids it', async () => {
    const { ask, keyId, aws, client } = await start(SSO);
    await expect(ask(CACHE_ONLY)).rejects.toMatchObject(failure('E_INVALID_STS_CREDENTIAL'));
    expect(client.received('window/showMessageRequest')).toEqual([]);
    expect([await keyId(), await keyId(CACHE_ONLY), aws.calls[0].token]).toEqual([
      'ASIAISSUED1',
      'ASIAISSUED1',
      'token 1',
    ]);
  });

  test.each([
    ['is refreshed', {}, 0],
    ['leads to a login', { refreshToken: undefined }, 1],
  ])('a token that AWS has revoked %s', async (_, fields, logins) => {
    const { keyId, aws, client } = await start(SSO, {
      [TOKEN_FILE]: cachedToken(3600, { accessToken: 'revoked', ...fields }),
    });
    expect(await keyId()).toBe('ASIAISSUED1');
    expect(aws.calls.map(({ token }) => token)).toEqual(['revoked', 'token 1']);
    expect(client.received('window/showMessageRequest')).toHaveLength(logins);
    expect(client.received('aws/identity/ssoTokenChanged')).toEqual([]);
  });

  test('a session without the scope is told so, and no login is tried', async () => {
    const config = `${CONFIG.replace('sso:account:access, ', '')}[profile p]\n${SSO}`;
    const { ask, service } = await start('', { config, [TOKEN_FILE]: cachedToken(3600, { accessToken: 'revoked' }) });
    await expect(ask()).rejects.toMatchObject(failure('E_INVALID_SSO_SESSION', 'needs sso:account:access'));
    expect(service.calls).toEqual([]);
  });

  test('that the user does not have is denied', async () => {
    const { ask } = await start(SSO.replace('Developer', 'Admin'), LOGGED_IN);
    await expect(ask()).rejects.toMatchObject(failure('E_PERMISSION_DENIED', 'No access'));
  });

  test('is not kept if the user logs out while it is issued', async () => {
    const { ask, aws, request } = await start(SSO, LOGGED_IN);
    aws.pause = () => request('invalidateSsoToken', { ssoTokenId: 'work' });
    await ask();
    await expect(ask(CACHE_ONLY)).rejects.toMatchObject(failure('E_INVALID_STS_CREDENTIAL'));
  });

  test("is not served after a logout or another user's login, nor is a role assumed from it", async () => {
    const settings = `role_arn = ${arnOf('Plain')}\nsource_profile = q\n[profile q]\n${SSO}`;
    const { ask, keyId, request, path } = await start(settings, LOGGED_IN);
    expect(await keyId()).toBe('ASIAISSUED2');
    await request('invalidateSsoToken', { ssoTokenId: 'work' });
    for (const profileName of ['p', 'q'])
      await expect(ask(CACHE_ONLY, { profileName })).rejects.toMatchObject(failure('E_INVALID_STS_CREDENTIAL'));
    writeFileSync(path(TOKEN_FILE), cachedToken(3600, { accessToken: 'of another' }));
    expect(await keyId()).toBe('ASIAISSUED4');
  });
});

describe('an assumed role', () => {
  test("is asked for with the profile's settings, signed by its source", async () => {
    const more = 'external_id = agreed-id\nrole_session_name = me@work\nduration_seconds = 7200\nregion = eu-north-1';
    const { keyId, aws } = await start(PLAIN.replace('Plain', 'Partner') + more);
    expect(await keyId()).toBe('ASIAISSUED1');
    expect(aws.calls).toMatchObject([
      { RoleSessionName: 'me@work', DurationSeconds: '7200', region: 'eu-north-1', signedBy: USER.accessKeyId },
    ]);
  });

  const variables = { AWS_ACCESS_KEY_ID: USER.accessKeyId, AWS_SECRET_ACCESS_KEY: USER.secretAccessKey };
  test.each([
    ['its own keys', `source_profile = p\n${USER_KEYS}`, {}],
    ['the environment', 'credential_source = Environment', variables],
    ['a profile of the environment', 'source_profile = q\n[profile q]\ncredential_source = Environment', variables],
    ['the keys of a profile that has a role too', `source_profile = q\n[profile q]\n${GUARDED}${USER_KEYS}`, {}],
  ])('may have as its source %s', async (_, settings, env) => {
    const { keyId, aws } = await start(`role_arn = ${arnOf('Plain')}\n${settings}`, {}, { env });
    expect(await keyId()).toBe('ASIAISSUED1');
    expect(aws.calls).toMatchObject([{ signedBy: USER.accessKeyId, region: 'us-east-1' }]);
  });

  test('may be got with a web identity, unsigned', async () => {
    const settings = `role_arn = ${arnOf('Plain')}\nweb_identity_token_file = ~/.aws/token`;
    const { keyId, aws } = await start(settings, { token: `${WEB_TOKEN}\n` });
    expect(await keyId()).toBe('ASIAISSUED1');
    expect(aws.calls).toMatchObject([{ Action: 'AssumeRoleWithWebIdentity', signedBy: undefined }]);
  });

  test('is got anew when its profile changes, or when it is invalidated', async () => {
    const { keyId, setProfile, request, path } = await start(PLAIN);
    expect([await keyId(), await keyId()]).toEqual(['ASIAISSUED1', 'ASIAISSUED1']);
    setProfile(`${PLAIN}role_session_name = other`);
    expect(await keyId()).toBe('ASIAISSUED2');
    expect(await request('invalidateStsCredential', { iamCredentialId: 'p' })).toEqual({});
    expect(readdirSync(path('typewell/cache'))).toEqual([]);
    expect(await keyId()).toBe('ASIAISSUED3');
  });

  test('is kept in memory where the cache cannot be written', async () => {
    const { keyId, client } = await start(PLAIN, { typewell: 'a file in the way' });
    expect([await keyId(), await keyId()]).toEqual(['ASIAISSUED1', 'ASIAISSUED1']);
    expect(JSON.stringify(client.received('window/logMessage'))).toContain('in memory only');
  });

  test('that does not trust the user is denied', async () => {
    const { ask } = await start(PLAIN.replace('Plain', 'Guarded'));
    await expect(ask()).rejects.toMatchObject(failure('E_PERMISSION_DENIED', 'not authorized'));
  });
});

describe('an MFA code', () => {
  test('is asked for once, for requests that come together, for the roles beyond and for other windows', async () => {
    const { keyId, prompts, openWindow, path } = await start(
      `${GUARDED}[profile q]\nrole_arn = ${arnOf('Plain')}\nsource_profile = p`,
    );
    expect(await Promise.all([keyId(), keyId({}, { profileName: 'q' }), keyId()])).toEqual([
      'ASIAISSUED1',
      'ASIAISSUED2',
      'ASIAISSUED1',
    ]);
    expect(await keyId({}, { window: await openWindow() })).toBe('ASIAISSUED1');
    expect(prompts()).toEqual([{ profileName: 'p', mfaSerial: MFA_SERIAL }]);
    const modes = readdirSync(path('typewell/cache')).map(
      (name) => statSync(path(`typewell/cache/${name}`)).mode & 0o777,
    );
    if (process.platform !== 'win32') expect(modes).toEqual([0o600, 0o600]);
  });

  test('may be typed with a space', async () => {
    const { keyId, client, aws } = await start(GUARDED);
    client.onRequest('aws/identity/getMfaCode', () => ({ code: aws.mfaCode().replace(/.../, '$& ') }));
    expect(await keyId()).toBe('ASIAISSUED1');
  });

  test.each([
    ['is wrong', () => ({ code: '999111' }), 'E_MFA_REQUIRED', 1],
    ['is no code', () => ({ code: 'my password' }), 'E_MFA_REQUIRED', 0],
    ['the editor cannot ask for', () => Promise.reject(new Error('my password')), 'E_MFA_REQUIRED', 0],
    ['is declined', () => null, 'E_CANCELLED', 0],
    ['never comes', never, 'E_TIMEOUT', 0],
  ])('that %s fails, and is not quoted', async (_, answer, code, calls) => {
    const { ask, client, aws } = await start(GUARDED, {}, { timing: { loginMs: answer === never ? 50 : 60_000 } });
    client.onRequest('aws/identity/getMfaCode', answer);
    const error = await ask().catch((error) => error);
    expect(error).toMatchObject(failure(code));
    expect(error.message).not.toMatch(/999111|password/);
    expect(aws.calls).toHaveLength(calls);
  });

  test.each(['cancelling', 'invalidating'])('is no longer waited for after %s', async (how) => {
    const { ask, keyId, client, request, aws } = await start(GUARDED);
    client.onRequest('aws/identity/getMfaCode', never);
    const token = new Cancellation();
    const stopped = expect(ask({}, { token })).rejects.toMatchObject(failure('E_CANCELLED'));
    await client.waitFor('aws/identity/getMfaCode');
    await expect(ask(CACHE_ONLY)).rejects.toMatchObject(failure('E_INVALID_STS_CREDENTIAL'));
    await (how === 'cancelling' ? token.cancel() : request('invalidateStsCredential', { iamCredentialId: 'p' }));
    await stopped;
    client.onRequest('aws/identity/getMfaCode', () => ({ code: aws.mfaCode() }));
    expect(await keyId()).toBe('ASIAISSUED1');
  });
});

describe('renewal', () => {
  test.each([
    ['an SSO role', SSO],
    ['an assumed role', PLAIN],
  ])('of %s comes ahead of expiry, and the client is told', async (_, settings) => {
    const { keyId, aws, changes } = await start(settings, LOGGED_IN, QUICK);
    aws.lifetimeSeconds = 200;
    const first = await keyId();
    aws.lifetimeSeconds = 3600;
    await eventually(() => changes()[0]).toEqual({ kind: 'Refreshed', stsCredentialId: 'p' });
    expect(await keyId(CACHE_ONLY)).not.toBe(first);
  });

  test('outlasts an outage, through which the old credentials are served', async () => {
    const { keyId, aws, changes, client } = await start(
      PLAIN,
      {},
      { timing: { refreshRetryMs: 500, refreshJitterMs: 0 } },
    );
    aws.lifetimeSeconds = 200;
    await keyId();
    Object.assign(aws, { isDown: true, lifetimeSeconds: 3600 });
    await client.waitFor('window/logMessage', ({ message }) => message.includes('HTTP 503'));
    expect(await keyId()).toMatch(/^ASIAISSUED/);
    aws.isDown = false;
    await eventually(() => changes().at(-1)?.kind).toBe('Refreshed');
    expect(changes().map(({ kind }) => kind)).not.toContain('Expired');
  });

  test('never asks for an MFA code unbidden', async () => {
    const { ask, keyId, aws, changes, prompts } = await start(GUARDED, {}, QUICK);
    aws.lifetimeSeconds = 3;
    await keyId();
    await eventually(changes).toEqual([{ kind: 'Expired', stsCredentialId: 'p' }]);
    await expect(ask(CACHE_ONLY)).rejects.toMatchObject(failure('E_STS_CREDENTIAL_EXPIRED'));
    expect(prompts()).toHaveLength(1);
    expect([await keyId(), prompts().length]).toEqual(['ASIAISSUED2', 2]);
  });

  test('ends with a logout', async () => {
    const { keyId, aws, changes, request } = await start(SSO, LOGGED_IN, QUICK);
    aws.lifetimeSeconds = 200;
    await keyId();
    await request('invalidateSsoToken', { ssoTokenId: 'work' });
    await eventually(() => changes().at(-1)?.kind).toBe('Expired');
  });
});

// "Process credential provider", in the AWS SDKs and Tools Reference Guide.
describe('a credential_process', () => {
  const COMMAND = `credential_process = "${process.execPath}" ".aws/my helper.cjs"`;
  const printing = (fields) => ({
    'my helper.cjs': `console.log(JSON.stringify({ Version: 1, AccessKeyId: 'AKIA' + process.pid,
      SecretAccessKey: 'hush-hush', SessionToken: process.cwd(), ...${JSON.stringify(fields)} }))`,
  });

  test('is run once, in the home folder, and what it gave stays off the disk', async () => {
    const { ask, keyId, home, path } = await start(COMMAND, printing({ Expiration: inSeconds(3600) }));
    const { credentials } = (await ask(CACHE_ONLY)).credential;
    expect(credentials).toMatchObject({ secretAccessKey: 'hush-hush', sessionToken: realpathSync(home) });
    expect([await keyId(), existsSync(path('typewell'))]).toEqual([credentials.accessKeyId, false]);
  });

  test.each([
    ['fails', { 'my helper.cjs': 'console.error("hush"); process.exit(3)' }, 'ended with 3'],
    ['prints no JSON', { 'my helper.cjs': 'console.log("hush")' }, 'did not print JSON'],
    ['waits for input', { 'my helper.cjs': 'process.stdin.resume()' }, 'did not print JSON'],
    ['prints another version', printing({ Version: 2 }), '"Version": 1'],
    ['prints a bad time', printing({ Expiration: 'hush' }), 'ISO 8601'],
    ['prints a past time', printing({ Expiration: '2020-01-01T00:00:00Z' }), 'already expired'],
  ])('that %s is not quoted', async (_, files, reason) => {
    const { ask } = await start(`${COMMAND} hush`, files);
    const { message } = await ask().catch((error) => error);
    expect(message).toContain(reason);
    expect(message).not.toContain('hush');
  });
});

describe('secrets', () => {
  test('are taken out of a refusal that repeats the request', async () => {
    const { ask, aws, path } = await start(PLAIN);
    const { accessKeyId, sessionToken } = aws.issue();
    writeFileSync(
      path('credentials'),
      `[user]\naws_access_key_id=${accessKeyId}\naws_secret_access_key=wrong\naws_session_token=${sessionToken}`,
    );
    const error = await ask().catch((error) => error);
    expect(error).toMatchObject(failure('E_CANNOT_CREATE_STS_CREDENTIAL', 'x-amz-security-token:[redacted]'));
    expect(error.message).not.toContain(sessionToken);
  });

  test('are encrypted once there is a key, and can be forwarded as they are', async () => {
    const { ask, openWindow } = await start(PLAIN);
    const encryptionKey = randomBytes(32);
    const window = await openWindow({ encryptionKey });
    const result = await ask({}, { window });
    expect(JSON.stringify(result)).not.toMatch(/ASIAISSUED|issued-se/);
    const { plaintext } = await compactDecrypt(result.updateCredentialsParams.data, encryptionKey);
    expect(JSON.parse(Buffer.from(plaintext).toString()).data).toMatchObject({
      secretAccessKey: 'issued-secret-1',
      expiration: expect.any(String),
    });
    expect(await window.request('aws/credentials/iam/update', result.updateCredentialsParams)).toBeNull();
  });
});
