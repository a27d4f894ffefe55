// The host that runs servers in a Web Worker. Messages are JSON-RPC objects, passed by `postMessage` without headers.
import type { Channel } from '../transport/channel.js';
import { MemoryFileSystem } from './browser/memory-files.js';
import { type MemoryHostProps, startMemoryHost } from './browser/memory-host.js';

export type { MemoryHostProps as WebWorkerProps };
export { MemoryFileSystem };

/** A worker's global scope, or a `MessagePort`. */
export interface MessageEndpoint {
  postMessage(message: unknown): void;
  addEventListener(type: 'message', listener: (event: object) => void): void;
  start?(): void;
  close?(): void;
}

/** Closes the endpoint, and so ends a dedicated worker, after `exit`. */
export function webworker(props: MemoryHostProps, endpoint = globalThis as unknown as MessageEndpoint): void {
  startMemoryHost(props, { channel: endpointChannel(endpoint), exit: () => endpoint.close?.() });
}

function endpointChannel(endpoint: MessageEndpoint): Channel {
  return {
    listen(receiver) {
      endpoint.addEventListener('message', (event) => receiver.receive([(event as { data: unknown }).data]));
      endpoint.start?.();
    },
    // Through JSON, so that a page gets what a process would send: `toJSON` applied, functions and `undefined` gone.
    send: (message) => endpoint.postMessage(JSON.parse(JSON.stringify(message))),
    close: async () => {},
  };
}
