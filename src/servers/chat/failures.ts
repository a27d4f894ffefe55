// What went wrong with a model's service, in words that say what to do.
import { codeSpan } from './markdown.js';
import { ChatFailure } from './model.js';
import type { ChatSettings } from './settings.js';

const LONGEST_QUOTE = 600;

/** `retryAfter` is the header of that name: seconds, or a date. */
export function failureOfStatus(
  settings: ChatSettings,
  status: number,
  said: string,
  retryAfter?: string | null,
): ChatFailure {
  const wait = /^[\d.]+$/.test(retryAfter ?? '')
    ? Number(retryAfter) * 1000
    : Date.parse(retryAfter ?? '') - Date.now();
  const details = { status, quoted: quotable(settings, said), retryAfterMs: wait > 0 ? wait : undefined };
  const file = codeSpan(settings.path);
  if (status === 429)
    return new ChatFailure('throttled', "The model's service is throttling requests. Try again in a while.", details);
  if (status === 408 || status === 504)
    return new ChatFailure('timedOut', "The model's service timed out. Try again.", details);
  if (status >= 500) return new ChatFailure('unavailable', "The model's service failed. Try again later.", details);
  if (status === 401 || status === 403)
    return new ChatFailure(
      'credentials',
      `The endpoint ${settings.apiKey ? 'refused the key' : 'needs a key'}. Set \`apiKey\` in ${file}.`,
      details,
    );
  if (status === 413 || /context (?:length|size|window)|too long|too many (?:input )?tokens/i.test(said))
    return new ChatFailure(
      'tooLong',
      `The conversation is too long for the model. Use \`/clear\`, or lower \`historyCharacters\` in ${file}.`,
      details,
    );
  return new ChatFailure(
    'refused',
    `The model's service refused the request (HTTP ${status}). Check \`model\` and \`endpoint\` in ${file}.`,
    details,
  );
}

/** No answer came, or it broke off. */
export function failureOfConnection(settings: ChatSettings, error: unknown): ChatFailure {
  const { message = String(error), code = '' } = ((error as Error).cause ?? error) as Partial<NodeJS.ErrnoException>;
  const quoted = quotable(settings, message || code);
  if (/CERT|SSL|TLS|SIGNATURE/.test(code)) {
    const advice = 'Check the scheme of `endpoint`. If it has a private authority, name that in `NODE_EXTRA_CA_CERTS`.';
    return new ChatFailure('refused', `No trusted connection to the model's service could be made. ${advice}`, {
      quoted,
    });
  }
  const place = settings.endpoint
    ? `Check that it is running at ${codeSpan(new URL(settings.endpoint).origin)}.`
    : 'Check the network.';
  return new ChatFailure('unavailable', `The connection to the model's service failed. ${place}`, { quoted });
}

/** Some services repeat the key that they refuse. */
export function quotable({ apiKey }: ChatSettings, said: string): string {
  return (apiKey ? said.replaceAll(apiKey, '[key]') : said).trim().slice(0, LONGEST_QUOTE);
}
