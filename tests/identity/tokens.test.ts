import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { SsoService } from '../../src/servers/identity/sso/service.js';
import { CONFIG, cachedToken, cacheFile, eventually, failure, inSeconds, START_URL, startIdentity } from './harness.js';

const NO_LOGIN = { loginOnInvalidToken: false };
const DEVICE = { authorizationFlow: 'DeviceCode' };
const DEVICE_GRANT = 'urn:ietf:params:oauth:grant-type:device_code';
const TOKEN_FILE = cacheFile('work');
const REGISTRATION_FILE = cacheFile(`{"region":"eu-west-1","startUrl":"${START_URL}","tool":"Test Editor"}`);

async function start(files = {}, options = {}) {
  const identity = await startIdentity({ config: CONFIG, ...files }, options);
  const source = { kind: 'IamIdentityCenter', profileName: 'dev' };
  const getToken = async (options = {}) =>
    (await identity.request('getSsoToken', { source, options })).ssoToken.accessToken;
  return { ...identity, getToken };
}

describe('the source', () => {
  const profile = (profileName?: string) => ({ kind: 'IamIdentityCenter', profileName });
  test.each([
    ['E_SSO_TOKEN_SOURCE_NOT_SUPPORTED', { kind: 'Other' }, CONFIG],
    ['E_SSO_TOKEN_SOURCE_NOT_SUPPORTED', undefined, CONFIG],
    ['E_INVALID_SSO_SESSION', { kind: 'AwsBuilderId', ssoRegistrationScopes: [] }, CONFIG],
    ['E_INVALID_PROFILE', profile(), CONFIG],
    ['E_PROFILE_NOT_FOUND', profile('constructor'), CONFIG],
    ['E_SSO_SESSION_NOT_FOUND', profile('dev'), '[profile dev]\nsso_session = gone\n'],
    ['E_INVALID_SSO_SESSION', profile('dev'), CONFIG.replace('eu-west-1', 'eu west/1')],
    ['E_INVALID_SSO_SESSION', profile('dev'), `[profile dev]\nsso_start_url = ${START_URL}\n`],
  ])('%s (case %#)', async (code, source, config) => {
    const { request } = await start({ config });
    await expect(request('getSsoToken', { source })).rejects.toMatchObject(failure(code));
  });
});

describe('the cache', () => {
  test.each([
    ['as written', cachedToken(3600)],
    ['with a BOM', `\uFEFF${cachedToken(3600)}`],
    ['with the time of an old CLI', cachedToken(0, { expiresAt: '2999-01-01T00:00:00UTC' })],
    ['with the start URL as a browser shows it', cachedToken(3600, { startUrl: `${START_URL}/#/` })],
  ])('serves a token %s', async (_, content) => {
    const { getToken, service } = await start({ [TOKEN_FILE]: content });
    expect([await getToken(), service.calls]).toEqual(['cached', []]);
  });

  test.each([
    ['cut short', '{"accessToken'],
    ['null', 'null'],
    ['for another portal', cachedToken(3600, { startUrl: 'https://other.awsapps.com/start' })],
    ['for another region', cachedToken(3600, { region: 'us-east-1' })],
  ])('a token that is %s needs a login', async (_, content) => {
    const { getToken } = await start({ [TOKEN_FILE]: content });
    await expect(getToken(NO_LOGIN)).rejects.toMatchObject(failure('E_INVALID_SSO_TOKEN'));
    expect(await getToken()).toBe('token 1');
  });

  // As `fromSso` of @aws-sdk/token-providers and `fromSSO` of @aws-sdk/credential-provider-sso read them.
  test.each([
    ['a session without scopes', CONFIG.replace('sso_registration', '#'), 'work'],
    [
      'a profile that holds the start URL itself',
      `[profile dev]\nsso_start_url=${START_URL}\nsso_region=eu-west-1`,
      START_URL,
    ],
  ])('serves the token of %s, and logs in with the default scope', async (_, config, id) => {
    const token = JSON.stringify({ accessToken: 'cached', expiresAt: inSeconds(3600) });
    const { getToken, request, service, read } = await start({ config, [cacheFile(id)]: token });
    const source = { kind: 'IamIdentityCenter', profileName: 'dev' };
    expect((await request('getSsoToken', { source })).ssoToken).toEqual({ id, accessToken: 'cached' });
    await request('invalidateSsoToken', { ssoTokenId: id });
    expect(await getToken()).toBe('token 1');
    expect(service.calls[0].scopes).toEqual(['sso:account:access']);
    expect(JSON.parse(read(cacheFile(id))).accessToken).toBe('token 1');
  });

  test('reports a file that cannot be read', async () => {
    const { getToken, path } = await start();
    mkdirSync(path(TOKEN_FILE), { recursive: true });
    await expect(getToken()).rejects.toMatchObject(failure('E_CANNOT_READ_SSO_CACHE', path(TOKEN_FILE)));
  });
});

