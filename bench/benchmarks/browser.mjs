// The worker's download, and the time from `new Worker` to a right hover, in a fresh Chromium.
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { connect } from '../../e2e/browser/connection.mjs';
import { launchOptions } from '../../e2e/browser/launch-options.mjs';
import { expectWord } from '../lib/client.mjs';
import { aheadOf, under } from '../lib/goals.mjs';
import { inRepository, npmPeers } from '../lib/install.mjs';

const PEER = 'browser-basedpyright';
const CONTENDERS = [
  { name: 'Typewell', folder: () => inRepository('dist/browser'), start: startTypewell },
  { name: PEER, isPeer: true, folder: () => join(npmPeers(), PEER, 'dist'), start: startBasedpyright },
];

export const browser = {
  name: 'browser',
  table: 'browser',
  contenders: CONTENDERS,
  runs: 5,
  figures: {
    kB: { label: 'Worker with stubs, gzipped', unit: 'kB', must: [aheadOf(PEER), under(1000)] },
    ms: { label: 'First hover in a browser', unit: 'ms', must: aheadOf(PEER) },
  },
  prepare() {
    const { chromium } = createRequire(`${npmPeers()}/`)('playwright-core');
    const sites = new Map(CONTENDERS.map((contender) => [contender, gzippedScripts(contender.folder())]));
    return async (contender) => {
      const site = sites.get(contender);
      const instance = await chromium.launch(launchOptions());
      const { server, sizes } = await serve(site);
      try {
        const page = await instance.newPage();
        await page.goto(`http://127.0.0.1:${server.address().port}/`);
        const { ms, hover } = await page.evaluate(`(${firstHover})(${contender.start}, ${connect})`);
        expectWord(hover, 'Path');
        return { kB: [...sizes.values()].reduce((sum, size) => sum + size) / 1000, ms };
      } finally {
        await instance.close();
        server.close();
      }
    };
  },
};

function gzippedScripts(folder) {
  const names = readdirSync(folder).filter((name) => name.endsWith('.js'));
  return new Map(names.map((name) => [`/${name}`, gzipSync(readFileSync(join(folder, name)))]));
}

/** `sizes` gets each script that is asked for, once. */
async function serve(site) {
  const sizes = new Map();
  const headers = { 'content-type': 'text/javascript', 'content-encoding': 'gzip', 'cache-control': 'max-age=600' };
  const server = createServer(({ url }, response) => {
    const script = site.get(url);
    if (!script) return response.writeHead(200, { 'content-type': 'text/html' }).end();
    sizes.set(url, script.length);
    response.writeHead(200, headers).end(script);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { server, sizes };
}

// The rest runs in the page.

async function firstHover(start, connect) {
  const uri = 'file:///project/main.py';
  const text = 'import pathlib\n\nfound = sorted(pathlib.Path.cwd().glob("*.py"))\n';
  const started = performance.now();
  const { worker, initializationOptions } = start(text);
  const { request, notify } = connect(worker);
  const workspaceFolders = [{ uri: 'file:///project', name: 'project' }];
  await request('initialize', {
    processId: null,
    rootUri: null,
    workspaceFolders,
    capabilities: {},
    initializationOptions,
  });
  notify('initialized', {});
  notify('textDocument/didOpen', { textDocument: { uri, languageId: 'python', version: 1, text } });
  const hover = await request('textDocument/hover', { textDocument: { uri }, position: { line: 2, character: 1 } });
  return { ms: performance.now() - started, hover: JSON.stringify(hover) };
}

function startTypewell() {
  return { worker: new Worker('/worker.js', { type: 'module' }) };
}

/** It must be told its role, and it asks the page to start a second worker for it. */
function startBasedpyright(text) {
  const boot = (message, transfer) => {
    const worker = new Worker('/pyright.worker.js');
    worker.postMessage({ ...message, type: 'browser/boot' }, transfer);
    return worker;
  };
  const worker = boot({ mode: 'foreground' });
  worker.addEventListener('message', ({ data }) => {
    if (data.type === 'browser/newWorker') boot({ ...data, mode: 'background' }, [data.port]);
  });
  const files = { '/project/main.py': text, '/project/pyrightconfig.json': '{ "typeshedPath": "/typeshed" }' };
  return { worker, initializationOptions: { files } };
}
