// Failures that carry one of the protocol's `awsErrorCode` values.
import { systemCodeOf } from '../../node/system-error.js';
import type { AwsErrorCodes } from '../../runtime/protocol/identity.js';

export type ErrorCode = keyof typeof AwsErrorCodes;

export class IdentityError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

/** Runs `work`. A failure that has no code yet gets `code`, and `summary` before its message. */
export async function failingAs<T>(code: ErrorCode, summary: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof IdentityError ? error : new IdentityError(code, `${summary}: ${messageOf(error)}`);
  }
}

export function messageOf(error: unknown): string {
  // A refused connection to a host with several addresses has a code and an empty message.
  return error instanceof Error ? error.message || (systemCodeOf(error) ?? error.name) : String(error);
}
