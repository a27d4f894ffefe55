import { expect, test } from 'vitest';
import { uriOf } from '../servers/editor.js';
import { dedented, userIn } from './user.js';

/** Every `old` is to become `new`, but for those written `OLD`, which are other things of the same name. */
async function checkRename(project: Record<string, string>) {
  const spelled = (change: (text: string) => string) =>
    Object.fromEntries(Object.entries(project).map(([name, text]) => [name, change(text).replaceAll('OLD', 'old')]));
  const user = await userIn(spelled((text) => text));
  const renamed = user.applied(await user.ask('rename', { newName: 'new' }));
  expect({ ...user.files, ...renamed }).toEqual(
    dedented(spelled((text) => text.replace('‸', '').replaceAll('old', 'new'))),
  );
}

test('a class, across files, __all__, quoted annotations and a stub', () =>
  checkRename({
    'a.py': '__all__ = ["old"]\nclass ‸old: ...\nprint("OLD")  # OLD',
    'a.pyi': 'class old: ...',
    'b.py': `
      import a
      from a import old, old as other
      from typing import Literal
      def f(x: "list[old]", y: Literal["OLD"], z=f"{a.old}"):  # type: (...) -> old
          return other
      def g(OLD): return OLD`,
  }));

test('a parameter, with its keywords, overloads and overrides', () =>
  checkRename({
    'a.py': `
      from typing import overload
      class A:
          @overload
          def f(self, old: int) -> int: ...
          @overload
          def f(self, old: str) -> str: ...
          def f(self, ‸old): return old
          def g(self, OLD): ...
      class B(A):
          def f(self, old): return super().f(old=old)
      A().f(old=1), B().f(old=""), A().g(OLD=1)`,
  }));

test('a member, with all that must share its name', () =>
  checkRename({
    'a.py': `
      from typing import Protocol
      class A:
          def old(self) -> int: ...
      class B(A):
          def ‸old(self) -> int: ...
      class Mixin:
          def old(self) -> int: ...
      class Both(Mixin, A):
          def old(self) -> int: ...
      class Loose:
          old = 1
      class P(Protocol):
          def old(self) -> int: ...
      class Unrelated:
          OLD = ""
      def f(x: A | Loose, p: P, u: Unrelated): x.old, p.old(), u.OLD`,
  }));

test('fields, with their keywords, keys, slots and patterns', async () => {
  await checkRename({
    'a.py': `
      from dataclasses import dataclass
      @dataclass
      class D:
          __slots__ = ("old",)
          ‸old: int
      match D(old=1):
          case D(old=OLD): D(OLD).old`,
  });
  await checkRename({
    'a.py':
      'from typing import TypedDict\nclass T(TypedDict):\n    ‸old: int\nt: T = {"old": 1}\nt["old"], t.get("old"), T(old=1), {"OLD": 1}',
  });
});

test('an alias is renamed alone', () =>
  checkRename({ 'a.py': 'import os.path as old\n‸old.join', 'b.py': 'import os.path as OLD' }));

test('globals and properties', async () => {
  await checkRename({ 'a.py': 'old = 1\ndef f():\n    global old\n    ‸old = 2\n[OLD for OLD in old]' });
  await checkRename({
    'a.py': 'class A:\n    @property\n    def old(self): ...\n    @old.setter\n    def old(self, v): ...\nA().‸old = 1',
  });
});

test('what cannot be renamed is refused with the reason', async () => {
  const user = await userIn('');
  const refusals = [
    ['import os\nos.‸getcwd()', 'x', 'belongs to the library module os'],
    ['class A(dict):\n    def ‸keys(self): ...', 'x', 'base class from builtins'],
    ['class A:\n    def ‸__enter__(self): ...', 'x', 'special name'],
    ['from nowhere import ‸a', 'x', 'could not be read'],
    ['‸a = 1', 'class', 'is a keyword'],
    ['‸a = 1', '1 x', 'not a valid name'],
    ['‸a = 1\nb = 2', 'b', 'already in use'],
    ['def f(‸a): return len(a)', 'len', 'already in use'],
    ['class A:\n    ‸a = 1\n    b = 2', 'b', 'already has a member'],
  ];
  for (const [code, newName, reason] of refusals)
    await expect(user.type(code!).ask('rename', { newName })).rejects.toThrow(reason);
  await expect(user.type('‸len').ask('prepareRename')).rejects.toThrow('library');
  expect((await user.type('si‸ze = 1').ask('prepareRename')).placeholder).toBe('size');
});

