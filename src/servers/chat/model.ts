// What the chat needs of a language model, whichever service runs it.
import type { ToolSpec } from '../../runtime/features/agent.js';
import { isRecord } from '../../runtime/transport/channel.js';

export interface Model {
  /** Before each attempt, and outside its time limit, since it may wait for the user to sign in. */
  prepare?(signal: AbortSignal): Promise<void>;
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
  onReasoning(characters: number): void;
  /** Anything else arrived, of which `characters` are kept in memory. */
  onActivity(characters: number): void;
}

export interface ModelAnswer {
  readonly text: string;
  readonly calls: readonly ToolCall[];
  /** What the service wants back with this answer, in a form that only its back end reads. Undefined if nothing. */
  readonly reasoning: unknown;
  /** In the service's own word. */
  readonly stopReason: string;
  readonly inputTokens: number;
  readonly outputTokens: number;
}

export type Message =
  | { readonly role: 'user'; readonly text: string }
  | {
      readonly role: 'assistant';
      readonly text: string;
      readonly calls: readonly ToolCall[];
      readonly reasoning?: unknown;
    }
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
  | 'noModel'
  | 'badSettings'
  | 'credentials'
  | 'quota'
  | 'throttled'
  | 'timedOut'
  | 'unavailable'
  | 'refused'
  | 'tooLong';

export interface FailureDetails {
  /** Another program's text, and never Markdown. */
  readonly quoted?: string;
  readonly status?: number;
  readonly retryAfterMs?: number;
  /** The service objects to reasoning that it was sent. */
  readonly blamesReasoning?: boolean;
}

/** Its message is Markdown that tells the user what to do. */
export class ChatFailure extends Error {
  constructor(
    readonly kind: FailureKind,
    message: string,
    readonly details: FailureDetails = {},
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
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
