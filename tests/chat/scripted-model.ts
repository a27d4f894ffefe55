// A model's service on loopback, which answers from a script in the wire format of either back end.
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { crc32 } from 'node:zlib';

export type Provider = 'openai' | 'bedrock';

export interface Step {
  /** Streamed a piece at a time. */
  text?: string[];
  /** Each is a tool's name and its input, which a string gives as it is to be written. */
  calls?: [string, object | string][];
  /** Awaited after the text, before the rest. */
  pause?: () => Promise<unknown>;
  /** Sent first: for `openai` the deltas of chunks, and for `bedrock` those of blocks, each with its `index`. */
  deltas?: object[] | ((request: object) => object[]);
  stopReason?: string;
  ending?: 'throttled' | 'dropped';
  /** In place of an answer. `type` is the name of AWS's error. */
  refusal?: Refusal;
  raw?: (response: ServerResponse) => void;
}

export interface Refusal {
  status: number;
  type?: string;
  message?: string;
  headers?: object;
  /** The whole of it, in place of `message`. */
  body?: object;
}

export async function startScriptedModel(provider: Provider, tls?: { key: Buffer; cert: Buffer }) {
  const wire = provider === 'openai' ? OPEN_AI : BEDROCK;
  const requests = [];
  let steps: Step[] = [];
  let served = 0;
  let rule = (_request): Refusal | undefined => undefined;

  async function serve(request, response: ServerResponse) {
    const text = Buffer.concat(await request.toArray()).toString();
    const body = JSON.parse(text);
    const closed = once(response, 'close');
    const { method, url, headers } = request;
    const seen = { method, url, headers, text, body, closed, time: Date.now(), ...wire.read(body) };
    requests.push(seen);
    const fault = wire.faultIn(body);
    const refusal = fault ? { status: 400, message: fault } : rule(seen);
    const step = refusal ? { refusal } : (steps[served++] ?? steps.at(-1));
    if (step.raw) return step.raw(response);
    if (step.refusal) {
      const { status, type = 'ValidationException', message = 'No', headers } = step.refusal;
      response.writeHead(status, { 'content-type': 'application/json', 'x-amzn-errortype': type, ...headers });
      return response.end(
        JSON.stringify(step.refusal.body ?? (provider === 'openai' ? { error: { message } } : { message })),
      );
    }
    response.writeHead(200, { 'content-type': wire.contentType });
    // Each event is cut in two, as a network may cut it.
    const send = (event: Buffer) => [event.subarray(0, 9), event.subarray(9)].map((part) => response.write(part));
    for (const delta of (typeof step.deltas === 'function' ? step.deltas(seen) : step.deltas) ?? [])
      send(wire.delta(delta));
    for (const piece of step.text ?? []) send(wire.text(piece));
    await step.pause?.();
    for (const [index, [name, input]] of (step.calls ?? []).entries()) {
      const json = typeof input === 'string' ? input : JSON.stringify(input);
      for (const event of wire.call(index, `call_${requests.length}_${index}`, name, [json.slice(0, 5), json.slice(5)]))
        send(event);
    }
    if (step.ending === 'throttled') send(wire.throttled);
    else if (step.ending !== 'dropped') for (const event of wire.end(step)) send(event);
    response.end();
  }

  const server = (tls ? createSecureServer(tls, serve) : createServer(serve)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    endpoint: `${tls ? 'https' : 'http'}://127.0.0.1:${server.address().port}${provider === 'openai' ? '/v1' : ''}`,
    /** Each has the `system` text, the names of the `tools`, the `said` texts and the `results` of tools. */
    requests,
    /** The last step is repeated for any further request. */
    script(...given: Step[]) {
      steps = given;
      served = requests.length = 0;
    },
    /** Sets what the service refuses, beside what all of its protocol do. A refused request takes no step. */
    refuse(given: typeof rule) {
      rule = given;
    },
    stop() {
      server.closeAllConnections();
      server.close();
    },
  };
}

export const serverSentEvent = (data: object) => Buffer.from(`data: ${JSON.stringify(data)}\r\n\r\n`);
const chunk = (delta, reason = null) => serverSentEvent({ choices: [{ index: 0, delta, finish_reason: reason }] });

