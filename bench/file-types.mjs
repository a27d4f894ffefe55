// The types of a whole package, from the start of the process: one `typewell/getFileTypes` a file, against a hover
// from Pyright for each name and attribute. Typewell also answers for all other expressions.
// Usage: node bench/file-types.mjs PACKAGE_FOLDER [ROUNDS], after `npm ci` in the root.
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { TypeServer } from '../dist/lib/tsp/index.js';

const commandOf = (script) => [process.execPath, fileURLToPath(new URL(`../${script}`, import.meta.url)), '--stdio'];
const TYPEWELL = commandOf('bin/typewell.js');
const PYRIGHT = commandOf('node_modules/pyright/langserver.index.js');

/** One row a server, of medians. They take turns, so that a busy spell slows both. */
export async function benchmarkFileTypes({ source, rounds = 3 }) {
  const root = mkdtempSync(join(tmpdir(), 'typewell-bench-'));
  try {
    cpSync(source, join(root, basename(source)), { recursive: true });
    const names = readdirSync(root, { recursive: true }).filter((name) => name.endsWith('.py'));
    const paths = names.map((name) => join(root, name));
    const [ours, theirs] = [[], []];
    for (let round = 0; round < rounds; round++) {
      ours.push(await timed(TYPEWELL, root, paths, fileTypes));
      theirs.push(await timed(PYRIGHT, root, paths, (server, uri, index) => hovers(server, uri, ours[0].files[index])));
    }
    const median = (samples) => Math.round(samples.map(({ ms }) => ms).sort((a, b) => a - b)[rounds >> 1]);
    const row = (sweep, samples) => ({
      sweep,
      answers: samples[0].files.flat().length,
      ms: median(samples),
      ratio: Number((median(samples) / median(ours)).toFixed(1)),
    });
    return [row('typewell getFileTypes', ours), row('pyright hover', theirs)];
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

async function timed(command, root, paths, sweepFile) {
  const started = performance.now();
  const server = await TypeServer.launch({ command, root, timeout: 600_000 });
  try {
    const files = [];
    for (const [index, path] of paths.entries()) files.push(await sweepFile(server, pathToFileURL(path).href, index));
    return { files, ms: performance.now() - started };
  } finally {
    await server.stop();
  }
}

async function fileTypes(server, uri) {
  return (await server.query('typewell/getFileTypes', { uri })).expressions;
}

/** A file's requests are sent at once. */
async function hovers(server, uri, expressions) {
  server.setDocument(uri, readFileSync(fileURLToPath(uri), 'utf8'));
  const hover = ({ range: { end } }) =>
    server.request('textDocument/hover', { textDocument: { uri }, position: { ...end, character: end.character - 1 } });
  const answers = await Promise.all(
    expressions.filter(({ kind }) => kind === 'name' || kind === 'attribute').map(hover),
  );
  return answers.filter(Boolean);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [source, rounds = 3] = process.argv.slice(2);
  if (source) console.table(await benchmarkFileTypes({ source, rounds: Number(rounds) }));
  else {
    console.error('usage: node bench/file-types.mjs PACKAGE_FOLDER [ROUNDS]');
    process.exitCode = 2;
  }
}
