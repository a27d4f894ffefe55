// Opens the channel that the command line names. With a pipe or a socket, the server is the side that connects.
import type { Socket } from 'node:net';
import type { Channel } from '../../transport/channel.js';
import { Inbox } from '../../transport/inbox.js';
import { streamChannel } from '../../transport/stream-channel.js';
import type { Transport } from './flags.js';

export function openChannel(transport: Transport): Channel {
  switch (transport.kind) {
    case 'stdio':
      return streamChannel(process.stdin, process.stdout);
    case 'node-ipc':
      return ipcChannel();
    case 'pipe':
      return socketChannel({ path: transport.name }, transport.name);
    case 'socket':
      return socketChannel({ host: '127.0.0.1', port: transport.port, noDelay: true }, `port ${transport.port}`);
  }
}

function socketChannel(
  address: { path: string } | { host: string; port: number; noDelay: true },
  label: string,
): Channel {
  // Half open, so that replies still leave after the client has finished writing.
  const socket: Socket = process.getBuiltinModule('node:net').connect({ ...address, allowHalfOpen: true });
  const channel = streamChannel(socket, socket);
  return {
    ...channel,
    listen(receiver) {
      const refuse = (error: NodeJS.ErrnoException): void => receiver.end(`Cannot connect to ${label}: ${error.code}`);
      socket.once('error', refuse).once('connect', () => socket.off('error', refuse));
      channel.listen(receiver);
    },
  };
}

function ipcChannel(): Channel {
  const send = process.send?.bind(process);
  if (!send) throw new Error('--node-ipc needs a process that was started with an IPC channel, as `fork` does');
  let lastSent: Promise<unknown> = Promise.resolve();
  return {
    listen(receiver) {
      const inbox = new Inbox(receiver);
      process.on('message', (value) => inbox.add(value)).on('disconnect', () => inbox.end());
    },
    send(message) {
      if (!process.connected) return;
      let sent: (error: unknown) => void;
      lastSent = new Promise((resolve) => {
        sent = resolve;
      });
      send(message, undefined, undefined, sent!);
    },
    close: async () => void (await lastSent),
  };
}
