// The services behind the `openai` back end. Each mock refuses what the source named above it says the service does.
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { SHOP } from '../tools/harness.js';
import { startEditor } from './editor.js';
import { serverSentEvent, startScriptedModel } from './scripted-model.js';

let [model, editor] = [];
const configure = (more = {}) =>
  editor.configure({ provider: 'openai', model: 'm', endpoint: model.endpoint, ...more });
const answerTo = async (prompt, more = {}) => (await editor.prompt(prompt, more)).body;
const ofAssistant = ({ body }) => body.messages.filter(({ role }) => role === 'assistant');
const invalid = (message, more = {}) => ({
  status: 400,
  body: { error: { message, type: 'invalid_request_error', ...more } },
});
const stream = (...events) => ({
  raw: (response) =>
    response
      .writeHead(200, { 'content-type': 'text/event-stream' })
      .end(events.map((event) => (typeof event === 'string' ? event : serverSentEvent(event))).join('')),
});
const CALL = { calls: [['describe', { name: 'len' }]] };
const DONE = { text: ['Done.'] };

beforeAll(async () => {
  model = await startScriptedModel('openai');
  editor = await startEditor({ files: SHOP });
});
beforeEach(() => {
  configure();
  model.refuse(() => undefined);
});
afterAll(async () => {
  await editor.stop();
  model.stop();
});

describe('reasoning', () => {
  const thinking = (...pieces) => pieces.map((reasoning_content) => ({ reasoning_content, content: null }));
  // api-docs.deepseek.com/guides/thinking_mode: once tools are called, it must be passed back in all later requests.
  const deepSeek = (request) =>
    ofAssistant(request).some((message) => message.tool_calls && typeof message.reasoning_content !== 'string')
      ? invalid('The `reasoning_content` in the thinking mode must be passed back to the API.')
      : undefined;

  test('goes back to DeepSeek, in this turn and in later ones, and is not shown', async () => {
    model.refuse(deepSeek);
    model.script(
      { deltas: thinking('I should ', 'look.'), ...CALL },
      { deltas: thinking(''), ...CALL },
      { deltas: thinking('So.'), ...DONE },
      DONE,
    );
    expect(JSON.stringify(await editor.prompt('One', { tabId: 'deep' }))).not.toContain('I should');
    expect(await answerTo('Two', { tabId: 'deep' })).toBe('Done.');
    expect(model.requests).toHaveLength(4);
    expect(ofAssistant(model.requests[3]).map((message) => message.reasoning_content)).toEqual([
      'I should look.',
      '',
      'So.',
    ]);
  });

  // ai.google.dev/gemini-api/docs/thought-signatures; the refusal is in Gitlawb/openclaude#76.
  // Only a step's first call has one.
  test('goes back to Gemini on the call that carried it', async () => {
    const extra_content = { google: { thought_signature: 'c2lnbmVk' } };
    const message = 'Function call is missing a thought_signature in functionCall parts.';
    model.refuse((request) =>
      ofAssistant(request).some(({ tool_calls }) => !tool_calls[0].extra_content?.google.thought_signature)
        ? { status: 400, body: [{ error: { code: 400, message, status: 'INVALID_ARGUMENT' } }] }
        : undefined,
    );
    const call = (id) => ({ id, type: 'function', function: { name: 'describe', arguments: '{"name":"len"}' } });
    const deltas = [{ tool_calls: [{ ...call('a'), extra_content }] }, { tool_calls: [call('b')] }];
    model.script({ deltas }, DONE);
    expect(await answerTo('Go')).toBe('Done.');
    expect(ofAssistant(model.requests[1])[0].tool_calls).toEqual([{ ...call('a'), extra_content }, call('b')]);

    model.script(CALL, DONE);
    expect(await answerTo('Go')).toContain(`\n${message}\n`);
    expect(model.requests).toHaveLength(2);
  });

  // OpenRouter's "Preserving reasoning blocks" wants the blocks as the model made them, not the pieces of the stream.
  test('in blocks is put together again', async () => {
    const text = (fields) => ({ type: 'reasoning.text', index: 0, format: 'f', ...fields });
    const encrypted = (data) => ({ type: 'reasoning.encrypted', index: 0, data });
    const pieces = [
      text({ text: 'a', signature: null }),
      text({ text: 'b' }),
      text({ signature: 's' }),
      text({ text: 'c' }),
      encrypted('x'),
      encrypted('y'),
    ];
    model.script({ deltas: pieces.map((piece) => ({ reasoning_details: [piece] })), ...CALL }, DONE);
    await answerTo('Go');
    expect(ofAssistant(model.requests[1])[0].reasoning_details).toEqual([
      text({ text: 'ab', signature: 's' }),
      text({ text: 'c' }),
      encrypted('x'),
      encrypted('y'),
    ]);
  });

  // `ThinkChunk` in Mistral's OpenAPI description.
  test('among the parts of the content goes back there, and the text is shown', async () => {
    const thought = (text) => ({ type: 'thinking', thinking: [{ type: 'text', text }] });
    const parts = [thought('Hm'), thought('m.'), { type: 'text', text: 'Looking.' }];
    model.script(
      { deltas: parts.map((part) => ({ content: [part] })), ...CALL },
      { deltas: [{ content: [{ type: 'text', text: 'Done.' }] }] },
    );
    expect(await editor.prompt('Go')).toMatchObject({ body: 'Done.', additionalMessages: [{ body: 'Looking.' }, {}] });
    expect(ofAssistant(model.requests[1])[0].content).toEqual([thought('Hmm.'), parts[2]]);
  });

  // Cerebras sends `reasoning`, and refuses a message with a field that it does not know (QwenLM/qwen-code#11045).
  test('goes to no other model, and nothing else of a stream goes back', async () => {
    model.script({ deltas: thinking('Private.'), ...CALL }, DONE);
    await answerTo('One', { tabId: 'switch' });
    configure({ model: 'other' });
    model.refuse((request) => {
      const unknown = ofAssistant(request)
        .flatMap(Object.keys)
        .find((key) => !/^(role|content|tool_calls|reasoning)$/.test(key));
      return (
        unknown && { status: 400, body: { message: `property '${unknown}' is unsupported`, code: 'wrong_api_format' } }
      );
    });
    model.script({ deltas: [{ reasoning: 'Mine.', channel: 'analysis' }], ...CALL }, DONE);
    expect(await answerTo('Two', { tabId: 'switch' })).toBe('Done.');
    expect(model.requests.map(({ text }) => text.match(/Private|Mine/g))).toEqual([null, ['Mine']]);

    configure({ model: 'deepseek' });
    model.refuse(deepSeek);
    model.script(DONE);
    expect(await answerTo('Three', { tabId: 'switch' })).toBe('Done.');
  });

  test("is shed before a tab's turns are, and never from the turn under way", async () => {
    configure({ historyCharacters: 3000 });
    const long = 'r'.repeat(250_000);
    model.script({ deltas: thinking(long), ...CALL }, CALL, DONE);
    await answerTo('One', { tabId: 'long' });
    await answerTo('Two', { tabId: 'long' });
    expect(ofAssistant(model.requests[2])[0].reasoning_content === long).toBe(true);
    expect(model.requests[3].said).toEqual(['One', 'Done.', 'Two']);
    expect(model.requests[3].text).not.toMatch(/rrrr|Dropped/);
  });
});

