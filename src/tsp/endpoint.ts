// A local endpoint for an extra connection. In TSP the client listens and the server connects.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { TypeServerError } from './channel.js';

export interface Endpoint {
  /** A Unix socket in a folder that only this user can enter, or a Windows named pipe. */
  readonly path: string;
  /** The first socket to connect. */
  accept(timeout: number): Promise<Socket>;
  /** Stops listening, and hangs up. */
  close(): void;
}

export async function listen(): Promise<Endpoint> {
  const folder = process.platform === 'win32' ? undefined : mkdtempSync(join(tmpdir(), 'tsp-'));
  const path = folder ? join(folder, 'socket') : `\\\\.\\pipe\\tsp-${randomUUID()}`;
  let accepted: Socket | undefined;
  const listener = createServer((socket) => {
    // A socket that fails also closes, and its user listens for that.
    socket.on('error', () => {});
    if (accepted) socket.destroy();
    else accepted = socket;
  });
  const close = (): void => {
    accepted?.destroy();
    listener.close();
    if (folder) rmSync(folder, { recursive: true, force: true });
  };
  await once(listener.listen(path), 'listening').catch((error: Error) => {
    close();
    throw new TypeServerError(`cannot listen for an extra connection: ${error.message}`);
  });

  async function accept(timeout: number): Promise<Socket> {
    if (!accepted) await once(listener, 'connection', { signal: AbortSignal.timeout(timeout) }).catch(() => {});
    if (!accepted) throw new TypeServerError('the server accepted an extra connection but never connected');
    return accepted;
  }
  return { path, accept, close };
}
