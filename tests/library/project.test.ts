import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openProject } from '../../src/api/index.js';
import { folderWith } from '../cli/run.js';
import { unmark } from '../servers/editor.js';
import { SAMPLE } from './sample.js';

const project = openProject({ files: SAMPLE });

/** Puts code in a file of the project, and asks about the part that is marked «so». */
function ask(marked: string, question: 'typeAt' | 'declaredTypeAt' | 'expectedTypeAt' = 'typeAt') {
  const { text, range } = unmark(marked);
  project.setOverlay('scratch.py', text);
  return project[question]('scratch.py', range);
}

const failure = (code: string, more = {}) => expect.objectContaining({ name: 'TypewellError', code, ...more });

describe('types', () => {
  test('computed, declared and expected are three questions', () => {
    expect(ask('x: int | None = 3\n«x»')?.text).toBe('Literal[3]');
    expect(ask('x: int | None = 3\n«x»', 'declaredTypeAt')?.text).toBe('int | None');
    expect(ask('x: int | None = «3»', 'expectedTypeAt')?.text).toBe('int | None');
    expect(ask('def f(a: str): ...\nf(«»)', 'expectedTypeAt')?.text).toBe('str');
    expect(ask('x = 3\n«x»', 'declaredTypeAt')).toBeUndefined();
    expect(ask('«3»', 'expectedTypeAt')).toBeUndefined();
    expect(project.typeAt('main.py', { line: 4, character: 6 })?.text).toBe('Store[str]');
    expect(project.typeAt('main.py', { line: 2, character: 0 })).toBeUndefined();
  });

  test('a class has a qualified name, arguments, specialised bases, a declaration and a docstring', () => {
    const type = ask('from shop.store import Logged\n«Logged[bytes]()»')!;
    expect(type).toMatchObject({ kind: 'instance', text: 'Logged[bytes]', qualifiedName: 'shop.store.Logged' });
    expect(type.arguments?.map((argument) => argument.qualifiedName)).toEqual(['builtins.bytes']);
    expect(type.bases?.map(String)).toEqual(['Store[bytes]']);
    expect(type.bases?.[0]?.docstring).toBe('Keeps items.');
    const { path, start, end } = type.declaration!;
    expect(project.textOf(path).slice(start.offset, end.offset)).toBe('Logged');
    expect(Object.isFrozen(type)).toBe(true);
  });

  test('a function has a signature for each overload, with inferred returns', () => {
    const plain = ask('def f(a: int, /, *rest: str, loud=False):\n    return [a]\n«f»')!;
    expect(JSON.parse(JSON.stringify(plain.signatures))).toEqual([
      {
        text: '(a: int, /, *rest: str, loud=False) -> list[int]',
        parameters: [
          { name: 'a', kind: 'positionalOnly', type: 'int' },
          { name: 'rest', kind: 'variadic', type: 'str' },
          { name: 'loud', kind: 'keywordOnly', type: 'bool', hasDefault: true },
        ],
        returns: 'list[int]',
      },
    ]);
    expect(ask('import os\n«os.getenv»')?.signatures).toHaveLength(2);
  });

  test.each([
    ['def f(x):\n    «x»', { kind: 'unknown' }],
    ['from typing import Any\ndef f(x: Any):\n    «x»', { kind: 'any' }],
    ['def f(x: list):\n    «x»', { kind: 'instance', isPartlyUnknown: true }],
    ['def f(x: int | None):\n    «x»', { kind: 'union', alternatives: [{ kind: 'instance' }, { kind: 'none' }] }],
    ['def f(x: tuple[int, ...]):\n    «x»', { arguments: [{ kind: 'repeated', of: { text: 'int' } }] }],
    ['def f[T: str](x: T):\n    «x»', { kind: 'typeVariable', of: { text: 'str' } }],
    ['type Ids = list[int]\ndef f(x: Ids):\n    «x»', { qualifiedName: 'builtins.list', alias: 'scratch.Ids' }],
    ['«False»', { literal: false }],
    ['«99999999999999999999»', { literal: '99999999999999999999' }],
    ['import os\n«os»', { kind: 'module', qualifiedName: 'os' }],
    ['«list»', { kind: 'class', qualifiedName: 'builtins.list', arguments: [{ kind: 'typeVariable' }] }],
  ])('%j', (code, data) => expect(ask(code)).toMatchObject(data));

  test('a type that grows without end is cut off, and says so', () => {
    let type = ask('class Tree[T](list["Tree[list[T]]"]): ...\n«Tree[int]()»')!;
    while (type.bases) type = type.bases[0]!.arguments![0]!;
    expect(type).toMatchObject({ qualifiedName: 'scratch.Tree', isTruncated: true });
  });

  test('every expression of a file', () => {
    project.setOverlay('scratch.py', 'def f(n: int):\n    return str(n + 1).upper()\n');
    const text = project.textOf('scratch.py');
    const found = project
      .expressionsOf('scratch.py')
      .map(({ location: { start, end }, kind, type, isAnnotation }) =>
        [
          text.slice(start.offset, end.offset),
          isAnnotation ? 'annotation' : kind,
          type.kind === 'function' ? 'def' : type,
        ].join(' | '),
      );
    expect(found).toEqual([
      'f | identifier | def',
      'n | identifier | int',
      'int | annotation | int',
      'str(n + 1).upper() | call | str',
      'str(n + 1).upper | attribute | def',
      'str(n + 1) | call | str',
      'str | name | type[str]',
      'n + 1 | operation | int',
      'n | name | int',
      '1 | literal | Literal[1]',
    ]);
  });

  test('assignability', () => {
    const declared = 'from collections.abc import Sequence\na: list[bool]\nb: Sequence[int]\n';
    project.setOverlay('scratch.py', declared);
    const [a, b] = ['scratch.a', 'scratch.b'].map((name) => project.resolveName(name).type);
    expect([project.isAssignable(a, b), project.isAssignable(b, a)]).toEqual([true, false]);
  });
});

