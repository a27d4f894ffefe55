// `typewell playground`: serves the playground's static files on loopback.
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { nodeHost } from '../node/host.js';
import { ExitStatus, UsageError } from './exit.js';

const LOOPBACK = '127.0.0.1';
/** A browser keeps the playground's text for each port, so the same one is tried every time. */
const USUAL_PORT = 8973;

const MEDIA_TYPES = new Map([
  ['.html', 'text/html; charset=utf-8'],
  ['.js', 'text/javascript; charset=utf-8'],
  ['.css', 'text/css; charset=utf-8'],
  ['.txt', 'text/plain; charset=utf-8'],
  ['.svg', 'image/svg+xml'],
  ['.woff2', 'font/woff2'],
  ['.bin', 'application/octet-stream'],
]);

/** The page has a policy of its own, but a worker's can come only from a header. */
const policy = (connect: string): string => `script-src 'self'; connect-src '${connect}'; frame-ancestors 'none'`;
const HEADERS = {
  'content-security-policy': policy('none'),
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-cache',
};
/** Only the page fetches anything: packages, from beside itself. */
const PAGE_HEADERS = { ...HEADERS, 'content-security-policy': policy('self') };

type Site = ReadonlyMap<string, { readonly type: string; readonly body: Buffer }>;

/** Returns once it is listening, and serves until the process is ended. */
export async function playground(flags: { port?: string }): Promise<number> {
  const port = flags.port === undefined ? undefined : portNumber(flags.port);
  const site = readSite(join(nodeHost().typeshed, '../playground'));
  const server = createServer((request, response) => respond(site, request, response));
  if (port === undefined) await listen(server, USUAL_PORT).catch(() => listen(server, 0));
  else await listen(server, port);
  const address = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
  process.stdout.write(`The playground is at ${address}\nPress Ctrl-C to stop.\n`);
  return ExitStatus.success;
}

function portNumber(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new UsageError(`--port takes a number from 0 to 65535, not "${text}"`);
}

/** All is read beforehand, so no part of a request ever reaches the file system. */
function readSite(folder: string): Site {
  if (!existsSync(join(folder, 'index.html')))
    throw new UsageError(`the playground is missing from ${folder}; run \`npm run build\`, or install Typewell again`);
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return new Map(
    names.flatMap((name) => {
      const type = MEDIA_TYPES.get(extname(name));
      return type ? [[`/${name.replaceAll('\\', '/')}`, { type, body: readFileSync(join(folder, name)) }]] : [];
    }),
  );
}

async function listen(server: Server, port: number): Promise<void> {
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const reason = code === 'EADDRINUSE' ? 'it is in use' : message;
    throw new UsageError(`cannot listen on port ${port}: ${reason}; choose another with --port`);
  }
}

function respond(site: Site, { method, url = '/' }: IncomingMessage, response: ServerResponse): void {
  const path = url.split('?', 1)[0]!;
  const file = site.get(path === '/' ? '/index.html' : path);
  const headers = file?.type.startsWith('text/html') ? PAGE_HEADERS : HEADERS;
  const plain = { ...HEADERS, 'content-type': 'text/plain' };
  if (method !== 'GET' && method !== 'HEAD') response.writeHead(405, { ...plain, allow: 'GET, HEAD' }).end();
  else if (!file) response.writeHead(404, plain).end('Not found\n');
  else
    response
      .writeHead(200, { ...headers, 'content-type': file.type, 'content-length': file.body.length })
      .end(file.body);
}
