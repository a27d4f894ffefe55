// The package installed from a git URL, which npm builds in a clone of its own.
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, inject } from 'vitest';
import { execute, Installation, ROOT, testCommandsOf } from './package/installation.js';

const installation = new Installation();
beforeAll(async () => installation.install(`git+${pathToFileURL(await commitWorkingTree())}`));
afterAll(() => installation.remove());

testCommandsOf(installation);

/** The checkout's own history may be shallow, or behind its files. */
async function commitWorkingTree(): Promise<string> {
  const repository = join(inject('scratch'), 'repository');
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
