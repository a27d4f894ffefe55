// A package with much of what a stub must describe. `e2e/annotate.test.ts` also compares its stubs with it in CPython.
import { dedent } from '../literate.js';

const FILES = {
  'pyproject.toml': '[project]\nrequires-python = ">=3.11"\n',
  'shop/__init__.py': `
    import os
    from .models import Item, Size
    from .models import Cart as Basket

    VERSION = "1.0"
    for _step in range(2):
        last = _step
    del last

    if __name__ == "__main__":
        arguments = os.environ
  `,
  'shop/_compat.py': `
    from io import StringIO
    try:
        from not_installed import loads
    except ImportError:
        loads = None

    def logged(function):
        return function
  `,
  'shop/models.py': `
    import enum
    from collections import namedtuple
    from dataclasses import dataclass, field
    from typing import Final, Generic, TypeVar, overload
    from ._compat import StringIO, logged

    _T = TypeVar("_T")
    LIMIT: Final = 3
    Pair = namedtuple("Pair", "left right")
    _unused = 1

    class Size(enum.Enum):
        SMALL = 1
        LARGE = enum.auto()

    @dataclass(frozen=True)
    class Item:
        name: str
        tags: list[str] = field(default_factory=list)
        weight: int = field(default=0, kw_only=True)
        kind = "item"

    class Box(Generic[_T]):
        @overload
        def get(self) -> _T: ...
        @overload
        def get(self, key: int, /) -> list[_T]: ...
        def get(self, key=None): ...

    class Report(StringIO): ...

    class Cart(object):
        def __init__(self, limit=LIMIT, *, label="cart"):
            self.items = []
            self._limit = limit

        @logged
        def add(self, item, *more, **options):
            self.items.append(item)
            return self

        put = add

        @property
        def size(self):
            return len(self.items)

        @size.setter
        def size(self, value): ...

        @staticmethod
        async def stream():
            yield 1

        def _helper(self): ...

    Cart().add(Item("tea"))
  `,
};

export const PACKAGE = Object.fromEntries(Object.entries(FILES).map(([name, text]) => [name, dedent(text)]));
