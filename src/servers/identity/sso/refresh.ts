// Exchanging a refresh token for a new token.

import { isRefusal } from '../aws-client.js';
import { failingAs, IdentityError, messageOf } from '../errors.js';
import { timeUntil } from '../files/cache-file.js';
import type { Token } from './cache.js';
import type { SsoService } from './service.js';

/** The refusals that trying again cannot mend. */
const REJECTIONS = [
  'AccessDeniedException',
  'ExpiredTokenException',
  'InvalidClientException',
  'InvalidGrantException',
  'UnauthorizedClientException',
];

export function refresh(service: SsoService, token: Token, signal: AbortSignal): Promise<Token> {
  return failingAs('E_CANNOT_REFRESH_SSO_TOKEN', 'Cannot refresh the SSO token', async () => {
    const { clientId, clientSecret, refreshToken, registrationExpiresAt } = token;
    if (!clientId || !clientSecret || !refreshToken) throw needsLogin('it came without the means to refresh it');
    if (registrationExpiresAt && timeUntil(registrationExpiresAt) <= 0) throw needsLogin('its client has expired');
    try {
      const grant = { grantType: 'refresh_token', refreshToken } as const;
      // What the answer leaves out stays: an unchanged refresh token, and fields that other tools wrote.
      return { ...token, ...(await service.createToken({ clientId, clientSecret }, grant, signal)) };
    } catch (error) {
      throw isRefusal(error, ...REJECTIONS) ? needsLogin(`the service answered ${messageOf(error)}`) : error;
    }
  });
}

function needsLogin(reason: string): IdentityError {
  return new IdentityError('E_SSO_TOKEN_EXPIRED', `Only a login can renew the SSO token: ${reason}.`);
}