test('edits carry the versions of open documents, if the client takes that', async () => {
  const files = { 'main.py': '‸a = 1', 'b.py': 'from main import a' };
  const user = (await userIn(files)).type('‸a = 2');
  const { documentChanges } = await user.ask('rename', { newName: 'z' });
  expect(documentChanges.map(({ textDocument }) => textDocument.version)).toEqual([2, null]);
  expect(Object.keys((await (await userIn(files, {})).ask('rename', { newName: 'z' })).changes)).toHaveLength(2);
});

const PACKAGE = {
  'main.py': 'import pkg.old\nfrom pkg import old, keep\nfrom pkg.old import f\npkg.old.f(), old.f()',
  'pkg/__init__.py': '',
  'pkg/old.py': 'from .keep import g\ndef f(): ...',
  'pkg/keep.py': 'from . import old as o\nfrom .old import f\ndef g(): ...',
  'pkg/sub/__init__.py': '',
};

test.each([
  [
    'pkg/old.py',
    'pkg/new.py',
    {
      'main.py': 'import pkg.new\nfrom pkg import new, keep\nfrom pkg.new import f\npkg.new.f(), new.f()',
      'pkg/keep.py': 'from . import new as o\nfrom .new import f\ndef g(): ...',
    },
  ],
  [
    'pkg/old.py',
    'pkg/sub/old.py',
    {
      'main.py':
        'import pkg.sub.old\nfrom pkg.sub import old\nfrom pkg import keep\nfrom pkg.sub.old import f\npkg.sub.old.f(), old.f()',
      'pkg/old.py': 'from ..keep import g\ndef f(): ...',
      'pkg/keep.py': 'from .sub import old as o\nfrom .sub.old import f\ndef g(): ...',
    },
  ],
  [
    'pkg',
    'lib',
    { 'main.py': 'import lib.old\nfrom lib import old, keep\nfrom lib.old import f\nlib.old.f(), old.f()' },
  ],
])('imports follow %s to %s', async (from, to, wanted) => {
  const user = await userIn(PACKAGE);
  const edit = await user.client.request('workspace/willRenameFiles', {
    files: [{ oldUri: uriOf(from), newUri: uriOf(to) }],
  });
  expect(user.applied(edit)).toEqual(dedented(wanted));
});

test('renaming a module renames its file', async () => {
  const user = await userIn({ 'main.py': 'import ‸old\nold.x', 'old.py': 'x = 1' });
  const edit = await user.ask('rename', { newName: 'new' });
  expect(user.applied(edit)).toEqual({ 'main.py': 'import new\nnew.x\n' });
  expect(edit.documentChanges.at(-1)).toEqual({ kind: 'rename', oldUri: uriOf('old.py'), newUri: uriOf('new.py') });
});

test('a file that changed on disk unannounced is read again', async () => {
  const user = await userIn({ 'main.py': 'def ‸old(): ...', 'use.py': 'from main import old' });
  await user.ask('references', { context: { includeDeclaration: true } });
  user.files['use.py'] = 'import main\nmain.old()';
  user.editor.disk.writeFile('/project/use.py', user.files['use.py']);
  expect(user.applied(await user.ask('rename', { newName: 'new' }))['use.py']).toBe('import main\nmain.new()');
});

test.each([
  'from typing import TypeVar\n‸old = TypeVar("old")\ndef f(x: old) -> "old": ...',
  'import typing\nold = typing.NewType("‸old", int)\nold(1)',
  'class A:\n    ‸old = 1\ndef f(x: A | int):\n    return hasattr(x, "old") and getattr(x, "old")',
  'import functools\ndef f(‸old: int): ...\nfunctools.partial(f, old=1)',
])('what spells the name in a call follows it: %j', async (code) => {
  const user = await userIn(`${code}\nprint('old')`);
  const wanted = `${code.replace('‸', '').replaceAll('old', 'new')}\nprint('old')`;
  expect(user.applied(await user.ask('rename', { newName: 'new' }))['main.py'].trim()).toBe(wanted);
});
