import { describe, test } from 'vitest';
import { check } from '../literate.js';

describe('truthiness and None', () => {
  test('a test of truth keeps what can be true or false', () => {
    check(`
      class Item: ...
      def f(text: str | None, item: Item | None, items: list[int] | None, flag: bool, pair: tuple[int, int] | tuple[()]):
          if text:
              reveal_type(text)  # revealed: str
          else:
              reveal_type(text)  # revealed: Literal[''] | None
          if not item:
              reveal_type(item)  # revealed: None
          if not items:
              reveal_type(items)  # revealed: list[int] | None
          if bool(flag):
              reveal_type(flag)  # revealed: Literal[True]
          reveal_type(flag)  # revealed: bool
          if not pair:
              reveal_type(pair)  # revealed: tuple[()]
    `);
  });

  test('conditions combine through and, or, not and conditional expressions', () => {
    check(`
      def f(a: int | None, b: str | None):
          _ = a is not None and reveal_type(a)  # revealed: int
          _ = reveal_type(b) if b != None else 0  # revealed: str
          if not (a is None or b is None):
              reveal_type((a, b))  # revealed: tuple[int, str]
          assert a is not None, reveal_type(a)  # revealed: None
          reveal_type(a)  # revealed: int
    `);
  });

  test(':= narrows its target and its value', () => {
    check(`
      def f(source: str | None, table: dict[str, int]):
          if (found := table.get("a")) is not None:
              reveal_type(found)  # revealed: int
          if copy := source:
              reveal_type((copy, source))  # revealed: tuple[str, str]
    `);
  });

  test('an aliased condition holds until the variable changes', () => {
    check(`
      def f(x: str | None, other: str | None):
          is_missing = x is None
          if not is_missing:
              reveal_type(x)  # revealed: str
          x = other
          if not is_missing:
              reveal_type(x)  # revealed: str | None
    `);
  });
});

describe('classes', () => {
  test('isinstance splits a union and keeps type arguments', () => {
    check(`
      from collections.abc import Callable, Sequence, Sized
      def f(a: int | str | None, b: Sequence[int], c: object, d: Callable[[], int] | str, e: list[int] | int):
          if isinstance(a, (int, type(None))):
              reveal_type(a)  # revealed: int | None
          else:
              reveal_type(a)  # revealed: str
          if isinstance(b, list | tuple):
              reveal_type(b)  # revealed: list[int] | tuple[int, ...]
          if isinstance(c, dict):
              reveal_type(c)  # revealed: dict[Unknown, Unknown]
          if not callable(d):
              reveal_type(d)  # revealed: str
          if not isinstance(e, Sized):
              reveal_type(e)  # revealed: int
    `);
  });

  test('a variable that holds a class may hold a subclass', () => {
    check(`
      def f(x: int | str, cls: type[int]):
          if isinstance(x, cls):
              reveal_type(x)  # revealed: int
          else:
              reveal_type(x)  # revealed: int | str
    `);
  });

  test('unrelated classes imply a common subclass', () => {
    check(`
      class Reader:
          def read(self) -> str: ...
      class Writer:
          def write(self) -> int: ...
      def f(x: Reader):
          if isinstance(x, Writer):
              reveal_type((x.read(), x.write()))  # revealed: tuple[str, int]
    `);
  });

  test('float is short for float or int until a test tells them apart', () => {
    check(`
      from typing import assert_never
      def f(x: float, y: float | str):
          if not isinstance(x, float):
              reveal_type(x)  # revealed: int
          if isinstance(y, int): pass
          elif isinstance(y, str): pass
          elif isinstance(y, float): pass
          else: assert_never(y)
    `);
  });

  test('a narrowed type variable is still that variable', () => {
    check(`
      def f[T: int | str | None](x: T) -> T:
          if isinstance(x, str):
              x.upper()
              return x
          if x is not None:
              x.bit_length()
          return x
    `);
  });

  test('issubclass, type() and callable', () => {
    check(`
      from collections.abc import Callable
      def f(cls: type[int] | type[str], anything: type, x: int | str, maker: Callable[[], int] | int):
          if issubclass(cls, int):
              reveal_type(cls)  # revealed: type[int]
          else:
              reveal_type(cls)  # revealed: type[str]
          if issubclass(anything, OSError):
              reveal_type(anything)  # revealed: type[OSError]
          if type(x) is int:
              reveal_type(x)  # revealed: int
          else:
              reveal_type(x)  # revealed: int | str
          if callable(maker):
              reveal_type(maker())  # revealed: int
          else:
              reveal_type(maker)  # revealed: int
    `);
  });

  test('TypeGuard narrows one way, and TypeIs both', () => {
    check(`
      from typing_extensions import TypeGuard, TypeIs
      def guard(x: object) -> TypeGuard[str]: ...
      class Checker:
          def is_text(self, x: object) -> TypeIs[str]: ...
      def f(a: int | str, b: int | str, c: int | str, checker: Checker):
          if guard(a):
              reveal_type(a)  # revealed: str
          else:
              reveal_type(a)  # revealed: int | str
          if not checker.is_text(x=b):
              reveal_type(b)  # revealed: int
          if Checker.is_text(checker, c):
              reveal_type(c)  # revealed: str
    `);
  });

  test('a type that is partly unknown may pass a TypeIs or fail it', () => {
    check(`
      import dataclasses, inspect
      from typing import Any, Callable
      def f(anything: Any, cls: type[Any], function: Callable[..., Any]):
          if dataclasses.is_dataclass(anything):
              reveal_type(anything)  # revealed: DataclassInstance | type[DataclassInstance]
          if not dataclasses.is_dataclass(cls):
              reveal_type(cls)  # revealed: type[Any]
          if inspect.isfunction(function):
              reveal_type(function)  # revealed: FunctionType
          else:
              reveal_type(function)  # revealed: (...) -> Any
    `);
  });
});

