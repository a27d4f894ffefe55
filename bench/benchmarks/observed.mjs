// Observed types, which are worked out from other files: one hover, a whole package, and a million lines.
import { join } from 'node:path';
import { uriOf, withServer } from '../lib/client.mjs';
import { timeCommand } from '../lib/command.mjs';
import { under } from '../lib/goals.mjs';
import { TYPEWELL, typewell } from '../lib/peers.mjs';
import { percentile } from '../lib/statistics.mjs';
import { LARGE_PACKAGES, namesIn, workspaceWith } from '../lib/workspaces.mjs';

const HOVERS = 1500;
const REQUEST_CANCELLED = -32800;

export const observed = {
  name: 'observed',
  table: 'observed',
  contenders: [TYPEWELL],
  runs: 3,
  figures: {
    first: { label: 'The first observed hover of a session in `docutils`', unit: 'ms' },
    hover: { label: '95% of first hovers with an observed type', unit: 'ms', must: under(200) },
    seconds: { label: 'The types of all of `docutils`, observed ones too', unit: 's' },
    ratio: { label: 'That, as a share of the time for the plain ones', unit: '%', must: under(300) },
  },
  prepare() {
    const root = workspaceWith('docutils');
    const places = sampleOf(namesIn(join(root, 'docutils')), HOVERS);
    const secondsFor = (...flags) => timeCommand(typewell('types', '--json', ...flags, 'docutils'), root).ms / 1000;
    return async (contender) => {
      const times = await withServer(contender, root, (server) => observedHovers(server, places));
      const seconds = secondsFor();
      return {
        first: times[0],
        hover: percentile(times, 0.95),
        seconds,
        ratio: (100 * seconds) / secondsFor('--no-observed'),
      };
    };
  },
};

export const observedScale = {
  name: 'observed-scale',
  table: 'observed',
  contenders: [TYPEWELL],
  runs: 3,
  figures: {
    hover: { label: '95% of observed hovers in a million lines', unit: 'ms' },
    slowest: { label: 'The slowest of them', unit: 'ms' },
    overtaking: { label: 'A plain hover, while the first of them is under way', unit: 'ms', must: under(200) },
    cancelling: { label: 'Cancelling that one', unit: 'ms', must: under(200) },
  },
  prepare() {
    const root = workspaceWith(...LARGE_PACKAGES);
    const places = sampleOf(namesIn(join(root, 'django/db')), HOVERS / 5);
    return (contender) =>
      withServer(contender, root, async (server) => {
        const interruptions = await interrupt(server, root);
        const times = await observedHovers(server, places);
        return { ...interruptions, hover: percentile(times, 0.95), slowest: Math.max(...times) };
      });
  },
};

/** Evenly over the package, and in an order that jumps from file to file. */
function sampleOf(names, count) {
  const all = [...names].flatMap(([path, ranges]) => ranges.map((range) => ({ path, range })));
  return Array.from({ length: count }, (_, index) => all[Math.floor(((index * 0.618034) % 1) * all.length)]);
}

/** The times of the hovers that gave an observed type. */
async function observedHovers(server, places) {
  const times = [];
  for (const { path, range } of places) {
    const started = performance.now();
    const answer = await server.typeAt(uriOf(path), range);
    if (JSON.stringify(answer).includes('# observed')) times.push(performance.now() - started);
  }
  if (times.length < places.length / 10) throw new Error(`only ${times.length} hovers had an observed type`);
  return times;
}

/** The first search must read every file's words, so it is still under way when the other requests come. */
async function interrupt(server, root) {
  const uri = server.open(join(root, 'asking.py'), 'count = 1\ndef lookup(query): ...\n');
  const hoverAt = (line, character) => server.typeAt(uri, { start: { line, character } });
  await hoverAt(0, 1);
  const slow = server.start('textDocument/hover', { textDocument: { uri }, position: { line: 1, character: 12 } });
  const outcome = slow.answer.catch((error) => error.code);
  await new Promise((resolve) => setTimeout(resolve, 50));
  const started = performance.now();
  await hoverAt(0, 2);
  const overtaking = performance.now() - started;
  slow.cancel();
  if ((await outcome) !== REQUEST_CANCELLED) throw new Error('the hover was not cancelled');
  return { overtaking, cancelling: performance.now() - started - overtaking };
}
