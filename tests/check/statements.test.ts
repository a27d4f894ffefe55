import { test } from 'vitest';
import { check } from '../literate.js';

test('imports', () => {
  const files = { 'shop/__init__.py': 'price = 1', 'shop/cart.py': '', 'stubbed.pyi': 'import os\nimport re as re' };
  check(
    `
    import shop.cart, os.path
    import shop.till  # error: reportMissingImports
    from shop import cart, price
    from shop import prise  # error: reportAttributeAccessIssue
    from stubbed import re
    from stubbed import os  # error: reportAttributeAccessIssue
    from nowhere import anything  # error: reportMissingImports
    anything.at(all)[0] + 1
    `,
    { files },
  );
});

test('code that cannot run is not judged', () => {
  check(`
    import sys
    if sys.version_info < (3, 8):
        import nowhere
    sys.platform == "win32" and len()
    def run():
        sys.exit()
        len()
  `);
});

test('returns', () => {
  check(`
    from abc import abstractmethod
    from typing import AnyStr, NoReturn, TypeGuard
    def wrong() -> int:
        return  # error: reportReturnType
    def sometimes(flag: bool) -> int:  # error: reportReturnType
        if flag:
            return 1
    def exhaustive(value: int | str) -> int:
        match value:
            case int(): return 1
            case str(): return 2
    def placeholder() -> int: ...
    @abstractmethod
    def left_open() -> int: pass
    def stop() -> NoReturn:
        return  # error
    def is_text(value: object) -> TypeGuard[str]:
        return isinstance(value, str)
    def blank(text: AnyStr) -> AnyStr:
        if isinstance(text, str):
            return ""
        return b""
    def assumed(text: AnyStr) -> AnyStr:
        return ""  # error: reportReturnType
  `);
});

test('generators', () => {
  check(`
    from collections.abc import AsyncIterator, Generator, Iterator
    def numbers() -> Iterator[int]:
        yield 1
        yield ""  # error: reportReturnType
        yield  # error: reportReturnType
        yield from [""]  # error: reportReturnType
    def counted() -> Generator[int, str, bool]:  # error: reportReturnType
        yield 1
    def relay() -> Generator[int, int, None]:
        yield from counted()  # error: reportReturnType
        return 1  # error: reportReturnType
    def plain() -> int:  # error
        yield 1
    async def later() -> Iterator[int]:  # error
        yield 1
    async def stream() -> AsyncIterator[int]:
        yield 1
  `);
});

test('parameters', () => {
  check(`
    from typing import Callable, ParamSpec, TypedDict, TypeIs, Unpack
    P = ParamSpec("P")
    class Options(TypedDict):
        depth: int
    def defaults[T](a: int = ..., b: T = 0, c: list[int] = []) -> T: ...
    def implicit(name: str = None): ...  # error: reportArgumentType
    def late(a, __b): ...  # error
    def twice(depth: int, **options: Unpack[Options]): ...  # error
    def apart(depth: int, /, **options: Unpack[Options]): ...
    def half(call: Callable[P, int], *args: P.args): ...  # error
    def free(*args: P.args, **kwargs: P.kwargs): ...  # error
    def widens(value: int) -> TypeIs[str]: ...  # error
  `);
});

test('receivers', () => {
  check(`
    from typing import Protocol
    class Named(Protocol):
        name: str
    class Pair[K, V]:
        def __init__(self: "Pair[V, K]") -> None: ...  # error
        def mixed(self: Named): ...
        def special(self: "Pair[int, V]"): ...
        def foreign(self: int): ...  # error
        @classmethod
        def make(cls: "Pair"): ...  # error
  `);
});

test('overloads', () => {
  check(`
    from typing import Any, Protocol, final, overload
    @overload
    def alone(x: int) -> int: ...  # error: reportInconsistentOverload
    def alone(x): ...
    @overload
    def flag(x: bool) -> str: ...  # error: reportOverlappingOverload
    @overload
    def flag(x: int) -> int: ...
    @overload
    def flag(x: Any) -> bytes: ...
    def flag(x: int) -> int | str: ...  # error: reportInconsistentOverload
    class Reader(Protocol):
        @overload
        def read[T](self, x: list[T]) -> T: ...
        @overload
        def read(self, x: str) -> str: ...
    class Mixed:
        @overload
        def of(self, x: int) -> int: ...  # error: reportInconsistentOverload
        @overload
        @staticmethod
        def of(x: str) -> str: ...
        def of(*args): ...
        @overload
        @final
        def at(self, x: int) -> int: ...  # error: reportInconsistentOverload
        @overload
        def at(self, x: str) -> str: ...
        def at(self, x): ...
  `);
});