describe('logging in', () => {
  test('requests that arrive together share one PKCE login, saved in the shared format', async () => {
    const { getToken, service, user, read } = await start();
    expect(await Promise.all([getToken(), getToken()])).toEqual(['token 1', 'token 1']);
    const [registration, exchange] = service.calls;
    expect(registration).toEqual({
      clientName: 'Test Editor',
      clientType: 'public',
      scopes: ['a:b', 'sso:account:access'],
      issuerUrl: START_URL,
      grantTypes: ['authorization_code', DEVICE_GRANT, 'refresh_token'],
      redirectUris: ['http://127.0.0.1/oauth/callback'],
    });
    expect(user.pages.map((url) => url.origin + url.pathname)).toEqual([`${service.endpoint}/authorize`]);
    expect(Object.fromEntries(user.pages[0].searchParams)).toMatchObject({
      scopes: 'a:b,sso:account:access',
      redirect_uri: exchange.redirectUri,
      code_challenge: createHash('sha256').update(exchange.codeVerifier).digest('base64url'),
    });
    expect(JSON.parse(read(TOKEN_FILE))).toEqual({
      accessToken: 'token 1',
      refreshToken: 'refresh 1',
      expiresAt: expect.stringMatching(/^20.*Z$/),
      clientId: 'id',
      clientSecret: 'secret',
      registrationExpiresAt: JSON.parse(read(REGISTRATION_FILE)).expiresAt,
      region: 'eu-west-1',
      startUrl: START_URL,
    });
  });

  test.each([
    ['kept while it lasts', {}, 'old'],
    ['renewed once expired', { expiresAt: inSeconds(-1) }, 'id'],
    ['renewed for other scopes', { scopes: ['a:b'] }, 'id'],
    ['renewed for another flow', { grantTypes: undefined }, 'id'],
  ])('a registration is %s', async (_, fields, clientId) => {
    const old = {
      clientId: 'old',
      clientSecret: 's',
      expiresAt: inSeconds(86_400),
      scopes: ['sso:account:access', 'a:b'],
      grantTypes: [DEVICE_GRANT],
    };
    const { getToken, service } = await start({ [REGISTRATION_FILE]: JSON.stringify({ ...old, ...fields }) });
    await getToken(DEVICE);
    expect(service.calls.at(-1).clientId).toBe(clientId);
  });

  test('a registration that the service no longer knows is dropped', async () => {
    const { getToken, service, path } = await start();
    service.answers['/token'] = () => 'InvalidClientException';
    await expect(getToken()).rejects.toMatchObject(failure('E_CANNOT_CREATE_SSO_TOKEN', 'InvalidClient'));
    expect(existsSync(path(REGISTRATION_FILE))).toBe(false);
  });

  test.each([
    ['/client/register', 'InvalidScopeException', 'E_CANNOT_REGISTER_CLIENT', 'InvalidScope'],
    ['/client/register', {}, 'E_CANNOT_REGISTER_CLIENT', 'no clientId'],
    ['/device_authorization', { verificationUri: 'file:///x' }, 'E_CANNOT_CREATE_SSO_TOKEN', 'not a web page'],
    ['/token', { expiresIn: 60 }, 'E_CANNOT_CREATE_SSO_TOKEN', 'no accessToken'],
    ['/token', 'ExpiredTokenException', 'E_TIMEOUT', 'expired'],
  ])('%s answering %j gives %s', async (path, answer, code, message) => {
    const { getToken, service } = await start();
    service.answers[path] = () => answer;
    await expect(getToken(DEVICE)).rejects.toMatchObject(failure(code, message));
  });

  test('dismissing the device prompt cancels', async () => {
    const { getToken, user } = await start();
    user.confirms = false;
    await expect(getToken(DEVICE)).rejects.toMatchObject(failure('E_CANCELLED'));
    expect(user.pages).toEqual([]);
  });

  test('without a browser PKCE fails at once, and the device code still works', async () => {
    const { getToken, user } = await start();
    user.visit = async () => false;
    await expect(getToken()).rejects.toMatchObject(failure('E_CANNOT_CREATE_SSO_TOKEN', 'DeviceCode'));
    expect(await getToken(DEVICE)).toBe('token 1');
  });

  test('the callback ignores stray requests, and its page repeats nothing', async () => {
    const { getToken, user } = await start();
    const pages: string[] = [];
    user.visit = async (callback) => {
      await fetch(new URL('/favicon.ico', callback));
      await fetch(callback.origin + callback.pathname);
      pages.push(await (await fetch(`${callback}&error=<b>no</b>`)).text());
      return true;
    };
    await expect(getToken()).rejects.toMatchObject(failure('E_CANNOT_CREATE_SSO_TOKEN', '<b>no</b>'));
    await eventually(() => pages[0]).toContain('The login failed');
    expect(pages[0]).not.toContain('<b>');
  });

  test("the login page's address follows the region's partition", async () => {
    const createClient = (Client, config) =>
      new Client({ ...config, useFipsEndpoint: false, useDualstackEndpoint: false });
    const session = { name: 'cn', startUrl: START_URL, region: 'cn-north-1', scopes: [] };
    // Only the address is worked out; no call is made.
    const service = new SsoService(
      { environment: { home: '', variable: () => undefined }, createClient, timeoutMs: 1 },
      session,
    );
    expect(await service.authorizeUrl({ a: 'b' })).toBe('https://oidc.cn-north-1.amazonaws.com.cn/authorize?a=b');
  });
});