const OPEN_AI = {
  contentType: 'text/event-stream',
  delta: (delta) => chunk(delta),
  text: (content) => chunk({ content }),
  call: (index, id, name, parts) => [
    chunk({ content: null, tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] }),
    ...parts.map((part) => chunk({ tool_calls: [{ index, function: { arguments: part } }] })),
  ],
  end: ({ calls, stopReason }: Step) => [
    chunk({}, stopReason ?? (calls ? 'tool_calls' : 'stop')),
    serverSentEvent({ choices: [], usage: { prompt_tokens: 100, completion_tokens: 7 } }),
    Buffer.from(': a comment\n\ndata: [DONE]\n\n'),
  ],
  throttled: serverSentEvent({ error: { message: 'Slow down', code: 'rate_limit_exceeded' } }),
  read: ({ messages, tools }) => ({
    system: messages[0].content,
    tools: tools.map((tool) => tool.function.name),
    said: messages
      .filter(({ role, content }) => content && (role === 'user' || role === 'assistant'))
      .map(({ content }) => content),
    results: messages.filter(({ role }) => role === 'tool').map(({ content }) => content),
  }),
  faultIn({ messages }) {
    const calls = messages.flatMap((message) => message.tool_calls ?? []);
    const answered = messages.flatMap((message) => message.tool_call_id ?? []);
    if (`${calls.map(({ id }) => id)}` !== `${answered}` || !answered.every(Boolean))
      return 'Each call needs its result';
    return calls.every((call) => /^\{.*\}$/.test(call.function.arguments)) ? undefined : 'Arguments must be JSON';
  },
};

/** One message of `application/vnd.amazon.eventstream`: two lengths, a checksum, headers, a payload and a checksum. */
function awsEvent(type: string, payload: object, kind = 'event') {
  const fields = { ':message-type': kind, [`:${kind}-type`]: type, ':content-type': 'application/json' };
  const STRING = 7;
  const headers = Buffer.concat(
    Object.entries(fields).flatMap(([name, value]) => [
      Buffer.of(name.length),
      Buffer.from(name),
      Buffer.of(STRING, 0, value.length),
      Buffer.from(value),
    ]),
  );
  const body = Buffer.from(JSON.stringify(payload));
  const message = Buffer.concat([Buffer.alloc(12), headers, body, Buffer.alloc(4)]);
  message.writeUInt32BE(message.length, 0);
  message.writeUInt32BE(headers.length, 4);
  for (const end of [8, message.length - 4]) message.writeUInt32BE(crc32(message.subarray(0, end)), end);
  return message;
}

const blocksOf = ({ messages }) => messages.flatMap(({ content }) => content);

/** A step's `deltas` take the indexes before it. */
const TEXT_INDEX = 5;

const BEDROCK = {
  contentType: 'application/vnd.amazon.eventstream',
  delta: ({ index, ...delta }) => awsEvent('contentBlockDelta', { contentBlockIndex: index, delta }),
  text: (text) => awsEvent('contentBlockDelta', { contentBlockIndex: TEXT_INDEX, delta: { text } }),
  call: (index, toolUseId, name, parts) => [
    awsEvent('contentBlockStart', {
      contentBlockIndex: TEXT_INDEX + 1 + index,
      start: { toolUse: { toolUseId, name } },
    }),
    ...parts.map((input) =>
      awsEvent('contentBlockDelta', { contentBlockIndex: TEXT_INDEX + 1 + index, delta: { toolUse: { input } } }),
    ),
    awsEvent('contentBlockStop', { contentBlockIndex: TEXT_INDEX + 1 + index }),
  ],
  end: ({ calls, stopReason }: Step) => [
    awsEvent('messageStop', { stopReason: stopReason ?? (calls ? 'tool_use' : 'end_turn') }),
    awsEvent('metadata', { usage: { inputTokens: 100, outputTokens: 7, totalTokens: 107 }, metrics: { latencyMs: 1 } }),
  ],
  throttled: awsEvent('throttlingException', { message: 'Slow down' }, 'exception'),
  read: (body) => ({
    system: body.system[0].text,
    tools: body.toolConfig.tools.map(({ toolSpec }) => toolSpec.name),
    said: blocksOf(body).flatMap(({ text }) => text ?? []),
    results: blocksOf(body).flatMap(({ toolResult }) => toolResult?.content[0].text ?? []),
  }),
  faultIn(body) {
    const blocks = blocksOf(body);
    const uses = blocks.flatMap(({ toolUse }) => toolUse ?? []);
    if (body.messages.some(({ role }, index) => role !== (index % 2 ? 'assistant' : 'user')))
      return 'Roles must alternate';
    if (blocks.some(({ text }) => text?.trim() === '')) return 'Text must not be blank';
    if (uses.some(({ name, input }) => !/^[\w-]{1,64}$/.test(name) || typeof input !== 'object'))
      return 'A bad toolUse';
    const answered = blocks.flatMap(({ toolResult }) => toolResult?.toolUseId ?? []);
    return `${uses.map(({ toolUseId }) => toolUseId)}` === `${answered}` ? undefined : 'Each toolUse needs its result';
  },
};

/** The rule of a Bedrock that knows the keys of `aws`, from ../identity/aws.ts. */
export const refusingBadSignatures = (aws) => (request) => {
  const [fault, message] = aws.faultInSignature(request, 'bedrock') ?? [];
  const types = {
    InvalidClientTokenId: 'UnrecognizedClientException',
    SignatureDoesNotMatch: 'InvalidSignatureException',
    ExpiredToken: 'ExpiredTokenException',
  };
  return fault && { status: 403, type: types[fault], message };
};
