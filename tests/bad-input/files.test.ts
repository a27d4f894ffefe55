// Files that are not what their names promise, and names that are not plain.
import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openProject } from '../../src/api/index.js';
import { startTypeServer } from '../../src/tsp/index.js';
import { folderWith } from '../cli/run.js';
import { spell, unmark } from '../servers/editor.js';
import { CHECK, commandWith, run, start, WRONG } from './process.js';

test('a file that vanishes after it is listed is named, and the rest is done', async () => {
  const onRead = `fs.rmSync('b.py', { force: true })`;
  const [check, types, calls] = await Promise.all(
    [CHECK, ['types', '--json', '.'], ['calls', 'a.f']].map((args) =>
      run(folderWith({ 'a.py': 'def f(): ...\n', 'b.py': '', 'c.py': `${WRONG}import a\na.f()\n` }), args, {
        onRead: args[0] === 'calls' ? `if (path.endsWith('b.py')) ${onRead}` : onRead,
      }),
    ),
  );
  expect(check.stdout).toMatch(/^b.py:1:1: error: Cannot read the file: no such file\nc.py:1:14: error/);
  expect(types).toMatchObject({ status: 2, stderr: 'typewell: b.py: no such file\n' });
  expect(types.stdout).toContain('"path":"c.py","module":"c"');
  expect(calls).toMatchObject({ status: 2, stdout: expect.stringMatching(/^c.py:3:3: exact/) });
  expect(calls.stderr).toMatch(/^typewell: cannot read .*b.py: no such file\n$/);
});

