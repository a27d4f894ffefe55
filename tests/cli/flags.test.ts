// Pyright's command line, and the flags and formats beside it.
import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { VENV } from '../tools/harness.js';
import { EXECUTABLE, folderWith, typewell } from './run.js';

vi.setConfig({ testTimeout: 60_000 });

const WRONG = 'n: int = ""\n';

async function check(files: Record<string, string>, args: string) {
  const { status, stdout } = await typewell(['check', '--json', ...args.split(' ')], { cwd: folderWith(files) });
  return [status, ...JSON.parse(stdout).diagnostics.map(({ path, rule }) => `${path} ${rule}`)];
}

const SETTINGS = (table: object) => ({ 'pyrightconfig.json': JSON.stringify(table) });
const ELSEWHERE = Object.fromEntries(
  Object.entries({ ...VENV, '.venv/lib/python3.13/site-packages/lib.py': '' }).map(([name, text]) => [
    `envs/${name}`,
    text,
  ]),
);

test.each([
  [
    '--pythonversion 3.10 --threads 2',
    { ...SETTINGS({ pythonVersion: '3.13' }), 'a.py': '', 'b.py': 'import tomllib' },
    [1, 'b.py reportMissingImports'],
  ],
  ['--pythonplatform Windows', { 'a.py': 'import os\nos.fork()' }, [1, 'a.py reportAttributeAccessIssue']],
  ['--pythonpath envs/.venv/bin/python', { ...ELSEWHERE, 'a.py': 'import lib' }, [0]],
  ['-v envs', { ...ELSEWHERE, ...SETTINGS({ venv: '.venv' }), 'a.py': 'import lib' }, [0]],
  ['--skipunannotated --threads', { 'a.py': 'def f():\n    len()' }, [0]],
  ['--warnings', { 'a.py': '1 == 2' }, [1, 'a.py reportUnusedExpression']],
  ['--warnings --level error', { 'a.py': '1 == 2' }, [0]],
  ['--strict', { 'a.py': 'import os' }, [1, 'a.py reportUnusedImport']],
  [
    '--rule reportAssignmentType=warning --rule reportCallIssue=false',
    { ...SETTINGS({ strict: ['.'] }), 'a.py': `${WRONG}len()` },
    [0, 'a.py reportAssignmentType'],
  ],
  [
    '--exclude b.py --exclude c*',
    { ...SETTINGS({ exclude: ['a.py'] }), 'a.py': WRONG, 'b.py': WRONG, 'c.py': WRONG, 'd.py': '' },
    [0],
  ],
  [
    '-p api',
    { 'api/pyrightconfig.json': '{}', 'api/a.py': WRONG, 'b.py': WRONG },
    [1, 'api/a.py reportAssignmentType'],
  ],
  [
    '--project ci/strict.json a.py',
    { ...SETTINGS({}), 'ci/strict.json': '{"typeCheckingMode": "strict"}', 'a.py': 'import os' },
    [1, 'a.py reportUnusedImport'],
  ],
  ['-p lax.ini', { ...SETTINGS({}), 'lax.ini': '[mypy]\ndisable_error_code = assignment', 'a.py': WRONG }, [0]],
  [
    '-p .',
    { ...SETTINGS({}), 'm/pyrightconfig.json': '{"typeCheckingMode": "off"}', 'm/a.py': WRONG },
    [1, 'm/a.py reportAssignmentType'],
  ],
])('%s', async (args, files, expected) => {
  expect(await check(files, args)).toEqual(expected);
});

test.each([
  ['--pythonversion 3', 'must be a version'],
  ['--rule reportCalIssue=error', 'did you mean "reportCallIssue"'],
  ['--rule reportCallIssue=loud', 'must be true'],
  ['--typeshedpath .', 'not a copy of typeshed'],
  ['-p gone.json', 'no such file'],
  ['-p .', 'holds no settings'],
  ['--add-ignores --watch', 'cannot be used with'],
])('%s cannot run', async (args, cause) => {
  const result = await typewell(['check', ...args.split(' ')], { cwd: folderWith({ 'a.py': '' }) });
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});

test('"-" reads paths from standard input', () => {
  const cwd = folderWith({ 'a.py': '', 'b.py': '', 'c d.py': '', 'e.py': WRONG });
  const run = (input: string) =>
    spawnSync(process.execPath, [EXECUTABLE, 'check', '-'], { cwd, input, encoding: 'utf8' });
  expect(run('a.py b.py\r\nc d.py\n').stdout).toBe('No errors in 3 files\n');
  expect(run('').status).toBe(2);
});

describe('formats', () => {
  const FILES = { '.git/HEAD': '', 'src/a&b.py': 'print("😀", len(3))\nlen()\nlen()\n1 == 2\n' };
  const output = async (...args: string[]) =>
    (await typewell(['check', ...args], { cwd: join(folderWith(FILES), 'src') })).stdout;

  test("--outputjson has Pyright's shape", async () => {
    const { generalDiagnostics, summary, time } = JSON.parse(await output('--outputjson'));
    expect(generalDiagnostics[0]).toEqual({
      file: expect.stringMatching(/.[\\/]src[\\/]a&b.py$/),
      severity: 'error',
      message: expect.any(String),
      range: { start: { line: 0, character: 16 }, end: { line: 0, character: 17 } },
      rule: 'reportArgumentType',
    });
    expect(summary).toEqual({
      filesAnalyzed: 1,
      errorCount: 3,
      warningCount: 1,
      informationCount: 0,
      timeInSec: expect.any(Number),
    });
    expect(time).toMatch(/^\d+$/);
  });

  test('GitLab gets a fingerprint of its own for each finding', async () => {
    const report = JSON.parse(await output('--output-format', 'gitlab'));
    expect(report[1]).toMatchObject({
      check_name: 'reportCallIssue',
      severity: 'major',
      location: { path: 'src/a&b.py', lines: { begin: 2 } },
    });
    expect(new Set(report.map(({ fingerprint }) => fingerprint)).size).toBe(4);
  });

  test('JUnit fails a test for each error', async () => {
    const report = await output('--output-format', 'junit');
    expect(report).toContain('<testsuite name="a&#38;b.py" tests="4" failures="3" errors="0">');
    expect(report.match(/<failure /g)).toHaveLength(3);
  });

  test('--stats counts by rule', async () => {
    expect(await output('--stats')).toMatch(/ 2 {2}reportCallIssue\n +1 {2}reportArgumentType\n/);
  });
});

test.skipIf(process.platform === 'win32').each([
  ['ch', 'check'],
  ['check --write-b', '--write-baseline'],
  ['check --output-format git', 'github gitlab'],
  ['check sr', ''],
])('bash completes "%s"', async (line, expected) => {
  const script = (await typewell(['completions', 'bash'])).stdout;
  const words = ['typewell', ...line.split(' ')];
  const trial = `${script}\nCOMP_WORDS=(${words.join(' ')}); COMP_CWORD=${words.length - 1}; _typewell; echo "\${COMPREPLY[*]}"`;
  expect(String(execFileSync('/bin/bash', ['-c', trial])).trim()).toBe(expected);
});
