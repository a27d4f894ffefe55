// A command line run again: with nothing changed, and after edits to a module that most others import.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { timeCommand } from '../lib/command.mjs';
import { timesBetter, under, within } from '../lib/goals.mjs';
import { typewell } from '../lib/peers.mjs';
import { temporaryFolder } from '../lib/temporary.mjs';
import { LARGE_PACKAGES, workspaceWith } from '../lib/workspaces.mjs';
import { check } from './check.mjs';

const WITHOUT_CACHE = { name: '`--no-cache`', command: () => typewell('check', '--no-cache'), runsOnce: true };
const named = (...names) => names.map((name) => check.contenders.find((each) => each.name === name));

export const recheck = {
  name: 'recheck',
  table: 'recheck',
  contenders: [...named('Typewell', 'Pyrefly', 'ty', 'Zuban'), WITHOUT_CACHE],
  runs: 3,
  budgetMs: 30_000,
  figures: {
    first: { label: '84,000 lines, first run', unit: 's', must: within(1.1, WITHOUT_CACHE.name) },
    ...figuresFor('84,000 lines', { unchanged: [3, 8], edited: [1.5, 4] }, 'Check those again after an edit'),
  },
  prepare: () => recheckIn(workspaceWith('rich', 'pydantic'), 'rich.console'),
};

export const recheckLarge = {
  name: 'recheck-large',
  table: 'recheck',
  contenders: named('Typewell', 'ty'),
  runs: 1,
  figures: {
    first: { label: 'A million lines, first run', unit: 's' },
    peak: { label: 'Its peak memory', unit: 'MB', must: under(1200) },
    ...figuresFor('A million lines', { unchanged: [10, 30], edited: [5, 15] }),
  },
  prepare: () => recheckIn(workspaceWith(...LARGE_PACKAGES), 'pandas.core.frame'),
};

function figuresFor(size, { unchanged, edited }, chart) {
  const figure = (what, [must, aim]) => ({
    label: `${size}, ${what}`,
    unit: 's',
    must: timesBetter(must, 'ty'),
    aim: timesBetter(aim, 'ty'),
  });
  return {
    unchanged: figure('nothing changed', unchanged),
    body: { ...figure('a body changed', edited), chart },
    signature: figure('a signature changed', edited),
  };
}

/** The changed signature makes a mistake in another file, which must be reported then and no sooner. */
function recheckIn(root, hub) {
  const path = join(root, `${hub.replaceAll('.', '/')}.py`);
  const original = readFileSync(path, 'utf8');
  const edited = original.replace(/^ {8}return self\./m, '        probe = 1\n$&');
  if (edited === original) throw new Error(`${hub} has no place for the edit`);
  writeFileSync(join(root, 'zz_user.py'), `from ${hub} import planted\n\ncount: int = planted()\n`);
  return (contender) => {
    const cacheHome = temporaryFolder();
    let peak = 0;
    function secondsWith(text, type) {
      const whole = `${text}\n\ndef planted() -> ${type}:\n    return ${type}()\n`;
      if (whole !== readFileSync(path, 'utf8')) writeFileSync(path, whole);
      const { output, status, ms, peakMiB } = timeCommand(contender.command(), root, cacheHome);
      if (status !== 1) throw new Error(`it ended with status ${status}`);
      if (output.includes('zz_user.py') !== (type === 'str')) throw new Error('it is wrong about the planted mistake');
      peak ||= (peakMiB * 2 ** 20) / 1e6;
      return ms / 1000;
    }
    const first = secondsWith(original, 'int');
    if (contender.runsOnce) return { first };
    const unchanged = secondsWith(original, 'int');
    return { first, peak, unchanged, body: secondsWith(edited, 'int'), signature: secondsWith(edited, 'str') };
  };
}
