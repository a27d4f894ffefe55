// Memory over 10,000 edits with queries between them. Every tenth also adds a class, which importers can see.
import { join } from 'node:path';
import { expectWord, withServer } from '../lib/client.mjs';
import { under } from '../lib/goals.mjs';
import { TYPEWELL } from '../lib/peers.mjs';
import { median } from '../lib/statistics.mjs';
import { rangeOn, workspaceWith } from '../lib/workspaces.mjs';
import { openProbe } from './edit.mjs';

const EDITS = 10_000;
/** Resident memory swings with the collector, so each quarter is the median of many readings. */
const EDITS_A_READING = 50;

export const longSession = {
  name: 'long-session',
  table: 'long-session',
  contenders: [TYPEWELL],
  runs: 1,
  figures: {
    ...Object.fromEntries(
      [0, 1, 2, 3].map((quarter) => [quarter, { label: `Memory over edits ${spanOf(quarter)}`, unit: 'MiB' }]),
    ),
    growth: { label: 'Memory over the second 5,000 edits, against the first', unit: '%', must: under(105) },
  },
  prepare() {
    const root = workspaceWith('rich');
    return (contender) => withServer(contender, root, editAtLength);
  },
};

async function editAtLength(server) {
  const { editAndAsk } = openProbe(server, withNewLiteral);
  const addClassAndAsk = openImporter(server);
  const quarters = [[], [], [], []];
  for (let round = 1; round <= EDITS; round++) {
    await editAndAsk(round);
    if (round % 10 === 0) await addClassAndAsk(round);
    if (round % EDITS_A_READING === 0) quarters[Math.floor((4 * (round - 1)) / EDITS)].push(server.memoryMiB('now'));
  }
  const levels = quarters.map(median);
  return { ...levels, growth: (100 * Math.max(levels[2], levels[3])) / Math.max(levels[0], levels[1]) };
}

/** The literal's type outlives the edit, and must not keep the text that it was cut from. */
const withNewLiteral = (expression, round) => `(${expression}, "the text of edit ${round}")[0]`;

/** Each class has a new name, so that whatever is kept by name would pile up. */
function openImporter(server) {
  const shapes = server.open(join(server.root, 'shapes.py'), '\n\n\n');
  const user = server.open(join(server.root, 'user.py'), 'from shapes import make\nmade = make()\nmade\n');
  return async (round) => {
    const source = `from rich.console import Console\nclass C${round}(Console): ...\ndef make(): return {"${round}": [C${round}()]}\n`;
    server.replace(shapes, { start: { line: 0, character: 0 }, end: { line: 3, character: 0 } }, source);
    expectWord(await server.typeAt(user, rangeOn(2, 0, 'made'.length)), `C${round}`);
    await server.request('textDocument/diagnostic', { textDocument: { uri: shapes } });
  };
}

function spanOf(quarter) {
  return [(quarter * EDITS) / 4 + 1, ((quarter + 1) * EDITS) / 4].map((edit) => edit.toLocaleString('en')).join(' to ');
}
