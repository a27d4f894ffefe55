// Reading an answer or a refusal. Servers differ in what they leave out and what they set to null.
import type { IncomingMessage } from 'node:http';
import { createParser } from 'eventsource-parser';
import { isRecord } from '../../../runtime/transport/channel.js';
import { failureOfConnection, failureOfRefusal, quotable, type Refusal } from '../failures.js';
import { codeSpan } from '../markdown.js';
import { ChatFailure, inputOf, type ModelAnswer, type ModelListener } from '../model.js';
import type { ChatSettings } from '../settings.js';
import { appendBlocks, type Fields, gatherFromCall, gatherFromMessage, type Reasoning } from './reasoning.js';

/** A chunk of a stream, or a whole answer. */
interface Chunk {
  usage?: { prompt_tokens?: number; completion_tokens?: number } | null;
  choices?: { delta?: Delta | null; message?: Delta | null; finish_reason?: string | null }[] | null;
}

interface Delta {
  content?: string | Part[] | null;
  refusal?: string | null;
  tool_calls?: CallDelta[] | null;
}

interface Part {
  type?: string;
  text?: unknown;
  refusal?: unknown;
}

interface CallDelta {
  index?: number;
  id?: string | null;
  function?: { name?: string | null; arguments?: unknown } | null;
}

/** The most characters of a body that may pass without completing an event. */
const LONGEST_EVENT = 2_000_000;
/** An error inside a stream has no status of its own. These are the statuses that its codes have elsewhere. */
const STATUSES: readonly [RegExp, number][] = [
  [/rate_limit/, 429],
  [/invalid_api_key|authentication|permission/, 401],
  [/invalid_request|not_found|BadRequest/, 400],
];

export async function readAnswer(
  settings: ChatSettings,
  response: IncomingMessage,
  listener: ModelListener,
): Promise<ModelAnswer> {
  const answer = new AnswerBuilder(settings, listener);
  // Some servers answer all at once when there are tools.
  if (!/event-stream/i.test(response.headers['content-type'] ?? '')) {
    answer.take(await textOf(response, () => listener.onActivity(0)));
    return answer.finish();
  }
  let unread = 0;
  const parser = createParser({
    onEvent({ event, data }) {
      unread = 0;
      if (event === 'error') throw failureOfRefusal(settings, errorIn(parsed(data)) ?? describe(parsed(data) ?? data));
      // An empty event, or a ping, only keeps the connection open.
      if (data.trim() && event !== 'ping') answer.take(data);
    },
  });
  for await (const text of response) {
    listener.onActivity(0);
    unread += text.length;
    parser.feed(text);
    if (answer.isDone || unread > LONGEST_EVENT) break;
  }
  return answer.finish();
}

export async function readRefusal(response: IncomingMessage): Promise<Refusal> {
  const text = await textOf(response);
  const said = errorIn(parsed(text))?.said ?? text;
  return { status: response.statusCode!, said, retryAfter: response.headers['retry-after'] };
}

async function textOf(response: IncomingMessage, onActivity?: () => void): Promise<string> {
  let text = '';
  for await (const piece of response) {
    onActivity?.();
    text += piece;
    if (text.length > LONGEST_EVENT) break;
  }
  return text.replace(/^\ufeff/, '');
}

class AnswerBuilder {
  isDone = false;
  #text = '';
  #hasDeclined = false;
  #finishReason: string | undefined;
  #usage: Chunk['usage'];
  readonly #fields: Fields = {};
  readonly #parts: unknown[] = [];
  readonly #calls: { index: number | undefined; id: string; name: string; input: string; fields: Fields }[] = [];

  constructor(
    readonly settings: ChatSettings,
    readonly listener: ModelListener,
  ) {}

