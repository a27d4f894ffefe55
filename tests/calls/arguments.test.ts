import { test } from 'vitest';
import { check } from '../literate.js';

test('arguments are matched by position and by name', () => {
  check(`
    def send(to: str, /, body: str, *, retries: int = 0) -> bool: ...
    reveal_type(send("a", "b"))  # revealed: bool
    send("a", body="b", retries=1)
    send("a")  # error: reportCallIssue
    send("a", "b", 1)  # error: reportCallIssue
    send(to="a", body="b")  # error: reportCallIssue
    send("a", "b", body="c")  # error: reportCallIssue
    send("a", "b", retry=1)  # error: reportCallIssue
    send("a", 1)  # error: reportArgumentType
  `);
});

test('a keyword with the name of a positional-only parameter goes to **kwargs', () => {
  check(`
    def tag(name: str, /, **attributes: int): ...
    tag("a", name=1)
    tag("a", name="b")  # error: reportArgumentType
  `);
});

test('unpacked tuples count, and other iterables fill what is left', () => {
  check(`
    def point(x: int, y: int, label: str = ""): ...
    def pair(x: int, y: int): ...
    def use(two: tuple[int, int], one: tuple[int], many: list[int], words: list[str]):
        point(*two)
        point(*two, "a")
        point(*one)  # error: reportCallIssue
        pair(*many)
        pair(*many, y=1)
        pair(*words)  # error: reportArgumentType
        pair(*1)  # error: reportGeneralTypeIssues
  `);
});

test('unpacked mappings and TypedDicts give keywords', () => {
  check(`
    from typing import NotRequired, TypedDict, Unpack
    class Options(TypedDict):
        width: int
        title: NotRequired[str]
    def draw(width: int, title: str = ""): ...
    def resize(width: int): ...
    def configure(**options: Unpack[Options]): ...
    def use(options: Options, sizes: dict[str, int], numbered: dict[int, int]):
        draw(**options)
        resize(**sizes)
        resize(**numbered)  # error: reportCallIssue
        configure(**options)
        configure(width=1)
        configure(title="a")  # error: reportCallIssue
        configure(width="a")  # error: reportArgumentType
  `);
});

test('each member of a union is called', () => {
  check(`
    from typing import Callable
    class Counter:
        def __call__(self) -> int: ...
    def use(either: Counter | Callable[[], str], maybe: Callable[[], str] | None, number: int):
        reveal_type(either())  # revealed: int | str
        maybe()  # error: reportOptionalCall
        number()  # error: reportCallIssue
  `);
});

test('type, cast and assert_type', () => {
  check(`
    from typing import Any, assert_type, cast
    def use(value: int | str, anything: Any):
        reveal_type(type(value))  # revealed: type[int] | type[str]
        reveal_type(cast("list[int]", value))  # revealed: list[int]
        assert_type(value, str | int)
        assert_type(value, int)  # error: reportAssertTypeFailure
        assert_type(anything, int)  # error: reportAssertTypeFailure
  `);
});

test('isinstance refuses what it cannot test when the program runs', () => {
  check(`
    from typing import Protocol, TypedDict, runtime_checkable
    class Row(TypedDict):
        id: int
    class Closer(Protocol):
        def close(self) -> None: ...
    @runtime_checkable
    class Named(Protocol):
        name: str
    def use(value: object, cls: type):
        isinstance(value, (int, list, Named))
        isinstance(value, Row)  # error: reportArgumentType
        isinstance(value, Closer)  # error: reportArgumentType
        isinstance(value, list[int])  # error: reportArgumentType
        issubclass(cls, Named)  # error: reportArgumentType
  `);
});

test('a literal struct format says what is unpacked', () => {
  check(`
    import struct
    def use(data: bytes, layout: str):
        reveal_type(struct.unpack("<2hx4s?", data))  # revealed: tuple[int, int, bytes, bool]
        reveal_type(struct.iter_unpack(b"I d", data))  # revealed: Iterator[tuple[int, float]]
        reveal_type(struct.unpack("999999999999I", data))  # revealed: tuple[Any, ...]
        reveal_type(struct.unpack(layout, data))  # revealed: tuple[Any, ...]
  `);
});
