import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { diskFileSystem } from '../../src/node/disk-file-system.js';
import { nodeHost } from '../../src/node/host.js';
import { probeInterpreter } from '../../src/node/interpreter-probe.js';
import { FileError } from '../../src/python/modules/files/file-system.js';
import { describeProblem } from '../../src/python/modules/problem.js';
import { Workspace } from '../../src/python/workspace/workspace.js';
import { descriptorOf } from '../modules/tree.js';

function onDisk(files: Record<string, string>) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'typewell-')));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return root;
}

const workspaceAt = (root: string, host = {}) =>
  new Workspace({ ...nodeHost(), variables: {}, ...host }, { folders: [root] });

test('the real typeshed and the parsers are found', () => {
  const root = onDisk({
    'pyproject.toml': '[tool.typewell]\nextends = "base.json"',
    'base.json': '{"pythonVersion": "3.10",}',
  });
  const { finder } = workspaceAt(root).projectOf(root);
  const originOf = (name: string) => finder.resolveImport(finder.moduleAt(`${root}/a.py`), descriptorOf(name))?.origin;
  expect(['os.path', 'yaml', 'tomllib'].map(originOf)).toEqual(['stdlib', 'bundledStubs', undefined]);
});

test('a refresh sees an edit of the same size made at once', () => {
  const root = onDisk({ 'a.py': 'x = 1' });
  const workspace = workspaceAt(root);
  workspace.readText(`${root}/a.py`);
  writeFileSync(`${root}/a.py`, 'x = 2');
  expect([workspace.refresh(), workspace.refresh(), workspace.readText(`${root}/a.py`)]).toEqual([
    true,
    false,
    'x = 2',
  ]);
});

test('a file with no extension is a source while it has a shebang, and is not read whole to learn that', () => {
  const root = onDisk({ tool: '#!/bin/sh\n' });
  const workspace = workspaceAt(root);
  expect([workspace.sourceFiles().files, workspace.projectOf(root).files.hasRead(`${root}/tool`)]).toEqual([[], false]);
  writeFileSync(`${root}/tool`, '#!/usr/bin/python3\n');
  expect([workspace.refresh(), workspace.sourceFiles().files]).toEqual([true, [`${root}/tool`]]);
});

test('links are followed once, and loops are reported', () => {
  const [root, other] = [onDisk({ 'k/a.py': '', '.gitignore': 'skip.py', 'skip.py': '' }), onDisk({ 'b.py': '' })];
  const links = { alias: 'k', 'k/up': '..', out: other, self: 'self', 'dead.py': 'gone.py' };
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(root, path));
  const { files, problems } = workspaceAt(root).sourceFiles();
  expect(files).toEqual([`${root}/k/a.py`]);
  expect(problems.map(describeProblem).sort()).toEqual([
    `${root}/dead.py: skipped a link that leads nowhere`,
    `${root}/k/up: skipped a link to a folder that holds it`,
    `${root}/out: skipped a link that leads outside the project`,
    `${root}/self: skipped a link that leads to itself`,
  ]);
});

test('a folder that cannot be read is reported, and the rest is listed', () => {
  const root = onDisk({ 'a.py': '', 'locked/b.py': '' });
  const readFolder = (path: string) => {
    if (path.endsWith('/locked')) throw new FileError(path, 'permission denied');
    return diskFileSystem.readFolder(path);
  };
  expect(workspaceAt(root, { fileSystem: { ...diskFileSystem, readFolder } }).sourceFiles()).toMatchObject({
    files: [`${root}/a.py`],
    problems: [{ source: `${root}/locked`, message: 'cannot be read: permission denied' }],
  });
});

test.skipIf(process.platform === 'win32')(
  'an interpreter within the workspace is not started, even through a link',
  () => {
    const answer = '{"version": 312, "prefix": "/x", "library": [], "sitePackages": []}';
    const [root, other] = [onDisk({ python: `#!/bin/sh\n: > "$0.ran"\necho '${answer}'` }), onDisk({})];
    chmodSync(`${root}/python`, 0o755);
    symlinkSync(`${root}/python`, `${other}/python`);
    for (const folder of [root, other]) {
      expect(probeInterpreter(`${folder}/python`, [root])).toBeUndefined();
      expect(existsSync(`${folder}/python.ran`)).toBe(false);
    }
    expect(probeInterpreter(`${root}/python`, [other])?.version).toBe(312);
  },
);

test('the listing of a project goes on where it was paused', () => {
  const root = onDisk({ 'a/one.py': '', 'a/b/two.py': '', 'c/three.py': '', 'pyrightconfig.json': '{}' });
  const { project } = workspaceAt(root).projectOf(root).engine.host;
  let turns = 0;
  const pauseEveryOtherTime = () => {
    if (turns++ % 2 === 1) throw new Error('paused');
  };
  for (let i = 0; i < 2; i++) expect(() => project.files(pauseEveryOtherTime)).toThrow('paused');
  expect(project.files(pauseEveryOtherTime)).toEqual(
    ['a/b/two', 'a/one', 'c/three'].map((name) => `${root}/${name}.py`),
  );
});