describe('members', () => {
  const listed = (type) =>
    project
      .membersOf(type)
      .filter(({ name }) => !name.startsWith('_'))
      .map(({ kind, name, type, declaredIn }) => `${declaredIn} ${kind} ${name}: ${type}`);

  test('inherited ones are specialised, and name the class that declares them', () => {
    expect(listed(ask('from shop.store import Logged\n«Logged[str]()»'))).toEqual([
      'shop.store.Logged method save: (item: str, *, force: bool = False) -> str',
      'shop.store.Store property first: str',
      'shop.store.Store variable items: list[str]',
    ]);
  });

  test('a class has its methods as they are written', () => {
    expect(listed(project.resolveName('shop.store.Numbers').type)).toContain(
      'shop.store.Store method save: (self, item: int, *, force: bool = False) -> int',
    );
  });

  test('a union has the common ones, and Unknown none', () => {
    const type = ask('from shop.store import *\ndef f(x: Numbers | Image):\n    «x»');
    expect(listed(type).map((line) => line.split(':')[0])).toEqual([
      'shop.store.Store method save',
      'shop.store.Image method save',
    ]);
    expect(listed(ask('def f(x):\n    «x»'))).toEqual([]);
  });
});

describe('names', () => {
  test.each([
    ['shop', 'module', 'shop'],
    ['shop.Store.save', 'method', 'shop.store.Store.save'],
    ['shop.store.Numbers.first', 'property', 'shop.store.Store.first'],
    ['shop.Store.items', 'variable', 'shop.store.Store.items'],
    ['shop.record', 'function', 'shop.store.audit'],
    ['pathlib.Path.read_text', 'method', 'pathlib.Path.read_text'],
    ['os.path.join', 'function', 'posixpath.join'],
    ['str.upper', 'method', 'builtins.str.upper'],
    ['sys.argv.append', 'method', 'builtins.list.append'],
  ])('%s', (name, kind, qualifiedName) => expect(project.resolveName(name)).toMatchObject({ kind, qualifiedName }));

  test('an override has the docstring of its base', () => {
    expect(project.resolveName('shop.store.Logged.save').docstring).toBe('Adds an item.');
  });

  test('a function that hides its module does not hide what is in it', () => {
    const files = { 'pkg/__init__.py': 'from .run import run', 'pkg/run.py': 'def run(): ...\ntype Id = int' };
    const hidden = openProject({ files });
    expect(hidden.resolveName('pkg.run').kind).toBe('function');
    expect(hidden.resolveName('pkg.run.Id')).toMatchObject({
      kind: 'typeAlias',
      type: { qualifiedName: 'builtins.int' },
    });
  });

  test.each([
    ['shop.Stor.svae', 'shop.Store.save'],
    ['pathlb.Path', 'pathlib.Path'],
    ['Image.save', 'shop.store.Image.save'],
    ['shop.store:Store', 'shop.store.Store'],
    ['shop.Store.unheard_of', 'shop.Store'],
  ])('%s is near %s', (name, nearest) => {
    expect(() => project.resolveName(name)).toThrow(
      failure('nameNotFound', { message: expect.stringContaining(`did you mean ${nearest}`) }),
    );
  });

  test('imports', () => {
    expect(project.resolveImport('.store', 'shop/__init__.py')).toEqual({
      name: 'shop.store',
      path: '/project/shop/store.py',
      form: 'source',
      origin: 'project',
    });
    expect(project.resolveImport('json')).toMatchObject({ form: 'stub', origin: 'stdlib' });
    expect(project.resolveImport('nowhere')).toBeUndefined();
  });
});

