import { describe, test } from 'vitest';
import { check } from '../literate.js';

describe('type expressions', () => {
  test('forward references, whole or in part', () => {
    check(`
      from typing import Optional
      def link(a: "Node", b: list["Node | None"], c: Optional["Node"]):
          reveal_type(a)  # revealed: Node
          reveal_type(b)  # revealed: list[Node | None]
          reveal_type(c)  # revealed: Node | None
      early: Node  # error: reportUndefinedVariable
      mixed: "Node" | int  # error
      class Node: ...
    `);
  });

  test('what is no type says so, once', () => {
    check(`
      import os
      from missing import Thing  # error: reportMissingImports
      limit = 3
      a: limit  # error: reportInvalidTypeForm
      b: os  # error: reportInvalidTypeForm
      c: [int]  # error: reportInvalidTypeForm
      d: int()  # error: reportInvalidTypeForm
      e: "not valid"  # error: reportInvalidTypeForm
      f: Thing[int]
      g: int[str]  # error: reportInvalidTypeArguments
      h: dict[str]  # error: reportInvalidTypeArguments
    `);
  });

  test('a member does not hide the class that it is named after', () => {
    check(`
      from datetime import date
      class Event:
          date: date
          ends: date
          def list(self) -> list[int]: ...
          tags: "list[str]"
      reveal_type(Event().ends)  # revealed: date
      reveal_type(Event().list())  # revealed: list[int]
      reveal_type(Event().tags)  # revealed: list[str]
    `);
  });

  test('Literal takes constants, enum members and other literals', () => {
    check(`
      from enum import Enum
      from typing import Any, Literal, TypeVar
      class Tide(Enum):
          EBB = 1
          FLOOD = 2
      Small = Literal[1, 2]
      T = TypeVar("T")
      count = 3
      def read(a: Literal[-1, +2, 0x10, "a", b"b", True, None, Tide.EBB], b: Literal[Small, Literal[3]]):
          reveal_type(a)  # revealed: Literal[-1, 2, 16, 'a', b'b', True, Tide.EBB] | None
          reveal_type(b)  # revealed: Literal[1, 2, 3]
      c: Literal[1 + 2]  # error
      d: Literal["a".upper()]  # error
      e: Literal[2j]  # error
      f: Literal[~5]  # error
      g: Literal[not True]  # error
      h: Literal[(1, 2)]  # error
      i: Literal[{"a": 1}]  # error
      j: Literal[int]  # error
      k: Literal[count]  # error
      l: Literal[T]  # error
      m: Literal[1.5]  # error
      n: Literal[Any]  # error
      o: Literal[...]  # error
      p: Literal[f""]  # error
      q: Literal  # error
      def quoted(tide: Literal["Tide.EBB"]):
          r: Literal[Tide.EBB] = tide  # error
    `);
  });

  test('tuples, bounded and not', () => {
    check(`
      from typing import TypeVarTuple, Unpack
      Ts = TypeVarTuple("Ts")
      def read(a: tuple[()], b: tuple[int, ...], c: tuple[int, *tuple[str, ...], bytes], d: tuple[int, Unpack[tuple[str, str]]]):
          reveal_type(a)  # revealed: tuple[()]
          reveal_type(b)  # revealed: tuple[int, ...]
          reveal_type(c)  # revealed: tuple[int, *tuple[str, ...], bytes]
          reveal_type(d)  # revealed: tuple[int, str, str]
      e: tuple[...]  # error
      f: tuple[int, int, ...]  # error
      g: tuple[..., int]  # error
      h: tuple[*tuple[str], ...]  # error
      i: tuple[*tuple[str, ...], *tuple[int, ...]]  # error
      j: tuple[*tuple[str, *tuple[str, ...]], *tuple[int, ...]]  # error
      def both(k: tuple[*tuple[str, ...], *Ts]): ...  # error
    `);
  });

  test('a ParamSpec stands only for parameters', () => {
    check(`
      from typing import Callable, Concatenate, Generic, ParamSpec, TypeAlias
      P = ParamSpec("P")
      class Hook(Generic[P]):
          call: Callable[Concatenate[int, P], None]
      def read(a: Hook[[str, bytes]], b: Hook[str], c: Hook[...]):
          reveal_type(a.call)  # revealed: (int, str, bytes) -> None
          reveal_type(b.call)  # revealed: (int, str) -> None
          reveal_type(c.call)  # revealed: (int, ...) -> None
      Bad: TypeAlias = P  # error
      def d(x: P): ...  # error
      def e(x: Concatenate[int, P]): ...  # error
      def f(x: list[P]): ...  # error
      def g(x: Callable[[P], str]): ...  # error
      def h(*args: P, **kwargs: P): ...  # error
      def i(x: Callable[Concatenate[int, str], str]): ...  # error
    `);
  });

  test('defaults fill in the arguments that are left out', () => {
    check(`
      from typing import Generic, ParamSpec, TypeVar, TypeVarTuple, Unpack
      K = TypeVar("K")
      V = TypeVar("V", default=list[K])
      P = ParamSpec("P", default=[str, int])
      Ts = TypeVarTuple("Ts", default=Unpack[tuple[str, int]])
      class Table(Generic[K, V]): ...
      class Hook(Generic[P]): ...
      class Row(Generic[*Ts]): ...
      class Box[T = int]: ...
      def read(a: Table[str], b: Hook, c: Row, d: Box, e: Row[bytes]):
          reveal_type(a)  # revealed: Table[str, list[str]]
          reveal_type(b)  # revealed: Hook[[str, int]]
          reveal_type(c)  # revealed: Row[str, int]
          reveal_type(d)  # revealed: Box[int]
          reveal_type(e)  # revealed: Row[bytes]
      reveal_type(Box())  # revealed: Box[int]
      reveal_type(Hook())  # revealed: Hook[[str, int]]
    `);
  });

  test('None is a type, and type[None] its class', () => {
    check(`
      from typing import Hashable, Iterable
      a: Hashable = None
      b: Iterable = None  # error
      def take(kind: type[None], value: None): ...
      take(type(None), None)
      take(None, None)  # error
      take(type(None), type(None))  # error
      reveal_type(None.__class__)  # revealed: type[None]
      None.__doc__
    `);
  });

  test('type comments count as annotations', () => {
    check(`
      def scale(size, by):
          # type: (int, float) -> float
          reveal_type(size)  # revealed: int
          return size * by
      names = []  # type: list[str]
      reveal_type(names)  # revealed: list[str]
      reveal_type(scale(1, 2))  # revealed: float
    `);
  });

  test('Annotated is its first argument as a type, and no class as a value', () => {
    check(`
      from typing import Annotated
      Port = Annotated[int, "1-65535"]
      def listen(port: Port):
          reveal_type(port)  # revealed: int
      Port(80)  # error
    `);
  });
});

