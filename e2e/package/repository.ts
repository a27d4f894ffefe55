// A git repository of the checkout's files, for installing from a URL.
import { cpSync, existsSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { inject } from 'vitest';
import { execute, ROOT } from './installation.js';

/** The checkout's own history may be shallow, or behind its files. */
export async function commitWorkingTree(): Promise<string> {
  const repository = mkdtempSync(join(inject('scratch'), 'repository-'));
  const { stdout } = await execute('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: ROOT,
  });
  for (const path of stdout.split('\0').filter((each) => each && existsSync(join(ROOT, each))))
    cpSync(join(ROOT, path), join(repository, path));
  const settings = ['user.name=Test', 'user.email=test@example.com', 'commit.gpgsign=false'].flatMap((each) => [
    '-c',
    each,
  ]);
  for (const args of [['init'], ['add', '.'], ['commit', '--quiet', '--no-verify', '-m', 'Test']])
    await execute('git', [...settings, ...args], { cwd: repository });
  return repository;
}
