// Keeps the secrets that the host has seen out of logs, metrics, errors and traces.
import { type Channel, isRecord, type Message } from '../transport/channel.js';

export const REDACTED = '[redacted]';

/** Anything shorter would be found in innocent text. */
const MIN_LENGTH = 8;
/** Tokens are refreshed for as long as a server runs; the oldest are long expired. */
const MAX_REMEMBERED = 256;

export function withoutSecrets(text: string, secrets: Iterable<string | undefined>): string {
  let clean = text;
  for (const secret of secrets) if (secret) clean = clean.replaceAll(secret, REDACTED);
  return clean;
}

export class Secrets {
  private readonly known = new Set<string>();

  remember(...values: unknown[]): void {
    for (const value of values) {
      if (typeof value !== 'string' || value.length < MIN_LENGTH) continue;
      this.known.delete(value);
      this.known.add(value);
      if (this.known.size > MAX_REMEMBERED) this.known.delete(this.known.values().next().value!);
    }
  }

  rememberCredentials(credentials: unknown): void {
    if (!isRecord(credentials)) return;
    this.remember(credentials.token, credentials.accessKeyId, credentials.secretAccessKey, credentials.sessionToken);
  }

  scrub(text: string): string {
    return withoutSecrets(text, this.known);
  }

  /** A copy of a JSON value, with every string in it scrubbed. */
  scrubValue<T>(value: T): T {
    if (this.known.size === 0 || value === undefined) return value;
    return JSON.parse(JSON.stringify(value, (_, item) => (typeof item === 'string' ? this.scrub(item) : item)));
  }
}

const REPORTS = new Set(['window/logMessage', 'window/showMessage', '$/logTrace', 'telemetry/event']);

/** Scrubs outgoing errors, logs and metrics, whichever server wrote them. */
export function scrubbingChannel(channel: Channel, secrets: Secrets): Channel {
  const scrub = (message: Message): Message => {
    if (message.error) return { ...message, error: secrets.scrubValue(message.error) };
    if (!message.method || !REPORTS.has(message.method)) return message;
    return { ...message, params: secrets.scrubValue(message.params) };
  };
  return {
    listen: (receiver) => channel.listen(receiver),
    send: (message) => channel.send(scrub(message)),
    close: () => channel.close(),
  };
}
