import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { moduleAt } from '../../src/python/program/engine.js';
import { importFrom } from '../../src/python/program/imports.js';
import { descriptorOf, empty, open, SITE, type Tree, venv } from '../modules/tree.js';

/** A workspace whose main file has been read, with a log of the revisions that it announces. */
function watched(tree: Exclude<Tree, string[]> = {}) {
  const opened = open({ ...venv('/p/.venv'), '/p/main.py': 'x = 1', ...tree });
  const { workspace, project } = opened;
  const announced: number[] = [];
  workspace.onChange(({ revision }) => announced.push(revision));
  workspace.readText('/p/main.py');
  const imported = (name: string) => {
    const { engine } = project();
    return importFrom(engine, moduleAt(engine, '/p/main.py'), descriptorOf(name))?.path;
  };
  imported('os');
  return { ...opened, announced, imported };
}

describe('the revision', () => {
  test('rises once for each edit, and not for text that is already known', () => {
    const { workspace, disk, announced } = watched();
    workspace.setDocument('/p/main.py', 'x = 1');
    expect(announced).toEqual([]);
    workspace.setDocument('/p/main.py', 'x = 2');
    workspace.setDocument('/p/main.py', 'x = 2');
    disk.writeFile('/p/main.py', 'x = 2');
    workspace.filesChanged(['/p/main.py']);
    workspace.closeDocument('/p/main.py');
    expect([announced, workspace.refresh()]).toEqual([[1], false]);
  });

  test('rises once for a file, however often and in whichever way it is noticed', () => {
    const { workspace, disk, announced } = watched();
    disk.writeFile('/p/new.py', '');
    workspace.filesChanged(['/p/new.py']);
    workspace.filesChanged(['/p/new.py']);
    workspace.refresh();
    expect(announced).toEqual([1]);
  });

  test('ignores what cannot alter an answer', () => {
    const { workspace, disk, announced, project } = watched({ '/p/pyrightconfig.json': '{}' });
    const { engine } = project();
    const paths = ['/p/notes.md', '/p/__pycache__/main.pyc', '/p/.cache/x', '/p/pyrightconfig.json'];
    for (const path of paths) disk.writeFile(path, '{ }');
    workspace.filesChanged(paths);
    workspace.setEditorSettings({ terminal: { activate: true } });
    workspace.setFolders(['/p/']);
    expect(announced).toEqual([]);
    expect(project().engine).toBe(engine);
  });

  test('rises once for a batch', () => {
    const { workspace, announced } = watched();
    workspace.batch(() => {
      workspace.setDocument('/p/a.py', '');
      workspace.setDocument('/p/b.py', '');
      workspace.setEditorSettings({ analysis: { typeCheckingMode: 'strict' } });
    });
    expect(announced).toEqual([1]);
  });
});

describe.each(['a notice', 'a refresh'])('after %s', (way) => {
  function changing(tree?: Record<string, string>) {
    const opened = watched(tree);
    const notice = (path: string) =>
      way === 'a notice' ? opened.workspace.filesChanged([path]) : opened.workspace.refresh();
    const write = (files: Record<string, string>) => {
      for (const [path, text] of Object.entries(files)) {
        if (path.endsWith('/')) opened.disk.createFolder(path);
        else opened.disk.writeFile(path, text);
      }
      for (const path of Object.keys(files)) notice(path);
    };
    return { ...opened, notice, write };
  }

  test('a new file or package mends an import, and the engine stays', () => {
    const { imported, write, project } = changing();
    const { engine } = project();
    expect([imported('k.deep.a'), imported('lib')]).toEqual([undefined, undefined]);
    write(empty(['/p/k/deep/a.py', `${SITE}/lib/__init__.py`]));
    expect([imported('k.deep.a'), imported('lib')]).toEqual(['/p/k/deep/a.py', `${SITE}/lib/__init__.py`]);
    expect(project().engine).toBe(engine);
  });

  test('a deleted folder takes its modules with it', () => {
    const { imported, disk, notice, workspace } = changing({ '/p/k/a.py': 'a' });
    expect(workspace.readText(imported('k.a')!)).toBe('a');
    disk.remove('/p/k');
    notice('/p/k');
    expect(imported('k.a')).toBeUndefined();
    expect(() => workspace.readText('/p/k/a.py')).toThrow('no such file');
  });

  test('an editable install, new settings and a new project take effect', () => {
    const { imported, write, project } = changing(empty(['/w/e.py', '/p/m/a.py']));
    expect([imported('e'), project('/p/m/a.py').root]).toEqual([undefined, '/p']);
    write({ [`${SITE}/e.pth`]: '/w' });
    expect(imported('e')).toBe('/w/e.py');
    write({ '/p/pyrightconfig.json': '{"pythonVersion": "3.9"}' });
    expect(project().engine.target.version).toBe(309);
    write(venv('/p/m/.venv', '3.13'));
    expect(project('/p/m/a.py').environment?.version).toBe(313);
  });

  test('a new py.typed is seen', () => {
    const { write, locate, project } = changing(empty([`${SITE}/k/__init__.py`]));
    const isTyped = () => moduleAt(project().engine, locate('k')!.path).location.isPyTyped;
    expect(isTyped()).toBe(false);
    write(empty([`${SITE}/k/py.typed`]));
    expect(isTyped()).toBe(true);
  });
});

