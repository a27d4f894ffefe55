// How long things may take, and when a token or a role's credentials are renewed.
import { timeUntil } from './files/cache-file.js';

export interface RefreshTiming {
  /** How long before its expiry a token is refreshed, or credentials are. */
  refreshAheadMs: number;
  /** The least time between attempts while the old ones are still valid. */
  refreshRetryMs: number;
  /** The most that a timer is put off at random, so that several editors do not refresh together. */
  refreshJitterMs: number;
}

export interface IdentityTiming extends RefreshTiming {
  /** How long the user may take over a login or an MFA code. */
  loginMs: number;
  /** How long a call to a service may take, with its retries. */
  serviceMs: number;
}

export const DEFAULT_TIMING: IdentityTiming = {
  loginMs: 10 * 60_000,
  serviceMs: 15_000,
  refreshAheadMs: 5 * 60_000,
  refreshRetryMs: 30_000,
  refreshJitterMs: 10_000,
};

/** Timers stand still while a machine sleeps, and other tools change the cache; so no wait is longer than this. */
const LONGEST_WAIT_MS = 60_000;

/** Milliseconds until the next attempt to renew. */
export function timeUntilDue(timing: RefreshTiming, expiresAt: string, lastAttempt = 0): number {
  const left = timeUntil(expiresAt);
  const untilRetry = lastAttempt + timing.refreshRetryMs - Date.now();
  return Math.min(left, Math.max(left - timing.refreshAheadMs, untilRetry));
}

/** The delay of the timer that watches over what a client holds. */
export function timeUntilNextLook(timing: RefreshTiming, expiresAt: string, untilDue: number): number {
  const jitter = Math.random() * timing.refreshJitterMs;
  return Math.max(0, Math.min(untilDue + jitter, timeUntil(expiresAt), LONGEST_WAIT_MS));
}
