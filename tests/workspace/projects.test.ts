import { describe, expect, test } from 'vitest';
import { empty, open, venv } from '../modules/tree.js';

describe('a monorepo', () => {
  const tree = {
    ...venv('/p/.venv', '3.11'),
    ...venv('/p/a/.venv', '3.13'),
    ...empty(['/p/a/pyproject.toml', '/p/b/pyproject.toml', '/p/b/src/b/x.py', '/p/common.py']),
    '/p/pyrightconfig.json': '{"pythonPlatform": "Darwin"}',
    '/p/a/.venv/lib/python3.13/site-packages/only_a/setup.py': '',
  };

  test('gives each project its own environment, or else the one around it', () => {
    const { workspace, project, resolve } = open(tree);
    workspace.setEditorSettings({ pythonPath: '/p/.venv/bin/python' });
    expect(project('/p/a/x.py')).toMatchObject({ root: '/p/a', target: { version: 313, platform: 'darwin' } });
    expect(project('/p/b/x.py')).toMatchObject({ root: '/p/b', target: { version: 311 } });
    expect(project('/p/a/x.py').engine).not.toBe(project('/p/b/x.py').engine);
    expect(resolve('only_a', '/p/a/x.py')).toBeDefined();
    expect(resolve('only_a', '/p/b/x.py')).toBeUndefined();
    expect([resolve('b.x', '/p/b/tests/t.py'), resolve('common', '/p/a/x.py')]).toEqual([
      '/p/b/src/b/x.py',
      '/p/common.py',
    ]);
  });

  test("a library's file goes to a project that uses it", () => {
    const { project, resolve } = open(tree);
    expect(project('/p/a/.venv/lib/python3.13/site-packages/only_a/setup.py').root).toBe('/p/a');
    expect(project(resolve('tomllib', '/p/b/x.py')).root).toBe('/p');
    expect(project('/ts/stdlib/types.pyi').root).toBe('/p');
    expect(project('untitled:1').root).toBe('/p');
  });
});

test("the file of an environment that lies elsewhere goes to its user, before any of that project's files is read", () => {
  const tree = { ...venv('/e'), '/p/m/pyrightconfig.json': '{"venv": "/e"}', '/p/m/a.py': '' };
  expect(open(tree).project('/e/lib/python3.12/site-packages/k.py').root).toBe('/p/m');
});

test('a pyproject.toml shipped inside a package makes no project', () => {
  const { project } = open({ '/p/k/__init__.py': '', '/p/k/pyproject.toml': '[tool.pyright]\npythonVersion = "3.9"' });
  expect(project('/p/k/a.py').root).toBe('/p');
});

test.each([
  ['the nearest marker', { '/w/r/pyproject.toml': '' }, '/w/r'],
  ['the working folder', {}, '/w'],
])('with no workspace folder the root is %s', (_, tree, root) => {
  expect(open({ ...tree, '/w/r/t/a.py': '' }, { folders: [], workingFolder: '/w' }).project('r/t/a.py').root).toBe(
    root,
  );
});

test('a named folder, or a folder of installed packages, is one project however many bare folders it has', () => {
  const files = ['/x/a/one.py', '/x/b/setup.py', '/e/site-packages/k/data/two.py'];
  const { project } = open(files, { folders: [], workingFolder: '/w', namedPaths: ['/x'] });
  expect(files.map((file) => project(file).root)).toEqual(['/x', '/x', '/e/site-packages']);
});

test('a file in no project belongs to the workspace, and one in another inherits settings up to its repository', () => {
  const settings = { '/r/pyrightconfig.json': '{"pythonVersion": "3.9"}', '/r/m/pyproject.toml': '' };
  expect(open(['/x/k/__init__.py', '/x/k/a.py']).project('/x/k/a.py').root).toBe('/p');
  expect(open(settings).project('/r/m/a.py')).toMatchObject({ root: '/r/m', target: { version: 309 } });
  expect(open({ ...settings, '/r/m/.git/': '' }).project('/r/m/a.py').target.version).toBe(315);
});

test('each workspace folder may have its own editor settings', () => {
  const { workspace, project } = open({ ...venv('/v'), '/p/': '', '/q/': '' }, { folders: ['/p', '/q'] });
  workspace.setEditorSettings({ pythonPath: '/v' }, '/q');
  expect([project('/p').environment?.prefix, project('/q').environment?.prefix]).toEqual([undefined, '/v']);
});

describe('source files', () => {
  const filesOf = (tree: Record<string, string>, paths?: string[]) => open(tree).workspace.sourceFiles(paths).files;

  test('leave out environments, hidden folders and caches', () => {
    const skipped = [
      '/p/.tox/a.py',
      '/p/node_modules/a.py',
      '/p/__pycache__/a.py',
      '/p/e/pyvenv.cfg',
      '/p/e/a.py',
      '/p/c/conda-meta/',
      '/p/c/a.py',
      '/p/a.txt',
    ];
    expect(filesOf(empty([...skipped, '/p/env/a.py', '/p/b.pyi']))).toEqual(['/p/b.pyi', '/p/env/a.py']);
  });

  test('follow include and exclude, unless named', () => {
    const tree = {
      ...empty(['/p/src/a.py', '/p/src/gen/b.py', '/p/tools/c.py', '/p/tools/d.py', '/p/top.py', '/lib/e.py']),
      '/p/pyrightconfig.json': '{"include": ["src", "tools/c*.py", "../lib", "gone"], "exclude": ["**/gen"]}',
    };
    expect(filesOf(tree)).toEqual(['/p/src/a.py', '/p/tools/c.py']);
    expect(open(tree).problems()).toEqual(['/p/pyrightconfig.json:1: include[3]: "gone" matches nothing']);
    expect(filesOf(tree, ['/p/src', '/p/top.py'])).toEqual(['/p/src/a.py', '/p/top.py']);
    expect(filesOf(tree, ['/p/src/gen'])).toEqual(['/p/src/gen/b.py']);
  });

  test('follow .gitignore at every level', () => {
    const tree = {
      ...empty([
        '/.git/',
        '/p/build/a.py',
        '/p/a_pb.py',
        '/p/k/keep_pb.py',
        '/p/k/b_pb.py',
        '/p/k/top.py',
        '/p/top.py',
      ]),
      '/.gitignore': 'build/\r\n',
      '/p/.gitignore': `*_pb.py\n${'*a'.repeat(25_000)}\n/top.py\n`,
      '/p/k/.gitignore': '!keep_pb.py\n!build/',
      '/p/k/build/b.py': '',
    };
    expect(filesOf(tree)).toEqual(['/p/k/build/b.py', '/p/k/keep_pb.py', '/p/k/top.py']);
    expect(filesOf(tree, ['/p/build'])).toEqual(['/p/build/a.py']);
  });

  test('of an inner project follow its settings, and are its own', () => {
    const { workspace, project } = open({
      ...empty(['/p/a.py', '/p/m/src/b.py', '/p/m/c.py']),
      '/p/m/pyproject.toml': '[tool.typewell]\ninclude = ["src"]',
    });
    expect(workspace.sourceFiles().files).toEqual(['/p/a.py', '/p/m/src/b.py']);
    expect([project('/p').sourceFiles().files, project('/p/m').sourceFiles().files]).toEqual([
      ['/p/a.py'],
      ['/p/m/src/b.py'],
    ]);
  });
});
