import { test } from 'vitest';
import { check } from '../literate.js';

test('a name that a def or class statement made keeps that type', () =>
  check(`
    def greet(name: str) -> str: ...
    class Shape: ...

    def shout(name: str) -> str: ...
    greet = shout
    greet = 3  # error: reportAssignmentType
    Shape = "square"  # error: reportAssignmentType
  `));

test('an unknown decorator that is applied by hand keeps the function', () =>
  check(`
    from missing import decorate  # error: reportMissingImports

    def view(request: int) -> str: ...
    view = decorate(view)
    reveal_type(view(1))  # revealed: str
  `));

test('an item of an unknown value is no type alias', () =>
  check(`
    from missing import rows  # error: reportMissingImports

    first = rows[0]
    first.anything(1)
    reveal_type(first)  # revealed: Unknown
  `));

test('a display that does not fit a TypedDict is one error', () =>
  check(`
    from typing import TypedDict

    class Movie(TypedDict):
        name: str
        year: int

    movie: Movie = {"name": "Alien"}  # error: reportAssignmentType
  `));

test('Union needs two types, unless one is unpacked or it is a value', () =>
  check(`
    from typing import Union

    one: Union[int]  # error: reportInvalidTypeForm
    two: Union[int, str]
    print(Union[int])
  `));

test('super() needs arguments outside a method', () =>
  check(`
    class Base:
        def __init__(self) -> None:
            super().__init__()

    def build():
        super().__init__()  # error: reportGeneralTypeIssues
  `));

test("a mangled name is its own class's, whatever a base declares", () =>
  check(`
    from typing import Final

    class Base:
        __limit: Final = 1
        def __init__(self) -> None:
            self.__cache: int = 0

    class Derived(Base):
        __limit = 2
        def __init__(self) -> None:
            self.__cache = "empty"
        def read(self):
            reveal_type(self.__cache)  # revealed: str
  `));

test('a type variable is a TypeForm only where it is in scope', () =>
  check(`
    from typing import TypeVar
    from typing_extensions import TypeForm

    T = TypeVar("T")
    loose: TypeForm = T  # error

    def bound(value: T) -> T:
        form: TypeForm = T
        return value
  `));
