// Format version 1: a `chat.json` with every key of release 0.1.0 keeps its meaning.
import { expect, onTestFinished, test } from 'vitest';
import { startEditor } from './editor.js';
import { startScriptedModel } from './scripted-model.js';

const stored = (provider, endpoint) => `// Mine
{
  "provider": "${provider}", "model": "m", "endpoint": "${endpoint}", "apiKey": "sk-stored", "region": "eu-west-1",
  "maxTokens": 50, "maxSteps": 2, "maxAttempts": 1, "timeoutSeconds": 300, "historyCharacters": 1000,
}`;

test.each([
  ['openai', { max_tokens: 50 }, /^Bearer sk-stored$/],
  ['bedrock', { inferenceConfig: { maxTokens: 50 } }, /Credential=AKIDEXAMPLE\/\d+\/eu-west-1\//],
] as const)('for %s', async (provider, body, authorization) => {
  const model = await startScriptedModel(provider);
  const editor = await startEditor({ env: { AWS_BEARER_TOKEN_BEDROCK: 'not-this', AWS_PROFILE: 'nor-this' } });
  for (const { stop } of [model, editor]) onTestFinished(stop);
  editor.configure(stored(provider, model.endpoint));
  await editor.signIn();
  model.script({ calls: [['describe', { name: 'len' }]] });
  expect((await editor.prompt('Go')).body).toContain('Stopped after 2 steps');
  expect(model.requests[0]).toMatchObject({ body, headers: { authorization: expect.stringMatching(authorization) } });
});
