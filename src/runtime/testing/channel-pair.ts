// Two channels joined in memory. Messages pass through JSON and arrive on a later turn, as on a real wire.
import type { Channel } from '../transport/channel.js';
import { Inbox } from '../transport/inbox.js';

/** Both ends must listen before the next turn of the event loop. */
export function channelPair(): [Channel, Channel] {
  const inboxes: (Inbox | undefined)[] = [];
  const end = (own: number, other: number): Channel => ({
    listen(receiver) {
      inboxes[own] = new Inbox(receiver);
    },
    send(message) {
      const copy: unknown = JSON.parse(JSON.stringify(message));
      queueMicrotask(() => inboxes[other]?.add(copy));
    },
    close: async () => queueMicrotask(() => inboxes[other]?.end()),
  });
  return [end(0, 1), end(1, 0)];
}
