import { test } from 'vitest';
import { check } from '../literate.js';

test('each case sees what the cases before it left', () => {
  check(`
    from typing import Literal
    def f(x: Literal[1, 2, 3] | str | None, flag: bool):
        match x:
            case 1 | None as small:
                reveal_type(small)  # revealed: Literal[1] | None
            case 2 if flag:
                reveal_type(x)  # revealed: Literal[2]
            case str(text):
                reveal_type(text)  # revealed: str
            case rest:
                reveal_type(rest)  # revealed: Literal[2, 3]
  `);
});

test('a match that covers its subject does not fall through', () => {
  check(`
    from enum import Enum
    class Color(Enum):
        RED = 1
        GREEN = 2
    def f(color: Color, number: int):
        match color:
            case Color.RED: name = "red"
            case Color.GREEN: name = "green"
        match number:
            case 0: word = "zero"
        print(name)
        print(word)  # error: reportPossiblyUnboundVariable
  `);
});

test('sequence patterns', () => {
  check(`
    def f(x: tuple[int, str] | tuple[int, str, bytes] | str, y: list[int], z: tuple[int, *tuple[str, ...]]):
        match x:
            case [_, second]:
                reveal_type(second)  # revealed: str
            case [_, *rest]:
                reveal_type(rest)  # revealed: list[str | bytes]
            case _:
                reveal_type(x)  # revealed: str
        match y:
            case [first, *_]:
                reveal_type(first)  # revealed: int
        match z:
            case [*_, last]:
                reveal_type(last)  # revealed: int | str
  `);
});

test('a tuple of subjects narrows each of them', () => {
  check(`
    from typing import assert_never
    def f(a: int | None, b: str | None, p: bool, q: bool):
        match a, b:
            case None, _:
                reveal_type(a)  # revealed: None
            case _, str():
                reveal_type((a, b))  # revealed: tuple[int, str]
        match p, q:
            case True, True: pass
            case False, _: pass
            case _, False: pass
            case other: assert_never(other)
  `);
});

test('mapping patterns', () => {
  check(`
    from typing import Literal, TypedDict
    class Click(TypedDict):
        type: Literal["click"]
        x: int
    class Key(TypedDict):
        type: Literal["key"]
    def f(event: Click | Key, table: dict[str, int] | int):
        match event:
            case {"type": "click", "x": x}:
                reveal_type((event, x))  # revealed: tuple[Click, int]
            case _:
                reveal_type(event)  # revealed: Key
        match table:
            case {"a": a, **rest}:
                reveal_type((a, rest))  # revealed: tuple[int, dict[str, int]]
  `);
});

test('class patterns read attributes by position and by name', () => {
  check(`
    from dataclasses import dataclass
    @dataclass
    class Box[T]:
        content: T
    class Point:
        __match_args__ = ("x", "y")
        x: int
        y: str
    def f(value: Box[int] | Box[str] | Point):
        match value:
            case Box(content=int()):
                reveal_type(value)  # revealed: Box[int]
            case Box(content):
                reveal_type(content)  # revealed: str
            case Point(_, y):
                reveal_type(y)  # revealed: str
  `);
});

test('matching a field narrows its owner', () => {
  check(`
    from typing import Literal
    class Circle:
        kind: Literal["circle"]
    class Square:
        kind: Literal["square"]
    def f(shape: Circle | Square):
        match shape.kind:
            case "circle":
                reveal_type(shape)  # revealed: Circle
            case _:
                reveal_type(shape)  # revealed: Square
  `);
});