// RFC 8628, 3.5: after a connection time-out a client must poll less often, and doubling the interval is recommended.
describe('an outage during a device login', () => {
  const device = (service, more) => () => ({
    deviceCode: 'device',
    userCode: 'CODE',
    verificationUri: service.endpoint,
    interval: 1,
    ...more,
  });

  test.each([
    ['a broken connection and a bad gateway', [undefined, 502], [1900, 3900]],
    ['a captive portal', [200], [1900]],
  ])('of %s is outlasted, with longer waits', async (_, faults, leastWaits) => {
    const { getToken, service } = await start();
    const times = [];
    service.answers['/device_authorization'] = device(service, {});
    service.answers['/token'] = () =>
      times.push(Date.now()) <= faults.length ? faults[times.length - 1] : { accessToken: 'at last', expiresIn: 3600 };
    expect(await getToken(DEVICE)).toBe('at last');
    expect(times).toHaveLength(faults.length + 1);
    for (const [index, least] of leastWaits.entries()) expect(times[index + 1] - times[index]).toBeGreaterThan(least);
  });

  test('that outlasts the code is named', async () => {
    const { getToken, service } = await start();
    service.answers['/device_authorization'] = device(service, { expiresIn: 3 });
    service.answers['/token'] = () => 503;
    await expect(getToken(DEVICE)).rejects.toMatchObject(failure('E_TIMEOUT', 'out of reach: the answer (HTTP 503)'));
  });
});

