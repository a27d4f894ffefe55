// Feeds damaged input to the parsers and the engine for a bounded time, and keeps what makes them throw, stall or swell.
//
//   node scripts/fuzz.mjs [--target NAME]... [--seconds 20] [--seed 1] [--patience 5] [PYTHON_FILES_OR_FOLDERS...]
//
// It needs `npm run build` first. Each finding is written to .fuzz/, and any finding makes the status 1.
import { mkdirSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { Worker } from 'node:worker_threads';
import { build } from 'esbuild';

const TARGETS = ['parser', 'engine', 'editor', 'docstrings', 'framing', 'aws-config', 'settings'];
const FOLDER = resolve(import.meta.dirname, '../.fuzz');
/** The stack is that of Node's main thread. */
const RESOURCE_LIMITS = { stackSizeMb: 1.2, maxOldGenerationSizeMb: 1024 };

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    target: { type: 'string', multiple: true, default: TARGETS },
    seconds: { type: 'string', default: '20' },
    seed: { type: 'string', default: '1' },
    patience: { type: 'string', default: '5' },
  },
});
const [seconds, seed, patience] = [flags.seconds, flags.seed, flags.patience].map(Number);
if (!(seconds > 0 && patience > 0 && Number.isInteger(seed)) || flags.target.some((name) => !TARGETS.includes(name))) {
  console.error(`--seconds, --patience and --seed take numbers, and --target one of: ${TARGETS.join(', ')}`);
  process.exit(2);
}
const samples = ['examples', 'tests/cases', 'scripts/warm-up.py'].map((path) => resolve(FOLDER, '..', path));
const paths = positionals.length > 0 ? positionals.map((path) => resolve(path)) : samples;

mkdirSync(FOLDER, { recursive: true });
await build({
  entryPoints: [`${import.meta.dirname}/fuzz/worker.ts`],
  outfile: `${FOLDER}/worker.mjs`,
  bundle: true,
  platform: 'node',
  format: 'esm',
  packages: 'external',
});
for (const target of flags.target) await fuzz(target);

async function fuzz(target) {
  const run = { target, end: cpuSeconds() + seconds, count: 0, complaints: new Set() };
  while (cpuSeconds() < run.end) await runWorker(run);
  console.log(`${target}: ${run.count} inputs, ${run.complaints.size} findings`);
}

/** Until the time is up, or an input takes the worker down. */
function runWorker(run) {
  const workerData = { target: run.target, paths, seed, first: run.count, complaints: run.complaints };
  const worker = new Worker(`${FOLDER}/worker.mjs`, { workerData, resourceLimits: RESOURCE_LIMITS });
  let current;
  let started = cpuSeconds();
  const watchdog = setInterval(() => {
    const isStalled = current && cpuSeconds() - started > patience;
    if (isStalled) record(run, { ...current, complaint: `input ${run.count} took over ${patience} s` });
    if (isStalled) stop();
  }, 100);
  const stop = () => {
    clearInterval(watchdog);
    worker.removeAllListeners('message').terminate();
  };
  worker.on('message', (message) => {
    started = cpuSeconds();
    if (message.kind === 'finding') record(run, message);
    if (message.kind !== 'input') return;
    if (started > run.end) return stop();
    current = message;
    run.count++;
  });
  return new Promise((resolve, reject) => {
    worker.on('error', (error) =>
      current ? record(run, { ...current, complaint: `input ${run.count}: ${error.message}` }) : reject(error),
    );
    worker.on('exit', () => resolve(stop()));
  });
}

function record(run, { complaint, name, text, stack = '' }) {
  const file = `${FOLDER}/${run.target}-${seed}-${run.count}`;
  if (!run.complaints.has(complaint)) console.log(`${file}.input: ${complaint}`);
  run.complaints.add(complaint);
  writeFileSync(`${file}.input`, text);
  writeFileSync(`${file}.txt`, `${complaint}\nmade from ${name}\n${stack}\n`);
  process.exitCode = 1;
}

/** Processor time, so that a busy machine makes no findings. */
function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}
