// The device code flow (RFC 8628): the user confirms a code in any browser while the service is polled.
import { IdentityError } from '../errors.js';
import { cancellation, pause, unlessAborted, withTimeLimit } from '../waiting.js';
import type { Token } from './cache.js';
import type { LoginContext } from './login-context.js';
import { type ClientCredentials, type DeviceAuthorization, isRefusal } from './service.js';

/** Both fixed by the RFC. */
const DEFAULT_INTERVAL_SECONDS = 5;
const SLOW_DOWN_SECONDS = 5;

export async function loginWithDeviceCode(context: LoginContext, client: ClientCredentials): Promise<Token> {
  const { service, editor } = context;
  const device = await service.authorizeDevice(client, context.signal);
  const milliseconds = Math.min(context.timeLimitMs, (device.expiresIn || Infinity) * 1000);
  return withTimeLimit(context.signal, { milliseconds, reason: expiry() }, async (signal) => {
    const message = `To log in, confirm the code ${device.userCode} at ${device.url}`;
    if (!(await unlessAborted(signal, editor.confirm(message, 'Open the browser')))) throw cancellation();
    // Not awaited: if no browser opens here, the user can still take the address to another device.
    void editor.openInBrowser(device.url);
    await editor.reportProgress({ state: 'InProgress', message });
    try {
      return await poll({ ...context, signal }, client, device);
    } finally {
      await editor.reportProgress({ state: 'Complete' });
    }
  });
}

async function poll(context: LoginContext, client: ClientCredentials, device: DeviceAuthorization): Promise<Token> {
  const grant = { grantType: 'urn:ietf:params:oauth:grant-type:device_code', deviceCode: device.deviceCode } as const;
  let seconds = Math.max(1, device.interval ?? DEFAULT_INTERVAL_SECONDS);
  for (;;) {
    try {
      return await context.service.createToken(client, grant, context.signal);
    } catch (error) {
      if (isRefusal(error, 'ExpiredTokenException')) throw expiry();
      if (isRefusal(error, 'SlowDownException')) seconds += SLOW_DOWN_SECONDS;
      else if (!isRefusal(error, 'AuthorizationPendingException')) throw error;
    }
    await pause(seconds * 1000, context.signal);
  }
}

function expiry(): IdentityError {
  return new IdentityError('E_TIMEOUT', 'The code expired before it was confirmed.');
}
