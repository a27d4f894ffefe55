// The hook, installed by pre-commit from a repository of this checkout, with the configuration that the manual shows.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { execute, ROOT } from './package/installation.js';
import { commitWorkingTree } from './package/repository.js';

const scratch = join(inject('scratch'), 'pre-commit');
const project = join(scratch, 'project');
const env = { ...process.env, VIRTUAL_ENV: undefined, PRE_COMMIT_HOME: join(scratch, 'home') };
const run = (program: string, ...args: string[]) => execute(program, args, { cwd: project, env });

/** Stages the files, and runs the hook as a commit would. */
async function hookAfter(files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(project, name)), { recursive: true });
    writeFileSync(join(project, name), text);
  }
  await run('git', 'add', ...Object.keys(files));
  const command = ['-m', 'pre_commit', 'run', '--files', ...Object.keys(files)];
  const { code = 0, stdout } = await run(join(scratch, 'tools/bin/python'), ...command).catch((failure) => failure);
  return { code, stdout };
}

test("the hook checks the project in the project's environment", async () => {
  mkdirSync(project, { recursive: true });
  const repository = await commitWorkingTree();
  const revision = (await execute('git', ['rev-parse', 'HEAD'], { cwd: repository })).stdout.trim();
  const [, shown] = /```yaml\n(repos:.*?)```/s.exec(readFileSync(join(ROOT, 'docs/switching.md'), 'utf8'));
  const config = shown.replace('URL', repository).replace('REVISION', revision);
  const pip = join(scratch, 'tools/bin/pip');
  await run('python3', '-m', 'venv', join(scratch, 'tools'));
  await run(pip, 'install', '--quiet', 'pre-commit==4.7.0');
  await run('python3', '-m', 'venv', '--without-pip', '.venv');
  await run(pip, '--python', '.venv/bin/python', 'install', '--quiet', 'idna');
  await run('git', 'init', '--quiet');

  const files = {
    '.pre-commit-config.yaml': config,
    'pyproject.toml': '[tool.mypy]\nexclude = "gen/"\n',
    'gen/made.py': 'n: int = ""\n',
    'lib.py': 'name = "a"\n',
    'main.py': 'import idna, lib\nidna.encode(lib.name)\n',
  };
  expect(await hookAfter(files)).toMatchObject({ code: 0, stdout: expect.stringContaining('Passed') });
  const broken = { code: 1, stdout: expect.stringMatching(/main.py:2:13: error/) };
  expect(await hookAfter({ 'lib.py': 'name = 1\n' })).toMatchObject(broken);

  const byFile = `${config}        pass_filenames: true\n        always_run: false\n`;
  const excluded = { '.pre-commit-config.yaml': byFile, 'gen/made.py': 'n: str = 1\n' };
  expect(await hookAfter(excluded)).toMatchObject({ code: 0, stdout: expect.stringContaining('Passed') });
  expect(await hookAfter({ 'main.py': files['main.py'] })).toMatchObject(broken);
}, 900_000);
