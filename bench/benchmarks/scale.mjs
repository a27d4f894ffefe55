// Typewell on a million lines, against itself on less.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { aheadOf, within } from '../lib/goals.mjs';
import { TYPEWELL, typewell } from '../lib/peers.mjs';
import { copyPackage, LARGE_PACKAGES, linesIn, sourcesIn, workspaceWith } from '../lib/workspaces.mjs';
import { checkWith } from './check.mjs';
import { firstAnswerIn, STDLIB } from './first-answer.mjs';

/** A second thread would hide growth. */
const ONE_THREAD = ['--threads', '1'];
const MOST_MIB = 1.2e9 / 2 ** 20;

/** Copies show growth alone, since lines differ widely in cost. `recheck-large` has a real workspace. */
export const checkScale = {
  name: 'check-scale',
  table: 'check-scale',
  contenders: [
    { name: '12 copies', make: () => copies(12), flags: ONE_THREAD },
    { name: '1 copy', make: () => copies(1), flags: ONE_THREAD },
  ],
  runs: 3,
  figures: {
    lines: { label: 'Lines', unit: 'count' },
    seconds: { label: 'Time of `check`', unit: 's' },
    perLine: {
      label: 'Time of `check` a line, up to a million',
      unit: 'µs',
      must: { ...aheadOf('1 copy'), text: 'no more than for 1 copy' },
    },
    peak: {
      label: 'Peak memory of `check`, up to a million lines',
      unit: 'MiB',
      must: { text: 'under 1.2 GB', margin: ({ all }) => MOST_MIB / Math.max(...all) },
    },
  },
  prepare() {
    const roots = new Map(this.contenders.map((contender) => [contender, contender.make()]));
    return (contender) => {
      const lines = linesIn(roots.get(contender));
      const { seconds, peak } = checkWith(typewell('check', ...contender.flags), roots.get(contender));
      return { lines, seconds, perLine: (1e6 * seconds) / lines, peak };
    };
  },
};

export const firstAnswerScale = {
  name: 'first-answer-scale',
  table: 'first-answer-scale',
  contenders: [
    { ...TYPEWELL, name: 'a million lines', packages: LARGE_PACKAGES },
    { ...TYPEWELL, name: 'an empty workspace', packages: [] },
  ],
  runs: 15,
  figures: {
    ms: { label: 'Start to first answer in a large workspace', unit: 'ms', must: within(2, 'an empty workspace') },
  },
  prepare() {
    const measureOf = (contender) => firstAnswerIn(workspaceWith(...contender.packages), STDLIB);
    const measures = new Map(this.contenders.map((contender) => [contender, measureOf(contender)]));
    return (contender) => measures.get(contender)(contender);
  },
};

/** Copies of rich and pydantic, each under a name of its own and importing itself by that name. */
function copies(count) {
  const root = workspaceWith('rich', 'pydantic');
  for (let copy = 2; copy <= count; copy++) {
    for (const name of ['rich', 'pydantic']) {
      copyPackage(name, join(root, name + copy));
      const rename = (text) => text.replaceAll(new RegExp(`(?<=\\b(from|import) )${name}\\b`, 'g'), name + copy);
      for (const path of sourcesIn(join(root, name + copy))) writeFileSync(path, rename(readFileSync(path, 'utf8')));
    }
  }
  return root;
}