describe('refresh', () => {
  test('happens once ahead of expiry, and keeps what the answer leaves out', async () => {
    const { getToken, service, changes, read } = await start({ [TOKEN_FILE]: cachedToken(200, { extra: 1 }) });
    service.answers['/token'] = () => ({ accessToken: 'fresh', expiresIn: 3600 });
    expect(await Promise.all([getToken(), getToken(NO_LOGIN)])).toEqual(['fresh', 'fresh']);
    expect(service.calls).toEqual([
      { clientId: 'id', clientSecret: 'secret', grantType: 'refresh_token', refreshToken: 'refresh' },
    ]);
    expect(JSON.parse(read(TOKEN_FILE))).toMatchObject({ accessToken: 'fresh', refreshToken: 'refresh', extra: 1 });
    expect(changes).toEqual([{ kind: 'Refreshed', ssoTokenId: 'work' }]);
  });

  describe.each([
    ['a rejection', () => 'InvalidGrantException', 'E_SSO_TOKEN_EXPIRED', {}],
    ['an empty answer', () => ({}), 'E_CANNOT_REFRESH_SSO_TOKEN', {}],
    ['a broken connection', () => undefined, 'E_CANNOT_REFRESH_SSO_TOKEN', {}],
    ['silence', () => new Promise(() => {}), 'E_CANNOT_REFRESH_SSO_TOKEN', { serviceMs: 50 }],
  ])('after %s', (_, answer, code, timing) => {
    test('a valid token is still served, without another attempt', async () => {
      const content = cachedToken(200);
      const { getToken, service, read } = await start({ [TOKEN_FILE]: content }, { timing });
      service.answers['/token'] = answer;
      expect(await getToken()).toBe('cached');
      service.answers['/token'] = () => ({ accessToken: 'too soon', expiresIn: 3600 });
      expect([await getToken(), read(TOKEN_FILE)]).toEqual(['cached', content]);
    });

    test(`an expired token gives ${code}, and stays on disk`, async () => {
      const content = cachedToken(-1);
      const { getToken, service, read } = await start({ [TOKEN_FILE]: content }, { timing });
      service.answers['/token'] = answer;
      await expect(getToken(NO_LOGIN)).rejects.toMatchObject(failure(code));
      expect(read(TOKEN_FILE)).toBe(content);
    });
  });

  test('an expired token without a refresh token needs a login', async () => {
    const { getToken } = await start({ [TOKEN_FILE]: cachedToken(-1, { refreshToken: undefined }) });
    await expect(getToken(NO_LOGIN)).rejects.toMatchObject(failure('E_SSO_TOKEN_EXPIRED'));
    expect(await getToken()).toBe('token 1');
  });

  test("the timer tries again, and notices another tool's refresh and logout", async () => {
    const timing = { refreshRetryMs: 20, refreshJitterMs: 0 };
    const { getToken, service, changes, path } = await start({ [TOKEN_FILE]: cachedToken(200) }, { timing });
    service.answers['/token'] = () => 'InvalidRequestException';
    await getToken();
    service.answers['/token'] = () => {
      writeFileSync(path(TOKEN_FILE), cachedToken(200, { accessToken: 'theirs' }));
      service.answers['/token'] = () => 'InvalidRequestException';
      return 'InvalidGrantException';
    };
    await eventually(() => changes.length).toBe(1);
    rmSync(path(TOKEN_FILE));
    await eventually(() => changes.map(({ kind }) => kind)).toEqual(['Refreshed', 'Expired']);
  });

  test('invalidating during a refresh leaves no token', async () => {
    const { getToken, request, service, path } = await start({ [TOKEN_FILE]: cachedToken(-1) });
    let invalidated: Promise<unknown> | undefined;
    service.answers['/token'] = () => {
      invalidated = request('invalidateSsoToken', { ssoTokenId: 'work' });
      return { accessToken: 'fresh', expiresIn: 3600 };
    };
    await getToken();
    expect([await invalidated, existsSync(path(TOKEN_FILE))]).toEqual([{}, false]);
    await expect(request('invalidateSsoToken', {})).rejects.toMatchObject(failure('E_INVALID_SSO_SESSION'));
  });
});
