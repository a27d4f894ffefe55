// How quickly the main connection answers while every name of a package is being asked for, on the main connection
// itself and on an extra one.
//
// usage: node bench/tsp-connections.mjs PACKAGE_FOLDER
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { startTypeServer } from '../dist/lib/tsp/index.js';

const [source] = process.argv.slice(2);
if (!source) {
  console.error('usage: node bench/tsp-connections.mjs PACKAGE_FOLDER');
  process.exit(2);
}
const root = mkdtempSync(join(tmpdir(), 'typewell-bench-'));
process.on('exit', () => rmSync(root, { recursive: true, force: true }));
cpSync(source, join(root, basename(source)), { recursive: true });

const command = [process.execPath, fileURLToPath(new URL('../bin/typewell.js', import.meta.url)), '--stdio'];
const files = readdirSync(root, { recursive: true }).filter((name) => name.endsWith('.py'));
const names = files.flatMap((name) => namesIn(join(root, name)));
/** Requests in flight. More would measure this client's own queue, which the probe shares. */
const WINDOW = 8;

console.table({ 'sweep on the main connection': await measure(false), 'sweep on an extra one': await measure(true) });

function namesIn(path) {
  const uri = pathToFileURL(path).href;
  return readFileSync(path, 'utf8')
    .split('\n')
    .flatMap((text, line) => [...text.matchAll(/[A-Za-z_]\w*/g)].map((name) => nodeAt(uri, line, name.index, name[0])));
}

function nodeAt(uri, line, character, name) {
  return { uri, range: { start: { line, character }, end: { line, character: character + name.length } } };
}

async function sweep(connection) {
  const waiting = names.values();
  const askInTurn = async () => {
    for (const node of waiting) await connection.getComputedType(node);
  };
  await Promise.all(Array.from({ length: WINDOW }, askInTurn));
}

async function measure(usesExtraConnection) {
  const server = await startTypeServer({ command, root });
  const probe = nodeAt(pathToFileURL(join(root, 'probe.py')).href, 0, 0, 'words');
  server.setDocument(probe.uri, 'words = "a b".split()\n');
  await server.getComputedType(probe);
  const sweeper = usesExtraConnection ? await server.openConnection() : server;

  const started = performance.now();
  let elapsed;
  const swept = sweep(sweeper).finally(() => {
    elapsed = performance.now() - started;
  });
  const latencies = [];
  while (elapsed === undefined) {
    const asked = performance.now();
    await server.getComputedType(probe);
    latencies.push(performance.now() - asked);
    await sleep(5);
  }
  await swept;
  await server.stop();

  latencies.sort((a, b) => a - b);
  const percentile = (share) => Number(latencies[Math.floor(share * (latencies.length - 1))].toFixed(1));
  return {
    queries: names.length,
    'sweep (ms)': Math.round(elapsed),
    'median (ms)': percentile(0.5),
    '95th (ms)': percentile(0.95),
    'worst (ms)': percentile(1),
  };
}
