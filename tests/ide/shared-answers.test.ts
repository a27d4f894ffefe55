// What editors share with the library and the agents' tools: callers, the marks of decorators, and annotations.
import { describe, expect, test } from 'vitest';
import { uriOf } from '../servers/editor.js';
import { userIn } from './user.js';

describe('incoming calls', () => {
  async function callersIn(project) {
    const user = await userIn(project);
    const [item] = await user.ask('prepareCallHierarchy');
    const calls = await user.client.request('callHierarchy/incomingCalls', { item });
    return calls!.map(({ from }) => from.name);
  }

  test('follow types: not to a sibling, and not on a guess', async () =>
    expect(
      await callersIn(`
        import sys
        class Base:
            def save(self): ...
        class Disk(Base):
            def ‸save(self): ...
            if sys.version_info < (3, 0):
                def ruled_out(self): self.save()
        class Cloud(Base):
            def save(self): ...
        class Other:
            def save(self): ...
        def exact(x: Disk): x.save()
        def on_base(x: Base): x.save()
        def on_union(x: Disk | Other): x.save()
        def by_alias(x: Disk):
            keep = x.save
            keep()
        def on_sibling(x: Cloud): x.save()
        def on_unknown(x): x.save()`),
    ).toEqual(['ruled_out', 'exact', 'on_base', 'on_union', 'by_alias']));

  test("of an override are not those on the library's own class", async () =>
    expect(
      await callersIn(`
        class Query(dict):
            def ‸clear(self): ...
        def ours(x: Query): x.clear()
        def theirs(x: dict): x.clear()`),
    ).toEqual(['ours']));

  test('of a constructor reach a file that never names its class', async () =>
    expect(
      await callersIn({
        'a.py': 'class Base:\n    def ‸__init__(self): ...\nclass Heir(Base): ...',
        'b.py': 'from a import Heir\nclass Last(Heir):\n    def __init__(self): super().__init__()',
      }),
    ).toEqual(['__init__']));

  test('of a constructor are those of the classes that inherit it', async () =>
    expect(
      await callersIn(`
        class Base:
            def ‸__init__(self): ...
        class Heir(Base): ...
        class Own(Base):
            def __init__(self): super().__init__()
        def base(): Base()
        def heir(): Heir()
        def own(): Own()`),
    ).toEqual(['__init__', 'base', 'heir']));

  test.each([
    ['a decorator', 'def ‸mark(f): return f\ndef use():\n    @mark\n    def inner(): ...'],
    ['a property', 'class A:\n    @property\n    def ‸size(self): return 1\ndef use(a: A): a.size'],
    ['a fallback', 'try:\n    from os import getcwd\nexcept ImportError:\n    def ‸getcwd(): ...\ndef use(): getcwd()'],
    [
      'a function for another version',
      'import sys\ndef use():\n  if sys.version_info < (3, 0):\n    def ‸f(): ...\n    f()',
    ],
    ['a local function', 'def use():\n    def ‸f(): ...\n    f()\ndef other():\n    def f(): ...\n    f()'],
  ])('reach %s', async (_, code) => expect(await callersIn(code)).toEqual(['use']));

  test('reach a source through its stub', async () =>
    expect(
      await callersIn({
        'a.py': 'class A:\n    def ‸f(self): ...',
        'a.pyi': 'class A:\n    def f(self) -> None: ...',
        'b.py': 'from a import A\ndef use(): A().f()',
      }),
    ).toEqual(['use']));
});

test('a decorator marks by what it is, and not by how it is spelt', async () => {
  const user = await userIn(`
    from builtins import property as getter_of
    from typing import overload as variant
    def overload(f): return f
    class A:
        @getter_of
        def size(self): ...
        @variant
        def f(self, x: int): ...
        @variant
        def f(self, x: str): ...
        def f(self, x): ...
        @overload
        def g(self): ...
        def g(self): ...`);
  const [METHOD, PROPERTY] = [6, 7];
  const outline = await user.ask('documentSymbol');
  expect(outline.at(-1).children.map(({ name, kind }) => [name, kind])).toEqual([
    ['size', PROPERTY],
    ['f', METHOD],
    ['g', METHOD],
    ['g', METHOD],
  ]);
});

describe('a written annotation', () => {
  async function annotationOf(preamble, value) {
    const settings = '[project]\nrequires-python = ">=3.12"\n';
    const user = await userIn({ 'main.py': `${preamble}\nx = ${value}\n`, 'pyproject.toml': settings });
    const line = preamble.split('\n').length;
    const range = { start: { line, character: 0 }, end: { line: line + 1, character: 0 } };
    const [hint] = await user.client.request('textDocument/inlayHint', {
      textDocument: { uri: uriOf('main.py') },
      range,
    });
    return hint.textEdits && /^x: (.*) = /m.exec(user.edited(hint.textEdits))![1];
  }

  test.each([
    ['class Task[**P]: ...\ndef make() -> Task[[int, str]]: ...', 'Task[[int, str]]'],
    ['class Task[**P]: ...\ndef make() -> Task[...]: ...', 'Task[...]'],
    ['class Row[*Ts]: ...\ndef make() -> Row[int, str]: ...', 'Row[*tuple[int, str]]'],
    ['def make() -> tuple[int, *tuple[str, ...]]: ...', 'tuple[int, *tuple[str, ...]]'],
    ['import copy\ndef make(): return [eval("")]', 'list[Any]'],
    ['import decimal\ndef make(): return decimal.Decimal()', 'decimal.Decimal'],
    ['def make(): return 1, 2.0\ntuple = 1', undefined],
  ])('of what %j gives is %s', async (preamble, expected) =>
    expect(await annotationOf(preamble, 'make()')).toBe(expected),
  );
});

test.each(['file:///project/n.ipynb', 'untitled:Untitled-1'])(
  'a cell of %s may end with a value to show',
  async (uri) => {
    const { client } = await userIn('');
    const cell = { uri: 'vscode-notebook-cell:/n#c0', languageId: 'python', version: 1, text: '1 + 1\n2 + 2' };
    client.notify('notebookDocument/didOpen', {
      notebookDocument: { uri, notebookType: 'jupyter-notebook', version: 1, cells: [{ kind: 2, document: cell.uri }] },
      cellTextDocuments: [cell],
    });
    const { items } = await client.request('textDocument/diagnostic', { textDocument: { uri: cell.uri } });
    expect(items.map(({ code, range }) => [code, range.start.line])).toEqual([['reportUnusedExpression', 0]]);
  },
);
