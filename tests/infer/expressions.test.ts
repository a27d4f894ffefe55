import { describe, test } from 'vitest';
import { check } from '../literate.js';

describe('displays', () => {
  test('widen their elements, or take what is expected', () => {
    check(`
      from typing import Literal, Sequence
      reveal_type([1, "a"])  # revealed: list[int | str]
      reveal_type({"a": (1, 2)})  # revealed: dict[str, tuple[int, int]]
      reveal_type({**{"a": 1}, "b": 2.0})  # revealed: dict[str, int | float]
      reveal_type((1, *["a"]))  # revealed: tuple[Literal[1], *tuple[str, ...]]
      sizes: list[float] = [1]
      modes: set[Literal["r", "w"]] = {"r"}
      names: Sequence[str | None] = ["a"]
      reveal_type(sizes)  # revealed: list[float]
      reveal_type(names)  # revealed: list[str]
      slots: list[int | None] = [None] * 3
      wrong: list[int] = ["a"]  # error: reportAssignmentType
    `);
  });

  test('of mixed values show their union, and no error follows from the guess', () => {
    check(`
      options = {"name": "a", "size": 1}
      reveal_type(options["name"])  # revealed: str | int
      options["name"].upper()
      options["size"] + 1
      for label, count in [("a", 1), (None, 2)]:
          label.upper()
    `);
  });

  test('an empty one yields to its neighbour', () => {
    check(`
      def read(names: list[str] | None, quiet: bool):
          reveal_type(names or [])  # revealed: list[str]
          reveal_type([] if quiet else [1])  # revealed: list[int]
    `);
  });

  test('comprehensions narrow and nest', () => {
    check(`
      def read(rows: list[list[int | None]]):
          reveal_type([cell for row in rows for cell in row if cell])  # revealed: list[int]
          reveal_type({i: len(row) for i, row in enumerate(rows)})  # revealed: dict[int, int]
          reveal_type(len(row) for row in rows)  # revealed: Generator[int, None, None]
    `);
  });
});

describe('operators', () => {
  test('try the left operand, then the right', () => {
    check(`
      from pathlib import Path
      def read(count: int, maybe: int | None):
          reveal_type(count * 1.5)  # revealed: float
          reveal_type("a" / Path("b"))  # revealed: Path
          reveal_type(7 // -2)  # revealed: Literal[-4]
          reveal_type((1,) + ("a",))  # revealed: tuple[Literal[1], Literal['a']]
          count + "a"  # error: reportOperatorIssue
          maybe + 1  # error: reportOptionalOperand
    `);
  });

  test('a constrained variable keeps to one constraint', () => {
    check(`
      def join[S: (str, bytes)](a: S, b: S) -> S:
          return a + b
    `);
  });

  test('a counter in a loop is an int', () => {
    check(`
      def count(words: list[str]):
          total = 0
          for _ in words:
              total += 1
          reveal_type(total)  # revealed: int
    `);
  });
});

describe('assignment', () => {
  test('unpacks tuples by position and other iterables by element', () => {
    check(`
      def read(row: tuple[int, str, bytes], names: list[str]):
          first, *rest = row
          a, b = names
          reveal_type(rest)  # revealed: list[str | bytes]
          reveal_type(b)  # revealed: str
          reveal_type(row[-1])  # revealed: bytes
          reveal_type(row[:2])  # revealed: tuple[int, str]
          x, y = row  # error: reportAssignmentType
          row[3]  # error
    `);
  });

  test('narrows a declared type, and completes the value from it', () => {
    check(`
      from typing import Any, Iterable
      size: int | None = 3
      names: Iterable[str] = list()
      loose: Any = 3
      reveal_type(size)  # revealed: Literal[3]
      reveal_type(names)  # revealed: list[str]
      reveal_type(loose)  # revealed: Any
    `);
  });

  test('by with, for and except', () => {
    check(`
      from typing import AsyncIterator
      async def read(lines: AsyncIterator[str]):
          async for line in lines:
              reveal_type(line)  # revealed: str
          try:
              with open("a", "rb") as file:
                  reveal_type(file.read())  # revealed: bytes
          except (KeyError, OSError) as error:
              reveal_type(error)  # revealed: KeyError | OSError
          try: ...
          except* ValueError as group:
              reveal_type(group)  # revealed: ExceptionGroup[ValueError]
          for _ in 3: ...  # error
    `);
  });
});

