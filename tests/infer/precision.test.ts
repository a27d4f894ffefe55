// Valid code whose types take more than the plain rule to follow.
import { test } from 'vitest';
import { check } from '../literate.js';

test('a variable may be declared as a generic callable', () =>
  check(`
    from collections.abc import Callable
    from typing import TypeVar
    T = TypeVar("T")
    def use():
        first: Callable[[list[T]], T] = eval("")
        reveal_type(first(["a"]))  # revealed: str
        loose: list[T] = []  # error
  `));

test('an object that is found to be callable keeps its attributes', () =>
  check(`
    class Plugin:
        name: str
    def run(plugin: Plugin):
        if callable(plugin):
            plugin(1, 2)
            reveal_type(plugin.name)  # revealed: str
  `));

test('a list that is unpacked at once keeps the type of each element', () =>
  check(`
    size, [name, ratio] = 1, ["a", 0.5]
    reveal_type(ratio)  # revealed: float
    a, b = [1]  # error
  `));

test('a display widens to a union or a recursive alias that a call has yet to solve', () =>
  check(`
    type Nested[T] = list[Nested[T] | T]
    def leaves[T](tree: Nested[T]) -> list[T]: ...
    def merge[T](groups: list[list[T] | tuple[T, ...]]) -> T: ...
    leaves(["a", ["b"]])
    reveal_type(merge([(1, 2)]))  # revealed: int
  `));

test('tuples of any length are compared at every length', () =>
  check(`
    def use(leading: tuple[int, *tuple[int, ...]], mixed: tuple[str, *tuple[int, ...]]):
        trailing: tuple[*tuple[float, ...], float] = leading
        two: tuple[int, *tuple[int, ...], int] = leading  # error
        ends: tuple[*tuple[object, ...], int] = mixed  # error
  `));

test('a branch takes only the constraint that its test has left', () =>
  check(`
    def blank[S: (str, bytes), N: (int, float)](text: S, number: N) -> S:
        if isinstance(number, int):
            return ""  # error
        if isinstance(text, str):
            return b""  # error
        return b""
  `));

test('calls that end a path, and awaiting in a marked generator', () =>
  check(`
    import types
    from typing import NoReturn
    class Abort:
        def __new__(cls) -> NoReturn: ...
    def stop() -> NoReturn:
        Abort()
    async def fetch() -> int: ...
    @types.coroutine
    def older():
        reveal_type((yield from fetch()))  # revealed: int
  `));

test('what a class body holds without making a member of it', () =>
  check(`
    from enum import Enum, nonmember
    from typing import Protocol, TypeVar
    class Suit(Enum):
        CLUBS = 1
        @nonmember
        class Style:
            width = 2
    reveal_type(Suit.Style.width)  # revealed: int
    class Echo(Protocol):
        T = TypeVar("T")
        def __call__(self, value: T) -> T: ...
    def same[V](value: V) -> V: ...
    echo: Echo = same
  `));

test('an inline TypedDict needs the experimental features', () => {
  const python = 'from typing import TypedDict\ndef use(row: TypedDict[{"id": int}]):';
  check(`${python}\n    reveal_type(row["id"])  # revealed: int`, { rules: { enableExperimentalFeatures: true } });
  check(`${python} ...  # error: reportInvalidTypeForm`);
});

test('os.fspath gives the kind of path that it is given', () =>
  check(`
    import os
    from pathlib import Path
    def use(either: str | Path, like: str | os.PathLike[str], raw: bytes | os.PathLike[bytes], loose: str | os.PathLike):
        reveal_type(os.fspath(either))  # revealed: str
        reveal_type(os.fspath(like))  # revealed: str
        reveal_type(os.fspath(raw))  # revealed: bytes
  `));
