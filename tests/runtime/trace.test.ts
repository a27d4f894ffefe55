import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { findFaults } from '../../src/runtime/trace/faults.js';
import { latencyByMethod } from '../../src/runtime/trace/latency.js';
import { negotiationIn } from '../../src/runtime/trace/negotiation.js';
import { Recorder, type TraceEntry } from '../../src/runtime/trace/recorder.js';
import { typewell } from '../cli/run.js';
import { encrypt, URI } from './harness.js';
import { processFixture } from './processes.js';

const ask = (id, method, params?) => ['in', { id, method, params }];
const tell = (method, params?) => ['in', { method, params }];
const reply = (id, result = null) => ['out', { id, result }];
const refuse = (id, code) => ['out', { id, error: { code, message: '' } }];
const edit = (event, version?) => tell(`textDocument/did${event}`, { textDocument: { uri: URI, version } });
const OPENING = [ask(0, 'initialize'), reply(0), tell('initialized')];
const CLOSING = [ask(99, 'shutdown'), reply(99), tell('exit')];

function record(messages, payloads = false): TraceEntry[] {
  const entries: TraceEntry[] = [];
  const recorder = new Recorder((entry) => entries.push(entry), { payloads });
  for (const [direction, message] of messages) recorder.record(direction, { jsonrpc: '2.0', ...message });
  return entries;
}

test('what was negotiated is recorded without payloads, and without the options', () => {
  const capabilities = { general: { positionEncodings: ['utf-8'] }, experimental: { apiKey: 'hunter2' } };
  const entries = record([
    ask(0, 'initialize', { clientInfo: { name: 'Ed', version: '2' }, capabilities, initializationOptions: 'hunter2' }),
    reply(0, { serverInfo: { name: 'Serve' }, capabilities: { positionEncoding: 'utf-8' } }),
  ]);
  expect(entries[0].negotiated.capabilities.general).toEqual(capabilities.general);
  expect(negotiationIn(entries)).toEqual({ client: 'Ed 2', server: 'Serve', positionEncoding: 'utf-8' });
  expect(JSON.stringify(entries)).not.toContain('hunter2');
});

test('a trace that version 0.1.0 wrote still opens', async () => {
  const file = fileURLToPath(new URL('trace-0.1.0.jsonl', import.meta.url));
  const [text, json] = await Promise.all([typewell(['trace', file]), typewell(['trace', '--json', file])]);
  const messages = readFileSync(file, 'utf8').trim().split('\n').length;
  expect(text).toMatchObject({ status: 0, stdout: expect.stringContaining(`${messages} messages, no faults`) });
  expect(JSON.parse(json.stdout)).toMatchObject({ messages, faults: [] });
});

test.each([
  [
    [],
    [ask(1, 'm'), ask('1', 'm'), ['out', { id: 1, method: 'n' }], reply('1'), reply(1), ['in', { id: 1, result: 0 }]],
  ],
  [[], [edit('Open', 1), edit('Change', 5), edit('Close'), edit('Open', 1)]],
  [['no reply'], [ask(1, 'm')]],
  [['second reply'], [ask(1, 'm'), reply(1), reply(1)]],
  [['reply to a notification'], [tell('m'), reply(null)]],
  [['stray reply'], [reply(5)]],
  [['id in use'], [ask(1, 'm'), ask(1, 'm'), reply(1)]],
  [['invalid message'], [ask({}, 'm'), refuse(null, -32600)]],
  [['version out of order'], [edit('Open', 2), edit('Change', 2)]],
  [
    ['document not open', 'document already open'],
    [edit('Close'), edit('Open', 1), edit('Open', 1)],
  ],
])('the faults %j are found', (kinds, messages) => {
  expect(findFaults(record([...OPENING, ...messages, ...CLOSING])).map(({ kind }) => kind)).toEqual(kinds);
});

test.each([
  [[ask(1, 'm'), refuse(1, -32002), ...OPENING], ['the client sent m before initialize']],
  [[...OPENING, tell('exit')], ['the client sent exit without shutdown']],
  [[...OPENING, tell('initialized')], ['the client sent initialized twice']],
  [[...OPENING.slice(0, 2), tell('a'), tell('b')], ['the client sent a before initialized']],
  [[OPENING[0], ['out', { method: 'n' }], reply(0)], ['the server sent n before the reply to initialize']],
  [
    [...OPENING, ...CLOSING.slice(0, 2), ask(1, 'm'), reply(1)],
    ['the client sent m after shutdown', 'the server did not refuse m after shutdown with error -32600'],
  ],
])('a lifecycle breach is named (%#)', (messages, expected) => {
  expect(findFaults(record(messages)).map(({ message }) => message)).toEqual(expected);
});

