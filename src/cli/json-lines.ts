// The JSON of every command. schema/output.json describes that of those which answer questions.
import { once } from 'node:events';

/** Rises when a field is removed or changes its meaning, and not when one is added. */
const FORMAT_VERSION = 1;

export function jsonLineOf(record: object): string {
  // Escaped, the line reads the same in any encoding, and nothing in it can command a terminal or a CI log, or pass for a line break.
  return JSON.stringify({ version: FORMAT_VERSION, ...record }).replace(
    /[^ -~]|#(?=#(?:vso)?\[)/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Waits for a slow reader, so that a large project's output is never all in memory. */
export async function printJsonLine(record: object): Promise<void> {
  if (!process.stdout.write(`${jsonLineOf(record)}\n`)) await once(process.stdout, 'drain');
}
