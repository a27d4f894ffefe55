// Each case is a project as it should be once annotated. What stands in «these marks» is added by the command.
// `e2e/annotate.test.ts` also runs each `main.py` in CPython, before and after.
import { dedent } from '../literate.js';

interface Case {
  files: Record<string, string>;
  /** The oldest that the project supports. */
  python?: string;
  /** It imports what may not be installed. */
  cannotRun?: boolean;
}

const single = (main: string, rest: Omit<Case, 'files'> = {}): Case => ({ files: { 'main.py': main }, ...rest });

export const CASES: Record<string, Case> = {
  'parameters, returns, attributes and empty containers': single(`
    class Cart:
        owner«: str | None» = None

        def __init__(self, limit«: int »=« »3)« -> None»:
            self.limit = limit
            self.items«: list[str]» = []

        def add(self, name«: str», *rest, **options)« -> int»:
            self.items.append(name)
            return len(self.items)

    def count(words«: list[str]»)« -> dict[str, int]»:
        counts«: dict[str, int]» = {}
        for word in words:
            counts[word] = len(word)
        return counts

    cart = Cart()
    cart.owner = "Ann"
    print(cart.add("tea"), count(["a"]))
  `),
  'a common base, no literals and no long unions': single(`
    class Shape: ...
    class Circle(Shape): ...
    class Square(Shape): ...

    def make(round«: bool»)« -> Shape»:
        return Circle() if round else Square()

    def scale(by«: float»)« -> str»:
        return "big" if by > 1 else "small"

    def show(value)« -> None»:
        print(value)

    make(True), scale(1), scale(2.5)
    show(1), show("a"), show(b"a"), show([1])
  `),
  'nothing on weak evidence': single(`
    import json

    def shout(text):
        return text.upper().strip()

    def load(default=None):
        if default is None:
            return json.loads("1")
        return 1

    leftovers = []
  `),
  'a parameter takes what its function is ready for': single(`
    def size(data«: str | bytes | None»)« -> int»:
        if data is None:
            return 0
        if isinstance(data, bytes):
            return 1
        return len(data)

    def total(prices«: tuple[int, ...]»)« -> None»:
        for price in prices:
            print(price)

    size("a"), total((1, 2))
  `),
  'a method admits what its overrides return': single(`
    class Base:
        def name(self)« -> str | None»:
            return None

        def area(self)« -> float»:
            raise NotImplementedError

        def later(self):
            raise NotImplementedError

        def __eq__(self, other«: object»)« -> bool»:
            return NotImplemented if other is None else True

    class Child(Base):
        def name(self)« -> str»:
            return "child"

        def area(self)« -> float»:
            return 1.5
  `),
  'what would bring an error is left out': single(`
    def find(key«: str», table)« -> None»:
        if not key:
            table.refresh()

    def double(size)« -> None»:
        size = str(size)

    find("a", {"b": 2}), double(1)
  `),
  'generators and coroutines': single(`
    import asyncio
    «from collections.abc import Generator, Iterator
    »from contextlib import contextmanager

    def numbers()« -> Iterator[int]»:
        yield 1

    @contextmanager
    def opened()« -> Generator[str, None, None]»:
        yield "a"

    async def fetch()« -> bytes»:
        return b""

    print(list(numbers()), asyncio.run(fetch()))
  `),
  'an import that would close a cycle is only for checkers': {
    files: {
      'shop/__init__.py': '',
      'shop/item.py': `
        """Items."""«

        from __future__ import annotations

        from typing import TYPE_CHECKING

        if TYPE_CHECKING:
            from shop.cart import Cart»

        def weigh(cart«: Cart»)« -> int»:
            return 1
      `,
      'shop/cart.py': `
        from shop.item import weigh

        class Cart:
            def weight(self)« -> int»:
                return weigh(self)
      `,
      'main.py': 'from shop.cart import Cart\nprint(Cart().weight())\n',
    },
  },
  'a future import goes before __all__': single(
    `
    «from __future__ import annotations

    »__all__ = ["names"]
    import os

    def names()« -> list[str]»:
        return [os.sep]
  `,
    { python: '3.8' },
  ),
  'annotations that are there stay evaluated': single(
    `
    def typed(size: int)« -> "list[int]"»:
        return [size]

    print(typed.__code__.co_flags)
  `,
    { python: '3.8' },
  ),
  'Python 3.6 has no future import for it': single('def names()« -> "list[str]"»:\n    return ["a"]\n', {
    python: '3.6',
  }),
  'compiled code does not inherit a future import': single(
    `
    def names()« -> "list[str]"»:
        return ["a"]

    exec("def f(a: int): ...\\nprint(f.__annotations__)")
  `,
    { python: '3.8' },
  ),
  'no class gains a field': single(`
    from dataclasses import dataclass, fields
    from enum import Enum

    class Mixin:
        tags = []

    @dataclass
    class Point(Mixin):
        x: int
        cache = {}

    class Colour(Enum):
        NONE = None

    class Late:
        rows = []

    Late.rows.append(1)
    dataclass(Late)
    Point.cache["a"] = 1
    Mixin.tags.append("a")
    print([each.name for each in fields(Point)], list(Colour))
  `),
  'functions whose annotations are read are spared': single(`
    import inspect
    «from collections.abc import Callable
    »from functools import singledispatch«
    from typing import Any»

    @singledispatch
    def show(value):
        return "any"

    @show.register(int)
    def _(value):
        return "int"

    def describe(function«: Callable[..., Any]»):
        return inspect.signature(function).parameters.copy().popitem()[1].annotation

    def relay(function«: Callable[..., Any]»):
        return describe(function)

    def handler(size=1):
        return size

    print(show(1), show("a"), relay(handler))
  `),
  'what a framework is handed is spared': single(
    `
    «from collections.abc import Callable
    »from typing import Annotated«, Any»
    from webframework import App, Depends

    app = App()

    def limit(size=10):
        return size

    def plain(page=1):
        return page

    class Paging:
        def __init__(self, size=10): ...

    def helper(size«: int »=« »10)« -> int»:
        return size

    @app.get("/")
    def index(paging: Annotated[Paging, Depends()], size=Depends(limit), page=1):
        return {"a": helper()}

    def marked(size=Depends(limit), page=1):
        return page

    def stored(page=1):
        return page

    class Service:
        def __init__(self, source«: Callable[..., Any]»)« -> None»:
            self.source = source

        def route(self):
            return Depends(self.source)

    Service(stored)
    app.add_route("/plain", plain)
  `,
    { cannotRun: true },
  ),
  "a test's own class is not imported": {
    files: {
      'shop/__init__.py': `
        class Store: ...

        def save(store«: Store», log)« -> None»: ...
      `,
      'tests/test_shop.py': `
        from shop import Store, save

        class FakeStore(Store):
            def test(self)« -> None»:
                save(self, FakeLog())

        class FakeLog: ...

        save(FakeStore(), FakeLog())
      `,
      'main.py': 'import shop\n',
    },
  },
  'a decorator leaves its signature to what it decorates': single(`
    «from collections.abc import Callable
    from typing import Any

    »def logged(function«: Callable[..., Any]»):
        def wrapper(*args):
            return function(*args)
        return wrapper

    def one()« -> int»:
        return 1

    print(logged(one)())
  `),
  "a caller's Self is its class, and a table of mixed values is open": single(
    `
    «from typing import Any, Self

    »class Shape:
        def grow(self)« -> Self»:
            return self

    class Canvas:
        def put(self, shape«: Shape», options«: dict[str, Any]»)« -> None»: ...

    class Drawn(Shape):
        def draw(self)« -> None»:
            Canvas().put(self, {"a": 1, "b": "c"})

    Canvas().put(Shape(), {})
  `,
    { python: '3.11', cannotRun: true },
  ),
  'a star import is handed no name that its importer has': {
    files: {
      'numbered.py': `
        «from collections.abc import Generator

        »def numbers()« -> Generator[int, None, None]»:
            yield 1
      `,
      'main.py': `
        class Iterator: ...
        from numbered import *
        print(Iterator, list(numbers()))
      `,
    },
  },
  'new imports form one group, and a container of unknown values is left alone': {
    files: {
      'other.py': '',
      'main.py': `
        «from collections.abc import Iterator
        from typing import Any

        »import other

        def each(value)« -> Iterator[Any]»:
            rows = []
            rows.append("a")
            rows.append(value)
            yield value
      `,
    },
  },
  'type comments and overloads have said it already': single(`
    from typing import overload

    def old(a, b=1):
        # type: (...) -> int
        return b

    @overload
    def either(a: int) -> int: ...
    @overload
    def either(a: str) -> str: ...
    def either(a):
        return a

    either(1)
  `),
  'a subpackage that imports with dots': {
    files: {
      'shop/__init__.py': '',
      'shop/items.py': 'class Item: ...\n',
      'shop/store/__init__.py': '',
      'shop/store/limits.py': 'MOST = 1\n',
      'shop/store/shelf.py': `
        «from __future__ import annotations

        from typing import TYPE_CHECKING

        »from .limits import MOST«

        if TYPE_CHECKING:
            from ..items import Item»

        def keep(item«: Item»)« -> None»:
            print(MOST)
      `,
      'main.py': 'from shop.items import Item\nfrom shop.store.shelf import keep\nkeep(Item())\n',
    },
  },
};

/** All the cases as projects side by side, before or after. */
export function treeOf(state: 'before' | 'after'): Record<string, string> {
  const resolved = (text: string) => text.replace(state === 'before' ? /«[^»]*»/g : /[«»]/g, '');
  return Object.fromEntries(
    Object.values(CASES).flatMap(({ files, python = '3.10' }, index) => [
      [`${folderOf(index)}/pyproject.toml`, `[project]\nrequires-python = ">=${python}"\n`],
      ...Object.entries(files).map(([name, text]) => [`${folderOf(index)}/${name}`, resolved(dedent(text))]),
    ]),
  );
}

export function folderOf(index: number): string {
  return `case${index}`;
}
