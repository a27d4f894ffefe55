// One request at a time, about names of rich/console.py that were all asked about once before.
import { join } from 'node:path';
import { withServer } from '../lib/client.mjs';
import { aheadOfAll, timesBetter } from '../lib/goals.mjs';
import { LANGUAGE_SERVERS } from '../lib/peers.mjs';
import { namesIn, workspaceWith } from '../lib/workspaces.mjs';
import { expectMostAnswered, tryTypeAt } from './sweep.mjs';

export const warm = {
  name: 'warm',
  table: 'servers',
  contenders: LANGUAGE_SERVERS,
  runs: 5,
  figures: {
    microseconds: {
      label: 'Warm query',
      unit: 'µs',
      chart: 'Warm query',
      must: timesBetter(10, 'Pyright'),
      aim: aheadOfAll,
    },
  },
  prepare() {
    const root = workspaceWith('rich');
    const path = join(root, 'rich/console.py');
    const names = namesIn(join(root, 'rich')).get(path);
    return (contender) =>
      withServer(contender, root, async (server) => {
        const uri = server.open(path);
        for (const range of names) await tryTypeAt(server, uri, range);
        const [answers, started] = [[], performance.now()];
        for (const range of names) answers.push(await tryTypeAt(server, uri, range));
        const microseconds = (1000 * (performance.now() - started)) / names.length;
        expectMostAnswered(answers);
        return { microseconds };
      });
  },
};
