// Keeps stray output off stdout, where it would break the framing.
import type { Reporter } from '../../features/reporting.js';

const LEVELS = ['error', 'warn', 'info', 'log', 'debug'] as const;

/** `console.table`, `count`, `trace` and the like print through the methods replaced here, or else to stderr. */
export function redirectOutput(reporter: Reporter): void {
  for (const level of LEVELS)
    console[level] = (...values) => reporter.log(level, process.getBuiltinModule('node:util').format(...values));
  console.dir = (value, options) => reporter.log('log', process.getBuiltinModule('node:util').inspect(value, options));
  process.stdout.write = ((...args: Parameters<typeof process.stderr.write>) =>
    process.stderr.write(...args)) as typeof process.stdout.write;
}
