import { describe, expect, test } from 'vitest';
import { decrypt, encrypt, logs, server, start } from './harness.js';

const IAM = { accessKeyId: 'AKIA-EXAMPLE-ID', secretAccessKey: 'example-secret-key', sessionToken: 'example-session' };
const BEARER = { token: 'example-bearer-token' };
const metadata = { sso: { startUrl: 'https://example.awsapps.com/start' } };

test('credentials are stored frozen, announced to every server, and deleted', async () => {
  const events: string[] = [];
  const listen = (name, provider) => {
    provider.onCredentialsUpdated((type) => events.push(`${name} has ${type}: ${provider.hasCredentials(type)}`));
    provider.onCredentialsDeleted((type) => events.push(`${name} lost ${type}`));
  };
  const { client, credentialsProvider } = await start({
    servers: [server((f) => listen('early', f.credentialsProvider))],
  });
  listen('late', credentialsProvider);
  expect(await client.request('aws/credentials/iam/update', [{ data: IAM }])).toBeNull();
  expect(credentialsProvider.getCredentials('iam')).toEqual(IAM);
  expect(Object.isFrozen(credentialsProvider.getCredentials('iam'))).toBe(true);
  client.notify('aws/credentials/iam/delete');
  await client.roundTrip();
  expect(credentialsProvider.hasCredentials('iam')).toBe(false);
  expect(events).toEqual(['early has iam: true', 'late has iam: true', 'early lost iam', 'late lost iam']);
  expect(() => credentialsProvider.getCredentials('other')).toThrow('Unsupported');
});

test('metadata is asked for when the update has none, and cleared when the client cannot say', async () => {
  const { client, credentialsProvider } = await start();
  client.onRequest('aws/credentials/getConnectionMetadata', () => metadata);
  await client.request('aws/credentials/token/update', { data: BEARER });
  expect(credentialsProvider.getConnectionMetadata()).toEqual(metadata);
  client.onRequest('aws/credentials/getConnectionMetadata', () => Promise.reject(new Error('no')));
  await client.request('aws/credentials/token/update', { data: BEARER });
  expect([credentialsProvider.getConnectionMetadata(), credentialsProvider.getCredentials('bearer')]).toEqual([
    undefined,
    BEARER,
  ]);
});

test.each([
  ['https://view.awsapps.com/start/', 'builderId'],
  ['https://d-1.awsapps.cn/start', 'identityCenter'],
  ['https://notawsapps.com/', 'external_idp'],
  ['not a url', 'none'],
])('%s is a connection of type %s', async (startUrl, type) => {
  const { client, credentialsProvider } = await start();
  await client.request('aws/credentials/token/update', { data: BEARER, metadata: { sso: { startUrl } } });
  expect(credentialsProvider.getConnectionType()).toBe(type);
});

test('the second bearer slot is separate, until a deletion clears both', async () => {
  const { client, credentialsProvider, atxCredentialsProvider, runtime } = await start();
  await client.request('aws/credentials/token/update', { data: BEARER, metadata, credentialkey: 'atx-bearer' });
  expect(runtime.getAtxCredentialsProvider().getCredentials('bearer')).toEqual(BEARER);
  expect(credentialsProvider.hasCredentials('bearer')).toBe(false);
  client.notify('aws/credentials/token/delete');
  await client.roundTrip();
  expect([atxCredentialsProvider.hasCredentials('bearer'), credentialsProvider.getConnectionType()]).toEqual([
    false,
    'none',
  ]);
});

test('incomplete credentials are refused and erase the old ones; encrypted ones need a key', async () => {
  const { client, credentialsProvider } = await start();
  await client.request('aws/credentials/iam/update', { data: IAM });
  await expect(client.request('aws/credentials/iam/update', { data: 'x', encrypted: true })).rejects.toThrow('no key');
  await expect(client.request('aws/credentials/iam/update', { data: { accessKeyId: 'a' } })).rejects.toThrow(
    'lack secretAccessKey',
  );
  expect(credentialsProvider.hasCredentials('iam')).toBe(false);
});

test('a secret that a server lets slip reaches no log, metric or error', async () => {
  const { client, lsp, logging, telemetry } = await start();
  await client.request('aws/credentials/token/update', { data: BEARER, metadata });
  lsp.onRequest('leak', () => {
    logging.info(`using ${BEARER.token}`);
    telemetry.emitMetric({ name: 'm', data: { nested: [BEARER] } });
    throw new Error(`rejected ${BEARER.token}`);
  });
  await expect(client.request('leak')).rejects.toThrow('rejected [redacted]');
  expect(logs(client)[0]).toBe('using [redacted]');
  expect(JSON.stringify(client.messages)).not.toContain(BEARER.token);
});

