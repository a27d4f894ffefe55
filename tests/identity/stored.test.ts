// Format version 1. `stored-v1.json` has the files that release 0.1.0 wrote under `~/.aws`, byte for byte, and what it
// listed from them. Never record it again.
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { USER } from './aws.js';
import { startIdentity } from './harness.js';
import { files, listed } from './stored-v1.json';

const profile = (profileName) => ({ kind: 'IamIdentityCenter', profileName });
const NO_LOGIN = { loginOnInvalidToken: false };

describe('what 0.1.0 stored', () => {
  test('is listed, gives tokens and credentials, and is left as it was', async () => {
    const { request, service, aws, read } = await startIdentity(files);
    const { profiles, ssoSessions } = await request('listProfiles', {});
    expect(ssoSessions).toEqual(listed.ssoSessions);
    expect(profiles).toEqual(listed.profiles.map((each) => ({ ...each, kinds: expect.arrayContaining(each.kinds) })));

    const token = async (source) => (await request('getSsoToken', { source, options: NO_LOGIN })).ssoToken.accessToken;
    expect(await token(profile('dev'))).toBe('stored work token');
    expect(await token({ kind: 'AwsBuilderId', ssoRegistrationScopes: ['a:b'] })).toBe('stored builder token');
    expect((await request('getIamCredential', { profileName: 'my keys' })).credential.credentials).toEqual(USER);
    await request('getIamCredential', { profileName: 'dev' });
    expect([service.calls, aws.calls[0].token]).toEqual([[], 'stored work token']);
    for (const [name, content] of Object.entries(files)) expect(read(name)).toBe(content);
  });

  test('refreshes a token that has expired', async () => {
    vi.useFakeTimers({ now: new Date('2030-01-01'), toFake: ['Date'] });
    onTestFinished(() => void vi.useRealTimers());
    const { request, service } = await startIdentity(files);
    await request('getSsoToken', { source: profile('my keys'), options: NO_LOGIN });
    expect(service.calls).toEqual([
      {
        clientId: 'stored client',
        clientSecret: 'stored secret',
        grantType: 'refresh_token',
        refreshToken: 'stored old refresh',
      },
    ]);
  });

  test.each([
    ['Pkce', 'stored client'],
    ['DeviceCode', 'id'],
  ])('has a registration that a %s login uses if its grants allow', async (authorizationFlow, clientId) => {
    const { request, service } = await startIdentity(files);
    await request('invalidateSsoToken', { ssoTokenId: 'work' });
    await request('getSsoToken', { source: profile('dev'), options: { authorizationFlow } });
    expect(service.calls.at(-1).clientId).toBe(clientId);
  });
});
