// An interactive login: register this client if need be, then run one of the two flows.
import type { AuthorizationFlowKind } from '../../../runtime/protocol/identity.js';
import { failingAs } from '../errors.js';
import { type CacheFile, type Registration, type Token, timeUntil } from './cache.js';
import { loginWithDeviceCode } from './device-code.js';
import type { LoginContext } from './login-context.js';
import { loginWithPkce } from './pkce.js';
import { isRefusal } from './service.js';

export async function login(
  context: LoginContext,
  flow: AuthorizationFlowKind,
  registrations: CacheFile<Registration>,
): Promise<Token> {
  const { name, region, startUrl } = context.session;
  const registration = await registrationFor(context, registrations);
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

async function registrationFor(context: LoginContext, file: CacheFile<Registration>): Promise<Registration> {
  const { service, session, clientName, signal, timeLimitMs } = context;
  const cached = await file.read();
  // The file's name leaves the scopes out, yet a registration is good only for those it was made with.
  const sameScopes = Array.isArray(cached?.scopes) && cached.scopes.toSorted().join() === session.scopes.join();
  if (cached && sameScopes && timeUntil(cached.expiresAt) > timeLimitMs) return cached;
  const registration = await failingAs('E_CANNOT_REGISTER_CLIENT', `Cannot register for ${session.startUrl}`, () =>
    service.register(clientName, signal),
  );
  await file.locked(() => file.write(registration));
  return registration;
}
