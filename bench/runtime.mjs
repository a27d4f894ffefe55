// An empty server on three runtimes: time and memory to answer `initialize`, and pipelined requests a second.
// Usage: node bench/runtime.mjs [ROUNDS], after `npm ci` in the root and in bench/.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';

const RUNTIMES = ['typewell', '@aws/language-server-runtimes', 'vscode-languageserver'];
const SERVER = fileURLToPath(new URL('runtime/echo-server.cjs', import.meta.url));
const PIPELINED = 50_000;

/** One row a runtime, of medians. The runtimes take turns, so that a busy spell slows them all. */
export async function benchmarkRuntime({ rounds = 9 } = {}) {
  // The original has an export of telemetry. It is switched off, and aimed at this sink besides.
  const sink = createServer((_, response) => response.end());
  await once(sink.listen(0, '127.0.0.1'), 'listening');
  // Nothing else is inherited: NODE_EXTRA_CA_CERTS alone can double the time that Node takes to start.
  const env = { TELEMETRY_GATEWAY_ENDPOINT: `http://127.0.0.1:${sink.address().port}` };
  const samples = RUNTIMES.map(() => []);
  try {
    for (let round = 0; round < rounds; round++)
      for (const [index, runtime] of RUNTIMES.entries()) samples[index].push(await measure(runtime, env));
  } finally {
    sink.close();
  }
  return RUNTIMES.map((runtime, index) => {
    const median = (key) => Math.round(samples[index].map((sample) => sample[key]).sort((a, b) => a - b)[rounds >> 1]);
    return {
      runtime,
      initializeMs: median('initializeMs'),
      memoryMiB: median('memoryMiB'),
      requestsPerSecond: median('requestsPerSecond'),
    };
  });
}

async function measure(runtime, env) {
  const hover = (id) =>
    frame({
      id,
      method: 'textDocument/hover',
      params: { textDocument: { uri: 'file:///a.txt' }, position: { line: id, character: 0 } },
    });
  const requests = Buffer.from(Array.from({ length: PIPELINED }, (_, index) => hover(index + 1)).join(''));
  const params = {
    processId: null,
    rootUri: null,
    capabilities: {},
    initializationOptions: { aws: {}, telemetryOptOut: true },
  };

  const spawned = performance.now();
  const child = spawn(process.execPath, [SERVER, runtime, '--stdio'], { env, stdio: ['pipe', 'pipe', 'inherit'] });
  try {
    await exchange(child, frame({ id: 0, method: 'initialize', params }), '"hoverProvider":true', 1);
    const initializeMs = performance.now() - spawned;
    const memoryMiB = Number(execFileSync('ps', ['-o', 'rss=', '-p', String(child.pid)])) / 1024;

    child.stdin.write(frame({ method: 'initialized', params: {} }));
    const started = performance.now();
    await exchange(child, requests, '"contents":"line ', PIPELINED);
    return { initializeMs, memoryMiB, requestsPerSecond: (PIPELINED * 1000) / (performance.now() - started) };
  } finally {
    if (child.kill()) await once(child, 'exit');
  }
}

function frame(message) {
  const body = JSON.stringify({ jsonrpc: '2.0', ...message });
  return `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`;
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

if (process.argv[1] === fileURLToPath(import.meta.url))
  console.table(await benchmarkRuntime({ rounds: Number(process.argv[2] ?? 9) }));
