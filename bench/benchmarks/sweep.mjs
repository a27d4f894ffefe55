// From the start of the process to the type of every name in rich. Each file's requests are sent at once.
import { join } from 'node:path';
import { withServer } from '../lib/client.mjs';
import { aheadOf, aheadOfAll, timesBetter } from '../lib/goals.mjs';
import { LANGUAGE_SERVERS } from '../lib/peers.mjs';
import { namesIn, workspaceWith } from '../lib/workspaces.mjs';

const LEAST_PERCENT_ANSWERED = 90;

export const sweep = {
  name: 'sweep',
  table: 'servers',
  contenders: LANGUAGE_SERVERS,
  runs: 5,
  figures: {
    seconds: {
      label: 'Every name in `rich`',
      unit: 's',
      chart: 'The type of every name in rich',
      must: timesBetter(12, 'Pyright'),
      aim: aheadOfAll,
    },
    peak: {
      label: 'Peak memory in that sweep',
      unit: 'MiB',
      chart: 'Peak memory for every name in rich',
      must: timesBetter(4, 'Pyright'),
      aim: aheadOf('ty'),
    },
    answered: { label: 'Names answered in that sweep', unit: '%', isDescriptive: true },
  },
  prepare() {
    const root = workspaceWith('rich');
    const names = namesIn(join(root, 'rich'));
    return (contender) => withServer(contender, root, (server) => sweepWith(server, names));
  },
};

export async function sweepWith(server, names) {
  const files = [...names].map(([path, ranges]) => [server.open(path), ranges]);
  const answers = [];
  for (const [uri, [first, ...rest]] of files) {
    if (!first) continue;
    answers.push(await tryTypeAt(server, uri, first));
    answers.push(...(await Promise.all(rest.map((range) => tryTypeAt(server, uri, range)))));
  }
  return { seconds: server.elapsedMs() / 1000, peak: server.memoryMiB(), answered: expectMostAnswered(answers) };
}

/** In bulk work, an error in reply only counts as no answer. */
export const tryTypeAt = (server, uri, range) =>
  server.typeAt(uri, range).catch((error) => (error.code ? null : Promise.reject(error)));

/** Gives the percentage that were answered. */
export function expectMostAnswered(answers) {
  const percent = (100 * answers.filter((answer) => answer && answer.name !== 'unknown').length) / answers.length;
  if (percent < LEAST_PERCENT_ANSWERED) throw new Error(`it answered only ${percent.toFixed(1)}% of the names`);
  return percent;
}
