// An interactive login: register this client if need be, then run one of the two flows.
import type { AuthorizationFlowKind } from '../../../runtime/protocol/identity.js';
import { isRefusal } from '../aws-client.js';
import { failingAs } from '../errors.js';
import { type CacheFile, timeUntil } from '../files/cache-file.js';
import type { Registration, Token } from './cache.js';
import { loginWithDeviceCode } from './device-code.js';
import type { LoginContext } from './login-context.js';
import { loginWithPkce } from './pkce.js';
import { DEVICE_GRANT } from './service.js';

export async function login(
  context: LoginContext,
  flow: AuthorizationFlowKind,
  registrations: CacheFile<Registration>,
): Promise<Token> {
  const { name, region, startUrl } = context.session;
  const registration = await registrationFor(context, flow, registrations);
  return failingAs('E_CANNOT_CREATE_SSO_TOKEN', `Cannot log in to "${name}"`, async () => {
    try {
      const token = await (flow === 'DeviceCode' ? loginWithDeviceCode : loginWithPkce)(context, registration);
      const { clientId, clientSecret, expiresAt } = registration;
      return { ...token, clientId, clientSecret, registrationExpiresAt: expiresAt, region, startUrl };
    } catch (error) {
      // Otherwise a registration that the service has dropped would spoil every login until it expires.
      if (isRefusal(error, 'InvalidClientException', 'UnauthorizedClientException')) {
        await registrations.locked(() => registrations.remove());
      }
      throw error;
    }
  });
}

async function registrationFor(
  context: LoginContext,
  flow: AuthorizationFlowKind,
  file: CacheFile<Registration>,
): Promise<Registration> {
  const { service, session, clientName, signal, timeLimitMs } = context;
  const cached = await file.read();
  // The file's name leaves the scopes out, yet a registration is good only for those it was made with.
  const sameScopes = Array.isArray(cached?.scopes) && cached.scopes.toSorted().join() === session.scopes.join();
  const allowsFlow = flow === 'Pkce' || (Array.isArray(cached?.grantTypes) && cached.grantTypes.includes(DEVICE_GRANT));
  if (cached && sameScopes && allowsFlow && timeUntil(cached.expiresAt) > timeLimitMs) return cached;
  const registration = await failingAs('E_CANNOT_REGISTER_CLIENT', `Cannot register for ${session.startUrl}`, () =>
    service.register(clientName, signal),
  );
  await file.locked(() => file.write(registration));
  return registration;
}
