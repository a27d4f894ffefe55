// Bedrock's Converse API. Each mock refuses what the source named above it says the service does.
import { createHash } from 'node:crypto';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { SHOP } from '../tools/harness.js';
import { startEditor } from './editor.js';
import { startScriptedModel } from './scripted-model.js';

let [model, editor] = [];
const configure = (more = {}) =>
  editor.configure({ provider: 'bedrock', model: 'm', region: 'eu-west-1', endpoint: model.endpoint, ...more });
const answerTo = async (prompt, more = {}) => (await editor.prompt(prompt, more)).body;
const CALL = { calls: [['describe', { name: 'str' }]] };
const DONE = { text: ['Done.'] };

beforeAll(async () => {
  model = await startScriptedModel('bedrock');
  editor = await startEditor({ files: SHOP });
  await editor.signIn();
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
  // `ReasoningTextBlock` in @aws-sdk/client-bedrock-runtime wants the text and its signature back unmodified. By
  // "Preserved thinking" in Bedrock's user guide, a signature covers the system prompt, the tools and all messages before.
  const sign = ({ system, toolConfig }, before, text) =>
    createHash('sha256')
      .update(JSON.stringify([system, toolConfig, before, text]))
      .digest('base64');
  const signed = ({ body }) => [
    { index: 0, reasoningContent: { text: 'I should ' } },
    { index: 0, reasoningContent: { text: 'look.' } },
    { index: 0, reasoningContent: { signature: sign(body, body.messages, 'I should look.') } },
  ];
  const thoughtsIn = ({ body }) =>
    body.messages.flatMap(({ content }, at) =>
      content.flatMap(({ reasoningContent }) =>
        reasoningContent?.reasoningText ? { at, ...reasoningContent.reasoningText } : [],
      ),
    );
  const claude = (request) =>
    thoughtsIn(request).some(
      ({ at, text, signature }) => signature !== sign(request.body, request.body.messages.slice(0, at), text),
    )
      ? {
          status: 400,
          message: 'Invalid `signature` in `thinking` block. The block is bound to a different conversation.',
        }
      : undefined;

  test('goes back signed and in its place, redacted blocks too, and is not shown', async () => {
    model.refuse(claude);
    const more = [
      { index: 1, text: 'First.' },
      ...['/wA=', 'AQ=='].map((redactedContent) => ({ index: 2, reasoningContent: { redactedContent } })),
    ];
    model.script({ deltas: (request) => [...signed(request), ...more], ...CALL }, DONE);
    const result = await editor.prompt('Go');
    expect([result.body, model.requests.length]).toEqual(['Done.', 2]);
    expect(JSON.stringify(result)).not.toContain('I should');
    expect(model.requests[1].body.messages[1].content).toEqual([
      { reasoningContent: { reasoningText: { text: 'I should look.', signature: expect.any(String) } } },
      { text: 'First.' },
      { reasoningContent: { redactedContent: '/wAB' } },
      { toolUse: { toolUseId: 'call_1_0', name: 'describe', input: { name: 'str' } } },
    ]);
  });

  test('stays valid through the last step and the next prompt', async () => {
    configure({ maxSteps: 3 });
    model.refuse(claude);
    model.script({ deltas: signed, ...CALL }, { deltas: signed, ...CALL }, { deltas: signed, ...DONE });
    expect([await answerTo('One', { tabId: 'kept' }), await answerTo('Two', { tabId: 'kept' })]).toEqual([
      'Done.',
      'Done.',
    ]);
    expect(model.requests.map((request) => thoughtsIn(request).length)).toEqual([0, 1, 2, 3]);
  });

  test('is left out once shedding the history has spoilt its signature', async () => {
    configure({ historyCharacters: 1000 });
    model.refuse(claude);
    model.script({ deltas: signed, ...CALL }, { deltas: signed, ...CALL }, DONE);
    expect(await answerTo('Go')).toBe('Done.');
    expect(model.requests.map((request) => thoughtsIn(request).length)).toEqual([0, 1, 2, 0]);
  });

  test('that was cut off before its signature does not go back', async () => {
    model.refuse(claude);
    model.script({ deltas: (request) => signed(request).slice(0, 1), stopReason: 'max_tokens' }, DONE);
    await answerTo('One', { tabId: 'cut' });
    expect([await answerTo('Two', { tabId: 'cut' }), model.requests.length]).toEqual(['Done.', 2]);
  });
});

// `StopReason` in @aws-sdk/client-bedrock-runtime.
describe('endings', () => {
  test.each([
    ['max_tokens', 'call of a tool was cut off at the limit of tokens', true],
    ['model_context_window_exceeded', 'context window is full. Use `/clear`', true],
    ['malformed_tool_use', 'malformed call of a tool', true],
    ['malformed_model_output', 'output was malformed', true],
    ['guardrail_intervened', 'A guardrail stopped the answer', false],
    ['content_filtered', 'content filter stopped the answer', false],
  ])('%s is named, and its call is not run', async (stopReason, notice, isRemembered) => {
    model.script({ ...CALL, stopReason }, DONE);
    expect(await answerTo('One', { tabId: stopReason })).toContain(notice);
    expect([model.requests.length, editor.lastMetric().data.toolCalls]).toEqual([1, 0]);
    expect(await answerTo('Two', { tabId: stopReason })).toBe('Done.');
    expect(model.requests[1].said.includes('One')).toBe(isRemembered);
  });
});

test.each([
  ['ThrottlingException', 429, 'Too many tokens, please wait before trying again.', 'throttled', 4],
  ['ThrottlingException', 429, 'Too many tokens per day, please wait before trying again.', 'quota', 1],
  ['ServiceQuotaExceededException', 400, 'Your request exceeds the service quota.', 'quota', 1],
])('%s (%i) "%s" is tried as often as can help', async (type, status, message, reason, attempts) => {
  model.script({ refusal: { type, status, message, headers: { 'retry-after': '0.01' } } });
  await answerTo('Go');
  expect([editor.lastMetric().errorData.reason, model.requests.length]).toEqual([reason, attempts]);
});