test('spaces, accents and the signs of URLs in paths are only text', async () => {
  const folder = 'Мой проект/100% a#b ü😀';
  const { text, range } = unmark(`from größe import maß\nprint(«maß»)\n${WRONG}`);
  const cwd = folderWith({ [`${folder}/größe.py`]: 'class Ü: ...\nmaß = Ü()\n', [`${folder}/my script.py`]: text });
  const root = join(cwd, folder);
  const server = await startTypeServer({ command: commandWith(['--stdio']), root });
  onTestFinished(() => server.stop());
  const type = await server.getComputedType({ uri: pathToFileURL(join(root, 'my script.py')).href, range });
  expect(spell(type)).toBe('Ü/2');
  expect(decodeURIComponent(type.declaration.node.uri)).toMatch(/100% a#b ü😀\/größe.py$/);
  expect((await run(cwd, CHECK)).stdout).toMatch(/^Мой проект\/100% a#b ü😀\/my script.py:3:14: error.*\n1 error/);
});

describe.skipIf(process.platform !== 'linux')('on Linux', () => {
  test('pipes, devices and loops of links are never opened', async () => {
    const cwd = folderWith({ 'main.py': 'import pipe, endless, loop\n' });
    // Node cannot make a named pipe, and may be all that is on PATH.
    execFileSync('mkfifo', ['pipe.py', 'pyproject.toml', '.gitignore'], {
      cwd,
      env: { PATH: `${process.env.PATH}:/usr/bin:/bin` },
    });
    symlinkSync('/dev/zero', join(cwd, 'endless.py'));
    symlinkSync('loop.py', join(cwd, 'loop.py'));
    symlinkSync('.', join(cwd, 'again'));
    const [all, pipe, loop] = await Promise.all(
      [CHECK, [...CHECK, 'pipe.py'], ['types', 'loop.py']].map((args) => run(cwd, args)),
    );
    expect(all.stdout).toMatch(
      /^again:1:1: warning: Skipped a link to a folder that holds it\nloop.py:1:1: error: Skipped/,
    );
    expect(all.stdout.match(/reportMissingImports/g)).toHaveLength(3);
    expect(pipe).toMatchObject({
      status: 2,
      stderr: 'typewell: cannot read pipe.py: it is a pipe, a socket or a device\n',
    });
    expect(loop).toMatchObject({ status: 2, stderr: 'typewell: cannot read loop.py: its links form a loop\n' });
  });

  test('what is forbidden, or has a name that is not UTF-8, is reported', async () => {
    const cwd = folderWith({ 'main.py': WRONG, 'secret.py': '', 'vault/a.py': '' });
    const inLatin1 = (name: string) => Buffer.concat([Buffer.from(`${cwd}/`), Buffer.from(name, 'latin1')]);
    writeFileSync(inLatin1('café.py'), '');
    mkdirSync(inLatin1('été'));
    chmodSync(cwd, 0o755);
    for (const name of ['secret.py', 'vault']) chmodSync(join(cwd, name), 0);
    onTestFinished(() => chmodSync(join(cwd, 'vault'), 0o700));
    // Nothing is forbidden to root.
    const prelude = `if (process.geteuid() === 0) for (const name of ['readFileSync', 'readdirSync']) {
      const read = fs[name];
      fs[name] = (path, ...rest) => {
        if (/(secret.py|vault)$/.test(path)) process.seteuid(65534);
        try { return read(path, ...rest); } finally { process.seteuid(0); }
      };
    }`;
    expect((await run(cwd, CHECK, { prelude })).stdout.split('\n')).toEqual([
      'vault:1:1: error: Cannot be read: permission denied',
      '�t�:1:1: error: Cannot be read: its name is not valid UTF-8',
      'caf�.py:1:1: error: Cannot read the file: its name is not valid UTF-8',
      expect.stringContaining('main.py:1:14: error'),
      'secret.py:1:1: error: Cannot read the file: permission denied',
      '5 errors in 3 files',
      '',
    ]);
  });

  test('a working folder that was deleted is said to be', async () => {
    expect(
      await run(folderWith({}), CHECK, { prelude: `fs.rmdirSync(fs.realpathSync.native('.')); process.chdir('.');` }),
    ).toMatchObject({
      status: 2,
      stderr: 'typewell: the working folder no longer exists\n',
    });
  });

  test('control characters in names, source, settings and arguments are spelled out', async () => {
    const command = '\x1b]0;a\x07\x9b\u202e';
    const cwd = folderWith({
      [`${command}/${command}.py`]: `import lib\nlib.f("${command}")\ncount: int = "${command}"\n`,
      'lib.py': `def f(text="${command}"):\n    "${command}"\n`,
      'pyrightconfig.json': JSON.stringify({ [command]: 1, pythonVersion: command, extraPaths: [command] }),
    });
    const file = `${command}/${command}.py`;
    const lines = [
      ['check'],
      ['types', file],
      ['show', 'lib.f'],
      ['calls', 'lib.f'],
      ['env'],
      ['trace', file],
      ['verify', command],
      [`--${command}`],
    ];
    for (const { stdout, stderr } of await Promise.all(lines.map((args) => run(cwd, args)))) {
      expect(stdout + stderr).toContain('\\x1b]0;a');
      expect(stdout + stderr).not.toMatch(/(?!\n)[\p{Cc}\u202e]/u);
    }
  });
});

test('what Python cannot decode is an error on standard input too, and a DOS code page is none', async () => {
  const invalid = Buffer.from('name = "caf\xe9"\n', 'latin1');
  const cwd = folderWith({ 'a.py': invalid, 'dos.py': Buffer.from('# coding: cp437\ncaf\x82 = 1\n', 'latin1') });
  const { child, ended } = start(cwd, [...CHECK, '--stdin-filename', 'a.py']);
  child.stdin.end(invalid);
  const line = 'a.py:1:1: error: The file is not valid UTF-8\n1 error in';
  expect(await ended).toMatchObject({ status: 1, stdout: `${line} 1 file\n` });
  expect(await run(cwd, CHECK)).toMatchObject({ status: 1, stdout: `${line} 2 files\n` });
  expect(openProject(cwd).diagnosticsOf('a.py')).toMatchObject([{ message: 'The file is not valid UTF-8' }]);
});