describe('unannotated functions', () => {
  test('return what their bodies do', () => {
    check(`
      def find(key: str):
          if key:
              return len(key)
      def count():
          yield 1.5
      async def fetch():
          return [b""]
      def fail():
          raise ValueError
      def depth(n: int):
          return depth(n - 1) + 1 if n else n
      reveal_type(find)  # revealed: (key: str) -> int | None
      reveal_type(count())  # revealed: Generator[float, Any, None]
      reveal_type(fetch)  # revealed: () -> CoroutineType[Any, Any, list[bytes]]
      reveal_type(fail)  # revealed: () -> NoReturn
      reveal_type(depth(3))  # revealed: int
    `);
  });

  test('learn their parameters from defaults, bases and calls', () => {
    check(`
      class Base:
          def save(self, path: str): ...
      class Child(Base):
          def save(self, path):
              reveal_type(path)  # revealed: str
      def page(size=10):
          reveal_type(size)  # revealed: int
      def pair(a, b):
          return [a], b
      reveal_type(pair(1.5, None))  # revealed: tuple[list[float], None]
    `);
  });

  test('a lambda takes its parameters from the context', () => {
    check(`
      from typing import Callable
      shout: Callable[[str], str] = lambda word: word.upper()
      wrong: Callable[[int], str] = lambda n: n.upper()  # error: reportAttributeAccessIssue
      reveal_type(list(map(lambda word: [c for c in word], ["a"])))  # revealed: list[list[str]]
    `);
  });

  test('a generator is held to its annotation', () => {
    check(`
      from typing import Generator, Iterator
      def echo() -> Generator[int, str, bytes]:
          reveal_type((yield 1))  # revealed: str
          yield "a"  # error
          return b""
      def relay() -> Generator[int, str, None]:
          reveal_type((yield from echo()))  # revealed: bytes
      def plain() -> Iterator[int]:
          yield from ["a"]  # error
    `);
  });
});

test('an await anywhere but in its first iterable makes a generator asynchronous', () => {
  check(`
    async def size() -> int: ...
    async def f():
        reveal_type(await size() + 1 for _ in "ab")  # revealed: AsyncGenerator[int, None]
        reveal_type(i for i in range(await size()))  # revealed: Generator[int, None, None]
  `);
});

test('a value that may be Any may be all that its variable declares', () => {
  check(`
    def name_of(owner: object):
        name: str | None = getattr(owner, "name", None)
        if name is not None:
            reveal_type(name)  # revealed: str
  `);
});

test('only a container gives back the item that was stored', () => {
  check(`
    from collections import deque
    from email.message import EmailMessage
    def store(message: EmailMessage, queue: deque[int | None], text: str):
        message["subject"] = text
        reveal_type(message["subject"])  # revealed: Any
        queue[0] = len(text)
        reveal_type(queue[0])  # revealed: int
  `);
});

test('unpacked keywords of any type choose no overload', () => {
  check(`
    from tempfile import NamedTemporaryFile
    from typing import Any
    def create(options: dict[str, Any]):
        reveal_type(NamedTemporaryFile(**options).read())  # revealed: Any
  `);
});

test('values that the stubs leave vague', () => {
  check(`
    from typing import Any, TypedDict
    class Options(TypedDict, total=False):
        depth: int
    def f(options: Options | None, context: dict[str, Any]):
        reveal_type(options or {})  # revealed: Options
        reveal_type(2**200)  # revealed: int
        reveal_type(tuple())  # revealed: tuple[()]
        context["names"] = ["a"]
        reveal_type(context["names"])  # revealed: list[str]
        item = [None][0][0]  # error: reportOptionalSubscript
        reveal_type(item)  # revealed: Unknown
  `);
});
