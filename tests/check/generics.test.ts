// Where generics, callables and narrowing meet.
import { test } from 'vitest';
import { check } from '../literate.js';

test('a method that is taken from its class accepts only instances of it', () =>
  check(`
    class Door:
        def open(self) -> bool: ...
    class Gate(Door): ...
    class Mixin:
        def swing(self):
            return Door.open(self)
    def use(gates: list[Gate], counts: list[int]):
        Door.open(gates[0])
        Door.open(counts[0])  # error: reportArgumentType
        map(Door.open, gates)
        map(Door.open, counts)  # error
        sorted(counts, key=Door.open)  # error
  `));

test('a method of str that is passed on is not confined to literal strings', () =>
  check(`
    from typing import Callable
    def each[A, B](change: Callable[[A], B]) -> Callable[[list[A]], list[B]]: ...
    def use(names: list[str]):
        reveal_type(each(str.title)(names))  # revealed: list[str]
  `));

test('a property refuses a receiver that its self does not accept', () =>
  check(`
    class Cell[T]:
        value: T
        @property
        def text(self: "Cell[str]") -> str: ...
    def use(word: Cell[str], number: Cell[int]):
        word.text
        number.text  # error: reportAttributeAccessIssue
  `));

test('the names of parameters do not count against a type that cannot spell them', () =>
  check(`
    from typing import Callable, Concatenate
    class Job[**P, R]:
        run: Callable[P, R]
        def __init__(self, run: Callable[P, R]) -> None: ...
        def given[**Q](self: "Job[Concatenate[int, Q], R]", first: int) -> Callable[Q, R]: ...
    def send(port: int, *, host: str) -> bytes: ...
    def greet(name: str) -> None: ...
    reveal_type(Job(send).given(80)(host="a"))  # revealed: bytes
    Job(greet).given(80)  # error
    hooks = [greet]
    fitting: list[Callable[[str], None]] = hooks
    other: list[Callable[[int], None]] = hooks  # error
  `));

test('a variable that only a callback speaks of still has its bound', () =>
  check(`
    from typing import Callable
    class Event: ...
    class Timed: ...
    class Tick(Event, Timed): ...
    def await_event[E: Event](listener: Callable[[E], None]) -> E: ...
    def fire[E: Event](listener: Callable[[E], None], event: E) -> None: ...
    def log(value: object) -> None: ...
    def clock(value: Timed) -> None: ...
    reveal_type(await_event(log))  # revealed: Event
    await_event(clock)  # error: reportArgumentType
    fire(clock, Tick())
  `));

test('an open variable beside None does not make an inner call unknown', () =>
  check(`
    def boxed[T](value: T) -> list[T]: ...
    def first_given[T](values: list[T | None]) -> T: ...
    reveal_type(first_given(boxed(b"".hex())))  # revealed: str
  `));

test('a lambda waits for the lambda whose result it takes', () =>
  check(`
    from typing import Callable
    def after[A, B, C](second: Callable[[B], C], first: Callable[[A], B], value: A) -> C: ...
    reveal_type(after(lambda text: text.encode(), lambda number: str(number), 1))  # revealed: bytes
    after(lambda text: text.real, lambda number: str(number), 1)  # error: reportAttributeAccessIssue
  `));

test('each element of a display that is passed must fit the bound', () =>
  check(`
    def use(count: int):
        sorted([count, 2.5])
        sorted([count, None])  # error
  `));

test('what is expected reaches past stars, into packed arguments and into dict()', () =>
  check(`
    from typing import TypedDict
    class Size(TypedDict):
        width: int
    def plot(*parts: *tuple[*tuple[str, ...], list[float]]) -> None: ...
    def use(labels: tuple[str, ...], sizes: dict[str, Size]):
        row: tuple[list[float], *tuple[str, ...], Size] = ([1], *labels, {"width": 1})
        wrong: tuple[list[float], *tuple[str, ...]] = (["a"], *labels)  # error
        plot("x", "y", [1])
        sizes |= dict(small={"width": 1})
  `));

test('places that None holds must fit a declared type', () =>
  check(`
    def reset(counts: list[int], slots: list[int | None]):
        slots = [None] * 4
        counts = [None] * 4  # error: reportAssignmentType
  `));

test('a class that is narrowed is still a type[T]', () =>
  check(`
    from dataclasses import is_dataclass
    def make[T](cls: type[T]) -> T:
        if cls is int:
            return cls()
        if is_dataclass(cls):
            return cls()
        raise TypeError
  `));

test('a class object has the attributes of its metaclass for a protocol', () =>
  check(`
    from typing import Protocol
    class Placed(Protocol):
        __module__: str
    class Thing: ...
    placed: Placed = Thing
  `));

test('a subclass of a class without a constructor may take arguments', () =>
  check(`
    from typing import Callable
    class Plugin: ...
    def use(cls: type[Plugin]):
        some: Callable[[str], Plugin] = cls
        exact: Callable[[str], Plugin] = Plugin  # error
  `));