  take(data: string): void {
    this.isDone ||= data.trim() === '[DONE]';
    if (this.isDone) return;
    const chunk = parsed(data) as Chunk | undefined;
    const error = errorIn(chunk);
    if (error) throw failureOfRefusal(this.settings, error);
    if (!Array.isArray(chunk?.choices) && !chunk?.usage && chunk?.choices !== null) {
      const advice = `Check \`endpoint\` in ${codeSpan(this.settings.path)}; it usually ends in \`/v1\`.`;
      throw new ChatFailure('refused', `The endpoint's answer is no chat completion. ${advice}`, {
        quoted: quotable(this.settings, data),
      });
    }
    const [choice] = chunk.choices ?? [];
    const delta = choice?.delta ?? choice?.message ?? {};
    this.#usage = chunk.usage ?? this.#usage;
    this.#finishReason = choice?.finish_reason || this.#finishReason;
    this.listener.onReasoning(gatherFromMessage(this.#fields, delta));
    if (Array.isArray(delta.content)) for (const part of delta.content) this.#takePart(part);
    else this.#takeText(delta.content);
    if (delta.refusal) this.#takePart({ type: 'refusal', refusal: delta.refusal });
    for (const call of delta.tool_calls ?? []) this.#takeCall(call);
  }

  finish(): ModelAnswer {
    if (!this.isDone && !this.#finishReason)
      throw failureOfConnection(this.settings, new Error('The answer ended before it was complete'));
    const reasoning: Reasoning = {
      fields: this.#fields,
      parts: this.#parts,
      calls: this.#calls.map(({ fields }) => fields),
    };
    const hasReasoning = [reasoning.fields, reasoning.parts, ...reasoning.calls].some(
      (each) => Object.keys(each).length > 0,
    );
    return {
      text: this.#text,
      calls: this.#calls.map(({ id, name, input }) => ({ id, name, input })),
      reasoning: hasReasoning ? reasoning : undefined,
      stopReason: this.#hasDeclined ? 'refusal' : String(this.#finishReason ?? 'stop'),
      inputTokens: Number(this.#usage?.prompt_tokens) || 0,
      outputTokens: Number(this.#usage?.completion_tokens) || 0,
    };
  }

  #takePart(part: Part | null): void {
    if (part?.type === 'thinking') {
      this.listener.onReasoning(JSON.stringify(part).length);
      appendBlocks(this.#parts, [part]);
    } else this.#takeText(part?.text ?? part?.refusal);
    this.#hasDeclined ||= part?.type === 'refusal';
  }

  #takeText(text: unknown): void {
    if (typeof text !== 'string' || !text) return;
    this.#text += text;
    this.listener.onText(text);
  }

  /** Some servers give every call the index 0, or none. A new id then tells that another has begun, or new input does. */
  #takeCall(delta: CallDelta): void {
    const { index, id, function: part } = delta;
    const given = part?.arguments ?? '';
    const input = typeof given === 'string' ? given : JSON.stringify(given);
    let call = this.#calls.findLast((each) => each.index === index);
    const isAnother = call?.name && part?.name && (id ? id !== call.id : input && call.input && inputOf(call));
    if (!call || isAnother) {
      call = { index, id: '', name: '', input: '', fields: {} };
      this.#calls.push(call);
    }
    call.id ||= id ?? '';
    call.name ||= part?.name ?? '';
    call.input += input;
    this.listener.onReasoning(gatherFromCall(call.fields, delta));
    this.listener.onActivity(input.length + 1);
  }
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Gemini puts its error in a list, and Mistral and vLLM give one no wrapper. */
function errorIn(body: unknown): Refusal | undefined {
  const value = Array.isArray(body) ? body[0] : body;
  if (!isRecord(value)) return undefined;
  return value.error ? describe(value.error) : value.object === 'error' ? describe(value) : undefined;
}

function describe(error: unknown): Refusal {
  if (!isRecord(error)) return { status: 500, said: String(error) };
  const codes = [...new Set([error.type, error.code])].filter((code) => code && typeof code === 'string').join(', ');
  const message = typeof error.message === 'string' ? error.message : JSON.stringify(error.message ?? error);
  // llama.cpp and OpenRouter give a status as the code.
  const given = Number(error.code) >= 400 && Number(error.code) < 600 ? Number(error.code) : undefined;
  const status = given ?? STATUSES.find(([pattern]) => pattern.test(codes))?.[1] ?? 500;
  return { status, said: codes ? `${message} (${codes})` : message };
}
