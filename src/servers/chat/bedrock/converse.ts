// The messages of Bedrock's Converse API, both ways.
import type * as sdk from '@aws-sdk/client-bedrock-runtime';
import {
  inputOf,
  type Message,
  type ModelAnswer,
  type ModelListener,
  type ModelRequest,
  type ToolCall,
} from '../model.js';
import type { ChatSettings } from '../settings.js';

type Document = NonNullable<sdk.ToolUseBlock['input']>;

/** The blocks of an answer are kept as its reasoning, since that must go back in its place among the others. */
type Block =
  | { kind: 'text'; text: string }
  | { kind: 'call'; id: string; name: string; input: string }
  | { kind: 'reasoning'; text: string; signature: string }
  | { kind: 'redacted'; base64: string };

export function encodeRequest(
  { model, maxTokens }: ChatSettings,
  { system, messages, tools }: ModelRequest,
): sdk.ConverseStreamRequest {
  return {
    modelId: model,
    system: [{ text: system }],
    messages: messages.map(encodeMessage),
    toolConfig: {
      tools: tools.map(({ name, description, inputSchema }) => ({
        toolSpec: { name, description, inputSchema: { json: inputSchema as Document } },
      })),
    },
    inferenceConfig: maxTokens ? { maxTokens } : undefined,
  };
}

/** Converse refuses blank text, input that is no object, and a name that no tool could have. */
function encodeMessage(message: Message): sdk.Message {
  if (message.role === 'user') return { role: 'user', content: [{ text: message.text }] };
  if (message.role === 'tools') {
    // Only some families of models take a `status`, so an error is told in the text.
    const results = message.results.map(({ id, text, isError }) => ({
      toolUseId: id,
      content: [{ text: isError ? `Error: ${text}` : text }],
    }));
    return { role: 'user', content: results.map((toolResult) => ({ toolResult })) };
  }
  const blocks = (message.reasoning as Block[] | undefined) ?? [
    { kind: 'text', text: message.text },
    ...message.calls.map((call) => ({ kind: 'call' as const, ...call })),
  ];
  // The message's calls, since their ids may have been made distinct.
  const calls = [...message.calls];
  const content = blocks.flatMap((block) => (block.kind === 'call' ? encodeCall(calls.shift()!) : encodeBlock(block)));
  return { role: 'assistant', content };
}

function encodeCall(call: ToolCall): sdk.ContentBlock {
  const name = call.name.replace(/[^\w-]/g, '_').slice(0, 64) || '_';
  return { toolUse: { toolUseId: call.id, name, input: (inputOf(call) ?? {}) as Document } };
}

function encodeBlock(block: Exclude<Block, { kind: 'call' }>): sdk.ContentBlock | [] {
  switch (block.kind) {
    case 'text':
      return block.text.trim() ? { text: block.text } : [];
    case 'reasoning':
      return { reasoningContent: { reasoningText: { text: block.text, signature: block.signature || undefined } } };
    case 'redacted':
      return { reasoningContent: { redactedContent: Buffer.from(block.base64, 'base64') } };
  }
}

export async function readAnswer(
  stream: AsyncIterable<sdk.ConverseStreamOutput> | [],
  listener: ModelListener,
): Promise<ModelAnswer> {
  const builder = new BlockBuilder(listener);
  let stopReason: string | undefined;
  let usage: sdk.TokenUsage | undefined;
  for await (const { contentBlockStart: start, contentBlockDelta: part, messageStop, metadata } of stream) {
    listener.onActivity(0);
    if (start?.start?.toolUse) builder.beginCall(start.contentBlockIndex, start.start.toolUse);
    if (part?.delta) builder.take(part.contentBlockIndex, part.delta);
    stopReason = messageStop?.stopReason ?? stopReason;
    usage = metadata?.usage ?? usage;
  }
  if (!stopReason) throw new Error('The answer ended before it was complete');
  const blocks = [...builder.blocks.values()];
  return {
    text: blocks.map((block) => (block.kind === 'text' ? block.text : '')).join(''),
    calls: blocks.flatMap((block) =>
      block.kind === 'call' ? { id: block.id, name: block.name, input: block.input } : [],
    ),
    reasoning: blocks.some(({ kind }) => kind === 'reasoning' || kind === 'redacted') ? blocks : undefined,
    stopReason,
    inputTokens: usage?.inputTokens ?? 0,
    outputTokens: usage?.outputTokens ?? 0,
  };
}

class BlockBuilder {
  /** By kind and index, in the order in which they began. */
  readonly blocks = new Map<string, Block>();

  constructor(private readonly listener: ModelListener) {}

  beginCall(index: number | undefined, { toolUseId = '', name = '' }: sdk.ToolUseBlockStart): void {
    this.#at(index, { kind: 'call', id: toolUseId, name, input: '' });
    this.listener.onActivity(name.length + 1);
  }

  take(index: number | undefined, { text, toolUse, reasoningContent }: sdk.ContentBlockDelta): void {
    if (text) {
      this.#at(index, { kind: 'text', text: '' }).text += text;
      this.listener.onText(text);
    } else if (toolUse?.input) {
      this.#at(index, { kind: 'call', id: '', name: '', input: '' }).input += toolUse.input;
      this.listener.onActivity(toolUse.input.length);
    } else if (reasoningContent) this.#takeReasoning(index, reasoningContent);
  }

  #takeReasoning(index: number | undefined, delta: sdk.ReasoningContentBlockDelta): void {
    const { text = '', signature = '', redactedContent } = delta;
    if (redactedContent) {
      const block = this.#at(index, { kind: 'redacted', base64: '' });
      block.base64 = Buffer.concat([Buffer.from(block.base64, 'base64'), redactedContent]).toString('base64');
    } else if (text || signature) {
      const block = this.#at(index, { kind: 'reasoning', text: '', signature: '' });
      block.text += text;
      block.signature += signature;
    }
    this.listener.onReasoning(text.length + signature.length + (redactedContent?.length ?? 0));
  }

  #at<Kind extends Block['kind']>(
    index: number | undefined,
    empty: Block & { kind: Kind },
  ): Extract<Block, { kind: Kind }> {
    const key = `${empty.kind} ${index}`;
    if (!this.blocks.has(key)) this.blocks.set(key, empty);
    return this.blocks.get(key) as Extract<Block, { kind: Kind }>;
  }
}