describe('aliases', () => {
  test('in each form, with arguments', () => {
    check(`
      from typing import TypeAlias, TypeAliasType, TypeVar
      T = TypeVar("T")
      Implicit = dict[str, T]
      Explicit: TypeAlias = "list[T] | None"
      type Statement[U] = tuple[U, U]
      Made = TypeAliasType("Made", set[T], type_params=(T,))
      def read(a: Implicit[int], b: Explicit[int], c: Statement[int], d: Made[int], e: Implicit):
          reveal_type(a)  # revealed: dict[str, int]
          reveal_type(b)  # revealed: list[int] | None
          reveal_type(c)  # revealed: tuple[int, int]
          reveal_type(d)  # revealed: set[int]
          reveal_type(e)  # revealed: dict[str, Unknown]
    `);
  });

  test('a recursive one unfolds as far as it is read', () => {
    check(`
      type Json = int | list[Json] | dict[str, Json]
      def walk(value: Json):
          if isinstance(value, list):
              reveal_type(value[0])  # revealed: int | list[Json] | dict[str, Json]
      good: Json = {"a": [1, {"b": 2}]}
      bad: Json = {"a": [1.5]}  # error
    `);
  });

  test('a lookup that looks like one is a value', () => {
    check(`
      from enum import Enum
      class Tide(Enum):
          EBB = 1
      first = Tide["EBB"]
      reveal_type(first)  # revealed: Tide
    `);
  });
});

describe('the scope of a type variable', () => {
  test('is the outermost function or class that mentions it', () => {
    check(`
      from typing import Generic, TypeVar
      T = TypeVar("T")
      class Box(Generic[T]):
          def put(self, item: T) -> T:
              def again(other: T) -> T: ...
              again(1)  # error
              return again(item)
      reveal_type(Box[int]().put(1))  # revealed: int
      stray: T  # error
    `);
  });

  test('Self follows the receiver', () => {
    check(`
      from typing import Self
      class Shape:
          next: Self | None
          def scaled(self) -> Self:
              return Shape()  # error
          @classmethod
          def unit(cls) -> Self:
              return cls()
      class Circle(Shape): ...
      reveal_type(Circle().scaled())  # revealed: Circle
      reveal_type(Circle.unit())  # revealed: Circle
      reveal_type(Circle().next)  # revealed: Circle | None
      reveal_type(Shape.scaled(Circle()))  # revealed: Circle
      def free() -> Self: ...  # error
      class Bad:
          def one(self, other: Self[int]): ...  # error
    `);
  });
});

test('a name that is assigned to itself keeps its meaning', () => {
  const files = { 'compat.py': 'from pathlib import Path\nstr = str\nPath = Path' };
  check(
    `
    from compat import Path, str
    def f(text: str, path: Path):
        reveal_type((text, path))  # revealed: tuple[str, Path]
    `,
    { files },
  );
});
