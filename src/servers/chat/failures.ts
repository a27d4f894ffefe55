// What went wrong with a model's service, in words that say what to do.
import { withoutSecrets } from '../../runtime/secrets/secrets.js';
import { codeSpan } from './markdown.js';
import { ChatFailure, type FailureKind } from './model.js';
import type { ChatSettings } from './settings.js';

/** A service's no, before a stream or inside one. */
export interface Refusal {
  readonly status: number;
  /** Its message, with any code that it gave. */
  readonly said: string;
  /** The header of that name: seconds, or a date. */
  readonly retryAfter?: string;
}

const LONGEST_QUOTE = 600;
/** These come as 429 too, or as 500, yet no wait mends them. */
const OUT_OF_QUOTA =
  /insufficient_quota|balance_exhausted|(?:spend|usage|billing_hard)_limit|ServiceQuotaExceeded|too many tokens per day/i;
const TOO_LONG =
  /context[ _](?:length|size|window)|(?:input|prompt) is too long|request too large|too many input tokens|input token count/i;
/** As a status of 400, a wider net is safe. */
const PERHAPS_TOO_LONG = /too long|too many tokens/i;
const OF_REASONING = /signature|reasoning|thinking|extra_content/i;

export function failureOfRefusal(settings: ChatSettings, refusal: Refusal): ChatFailure {
  const { status, said, retryAfter = '' } = refusal;
  const wait = /^[\d.]+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now();
  const [kind, message] = diagnosisOf(settings, refusal);
  const details = { status, quoted: quotable(settings, said), retryAfterMs: wait > 0 ? wait : undefined };
  const isInvalid = kind === 'refused' && (status === 400 || status === 422);
  const blamesReasoning = isInvalid && OF_REASONING.test(said) && !/missing|must be passed/i.test(said);
  return new ChatFailure(kind, message, { ...details, blamesReasoning });
}

function diagnosisOf({ path, apiKey }: ChatSettings, { status, said }: Refusal): [FailureKind, string] {
  const file = codeSpan(path);
  if (status === 402 || OUT_OF_QUOTA.test(said))
    return ['quota', "The account's quota or credit at the model's service is used up. Check its plan and billing."];
  if (status === 413 || TOO_LONG.test(said) || (status === 400 && PERHAPS_TOO_LONG.test(said))) {
    const advice = `Use \`/clear\`, or lower \`historyCharacters\` in ${file}.`;
    return ['tooLong', `The conversation is too long for the model. ${advice}`];
  }
  if (/content_filter|content_policy/.test(said))
    return ['refused', "The service's content filter stopped the prompt."];
  if (status === 429) return ['throttled', "The model's service is throttling requests. Try again in a while."];
  if (status === 408 || status === 504) return ['timedOut', "The model's service timed out. Try again."];
  if (status >= 500 && status !== 501 && status !== 505)
    return ['unavailable', "The model's service failed. Try again later."];
  if (status === 401 || status === 403)
    return ['credentials', `The endpoint ${apiKey ? 'refused the key' : 'needs a key'}. Set \`apiKey\` in ${file}.`];
  const advice = `Check \`model\` and \`endpoint\` in ${file}.`;
  return ['refused', `The model's service refused the request (HTTP ${status}). ${advice}`];
}

/** No answer came, or it broke off. */
export function failureOfConnection(settings: ChatSettings, error: unknown): ChatFailure {
  const { name, message = String(error), code = '' } = error as Partial<NodeJS.ErrnoException>;
  const quoted = quotable(settings, message || code);
  if (name === 'ProxySettingError')
    return new ChatFailure('badSettings', 'Check the proxy and certificate settings.', { quoted });
  if (/CERT|SSL|TLS|SIGNATURE|EPROTO/.test(code)) {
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
  return withoutSecrets(said, [apiKey]).trim().slice(0, LONGEST_QUOTE);
}
