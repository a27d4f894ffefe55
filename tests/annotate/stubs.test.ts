import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { folderWith, typewell } from '../cli/run.js';
import { PACKAGE } from './package.js';

vi.setConfig({ testTimeout: 120_000 });

const SITE = '.venv/lib/python3.12/site-packages';
const VENV = { '.venv/pyvenv.cfg': 'version = 3.12.1\n', '.venv/bin/python': '' };
const read = (cwd: string, name: string) => readFileSync(join(cwd, name), 'utf8');

test("a project's package is described, and its stubs pass the check", async () => {
  const cwd = folderWith(PACKAGE);
  expect(await typewell(['stubs', 'shop', '--output', 'out'], { cwd })).toMatchObject({
    status: 0,
    stderr: 'Wrote 3 stubs in out.\n',
  });
  expect(read(cwd, 'out/shop/__init__.pyi')).toMatchInlineSnapshot(`
    "from .models import Cart as _Basket, Item as Item, Size as Size

    Basket = _Basket
    VERSION: str
    "
  `);
  expect(read(cwd, 'out/shop/_compat.pyi')).toMatchInlineSnapshot(`
    "from _typeshed import Incomplete
    from collections.abc import Callable
    from io import StringIO as StringIO
    from typing import Any

    loads: Incomplete
    def logged(function: Callable[..., Any]): ...
    "
  `);
  expect(read(cwd, 'out/shop/models.pyi')).toMatchInlineSnapshot(`
    "import enum
    from collections import namedtuple
    from collections.abc import AsyncIterator
    from dataclasses import dataclass, field
    from typing import ClassVar, Final, Generic, Self, TypeVar, overload
    from ._compat import StringIO

    _T = TypeVar("_T")
    LIMIT: Final = 3
    Pair = namedtuple("Pair", "left right")

    class Size(enum.Enum):
        SMALL = 1
        LARGE = ...

    @dataclass(frozen=True)
    class Item:
        name: str
        tags: list[str] = ...
        weight: int = field(default=0, kw_only=True)
        kind: ClassVar[str]

    class Box(Generic[_T]):
        @overload
        def get(self) -> _T: ...
        @overload
        def get(self, key: int, /) -> list[_T]: ...

    class Report(StringIO): ...

    class Cart:
        items: list[Item]
        def __init__(self, limit: int = ..., *, label: str = "cart") -> None: ...
        def add(self, item: Item, *more, **options) -> Self: ...
        put = add
        @property
        def size(self) -> int: ...
        @size.setter
        def size(self, value) -> None: ...
        @staticmethod
        def stream() -> AsyncIterator[int]: ...
    "
  `);
  expect(await typewell(['check', 'out'], { cwd })).toMatchObject({ status: 0 });
});

test('--createstub observes an installed package without running it, and its stubs are then used', async () => {
  const cwd = folderWith({
    ...VENV,
    [`${SITE}/lib/__init__.py`]: 'open("ran", "w")\nfrom .core import greet\n',
    [`${SITE}/lib/core.py`]: 'def greet(name):\n    return name.upper()\ngreet("a")\n',
    [`${SITE}/lib/fast.cpython-312-x86_64-linux-gnu.so`]: '',
    [`${SITE}/lib/typed.py`]: 'x = 1\n',
    [`${SITE}/lib/typed.pyi`]: 'x: float\n',
    'main.py': 'import lib\nlib.greet(1)\n',
  });
  expect(await typewell(['check'], { cwd })).toMatchObject({ status: 0 });
  expect(await typewell(['check', '--createstub', 'lib'], { cwd })).toMatchObject({ status: 0 });
  expect(read(cwd, 'typings/lib/core.pyi')).toBe('def greet(name: str) -> str: ...\n');
  expect(read(cwd, 'typings/lib/typed.pyi')).toBe('x: float\n');
  expect(read(cwd, 'typings/lib/fast.pyi')).toContain('def __getattr__');
  expect(existsSync(join(cwd, 'ran'))).toBe(false);
  expect((await typewell(['check', 'main.py'], { cwd })).stdout).toContain('reportArgumentType');
});

test('a fault of the source is marked', async () => {
  const cwd = folderWith({
    'lib.py': 'class A:\n    def f(self, a): ...\n    def g(self): ...\nclass B(A):\n    def g(self, more): ...\n',
  });
  const { stderr } = await typewell(['stubs', 'lib.py'], { cwd });
  expect(read(cwd, 'typings/lib.pyi')).toContain('    def g(self, more) -> None: ...  # type: ignore\n');
  expect(stderr).toContain('marks 1 line');
});

test('a class may override a class variable of a library, or take the name of its base', async () => {
  const cwd = folderWith({
    'lib.py':
      'from string import Formatter, Template\nclass Formatter(Formatter): ...\nclass Percent(Template):\n    delimiter = "%"\n',
  });
  await typewell(['stubs', 'lib.py'], { cwd });
  const stub = read(cwd, 'typings/lib.pyi');
  expect(stub).toContain('from string import Formatter as _Formatter, Template\n');
  expect(stub).toContain('class Formatter(_Formatter): ...\n');
  expect(stub).toContain('    delimiter: ClassVar[str]\n');
});

test('a stub that was edited is replaced only when asked', async () => {
  const cwd = folderWith({ 'lib.py': 'size = 1\n' });
  await typewell(['stubs', 'lib'], { cwd });
  expect(await typewell(['stubs', 'lib'], { cwd })).toMatchObject({ status: 0 });
  writeFileSync(join(cwd, 'typings/lib.pyi'), 'size: float\n');
  const refused = await typewell(['stubs', 'lib'], { cwd });
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining('typings/lib.pyi is there already') });
  expect(read(cwd, 'typings/lib.pyi')).toBe('size: float\n');
  await typewell(['stubs', 'lib', '--overwrite'], { cwd });
  expect(read(cwd, 'typings/lib.pyi')).toBe('size: int\n');
});

test.each([
  ['nowhere', 'found no package or module named nowhere'],
  ['yaml', 'found no source for yaml'],
])('%s is refused', async (name, reason) => {
  const refused = await typewell(['stubs', name], { cwd: folderWith({ ...VENV, [`${SITE}/other.py`]: '' }) });
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining(reason) });
});