test('exceptions', () => {
  check(`
    class Detailed(Exception):
        def __init__(self, code: int): ...
    def run(kind: type[Detailed], kinds: tuple[type[Exception], ...], step: int):
        try:
            if step == 0: raise kind(1) from None
            if step == 1: raise Detailed  # error
            if step == 2: raise "oops"  # error
            if step == 3: raise ValueError from 1  # error
        except kinds: ...
        except (KeyError, int): ...  # error
        except LookupError: ...
        except (IndexError, OSError): ...
        except IndexError: ...  # error: reportUnusedExcept
  `);
});

test('names that are assigned once', () => {
  check(
    `
    from typing import ClassVar, Final
    from limits import DEPTH
    DEPTH = 2  # error
    EMPTY: Final[int]  # error
    if input():
        MODE: Final = 1
    else:
        MODE = 2
    def change():
        global MODE
        MODE += 1  # error
        for _ in "ab":
            step: Final = 1  # error
    class Box[T]:
        items: ClassVar[list[T]]  # error
        first: T
        def fill(self):
            self.size: Final = 1  # error
    Box.first  # error
    `,
    { files: { 'limits.py': 'from typing import Final\nDEPTH: Final = 1' } },
  );
});

test('redeclarations', () => {
  check(`
    from functools import singledispatch
    if input():
        def alike(a: int): ...
        def unlike(a: int): ...  # error: reportRedeclaration
    else:
        def alike(a: int): ...
        def unlike(b: str): ...
    def run(size: int):  # error: reportRedeclaration
        size: str = ""
    @singledispatch
    def show(value): ...
    @show.register
    def _(value: int): ...
    @show.register
    def _(value: str): ...
    class Box:
        @property
        def size(self) -> int: ...
        @size.setter
        def size(self, value: int): ...
  `);
});

test('type variables and aliases', () => {
  check(`
    from typing import Annotated, TypeAlias, TypeVar
    T = TypeVar("T")
    One = TypeVar("One", int)  # error
    Both = TypeVar("Both", int, str, bound=int)  # error
    Nested = TypeVar("Nested", bound=list[T])  # error
    Ways = TypeVar("Ways", covariant=True, contravariant=True)  # error
    Outside = TypeVar("Outside", bound=int, default=str)  # error
    Typo = TypeVar("Typo", bounds=int)  # error
    class Sum[N: float, S: (str, bytes)]:
        def again[N](self, a: N) -> N: ...  # error
        def mixed[M](self, a: M, b: T) -> M | T: ...  # error
    good: Sum[int, str]
    unbounded: Sum[str, str]  # error: reportInvalidTypeArguments
    Sum[int, int]()  # error: reportInvalidTypeArguments
    noted: Annotated[int, missing]  # error: reportUndefinedVariable
    type Ping = Pong  # error
    type Pong = Ping  # error
    def local():
        Name: TypeAlias = str  # error
  `);
});

test('class patterns', () => {
  check(`
    class Point:
        __match_args__ = ("x",)
        x: int
    def run(value: object):
        match value:
            case Point(1) | int(2): ...
            case Point(1, 2): ...  # error
            case run(): ...  # error
  `);
});

test('deprecated names and properties', () => {
  check(`
    from warnings import deprecated
    @deprecated("gone")
    class Old:
        def copy(self) -> "Old": ...
    class Box:
        @property
        def size(self) -> int: ...
        @size.setter
        @deprecated("fixed")
        def size(self, value: int): ...
    def run(old: Old): ...  # error: reportDeprecated
    print(Box().size)
    Box().size = 1  # error: reportDeprecated
  `);
});

test('comparisons that cannot hold, and those that may', () => {
  check(
    `
    from typing import Literal
    def run(name: str, mode: Literal["r", "w"], size: float, count: int, maybe: int | None, items: set[int], fixed: frozenset[int]):
        print(size == count, maybe is None, items == fixed, mode == "r", mode in ("r", "x"))
        print(name is None)  # error
        print(mode == "x")  # error
    `,
    { rules: { reportUnnecessaryComparison: true, reportUnnecessaryContains: true } },
  );
});
