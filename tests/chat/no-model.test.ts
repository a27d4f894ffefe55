// What the chat does without a model, and where a model may be named.
import { writeFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { SHOP } from '../tools/harness.js';
import { startEditor } from './editor.js';
import { startScriptedModel } from './scripted-model.js';

let [model, editor] = [];
beforeAll(async () => {
  model = await startScriptedModel('openai');
  model.script({ text: ['Reached.'] });
  const chat = { provider: 'openai', model: 'm', endpoint: model.endpoint };
  const json = JSON.stringify(chat);
  editor = await startEditor({
    files: {
      ...SHOP,
      'many.py': `def f(): ...\n${'f()\n'.repeat(400)}`,
      '.config/typewell/chat.json': json,
      'typewell/chat.json': json,
    },
    env: { XDG_CONFIG_HOME: '.config' },
    settings: { typewell: { chat }, python: { chat } },
    initializationOptions: { chat },
  });
});
afterAll(async () => {
  await editor.stop();
  model.stop();
});

describe('quick actions', () => {
  const act = (quickAction, prompt, more = {}) =>
    editor.client.request('aws/chat/sendChatQuickAction', { tabId: 't', quickAction, prompt, ...more });
  const at = (line, character) => ({
    textDocument: { uri: editor.uriOf('main.py') },
    cursorState: [{ position: { line, character } }],
  });

  test('are advertised', () => {
    const [{ commands }] =
      editor.client.initializeResult.awsServerCapabilities.chatOptions.quickActions.quickActionsCommandGroups;
    expect(commands.map(({ command }) => command)).toEqual(['/type', '/describe', '/calls', '/check', '/clear']);
  });

  test.each([
    ['/type', '', [7, 5], 'size: int'],
    ['/type', 'store', [7, 0], 'store: Store'],
    ['/type', 'shop/store.py:6 name', undefined, 'name: str'],
    ['/type', '', undefined, 'Put the cursor on a name'],
    ['/describe', 'pathlib.Path.read_text', undefined, 'def read_text(self'],
    ['/describe', '', [7, 19], 'Adds an item.'],
    ['/describe', '', [7, 12], 'Keeps items.'],
    ['/calls', '', [7, 19], '3 calls of shop.store.Store.save'],
    ['/calls', 'save', undefined, 'has 3 meanings'],
    ['/check', undefined, [0, 0], 'No errors in 1 file.'],
    ['/check', '.', [0, 0], 'in 4 files.'],
    ['/nope', '', undefined, 'is no command'],
  ])('%s %s at %j', async (command, argument, cursor, expected) => {
    expect((await act(command, argument, cursor && at(...cursor))).body).toContain(expected);
  });

  test('see unsaved text', async () => {
    editor.client.open(editor.uriOf('main.py'), 'x: int = ""', 'python');
    onTestFinished(() => editor.client.close(editor.uriOf('main.py')));
    expect((await act('/check', '', at(0, 0))).body).toContain('1 error in 1 file');
    expect(editor.lastMetric()).toMatchObject({ result: 'Succeeded', data: { kind: '/check', toolCalls: 1 } });
  });

  test('offer the next page as a follow-up', async () => {
    const { followUp } = await act('/calls', 'many.f');
    const [{ prompt }] = followUp.options;
    const offset = Number(/^\/calls many.f offset=(\d+)$/.exec(prompt)[1]);
    expect((await editor.prompt(prompt)).body).toContain(`many.py\n  ${offset + 2}: f()`);
  });

  test('malformed requests are refused', async () => {
    for (const params of [
      {},
      { tabId: 't' },
      { tabId: 1, prompt: { prompt: 'a' } },
      { tabId: 't', prompt: { prompt: [] } },
    ])
      await expect(editor.client.request('aws/chat/sendChatPrompt', params)).rejects.toMatchObject({ code: -32602 });
    expect((await act('/type', '', { ...at(0, 0), cursorState: [{ range: null }] })).body).toContain('Put the cursor');
  });
});

describe('settings', () => {
  test("neither the workspace nor the editor's settings can name a model", async () => {
    const chat = { provider: 'openai', model: 'm', endpoint: model.endpoint };
    writeFileSync(new URL(editor.uriOf('pyrightconfig.json')), JSON.stringify({ chat }));
    const { body } = await editor.prompt('Hello');
    expect(body).toContain('No model is set');
    expect(body).toContain('home/.config/typewell/chat.json');
    expect(model.requests).toEqual([]);
    expect(editor.lastMetric()).toMatchObject({ result: 'Failed', errorData: { reason: 'noModel' } });
  });

  test.each([
    ['{\n"model": }', 'line 2 is not JSON'],
    ['[]', 'one JSON object'],
    ['{"modle": "m"}', '`modle` is no setting'],
    ['{"model": "m"}', '`provider` is missing'],
    ['{"model": "m", "provider": "openai"}', '`endpoint` is missing'],
    ['{"endpoint": "localhost:8080"}', '`endpoint` must be an http or https URL'],
    ['{"maxSteps": 0}', '`maxSteps` must be a whole number from 1 to 100'],
    ['{"model": "m", "provider": "bedrock"}', 'Bedrock needs a region'],
  ])('%s', async (text, expected) => {
    editor.configure(text);
    expect((await editor.prompt('Hello')).body).toContain(expected);
  });

  test.each(['utf8', 'utf16le'] as const)('a file with a byte-order mark and comments, in %s', async (encoding) => {
    editor.configure(
      Buffer.from(`\ufeff// Mine\r\n{"provider": "openai", "model": "m", "endpoint": "${model.endpoint}/",}`, encoding),
    );
    expect((await editor.prompt('Hello')).body).toBe('Reached.');
    expect(model.requests.at(-1)).toMatchObject({
      url: '/v1/chat/completions',
      headers: expect.not.objectContaining({ authorization: expect.anything() }),
    });
  });

  test('an endpoint that is not running is named', async () => {
    const gone = await startScriptedModel('openai');
    gone.stop();
    editor.configure({ provider: 'openai', model: 'm', endpoint: gone.endpoint, maxAttempts: 1 });
    expect((await editor.prompt('Hello')).body).toContain(
      `Check that it is running at \`${new URL(gone.endpoint).origin}\``,
    );
  });

  test('variables win over the file', async () => {
    const other = await startEditor({
      env: { TYPEWELL_CHAT_ENDPOINT: model.endpoint, TYPEWELL_CHAT_MODEL: 'mine', TYPEWELL_CHAT_MAX_TOKENS: '50' },
    });
    onTestFinished(other.stop);
    other.configure({ provider: 'openai', model: 'm' });
    await other.prompt('Hello');
    expect(model.requests.at(-1).body).toMatchObject({ model: 'mine', max_tokens: 50 });
  });
});
