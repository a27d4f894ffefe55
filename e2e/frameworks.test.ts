// The projects in frameworks/ under the real libraries: an error on each line that ends in `# E`, and on no other,
// however the files are shared out.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, test } from 'vitest';

const typewell = fileURLToPath(new URL('../bin/typewell.js', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'typewell-frameworks-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const REST = 'djangorestframework==3.16.1';
const RUNS = [
  ['django', `django==4.2.24 ${REST}`],
  ['django', `django==5.2.20 ${REST}`],
  ['django', `django==5.2.20 ${REST} django-stubs==6.1.3 django-stubs-ext==6.1.4 djangorestframework-stubs==3.18.2`],
  ['sqlalchemy', 'sqlalchemy==1.4.54'],
  ['sqlalchemy', 'sqlalchemy==2.1.10'],
  [
    'others',
    'attrs==26.1.0 celery==5.6.3 flask-sqlalchemy==3.1.1 numpy==2.4.6 pandas==3.1.2 pydantic==2.14.4 pydantic-core pydantic-settings==2.16.4 pytest==9.2.0 pytest-asyncio==1.5.0 pytest-mock==3.15.1 sqlalchemy==2.1.10',
  ],
];

/** Nothing in it is run, so it needs neither an interpreter nor what the libraries depend on. */
function environmentWith(requirements: string) {
  const folder = mkdtempSync(join(scratch, 'env-'));
  const target = join(folder, 'lib/python3.12/site-packages');
  mkdirSync(target, { recursive: true });
  writeFileSync(join(folder, 'pyvenv.cfg'), 'version = 3.12.0\n');
  execFileSync(
    'python3',
    ['-m', 'pip', 'install', '-q', '--no-deps', '--no-compile', '--target', target, ...requirements.split(' ')],
    { stdio: 'pipe' },
  );
  return folder;
}

test.each(RUNS)('%s with %s', (project, requirements) => {
  const cwd = fileURLToPath(new URL(`frameworks/${project}`, import.meta.url));
  const marked = readdirSync(cwd, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.py'))
    .flatMap((name) =>
      readFileSync(join(cwd, name), 'utf8')
        .split('\n')
        .flatMap((line, index) => (line.endsWith('# E') ? `${name}:${index + 1}` : [])),
    );
  const args = [typewell, 'check', '--json', '--no-cache', '--python', environmentWith(requirements), '.'];
  const check = (...flags: string[]) =>
    JSON.parse(spawnSync(process.execPath, [...args, ...flags], { cwd, encoding: 'utf8' }).stdout).diagnostics;
  const diagnostics = check();
  const errors = new Map(
    diagnostics
      .filter(({ severity }) => severity === 'error')
      .map(({ path, line, message }) => [`${path}:${line}`, message]),
  );
  expect({
    unexpected: [...errors].filter(([place]) => !marked.includes(place)),
    missed: marked.filter((place) => !errors.has(place)),
  }).toEqual({ unexpected: [], missed: [] });
  expect(marked.length).toBeGreaterThan(5);

  if (RUNS.findLast(([each]) => each === project)![1] !== requirements) return;
  // A model, a fixture or a backref may lie in a file that another thread or shard checks.
  expect(check('--threads', '3')).toEqual(diagnostics);
  expect([...check('--shard', '1/2'), ...check('--shard', '2/2')]).toEqual(diagnostics);
});
