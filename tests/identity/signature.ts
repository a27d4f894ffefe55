// Checks a request's Signature Version 4, by "Create a signed AWS API request" in the IAM User Guide.
import { createHash, createHmac } from 'node:crypto';

const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const hmac = (key, text) => createHmac('sha256', key).update(text).digest();

/** `text` is the body. The request has no query. */
export function signatureOf({ method, url, headers, text }) {
  const [, accessKeyId, scope = '', names = '', given] =
    /^AWS4-HMAC-SHA256 Credential=(\w+)\/(\S+), SignedHeaders=(\S+), Signature=(\w+)$/.exec(headers.authorization) ??
    [];
  const lines = names.split(';').map((name) => `${name}:${headers[name]}\n`);
  const path = url.split('/').map(encodeURIComponent).join('/');
  const canonical = [method, path, '', lines.join(''), names, sha256(text)].join('\n');
  const toSign = ['AWS4-HMAC-SHA256', headers['x-amz-date'], scope, sha256(canonical)].join('\n');
  const [, region, service] = scope.split('/');
  return {
    accessKeyId,
    region,
    service,
    canonical,
    isBy: (secret) => hmac(scope.split('/').reduce(hmac, `AWS4${secret}`), toSign).toString('hex') === given,
  };
}
