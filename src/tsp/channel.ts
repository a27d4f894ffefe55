// The client's end of one JSON-RPC connection, on which no request is left waiting for ever.
import type { Readable, Writable } from 'node:stream';
import {
  CancellationTokenSource,
  createMessageConnection,
  type MessageConnection,
  ResponseError,
  StreamMessageReader,
  StreamMessageWriter,
} from 'vscode-jsonrpc/node';

/** The server refused a request, answered it too late, broke the protocol or is gone. */
export class TypeServerError extends Error {
  override readonly name = 'TypeServerError';

  /** @param code The JSON-RPC error code, if the server replied with an error. */
  constructor(
    message: string,
    readonly code?: number,
  ) {
    super(message);
  }
}

export class Channel {
  readonly connection: MessageConnection;
  readonly #timeout: number;
  readonly #waiting = new Set<(reason: string) => void>();
  #closedBecause: string | undefined;
  /** Once the input has ended nothing can be sent, and requests wait for the owner to say why. */
  #hasHungUp = false;

  constructor(input: Readable, output: Writable, timeout: number) {
    this.#timeout = timeout;
    const reader = new StreamMessageReader(input);
    // Its reminder of a half-read message repeats without end, and would keep the process alive.
    reader.partialMessageTimeout = 0;
    reader.onError((error) => this.close(`the server sent something that is not JSON-RPC (${error.message})`));
    this.connection = createMessageConnection(reader, new ForgivingWriter(output));
    this.connection.onClose(() => {
      this.#hasHungUp = true;
    });
    this.connection.listen();
  }

  request(method: string, params?: object): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const cancellation = new CancellationTokenSource();
      const fail = (reason: string, code?: number): void => {
        finish();
        reject(new TypeServerError(`${method} failed: ${reason}`, code));
      };
      const finish = (): void => {
        clearTimeout(timer);
        this.#waiting.delete(fail);
      };
      const timer = setTimeout(() => {
        cancellation.cancel();
        fail(`no reply within ${this.#timeout / 1000} s`);
      }, this.#timeout);
      if (this.#closedBecause) return fail(this.#closedBecause);

      this.#waiting.add(fail);
      if (this.#hasHungUp) return;
      this.connection.sendRequest(method, ...(params ? [params] : []), cancellation.token).then(
        (result) => {
          finish();
          resolve(result);
        },
        (error: Error) => fail(error.message, error instanceof ResponseError ? error.code : undefined),
      );
    });
  }

  notify(method: string, params?: object): void {
    if (this.#closedBecause || this.#hasHungUp) return;
    void (params ? this.connection.sendNotification(method, params) : this.connection.sendNotification(method));
  }

  /** Fails every request, waiting or future, with `reason`. */
  close(reason: string): void {
    this.#closedBecause ??= reason;
    for (const fail of this.#waiting) fail(reason);
    this.connection.dispose();
  }
}

/** A write fails only when the server is gone, and the channel's owner has a better account of that. */
class ForgivingWriter extends StreamMessageWriter {
  override write(...message: Parameters<StreamMessageWriter['write']>): Promise<void> {
    return super.write(...message).catch(() => {});
  }
}
