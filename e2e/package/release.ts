// What `npm run package` writes. Unless that is ready, the first test to ask runs it.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { inject } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { execute, ROOT } from './installation.js';

export async function released(ending: '.tgz' | '-py3-none-any.whl' | '.vsix'): Promise<string> {
  const folder: string = inject('scratch');
  const path = join(folder, `typewell-${manifest.version}${ending}`);
  if (!existsSync(path)) await execute('npm', ['run', 'package', '--', '--out', folder], { cwd: ROOT });
  return path;
}