describe('changes', () => {
  test('a snippet sees the project, and leaves it as it was', () => {
    const [files, type] = [project.files(), project.resolveName('shop.Store').type];
    expect(project.checkSnippet('from shop.store import Numbers\nNumbers().save("a")')).toMatchObject([
      { severity: 'error', rule: 'reportArgumentType', location: { start: { line: 1, character: 15 } } },
    ]);
    expect(project.checkSnippet('x = 1')).toEqual([]);
    expect(project.files()).toEqual(files);
    expect(project.membersOf(type).length).toBeGreaterThan(0);
  });

  test('overlays and the disk', () => {
    const root = folderWith({ 'a.py': '\ufeffvalue = 1.5\r\n', 'b.py': 'from a import value\nvalue.hex()\n' });
    const disk = openProject(root);
    const typeOfValue = () => disk.typeAt('b.py', { line: 1, character: 0 })!;
    const before = typeOfValue();
    expect([before.text, disk.diagnosticsOf('b.py'), disk.refresh()]).toEqual(['float', [], false]);

    disk.setOverlay('a.py', 'value = [1]');
    expect(typeOfValue().text).toBe('list[int]');
    expect(disk.diagnosticsOf('b.py')).toMatchObject([{ rule: 'reportAttributeAccessIssue' }]);
    expect(before.qualifiedName).toBe('builtins.float');
    expect(() => disk.membersOf(before)).toThrow(failure('staleType'));

    disk.removeOverlay('a.py');
    expect(typeOfValue().text).toBe('float');
    writeFileSync(join(root, 'a.py'), 'value = {1}');
    expect([disk.refresh(), typeOfValue().text]).toEqual([true, 'set[int]']);
  });

  test('settings count in memory, and their mistakes are told', () => {
    const files = { 'pyrightconfig.json': '{"pythonVersion": "3.10"}', 'a.py': '' };
    expect(openProject({ files }).resolveImport('tomllib')).toBeUndefined();
    expect(openProject({ files: { 'pyrightconfig.json': '{' } }).warnings()).toEqual([
      expect.stringContaining('pyrightconfig.json'),
    ]);
  });
});

test.each([
  ['no options', () => openProject(undefined), 'invalidArgument'],
  ['a misspelt option', () => openProject({ root: '.', pyhton: 'x' }), 'invalidArgument'],
  ['both root and files', () => openProject({ root: '.', files: {} }), 'invalidArgument'],
  ['a Map of files', () => openProject({ files: new Map() }), 'invalidArgument'],
  ['a file outside the root', () => openProject({ files: { '../a.py': '' } }), 'invalidArgument'],
  ['a missing interpreter', () => openProject({ root: folderWith({}), python: './none' }), 'invalidArgument'],
  ['a missing root', () => openProject(join(folderWith({}), 'none')), 'unreadableFile'],
  ['a missing file', () => project.expressionsOf('none.py'), 'unreadableFile'],
  ['a column', () => project.typeAt('main.py', { line: 1, column: 1 }), 'invalidArgument'],
  ['a line past the end', () => project.typeAt('main.py', { line: 99, character: 0 }), 'invalidArgument'],
  ['text for a type', () => project.membersOf('int'), 'invalidArgument'],
  ['calls of a module', () => project.findCalls('shop'), 'invalidArgument'],
  ['a path for a module', () => project.resolveImport('shop/store'), 'invalidArgument'],
])('%s is refused', (_, misuse, code) => expect(misuse).toThrow(failure(code)));
