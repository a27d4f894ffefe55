// The package as `npm pack` makes it. Unless that is ready, the first test to ask does the packing.
import { execFile } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { inject } from 'vitest';

export async function packedTarball(): Promise<string> {
  const folder: string = inject('scratch');
  const find = () => readdirSync(folder).find((name) => name.endsWith('.tgz'));
  const options = { cwd: fileURLToPath(new URL('../..', import.meta.url)), maxBuffer: 2 ** 26 };
  if (!find()) await promisify(execFile)('npm', ['pack', '--loglevel=error', '--pack-destination', folder], options);
  return join(folder, find());
}
