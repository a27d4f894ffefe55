// Rules that hold in the less travelled forms of statements and classes, as they do in the usual ones.
import { test } from 'vitest';
import { check } from '../literate.js';

test('an assignment expression keeps to the declared type, and takes its context', () =>
  check(`
    def read(size: int, lines: list[str]):
        if (size := lines[0]): ...  # error: reportAssignmentType
        print([size := line for line in lines])  # error: reportAssignmentType
        weights: list[float]
        print(weights := [1, 2])
        print(size := len(lines), other := lines[0])
  `));

test('an import keeps to the declared type of its name', () =>
  check(`
    from types import ModuleType
    codec: ModuleType | None
    count: int
    import json as codec
    import os as count  # error: reportAssignmentType
    from os import sep as count  # error: reportAssignmentType
  `));

test('a wrong item of a TypedDict is marked where it stands', () =>
  check(`
    from typing import TypedDict
    class Song(TypedDict):
        title: str
        year: int
    def play(song: Song) -> Song:
        other: Song = {
            "title": "a",
            "year": "1999",  # error: reportAssignmentType
        }
        play({
            "title": 1,  # error: reportArgumentType
            "year": 1999,
        })
        return {  # error: reportReturnType
            "title": "a",
        }
  `));

test('the methods of an asynchronous context manager give awaitables', () =>
  check(`
    class Eager:
        def __aenter__(self) -> int: ...
        async def __aexit__(self, *details: object) -> None: ...
    class Hasty:
        async def __aenter__(self) -> int: ...
        def __aexit__(self, *details: object) -> None: ...
    class Hollow:
        def __await__(self) -> int: ...
    async def main():
        async with Eager(): ...  # error
        async with Hasty(): ...  # error
        await Hollow()  # error
  `));

test('indexing stands in for iteration only where there is no __iter__', () =>
  check(`
    class Indexed:
        def __getitem__(self, index: int) -> str: ...
    class Sealed(Indexed):
        __iter__ = None
    for letter in Indexed(): ...
    for letter in Sealed(): ...  # error
  `));

test('a class pattern needs a class, and not another spelling of a type', () =>
  check(`
    type Count = int
    Either = int | str
    Plain = int
    def sort(value: object):
        match value:
            case Count(): ...  # error
            case Either(): ...  # error
            case Plain(): ...
  `));

test('what is assigned in place of a method takes the same calls', () =>
  check(`
    class Store:
        def save(self, path: str) -> int: ...
        def count(self, word: str) -> int: ...
        def clear(self) -> None: ...
    class Renamed(Store):
        save = Store.count
        __hash__ = None
    class Broken(Store):
        save = Store.clear  # error: reportAssignmentType
        count = lambda self: 0  # error: reportAssignmentType
        clear = None  # error: reportAssignmentType
  `));

test('a metaclass makes classes, and a base is one or names one', () =>
  check(`
    from abc import ABCMeta
    from enum import Enum
    class Inert: ...
    class Maker:
        def __init__(self, name, bases, namespace): ...
    class StandIn:
        def __mro_entries__(self, bases): return (Inert,)
    class A(metaclass=Maker): ...
    class B(metaclass=Inert): ...  # error
    class C(metaclass=None): ...  # error
    class D(Enum, metaclass=ABCMeta): ...  # error
    class E(StandIn()): ...
    class F(Inert()): ...  # error
  `));

test('a getter must accept what it is read from', () =>
  check(`
    from typing import overload
    class Column:
        @overload
        def __get__(self, row: None, owner: type) -> str: ...
        @overload
        def __get__(self, row: "Row", owner: type) -> int: ...
        def __get__(self, row, owner) -> str | int: ...
    class Row:
        size = Column()
    class Box[T]:
        size = Column()
        def show(self):
            print(self.size)  # error: reportAttributeAccessIssue
        @property
        def total(self: "Box[int]") -> int: ...
        @property
        def foreign(self: Row) -> int: ...  # error
    print(Row().size, Box.size, Box[int]().total)
    print(Box[str]().total)  # error: reportAttributeAccessIssue
  `));

test('each value that super may be given derives from the class', () =>
  check(`
    class Animal: ...
    class Dog(Animal): ...
    def train(dog: Dog, either: Dog | Animal):
        super(Dog, dog)
        super(Dog, either)  # error: reportArgumentType
  `));

test('the calls that define types are written out in full', () =>
  check(`
    from typing import NamedTuple, TypedDict, TypeVar
    Size = TypedDict("Size", {"width": int, "width": str})  # error
    Point = NamedTuple("Point", "x y")  # error
    T = TypeVar("T", covariant=bool(1))  # error
  `));

test('an assigned method is not held to a result that is only inferred', () =>
  check(`
    class Source:
        def address(self):
            raise ValueError
    class File(Source):
        def path(self) -> str: ...
        address = path
  `));

test('a NewType is not called through the metaclass of its base', () =>
  check(`
    from enum import Enum
    from typing import NewType
    class Level(Enum):
        LOW = 1
    Checked = NewType("Checked", Level)
    reveal_type(Checked(Level.LOW))  # revealed: Checked
    Checked(1)  # error: reportArgumentType
  `));

test('a spelling that an older Python cannot evaluate is reported where it is sure to run', () =>
  check(
    `
    import collections
    from typing import TYPE_CHECKING, Deque, List, OrderedDict, Type
    size: int | None  # error: reportGeneralTypeIssues
    Key = int | str  # error: reportGeneralTypeIssues
    print(int | str | None)  # error: reportGeneralTypeIssues
    names: list[str]  # error: reportIndexIssue
    class Queue(collections.deque[int]): ...  # error: reportIndexIssue
    older: List[Deque[Type[OrderedDict[int, int]]]]
    quoted: "list[int] | None"
    def local(flags: int):
        sizes: list[int] | None = [flags | 1]
    if TYPE_CHECKING:
        Sizes = list[int] | None
  `,
    { version: 308 },
  ));

test('an attribute that a method annotates is hidden by another base like any other', () =>
  check(`
    class Counted:
        def __init__(self):
            self.size: int = 0
            self.label = 0
    class Named:
        size: str
    class Labelled:
        label: str
    class Both(Named, Counted): ...  # error: reportIncompatibleVariableOverride
    class Loose(Labelled, Counted): ...
  `));

test('a name of an outer scope cannot be annotated', () =>
  check(`
    total = 0
    def reset():
        global total
        total: int = 0  # error
  `));

test('a display is marked at the innermost entry that does not fit', () =>
  check(`
    from typing import TypedDict
    class Host(TypedDict):
        ports: list[int]
    def start(names: set[str]) -> list[Host]:
        start({
            "a",
            1,  # error: reportArgumentType
        })
        return [
            {
                "ports": [
                    80,
                    "443",  # error: reportReturnType
                ],
            },
        ]
  `));

test('the alias of a type statement cannot be called, with arguments or without', () =>
  check(`
    type Rows[T] = list[T]
    Rows()  # error
    Rows[int]()  # error: reportCallIssue
  `));
