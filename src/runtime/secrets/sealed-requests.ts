// The requests whose params or results are encrypted once the client has set a key. Servers see them in clear.
import type { GetIamCredentialResult, GetSsoTokenResult } from '../protocol/identity.js';
import { isRecord } from '../transport/channel.js';
import { ErrorCode, isResponseError, messageOf, ResponseError } from '../transport/errors.js';
import type { Cipher } from './cipher.js';
import type { Secrets } from './secrets.js';

/** Wraps `serve`, which takes the clear params and gives the clear result. */
type Seal = (params: unknown, serve: (params: unknown) => unknown) => Promise<unknown>;

export function sealedRequests(cipher: Cipher | undefined, secrets: Secrets): Map<string, Seal> {
  const seals = new Map<string, Seal>();
  seals.set(
    'aws/identity/getSsoToken',
    sealResult((result: GetSsoTokenResult) => sealSsoToken(result, cipher, secrets)),
  );
  seals.set(
    'aws/identity/getIamCredential',
    sealResult((result: GetIamCredentialResult) => sealIamCredential(result, cipher, secrets)),
  );
  if (!cipher) return seals;
  for (const name of ['sendChatPrompt', 'sendInlineChatPrompt', 'sendChatQuickAction'])
    seals.set(`aws/chat/${name}`, sealChat(cipher));
  return seals;
}

function sealResult<Result>(seal: (result: Result) => Promise<unknown>): Seal {
  return async (params, serve) => {
    const result = await serve(params);
    return result == null || isResponseError(result) ? result : seal(result as Result);
  };
}

function sealChat(cipher: Cipher): Seal {
  const serveSealed = sealResult((result) => cipher.encrypt(result));
  return async (params, serve) => {
    const { message, partialResultToken } = isRecord(params) ? params : ({} as Record<string, unknown>);
    const clear = await cipher.decrypt(message).catch((error) => {
      throw new ResponseError(ErrorCode.ServerCancelled, `The request could not be decrypted: ${messageOf(error)}`);
    });
    return serveSealed(partialResultToken === undefined ? clear : { ...clear, partialResultToken }, serve);
  };
}

async function sealSsoToken(result: GetSsoTokenResult, cipher: Cipher | undefined, secrets: Secrets): Promise<unknown> {
  const { ssoToken, updateCredentialsParams } = result;
  secrets.remember(ssoToken?.accessToken);
  if (!cipher) return result;
  return {
    ...result,
    ssoToken: ssoToken && { ...ssoToken, accessToken: await cipher.encrypt(ssoToken.accessToken) },
    updateCredentialsParams: await sealUpdate(updateCredentialsParams, cipher),
  };
}

async function sealIamCredential(
  result: GetIamCredentialResult,
  cipher: Cipher | undefined,
  secrets: Secrets,
): Promise<unknown> {
  const { credential, updateCredentialsParams } = result;
  secrets.rememberCredentials(credential?.credentials);
  if (!cipher) return result;
  const { accessKeyId, secretAccessKey, sessionToken } = credential.credentials;
  const credentials = {
    accessKeyId: await cipher.encrypt(accessKeyId),
    secretAccessKey: await cipher.encrypt(secretAccessKey),
    sessionToken: sessionToken && (await cipher.encrypt(sessionToken)),
  };
  return {
    ...result,
    credential: { ...credential, credentials },
    updateCredentialsParams: await sealUpdate(updateCredentialsParams, cipher),
  };
}

/** The client can forward the outcome, as it is, in a credentials update. */
async function sealUpdate(update: GetSsoTokenResult['updateCredentialsParams'], cipher: Cipher): Promise<unknown> {
  if (!update || update.encrypted) return update;
  return { ...update, data: await cipher.encrypt({ data: update.data }), encrypted: true };
}
