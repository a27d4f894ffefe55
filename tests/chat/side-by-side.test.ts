import { expect, onTestFinished, test } from 'vitest';
import { createAgent, ToolClassification } from '../../src/runtime/features/agent.js';
import { Cancellation } from '../../src/runtime/transport/cancellation.js';
import { runLoop } from '../../src/servers/chat/loop.js';
import { openAiModel } from '../../src/servers/chat/openai/model.js';
import { Transcript } from '../../src/servers/chat/transcript.js';
import { startScriptedModel } from './scripted-model.js';

test("a step's tools run side by side, up to a bound, and none that writes is run", async () => {
  const server = await startScriptedModel('openai');
  onTestFinished(server.stop);
  const agent = createAgent();
  const specOf = (name) => ({ name, description: name, inputSchema: { type: 'object' } }) as const;
  let release = (_) => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  agent.addTool(specOf('wait'), () => released);
  agent.addTool(specOf('release'), () => release('done'));
  agent.addTool(specOf('write'), () => 'written', ToolClassification.BuiltInCanWrite);
  server.script(
    { calls: ['wait', 'write', ...Array(15).fill('release')].map((name) => [name, {}]) },
    { text: ['Ok.'] },
  );

  const settings = {
    path: 'chat.json',
    endpoint: server.endpoint,
    model: 'm',
    maxSteps: 3,
    timeoutSeconds: 60,
    historyCharacters: 1e5,
  };
  const transcript = new Transcript(() => {});
  const cancellation = { signal: new AbortController().signal, token: new Cancellation() };
  await runLoop(
    { model: openAiModel(settings, {}), settings, agent, transcript, tally: { steps: 0 }, ...cancellation },
    [],
    'Go',
  );
  expect(transcript.end().body).toBe('Ok.');
  expect(server.requests[1].results).toEqual([
    '"done"',
    'Error: There is no tool "write". The tools are: wait, release.',
    ...Array(14).fill('null'),
    'Error: Only 16 tools are run in one step.',
  ]);
});
