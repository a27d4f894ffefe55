// What the user sees of one turn. Each partial result is all of it so far, as chat clients expect.
import type { ChatMessage, ChatResult } from '@aws/language-server-runtimes-types';
import { codeBlock, codeSpan } from './markdown.js';
import type { ToolCall, ToolResult } from './model.js';

/** Tokens come faster than anyone reads, and each partial result repeats those before it. */
const SEND_EVERY_MS = 50;
const LONGEST_INPUT = 300;

export class Transcript {
  readonly #id = crypto.randomUUID();
  readonly #send: (partial: ChatResult) => void;
  /** The steps that led to the answer. */
  readonly #steps: ChatMessage[] = [];
  #text = '';
  #notice = '';
  #timer: ReturnType<typeof setTimeout> | undefined;
  #isStale = false;
  #isEnded = false;

  constructor(send: (partial: ChatResult) => void) {
    this.#send = send;
  }

  write(text: string): void {
    this.#text += text;
    this.#notice = '';
    this.#changed();
  }

  /** Takes back the text of this step, and shows a notice until there is more. */
  restart(notice: string): void {
    this.#text = '';
    this.#notice = notice;
    this.#changed();
  }

  /** Returns the function that shows its result. */
  beginCall({ name, input }: ToolCall): (result: ToolResult) => void {
    if (this.#text.trim()) this.#steps.push({ type: 'answer', messageId: this.#nextId(), body: this.#text });
    this.#text = this.#notice = '';
    const title = codeSpan(
      `${name} ${input.length > LONGEST_INPUT ? `${input.slice(0, LONGEST_INPUT)}…` : input}`.trim(),
    );
    const step: ChatMessage = { type: 'tool', messageId: this.#nextId() };
    const index =
      this.#steps.push({ ...step, header: { body: title, status: { status: 'info', text: 'Running' } } }) - 1;
    this.#changed();
    return ({ text, isError }) => {
      const status = isError
        ? ({ status: 'error', text: 'Failed' } as const)
        : ({ status: 'success', text: 'Done' } as const);
      this.#steps[index] = { ...step, header: { body: title, status }, body: codeBlock(text) };
      this.#changed();
    };
  }

  /** No partial result follows. */
  end(notice = ''): ChatResult {
    this.#isEnded = true;
    this.#notice = notice;
    clearTimeout(this.#timer);
    return this.#result();
  }

  #result(): ChatResult {
    const body = [this.#text, this.#notice].filter(Boolean).join('\n\n');
    return { messageId: this.#id, body, additionalMessages: [...this.#steps] };
  }

  #nextId(): string {
    return `${this.#id}-${this.#steps.length}`;
  }

  #changed(): void {
    this.#isStale = this.#timer !== undefined;
    if (this.#isEnded || this.#isStale) return;
    this.#send(this.#result());
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      if (this.#isStale) this.#changed();
    }, SEND_EVERY_MS);
  }
}
