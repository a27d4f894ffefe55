import { test } from 'vitest';
import { check } from '../literate.js';

test('a variable covers all its arguments, without the literals that were only inferred', () => {
  check(`
    from typing import Literal
    def either[T](a: T, b: T) -> T: ...
    def first[T](items: list[T]) -> T: ...
    def use(modes: list[Literal["r", "w"]]):
        reveal_type(either(1, 2))  # revealed: int
        reveal_type(either(1, "a"))  # revealed: int | str
        reveal_type(either(1, 2.0))  # revealed: float
        reveal_type(first(modes))  # revealed: Literal['r', 'w']
  `);
});

test('bounds and constraints', () => {
  check(`
    from typing import AnyStr, Sized
    def longest[T: Sized](a: T, b: T) -> T: ...
    def concat(a: AnyStr, b: AnyStr) -> AnyStr:
        return a + b
    class Name(str): ...
    reveal_type(longest("a", "b"))  # revealed: str
    longest(1, "b")  # error: reportArgumentType
    reveal_type(concat(Name(), "b"))  # revealed: str
    concat("a", b"b")  # error: reportArgumentType
    def twice(text: AnyStr) -> AnyStr:
        return concat(text, text)
  `);
});

test('a value goes to the most particular member of a union', () => {
  check(`
    def unwrap[T](value: T | None) -> T: ...
    def listed[T](value: T | list[T]) -> list[T]: ...
    def use(maybe: int | None, words: list[str]):
        reveal_type(unwrap(maybe))  # revealed: int
        reveal_type(listed(words))  # revealed: list[str]
        reveal_type(listed(1))  # revealed: list[int]
  `);
});

test('the expected type is preferred, and dropped if the arguments do not allow it', () => {
  check(`
    from typing import Literal, Sequence
    def listed[T](value: T) -> list[T]: ...
    def same[T](value: T) -> T: ...
    def floats(values: list[float]): ...
    def some(values: Sequence[float] | None): ...
    def mode(value: Literal["r"]): ...
    floats(listed(1))
    floats(same(listed(1)))
    some(listed(1))
    mode(same("r"))
    floats(listed("a"))  # error: reportArgumentType
  `);
});

test('a variable that nothing solves takes its default', () => {
  check(`
    def make[T = int, U = list[T]](a: T | None = None, b: U | None = None) -> tuple[T, U]: ...
    reveal_type(make())  # revealed: tuple[int, list[int]]
    reveal_type(make("a"))  # revealed: tuple[str, list[str]]
  `);
});

test('a recursive call has variables of its own', () => {
  check(`
    def swap[A, B](a: A, b: B) -> tuple[B, A]:
        reveal_type(swap(b, a))  # revealed: tuple[A, B]
        return b, a
  `);
});

test('lambdas learn their parameters from the arguments after them', () => {
  check(`
    from functools import reduce
    def use(words: list[str]):
        reveal_type(list(map(lambda word: len(word), words)))  # revealed: list[int]
        reveal_type(sorted(words, key=lambda word: word.lower()))  # revealed: list[str]
        reveal_type(reduce(lambda total, word: total + len(word), words, 0))  # revealed: int
  `);
});

test('a lambda is inferred again when its result widens its own parameter', () => {
  check(`
    from functools import reduce
    def use(prices: list[float], words: list[str]):
        reveal_type(reduce(lambda total, price: total + price, prices, 0))  # revealed: float
        reveal_type(filter(lambda word: word, words))  # revealed: filter[str]
  `);
});

test("a display learns from its variable's bound, and from a protocol's results rather than its Any", () => {
  check(`
    from typing import Any, Iterator, Protocol
    class Counting[T](Protocol):
        def __iter__(self) -> Iterator[T]: ...
        def count(self, value: Any, /) -> int: ...
    def total[L: list[float]](values: L) -> L: ...
    def head[T](rows: Counting[set[T]]) -> T: ...
    reveal_type(total([1]))  # revealed: list[float]
    reveal_type(head([{1}]))  # revealed: int
  `);
});

test('a class method of a generic class solves the class', () => {
  check(`
    from typing import Callable
    class Box[T]:
        @classmethod
        def of(cls, value: T) -> "Box[T]": ...
    def mapped[T, U](value: T, change: Callable[[T], U] | None = None) -> T | U: ...
    reveal_type(Box.of(1))  # revealed: Box[int]
    reveal_type(mapped(1))  # revealed: int
  `);
});

