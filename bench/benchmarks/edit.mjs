// From a change inside one method of rich/console.py, of 2,700 lines, to the right, changed answer.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expectWord, withServer } from '../lib/client.mjs';
import { timesBetter } from '../lib/goals.mjs';
import { LANGUAGE_SERVERS } from '../lib/peers.mjs';
import { median } from '../lib/statistics.mjs';
import { rangeOn, workspaceWith } from '../lib/workspaces.mjs';

export const PROBED_FILE = 'rich/console.py';
const EDITS = 40;
const PROBES = [
  ['self.size', 'ConsoleDimensions'],
  ['self.options', 'ConsoleOptions'],
];

export const edit = {
  name: 'edit',
  table: 'servers',
  contenders: LANGUAGE_SERVERS,
  runs: 5,
  figures: {
    ms: {
      label: 'Edit to answer',
      unit: 'ms',
      chart: 'Edit to answer',
      must: timesBetter(10, 'Pyright'),
      aim: timesBetter(3, 'ty'),
    },
  },
  prepare() {
    const root = workspaceWith('rich');
    return (contender) =>
      withServer(contender, root, async (server) => {
        const { editAndAsk } = openProbe(server);
        const times = [];
        for (let round = 1; round <= EDITS; round++) times.push(await editAndAsk(round));
        return { ms: median(times) };
      });
  },
};

/** Opens the file with one more statement. `editAndAsk` rewrites it, never to an earlier text, and gives the time. */
export function openProbe(server, wrap = (expression) => expression) {
  const path = join(server.root, PROBED_FILE);
  const { lines, line } = placeOfProbe(path);
  const statement = (round) => `        probe = ${wrap(PROBES[round % 2][0], round)}; probe; ${round}`;
  const uri = server.open(path, lines.toSpliced(line, 0, statement(0)).join('\n'));
  async function editAndAsk(round) {
    const column = statement(round).lastIndexOf('probe');
    const started = performance.now();
    server.replace(uri, rangeOn(line, 0, statement(round - 1).length), statement(round));
    const answer = await server.typeAt(uri, rangeOn(line, column, column + 'probe'.length));
    const ms = performance.now() - started;
    expectWord(answer, PROBES[round % 2][1]);
    return ms;
  }
  return { uri, editAndAsk };
}

/** The file's lines, and one inside a method before which a statement can go. */
export function placeOfProbe(path) {
  const lines = readFileSync(path, 'utf8').split('\n');
  return { lines, line: lines.lastIndexOf('        render_options = options or self.options') };
}
