import { describe, test } from 'vitest';
import { check } from '../literate.js';

describe('members', () => {
  test('are inherited in C3 order, with their arguments', () => {
    check(`
      class Base[T]:
          def get(self) -> T: ...
          def name(self) -> int: ...
      class Left(Base[str]): ...
      class Right(Base[str]):
          def name(self) -> bool: ...
      class Both(Left, Right):
          def again(self):
              return super().get()
      reveal_type(Both().name())  # revealed: bool
      reveal_type(Both().again())  # revealed: str
      Both().nmae  # error: reportAttributeAccessIssue
    `);
  });

  test('an attribute is all that is assigned to it, unless a base declares it', () => {
    check(`
      class Job:
          owner: str | None
          def __init__(self):
              self.result = None
              self.runs = 0
          def run(self):
              self.result = [1]
      class Cron(Job):
          def reset(self):
              self.owner = "root"
              self.runs += 1
      reveal_type(Cron().runs)  # revealed: int
      reveal_type(Job().result)  # revealed: list[int] | None
      reveal_type(Cron().owner)  # revealed: str | None
    `);
  });

  test('properties read, write and refuse', () => {
    check(`
      class Gauge:
          @property
          def level(self) -> int: ...
          @level.setter
          def level(self, value: int | str) -> None: ...
          @property
          def unit(self):
              return "mm"
      gauge = Gauge()
      gauge.level = "3"
      reveal_type(gauge.level)  # revealed: int
      reveal_type(Gauge.level)  # revealed: property
      gauge.level = b""  # error: reportAttributeAccessIssue
      gauge.unit = "cm"  # error: reportAttributeAccessIssue
      del gauge.unit  # error: reportAttributeAccessIssue
    `);
  });

  test('descriptors tell the class from an instance', () => {
    check(`
      from typing import Self, overload
      class Column[T]:
          @overload
          def __get__(self, row: None, owner: type) -> Self: ...
          @overload
          def __get__(self, row: object, owner: type) -> T: ...
          def __get__(self, row, owner) -> Self | T: ...
          def __set__(self, row: object, value: T) -> None: ...
      class User:
          age: Column[int]
      reveal_type(User.age)  # revealed: Column[int]
      reveal_type(User().age)  # revealed: int
      User().age = "old"  # error
    `);
  });

  test('__getattr__, a metaclass and an unknown base supply the rest', () => {
    check(`
      from missing import Mystery  # error
      class Meta(type):
          def create(cls) -> int: ...
      class Proxy(metaclass=Meta):
          def __getattr__(self, name: str) -> bytes: ...
      class Child(Mystery): ...
      reveal_type(Proxy().anything)  # revealed: bytes
      reveal_type(Proxy.create())  # revealed: int
      reveal_type(Proxy.__name__)  # revealed: str
      reveal_type(Child(1, 2).anything)  # revealed: Unknown
    `);
  });

  test('a class method of a bare generic solves its variables', () => {
    check(`
      class Box[T]:
          @classmethod
          def of(cls, item: T) -> "Box[T]": ...
      reveal_type(Box.of(1))  # revealed: Box[int]
    `);
  });
});

describe('decorators', () => {
  test('an unknown or unannotated one keeps the signature', () => {
    check(`
      import functools
      from missing import route  # error
      def logged(function):
          @functools.wraps(function)
          def wrapper(*args, **kwargs):
              return function(*args, **kwargs)
          return wrapper
      @route("/")
      @logged
      def size(name: str) -> int: ...
      reveal_type(size)  # revealed: (name: str) -> int
    `);
  });

  test('an annotated one decides the result', () => {
    check(`
      from contextlib import contextmanager
      from typing import Generator
      @contextmanager
      def opened(name: str) -> Generator[bytes]:
          yield b""
      with opened("a") as data:
          reveal_type(data)  # revealed: bytes
      opened(1)  # error: reportArgumentType
    `);
  });
});

describe('imports', () => {
  test('follow re-exports, wildcards and __all__', () => {
    const files = {
      'shop/__init__.py': 'from .store import *\nfrom . import prices',
      'shop/store.py': '__all__ = ["Store"]\nclass Store: ...\nclass Hidden: ...',
      'shop/prices.py': 'RATE = 1.5\ndef __getattr__(name: str) -> int: ...',
    };
    check(
      `
      import shop
      import absent  # error: reportMissingImports
      from shop.prices import later
      reveal_type(shop.Store())  # revealed: Store
      reveal_type(shop.prices.RATE)  # revealed: float
      reveal_type(later)  # revealed: int
      reveal_type(absent)  # revealed: Module("absent")
      reveal_type(absent.anything)  # revealed: Unknown
      shop.Hidden  # error: reportAttributeAccessIssue
    `,
      { files },
    );
  });
});

test('a property reads through a callable object', () => {
  check(`
    from functools import cache
    class Box[T]:
        @property
        @cache
        def items(self) -> list[T]: ...
    reveal_type(Box[int]().items)  # revealed: list[int]
  `);
});

test('an __all__ that takes in a list which cannot be read hides nothing', () => {
  const files = {
    'lib/__init__.py': 'from . import inner\nfrom .inner import *\n__all__ = inner.__all__ + ["version"]',
    'lib/inner/__init__.py': 'from . import fast\nfrom .fast import *\n__all__ = fast.__all__',
    'lib/inner/fast.pyi': 'class Parser: ...',
  };
  check(
    `
    from lib import *
    reveal_type(Parser())  # revealed: Parser
    `,
    { files },
  );
});
