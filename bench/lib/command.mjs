// Runs a command line to its end.
import { spawnSync } from 'node:child_process';
import { activeEnvironment, inRepository, python } from './install.mjs';

/** Gives `{ output, status, ms, peakMiB }`. Node cannot read a child's peak memory, so Python starts it. */
export function timeCommand(command, cwd, cacheHome) {
  const { output, error } = spawnSync(python(), [inRepository('bench/lib/time_command.py'), ...command], {
    cwd,
    env: activeEnvironment(cacheHome),
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    encoding: 'utf8',
    maxBuffer: 1 << 29,
  });
  if (error) throw error;
  if (!output[3]) throw new Error(`could not run ${command.join(' ')}: ${output[2]}`);
  return { output: output[1], ...JSON.parse(output[3]) };
}
