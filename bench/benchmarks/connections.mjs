// How quickly the main connection answers while another client asks for every name in rich.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expectWord, uriOf } from '../lib/client.mjs';
import { under } from '../lib/goals.mjs';
import { python } from '../lib/install.mjs';
import { typewell } from '../lib/peers.mjs';
import { median, percentile } from '../lib/statistics.mjs';
import { namesIn, rangeOn, workspaceWith } from '../lib/workspaces.mjs';
import { expectMostAnswered } from './sweep.mjs';

/** Requests in flight. More would measure this client's own queue, which the probe shares. */
const WINDOW = 8;

export const connections = {
  name: 'connections',
  table: 'connections',
  contenders: [
    { name: 'Sweep on an extra connection', connect: (server) => server.openConnection() },
    { name: 'Sweep on the main connection', connect: (server) => server },
  ],
  runs: 3,
  figures: {
    middle: { label: 'Main connection during a sweep, median', unit: 'ms' },
    high: { label: 'Main connection during a sweep, 95th percentile', unit: 'ms', must: under(10) },
    worst: { label: 'Main connection during a sweep, slowest', unit: 'ms' },
  },
  async prepare() {
    const { startTypeServer } = await import('../../dist/lib/tsp/index.js');
    const root = workspaceWith('rich');
    const files = [...namesIn(join(root, 'rich'))];
    const nodes = files.flatMap(([path, ranges]) => ranges.map((range) => ({ uri: uriOf(path), range })));
    return async ({ connect }) => {
      const server = await startTypeServer({ command: typewell('--stdio', '--python', python()), root });
      try {
        const probe = { uri: uriOf(join(root, 'probe.py')), range: rangeOn(0, 0, 'words'.length) };
        server.setDocument(probe.uri, 'words = "a b".split()\n');
        expectWord(await server.getComputedType(probe), 'list');
        return await latencyDuring(sweep(await connect(server), nodes), () => server.getComputedType(probe));
      } finally {
        await server.stop();
      }
    };
  },
};

async function sweep(connection, nodes) {
  const [waiting, answers] = [nodes.values(), []];
  const askInTurn = async () => {
    for (const node of waiting) answers.push(Boolean(await connection.getComputedType(node)));
  };
  await Promise.all(Array.from({ length: WINDOW }, askInTurn));
  expectMostAnswered(answers);
}

async function latencyDuring(work, ask) {
  const [latencies, ended] = [[], work.then(() => true)];
  do {
    const asked = performance.now();
    await ask();
    latencies.push(performance.now() - asked);
  } while (!(await Promise.race([ended, sleep(5)])));
  return { middle: median(latencies), high: percentile(latencies, 0.95), worst: percentile(latencies, 1) };
}
