// New credentials from each kind of source.
import { isRefusal, Refusal, type ServiceSettings } from '../aws-client.js';
import type { Editor } from '../client.js';
import { type ErrorCode, IdentityError, messageOf } from '../errors.js';
import { ACCOUNT_ACCESS } from '../sso/session.js';
import type { Tokens } from '../sso/tokens.js';
import { withTimeLimit } from '../waiting.js';
import { askForMfaCode } from './mfa.js';
import { getRoleCredentials } from './portal.js';
import { runProcess } from './process.js';
import type { AssumedRole, IssuedSource, Keys, Source, SsoRole } from './source.js';
import { assumeRole, assumeRoleWithWebIdentity } from './sts.js';

export interface Issuer {
  service: ServiceSettings;
  tokens: Tokens;
  editor: Editor;
  /** How long the user may take over a login, an MFA code or a process. */
  loginMs: number;
}

export interface Order {
  /** Whether the user may be asked to log in, or for an MFA code. */
  mayAsk: boolean;
  signal: AbortSignal;
  /** The credentials with which to assume a role. */
  keysOf(source: Source): Promise<Keys>;
}

export async function issue(issuer: Issuer, source: IssuedSource, order: Order): Promise<Keys> {
  try {
    return await issueByKind(issuer, source, order);
  } catch (error) {
    if (error instanceof IdentityError) throw error;
    throw new IdentityError(codeOf(error), `Cannot get credentials for "${source.profile}": ${messageOf(error)}`);
  }
}

function issueByKind(issuer: Issuer, source: IssuedSource, order: Order): Promise<Keys> {
  switch (source.kind) {
    case 'ssoRole':
      return fromPortal(issuer, source, order);
    case 'assumedRole':
      return fromSts(issuer, source, order);
    case 'webIdentityRole':
      return assumeRoleWithWebIdentity(issuer.service, source, order.signal);
    case 'process':
      return inTime(issuer, order, `The credential_process of "${source.profile}" did not end`, (signal) =>
        runProcess(issuer.service.environment, source, signal),
      );
  }
}

async function fromPortal({ service, tokens }: Issuer, role: SsoRole, { mayAsk, signal }: Order): Promise<Keys> {
  const { session } = role;
  // The user asked for no login, so it is the flow that asks before it opens a browser, and that works over SSH.
  const options = { loginOnInvalidToken: mayAsk, authorizationFlow: 'DeviceCode' } as const;
  const { accessToken } = await tokens.get({ session, holder: 'server' }, options, signal);
  try {
    return await getRoleCredentials(service, role, accessToken, signal);
  } catch (error) {
    if (!isRefusal(error, 'UnauthorizedException')) throw error;
    if (!session.scopes.includes(ACCOUNT_ACCESS)) {
      const message = `The SSO session "${session.name}" needs ${ACCOUNT_ACCESS} among its sso_registration_scopes.`;
      throw new IdentityError('E_INVALID_SSO_SESSION', message);
    }
  }
  // A session can be ended at AWS before its token expires.
  const renewed = await tokens.get({ session, holder: 'server', rejected: accessToken }, options, signal);
  return getRoleCredentials(service, role, renewed.accessToken, signal);
}

async function fromSts(issuer: Issuer, role: AssumedRole, order: Order): Promise<Keys> {
  const { profile, mfaSerial } = role;
  if (mfaSerial && !order.mayAsk) throw new IdentityError('E_MFA_REQUIRED', `Profile "${profile}" needs an MFA code.`);
  // A code lasts for 30 seconds, so it is asked for last.
  const keys = await order.keysOf(role.source);
  const mfa = mfaSerial
    ? await inTime(issuer, order, 'The MFA code was not given', (signal) =>
        askForMfaCode(issuer.editor, profile, mfaSerial, signal),
      )
    : undefined;
  return assumeRole(issuer.service, role, { keys, mfa }, order.signal);
}

function inTime<T>(issuer: Issuer, order: Order, what: string, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const reason = new IdentityError('E_TIMEOUT', `${what} in time.`);
  return withTimeLimit(order.signal, { milliseconds: issuer.loginMs, reason }, work);
}

function codeOf(error: unknown): ErrorCode {
  if (error instanceof Refusal && error.message.includes('MultiFactorAuthentication')) return 'E_MFA_REQUIRED';
  if (isRefusal(error, 'AccessDenied', 'ForbiddenException')) return 'E_PERMISSION_DENIED';
  return 'E_CANNOT_CREATE_STS_CREDENTIAL';
}
