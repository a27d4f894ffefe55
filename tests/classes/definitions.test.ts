import { test } from 'vitest';
import { check } from '../literate.js';

test('dataclass definitions', () => {
  check(`
    from dataclasses import InitVar, dataclass, field

    @dataclass
    class Base:
        a: int = 0
        b: int = field(init=False)
        c: int = field(kw_only=True)
        untyped = field(default=0)  # error: reportGeneralTypeIssues

    @dataclass
    class Late(Base):
        d: int  # error: reportGeneralTypeIssues

    @dataclass(frozen=True)
    class Frozen(Base): ...  # error: reportGeneralTypeIssues

    @dataclass(slots=True)
    class Slotted:  # error: reportGeneralTypeIssues
        __slots__ = ()

    @dataclass
    class Login:
        password: InitVar[str]
        def __post_init__(self, password: bytes): ...  # error: reportGeneralTypeIssues

    @dataclass
    class Forgetful:
        password: InitVar[str]
        def __post_init__(self): ...  # error: reportGeneralTypeIssues
  `);
});

test('enum definitions', () => {
  check(`
    from enum import Enum

    class Level(Enum):
        _value_: int
        LOW = 1
        HIGH: int = 2  # error: reportGeneralTypeIssues
        TOP = "3"  # error: reportAssignmentType
        LOW = 4  # error: reportGeneralTypeIssues

    class Finer(Level): ...  # error: reportGeneralTypeIssues

    class Coin(Enum):
        def __init__(self, cents: int, metal: str): ...
        DIME = 10, "nickel"
        CENT = 1  # error: reportCallIssue
  `);
});

test('named tuple definitions', () => {
  check(`
    from typing import NamedTuple

    class Span(NamedTuple):
        _id: int  # error: reportGeneralTypeIssues
        start: int = 0
        end: int  # error: reportGeneralTypeIssues
        def _replace(self, **changes): ...  # error

    class Wide(Span):
        start: int = 1  # error: reportIncompatibleVariableOverride

    class Mixin: ...
    class Mixed(NamedTuple, Mixin): ...  # error: reportGeneralTypeIssues
  `);
});

test('TypedDict definitions', () => {
  check(`
    from typing_extensions import NotRequired, ReadOnly, TypedDict

    class Base(TypedDict):
        size: float
        view: ReadOnly[float]
        limit: int = 0  # error: reportGeneralTypeIssues
        def area(self): ...  # error: reportGeneralTypeIssues

    class Narrow(Base):
        size: int  # error: reportIncompatibleVariableOverride
        view: int

    class Closed(TypedDict, closed=True): ...
    class Grown(Closed):
        more: NotRequired[int]  # error: reportIncompatibleVariableOverride

    class Other(TypedDict):
        size: str
    class Merged(Base, Other): ...  # error: reportIncompatibleVariableOverride
    class Odd(TypedDict, ordered=True): ...  # error: reportGeneralTypeIssues
    class Mixed(TypedDict, int): ...  # error: reportGeneralTypeIssues
  `);
});

test('protocol definitions', () => {
  check(`
    from typing import Protocol, TypeVar

    T = TypeVar("T")
    class Plain: ...

    class Derived(Plain, Protocol): ...  # error: reportGeneralTypeIssues

    class Source(Protocol[T]):  # error: reportGeneralTypeIssues
        def read(self) -> T: ...

    class Cell(Protocol[T]):
        value: T
        def reset(self) -> None:
            self.stale = True  # error: reportGeneralTypeIssues
  `);
});

test('__slots__ limits attributes once every base has it', () => {
  check(`
    class Node:
        __slots__ = ("next", "size")
        size = 0  # error: reportGeneralTypeIssues
        @property
        def last(self) -> int: ...
        @last.setter
        def last(self, value: int) -> None: ...
        def __init__(self):
            self.next = self.last = 1
            self.previous = 1  # error: reportGeneralTypeIssues

    class Open: ...
    class Loose(Open):
        __slots__ = ("a",)
        def __init__(self):
            self.b = 1
  `);
});

test('final classes and variables must be complete', () => {
  check(`
    from abc import ABC, abstractmethod
    from typing import Final, final

    class Shape(ABC):
        SIDES: Final[int]  # error: reportGeneralTypeIssues
        name: Final[str]
        def __init__(self):
            self.name = ""
        @abstractmethod
        def area(self) -> float: ...

    @final
    class Blob(Shape): ...  # error: reportGeneralTypeIssues
  `);
});

test('total_ordering needs a comparison to start from', () => {
  check(`
    from functools import total_ordering

    @total_ordering  # error: reportGeneralTypeIssues
    class Rank: ...
  `);
});