describe('the limit of tokens', () => {
  // `max_tokens` in OpenAI's SDK; the refusal is in sipeed/picoclaw#16.
  const openAi = ({ body }) =>
    'max_tokens' in body
      ? invalid(
          "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
          { param: 'max_tokens', code: 'unsupported_parameter' },
        )
      : undefined;
  // As quoted in voideditor/void#128.
  const forbidding =
    (key) =>
    ({ body }) =>
      key in body
        ? {
            status: 400,
            body: { object: 'error', message: `[{'type': 'extra_forbidden', 'loc': ('body', '${key}')}]`, code: 400 },
          }
        : undefined;

  test.each([
    ['gpt-5-mini', openAi, 'max_completion_tokens', 0],
    ['o3', openAi, 'max_completion_tokens', 0],
    ['my-deployment', openAi, 'max_completion_tokens', 1],
    ['mistral-small', forbidding('max_completion_tokens'), 'max_tokens', 0],
    ['o1-lookalike', forbidding('max_completion_tokens'), 'max_tokens', 1],
    ['without-usage', forbidding('stream_options'), 'max_tokens', 1],
  ])('reaches %s', async (name, rule, key, refusals) => {
    configure({ model: name, maxTokens: 50 });
    model.refuse(rule);
    model.script(CALL, DONE);
    expect(await answerTo('Go')).toBe('Done.');
    expect([model.requests.length, model.requests.at(-1).body[key]]).toEqual([2 + refusals, 50]);
  });

  test('is not renamed because it is too high, nor for ever', async () => {
    configure({ maxTokens: 50 });
    model.script({ refusal: invalid('max_tokens is too large: 50.') });
    expect([await answerTo('Go'), model.requests.length]).toEqual([expect.stringContaining('too large'), 1]);
    model.script({ refusal: invalid('Unsupported: max_tokens, max_completion_tokens') });
    expect([await answerTo('Go'), model.requests.length]).toEqual([expect.stringContaining('Unsupported'), 2]);
  });
});

