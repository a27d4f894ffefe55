import { test } from 'vitest';
import { check } from '../literate.js';

test('a generic class is solved from its arguments, unless it was given type arguments', () => {
  check(`
    class Box[T]:
        def __init__(self, value: T):
            self.value = value
    class Plain: ...
    reveal_type(Box(1))  # revealed: Box[int]
    reveal_type(Box[float](1))  # revealed: Box[float]
    Box[str](1)  # error: reportArgumentType
    Plain(1)  # error: reportCallIssue
  `);
});

test('the standard containers', () => {
  check(`
    from collections import OrderedDict, defaultdict
    def use(words: list[str], numbers: list[int]):
        reveal_type(tuple(words))  # revealed: tuple[str, ...]
        reveal_type(dict(a=1))  # revealed: dict[str, int]
        reveal_type(OrderedDict(a=1))  # revealed: OrderedDict[str, int]
        reveal_type(dict(zip(words, numbers)))  # revealed: dict[str, int]
        reveal_type(enumerate(words))  # revealed: enumerate[str]
        groups: dict[str, list[int]] = defaultdict(list)
        reveal_type(groups)  # revealed: defaultdict[str, list[int]]
  `);
});

test('__init__ is skipped when __new__ or the metaclass returns something else', () => {
  check(`
    class Number:
        def __new__(cls) -> int: ...
        def __init__(self, value: int): ...
    class Naming(type):
        def __call__(cls, *args: object) -> str: ...
    class Named(metaclass=Naming):
        def __init__(self, value: int): ...
    reveal_type(Number())  # revealed: int
    reveal_type(Named())  # revealed: str
  `);
});

test('a class that is passed as a value makes its own kind', () => {
  check(`
    class Shape:
        def __init__(self, sides: int): ...
        @classmethod
        def square(cls):
            return cls(4)
    class Tile(Shape): ...
    def make[S: Shape](cls: type[S]) -> S:
        cls()  # error: reportCallIssue
        return cls(3)
    reveal_type(make(Tile))  # revealed: Tile
    reveal_type(Tile.square())  # revealed: Tile
  `);
});

test('abstract classes and protocols cannot be instantiated', () => {
  check(`
    from abc import ABC, abstractmethod
    from typing import Protocol
    class Store(ABC):
        @abstractmethod
        def load(self) -> str: ...
    class Disk(Store):
        def load(self) -> str:
            return ""
    class Closer(Protocol):
        def close(self) -> None: ...
    class Leaky(Closer): ...
    def use(cls: type[Store]):
        cls()
        Disk()
        Store()  # error: reportAbstractUsage
        Closer()  # error: reportAbstractUsage
        Leaky()  # error: reportAbstractUsage
  `);
});

test('an unannotated __new__ gives what it returns, where that is known', () => {
  check(`
    class Path:
        def __new__(cls):
            return object.__new__(PosixPath)
    class PosixPath(Path): ...
    class Single:
        known = None
        def __new__(cls):
            if cls.known is None:
                cls.known = super().__new__(cls)
            return cls.known
    reveal_type(Path())  # revealed: PosixPath
    reveal_type(Single())  # revealed: Single
  `);
});

test('an abstract method without a body cannot be called directly', () => {
  check(`
    from abc import ABC, abstractmethod
    from typing import Protocol
    class Shape(ABC):
        @abstractmethod
        def area(self) -> float: ...
        @abstractmethod
        def sides(self) -> int:
            return 0
    class Drawable(Protocol):
        def draw(self) -> None: ...
    class Square(Shape, Drawable):
        def describe(self, other: type[Shape]):
            self.area()
            other.area(self)
            super().sides()
            super().area()  # error: reportAbstractUsage
            super().draw()  # error: reportAbstractUsage
            Shape.area(self)  # error: reportAbstractUsage
  `);
});