describe('values', () => {
  test('literals and enum members', () => {
    check(`
      from enum import Enum
      from typing import Literal
      class Color(Enum):
          RED = 1
          GREEN = 2
      def f(mode: Literal["r", "w"] | None, color: Color, text: str):
          if mode != "r":
              reveal_type(mode)  # revealed: Literal['w'] | None
          if color is not Color.RED:
              reveal_type(color)  # revealed: Literal[Color.GREEN]
          reveal_type(color)  # revealed: Color
          if text == "a":
              reveal_type(text)  # revealed: Literal['a']
    `);
  });

  test('an enum of one member serves as a sentinel', () => {
    check(`
      from enum import Enum
      class Unset(Enum):
          token = 0
      UNSET: Unset = Unset.token
      def f(timeout: int | Unset):
          if timeout is not UNSET:
              reveal_type(timeout)  # revealed: int
    `);
  });

  test('in and not in', () => {
    check(`
      from typing import Literal
      def f(a: str | int | None, names: list[str], b: Literal[1, 2, 3] | None, c: str):
          if a in names:
              reveal_type(a)  # revealed: str
          if b not in (1, None):
              reveal_type(b)  # revealed: Literal[2, 3]
          if c in ("x", "y"):
              reveal_type(c)  # revealed: Literal['x', 'y']
    `);
  });

  test('the length of a tuple', () => {
    check(`
      def f(a: tuple[int] | tuple[str, str], b: tuple[int, ...], c: tuple[int, ...]):
          if len(a) != 1:
              reveal_type(a)  # revealed: tuple[str, str]
          if len(b) == 2:
              reveal_type(b)  # revealed: tuple[int, int]
          if len(c) > 1:
              reveal_type(c)  # revealed: tuple[int, int, *tuple[int, ...]]
          else:
              reveal_type(c)  # revealed: tuple[()] | tuple[int]
    `);
  });

  test('a field tells the members of a union apart', () => {
    check(`
      from typing import Literal, TypedDict
      class Circle:
          kind: Literal["circle"]
      class Square:
          kind: Literal["square"]
      class Click(TypedDict):
          type: Literal["click"]
          x: int
      class Key(TypedDict):
          type: Literal["key"]
      def f(shape: Circle | Square, event: Click | Key, other: Click | Key, result: tuple[int, None] | tuple[None, str]):
          if shape.kind != "circle":
              reveal_type(shape)  # revealed: Square
          if event["type"] == "click":
              reveal_type(event)  # revealed: Click
          if "x" not in other:
              reveal_type(other)  # revealed: Key
          else:
              reveal_type(other)  # revealed: Click
          if result[1] is None:
              reveal_type(result)  # revealed: tuple[int, None]
    `);
  });

  test('an optional key is present after a test or a store', () => {
    check(`
      from typing import TypedDict
      class Options(TypedDict, total=False):
          size: int
      def f(options: Options):
          options["size"]  # error: reportTypedDictNotRequiredAccess
          if "size" not in options:
              options["size"] = 1
          options["size"]
    `);
  });
});

describe('paths', () => {
  test('attributes and constant subscripts are narrowed until a prefix is assigned', () => {
    check(`
      class Node:
          next: "Node | None"
          values: list[int | None]
      def f(node: Node, other: Node):
          if node.next and node.next.values[-1] is not None:
              reveal_type(node.next.values[-1])  # revealed: int
              reveal_type(node.next.values[0])  # revealed: int | None
              node = other
              reveal_type(node.next)  # revealed: Node | None
          if node.next is None:
              node.next = other
          reveal_type(node.next)  # revealed: Node
    `);
  });
});

test('TypeIs narrows the elements of a generic container', () => {
  check(`
    from typing import Sequence, TypeIs
    def are_numbers(values: Sequence[object]) -> TypeIs[Sequence[int]]: ...
    def f[T](values: list[T], names: list[str]):
        if are_numbers(values):
            reveal_type(values)  # revealed: list[int]
        if are_numbers(names):
            reveal_type(names)  # revealed: Never
  `);
});

test('a tuple that is true and short has a first element', () =>
  check(`
    def f(*xs: int):
        if xs and len(xs) < 2:
            reveal_type(xs[0])  # revealed: int
        if len(xs) == 0:
            xs[0]  # error: reportGeneralTypeIssues
  `));

test('a test for a class that is looked up at run time rules out None', () =>
  check(`
    def load(name): raise NotImplementedError
    Model = load("model")
    def use(value: int | None):
        if isinstance(value, Model):
            reveal_type(value)  # revealed: int
        else:
            reveal_type(value)  # revealed: int | None
  `));
