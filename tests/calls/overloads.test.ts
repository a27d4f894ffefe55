import { test } from 'vitest';
import { check } from '../literate.js';

const FLIP = `
    from enum import Enum
    from typing import Any, Literal, overload
    @overload
    def flip(value: int) -> str: ...
    @overload
    def flip(value: str) -> int: ...
    def flip(value: Any) -> Any: ...
`;

test('the first overload that fits is taken', () => {
  check(`${FLIP}
    reveal_type(flip(True))  # revealed: str
    reveal_type(flip("a"))  # revealed: int
    flip(1.0)  # error: reportCallIssue
    flip()  # error: reportCallIssue
  `);
});

test('unions, booleans, enums and tuples are expanded', () => {
  check(`${FLIP}
    class Side(Enum):
        LEFT = 1
        RIGHT = 2
    @overload
    def pick(value: Literal[True] | Literal[Side.LEFT] | tuple[int, int]) -> int: ...
    @overload
    def pick(value: Literal[False] | Literal[Side.RIGHT] | tuple[int, str]) -> str: ...
    def pick(value: Any) -> Any: ...
    def use(either: int | str, flag: bool, side: Side, pair: tuple[int, int | str], maybe: int | None):
        reveal_type(flip(either))  # revealed: str | int
        reveal_type(pick(flag))  # revealed: int | str
        reveal_type(pick(side))  # revealed: int | str
        reveal_type(pick(pair))  # revealed: int | str
        flip(maybe)  # error: reportCallIssue
  `);
});

test('an Any argument makes the result Any only where the overloads disagree', () => {
  check(`${FLIP}
    def use(anything: Any, text: str):
        reveal_type(flip(anything))  # revealed: Any
        reveal_type(text[anything])  # revealed: str
        reveal_type("".join(anything))  # revealed: str
  `);
});

test('an argument of unknown length prefers a variadic overload', () => {
  check(`
    from typing import Any, overload
    @overload
    def size(a: int, /) -> tuple[int]: ...
    @overload
    def size(*sizes: int) -> tuple[int, ...]: ...
    def size(*sizes: int) -> Any: ...
    def use(sizes: list[int]):
        reveal_type(size(*sizes))  # revealed: tuple[int, ...]
  `);
});

test('an annotated self chooses among overloads', () => {
  check(`
    from typing import Any, overload
    class Box[T]:
        value: T
        @overload
        def total(self: "Box[int]") -> int: ...
        @overload
        def total[U](self: "Box[list[U]]") -> U: ...
        def total(self) -> Any: ...
    def use(number: Box[int], words: Box[list[str]]):
        reveal_type(number.total())  # revealed: int
        reveal_type(words.total())  # revealed: str
  `);
});

test('an overloaded decorator keeps the overloads of its argument', () => {
  check(`
    from typing import Callable, overload
    @overload
    def defer() -> None: ...
    @overload
    def defer[**P, R](f: Callable[P, R]) -> Callable[P, set[R]]: ...
    def defer(f=None) -> object: ...
    reveal_type(defer(list)([1]))  # revealed: set[list[int]]
  `);
});
