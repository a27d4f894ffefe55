// AWS's access portal and STS on loopback. They refuse what `GetRoleCredentialsCommand` in @aws-sdk/client-sso, and
// `AssumeRoleRequest` and `AssumeRoleWithWebIdentityRequest` in @aws-sdk/client-sts, say that the services refuse.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { signatureOf } from './signature.js';

export const USER = { accessKeyId: 'AKIAUSEREXAMPLE', secretAccessKey: 'secret-of-the-user' };
export const USER_KEYS = `aws_access_key_id = ${USER.accessKeyId}\naws_secret_access_key = ${USER.secretAccessKey}\n`;
export const ACCOUNT = '111122223333';
export const SSO_ROLE = `sso_account_id = ${ACCOUNT}\nsso_role_name = Developer\n`;
export const MFA_SERIAL = `arn:aws:iam::${ACCOUNT}:mfa/user`;
export const WEB_TOKEN = 'token-of-the-cluster';
export const arnOf = (role) => `arn:aws:iam::${ACCOUNT}:role/${role}`;

/** The trust policy of each role. */
const TRUSTS = {
  [arnOf('Plain')]: () => true,
  [arnOf('Guarded')]: (input) => input.SerialNumber === MFA_SERIAL,
  [arnOf('Partner')]: (input) => input.ExternalId === 'agreed-id',
};

export async function startAws(acceptsToken: (token: string) => unknown) {
  const keys = new Map([[USER.accessKeyId, { ...USER }]]);
  let codesShown = 0;
  const validCodes = new Set<string>();
  const aws = {
    /** The input of each call, with its `Action`, and for a signed one its `region` and the key that it is `signedBy`. */
    calls: [],
    lifetimeSeconds: 3600,
    isDown: false,
    /** Awaited before each answer. */
    pause: (): unknown => undefined,
    /** The next code on the user's device. It is good for one use. */
    mfaCode() {
      const code = String(731_900 + ++codesShown);
      validCodes.add(code);
      return code;
    },
    revoke: (accessKeyId) => keys.delete(accessKeyId),
    /** What a service answers to a request that is not well signed for it, as `[type, message]`. */
    faultInSignature(request, service) {
      const signature = signatureOf(request);
      const known = keys.get(signature.accessKeyId);
      if (!known || known.sessionToken !== request.headers['x-amz-security-token'])
        return ['InvalidClientTokenId', 'The security token included in the request is invalid.'];
      if (signature.service !== service || !signature.isBy(known.secretAccessKey))
        return [
          'SignatureDoesNotMatch',
          `The Canonical String for this request should have been '${signature.canonical}'`,
        ];
      return known.expiration < Date.now() ? ['ExpiredToken', 'The security token is expired'] : undefined;
    },
    issue() {
      const serial = ++issued;
      const [accessKeyId, expiration] = [`ASIAISSUED${serial}`, Date.now() + aws.lifetimeSeconds * 1000];
      const secrets = { secretAccessKey: `issued-secret-${serial}`, sessionToken: `issued-session-${serial}` };
      keys.set(accessKeyId, { accessKeyId, ...secrets, expiration });
      return { ...keys.get(accessKeyId) };
    },
  };
  let issued = 0;

  async function portal({ url, headers }) {
    const input = Object.fromEntries(new URLSearchParams(url.split('?')[1]));
    const token = headers['x-amz-sso_bearer_token'] ?? '';
    aws.calls.push({ Action: 'GetRoleCredentials', ...input, token });
    const refusal = (status, type, message) => [status, JSON.stringify({ message }), { 'x-amzn-errortype': type }];
    if (!(await acceptsToken(token))) return refusal(401, 'UnauthorizedException', `Session token ${token} is invalid`);
    if (input.account_id !== ACCOUNT || input.role_name !== 'Developer')
      return refusal(403, 'ForbiddenException', 'No access');
    return [200, JSON.stringify({ roleCredentials: aws.issue() })];
  }

  function sts(request) {
    const input = Object.fromEntries(new URLSearchParams(request.text));
    const { accessKeyId: signedBy, region } = signatureOf(request);
    aws.calls.push({ ...input, signedBy, region });
    const fault = faultAtSts(request, input, signedBy);
    if (fault) {
      const [code, message] = fault;
      const error = `<Error><Type>Sender</Type><Code>${code}</Code><Message>${message}</Message></Error>`;
      return [/^(Validation|InvalidIdentity)/.test(code) ? 400 : 403, `<ErrorResponse>${error}</ErrorResponse>`];
    }
    const { accessKeyId, secretAccessKey, sessionToken, expiration } = aws.issue();
    const credentials = `<Credentials><AccessKeyId>${accessKeyId}</AccessKeyId><SecretAccessKey>${secretAccessKey}</SecretAccessKey>
      <SessionToken>${sessionToken}</SessionToken><Expiration>${new Date(expiration).toISOString()}</Expiration></Credentials>`;
    const { Action } = input;
    return [200, `<${Action}Response><${Action}Result>${credentials}</${Action}Result></${Action}Response>`];
  }

  function faultAtSts(request, input, signedBy) {
    const seconds = Number(input.DurationSeconds ?? 3600);
    if (!/^[\w+=,.@-]{2,64}$/.test(input.RoleSessionName ?? '')) return ['ValidationError', 'A bad roleSessionName'];
    if (!(seconds >= 900 && seconds <= 43_200)) return ['ValidationError', 'A bad durationSeconds'];
    if (input.Action === 'AssumeRoleWithWebIdentity')
      return input.WebIdentityToken === WEB_TOKEN
        ? undefined
        : ['InvalidIdentityToken', `Bad: ${input.WebIdentityToken}`];
    const badSignature = aws.faultInSignature(request, 'sts');
    if (badSignature) return badSignature;
    if (seconds > 3600 && signedBy !== USER.accessKeyId)
      return ['ValidationError', 'The requested DurationSeconds exceeds the 1 hour session limit for role chaining.'];
    if (input.SerialNumber && !validCodes.delete(input.TokenCode))
      return [
        'AccessDenied',
        `MultiFactorAuthentication failed with invalid MFA one time pass code ${input.TokenCode}.`,
      ];
    return TRUSTS[input.RoleArn]?.(input)
      ? undefined
      : ['AccessDenied', 'User is not authorized to perform: sts:AssumeRole'];
  }

  const server = createServer(async (incoming, response) => {
    const { method, url, headers } = incoming;
    const request = { method, url, headers, text: await readText(incoming) };
    if (aws.isDown) return response.writeHead(503).end();
    const [status, body, more] = await (url.startsWith('/federation/credentials?') ? portal : sts)(request);
    await aws.pause();
    response.writeHead(status, more).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const endpoint = `http://127.0.0.1:${server.address().port}`;
  return Object.assign(aws, {
    variables: { AWS_ENDPOINT_URL_SSO: endpoint, AWS_ENDPOINT_URL_STS: endpoint },
    stop: () => void server.close().closeAllConnections(),
  });
}
