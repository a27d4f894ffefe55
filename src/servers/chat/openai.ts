// A model behind OpenAI's Chat Completions protocol, which llama.cpp, Ollama and many others speak.
import { createParser } from 'eventsource-parser';
import { failureOfConnection, failureOfStatus, quotable } from './failures.js';
import { codeSpan } from './markdown.js';
import {
  ChatFailure,
  inputOf,
  type Message,
  type Model,
  type ModelAnswer,
  type ModelListener,
  type ModelRequest,
} from './model.js';
import type { ChatSettings } from './settings.js';

/** A chunk of a stream, or a whole answer. Servers differ in what they leave out and what they set to null. */
interface Chunk {
  error?: { message?: string; code?: unknown } | string | null;
  usage?: { prompt_tokens?: number; completion_tokens?: number } | null;
  choices?: { delta?: Delta | null; message?: Delta | null; finish_reason?: string | null }[] | null;
}

interface Delta {
  content?: string | null;
  tool_calls?: CallDelta[] | null;
}

interface CallDelta {
  index?: number;
  id?: string | null;
  function?: { name?: string | null; arguments?: unknown } | null;
}

/** The most characters of a body that may pass without completing an event. */
const LONGEST_EVENT = 2_000_000;

export function openAiModel(settings: ChatSettings): Model {
  return {
    async respond(request, listener, signal) {
      try {
        return await readAnswer(settings, await post(settings, request, signal), listener);
      } catch (error) {
        throw error instanceof ChatFailure ? error : failureOfConnection(settings, error);
      }
    },
    dispose() {},
  };
}

function post(
  { endpoint, apiKey, model, maxTokens }: ChatSettings,
  { system, messages, tools }: ModelRequest,
  signal: AbortSignal,
): Promise<Response> {
  const url = new URL(endpoint!);
  url.pathname = `${url.pathname.replace(/(?:\/chat\/completions)?\/*$/, '')}/chat/completions`;
  const body = {
    model,
    messages: [{ role: 'system', content: system }, ...messages.flatMap(encodeMessage)],
    tools: tools.map(({ name, description, inputSchema }) => ({
      type: 'function',
      function: { name, description, parameters: inputSchema },
    })),
    max_tokens: maxTokens,
    stream: true,
    stream_options: { include_usage: true },
  };
  const headers = { 'content-type': 'application/json', ...(apiKey && { authorization: `Bearer ${apiKey}` }) };
  // A redirect would take the user's code to an address that the user did not name.
  return fetch(url, { method: 'POST', headers, body: JSON.stringify(body), redirect: 'manual', signal });
}

function encodeMessage(message: Message): object[] {
  if (message.role === 'user') return [{ role: 'user', content: message.text }];
  if (message.role === 'tools')
    return message.results.map(({ id, text, isError }) => ({
      role: 'tool',
      tool_call_id: id,
      content: isError ? `Error: ${text}` : text,
    }));
  // Servers parse the arguments of earlier calls, and refuse the whole request over broken ones.
  const calls = message.calls.map((call) => ({
    id: call.id,
    type: 'function',
    function: { name: call.name, arguments: JSON.stringify(inputOf(call) ?? {}) },
  }));
  return [{ role: 'assistant', content: message.text, ...(calls.length > 0 && { tool_calls: calls }) }];
}

async function readAnswer(settings: ChatSettings, response: Response, listener: ModelListener): Promise<ModelAnswer> {
  const answer = new AnswerBuilder(settings, listener);
  const isStream = response.ok && /event-stream/i.test(response.headers.get('content-type') ?? '');
  let unread = '';
  const parser = createParser({
    onEvent({ data }) {
      unread = '';
      answer.take(data);
    },
  });
  for await (const text of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
    listener.onActivity(0);
    unread += text;
    if (isStream) parser.feed(text);
    if (answer.isDone || unread.length > LONGEST_EVENT) break;
  }
  if (!response.ok)
    throw failureOfStatus(
      settings,
      response.status,
      errorOf(parsed(unread)) ?? unread,
      response.headers.get('retry-after'),
    );
  // Some servers answer all at once when there are tools.
  if (!isStream) answer.take(unread);
  return answer.finish();
}

class AnswerBuilder {
  isDone = false;
  #text = '';
  #finishReason: string | undefined;
  #usage: Chunk['usage'];
  readonly #calls: { index: number | undefined; id: string; name: string; input: string }[] = [];

  constructor(
    readonly settings: ChatSettings,
    readonly listener: ModelListener,
  ) {}

  take(data: string): void {
    this.isDone ||= data.trim() === '[DONE]';
    if (this.isDone) return;
    const chunk = parsed(data);
    const error = errorOf(chunk);
    if (error) throw failureOfStatus(this.settings, statusOfError(chunk!), error);
    if (!Array.isArray(chunk?.choices) && !chunk?.usage && chunk?.choices !== null) {
      const advice = `Check \`endpoint\` in ${codeSpan(this.settings.path)}; it usually ends in \`/v1\`.`;
      throw new ChatFailure('refused', `The endpoint's answer is no chat completion. ${advice}`, {
        quoted: quotable(this.settings, data),
      });
    }
    const [choice] = chunk.choices ?? [];
    const { content, tool_calls: calls } = choice?.delta ?? choice?.message ?? {};
    this.#usage = chunk.usage ?? this.#usage;
    this.#finishReason = choice?.finish_reason || this.#finishReason;
    if (typeof content === 'string' && content) {
      this.#text += content;
      this.listener.onText(content);
    }
    for (const call of calls ?? []) this.#takeCall(call);
  }

  finish(): ModelAnswer {
    if (!this.isDone && !this.#finishReason)
      throw failureOfConnection(this.settings, new Error('The answer ended before it was complete'));
    return {
      text: this.#text,
      calls: this.#calls.map(({ id, name, input }) => ({ id, name, input })),
      isCutOff: this.#finishReason === 'length' || this.#finishReason === 'content_filter',
      inputTokens: Number(this.#usage?.prompt_tokens) || 0,
      outputTokens: Number(this.#usage?.completion_tokens) || 0,
    };
  }

  /** Some servers give every call the index 0, or none. A new id then tells that another has begun, or new input does. */
  #takeCall({ index, id, function: part }: CallDelta): void {
    const given = part?.arguments ?? '';
    const input = typeof given === 'string' ? given : JSON.stringify(given);
    let call = this.#calls.findLast((each) => each.index === index);
    const isAnother = call?.name && part?.name && (id ? id !== call.id : input && call.input && inputOf(call));
    if (!call || isAnother) {
      call = { index, id: '', name: '', input: '' };
      this.#calls.push(call);
    }
    call.id ||= id ?? '';
    call.name ||= part?.name ?? '';
    call.input += input;
    this.listener.onActivity(input.length + 1);
  }
}

function parsed(text: string): Chunk | undefined {
  try {
    return JSON.parse(text) ?? undefined;
  } catch {
    return undefined;
  }
}

function errorOf(chunk: Chunk | undefined): string | undefined {
  const error = chunk?.error;
  if (!error) return undefined;
  return typeof error === 'string' ? error : String(error.message ?? JSON.stringify(error));
}

/** An error inside a stream has no status of its own, though llama.cpp gives one as its code. */
function statusOfError({ error }: Chunk): number {
  const code = typeof error === 'object' ? error?.code : undefined;
  return typeof code === 'number' && code >= 400 ? code : /rate_limit/.test(String(code)) ? 429 : 500;
}
