// Each back end of the chat over TLS, with a certificate from a private authority.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { startEditor } from '../tests/chat/editor.js';
import { startProxy } from '../tests/chat/proxy-server.js';
import { startScriptedModel } from '../tests/chat/scripted-model.js';

const folder = mkdtempSync(join(tmpdir(), 'typewell-tls-'));
const [key, cert] = ['key.pem', 'cert.pem'].map((name) => join(folder, name));

beforeAll(() => {
  const subject = ['-subj', '/CN=test', '-addext', 'subjectAltName=IP:127.0.0.1,DNS:model.invalid'];
  execFileSync('openssl', ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', cert, ...subject], {
    stdio: 'ignore',
  });
});
afterAll(() => rmSync(folder, { recursive: true }));

test.each([
  ['openai', 'NODE_EXTRA_CA_CERTS'],
  ['bedrock', 'AWS_CA_BUNDLE'],
] as const)(
  '%s sends nothing until %s names the authority, directly or through a proxy',
  async (provider, variable) => {
    const model = await startScriptedModel(provider, { key: readFileSync(key), cert: readFileSync(cert) });
    onTestFinished(model.stop);
    model.script({ calls: [['describe', { name: 'len' }]] }, { text: ['An int.'] });
    async function answerWith(env, endpoint = model.endpoint) {
      const editor = await startEditor({ env });
      onTestFinished(editor.stop);
      editor.configure({ provider, model: 'm', region: 'us-east-1', endpoint });
      await editor.signIn();
      return (await editor.prompt('What does len give?')).body;
    }
    expect(await answerWith({})).toMatch(/No trusted connection.*self-signed/s);
    expect(model.requests).toEqual([]);
    expect(await answerWith({ [variable]: cert })).toBe('An int.');
    expect(model.requests[1].results).toEqual([expect.stringContaining('def len(')]);

    const { url: HTTPS_PROXY, endpoint, tunnels } = await startProxy(model.endpoint);
    expect(await answerWith({ HTTPS_PROXY }, endpoint)).toMatch(/No trusted connection.*self-signed/s);
    expect(await answerWith({ HTTPS_PROXY, [variable]: cert }, endpoint)).toBe('An int.');
    expect(tunnels).toEqual(['model.invalid:443', 'model.invalid:443']);
  },
);
