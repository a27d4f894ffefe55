import { test } from 'vitest';
import { check } from '../literate.js';

test('a named tuple is a tuple of its fields', () => {
  check(`
    from typing import NamedTuple

    class Entry[T](NamedTuple):
        key: str
        value: T
        hits: int = 0

    class Counted(Entry[float]): ...

    key, value, hits = Entry("a", b"")
    reveal_type(value)  # revealed: bytes
    reveal_type(Counted("a", 1.5)[1])  # revealed: float
    Entry("a")  # error: reportCallIssue
    Entry("a", 1).key = "b"  # error: reportAttributeAccessIssue
  `);
});

test('the call forms of named tuples', () => {
  check(`
    from collections import namedtuple
    from typing import NamedTuple

    Size = NamedTuple("Size", [("width", int), ("next", "Size | None")])
    Range = namedtuple("Range", "start stop, step", defaults=[1])
    Row = namedtuple("Row", ["id", "class"], rename=True)
    Bad = namedtuple("Bad", ["id", "class"])  # error: reportGeneralTypeIssues

    reveal_type(Size(1, None).next)  # revealed: Size | None
    Range(0, 5).step
    Range(0)  # error: reportCallIssue
    Row(id=1, _1=2)

    def dynamic(names: list[str]):
        return namedtuple("Any", names)(1, 2).anything
  `);
});

test('a NewType is a distinct subclass of a plain class', () => {
  check(`
    from typing import Hashable, NewType

    UserId = NewType("UserId", int)
    AdminId = NewType("AdminId", UserId)
    Either = NewType("Either", int | str)  # error: reportGeneralTypeIssues
    Key = NewType("Key", Hashable)  # error: reportGeneralTypeIssues
    Misnamed = NewType("Other", int)  # error: reportGeneralTypeIssues

    user: UserId = AdminId(UserId(1))
    reveal_type(UserId(1) + 1)  # revealed: int
    UserId("1")  # error: reportArgumentType
    other: UserId = 1  # error: reportAssignmentType
  `);
});

test('a sentinel is a type with one value', () => {
  check(`
    from typing_extensions import Sentinel

    UNSET = Sentinel("UNSET")
    OTHER = Sentinel("OTHER")

    def configure(limit: int | UNSET = UNSET):
        if limit is not UNSET:
            reveal_type(limit)  # revealed: int

    configure(OTHER)  # error: reportArgumentType
  `);
});

test('partial checks the arguments given now and those given later', () => {
  check(`
    from functools import partial

    def send(host: str, port: int, *, retry: bool) -> bytes: ...
    def pair[A, B](first: A, second: B) -> tuple[A, B]: ...

    local = partial(send, "localhost", retry=True)
    reveal_type(local)  # revealed: partial[bytes]
    local(80)
    local(80, retry=False)
    local()  # error: reportCallIssue
    local("80")  # error: reportArgumentType
    partial(send, 1)  # error: reportArgumentType
    partial(send, timeout=1)  # error: reportCallIssue
    from datetime import date
    reveal_type(partial(date.replace, day=1))  # revealed: partial[date]
    reveal_type(partial(pair, 1)("a"))  # revealed: tuple[int, str]
  `);
});

test('total_ordering derives the other comparisons from one', () => {
  check(`
    from functools import total_ordering

    @total_ordering
    class Rank:
        def __lt__(self, other: "Rank") -> bool: ...

    reveal_type(Rank() >= Rank())  # revealed: bool
    Rank() >= 1  # error: reportOperatorIssue
  `);
});

test('partial leaves a variadic generic function to the stub', () => {
  check(`
    from functools import partial
    from typing import Callable

    def soon[*Ts](work: Callable[[*Ts], object], *args: *Ts, name: object = None) -> int: ...

    reveal_type(partial(soon, name=1))  # revealed: partial[int]
  `);
});

test('definitions that refer to themselves come to an end', () => {
  check(`
    from dataclasses import dataclass, field
    from typing import NamedTuple, TypedDict

    Tree = TypedDict("Tree", {"children": "list[Tree]"})

    class Link(NamedTuple):
        rest: "tuple[Link, ...]" = ()

    @dataclass
    class Node:
        parent: "Node | None" = field(default_factory=lambda: Node(None))

    reveal_type(Tree(children=[])["children"])  # revealed: list[Tree]
    reveal_type(Link()[0][0].rest)  # revealed: tuple[Link, ...]
    reveal_type(Node().parent)  # revealed: Node | None
  `);
});

test('a partial shows no variable that is still to be solved', () => {
  check(`
    from functools import partial
    def pair[T, U](first: T, second: U) -> tuple[T, U]: ...
    reveal_type(partial(pair, 1))  # revealed: partial[tuple[int, Unknown]]
    reveal_type(partial(pair, 1)("a"))  # revealed: tuple[int, str]
  `);
});
