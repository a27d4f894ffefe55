// Everyday mistakes, and what the messages say of them.
import { expect, test } from 'vitest';
import { check } from '../literate.js';
import { projectWith } from './project.js';

test('a class variable keeps the type that a base declares', () =>
  check(`
    class Base:
        size: int
        names: list[str | None] = []
        label = "inferred"
    class Child(Base):
        size = "large"  # error: reportAssignmentType
        names = ["a"]
        label = None
  `));

test('a value that refuses to be tested for truth is reported in every kind of condition', () =>
  check(`
    from typing import NoReturn
    class Table:
        def __bool__(self) -> NoReturn: ...
    class Flag:
        def __bool__(self):
            return True
    def use(table: Table, either: Table | None, flag: Flag):
        if flag: ...
        if either is not None: ...
        if not either: ...  # error
        print(1 if table else 2)  # error
        print([1 for _ in "a" if flag and table])  # error
    def wait(table: Table):
        while table: ...  # error
    def insist(table: Table):
        assert table  # error
  `));

test('in strict mode, a function or a coroutine is no condition', () =>
  check(
    `
    async def is_ready() -> bool: ...
    async def main():
        if await is_ready(): ...
        if is_ready(): ...  # error: reportUnnecessaryComparison
        if is_ready: ...  # error: reportUnnecessaryComparison
    `,
    { rules: { reportUnnecessaryComparison: 'error' } },
  ));

test('the arguments of super are a class and something that derives from it', () =>
  check(`
    class Meta(type):
        def __call__(cls):
            return super(Meta, cls).__call__()
    class Box:
        def open(self):
            super(Box, self), super(Box, type(self)), super(type(self), self)
            super(int, self)  # error: reportArgumentType
            super(1, self)  # error: reportArgumentType
            super(Box, self, 1)  # error: reportCallIssue
  `));

test.each([
  ['pirnt(1)', '"pirnt" is not defined; did you mean "print"?'],
  ['def f(length): return lenght', '"lenght" is not defined; did you mean "length"?'],
  ['from typing import TypedDict\nclass M(TypedDict): title: str\nM(title="")["titel"]', 'did you mean "title"?'],
  ['sizes: list[float] = [1, None]', 'element 2 is "None", not "float"'],
  ['sizes: dict[str, list[int]] = {"a": [None]}', 'value 1 does not fit: element 1 is "None", not "int"'],
  ['def f(names: set[str]): ...\nf({"a", None})', 'element 2 is "None", not "str"'],
  ['", ".join([1])', 'The closest is "(iterable: Iterable[str], /) -> str"'],
])('the message for %j names the cause', (text, cause) => {
  const errors = projectWith({ 'main.py': text })('main.py').filter(({ severity }) => severity === 'error');
  expect(errors.map(({ message }) => message)).toEqual([expect.stringContaining(cause)]);
});

test('a submodule must be imported, here or by its package', () =>
  check(
    `
    import email, shop, xml.dom.minidom
    from urllib.parse import quote
    import urllib
    email.utils  # error: reportAttributeAccessIssue
    print(xml.dom, urllib.parse, shop.cart, shop.tax)
    shop.admin  # error: reportAttributeAccessIssue
    `,
    {
      files: {
        'shop/__init__.py': 'from .cart import total',
        'shop/cart.py': 'from .tax import RATE\ntotal = 1\ndef edit(): from . import admin',
        'shop/tax.py': 'RATE = 1',
        'shop/admin.py': 'pass',
      },
    },
  ));

test('a docstring is no body, but for that of a protocol', () =>
  check(`
    from typing import Protocol
    def size() -> int:  # error: reportReturnType
        "Yet to be written."
    class Sized(Protocol):
        def size(self) -> int:
            "In bytes."
  `));

test('overloads may not both take the call that leaves out their defaults', () =>
  check(`
    from typing import Literal, overload
    @overload
    def read(raw: Literal[False] = ...) -> str: ...  # error: reportOverlappingOverload
    @overload
    def read(raw: Literal[True] = ...) -> bytes: ...
    def read(raw: bool = False) -> str | bytes: ...
  `));

test('a method needs a parameter for its receiver', () =>
  check(`
    class Clock:
        def now(): ...
        @classmethod
        def make(*, zone: str): ...
        def tick(*args): ...
        @staticmethod
        def epoch(): ...
    Clock().now()  # error: reportAttributeAccessIssue
    Clock.make(zone="")  # error: reportAttributeAccessIssue
    print(Clock.now(), Clock().tick(), Clock().epoch())
  `));

test('a class method is given a class, whatever bounds its variable', () =>
  check(`
    class Shape:
        @classmethod
        def wrong[T: "Shape"](cls: T) -> T: ...  # error: reportGeneralTypeIssues
        @classmethod
        def right[T: "type[Shape]"](cls: T) -> T: ...
        @classmethod
        def loose[T](cls: T) -> T: ...
  `));

test('the decorators of methods do not all stack, and a getter takes no keyword', () =>
  check(`
    class Shape:
        @staticmethod  # error: reportGeneralTypeIssues
        @property
        def sides(): ...
        @classmethod  # error: reportGeneralTypeIssues
        @staticmethod
        def make(): ...
        @classmethod
        @property
        def name(cls): ...
        @property  # error: reportArgumentType
        def area(self, *, unit: str): ...
        @property
        def size(self, *args, unit: str = ""): ...
  `));

test('a descriptor must take its holder, when it is only declared and when it is deleted', () =>
  check(`
    class Column:
        def __get__(self, row: "Row", owner: object) -> int: ...
        def __delete__(self, row: "Row") -> None: ...
    class Row:
        size = Column()
    class Other:
        size = Column()
        declared: Column
    del Row().size
    del Other().size  # error: reportArgumentType
    Other().declared  # error: reportAttributeAccessIssue
  `));

test('an overload that takes Any hides those after it, and one that takes an unknown class does not', () =>
  check(`
    from typing import Any, overload
    from absent import Thing  # error: reportMissingImports
    @overload
    def read(key: Any) -> int: ...
    @overload
    def read(key: str) -> str: ...  # error: reportOverlappingOverload
    def read(key): ...
    @overload
    def load(key: Thing) -> int: ...
    @overload
    def load(key: str) -> str: ...
    def load(key): ...
  `));

test('forms with too few or too many parts', () =>
  check(`
    from typing import Callable, Concatenate, NamedTuple, TypedDict
    Movie = TypedDict("Movie")  # error: reportCallIssue
    Point = NamedTuple("Point", [("x", int)], 1)  # error: reportCallIssue
    def call[**P](f: Callable[Concatenate[int, Concatenate[str, P]], int]): ...  # error: reportInvalidTypeForm
  `));
