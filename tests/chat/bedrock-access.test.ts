// Whose credentials reach Bedrock. The mock checks each signature, and takes an API key as a bearer token, as
// `httpAuthSchemes` in @aws-sdk/client-bedrock-runtime has it.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { Cancellation } from '../../src/runtime/transport/cancellation.js';
import { arnOf, MFA_SERIAL, SSO_ROLE, startAws, USER, USER_KEYS } from '../identity/aws.js';
import { CONFIG, cachedToken, cacheFile } from '../identity/harness.js';
import { signatureOf } from '../identity/signature.js';
import { startEditor } from './editor.js';
import { refusingBadSignatures, startScriptedModel } from './scripted-model.js';

const GUARDED = `[profile role]\nrole_arn = ${arnOf('Guarded')}\nsource_profile = user\nmfa_serial = ${MFA_SERIAL}\n[profile user]\n${USER_KEYS}`;
const keysOf = ({ accessKeyId, secretAccessKey, sessionToken }) =>
  `aws_access_key_id = ${accessKeyId}\naws_secret_access_key = ${secretAccessKey}\naws_session_token = ${sessionToken}\n`;
const variablesOf = ({ accessKeyId, secretAccessKey, sessionToken }) => ({
  AWS_ACCESS_KEY_ID: accessKeyId,
  AWS_SECRET_ACCESS_KEY: secretAccessKey,
  AWS_SESSION_TOKEN: sessionToken,
});

async function start(variables = (_aws) => ({})) {
  const [aws, model] = await Promise.all([startAws((token) => token === 'cached'), startScriptedModel('bedrock')]);
  const editor = await startEditor({ env: { ...aws.variables, ...variables(aws) } });
  for (const { stop } of [aws, model, editor]) onTestFinished(stop);
  model.refuse((request) => {
    const key = /^Bearer (.*)/.exec(request.headers.authorization)?.[1];
    if (!key) return refusingBadSignatures(aws)(request);
    const message = `Authentication failed: Please make sure your API Key is valid: ${key}`;
    return key.startsWith('ABSK') ? undefined : { status: 403, type: 'AccessDeniedException', message };
  });
  model.script({ text: ['Done.'] });
  const configure = (more = {}) =>
    editor.configure({ provider: 'bedrock', model: 'm', region: 'eu-west-1', endpoint: model.endpoint, ...more });
  configure();
  const answer = async () => (await editor.prompt('Go')).body;
  /** The id of the key that signed a prompt which was answered, or its bearer token. */
  async function credential() {
    expect(await answer()).toBe('Done.');
    const request = model.requests.at(-1);
    return signatureOf(request).accessKeyId ?? request.headers.authorization;
  }
  return { aws, model, editor, configure, answer, credential };
}

test("the chat's settings win over the editor, and that over the environment", async () => {
  const { aws, editor, configure, credential } = await start((aws) => ({
    AWS_BEARER_TOKEN_BEDROCK: 'ABSK-variable',
    ...variablesOf(aws.issue()),
  }));
  editor.writeAws('credentials', `[user]\n${USER_KEYS}`);
  expect(await credential()).toBe('Bearer ABSK-variable');
  await editor.signIn(aws.issue());
  expect(await credential()).toBe('ASIAISSUED2');
  configure({ profile: 'user' });
  expect(await credential()).toBe(USER.accessKeyId);
  configure({ profile: 'user', bedrockApiKey: 'ABSK-setting' });
  expect(await credential()).toBe('Bearer ABSK-setting');
});

// `defaultProvider` in @aws-sdk/credential-provider-node.
test.each([
  ['keys in the environment win over the default profile', {}, 'ASIAISSUED1'],
  ['AWS_PROFILE wins over keys in the environment', { AWS_PROFILE: 'user' }, USER.accessKeyId],
])('%s', async (_, more, expected) => {
  const { aws, editor, credential } = await start((aws) => ({ ...variablesOf(aws.issue()), ...more }));
  editor.writeAws('credentials', `[default]\n${keysOf(aws.issue())}[user]\n${USER_KEYS}`);
  expect(await credential()).toBe(expected);
});

test('no profile is guessed, but the default one is used, with its region', async () => {
  const { editor, model, configure, answer, credential } = await start();
  editor.writeAws('config', `[default]\nlogin_session = arn\n${CONFIG}[profile user]\n${USER_KEYS}`);
  expect(await answer()).toMatch(/the editor has given none\. Sign in.*Your profiles include `user`\..*aws login/s);
  configure({ profile: 'typo' });
  expect(await answer()).toContain('There is no profile "typo"');
  expect(model.requests).toEqual([]);

  configure({ region: undefined, apiKey: 'sk-for-another-service' });
  editor.writeAws('config', `[default]\nregion = ap-south-1\ndefaults_mode = auto\n${USER_KEYS}`);
  expect(await credential()).toBe(USER.accessKeyId);
  expect(signatureOf(model.requests[0]).region).toBe('ap-south-1');
  expect(JSON.stringify(model.requests[0].headers)).not.toContain('sk-for');
});

test("a role's credentials are kept, renewed between two steps, and dropped once AWS refuses them", async () => {
  const { aws, editor, model, configure, answer, credential } = await start();
  editor.writeAws('config', `${CONFIG}[profile role]\nsso_session = work\n${SSO_ROLE}`);
  editor.writeAws(cacheFile('work'), cachedToken(3600));
  configure({ profile: 'role' });
  expect([await credential(), await credential()]).toEqual(['ASIAISSUED1', 'ASIAISSUED1']);
  aws.revoke('ASIAISSUED1');
  expect(await answer()).toContain('AWS refused the credentials. Ask again');

  aws.lifetimeSeconds = 4;
  async function outliveThem() {
    aws.lifetimeSeconds = 3600;
    await sleep(4000);
  }
  model.script({ pause: outliveThem, calls: [['check', {}]] }, { text: ['Done.'] });
  expect(await credential()).toBe('ASIAISSUED3');
});

test('the wait for an MFA code is no silence of the model, and can be cancelled', async () => {
  const { aws, editor, configure, credential } = await start();
  editor.writeAws('config', GUARDED);
  configure({ profile: 'role', timeoutSeconds: 3, maxAttempts: 1 });
  const token = new Cancellation();
  editor.client.onRequest('aws/identity/getMfaCode', () => new Promise(() => token.cancel()));
  await expect(editor.prompt('Go', {}, token)).rejects.toMatchObject({ code: -32800 });
  editor.client.onRequest('aws/identity/getMfaCode', () => sleep(3200).then(() => ({ code: aws.mfaCode() })));
  expect([await credential(), await credential()]).toEqual(['ASIAISSUED1', 'ASIAISSUED1']);
});

test('a refusal that repeats a key or a session token does not show it', async () => {
  const { aws, editor, configure, answer } = await start();
  configure({ bedrockApiKey: 'hush-hush' });
  expect(await answer()).toMatch(/Put a new Bedrock API key in `bedrockApiKey`.*is valid: \[redacted\]/s);
  editor.writeAws('credentials', `[default]\n${keysOf({ ...aws.issue(), secretAccessKey: 'wrong' })}`);
  configure();
  expect(await answer()).toMatch(/Check the keys of the profile `default`.*x-amz-security-token:\[redacted\]/s);
  expect(JSON.stringify(editor.client.messages)).not.toMatch(/hush|issued-session/);
});
