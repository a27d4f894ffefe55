import { test } from 'vitest';
import { check } from '../literate.js';

test('bases must be open to subclassing, and fit together', () => {
  check(`
    from collections.abc import Iterable
    from typing import NewType

    class A: ...
    class B(A): ...
    class MetaA(type): ...
    class MetaB(type): ...
    class WithA(metaclass=MetaA): ...
    class WithB(metaclass=MetaB): ...
    Id = NewType("Id", int)

    class Fine(B, A, WithA): ...
    class Truth(bool): ...  # error: reportGeneralTypeIssues
    class SubId(Id): ...  # error: reportGeneralTypeIssues
    class Twice(A, A): ...  # error: reportGeneralTypeIssues
    class Disordered(A, B): ...  # error: reportGeneralTypeIssues
    class Torn(WithA, WithB): ...  # error: reportGeneralTypeIssues
    class Layouts(OSError, SyntaxError): ...  # error: reportGeneralTypeIssues
    class Unsure(list[int], Iterable[str]): ...  # error: reportGeneralTypeIssues
  `);
});

test('class keywords go to __init_subclass__', () => {
  check(`
    class Plugin:
        def __init_subclass__(cls, *, name: str) -> None: ...

    class Good(Plugin, name="good"): ...
    class Nameless(Plugin): ...  # error: reportCallIssue
    class Numbered(Plugin, name=1): ...  # error: reportArgumentType

    class Meta(type):
        def __new__(cls, *args, **options): ...
    class Configured(metaclass=Meta, anything=1): ...
  `);
});

test('type parameters are listed once, completely and in a usable order', () => {
  check(`
    from typing import Generic, Iterable
    from typing_extensions import TypeVar

    T = TypeVar("T")
    U = TypeVar("U")
    D = TypeVar("D", default=T)

    class Good(Iterable[T], Generic[T, D]): ...
    class Twice(Generic[T, T]): ...  # error
    class Concrete(Generic[int]): ...  # error
    class Partial(Iterable[T], Generic[U]): ...  # error
    class Late(Generic[T, D, U]): ...  # error
    class Dangling(Generic[D]): ...  # error
    class Both[V](Generic[V]): ...  # error
    class Mixed[V](dict[T, V]): ...  # error
    class Variadic[*Ts, *Us]: ...  # error

    class Outer(Generic[T]):
        class Inner(Generic[T]): ...  # error
  `);
});

test('declared variance must agree with bases and methods', () => {
  check(`
    from typing import Callable, Generic, Sequence, TypeVar

    Out = TypeVar("Out", covariant=True)
    In = TypeVar("In", contravariant=True)

    class Sinks(Sequence[Callable[[In], None]]): ...
    class Mutable(list[Out]): ...  # error: reportGeneralTypeIssues

    class Pipe(Generic[In, Out]):
        def __init__(self, first: Out): ...
        def run(self, value: In) -> Out: ...
        def push(self, value: Out) -> None: ...  # error: reportGeneralTypeIssues
        def peek(self) -> In | None: ...  # error: reportGeneralTypeIssues
  `);
});

test('a class may take the name of its base', () =>
  check(`
    import json
    from queue import Queue
    from string import Template
    class Template(Template):
        delimiter = "%"
    class Queue(Queue[int]): ...
    class json(json.JSONEncoder): ...
    class ConnectionError(ConnectionError): ...
    reveal_type(Template("a").substitute())  # revealed: str
    reveal_type(Queue().get())  # revealed: int
    reveal_type(json().encode(1))  # revealed: str
    reveal_type(ConnectionError().errno)  # revealed: int | None
  `));
