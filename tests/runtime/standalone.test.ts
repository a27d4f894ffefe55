import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { readEncryptionKey } from '../../src/runtime/hosts/node/key-handshake.js';
import { TestClient } from '../../src/runtime/testing/test-client.js';
import { frame } from '../../src/runtime/transport/framing.js';
import { Inbox } from '../../src/runtime/transport/inbox.js';
import { streamChannel } from '../../src/runtime/transport/stream-channel.js';
import { encrypt, logs } from './harness.js';
import { processFixture } from './processes.js';

const { folder, bundle, run } = processFixture();
const probe = bundle('probe', "import './probe-server.js'");
const key = Buffer.alloc(32, 7);
const keyLine = (fields = {}) =>
  `${JSON.stringify({ version: '1.0', mode: 'JWT', key: key.toString('base64'), ...fields })}\n`;
const KEY_FLAG = '--set-credentials-encryption-key';

async function expectWholeSession(client: TestClient, ended: Promise<unknown>) {
  expect((await client.initialize()).serverInfo).toEqual({ name: 'probe', version: '1.2.3' });
  const large = { text: 'é😀'.repeat(50_000) };
  expect(await client.request('probe/echo', large)).toEqual(large);
  await client.stop();
  expect(await ended).toMatchObject({ code: 0, stderr: 'disposed\n' });
}

describe.concurrent('as a process', () => {
  test.each(['--clientProcessId', 'processId'])('the host ends when the process named by %s does', async (way) => {
    const parent = run(['-e', 'process.stdin.resume()']);
    const { connect, ended } = run([probe, '--stdio', ...(way === 'processId' ? [] : [`${way}=${parent.child.pid}`])]);
    await connect().initialize({ processId: way === 'processId' ? parent.child.pid : null });
    parent.child.stdin.end();
    expect(await ended).toMatchObject({ code: 1, stderr: 'disposed\n' });
  });

  test('--stdio serves; the first transport wins and unknown flags are ignored', async () => {
    const { connect, ended } = run([probe, '--nolazy', '--stdio', '--node-ipc', '--pre-init-encryption']);
    await expectWholeSession(connect(), ended);
  });

  test('--node-ipc serves', async () => {
    const { child, ended } = run([probe, '--node-ipc'], { stdio: ['pipe', 'pipe', 'pipe', 'ipc'] });
    const listen = (receiver) => {
      const inbox = new Inbox(receiver);
      child.on('message', (message) => inbox.add(message));
    };
    await expectWholeSession(
      new TestClient({ listen, send: (message) => child.send(message), close: async () => {} }),
      ended,
    );
  });

  test.each(['--pipe N', '--pipe=N', '--socket N', '--socket=N', '--port=N', '--socket --port=N'])(
    '%s serves',
    async (flags) => {
      const pipe =
        process.platform === 'win32'
          ? `\\\\.\\pipe\\typewell-${process.pid}-${flags.at(-2)}`
          : join(folder, `pipe${flags.at(-2)}`);
      const listener = flags.includes('pipe') ? createServer().listen(pipe) : createServer().listen(0, '127.0.0.1');
      await once(listener, 'listening');
      const address = listener.address().port ?? pipe;
      const { ended } = run([probe, ...flags.split(' ').map((flag) => flag.replace('N', address))]);
      const [socket] = await once(listener, 'connection');
      listener.close();
      await expectWholeSession(new TestClient(streamChannel(socket, socket)), ended);
    },
  );

  test.each([
    [['--version'], 0, /^1\.2\.3\n$/],
    [[], 1, /^probe: name a transport/],
    [['--socket', 'x'], 1, /--socket needs a port/],
    [['-x', '--other=1', '--pipe', '--stdio'], 1, /--pipe needs a name/],
    [['--node-ipc'], 1, /IPC channel/],
    [['--pipe', 'absent'], 1, /Cannot connect to absent: ENOENT/],
    [['--stdio', '--trace', 'absent/trace'], 1, /cannot write the trace/],
  ])('%j ends with status %i', async (args, status, message) => {
    const { code, stdout, stderr } = await run([probe, ...args]).ended;
    expect([code, status ? stderr : stdout]).toEqual([status, expect.stringMatching(message)]);
  });

  test('console output goes to the log, and other output to stderr', async () => {
    const { connect, ended, child } = run([probe, '--stdio']);
    const client = connect();
    await client.initialize();
    await client.request('probe/print');
    child.stdin.end();
    expect(logs(client)).toEqual(['2 warnings']);
    expect(await ended).toMatchObject({ code: 1, stderr: 'straydisposed\n' });
  });

  test('a broken header ends the host with its reason', async () => {
    const { child, ended } = run([probe, '--stdio']);
    child.stdin.write('Content-Length: many\r\n\r\n');
    expect(await ended).toMatchObject({ code: 1, stderr: expect.stringContaining('probe: Content-Length must be') });
  });

  test('an uncaught error gives a metric and status 5, or 1 before initialize', async () => {
    const { connect, ended } = run([probe, '--stdio']);
    const client = connect();
    await client.initialize();
    await client.request('probe/crash');
    expect(await client.waitFor('telemetry/event')).toMatchObject({ name: 'runtime_processCrash', result: 'Failed' });
    expect(await ended).toMatchObject({ code: 5, stderr: expect.stringContaining('out of nowhere') });
    const early = run([probe, '--stdio'], { env: { ...process.env, PROBE_FAILS: '1' } });
    expect(await early.ended).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('cannot be built'),
    });
  });

  test('messages may follow the key line in the same write', async () => {
    const { child, connect } = run([probe, '--stdio', KEY_FLAG]);
    child.stdin.write(
      keyLine().replace('\n', '\r\n') + frame({ jsonrpc: '2.0', id: 'first', method: 'initialize', params: {} }),
    );
    const client = connect();
    const data = { token: 'example-token' };
    await client.request('aws/credentials/token/update', {
      data: encrypt(key, { data }),
      encrypted: true,
      metadata: {},
    });
    expect(await client.request('probe/credentials')).toEqual(data);
  });

  test('an invalid key line gives status 10 while the input is still open, and is not quoted', async () => {
    const { child, ended } = run([probe, '--stdio', KEY_FLAG]);
    child.stdin.write(keyLine({ version: '2.0' }));
    expect(await ended).toEqual({
      code: 10,
      stdout: '',
      stderr: 'probe: the encryption key line was refused: "version" must be "1.0"\n',
    });
  });
});

test.each([
  [keyLine({ mode: 'plain' }), '"mode"'],
  [keyLine({ key: '' }), '32 bytes'],
  [keyLine({ key: Buffer.alloc(16).toString('base64') }), '32 bytes'],
  [keyLine({ key: `!${key.toString('base64')}` }), '32 bytes'],
  ['Content-Length: 2\r\n', 'not a JSON object'],
  ['x'.repeat(9000), 'too long'],
  [keyLine().trim(), 'the input ended'],
])('a faulty key line is refused (%#)', async (line, reason) => {
  await expect(readEncryptionKey(new PassThrough().end(line))).rejects.toThrow(reason);
});

test('the key line is awaited for five seconds', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const reading = readEncryptionKey(new PassThrough());
  vi.advanceTimersByTime(5000);
  await expect(reading).rejects.toThrow('within 5 seconds');
});
