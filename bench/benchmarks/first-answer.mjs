// From the start of the process to the first right answer.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expectWord, withServer } from '../lib/client.mjs';
import { aheadOfAll, timesBetter, within } from '../lib/goals.mjs';
import { LANGUAGE_SERVERS } from '../lib/peers.mjs';
import { rangeOn, workspaceWith } from '../lib/workspaces.mjs';

export const STDLIB = ['from pathlib import Path\nvalue = Path("a").read_text().splitlines()\nvalue', 'list'];
const PANDAS = ['import pandas as pd\nvalue = pd.DataFrame({"a": [1]})\nvalue', 'DataFrame'];

export const firstAnswer = {
  name: 'first-answer',
  table: 'servers',
  contenders: LANGUAGE_SERVERS,
  runs: 15,
  figures: {
    ms: {
      label: 'Start to first answer, standard library',
      unit: 'ms',
      chart: 'Start to first answer, standard library',
      must: timesBetter(5, 'Pyright'),
      aim: within(1.5, 'ty'),
    },
  },
  prepare: () => firstAnswerIn(workspaceWith(), STDLIB),
};

export const firstAnswerPandas = {
  name: 'first-answer-pandas',
  table: 'servers',
  contenders: LANGUAGE_SERVERS,
  figures: {
    ms: {
      label: 'Start to first answer, pandas',
      unit: 'ms',
      chart: 'Start to first answer, pandas',
      must: timesBetter(6, 'Pyright'),
      aim: aheadOfAll,
    },
  },
  prepare: () => firstAnswerIn(workspaceWith(), PANDAS),
};

export function firstAnswerIn(root, [source, expected]) {
  const path = join(root, 'main.py');
  writeFileSync(path, source);
  return (contender) =>
    withServer(contender, root, async (server) => {
      const answer = await server.typeAt(server.open(path), rangeOn(2, 0, 'value'.length));
      const ms = server.elapsedMs();
      expectWord(answer, expected);
      return { ms };
    });
}
