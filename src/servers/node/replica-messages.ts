// What the main thread and a replica say to each other.
import type { SessionEvent } from '../session.js';
import type { Endpoints } from '../types/extra-connections.js';

export type ToReplica =
  | { readonly kind: 'follow'; readonly event: SessionEvent }
  | { readonly kind: 'open'; readonly id: number; readonly endpoints: Endpoints }
  | { readonly kind: 'close'; readonly id: number };

export type FromReplica =
  | { readonly kind: 'opened'; readonly id: number }
  /** The connection is over, or never came about. Either side may have ended it. */
  | { readonly kind: 'closed'; readonly id: number; readonly reason: string }
  /** An internal error, for the log. */
  | { readonly kind: 'failed'; readonly account: string };