describe('with an encryption key', () => {
  const key = Buffer.alloc(32, 1);
  const now = () => Math.floor(Date.now() / 1000);
  const altered = (token: string) => token.replace(/(?<=^([^.]*\.){3})./, (first) => (first === 'A' ? 'B' : 'A'));
  const BAD_TOKENS = {
    expired: (claims) => encrypt(key, { ...claims, exp: now() - 61 }),
    early: (claims) => encrypt(key, { ...claims, nbf: now() + 600 }),
    altered: (claims) => altered(encrypt(key, claims)),
    'under another key': (claims) => encrypt(Buffer.alloc(32, 2), claims),
    'of another algorithm': (claims) => encrypt(key, claims, { alg: 'A256KW', enc: 'A256GCM' }),
    'that holds no object': () => encrypt(key, 'text'),
  };

  test('credentials are accepted within a minute of their time', async () => {
    const { client, credentialsProvider } = await start({ encryptionKey: key });
    const data = encrypt(key, { data: IAM, exp: now() - 5, nbf: now() + 55 });
    await client.request('aws/credentials/iam/update', { data, encrypted: true });
    expect(credentialsProvider.getCredentials('iam')).toEqual(IAM);
  });

  test.each(Object.entries(BAD_TOKENS))('a token %s is refused', async (_, make) => {
    const { client, chat, credentialsProvider } = await start({ encryptionKey: key });
    chat.onChatPrompt(() => ({ body: 'served' }));
    const update = client.request('aws/credentials/iam/update', { data: make({ data: IAM }), encrypted: true });
    await expect(update).rejects.toMatchObject({ code: -32603, data: undefined });
    await expect(client.request('aws/chat/sendChatPrompt', { message: make({ tabId: 't' }) })).rejects.toMatchObject({
      code: -32802,
    });
    expect(credentialsProvider.hasCredentials('iam')).toBe(false);
  });

  test('credentials and prompts in clear are refused', async () => {
    const { client, chat, credentialsProvider } = await start({ encryptionKey: key });
    chat.onChatPrompt(() => ({ body: 'served' }));
    await expect(client.request('aws/credentials/iam/update', { data: IAM })).rejects.toThrow('must be encrypted');
    await expect(client.request('aws/chat/sendChatPrompt', { tabId: 't' })).rejects.toMatchObject({ code: -32802 });
    expect(credentialsProvider.hasCredentials('iam')).toBe(false);
  });

  test('a deletion is not undone by the update before it', async () => {
    const { client, credentialsProvider } = await start({ encryptionKey: key });
    const deleted = new Promise((resolve) => credentialsProvider.onCredentialsDeleted(resolve));
    const update = client.request('aws/credentials/token/update', {
      data: encrypt(key, { data: BEARER }),
      encrypted: true,
      metadata,
    });
    client.notify('aws/credentials/token/delete');
    await Promise.all([update, deleted]);
    expect([credentialsProvider.hasCredentials('bearer'), credentialsProvider.getConnectionMetadata()]).toEqual([
      false,
      undefined,
    ]);
  });

  test.each(['sendChatPrompt', 'sendInlineChatPrompt', 'sendChatQuickAction'])(
    '%s streams in order, before its result',
    async (name) => {
      const { client, lsp } = await start({ encryptionKey: key });
      const parts = ['x'.repeat(200_000), 'b', 'c'];
      lsp.onRequest(`aws/chat/${name}`, ({ tabId, partialResultToken }) => {
        for (const body of parts) void lsp.sendProgress({}, partialResultToken, { body });
        return tabId ? { body: tabId } : null;
      });
      const ask = (inner) =>
        client.request(`aws/chat/${name}`, { message: encrypt(key, inner), partialResultToken: 'outer' });
      expect(decrypt(key, await ask({ tabId: 'done', partialResultToken: 'inner' }))).toEqual({ body: 'done' });
      expect(await ask({})).toBeNull();
      const streamed = client.received('$/progress').map(({ token, value }) => [token, decrypt(key, value).body]);
      expect(streamed).toEqual([...parts, ...parts].map((body) => ['outer', body]));
    },
  );

  test('identity results are encrypted, and can be forwarded as an update', async () => {
    const { client, identityManagement, credentialsProvider } = await start({ encryptionKey: key });
    const credentials = { ...IAM, expiration: new Date(0) };
    identityManagement.onGetSsoToken(() => ({
      ssoToken: { id: 's', accessToken: BEARER.token },
      updateCredentialsParams: { data: BEARER, metadata },
    }));
    identityManagement.onGetIamCredential(() => ({
      credential: { id: 'i', kinds: [], credentials },
      updateCredentialsParams: { data: IAM },
    }));

    const sso = await client.request('aws/identity/getSsoToken', {});
    expect(decrypt(key, sso.ssoToken.accessToken)).toBe(BEARER.token);
    await client.request('aws/credentials/token/update', sso.updateCredentialsParams);
    expect(credentialsProvider.getCredentials('bearer')).toEqual(BEARER);

    const iam = await client.request('aws/identity/getIamCredential', {});
    const opened = Object.entries(iam.credential.credentials).map(([name, token]) => [name, decrypt(key, token)]);
    expect(Object.fromEntries(opened)).toEqual(IAM);
    expect(decrypt(key, iam.updateCredentialsParams.data)).toEqual({ data: IAM });
  });
});
