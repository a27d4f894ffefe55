// An empty server on three runtimes: time and memory to answer `initialize`, and pipelined requests a second.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { frame } from '../lib/client.mjs';
import { aheadOf, aheadOfAll, timesBetter } from '../lib/goals.mjs';
import { inRepository, npmPeers } from '../lib/install.mjs';

const ORIGINAL = '@aws/language-server-runtimes';
const PIPELINED = 50_000;

export const runtime = {
  name: 'runtime',
  table: 'runtime',
  contenders: [{ name: 'Typewell' }, { name: 'vscode-languageserver', isPeer: true }, { name: ORIGINAL, isPeer: true }],
  figures: {
    ms: {
      label: 'An empty server, from start to its reply to `initialize`',
      unit: 'ms',
      must: [timesBetter(5, ORIGINAL), aheadOf('vscode-languageserver')],
    },
    memory: { label: 'Its memory then', unit: 'MiB' },
    rate: { label: 'Pipelined requests', unit: 'a second', isHigherBetter: true, must: aheadOfAll },
  },
  async prepare() {
    // The original has an export of telemetry. It is switched off, and aimed at this sink besides.
    const sink = createServer((_, response) => response.end()).unref();
    await once(sink.listen(0, '127.0.0.1'), 'listening');
    const env = { NODE_PATH: npmPeers(), TELEMETRY_GATEWAY_ENDPOINT: `http://127.0.0.1:${sink.address().port}` };
    const hover = (_, line) =>
      frame({
        id: line + 1,
        method: 'textDocument/hover',
        params: { textDocument: { uri: 'file:///a.txt' }, position: { line, character: 0 } },
      });
    const requests = Buffer.from(Array.from({ length: PIPELINED }, hover).join(''));
    return ({ name }) => measure(name, env, requests);
  },
};

async function measure(name, env, requests) {
  const initializationOptions = { aws: {}, telemetryOptOut: true };
  const params = { processId: null, rootUri: null, capabilities: {}, initializationOptions };
  const args = [inRepository('bench/lib/echo-server.cjs'), name, '--stdio'];

  const spawned = performance.now();
  const child = spawn(process.execPath, args, { env, stdio: ['pipe', 'pipe', 'inherit'] });
  try {
    await exchange(child, frame({ id: 0, method: 'initialize', params }), '"hoverProvider":true', 1);
    const ms = performance.now() - spawned;
    const memory = Number(execFileSync('ps', ['-o', 'rss=', '-p', String(child.pid)])) / 1024;

    child.stdin.write(frame({ method: 'initialized', params: {} }));
    const started = performance.now();
    await exchange(child, requests, '"contents":"line ', PIPELINED);
    return { ms, memory, rate: (PIPELINED * 1000) / (performance.now() - started) };
  } finally {
    if (child.kill()) await once(child, 'exit');
  }
}

/** Writes `input`, and waits for `count` replies that hold `marker`. Parsing them would time the client as well. */
function exchange(child, input, marker, count) {
  return new Promise((resolve, reject) => {
    let tail = '';
    let seen = 0;
    const onExit = (code) =>
      reject(new Error(`the server exited with status ${code} after ${seen} of ${count} replies`));
    const onData = (chunk) => {
      const parts = (tail + chunk.toString('latin1')).split(marker);
      seen += parts.length - 1;
      tail = parts.at(-1).slice(-marker.length);
      if (seen < count) return;
      child.off('exit', onExit).stdout.off('data', onData);
      resolve();
    };
    child.on('exit', onExit).stdout.on('data', onData);
    child.stdin.write(input);
  });
}
