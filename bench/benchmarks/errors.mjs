// From a change inside one method of rich/console.py to current errors there and in 20 open files that import it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { withServer } from '../lib/client.mjs';
import { betterThanAll } from '../lib/goals.mjs';
import { LANGUAGE_SERVERS } from '../lib/peers.mjs';
import { median } from '../lib/statistics.mjs';
import { rangeOn, sourcesIn, workspaceWith } from '../lib/workspaces.mjs';
import { PROBED_FILE, placeOfProbe } from './edit.mjs';

const EDITS = 20;
const IMPORTERS = 20;

export const errors = {
  name: 'errors',
  table: 'servers',
  contenders: LANGUAGE_SERVERS,
  runs: 5,
  figures: {
    ms: {
      label: 'Edit to errors in 21 files',
      unit: 'ms',
      chart: 'Edit to errors in 21 open files',
      must: betterThanAll(3),
      aim: betterThanAll(10),
    },
  },
  prepare() {
    const root = workspaceWith('rich');
    return (contender) => withServer(contender, root, editAndPull);
  },
};

/** Every other edit makes a mistake, which the report must have on its line. */
async function editAndPull(server) {
  const path = join(server.root, PROBED_FILE);
  const { lines, line } = placeOfProbe(path);
  const statement = (round) => `        probe: int = ${round % 2 ? `"${round}"` : round}`;
  const importers = sourcesIn(server.root).filter((each) => /^from \.console import/m.test(readFileSync(each, 'utf8')));
  const uris = [
    server.open(path, lines.toSpliced(line, 0, statement(0)).join('\n')),
    ...importers.slice(0, IMPORTERS).map((each) => server.open(each)),
  ];
  const pull = () =>
    Promise.all(uris.map((uri) => server.request('textDocument/diagnostic', { textDocument: { uri } })));
  await pull();
  const times = [];
  for (let round = 1; round <= EDITS; round++) {
    const started = performance.now();
    server.replace(uris[0], rangeOn(line, 0, statement(round - 1).length), statement(round));
    const [{ items }] = await pull();
    times.push(performance.now() - started);
    const isReported = items.some(({ range, severity = 1 }) => range.start.line === line && severity === 1);
    if (isReported !== (round % 2 === 1)) throw new Error(`its errors are stale after edit ${round}`);
  }
  return { ms: median(times) };
}
