import { describe, expect, onTestFinished, test } from 'vitest';
import { startEditor } from './editor.js';
import { startProxy } from './proxy-server.js';
import { startScriptedModel } from './scripted-model.js';

describe.each(['openai', 'bedrock'] as const)('%s', (provider) => {
  async function start(changeUrl = (url) => url) {
    const model = await startScriptedModel(provider);
    const proxy = await startProxy(model.endpoint);
    const editor = await startEditor({ env: { http_proxy: changeUrl(proxy.url) } });
    for (const { stop } of [model, editor]) onTestFinished(stop);
    model.script({ text: ['Done.'] });
    await editor.signIn();
    async function answerFrom(endpoint, more = {}) {
      editor.configure({ provider, model: 'm', region: 'eu-west-1', endpoint, ...more });
      return (await editor.prompt('Go')).body;
    }
    return { model, proxy, editor, answerFrom };
  }

  test('goes through the proxy', async () => {
    const { model, proxy, answerFrom } = await start();
    expect([await answerFrom(proxy.endpoint), proxy.tunnels]).toEqual(['Done.', ['model.invalid:80']]);
    expect(model.requests[0].headers).not.toHaveProperty('proxy-authorization');
  });

  test('gives up a tunnel that the proxy does not open', async () => {
    const { proxy, answerFrom } = await start();
    expect(await answerFrom('http://stalled.invalid', { timeoutSeconds: 1, maxAttempts: 1 })).toContain(
      'silent for 1 s',
    );
    await expect.poll(() => proxy.abandoned.length - proxy.tunnels.length, { timeout: 30_000 }).toBe(0);
  });

  test.runIf(provider === 'openai')('keeps a model on this machine away from it', async () => {
    const { model, proxy, answerFrom } = await start();
    expect([await answerFrom(model.endpoint), proxy.tunnels]).toEqual(['Done.', []]);
  });

  test.each([
    [
      'a wrong password',
      (url) => url.replace('hunter2', 'hunter3'),
      'HTTP 407 to a tunnel to model.invalid:80. Give a user name',
    ],
    ['a broken URL', (url) => `${url}:[`, 'is not a valid URL'],
    ['a SOCKS proxy', (url) => url.replace('http', 'socks5'), 'names no http or https proxy'],
  ])('names %s at once, without the password', async (_, changeUrl, advice) => {
    const { proxy, editor, answerFrom } = await start(changeUrl);
    const answer = await answerFrom(proxy.endpoint);
    expect(answer).toContain(advice);
    expect([answer.includes('hunter'), editor.lastMetric().data.retries]).toEqual([false, 0]);
  });
});
