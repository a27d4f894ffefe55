// What the chat needs of a language model, whichever service runs it.
import type { ToolSpec } from '../../runtime/features/agent.js';

export interface Model {
  /** One attempt. It rejects with a `ChatFailure`, and ends soon after `signal` aborts. */
  respond(request: ModelRequest, listener: ModelListener, signal: AbortSignal): Promise<ModelAnswer>;
  dispose(): void;
}

export interface ModelRequest {
  readonly system: string;
  readonly messages: readonly Message[];
  readonly tools: readonly ToolSpec[];
}

export interface ModelListener {
  onText(text: string): void;
  /** Anything else arrived, of which `characters` are kept in memory. */
  onActivity(characters: number): void;
}

export interface ModelAnswer {
  readonly text: string;
  readonly calls: readonly ToolCall[];
  /** The model ran into its limit of tokens, or a filter stopped it. */
  readonly isCutOff: boolean;
  readonly inputTokens: number;
  readonly outputTokens: number;
}

export type Message =
  | { readonly role: 'user'; readonly text: string }
  | { readonly role: 'assistant'; readonly text: string; readonly calls: readonly ToolCall[] }
  /** One result for each call of the message before. */
  | { readonly role: 'tools'; readonly results: readonly ToolResult[] };

export interface ToolCall {
  readonly id: string;
  readonly name: string;
  /** JSON, as the model wrote it, so it may be broken. */
  readonly input: string;
}

export interface ToolResult {
  readonly id: string;
  readonly text: string;
  readonly isError: boolean;
}

export type FailureKind =
  'noModel' | 'badSettings' | 'credentials' | 'throttled' | 'timedOut' | 'unavailable' | 'refused' | 'tooLong';

/** Its message is Markdown that tells the user what to do. `quoted` is another program's text, and never Markdown. */
export class ChatFailure extends Error {
  constructor(
    readonly kind: FailureKind,
    message: string,
    readonly details: { readonly quoted?: string; readonly status?: number; readonly retryAfterMs?: number } = {},
  ) {
    super(message);
  }

  get isTransient(): boolean {
    return this.kind === 'throttled' || this.kind === 'timedOut' || this.kind === 'unavailable';
  }
}

/** Undefined unless it is a JSON object. A call with no input at all has an empty one. */
export function inputOf({ input }: ToolCall): Record<string, unknown> | undefined {
  try {
    const value = JSON.parse(input.trim() || '{}');
    return typeof value === 'object' && value !== null && !Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
