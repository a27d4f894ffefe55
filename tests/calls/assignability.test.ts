import { test } from 'vitest';
import { check } from '../literate.js';

test('variance and promotion', () => {
  check(`
    from typing import Sequence
    def read(values: Sequence[complex]): ...
    def write(values: list[float]): ...
    def use(numbers: list[int]):
        read(numbers)
        write(numbers)  # error: reportArgumentType
  `);
});

test('variance is inferred from how a parameter is used', () => {
  check(`
    class Source[T]:
        def get(self) -> T: ...
        def rest(self) -> "Source[T]": ...
    class Sink[T]:
        def put(self, value: T) -> None: ...
    class Cell[T]:
        value: T
    def wide(source: Source[object] | Sink[object] | Cell[object]): ...
    def narrow(source: Source[bool] | Sink[bool] | Cell[bool]): ...
    def use(source: Source[int], sink: Sink[int], cell: Cell[int]):
        wide(source)
        narrow(source)  # error: reportArgumentType
        wide(sink)  # error: reportArgumentType
        narrow(sink)
        wide(cell)  # error: reportArgumentType
        narrow(cell)  # error: reportArgumentType
  `);
});

test('literals', () => {
  check(`
    from typing import Literal, LiteralString
    def query(sql: LiteralString): ...
    def toggle(value: Literal[True, False, "auto"]): ...
    def use(text: str, flag: bool):
        query("select")
        query(text)  # error: reportArgumentType
        toggle(flag)
        toggle(1)  # error: reportArgumentType
  `);
});

test('tuples of fixed and open length', () => {
  check(`
    from typing import Any
    def pair(value: tuple[int, str]): ...
    def headed(value: tuple[int, *tuple[str, ...]]): ...
    def use(two: tuple[int, str], many: tuple[int, ...], loose: tuple[Any, ...]):
        headed(two)
        pair(loose)
        headed(loose)
        pair(many)  # error: reportArgumentType
        headed(many)  # error: reportArgumentType
  `);
});

test('a function must accept every call that a callable allows', () => {
  check(`
    from typing import Callable, Protocol
    class Handler(Protocol):
        def __call__(self, event: str, *, retries: int = 0) -> object: ...
    def register(handler: Handler): ...
    def later(callback: Callable[[str], None]): ...
    def exact(event: str, *, retries: int = 0) -> None: ...
    def loose(*args: object, **kwargs: object) -> None: ...
    def renamed(name: str, *, retries: int = 0) -> None: ...
    def demanding(event: str, *, retries: int) -> None: ...
    register(exact)
    register(loose)
    register(renamed)  # error: reportArgumentType
    register(demanding)  # error: reportArgumentType
    later(renamed)
    later(demanding)  # error: reportArgumentType
    later(len)  # error: reportArgumentType
  `);
});

test('protocols compare methods, properties and variables', () => {
  check(`
    from typing import Protocol
    class Readable(Protocol):
        @property
        def size(self) -> float: ...
    class Writable(Protocol):
        size: float
    class Whole:
        size: int
    class Fixed:
        @property
        def size(self) -> float: ...
    def read(value: Readable): ...
    def write(value: Writable): ...
    read(Whole())
    read(Fixed())
    read(1)  # error: reportArgumentType
    write(Whole())  # error: reportArgumentType
    write(Fixed())  # error: reportArgumentType
  `);
});

test('modules and class objects can implement a protocol', () => {
  check(`
    import json
    from typing import Any, Protocol
    class Loader(Protocol):
        def loads(self, s: str, /) -> Any: ...
    class Static:
        @staticmethod
        def loads(text: str) -> int: ...
    def use(loader: Loader): ...
    use(json)
    use(Static)
    use(int)  # error: reportArgumentType
  `);
});

test('recursive protocols and aliases come to an end', () => {
  check(`
    from typing import Protocol
    class Nesting[T](Protocol):
        def get(self) -> T: ...
        def nest(self) -> "Nesting[list[T]]": ...
    class Nest[T]:
        def get(self) -> T: ...
        def nest(self) -> "Nest[list[T]]": ...
    type Json = int | list[Json] | dict[str, Json]
    type Tree = int | list[Tree] | dict[str, Tree]
    def numbers(value: Nesting[int]): ...
    def dump(value: Json): ...
    def use(good: Nest[int], bad: Nest[str], tree: Tree):
        numbers(good)
        numbers(bad)  # error: reportArgumentType
        dump(tree)
        dump({"a": [1, {"b": 2}]})
        dump([1.5])  # error: reportArgumentType
  `);
});

test('NotImplemented fits any return type', () => {
  check(`
    from typing import Literal, Self
    class Money:
        def __add__(self, other: object) -> Self:
            return NotImplemented
        def __lt__(self, other: object) -> Literal[False]:
            return NotImplemented
  `);
});

test('no error follows from the mixed values of a display, yet they still choose overloads', () => {
  check(`
    def connect(host: str, port: int): ...
    options = {"host": "a", "port": 1}
    connect(**options)
    options["secure"] = b"yes"
    reveal_type(abs([1, 2.0][0]))  # revealed: float
    mixed = [1, "a"]
    reveal_type(mixed + [b"b"])  # revealed: list[bytes | int | str]
    [len, 1][0]("a")
  `);
});

test('a mixed display is an error where one type of element is asked for', () => {
  check(`
    def total(values: list[int]): ...
    total([1, "a"])  # error: reportArgumentType
    rows: dict[str, list[int]] = {"a": [1, "b"]}  # error: reportAssignmentType
    pair: tuple[list[int], int] = ([1, "b"], 2)  # error: reportAssignmentType
    mixed = [1, "b"]
    held: list[list[int]] = [mixed]
  `);
});