test('class tests and patterns keep what is possible, and no more', () =>
  check(`
    from typing import Hashable, Sequence, Sized, TypedDict
    class Row(TypedDict):
        key: int
    def choose(value: int | None):
        match value:
            case str() | None:
                reveal_type(value)  # revealed: None
    def split(key: Hashable):
        match key:
            case [_, _]:
                reveal_type(key)  # revealed: Sequence[Unknown]
    def test(words: Sequence[str], row: Row | int, cls: type[int] | type[str]):
        if isinstance(words, (str, bytes)):
            reveal_type(words)  # revealed: str
        if isinstance(row, Sized):
            reveal_type(row)  # revealed: Row
        if cls in (int, float):
            reveal_type(cls)  # revealed: type[int]
  `));

test('partial keeps a ParamSpec, a TypeVarTuple and unpacked keywords', () =>
  check(`
    from functools import partial
    from typing import Callable, Concatenate, TypedDict, Unpack
    class Options(TypedDict):
        host: str
        port: int
    def connect(**options: Unpack[Options]) -> None: ...
    def later[*Ts](action: Callable[[*Ts], None], *args: *Ts, delay: float) -> None: ...
    def ring(times: int) -> None: ...
    partial(connect, host="a")(port=1)
    partial(connect, host="a")()  # error
    partial(later, delay=1)(ring, 2)
    partial(later, delay=1)(ring, "twice")  # error
    def forward[**P](action: Callable[Concatenate[int, P], None], *args: P.args, **kwargs: P.kwargs):
        partial(action, 1)(*args, **kwargs)
        partial(action, 1)()  # error
  `));

test('a wrapper cannot put an optional parameter before a ParamSpec', () =>
  check(`
    from typing import Callable
    def retrying[**P](action: Callable[P, None]) -> Callable[P, None]:
        def wrapper(tries: int = 3, *args: P.args, **kwargs: P.kwargs) -> None: ...
        return wrapper  # error: reportReturnType
  `));

test('an implementation must take all that a generic overload does', () =>
  check(`
    from typing import Any, overload
    @overload
    def twice[S: (str, bytes)](value: S) -> S: ...
    @overload
    def twice(value: int) -> int: ...
    def twice(value: str | int) -> Any: ...  # error: reportInconsistentOverload
    class Bag[T]:
        @overload
        def add(self, item: T) -> None: ...
        @overload
        def add(self, item: list[T], many: bool) -> None: ...
        def add(self, item: T, many: bool = False) -> None: ...  # error: reportInconsistentOverload
  `));

test('an overload for one kind of self hides none for the others', () =>
  check(`
    from typing import Any, overload
    class Cell[T]:
        value: T
        @overload
        def show(self: "Cell[bytes]", width: int) -> str: ...
        @overload
        def show(self, width: int) -> str: ...
        def show(self, width: int) -> Any: ...
  `));

test('a generic function does not narrow a callable that was declared with Any', () =>
  check(`
    from typing import Any, Callable
    def same[T](value: T) -> T: ...
    def rank[T, N: int](items: list[T], key: Callable[[T], N]) -> None: ...
    def use(names: list[str]):
        key: Callable[[Any], Any] = same
        rank(names, key)
  `));

test('a protocol or a call that gives Self keeps a type variable', () =>
  check(`
    from enum import Enum
    from typing import Self
    class Length:
        def __abs__(self) -> Self: ...
        def __call__(self) -> Self: ...
        def size(self) -> Self:
            return abs(self)
    def again[L: Length](length: L) -> L:
        return length()
    def members[E: Enum](kind: type[E]) -> list[E]:
        return list(kind)
  `));

test('a callback that is overloaded waits for the arguments that choose among its overloads', () =>
  check(`
    from functools import partial
    from typing import Callable, Protocol, overload
    class Parser(Protocol):
        @overload
        def __call__(self, source: bytes) -> int: ...
        @overload
        def __call__(self, source: str) -> float: ...
    class Step[A, B](Protocol):
        def __call__(self, value: A, /) -> B: ...
    def run[A, B](step: Step[A, B], value: A) -> B: ...
    def lazily[A, B](step: Callable[[A], B], value: Callable[[], A]) -> B: ...
    def use(parse: Parser, text: str):
        reveal_type(list(map(parse, [text])))  # revealed: list[float]
        reveal_type(run(parse, text))  # revealed: float
        reveal_type(lazily(partial(parse), lambda: text))  # revealed: float
  `));

test('a mixed display takes the constraint that covers it', () =>
  check(`
    from typing import Iterable
    def total[N: (float, str)](values: Iterable[N]) -> N: ...
    reveal_type(total([1, 2.5]))  # revealed: float
  `));

test('a callable that is tested for a class stays callable', () =>
  check(`
    from typing import Callable
    class Marked: ...
    def keep(action: Callable[[], int]) -> Callable[[], int]:
        assert isinstance(action, Marked)
        return action
  `));

test('an overload that never returns contradicts none', () =>
  check(`
    from typing import Any, Never, overload
    @overload
    def parse(source: str) -> int: ...
    @overload
    def parse(source: object) -> Never: ...
    def parse(source: object) -> Any: ...
  `));

test('a lambda must suit each of the callees that it may be passed to', () =>
  check(`
    def order(items: list[int] | list[str]):
        items.sort(key=lambda item: item * 2)
        items.sort(key=lambda item: item.lower())  # error: reportAttributeAccessIssue
  `));
