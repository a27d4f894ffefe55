// Each checker's command line on rich and pydantic, with its own default rules and threads.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { timeCommand } from '../lib/command.mjs';
import { timesBetter, within } from '../lib/goals.mjs';
import { pypiPeer } from '../lib/install.mjs';
import { peer, pyright, typewell } from '../lib/peers.mjs';
import { workspaceWith } from '../lib/workspaces.mjs';

export const check = {
  name: 'check',
  table: 'servers',
  contenders: [
    { name: 'Typewell', command: () => typewell('check') },
    peer('Pyright', () => pyright()),
    peer('Pyrefly', () => [pypiPeer('pyrefly'), 'check', '--output-format', 'min-text']),
    peer('ty', () => [pypiPeer('ty'), 'check', '--output-format', 'concise']),
    peer('Zuban', () => [pypiPeer('zuban'), 'check']),
  ],
  runs: 5,
  figures: {
    seconds: {
      label: 'Check `rich` and `pydantic`',
      unit: 's',
      chart: 'Check rich and pydantic, 84,000 lines',
      must: timesBetter(4, 'Pyright'),
      aim: within(2, 'ty'),
    },
    peak: { label: 'Peak memory in that check', unit: 'MiB', chart: 'Peak memory for that check' },
  },
  prepare() {
    const root = workspaceWith('rich', 'pydantic');
    return (contender) => checkWith(contender.command(), root);
  },
};

/** A checker must find the mistake that is planted in the workspace's last file. */
export function checkWith(command, root) {
  writeFileSync(join(root, 'zz_planted.py'), 'from rich.text import Text\n\nlength: int = Text("a").plain\n');
  const { output, status, ms, peakMiB } = timeCommand(command, root);
  if (status !== 1) throw new Error(`it ended with status ${status}`);
  if (!output.includes('zz_planted.py:3')) throw new Error('it missed the planted mistake');
  return { seconds: ms / 1000, peak: peakMiB };
}
