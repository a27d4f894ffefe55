// The loopback server that the browser returns to, and the page that it shows.
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { CALLBACK_PATH } from './service.js';

export interface Callback {
  redirectUri: string;
  /** What the first visit with a code or an error brought. */
  query: Promise<URLSearchParams>;
  /** Answers the browser, which waits so that its page tells the real outcome, and stops listening. */
  finish(outcome: keyof typeof PAGES): void;
}

/** Fixed text: nothing that a request carries is written into a page. */
const PAGES = {
  approved: { status: 200, title: 'You are logged in', advice: 'You can close this page and return to your editor.' },
  failed: { status: 400, title: 'The login failed', advice: 'Your editor has the reason. You can close this page.' },
};

/** Time for the page to be sent before the connections that a browser keeps in reserve are cut. */
const LINGER_MS = 1000;

export async function listenForCallback(): Promise<Callback> {
  const server = createServer();
  const waiting: ServerResponse[] = [];
  const query = new Promise<URLSearchParams>((resolve) => {
    server.on('request', (request, response) => {
      const url = URL.parse(request.url ?? '', 'http://127.0.0.1');
      const isAnswer = url?.searchParams.has('code') || url?.searchParams.has('error');
      if (request.method === 'GET' && url?.pathname === CALLBACK_PATH && isAnswer) {
        waiting.push(response);
        resolve(url.searchParams);
      } else {
        response.writeHead(404, { connection: 'close' }).end();
      }
    });
  });
  server.on('connection', (socket) => socket.unref());
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return {
    redirectUri: `http://127.0.0.1:${(server.address() as AddressInfo).port}${CALLBACK_PATH}`,
    query,
    finish(outcome) {
      server.close();
      for (const response of waiting) showPage(response, outcome);
      setTimeout(() => server.closeAllConnections(), LINGER_MS).unref();
    },
  };
}

function showPage(response: ServerResponse, outcome: keyof typeof PAGES): void {
  const { status, title, advice } = PAGES[outcome];
  response.writeHead(status, {
    'content-type': 'text/html; charset=utf-8',
    'content-security-policy': "default-src 'none'",
    'cache-control': 'no-store',
    'referrer-policy': 'no-referrer',
    connection: 'close',
  });
  response.end(`<!doctype html>\n<html lang="en"><title>${title}</title><h1>${title}</h1><p>${advice}</p></html>\n`);
}
