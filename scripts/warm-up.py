"""A little of everything, so that the build's code cache covers the paths that real code takes."""

import asyncio
import json
import os.path
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property, wraps
from pathlib import Path
from typing import Any, Generic, Literal, NamedTuple, ParamSpec, Protocol, TypedDict, TypeVar, Union, overload

T = TypeVar("T")
P = ParamSpec("P")
Tree = Union[int, list["Tree"]]


class Level(Enum):
    LOW = auto()
    HIGH = auto()


class Span(NamedTuple):
    start: int
    end: int


class Options(TypedDict, total=False):
    mode: Literal["r", "w"]


class Closeable(Protocol):
    def close(self) -> None: ...


@dataclass
class Box(Generic[T]):
    items: list[T] = field(default_factory=list)

    @cached_property
    def first(self):
        return self.items[0] if self.items else None

    @overload
    def pick(self, key: int) -> T: ...
    @overload
    def pick(self, key: slice) -> list[T]: ...
    def pick(self, key: int | slice) -> Any:
        return self.items[key]


class Log:
    def __init__(self, path, limit=10):
        super().__init__()
        self.lines = Path(path).read_text().splitlines()[:limit]

    def close(self) -> None:
        del self.lines[:]


def logged(function: Callable[P, T]) -> Callable[P, T]:
    @wraps(function)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> T:
        return function(*args, **kwargs)

    return wrapper


@contextmanager
def closing(thing: Closeable) -> Iterator[Closeable]:
    try:
        yield thing
    except (OSError, ValueError) as error:
        raise RuntimeError(f"failed: {error}") from error
    finally:
        thing.close()


@logged
def measure(tree: Tree, words: Iterable[str], options: Options | None = None) -> int:
    total = 0
    for index, word in enumerate(sorted(words, key=lambda text: len(text))):
        if options is not None and options.get("mode") == "r" and (found := re.match(r"\w+", word)):
            total += index * Span(*found.span()).end
    match tree:
        case int():
            return total + tree
        case [first, *_] if isinstance(first, list):
            return sum(measure(branch, []) for branch in first)
    return total


async def main() -> None:
    with closing(Log(os.path.join("a", "b"))), open("a") as file:
        sizes = {name: len(name) for name in json.load(file) if name not in ("a", "b")}
    await asyncio.sleep(measure([1], sizes, {"mode": "r"}) + Level.LOW.value + Box([1]).pick(0))
