// The device code flow (RFC 8628): the user confirms a code in any browser while the service is polled.
import { isRefusal, Outage } from '../aws-client.js';
import { IdentityError } from '../errors.js';
import { cancellation, pause, unlessAborted, withTimeLimit } from '../waiting.js';
import type { Token } from './cache.js';
import type { LoginContext } from './login-context.js';
import { type ClientCredentials, DEVICE_GRANT, type DeviceAuthorization } from './service.js';

/** Both fixed by the RFC. */
const DEFAULT_INTERVAL_SECONDS = 5;
const SLOW_DOWN_SECONDS = 5;
/** The wait doubles through an outage, up to this. */
const LONGEST_BACK_OFF_SECONDS = 30;

export async function loginWithDeviceCode(context: LoginContext, client: ClientCredentials): Promise<Token> {
  const { service, editor } = context;
  const device = await service.authorizeDevice(client, context.signal);
  const milliseconds = Math.min(context.timeLimitMs, (device.expiresIn || Infinity) * 1000);
  const polling: Polling = { client, device, outage: undefined };
  const reason = expiry();
  try {
    return await withTimeLimit(context.signal, { milliseconds, reason }, async (signal) => {
      const message = `To log in, confirm the code ${device.userCode} at ${device.url}`;
      if (!(await unlessAborted(signal, editor.confirm(message, 'Open the browser')))) throw cancellation();
      // Not awaited: if no browser opens here, the user can still take the address to another device.
      void editor.openInBrowser(device.url);
      await editor.reportProgress({ state: 'InProgress', message });
      try {
        return await poll({ ...context, signal }, polling);
      } finally {
        await editor.reportProgress({ state: 'Complete' });
      }
    });
  } catch (error) {
    if (error !== reason || !polling.outage) throw error;
    throw new IdentityError(
      'E_TIMEOUT',
      `The code expired while the service was out of reach: ${polling.outage.message}`,
    );
  }
}

interface Polling {
  client: ClientCredentials;
  device: DeviceAuthorization;
  /** Why the last poll got no answer. */
  outage: Outage | undefined;
}

async function poll({ service, signal }: LoginContext, polling: Polling): Promise<Token> {
  const { client, device } = polling;
  let interval = Math.max(1, device.interval ?? DEFAULT_INTERVAL_SECONDS);
  let wait = interval;
  for (;;) {
    try {
      return await service.createToken(client, { grantType: DEVICE_GRANT, deviceCode: device.deviceCode }, signal);
    } catch (error) {
      if (isRefusal(error, 'ExpiredTokenException')) throw expiry();
      if (isRefusal(error, 'SlowDownException')) interval += SLOW_DOWN_SECONDS;
      else if (!(error instanceof Outage || isRefusal(error, 'AuthorizationPendingException'))) throw error;
      polling.outage = error instanceof Outage ? error : undefined;
    }
    wait = polling.outage ? Math.max(interval, Math.min(wait * 2, LONGEST_BACK_OFF_SECONDS)) : interval;
    await pause(wait * 1000, signal);
  }
}

function expiry(): IdentityError {
  return new IdentityError('E_TIMEOUT', 'The code expired before it was confirmed.');
}