test('generic functions, overloads and classes as arguments', () => {
  check(`
    from typing import Callable
    def same[T](value: T) -> T: ...
    def listing[A, R](f: Callable[[A], R]) -> Callable[[A], list[R]]: ...
    def use(numbers: list[int], words: list[str]):
        reveal_type(list(map(same, numbers)))  # revealed: list[int]
        reveal_type(list(map(abs, numbers)))  # revealed: list[int]
        reveal_type(list(map(int, words)))  # revealed: list[int]
        reveal_type(list(map(list, words)))  # revealed: list[list[str]]
        reveal_type(listing(same)("a"))  # revealed: list[str]
        reveal_type(same(same)(1))  # revealed: int
  `);
});

test('a decorator factory returns a generic function', () => {
  check(`
    from typing import Callable, TypeVar
    F = TypeVar("F", bound=Callable[..., object])
    def retry(times: int) -> Callable[[F], F]: ...
    @retry(3)
    def fetch(url: str) -> bytes: ...
    reveal_type(fetch("a"))  # revealed: bytes
  `);
});

test('a ParamSpec carries parameters through decorators and into forwarded calls', () => {
  check(`
    from typing import Callable, Concatenate, overload
    def boxed[**P, R](f: Callable[P, R]) -> Callable[P, list[R]]: ...
    def supplied[**P, R](f: Callable[Concatenate[int, P], R]) -> Callable[P, R]: ...
    def run[**P, R](f: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
        f(*args)  # error: reportCallIssue
        return f(*args, **kwargs)
    def repeat(count: int, *, text: str) -> str: ...
    def same[T](value: T) -> T: ...
    @overload
    def flip(value: int) -> str: ...
    @overload
    def flip(value: str) -> int: ...
    def flip(value: int | str) -> int | str: ...

    reveal_type(boxed(repeat)(1, text="a"))  # revealed: list[str]
    reveal_type(supplied(repeat)(text="a"))  # revealed: str
    reveal_type(boxed(same)(1))  # revealed: list[int]
    reveal_type(boxed(flip)("a"))  # revealed: list[int]
    reveal_type(run(same, 1))  # revealed: int
    reveal_type(run(flip, "a"))  # revealed: int
    run(repeat, 1)  # error: reportCallIssue
    run(repeat, 1, text=2)  # error: reportArgumentType
  `);
});

test('a TypeVarTuple gathers arguments, elements and parameters', () => {
  check(`
    from typing import Callable
    def packed[*Ts](*args: *Ts) -> tuple[*Ts]: ...
    def rotate[T, *Ts](values: tuple[T, *Ts]) -> tuple[*Ts, T]: ...
    def start[*Ts](target: Callable[[*Ts], None], args: tuple[*Ts]) -> None: ...
    def work(count: int, name: str) -> None: ...
    reveal_type(packed(1, "a"))  # revealed: tuple[int, str]
    reveal_type(rotate((1, "a", b"b")))  # revealed: tuple[str, bytes, int]
    def later[*Ts](target: Callable[[*Ts], None], *args: *Ts) -> None: ...
    def rest(seconds: int, reason: str = "") -> None: ...
    later(rest, 1)
    later(rest, 1, "a")
    later(rest)  # error: reportArgumentType
    start(work, (1, "a"))
    start(work, ("a", 1))  # error: reportArgumentType
  `);
});

test('one generic function may be passed twice', () => {
  check(`
    from typing import Callable
    def compose[A, B, C](f: Callable[[A], B], g: Callable[[B], C]) -> Callable[[A], C]: ...
    def same[T](x: T) -> T: ...
    def keep[U](x: U) -> U: ...
    reveal_type(compose(same, same)("a"))  # revealed: str
    reveal_type(compose(keep, same)("a"))  # revealed: str
  `);
});

test('a value goes to the member of its own class, though a base class would take it too', () => {
  check(`
    class Role: ...
    class Query[T](Role): ...
    def combine[T](query: Query[T] | Role) -> list[T]: ...
    reveal_type(combine(Query[int]()))  # revealed: list[int]
  `);
});

test('an expected union does not widen the arguments of a call that fits it unaided', () => {
  check(`
    from random import choice
    def f(names: set[str]):
        name: str | None = choice(list(names))
        reveal_type(name)  # revealed: str
        rows: list[float] | None = choice([[1], [2]])
        reveal_type(rows)  # revealed: list[float]
  `);
});
