// The authorization code flow with PKCE (RFC 7636): the browser brings a code back to a loopback port.
import { createHash, randomBytes } from 'node:crypto';
import { IdentityError } from '../errors.js';
import { unlessAborted, withTimeLimit } from '../waiting.js';
import type { Token } from './cache.js';
import { listenForCallback } from './callback.js';
import type { LoginContext } from './login-context.js';
import type { ClientCredentials } from './service.js';

export async function loginWithPkce(context: LoginContext, client: ClientCredentials): Promise<Token> {
  const { service, session, signal } = context;
  const state = randomBytes(32).toString('base64url');
  const codeVerifier = randomBytes(32).toString('base64url');
  const callback = await listenForCallback();
  const { redirectUri } = callback;
  try {
    const url = await service.authorizeUrl({
      response_type: 'code',
      client_id: client.clientId,
      scopes: session.scopes.join(','),
      redirect_uri: redirectUri,
      state,
      code_challenge: createHash('sha256').update(codeVerifier).digest('base64url'),
      code_challenge_method: 'S256',
    });
    const code = codeIn(await visit(context, url, callback.query), state);
    const grant = { grantType: 'authorization_code', code, redirectUri, codeVerifier } as const;
    const token = await service.createToken(client, grant, signal);
    callback.finish('approved');
    return token;
  } catch (error) {
    callback.finish('failed');
    throw error;
  }
}

function visit(context: LoginContext, url: string, query: Promise<URLSearchParams>): Promise<URLSearchParams> {
  const reason = new IdentityError('E_TIMEOUT', 'The login was not finished in the browser in time.');
  return withTimeLimit(context.signal, { milliseconds: context.timeLimitMs, reason }, (signal) => {
    const opened = context.editor.openInBrowser(url).then((success) => {
      if (!success) throw new Error('the editor could not open a browser; try the DeviceCode flow');
      return query;
    });
    // The browser may be back before the editor has answered.
    return unlessAborted(signal, Promise.race([query, opened]));
  });
}

function codeIn(query: URLSearchParams, state: string): string {
  if (query.get('state') !== state) throw new Error('the browser came back with the state of another login');
  const code = query.get('code');
  if (code && !query.has('error')) return code;
  const reason = query.get('error_description') || query.get('error') || 'no code';
  throw new Error(`the login was refused with ${JSON.stringify(reason)}`);
}