test('latency is summed by method', () => {
  const response = (method, duration, status = 'ok') => ({
    kind: 'response',
    direction: 'out',
    method,
    duration,
    status,
  });
  const entries = [
    response('quick', 1, 'error'),
    ...Array.from({ length: 20 }, (_, index) => response('slow', 20 - index)),
  ];
  expect(latencyByMethod(entries)).toMatchObject([
    { method: 'slow', count: 20, errors: 0, median: 10, p95: 19, max: 20, total: 210 },
    { method: 'quick', count: 1, errors: 1 },
  ]);
});

test('payloads lose their secrets, and keep the rest', () => {
  const entries = record(
    [
      ask(1, 'initialize', {
        initializationOptions: { apiKey: 'SECRET-one', db: { Password: 'SECRET' }, name: 'kept' },
      }),
      ask(2, 'aws/credentials/token/update', [{ data: { anything: 'SECRET-two' } }]),
      ['out', { method: 'window/logMessage', params: { message: 'got SECRET-two and eyJSECRET..a.b.c' } }],
      ['out', { id: 1, method: 'window/showDocument', params: { uri: 'https://me:SECRET@login.test/?code=SECRET' } }],
      ['out', { id: 2, method: 'aws/identity/getMfaCode' }],
      ['in', { id: 2, result: { code: 'SECRET' } }],
      ask(3, 'aws/identity/getSsoToken'),
      reply(3, { ssoToken: { accessToken: 'SECRET-three' } }),
      ['out', { method: '$/progress', params: { token: 'kept', value: { workDoneToken: 'kept' } } }],
    ],
    true,
  );
  expect(JSON.stringify(entries).match(/SECRET|kept/g)).toEqual(['kept', 'kept', 'kept']);
});

describe.concurrent('with real processes', () => {
  const { folder, bundle, run } = processFixture();
  const probe = bundle('probe', "import './probe-server.js'");
  const cli = bundle(
    'trace',
    `import { runTrace } from '../../src/cli/trace.js';
    process.exitCode = await runTrace(process.argv.slice(2)).catch((error) => (console.error(error.message), 2));`,
  );
  const key = Buffer.alloc(32, 9);
  const server = [probe, '--stdio', '--set-credentials-encryption-key'];

  test.each([
    ['inside.jsonl', [...server, '--trace', 'inside.jsonl'], false],
    ['payloads.jsonl', [...server, '--trace=payloads.jsonl', '--trace-payloads'], true],
    ['typewell-trace.jsonl', [cli, '--payloads', '--', process.execPath, ...server], true],
  ])('a session is recorded in %s, and reported on', async (file, args, hasPayloads) => {
    const { child, connect, ended } = run(args);
    child.stdin.write(`${JSON.stringify({ version: '1.0', mode: 'JWT', key: key.toString('base64') })}\n`);
    const client = connect();
    await client.initialize();
    client.open(URI, 'the text');
    const data = encrypt(key, { data: { token: 'example-token' } });
    await client.request('aws/credentials/token/update', { data, encrypted: true, metadata: {} });
    await client.request('probe/credentials');
    await client.stop();
    expect((await ended).code).toBe(0);

    const text = readFileSync(join(folder, file), 'utf8');
    const entries = text
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(entries[1]).toMatchObject({
      time: expect.any(String),
      direction: 'out',
      method: 'initialize',
      id: 0,
      duration: expect.any(Number),
      status: 'ok',
    });
    expect(entries[3]).toMatchObject({ direction: 'in', method: 'textDocument/didOpen', uri: URI, version: 1 });
    expect(text.includes('the text')).toBe(hasPayloads);
    for (const secret of [data, 'example-token', key.toString('base64')]) expect(text).not.toContain(secret);
    const report = await run([cli, file]).ended;
    expect(report).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/probe\/credentials +1 +0 +0 .*11 messages, no faults\n$/s),
    });
  });

  test('faults give status 1, in a trace saved on Windows and cut short', async () => {
    const lines = record([...OPENING, ask(1, 'odd\x1b[2J')]).map((entry) => JSON.stringify(entry));
    writeFileSync(join(folder, 'cut.jsonl'), `\uFEFF${lines.join('\r\n')}\r\n{"time`);
    const { code, stdout, stderr } = await run([cli, 'cut.jsonl']).ended;
    expect([code, stderr]).toEqual([1, expect.stringContaining('line 5 is cut short')]);
    expect(stdout).toContain('line 4: no reply: the server never answered odd\\x1b[2J (id 1)\n4 messages, 1 fault\n');
  });

  test.each([
    [['absent'], 'cannot read absent: no such file'],
    [['.'], 'cannot read .: it is a folder'],
    [['probe.mjs'], 'probe.mjs:1: this is not a line of a trace'],
    [['other.jsonl', '--', './absent'], 'cannot start ./absent: no such program'],
  ])('%j gets one clear line', async (args, message) => {
    expect(await run([cli, ...args]).ended).toEqual({ code: 2, stdout: '', stderr: `${message}\n` });
  });
});
