// From a device login at a real OpenID provider, through role credentials, to a streamed answer that calls a tool.
// The executable uses AWS's four real clients, and each mock takes only what the one before it gave out.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startEditor } from '../tests/chat/editor.js';
import { refusingBadSignatures, startScriptedModel } from '../tests/chat/scripted-model.js';
import { ACCOUNT, arnOf, MFA_SERIAL, SSO_ROLE, startAws, USER, USER_KEYS } from '../tests/identity/aws.js';
import { signatureOf } from '../tests/identity/signature.js';
import { profileUpdate } from './identity/editor.js';
import { browse, startProvider } from './identity/provider.js';

const MAIN = 'def price(count: int):\n    return count * 1.5\n\ntotal = price(2)\n';
const DEV = { kind: 'IamIdentityCenter', profileName: 'dev' };

async function setUp(flags) {
  const provider = await startProvider();
  const [aws, model] = await Promise.all([startAws(provider.accepts), startScriptedModel('bedrock')]);
  const folder = mkdtempSync(join(tmpdir(), 'typewell-trace-'));
  const editor = await startEditor({
    files: { 'main.py': MAIN },
    env: {
      ...aws.variables,
      AWS_ENDPOINT_URL_SSO_OIDC: provider.endpoint,
      AWS_ENDPOINT_URL_BEDROCK_RUNTIME: model.endpoint,
    },
    flags: [...flags, '--trace', join(folder, 'trace'), '--trace-payloads'],
    initializationOptions: { logLevel: 'debug' },
  });
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const { stop } of [provider, aws, model, editor]) onTestFinished(stop);
  const { client } = editor;
  client.onRequest('window/showMessageRequest', ({ actions }) => actions[0]);
  client.onRequest('window/showDocument', ({ uri }) => browse(uri).then(() => ({ success: true })));
  client.onRequest('aws/identity/getMfaCode', ({ mfaSerial }) => ({ code: aws.mfaCode(), mfaSerial }));
  model.refuse(refusingBadSignatures(aws));

  /** Resolves to the signature that Bedrock accepted. */
  async function expectAnswer(settings) {
    const streamed = () => client.waitFor('$/progress', ({ value }) => value.body === 'It is ');
    model.script(
      { calls: [['type_at', { file: 'main.py', line: 4, text: 'total' }]] },
      { text: ['It is '], pause: streamed },
    );
    editor.configure({ provider: 'bedrock', model: 'test.model:0', ...settings });
    expect(await editor.prompt('What is total?', { partialResultToken: 'answer' })).toMatchObject({
      body: 'It is ',
      additionalMessages: [{ type: 'tool', header: { status: { status: 'success' } } }],
    });
    expect(model.requests.map(({ results }) => results)).toEqual([[], [expect.stringContaining('total: float')]]);
    return signatureOf(model.requests[1]);
  }

  async function expectNoSecretReported() {
    await client.request('aws/chat/endChat', { tabId: 'last' });
    const read = () => readFileSync(join(folder, 'trace'), 'utf8');
    await expect.poll(read, { timeout: 30_000 }).toContain('aws/chat/endChat');
    const reports = [
      read(),
      JSON.stringify(['window/logMessage', 'telemetry/event'].map((method) => client.received(method))),
    ].join();
    const cached = readdirSync(join(editor.home, '.aws'), { recursive: true })
      .filter((name) => name.endsWith('.json'))
      .map((name) => JSON.parse(readFileSync(join(editor.home, '.aws', name), 'utf8')));
    const secrets = [...cached, ...provider.calls, ...aws.calls, USER].flatMap((record) =>
      Object.entries(record).flatMap(([key, value]) =>
        /secret|token$|deviceCode|^accessKeyId/i.test(key) ? value : key === 'TokenCode' ? `"${value}"` : [],
      ),
    );
    expect(secrets).toContain('issued-secret-1');
    expect(secrets.filter((secret) => reports.includes(secret))).toEqual([]);
  }
  return { provider, aws, editor, client, expectAnswer, expectNoSecretReported };
}

test("the editor logs in, gets a role's credentials and forwards them to the chat", async () => {
  const { provider, aws, client, expectAnswer, expectNoSecretReported } = await setUp(['--with', 'identity']);
  await client.request(
    'aws/identity/updateProfile',
    profileUpdate('dev', { sso_account_id: ACCOUNT, sso_role_name: 'Developer' }),
  );
  await client.request('aws/identity/getSsoToken', { source: DEV, options: { authorizationFlow: 'DeviceCode' } });
  const { updateCredentialsParams } = await client.request('aws/identity/getIamCredential', { profileName: 'dev' });
  await client.request('aws/credentials/iam/update', updateCredentialsParams);
  expect(await expectAnswer({ region: 'us-west-2' })).toMatchObject({
    accessKeyId: 'ASIAISSUED1',
    region: 'us-west-2',
  });
  expect(provider.calls.filter(({ path }) => path === '/device_authorization')).toHaveLength(1);
  expect(aws.calls.map(({ Action }) => Action)).toEqual(['GetRoleCredentials']);
  await expectNoSecretReported();
});

test('a prompt alone leads through a login, an SSO role and an assumed role', async () => {
  const { aws, editor, client, expectAnswer, expectNoSecretReported } = await setUp([]);
  editor.writeAws(
    'config',
    `[profile models]\nrole_arn = ${arnOf('Plain')}\nsource_profile = dev\nregion = eu-central-1
[profile dev]\nsso_session = work\n${SSO_ROLE}
[sso-session work]\nsso_start_url = https://example.awsapps.com/start\nsso_region = eu-west-1\n`,
  );
  expect(await expectAnswer({ profile: 'models' })).toMatchObject({
    accessKeyId: 'ASIAISSUED2',
    region: 'eu-central-1',
  });
  expect(client.received('window/showMessageRequest')).toHaveLength(1);
  expect(aws.calls).toMatchObject([
    { Action: 'GetRoleCredentials' },
    { Action: 'AssumeRole', signedBy: 'ASIAISSUED1' },
  ]);
  await expectNoSecretReported();
});

test('one MFA code serves the identity server and the chat', async () => {
  const { aws, editor, client, expectAnswer, expectNoSecretReported } = await setUp(['--with', 'identity']);
  editor.writeAws(
    'config',
    `[profile admin]\nrole_arn = ${arnOf('Guarded')}\nsource_profile = me\nmfa_serial = ${MFA_SERIAL}`,
  );
  editor.writeAws('credentials', `[me]\n${USER_KEYS}`);
  await client.request('aws/identity/getIamCredential', { profileName: 'admin' });
  expect(await expectAnswer({ profile: 'admin', region: 'us-west-2' })).toMatchObject({ accessKeyId: 'ASIAISSUED1' });
  expect(aws.calls).toHaveLength(1);
  await expectNoSecretReported();
});
