// Asking the user, through the client, for the code of an MFA device.
import type { Editor } from '../client.js';
import { IdentityError } from '../errors.js';
import { cancellation, unlessAborted } from '../waiting.js';

export interface MfaCode {
  serial: string;
  code: string;
}

export async function askForMfaCode(
  editor: Editor,
  profileName: string,
  mfaSerial: string,
  signal: AbortSignal,
): Promise<MfaCode> {
  const needs = (what: string): IdentityError =>
    new IdentityError('E_MFA_REQUIRED', `Profile "${profileName}" needs ${what}.`);
  // The client's error is not quoted, since it may repeat what was typed.
  const asked = editor
    .askForMfaCode({ profileName, mfaSerial })
    .catch(() => Promise.reject(needs('an MFA code, and the editor did not answer aws/identity/getMfaCode')));
  const answer = await unlessAborted(signal, asked);
  // Authenticator apps show `123 456`.
  const code = String(answer?.code ?? '').replace(/\s/g, '');
  if (!code) throw cancellation();
  if (!/^\d{6}$/.test(code)) throw needs('an MFA code of six digits');
  return { serial: answer?.mfaSerial || mfaSerial, code };
}
