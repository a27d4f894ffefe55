// An editor that runs `typewell --stdio --with chat`, with a temporary home and nothing of this machine's variables.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { TestClient } from '../../src/runtime/testing/test-client.js';
import { streamChannel } from '../../src/runtime/transport/stream-channel.js';
import { LOOPBACK_ONLY } from '../loopback/index.js';

const EXECUTABLE = fileURLToPath(new URL('../../bin/typewell.js', import.meta.url));

export const CREDENTIALS = { accessKeyId: 'AKIDEXAMPLE', secretAccessKey: 'not-a-secret', sessionToken: 'session' };

export async function startEditor({
  files = {},
  env = {},
  key = undefined,
  settings = {},
  initializationOptions = {},
  flags: moreFlags = [],
} = {}) {
  const top = realpathSync(mkdtempSync(join(tmpdir(), 'typewell-chat-')));
  const [root, home] = [join(top, 'project'), join(top, 'home')];
  const write = (path, content) => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  };
  for (const [name, text] of Object.entries({ README: '', ...files })) write(join(root, name), text);
  const flags = ['--stdio', '--with', 'chat', ...moreFlags, ...(key ? ['--set-credentials-encryption-key'] : [])];
  const child = spawn(process.execPath, [...LOOPBACK_ONLY, EXECUTABLE, ...flags], {
    cwd: root,
    env: { HOME: home, USERPROFILE: home, AWS_EC2_METADATA_DISABLED: 'true', ...env },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  if (key) child.stdin.write(`${JSON.stringify({ version: '1.0', mode: 'JWT', key: key.toString('base64') })}\n`);
  const client = new TestClient(streamChannel(child.stdout, child.stdin));
  client.settings = settings;
  const capabilities = { workspace: { configuration: true } };
  await client.initialize({ rootUri: pathToFileURL(root).href, capabilities, initializationOptions });

  let tabs = 0;
  const settingsFile = join(home, '.config/typewell/chat.json');
  return {
    client,
    home,
    settingsFile,
    /** The name starts at `~/.aws`. */
    writeAws: (name, content) => write(join(home, '.aws', name), content),
    uriOf: (name) => pathToFileURL(join(root, name)).href,
    configure: (chat) =>
      write(settingsFile, typeof chat === 'string' || Buffer.isBuffer(chat) ? chat : JSON.stringify(chat)),
    signIn: (data = CREDENTIALS) => client.request('aws/credentials/iam/update', { data }),
    /** In a new tab, unless `more` names one. */
    prompt: (prompt, more = {}, token = undefined) =>
      client.request('aws/chat/sendChatPrompt', { tabId: `tab${++tabs}`, prompt: { prompt }, ...more }, token),
    lastMetric: () => client.received('telemetry/event').findLast(({ name }) => name === 'typewell_chatTurn'),
    async stop() {
      await client.stop();
      await exited;
      rmSync(top, { recursive: true, force: true });
    },
  };
}
