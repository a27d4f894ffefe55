// What a connection needs of the medium under it: streams, Node's IPC, `postMessage` or memory.

export interface Channel {
  /** Starts reading. Called once. */
  listen(receiver: Receiver): void;
  /** Throws if the message cannot be serialised. */
  send(message: Message): void;
  /** Resolves when everything sent has left. */
  close(): Promise<void>;
}

export interface Receiver {
  /** Values that arrived together, in order and not yet validated. */
  receive(values: readonly unknown[]): void;
  /** Nothing more will arrive. `refusal` says why, if the channel gave up on its input. */
  end(refusal?: string): void;
}

/** Stands among received values for a body that is not JSON. */
export const UNPARSABLE = Symbol('unparsable');

export type RequestId = number | string;

export interface Message {
  jsonrpc: '2.0';
  id?: RequestId | null;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: WireError;
}

export interface WireError {
  code: number;
  message: string;
  data?: unknown;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