test('text stays as it was read until a change is noticed', () => {
  const { workspace, disk } = watched();
  disk.writeFile('/p/main.py', 'x = 2');
  expect(workspace.readText('/p/main.py')).toBe('x = 1');
  expect([workspace.refresh(), workspace.readText('/p/main.py')]).toEqual([true, 'x = 2']);
});

test('an unsaved file can be imported until it is closed', () => {
  const { workspace, imported } = watched();
  workspace.refresh();
  workspace.setDocument('/p/new/a.py', '');
  expect(imported('new.a')).toBe('/p/new/a.py');
  workspace.closeDocument('/p/new/a.py');
  expect(imported('new.a')).toBeUndefined();
});

test("a redirected file follows its target's text", () => {
  const { workspace, announced } = watched({ '/virtual/main.py': 'x = 2' });
  workspace.setRedirect('/p/main.py', '/virtual/main.py');
  expect(workspace.readText('/p/main.py')).toBe('x = 2');
  workspace.setDocument('/virtual/main.py', 'x = 3');
  expect(workspace.readText('/p/main.py')).toBe('x = 3');
  workspace.removeRedirect('/p/main.py');
  expect([workspace.readText('/p/main.py'), announced]).toEqual(['x = 1', [1, 2, 3]]);
});

test("a notebook's cells form a chain, and import from beside the notebook", () => {
  const { workspace, project, resolve } = watched(empty(['/p/m/pyproject.toml', '/p/m/n/near.py']));
  const cells = ['cell:1', 'cell:2'];
  for (const cell of cells) workspace.setDocument(cell, '');
  workspace.setNotebook('/p/m/n/book.ipynb', cells);
  expect(project('cell:2').root).toBe('/p/m');
  expect(project('cell:2').engine.host.previousCell?.('cell:2')).toBe('cell:1');
  expect(resolve('near', 'cell:1')).toBe('/p/m/n/near.py');
  workspace.closeNotebook('/p/m/n/book.ipynb');
  expect(workspace.openDocuments).toEqual([]);
});

test('a file that cannot be used is refused with the reason', () => {
  const { workspace } = watched({
    '/p/big.py': new Uint8Array(32 * 1024 * 1024 + 1),
    '/p/bad.py': Uint8Array.of(0xff),
  });
  expect(() => workspace.readText('/p/big.py')).toThrow('Cannot read /p/big.py: it is larger than the limit of 32 MiB');
  expect(() => workspace.readText('/p')).toThrow('it is a folder');
  expect(workspace.encodingFaultOf('/p/bad.py')).toContain('not valid UTF-8');
});

test('after any changes, imports resolve as in a fresh workspace', () => {
  const paths = [
    '/p/k.py',
    '/p/k/__init__.py',
    '/p/k/a.py',
    '/p/src/k/a.pyi',
    '/p/src/__init__.py',
    '/p/typings/k/a.pyi',
    `${SITE}/k/a.py`,
    `${SITE}/k-stubs/__init__.pyi`,
    `${SITE}/yaml/__init__.py`,
    `${SITE}/yaml/py.typed`,
  ];
  const names = ['k', 'k.a', '.k.a', 'yaml', 'src.k'];
  const step = fc.tuple(fc.constantFrom(...paths), fc.constantFrom('write', 'remove', 'open', 'close'), fc.boolean());
  fc.assert(
    fc.property(fc.array(step, { maxLength: 12 }), (steps) => {
      const { workspace, disk, imported, locate } = watched();
      for (const [path, action, isNoticed] of steps) {
        names.forEach(imported);
        if (action === 'write') disk.writeFile(path, '');
        else if (action === 'remove') disk.remove(path);
        else if (action === 'open') workspace.setDocument(path, '');
        else workspace.closeDocument(path);
        if (isNoticed) workspace.filesChanged([path]);
        else workspace.refresh();
      }
      const fresh = open([], { host: { fileSystem: disk } });
      for (const path of workspace.openDocuments) fresh.workspace.setDocument(path, '');
      expect(names.map(imported)).toEqual(names.map((name) => fresh.resolve(name)));
      expect(names.map((name) => locate(name))).toEqual(names.map((name) => fresh.locate(name)));
    }),
    { seed: 1, numRuns: 100 },
  );
});
