// Definitions that Python accepts, or refuses only later, and that the typing rules do not allow.
import { test } from 'vitest';
import { check } from '../literate.js';

test('what a class stores in an attribute bounds what others may, unless it is only None', () =>
  check(`
    class Lamp:
        watts = 40
        def __init__(self):
            self.label = "desk"
            self.owner = None
    class Strobe(Lamp):
        def dim(self):
            self.label = 3
    lamp = Lamp()
    lamp.label = "floor"
    lamp.owner = "ada"
    lamp.label = 7  # error: reportAttributeAccessIssue
    Lamp.watts = "high"  # error: reportAttributeAccessIssue
  `));

test('a name that a module or a class has yet to define is undefined', () =>
  check(`
    print(limit)  # error: reportUndefinedVariable
    limit = 3
    class Node:
        root = Node()  # error: reportUndefinedVariable
        parent: "Node"
    def count():
        print(total)  # error: reportUnboundVariable
        total = 0
    print(sep=str(width), *[width := 2])
  `));

test('setters may be overloaded or generic, and getters take nothing', () =>
  check(`
    from typing import overload
    class Dial:
        @property
        def angle(self) -> int: ...
        @angle.setter
        @overload
        def angle(self, to: int) -> None: ...
        @angle.setter
        @overload
        def angle(self, to: str) -> None: ...
        @angle.setter
        def angle(self, to: object) -> None: ...
        @property
        def marks(self) -> list[int]: ...
        @marks.setter
        def marks[N: int](self, to: list[N]) -> None: ...
        @property  # error: reportArgumentType
        def scaled(self, by: int) -> int: ...
    dial = Dial()
    dial.angle = "north"
    reveal_type(dial.angle)  # revealed: int
    dial.angle = b""  # error
    dial.marks = [True]
    dial.marks = ["a"]  # error
  `));

test('a descriptor whose __get__ refuses its owner', () =>
  check(`
    class OnlyForText:
        def __get__(self, holder: str, owner: type) -> int: ...
    class Box:
        size = OnlyForText()
    Box().size  # error: reportAttributeAccessIssue
  `));

test('overrides by data, through an unannotated method, and of overloads for some instances', () =>
  check(`
    from typing import final, overload
    class Base[T]:
        def run(self, times: int) -> None: ...
        def stop(self) -> None: ...
        @final
        def lock(self) -> None: ...
        @overload
        def read(self: "Base[int]") -> int: ...
        @overload
        def read(self: "Base[str]") -> str: ...
        def read(self) -> object: ...
    class Middle[T](Base[T]):
        stop = 3  # error: reportIncompatibleMethodOverride
        def run(self, times): ...
        def read(self) -> int: ...  # error: reportIncompatibleMethodOverride
    class Last(Middle[int]):
        def run(self, times: str) -> None: ...  # error: reportIncompatibleMethodOverride
    Base.lock = lambda self: None  # error: reportAttributeAccessIssue
  `));

test('methods: their receivers, their results and what they annotate', () =>
  check(`
    from typing import Any, Self
    class Other: ...
    class Shelf:
        def __init__(self, other: Other) -> Any:  # error
            other.size: int = 1  # error: reportInvalidTypeForm
        def fill[T](self, items: list[T]):
            self.items: list[T] = items  # error
        def copy[O: Other](self: O) -> O: ...  # error
        @classmethod
        def make[T](cls: type[T], model: Self) -> T: ...  # error
        @staticmethod
        def plain():
            super().__init__()  # error
  `));

test('abstractness: of a NewType, of overloads in a protocol, and through super()', () =>
  check(`
    from collections.abc import Sequence
    from typing import NewType, Protocol, overload
    Names = NewType("Names", Sequence[str])
    Names(["ada"])
    class Parser(Protocol):
        @overload
        def parse(self, text: str) -> str: pass
        @overload
        def parse(self, text: bytes) -> bytes: pass
    class Lazy(Parser): ...
    Lazy()  # error: reportAbstractUsage
  `));

test('metaclasses must agree in the order of the bases', () =>
  check(`
    class Left(type): ...
    class Right(type): ...
    class Both(Left, Right): ...
    class L(metaclass=Left): ...
    class R(metaclass=Right): ...
    class B(metaclass=Both): ...
    class Early(B, L, R): ...
    class Late(L, R, B): ...  # error
  `));

test('aliases and factories', () =>
  check(`
    from typing import Generic, NamedTuple, NewType, TypeAliasType, TypedDict, TypeVar
    K = TypeVar("K", default=str)
    V = TypeVar("V")
    Table = dict[K, V]  # error
    def pick(key: K, value: V) -> K | V: ...  # error
    class Bag(Generic[V]):
        Items = list[V]  # error
    Short = TypeAliasType("Short")  # error
    Long = TypeAliasType("Long", int, str)  # error
    Id = NewType(3, int)  # error
    Rows = list[V]
    isinstance(3, Rows)  # error
    size: r"int"  # error
    Cell = TypedDict("Cell", {"value": V})
    Pair = NamedTuple("Pair", [("first", V), ("second", int)])
    def use(cell: Cell[bytes]):
        reveal_type(cell["value"])  # revealed: bytes
        reveal_type(Pair("a", 1))  # revealed: Pair[str]
  `));

test('overloads overlap where their unions do', () =>
  check(`
    from typing import overload
    @overload
    def read(key: int | str) -> int: ...  # error: reportOverlappingOverload
    @overload
    def read(key: str | bytes) -> str: ...
    def read(key): ...
    @overload
    def add(a: int = 0) -> int: ...
    @overload
    def add(*parts: str) -> str: ...
    def add(*args, **kwargs): ...
  `));

test('a class pattern needs a class that isinstance can test', () =>
  check(`
    from typing import Protocol, TypedDict
    class Row(TypedDict): ...
    class Named(Protocol):
        name: str
    def use(value: object):
        match value:
            case Row(): ...  # error
            case Named(): ...  # error
            case int(real=1): ...
            case str(real=1): ...  # error
  `));

test('the entry of a dict that does not fit is marked, and is silenced from either line', () =>
  check(`
    ages: dict[str, int] = {
        "ada": 36,
        "bob": "old",  # error: reportAssignmentType
    }
    known: dict[str, int] = {  # type: ignore
        "bob": "old",
    }
  `));
