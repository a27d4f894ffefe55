// Takes the secrets out of a payload before it is written to a trace.
import { REDACTED, type Secrets } from '../secrets/secrets.js';
import { isRecord } from '../transport/channel.js';

const SECRET_KEY =
  /token$|secret|passw(or)?d|passphrase|authorization$|cookie|(api|access|private|encryption)[-_]?key|^key$/i;
/** These end in "token" but only pair messages up. */
const PROGRESS_KEY = /^(workDone|partialResult)Token$/;
const JWT = /\beyJ[\w-]+\.[\w-]*\.[\w.-]+/g;
const URL_SECRETS = /(?<=\bhttps?:\/\/)[^/\s@]+(?=@)|(?<=\bhttps?:\/\/[^\s?]{1,2000}\?)[^\s"']+/g;
const MAX_DEPTH = 64;

/** What is found under a telling key is also remembered, and so removed wherever it turns up later. */
export function redact(method: string | undefined, payload: unknown, secrets: Secrets): unknown {
  const isSecret = (key: string, depth: number): boolean => {
    if (key === 'token' && depth === 0 && /^\$\/progress|^window\/workDoneProgress/.test(method ?? '')) return false;
    if (key === 'data' && depth <= 1 && /^aws\/(credentials\/.*update|identity\/get)/.test(method ?? '')) return true;
    if (key === 'code' && method === 'aws/identity/getMfaCode') return true;
    return SECRET_KEY.test(key) && !PROGRESS_KEY.test(key);
  };

  const copy = (value: unknown, depth: number, hidden: boolean): unknown => {
    if (depth > MAX_DEPTH) return '[too deep]';
    if (Array.isArray(value)) return value.map((item) => copy(item, depth + 1, hidden));
    if (isRecord(value))
      return Object.fromEntries(
        Object.entries(value).map(([key, item]) => [key, copy(item, depth + 1, hidden || isSecret(key, depth))]),
      );
    if (!hidden || value == null || typeof value === 'boolean')
      return typeof value === 'string' ? value.replace(JWT, REDACTED).replace(URL_SECRETS, REDACTED) : value;
    secrets.remember(value);
    return REDACTED;
  };
  return secrets.scrubValue(copy(payload, 0, false));
}
