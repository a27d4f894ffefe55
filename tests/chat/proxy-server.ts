// A proxy on loopback that takes every tunnel to one port there, whatever its name. Without its password it answers
// 407, as RFC 9110, 11.7.1, has it.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { onTestFinished } from 'vitest';

export async function startProxy(endpoint: string) {
  const tunnels: string[] = [];
  const abandoned: string[] = [];
  const server = createServer().on('connect', ({ url, headers }, socket) => {
    tunnels.push(url);
    socket.on('error', () => {});
    // A tunnel to this name is never answered.
    if (url.startsWith('stalled.'))
      return void socket
        .resume()
        .on('end', () => socket.end())
        .on('close', () => abandoned.push(url));
    if (headers['proxy-authorization'] !== `Basic ${btoa('me:hunter2')}`)
      return void socket.end('HTTP/1.1 407 Proxy Authentication Required\r\ncontent-length: 0\r\n\r\n');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    const onward = connect(Number(new URL(endpoint).port), '127.0.0.1').on('error', () => {});
    socket.pipe(onward).pipe(socket);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return {
    tunnels,
    abandoned,
    url: `http://me:hunter2@127.0.0.1:${server.address().port}`,
    /** The endpoint under a name that only the proxy knows. */
    endpoint: endpoint.replace(/127\.0\.0\.1:\d+/, 'model.invalid'),
  };
}
