// The body of a request. Services differ in what they demand and forbid, and say so only by refusing.
import type { Refusal } from '../failures.js';
import { inputOf, type Message, type ModelRequest } from '../model.js';
import type { ChatSettings } from '../settings.js';
import type { Reasoning } from './reasoning.js';

type Amendment = 'otherTokenLimit' | 'noStreamOptions' | 'blankReasoning';

export class Dialect {
  readonly #amendments = new Set<Amendment>();

  constructor(private readonly settings: ChatSettings) {}

  encode({ system, messages, tools }: ModelRequest): object {
    const defaults = this.#amendments.has('blankReasoning') ? { reasoning_content: '' } : {};
    return {
      model: this.settings.model,
      messages: [{ role: 'system', content: system }, ...messages.flatMap((each) => encodeMessage(each, defaults))],
      tools: tools.map(({ name, description, inputSchema }) => ({
        type: 'function',
        function: { name, description, parameters: inputSchema },
      })),
      [this.#tokenLimitName()]: this.settings.maxTokens,
      stream: true,
      stream_options: this.#amendments.has('noStreamOptions') ? undefined : { include_usage: true },
    };
  }

  /** Whether the next request will differ in what the service objected to. */
  learnFrom({ status, said }: Refusal): boolean {
    const amendment = status === 400 || status === 422 ? this.#amendmentFor(said) : undefined;
    if (!amendment || this.#amendments.has(amendment)) return false;
    this.#amendments.add(amendment);
    return true;
  }

  #amendmentFor(said: string): Amendment | undefined {
    // DeepSeek wants the field even on a message that had none, or that another model wrote.
    if (/reasoning_content.*(?:must be passed|missing)|missing.*reasoning_content/is.test(said))
      return 'blankReasoning';
    if (!/unsupported|not supported|unknown|unrecognized|not permitted|extra_forbidden/i.test(said)) return undefined;
    if (this.settings.maxTokens && said.includes(this.#tokenLimitName())) return 'otherTokenLimit';
    return said.includes('stream_options') ? 'noStreamOptions' : undefined;
  }

  /** OpenAI's reasoning models refuse the old name. Mistral refuses the new one, and others silently ignore it. */
  #tokenLimitName(): string {
    const { endpoint, model } = this.settings;
    const isOpenAi = /\.openai(?:\.azure)?\.com$/.test(new URL(endpoint!).hostname) || /^(?:gpt-[5-9]|o\d)/.test(model);
    return isOpenAi === this.#amendments.has('otherTokenLimit') ? 'max_tokens' : 'max_completion_tokens';
  }
}

function encodeMessage(message: Message, assistantDefaults: object): object[] {
  if (message.role === 'user') return [{ role: 'user', content: message.text }];
  if (message.role === 'tools')
    return message.results.map(({ id, text, isError }) => ({
      role: 'tool',
      tool_call_id: id,
      content: isError ? `Error: ${text}` : text,
    }));
  const { text } = message;
  const reasoning = message.reasoning as Reasoning | undefined;
  const calls = message.calls.map((call, index) => ({
    ...reasoning?.calls[index],
    id: call.id,
    type: 'function',
    // Servers parse the arguments of earlier calls, and refuse the whole request over broken ones.
    function: { name: call.name, arguments: JSON.stringify(inputOf(call) ?? {}) },
  }));
  const content = reasoning?.parts.length ? [...reasoning.parts, ...(text ? [{ type: 'text', text }] : [])] : text;
  return [
    {
      role: 'assistant',
      content,
      ...assistantDefaults,
      ...reasoning?.fields,
      ...(calls.length > 0 && { tool_calls: calls }),
    },
  ];
}
