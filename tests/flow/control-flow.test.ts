import { describe, test } from 'vitest';
import { check } from '../literate.js';

describe('loops', () => {
  test('the head of a loop sees what its body assigns', () => {
    check(`
      def f(lines: list[str]):
          previous = None
          for line in lines:
              reveal_type(previous)  # revealed: str | None
              if previous is not None:
                  size = len(previous)
              previous = line
    `);
  });

  test('break and else', () => {
    check(`
      def f(numbers: list[int], read: "type[str]"):
          for number in numbers:
              found = number
              break
          else:
              found = None
          reveal_type(found)  # revealed: int | None
          while True:
              line = read() or None
              if line: break
          reveal_type(line)  # revealed: str
    `);
  });

  test('walking a linked list', () => {
    check(`
      class Node:
          next: "Node | None"
      def last(node: Node):
          while node.next is not None:
              node = node.next
          reveal_type((node, node.next))  # revealed: tuple[Node, None]
    `);
  });

  test('a variable that is first assigned inside the loop', () => {
    check(`
      def f(flags: list[bool], start: int):
          for flag in flags:
              if flag:
                  total = start
              else:
                  total = total + 1  # error: reportPossiblyUnboundVariable
              reveal_type(total)  # revealed: int
    `);
  });
});

describe('exceptions', () => {
  test('a handler sees each assignment that something could follow', () => {
    check(`
      def f(number: int, text: str, data: bytes):
          x = number
          try:
              x = text
              x = data.strip()
          except ValueError as error:
              reveal_type(x)  # revealed: int | str
          error  # error: reportUnboundVariable
    `);
  });

  test('finally sees every path, and the code after it only those that went well', () => {
    check(`
      def f(names: list[str]):
          name = None
          try:
              name = names.pop()
          finally:
              reveal_type(name)  # revealed: str | None
              for _ in names:
                  if name is not None:
                      name = name.strip()
          reveal_type(name)  # revealed: str
    `);
  });

  test('only a manager whose __exit__ returns bool swallows exceptions', () => {
    check(`
      from contextlib import suppress
      def f(x: int | None, y: int | None):
          if x is None:
              with suppress(ValueError):
                  raise ValueError
          if y is None:
              with open("log"):
                  raise ValueError
          reveal_type((x, y))  # revealed: tuple[int | None, int]
    `);
  });
});

describe('reachability', () => {
  test('a call that never returns ends its path', () => {
    check(`
      import sys
      from typing import NoReturn
      def inferred(): sys.exit(1)
      async def later() -> NoReturn: ...
      class Base:
          def abstract(self): raise NotImplementedError
      async def f(a: int | None, b: int | None, c: int | None, d: int | None, base: Base):
          if a is None: _ = inferred()
          if b is None: await later()
          c is not None or sys.exit()
          if d is None: base.abstract()
          reveal_type((a, b, c, d))  # revealed: tuple[int, int, int, int | None]
    `);
  });

  test('a function that only calls itself is taken to return', () => {
    check(`
      def again(): again()
      def f(x: int | None):
          if x is None: again()
          reveal_type(x)  # revealed: int | None
    `);
  });

  test('an exhausted chain of tests has no implied else', () => {
    check(`
      from typing import Literal
      def f(x: Literal[1, 2], y: int | str, z: int):
          if x == 1 or x == 2:
              a = 1
          if isinstance(y, int): b = 1
          elif isinstance(y, str): b = 2
          if z == 1:
              c = 1
          print(a, b)
          print(c)  # error: reportPossiblyUnboundVariable
    `);
  });

  test('code that a static test rules out assigns nothing', () => {
    check(`
      import sys
      if sys.version_info < (3, 0):
          old = missing
      old  # error: reportUndefinedVariable
    `);
  });

  test('code that is ruled out has types of its own, which live code never sees', () => {
    check(`
      import sys
      def f(x: int | None):
          if sys.platform == "win32":
              import os
              x = len(os.sep)
              reveal_type(x)  # revealed: int
              def inner():
                  reveal_type(os.getpid())  # revealed: int
          reveal_type(x)  # revealed: int | None
          return
          reveal_type(x)  # revealed: int | None
    `);
  });
});

describe('scopes', () => {
  test('a closure keeps the narrowing of a variable that is not assigned again', () => {
    check(`
      def f(kept: int | None, changed: int | None, shared: int | None):
          if kept is None or changed is None or shared is None:
              return
          def inner():
              reveal_type((kept, changed, shared))  # revealed: tuple[int, int | None, int | None]
          def reset():
              nonlocal shared
              shared = None
          _ = lambda: reveal_type(kept)  # revealed: int
          changed = None
    `);
  });

  test('an assignment on another branch does not undo the narrowing of a closure', () => {
    check(`
      def f(x: int | None):
          if x is not None:
              return lambda: reveal_type(x)  # revealed: int
          x = 1
    `);
  });

  test('a function sees that an import may have failed', () => {
    check(`
      try:
          import json
      except ImportError:
          pass
      def f():
          json.dumps(1)  # error: reportPossiblyUnboundVariable
    `);
  });

  test('a class body runs at once, and a function later', () => {
    check(`
      size: int | None = int(input()) or None
      assert size is not None
      class Shape:
          size = reveal_type(size)  # revealed: int
          def area(self):
              reveal_type(size)  # revealed: int | None
    `);
  });

  test('a module falls back on builtins, and a function does not', () => {
    check(`
      len = reveal_type(len("a"))  # revealed: int
      def f():
          max = max(1, 2)  # error: reportUnboundVariable
    `);
  });

  test('a comprehension narrows its own variables and leaves those outside alone', () => {
    check(`
      def f(x: bytes, values: list[int | None]):
          reveal_type([x for x in values if x is not None])  # revealed: list[int]
          reveal_type(x)  # revealed: bytes
    `);
  });

  test('a wildcard import assigns the names that it brings', () => {
    check(
      `
      size = name = None
      from shapes import *
      reveal_type((size, name))  # revealed: tuple[int, None]
      `,
      { files: { 'shapes.py': 'size: int = 1\n' } },
    );
  });
});

test('a call that never returns ends its branch of any expression', () => {
  check(`
    from typing import NoReturn
    def fail() -> NoReturn: ...
    def f(a: int | None, b: str | None, c: bytes | None):
        first: int = a if a is not None else fail()
        print(b or fail())
        if c is None:
            unused: int = fail()
        reveal_type((a, b, c))  # revealed: tuple[int, str, bytes]
  `);
});

test('break and continue pass through finally', () => {
  check(`
    def leave():
        state = None
        while True:
            try:
                try:
                    break
                finally:
                    state = 1
            finally:
                state = [state]
        reveal_type(state)  # revealed: list[int | None]
    def repeat(items: list[int]):
        state = None
        for item in items:
            reveal_type(state)  # revealed: Literal['a'] | None
            try:
                continue
            finally:
                state = "a"
  `);
});
