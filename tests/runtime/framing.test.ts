import { PassThrough } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UNPARSABLE } from '../../src/runtime/transport/channel.js';
import { Connection, type Dispatcher } from '../../src/runtime/transport/connection.js';
import { ResponseError } from '../../src/runtime/transport/errors.js';
import { FrameReader, frame } from '../../src/runtime/transport/framing.js';
import { nextTurn } from '../../src/runtime/transport/scheduling.js';
import { streamChannel } from '../../src/runtime/transport/stream-channel.js';

const framed = (body: string) => `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`;
const request = (id: unknown, method: string, params?: unknown) => frame({ jsonrpc: '2.0', id, method, params });
const notification = (method: string, params?: unknown) => frame({ jsonrpc: '2.0', method, params });

/** Writes all of `input` in one chunk, and gives what the connection had sent when it was done. */
async function exchange(input: string, dispatcher: Partial<Dispatcher> = {}) {
  const [incoming, outgoing] = [new PassThrough(), new PassThrough({ highWaterMark: 2 ** 24 })];
  await new Promise<void>((resolve) => {
    const connection: Connection = new Connection(streamChannel(incoming, outgoing), {
      request: (_, params) => params,
      notification: () => {},
      ended: () => void connection.settled().then(() => connection.close().then(resolve)),
      ...dispatcher,
    }).listen();
    incoming.end(input);
  });
  return new FrameReader().push(await buffer(outgoing.end()));
}

test('messages survive any chunking and any spelling of the header', () => {
  const headers = fc.constantFrom(
    'Content-Length: N',
    'content-length:N',
    'Content-Type: application/vscode-jsonrpc; charset=utf8\r\nCONTENT-LENGTH: N ',
  );
  const messages = fc.array(fc.tuple(headers, fc.json({ stringUnit: 'binary', maxDepth: 2 })), { maxLength: 6 });
  const sizes = fc.array(fc.integer({ min: 1, max: 60 }), { minLength: 1 });
  const property = fc.property(messages, sizes, (all, cuts) => {
    const texts = all.map(
      ([header, body]) => `${header.replace(/N( ?)$/, `${Buffer.byteLength(body)}$1`)}\r\n\r\n${body}`,
    );
    const bytes = Buffer.from(texts.join(''));
    const reader = new FrameReader();
    const values = [];
    for (let start = 0, turn = 0; start < bytes.length; start += cuts[turn++ % cuts.length])
      values.push(...reader.push(bytes.subarray(start, start + cuts[turn % cuts.length])));
    expect(reader.refusal).toBeUndefined();
    expect(values).toEqual(all.map(([, body]) => JSON.parse(body)));
  });
  fc.assert(property, { seed: 6, numRuns: 300 });
});

test('a byte order mark, an uncounted line break and an empty body do not lose the next frame', () => {
  const bytes = Buffer.from(`${framed('\uFEFF1')}\r\n${framed('')}${framed('2')}`);
  expect(new FrameReader().push(bytes)).toEqual([1, UNPARSABLE, 2]);
});

test.each([
  ['Content-Type: text\r\n\r\n', /no Content-Length/],
  ['Content-Length: -5\r\n\r\n', /whole number/],
  ['Content-Length: 1\r\nContent-Length: 2\r\n\r\n', /one whole number/],
  ['Content-Length: 67108865\r\n\r\n', /limit of 64 MiB/],
  ['Content-Length: 2\r\nContent-Type: text; charset=latin1\r\n\r\n', /charset/],
  ['Content-Length: 2\n\n{}', /CR LF/],
  ['{"jsonrpc":"2.0"}', /Expected a message header/],
  ['x'.repeat(9000), /limit of 8 KiB/],
])('a broken header is refused without waiting for more (%#)', async (text, reason) => {
  const reader = new FrameReader();
  expect(reader.push(Buffer.from(framed('1') + text))).toEqual([1]);
  expect(reader.refusal).toMatch(reason);
  expect(await exchange(text)).toMatchObject([{ id: null, error: { code: -32700, message: reader.refusal } }]);
});

test.each([
  ['{"token":"hunter2"', null, -32700],
  ['[]', null, -32600],
  ['42', null, -32600],
  ['{"jsonrpc":"2.0","id":{},"method":"m"}', null, -32600],
  ['{"jsonrpc":"1.0","id":1,"method":"m"}', 1, -32600],
  ['{"jsonrpc":"2.0","id":1,"method":5}', 1, -32600],
  ['{"jsonrpc":"2.0","id":1,"method":"m","params":5}', 1, -32600],
])('%s is refused, and the next request is served', async (body, id, code) => {
  const replies = await exchange(framed(body) + request(2, 'echo', ['é😀']));
  expect(replies).toMatchObject([
    { id, error: { code } },
    { id: 2, result: ['é😀'] },
  ]);
  expect(JSON.stringify(replies)).not.toContain('hunter2');
});

test('responses and notifications are never answered', async () => {
  const fail = () => Promise.reject(new Error('no'));
  expect(await exchange(frame({ id: 9, result: 1 }) + notification('m'), { notification: fail })).toEqual([]);
});

test('a burst is answered completely and in order', async () => {
  const ids = Array.from({ length: 2000 }, (_, id) => id);
  const replies = await exchange(ids.map((id) => request(id, 'echo', [id])).join(''));
  expect(replies).toEqual(ids.map((id) => ({ jsonrpc: '2.0', id, result: [id] })));
});

test('a result or error that cannot be serialised still gets its one reply', async () => {
  const serve = (method: string) => (method === 'result' ? { big: 1n } : new ResponseError(7, 'odd', 1n));
  expect(await exchange(request(1, 'result') + request(2, 'error'), { request: serve })).toMatchObject([
    { id: 1, error: { code: -32603 } },
    { id: 2, error: { code: 7, message: 'odd' } },
  ]);
});

test('a cancellation that arrives with its request is seen when the handler starts', async () => {
  const input = request('7', 'm') + request(7, 'm') + notification('$/cancelRequest', { id: 7 });
  const replies = await exchange(input, { request: (_method, _params, token) => token.isCancellationRequested });
  expect(replies).toMatchObject([{ result: false }, { result: true }]);
});

test('handlers that await only promises see messages take effect in order', async () => {
  let state = 'old';
  const replies = await exchange(request(1, 'get') + notification('set') + request(2, 'get'), {
    async request() {
      for (let tick = 0; tick < 10; tick++) await null;
      return state;
    },
    async notification() {
      for (let tick = 0; tick < 20; tick++) await null;
      state = 'new';
    },
  });
  expect(replies).toMatchObject([{ result: 'old' }, { result: 'new' }]);
});

test('a request that is still open when the other side leaves is rejected', async () => {
  const input = new PassThrough();
  const connection = new Connection(streamChannel(input, new PassThrough()), { request() {}, notification() {} });
  const reply = connection.listen().sendRequest('m');
  await nextTurn();
  input.end();
  await expect(reply).rejects.toThrow('closed');
});