// `finish_reason` of `ChatCompletionChunk` in OpenAI's SDK, and other services' additions to it.
describe('endings', () => {
  test.each([
    ['length', /^It is\n\nThe answer was cut off at the limit of tokens. Raise `maxTokens`/, 'tokenLimit'],
    ['content_filter', /content filter stopped the answer/, 'filtered'],
    ['model_length', /context window is full/, 'contextFull'],
    ['function_call_filter: MALFORMED_FUNCTION_CALL', /malformed call/, 'malformedCall'],
    ['eos', /^It is$/, undefined],
    ['`novel`', /The service gave `` `novel` `` as the reason/, 'unknown'],
  ])('%s', async (stopReason, notice, ending) => {
    model.script({ text: ['It is'], stopReason });
    expect(await answerTo('Go')).toMatch(notice);
    expect([model.requests.length, editor.lastMetric().data.ending]).toEqual([1, ending]);
  });

  test('a call cut short by the limit is not asked for again, and the tab can go on', async () => {
    model.script({ calls: [['describe', '{"name": "le']], stopReason: 'length' }, DONE);
    expect(await answerTo('One', { tabId: 'short' })).toContain('call of a tool was cut off');
    expect([model.requests.length, editor.lastMetric().data.toolCalls]).toEqual([1, 0]);
    expect(await answerTo('Two', { tabId: 'short' })).toBe('Done.');
  });

  test('a service that gives up halfway is tried again', async () => {
    model.script({ text: ['Half'], stopReason: 'insufficient_system_resource' }, DONE);
    expect(await answerTo('Go')).toBe('Done.');
  });
});

// OpenAI's codes are in learn.microsoft.com/microsoft-cloud/dev/dev-proxy/concepts/openai-insufficient-quota.
describe('what cannot succeed is tried once', () => {
  const QUOTA = { message: 'You exceeded your current quota.', type: 'insufficient_quota', code: 'insufficient_quota' };
  const CONTEXT = {
    message: 'Your input exceeds the limit.',
    type: 'invalid_request_error',
    code: 'context_length_exceeded',
  };
  test.each([
    ['no quota', { refusal: { status: 429, body: { error: QUOTA } } }, 'quota'],
    ['no quota, in a stream', stream({ error: QUOTA }), 'quota'],
    ['a limit on spending', stream({ error: { message: 'No', code: 'project_spend_limit_exceeded' } }), 'quota'],
    ['no balance', { refusal: { status: 402, message: 'Insufficient Balance' } }, 'quota'],
    ['a full context, in a stream', stream({ error: CONTEXT }), 'tooLong'],
    ['a full context, as 500', { refusal: { status: 500, message: 'Context size has been exceeded.' } }, 'tooLong'],
    [
      "more than a minute's tokens",
      { refusal: { status: 429, message: 'Request too large for gpt-4o on tokens per min' } },
      'tooLong',
    ],
    ['a bad request, in a stream', stream({ error: { message: 'No', type: 'invalid_request_error' } }), 'refused'],
    [
      'an event named error',
      stream('event: error\ndata: {"message": "No", "code": "invalid_api_key"}\n\n'),
      'credentials',
    ],
    ['a server without the feature', { refusal: { status: 501 } }, 'refused'],
  ])('%s', async (_, step, reason) => {
    model.script(step);
    await answerTo('Go');
    expect([editor.lastMetric().errorData.reason, model.requests.length]).toEqual([reason, 1]);
  });
});

describe('streams', () => {
  // The HTML standard's "Interpreting an event stream" dispatches a lone `data:` as an empty event.
  test('empty events and pings are passed over', async () => {
    const last = { choices: [{ delta: { content: 'Done.' }, finish_reason: 'stop' }] };
    model.script(stream('data:\n\n', 'data: \n\n', 'event: ping\ndata: {}\n\n', { choices: [] }, last, 'data:\n\n'));
    expect(await answerTo('Go')).toBe('Done.');
  });

  // `delta.refusal`, and the content part of that type, in OpenAI's SDK.
  test.each([
    [[{ refusal: 'I will ', content: null }, { refusal: 'not.' }]],
    [[{ content: [{ type: 'refusal', refusal: 'I will not.' }] }]],
  ])("a model's refusal is shown as one (case %#)", async (deltas) => {
    model.script({ deltas });
    expect(await answerTo('Go')).toBe('I will not.\n\nThe model declined to answer.');
  });
});
