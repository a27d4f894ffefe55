// A real OpenID provider on loopback, behind an adapter that speaks AWS's JSON shapes.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import Provider from 'oidc-provider';

const DAY = 86_400;

export async function startProvider() {
  const [inner, outer] = [createServer(), createServer()];
  const [issuer, endpoint] = await Promise.all([listen(inner), listen(outer)]);
  /** Lifetimes in seconds, which tests may shorten. */
  const lifetimes = { token: 3600, code: 60, device: 600 };
  const provider = new Provider(issuer, configuration(lifetimes));
  const serveProvider = provider.callback();
  inner.on('request', (request, response) =>
    request.url.startsWith('/interaction/') ? interact(provider, request, response) : serveProvider(request, response),
  );

  const calls = [];
  /** Errors to answer the next calls to /token with. */
  const faults = [];
  outer.on('request', async (request, response) => {
    const url = new URL(request.url, endpoint);
    if (url.pathname === '/authorize') return response.writeHead(302, { location: loginPage(issuer, url) }).end();
    const input = await json(request);
    calls.push({ path: url.pathname, at: Date.now(), ...input });
    const fault = url.pathname === '/token' && faults.shift();
    const output = fault ? { error: fault } : await OPERATIONS[url.pathname](issuer, input);
    const headers = { 'content-type': 'application/json' };
    if (output.error) headers['x-amzn-errortype'] = `${recase(`_${output.error}`)}Exception`;
    response.writeHead(output.error ? 400 : 200, headers).end(JSON.stringify(output));
  });

  return {
    endpoint,
    lifetimes,
    calls,
    faults,
    refreshes: () => calls.filter((call) => call.grantType === 'refresh_token').length,
    accepts: async (accessToken) => Boolean(await provider.AccessToken.find(accessToken)),
    revoke: async (refreshToken) => (await provider.RefreshToken.find(refreshToken)).destroy(),
    stop() {
      for (const server of [inner, outer]) server.close().closeAllConnections();
    },
  };
}

/** Plays the user's browser: follows redirects and submits forms, on loopback only, until a page has none. */
export async function browse(address, { refuse = false, beforeCallback = async (_url) => {} } = {}) {
  const cookies = new Map();
  let url = new URL(address);
  let body: URLSearchParams | undefined;
  for (;;) {
    if (url.hostname !== '127.0.0.1') throw new Error(`${url} is not on loopback`);
    if (url.pathname === '/oauth/callback') await beforeCallback(url);
    if (refuse && url.pathname.startsWith('/interaction/')) url.search = 'refuse';
    const headers = { cookie: [...cookies].map((pair) => pair.join('=')).join('; ') };
    const response = await fetch(url, { method: body ? 'POST' : 'GET', body, headers, redirect: 'manual' });
    for (const cookie of response.headers.getSetCookie()) cookies.set(...cookie.split(';')[0].split('=', 2));
    const page = await response.text();
    const redirect = response.headers.get('location');
    const action = /<form[^>]* action="([^"]+)"/.exec(page)?.[1];
    if (!redirect && (!action || page.includes('deviceInputForm'))) return { status: response.status, page, url };
    const fields = [...page.matchAll(/type="hidden" name="(\w+)" value="([^"]*)"/g)].map((match) => match.slice(1));
    url = new URL(redirect ?? action, url);
    body = redirect ? undefined : new URLSearchParams(fields);
  }
}

const OPERATIONS = {
  async '/client/register'(issuer, input) {
    const client = await post(`${issuer}/reg`, {
      application_type: 'native',
      client_name: input.clientName,
      scope: input.scopes.join(' '),
      // They restrict the flows, as `RegisterClientRequest` in @aws-sdk/client-sso-oidc says.
      grant_types: input.grantTypes,
      redirect_uris: input.redirectUris,
      token_endpoint_auth_method: 'client_secret_post',
    });
    return { ...client, clientSecretExpiresAt: client.clientIdIssuedAt + 90 * DAY };
  },
  async '/device_authorization'(issuer, { clientId, clientSecret }) {
    const form = formOf({ clientId, clientSecret, scope: 'sso:account:access' });
    return { ...(await post(`${issuer}/device/auth`, form)), interval: 1 };
  },
  '/token': (issuer, input) => post(`${issuer}/token`, formOf(input)),
};

function configuration(lifetimes) {
  return {
    scopes: ['openid', 'offline_access', 'sso:account:access', 'codewhisperer:completions'],
    features: { registration: { enabled: true }, deviceFlow: { enabled: true }, devInteractions: { enabled: false } },
    cookies: { keys: ['for tests only'] },
    findAccount: (_context, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    pkce: { required: () => true },
    clockTolerance: 0,
    issueRefreshToken: () => true,
    rotateRefreshToken: true,
    expiresWithSession: () => false,
    ttl: {
      AccessToken: () => lifetimes.token,
      AuthorizationCode: () => lifetimes.code,
      DeviceCode: () => lifetimes.device,
      RefreshToken: DAY,
      Interaction: DAY,
      Session: DAY,
      Grant: DAY,
    },
  };
}

/** Logs the user in and consents, or refuses. */
async function interact(provider, request, response) {
  if (request.url.endsWith('?refuse'))
    return provider.interactionFinished(request, response, { error: 'access_denied' });
  const { params } = await provider.interactionDetails(request, response);
  const grant = new provider.Grant({ accountId: 'user', clientId: params.client_id });
  grant.addOIDCScope(params.scope);
  const result = { login: { accountId: 'user' }, consent: { grantId: await grant.save() } };
  return provider.interactionFinished(request, response, result);
}

function loginPage(issuer, { searchParams }) {
  searchParams.set('scope', searchParams.get('scopes').replaceAll(',', ' '));
  searchParams.delete('scopes');
  return `${issuer}/auth?${searchParams}`;
}

async function post(url, content) {
  const asJson = { body: JSON.stringify(content), headers: { 'content-type': 'application/json' } };
  const response = await fetch(url, {
    method: 'POST',
    ...(content instanceof URLSearchParams ? { body: content } : asJson),
  });
  const entries = Object.entries(await response.json());
  return Object.fromEntries(entries.map(([key, value]) => [key === 'error_description' ? key : recase(key), value]));
}

function formOf(input) {
  const snakeCase = (key) => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return new URLSearchParams(Object.entries(input).map(([key, value]) => [snakeCase(key), value]));
}

/** `client_id` becomes `clientId`. */
function recase(name) {
  return name.replace(/_(\w)/g, (_, letter) => letter.toUpperCase());
}

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}
