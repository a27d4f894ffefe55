// Everything that travels as `$/progress`: streamed values, partial results and progress indicators.
import type * as lsp from 'vscode-languageserver-protocol';
import type { Session } from '../session.js';
import { Cancellation } from '../transport/cancellation.js';

export interface WorkDoneOptions extends Omit<lsp.WorkDoneProgressBegin, 'kind'> {
  /** The token that came with a request, if the work is that request's. */
  workDoneToken?: lsp.ProgressToken;
}

export interface WorkDone {
  /** Cancelled when the user cancels the indicator. */
  readonly token: lsp.CancellationToken;
  report(progress: Omit<lsp.WorkDoneProgressReport, 'kind'>): void;
  end(message?: string): void;
}

export class Progress {
  /** By the token of a request in flight: what puts its partial results in the client's position encoding. */
  readonly converters = new Map<unknown, (value: unknown) => unknown>();
  private readonly indicators = new Map<unknown, Cancellation>();

  constructor(private readonly session: Session) {}

  send(token: lsp.ProgressToken, value: unknown): void {
    this.session.connection.sendNotification('$/progress', { token, value: this.converted(token, value) });
  }

  async sendSealed(token: lsp.ProgressToken, value: unknown): Promise<void> {
    const { cipher, connection } = this.session;
    if (!cipher) return this.send(token, value);
    connection.sendNotification('$/progress', { token, value: await cipher.encrypt(this.converted(token, value)) });
  }

  async beginWorkDone({ workDoneToken, ...begin }: WorkDoneOptions): Promise<WorkDone> {
    const cancellation = new Cancellation();
    const token = workDoneToken ?? (await this.createToken());
    if (token !== undefined) this.indicators.set(token, cancellation);
    const send = (value: object): void => {
      if (this.indicators.get(token) === cancellation) this.send(token!, value);
    };
    send({ kind: 'begin', ...begin });
    return {
      token: cancellation,
      report: (progress) => send({ kind: 'report', ...progress }),
      end: (message) => {
        send({ kind: 'end', message });
        this.indicators.delete(token);
      },
    };
  }

  cancel(token: unknown): void {
    for (const error of this.indicators.get(token)?.cancel() ?? [])
      this.session.reportFailure('window/workDoneProgress/cancel', error);
  }

  private converted(token: lsp.ProgressToken, value: unknown): unknown {
    return this.converters.get(token)?.(value) ?? value;
  }

  private async createToken(): Promise<string | undefined> {
    if (!this.session.clientParams?.capabilities.window?.workDoneProgress) return undefined;
    const token = this.session.uniqueId();
    return this.session.connection.sendRequest('window/workDoneProgress/create', { token }).then(
      () => token,
      () => undefined,
    );
  }
}
