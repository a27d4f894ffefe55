// The agent loop, through each back end's real client.
import { randomBytes } from 'node:crypto';
import { CompactEncrypt, compactDecrypt } from 'jose';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { Cancellation } from '../../src/runtime/transport/cancellation.js';
import { SHOP } from '../tools/harness.js';
import { CREDENTIALS, startEditor } from './editor.js';
import { serverSentEvent, startScriptedModel } from './scripted-model.js';

const never = () => new Promise(() => {});
const THROTTLED = { refusal: { status: 429, type: 'ThrottlingException', headers: { 'retry-after': '0.05' } } };
const CANCELLED = { code: -32800 };

describe.each(['openai', 'bedrock'] as const)('%s', (provider) => {
  let [model, editor] = [];
  const settingsWith = (more = {}) => ({
    provider,
    model: 'test.model:0',
    endpoint: model.endpoint,
    region: 'eu-west-1',
    apiKey: 'sk-fake',
    ...more,
  });
  const partial = (token, matches) =>
    editor.client.waitFor('$/progress', (params) => params.token === token && matches(params.value));

  beforeAll(async () => {
    model = await startScriptedModel(provider);
    editor = await startEditor({
      files: { ...SHOP, '.env': 'TOKEN=hush' },
      env: { AWS_BEARER_TOKEN_BEDROCK: 'not-this' },
    });
  });
  beforeEach(async () => {
    editor.configure(settingsWith());
    await editor.signIn();
  });
  afterAll(async () => {
    await editor.stop();
    model.stop();
  });

  test('text and tool calls are streamed, and the results go back to the model', async () => {
    model.script(
      {
        text: ['Let me ', 'look 😀.'],
        pause: () => partial('a', ({ body }) => body === 'Let me look 😀.'),
        calls: [
          ['check', {}],
          ['type_at', { file: 'main.py', line: 8, text: 'size' }],
        ],
      },
      {
        text: ['It is ', 'an int.'],
        pause: () => partial('a', ({ additionalMessages: steps }) => steps[1]?.body && steps[2]?.body),
      },
    );
    const focus = {
      textDocument: { uri: editor.uriOf('main.py') },
      cursorState: [{ position: { line: 7, character: 5 } }],
    };
    expect(await editor.prompt('What is this?', { ...focus, partialResultToken: 'a' })).toMatchObject({
      body: 'It is an int.',
      additionalMessages: [
        { type: 'answer', body: 'Let me look 😀.' },
        { type: 'tool', header: { body: '`check {}`', status: { status: 'success' } } },
        { type: 'tool', body: expect.stringContaining('size: int') },
      ],
    });
    const [first, second] = model.requests;
    expect(first.tools).toEqual([
      'type_at',
      'describe',
      'find_calls',
      'find_references',
      'preview_edit',
      'check',
      'environment',
    ]);
    expect(first.said[0]).toMatch(
      /`main.py` open, with the cursor on line 8 at `size`.*8\| {5}size = store.*What is this\?$/s,
    );
    expect(second.results).toEqual(['No errors in 3 files.', expect.stringContaining('size: int')]);
    expect(first.url).toBe(provider === 'openai' ? '/v1/chat/completions' : '/model/test.model%3A0/converse-stream');
    expect(first.headers.authorization).toMatch(
      provider === 'openai'
        ? /^Bearer sk-fake$/
        : /^AWS4-HMAC-SHA256 Credential=AKIDEXAMPLE\/\d+\/eu-west-1\/bedrock\//,
    );
    expect(editor.lastMetric()).toEqual({
      name: 'typewell_chatTurn',
      result: 'Succeeded',
      data: {
        kind: 'prompt',
        provider,
        model: 'test.model:0',
        steps: 2,
        toolCalls: 2,
        toolErrors: 0,
        retries: 0,
        inputTokens: 200,
        outputTokens: 14,
        durationMs: expect.any(Number),
      },
    });
  });

  test('bad tool input is handed back, and the model can put it right', async () => {
    model.script(
      {
        calls: [
          ['type_at', '{"file": "main.py", "li'],
          ['type_at', { file: 'main.py', line: 'eight' }],
          ['rm -rf', {}],
          ['type_at', { file: '../home/.config/typewell/chat.json', line: 1 }],
          ['describe', { name: 'save' }],
          ['environment', ''],
        ],
      },
      { calls: [['describe', { name: 'Store.save' }]] },
      { text: ['Done.'] },
    );
    expect((await editor.prompt('Go')).body).toBe('Done.');
    const expected = [
      /^Error: The input must be a JSON object/,
      /^Error: .*\/line: .*"integer"/,
      /^Error: There is no tool "rm -rf"/,
      /^Error: .* is outside the project/,
      /^Error: "save" has 3 meanings/,
      /^Root: /,
      /Adds an item/,
    ];
    expect(model.requests[2].results).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
    expect(editor.lastMetric().data).toMatchObject({ toolCalls: 7, toolErrors: 5 });
  });

  test('a model that only ever calls tools is stopped, and the tab can go on', async () => {
    editor.configure(settingsWith({ maxSteps: 3 }));
    model.script({ calls: [['describe', { name: 'len' }]] });
    expect((await editor.prompt('Go', { tabId: 'bound' })).body).toContain('Stopped after 3 steps');
    expect(model.requests.map(({ results }) => results.join().includes('Answer now'))).toEqual([false, false, true]);
    expect(editor.lastMetric().data).toMatchObject({ steps: 3, toolCalls: 2, reachedStepBound: true });
    model.script({ text: ['Fine.'] });
    expect((await editor.prompt('Go on', { tabId: 'bound' })).body).toBe('Fine.');
    expect(model.requests[0].results).toHaveLength(2);
  });

  test('throttling is retried, before a stream and inside one, and no text is doubled', async () => {
    model.script(
      { text: ['Half'], ending: 'throttled' },
      { refusal: { ...THROTTLED.refusal, headers: { 'retry-after': '1.2' } } },
      { text: ['Whole.'] },
    );
    expect((await editor.prompt('Go', { partialResultToken: 'b' })).body).toBe('Whole.');
    await partial('b', ({ body }) => body.startsWith('The model is busy'));
    expect(model.requests[2].time - model.requests[1].time).toBeGreaterThan(1100);
    expect(editor.lastMetric().data).toMatchObject({ steps: 1, retries: 2 });
  });

  test('retries have a bound, and so has the wait', async () => {
    model.script(THROTTLED);
    expect((await editor.prompt('Go')).body).toContain('is throttling requests');
    expect(model.requests).toHaveLength(4);
    expect(editor.lastMetric()).toMatchObject({
      result: 'Failed',
      errorData: { reason: 'throttled', httpStatusCode: 429 },
    });
    model.script({ refusal: { ...THROTTLED.refusal, headers: { 'retry-after': '3600' } } });
    await editor.prompt('Go');
    expect(model.requests).toHaveLength(1);
  });

  test('silence and a stream that breaks off are retried', async () => {
    editor.configure(settingsWith({ timeoutSeconds: 1, maxAttempts: 2 }));
    model.script({ text: ['Half'], ending: 'dropped' }, { text: ['Ha'], pause: never });
    expect((await editor.prompt('Go')).body).toContain('The model was silent for 1 s');
    expect(model.requests).toHaveLength(2);
    await model.requests[1].closed;
  });

  test.each([
    [
      { status: 403, type: 'ExpiredTokenException', message: 'sk-fake is old' },
      provider === 'openai' ? 'refused the key' : 'have expired. Sign in',
    ],
    [
      { status: 403, type: 'AccessDeniedException' },
      provider === 'openai' ? 'Set `apiKey`' : 'bedrock:InvokeModelWithResponseStream',
    ],
    [
      { status: 404, type: 'ResourceNotFoundException', message: '``` <img src=x>' },
      /Check `model`.*\n````text\n.*``` <img src=x>\n````$/s,
    ],
    [{ status: 400, message: 'Input is too long' }, 'Use `/clear`'],
  ])('%j is not retried, and says what to do', async (refusal, advice) => {
    model.script({ refusal });
    const { body } = await editor.prompt('Go');
    expect(body).toMatch(advice);
    expect(body).not.toContain('sk-fake');
    expect(model.requests).toHaveLength(1);
  });

  test('an answer that is cut off, empty or endless is said to be', async () => {
    model.script(
      { text: ['It is'], stopReason: provider === 'openai' ? 'length' : 'max_tokens' },
      { text: [' '] },
      { text: Array(30).fill('x'.repeat(10_000)), pause: never },
    );
    expect((await editor.prompt('Go', { tabId: 'odd' })).body).toContain(
      'It is\n\nThe answer was cut off at the limit',
    );
    expect((await editor.prompt('Go', { tabId: 'odd' })).body).toContain('The model gave no answer.');
    expect((await editor.prompt('Go', { tabId: 'odd' })).body.slice(-100)).toContain('was stopped after');
  });

  test.each(['$/cancelRequest', 'endChat', 'tabRemove', 'a new prompt'])(
    '%s stops the answer and closes its connection',
    async (how) => {
      model.script({ text: ['Before.'] }, { text: ['Thinking'], pause: never }, { text: ['After.'] });
      const [tabId, token] = [how, new Cancellation()];
      await editor.prompt('One', { tabId });
      const stopped = expect(editor.prompt('Two', { tabId, partialResultToken: how }, token)).rejects.toMatchObject(
        CANCELLED,
      );
      await partial(how, ({ body }) => body === 'Thinking');
      if (how === '$/cancelRequest') token.cancel();
      if (how === 'endChat') expect(await editor.client.request('aws/chat/endChat', { tabId })).toBe(true);
      if (how === 'tabRemove') editor.client.notify('aws/chat/tabRemove', { tabId });
      if (how !== 'a new prompt') {
        await Promise.all([stopped, model.requests[1].closed]);
        expect(editor.lastMetric().result).toBe('Cancelled');
      }
      await Promise.all([editor.prompt('Three', { tabId }), stopped, model.requests[1].closed]);
      expect(model.requests[2].said).toEqual(/endChat|tabRemove/.test(how) ? ['Three'] : ['One', 'Before.', 'Three']);
    },
  );

  test('cancelling ends the wait for a retry', async () => {
    model.script({ refusal: { ...THROTTLED.refusal, headers: { 'retry-after': '29' } } });
    const token = new Cancellation();
    const answer = editor.prompt('Go', { partialResultToken: 'c' }, token);
    await partial('c', ({ body }) => body.includes('Trying again in 29 s'));
    token.cancel();
    await expect(answer).rejects.toMatchObject(CANCELLED);
    expect(model.requests).toHaveLength(1);
  });

  test('each tab has its own history, which sheds results and then whole turns', async () => {
    editor.configure(settingsWith({ historyCharacters: 1500 }));
    model.script({ calls: [['describe', { name: 'str' }]] }, { text: ['Ok.'] });
    const long = 'y'.repeat(1450);
    await editor.prompt('One', { tabId: 'h' });
    await editor.prompt('Elsewhere');
    for (const prompt of ['Two', long, '/clear', 'Four']) await editor.prompt(prompt, { tabId: 'h' });
    expect(model.requests.slice(1).map(({ said, results }) => [said, results.map((text) => text.slice(0, 8))])).toEqual(
      [
        [['One'], ['class bu']],
        [['Elsewhere'], []],
        [['One', 'Ok.', 'Two'], ['(Dropped']],
        [[long], []],
        [['Four'], []],
      ],
    );
  });

  test('the open file is shown with its unsaved text, if it is Python', async () => {
    model.script({ text: ['Ok.'] });
    editor.client.open(editor.uriOf('new.py'), 'unsaved = 1', 'python');
    editor.client.open(editor.uriOf('.env'), 'TOKEN=hush', 'dotenv');
    const range = { start: { line: 0, character: 7 }, end: { line: 0, character: 0 } };
    await editor.prompt('Go', { textDocument: { uri: editor.uriOf('new.py') }, cursorState: [{ range }] });
    await editor.prompt('Go', { textDocument: { uri: editor.uriOf('.env') } });
    editor.client.close(editor.uriOf('new.py'));
    expect(model.requests.map(({ said }) => said[0])).toEqual([
      expect.stringMatching(/1\| unsaved = 1.*selected:\s+```python\nunsaved\n/s),
      'Go',
    ]);
  });

  test('with a key, the prompt, each partial result and the answer are encrypted', async () => {
    const key = randomBytes(32);
    const seal = (value) =>
      new CompactEncrypt(Buffer.from(JSON.stringify(value)))
        .setProtectedHeader({ alg: 'dir', enc: 'A256GCM' })
        .encrypt(key);
    const open = async (token) => JSON.parse(Buffer.from((await compactDecrypt(token, key)).plaintext).toString());
    const sealed = await startEditor({ files: SHOP, key });
    onTestFinished(sealed.stop);
    const { client } = sealed;
    sealed.configure(settingsWith());
    await client.request('aws/credentials/iam/update', { data: await seal({ data: CREDENTIALS }), encrypted: true });
    model.script({ text: ['Looking.'], calls: [['describe', { name: 'Store.save' }]] }, { text: ['Confidential.'] });

    const message = await seal({ tabId: 't', prompt: { prompt: 'Go' } });
    expect((await open(await client.request('aws/chat/sendChatPrompt', { message, partialResultToken: 1 }))).body).toBe(
      'Confidential.',
    );
    expect((await open(client.received('$/progress')[0].value)).body).toBe('Looking.');
    const action = await seal({ tabId: 't', quickAction: '/describe', prompt: 'Store.save' });
    expect((await open(await client.request('aws/chat/sendChatQuickAction', { message: action }))).body).toContain(
      'Adds an item.',
    );
    expect(JSON.stringify(client.messages)).not.toMatch(/Confidential|Looking|Adds an item/);
    await expect(sealed.prompt('In clear')).rejects.toThrow('could not be decrypted');
  });

  test.runIf(provider === 'bedrock')('credentials that are expired, or replaced between two steps', async () => {
    model.script(
      { pause: () => editor.signIn({ ...CREDENTIALS, accessKeyId: 'AKIDNEWER' }), calls: [['check', {}]] },
      { text: ['Ok.'] },
    );
    await editor.signIn({ ...CREDENTIALS, expiration: '2020-01-01T00:00:00Z' });
    expect((await editor.prompt('Go')).body).toContain('have expired. Sign in');
    expect(model.requests).toEqual([]);
    await editor.signIn();
    await editor.prompt('Go');
    expect(model.requests.map(({ headers }) => /Credential=(\w+)/.exec(headers.authorization)[1])).toEqual([
      'AKIDEXAMPLE',
      'AKIDNEWER',
    ]);
  });

  test.runIf(provider === 'openai')('servers that bend the protocol', async () => {
    const call = (name, id) => ({ index: 0, id, function: { name, arguments: { name: 'len' } } });
    const send = (type, body, status = 200, headers = {}) => ({
      raw: (response) => response.writeHead(status, { 'content-type': type, ...headers }).end(body),
    });
    model.script(
      send(
        'text/event-stream',
        serverSentEvent({
          choices: [{ delta: { tool_calls: [call('describe', 'a'), call('find_calls', 'b')] }, finish_reason: 'stop' }],
        }),
      ),
      send(
        'application/json',
        JSON.stringify({
          choices: [
            {
              message: { tool_calls: [call('describe'), call('describe')].map(({ index, ...rest }) => rest) },
              finish_reason: 'stop',
            },
          ],
        }),
      ),
      send(
        'application/json',
        JSON.stringify({ choices: [{ message: { content: 'At once.' }, finish_reason: 'stop' }] }),
      ),
      send('text/html', '<html>'),
      send('text/plain', '', 307, { location: `${model.endpoint}/elsewhere` }),
    );
    expect((await editor.prompt('Go')).body).toBe('At once.');
    expect(editor.lastMetric().data).toMatchObject({ toolCalls: 4, toolErrors: 0 });
    expect((await editor.prompt('Go')).body).toContain('is no chat completion');
    expect((await editor.prompt('Go')).body).toContain('HTTP 307');
    expect(model.requests).toHaveLength(5);
  });
});
