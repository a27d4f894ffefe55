import { test } from 'vitest';
import { check } from '../literate.js';

const checkStrictly = (python, files = {}) => check(python, { files, rules: { typeCheckingMode: 'strict' } });

test('an empty display is reported where it is used, and not where it is made', () =>
  checkStrictly(`
    from typing import Any
    def keep(value: Any) -> None: ...
    def lines() -> list[str]:
        found = []
        found.append("a")  # error: reportUnknownMemberType
        keep(found)
        "".join(found)  # error: reportUnknownArgumentType
        print({"rows": []}, [])
        return found  # error: reportUnknownVariableType
  `));

test('what makes a value known is not blamed for it', () =>
  checkStrictly(`
    from typing import cast
    KINDS = (list, dict)
    def size(value: object) -> int:
        if not isinstance(value, KINDS):
            return 0
        if isinstance(value, dict):
            return len(cast("dict[str, int]", value))
        return len(value)  # error: reportUnknownArgumentType
  `));

test('an import of what is partly unknown is reported, unless it is an alias', () =>
  checkStrictly(
    `
    from loose import Pairs
    from loose import scale  # error: reportUnknownVariableType
    def use(pairs: Pairs[int]) -> None:
        scale(pairs)
    `,
    {
      'loose.py': 'from typing import TypeVar\nT = TypeVar("T")\nPairs = list[tuple[T, T]]\ndef scale(by) -> None: ...',
    },
  ));

test('Any stays Any through ambiguous overloads and through a base of Any', () =>
  checkStrictly(`
    from typing import Any, overload
    @overload
    def flip(value: int) -> str: ...
    @overload
    def flip(value: str) -> int: ...
    def flip(value: Any) -> Any: ...
    Base: Any = object
    class Double(Base): ...
    def use(anything: Any) -> None:
        reveal_type(flip(anything))  # revealed: Any
        reveal_type(Double().whatever)  # revealed: Any
  `));

test('constructors need agree only if both are called', () =>
  checkStrictly(`
    class Shape:
        def __init__(self, name: str) -> None: ...
    class Square(Shape):
        def __new__(cls, side: int) -> "Square": ...  # error: reportInconsistentConstructor
    class Factory(Shape):
        def __new__(cls, side: int) -> Shape: ...
  `));

test('tests of a class that have only one outcome', () =>
  checkStrictly(`
    from re import Pattern
    def use(ratio: float, name: str, cls: type[KeyError]) -> None:
        print(isinstance(ratio, float))
        print(isinstance(ratio, (float, int)))  # error: reportUnnecessaryIsInstance
        print(isinstance(name, Pattern))  # error: reportUnnecessaryIsInstance
        print(issubclass(cls, LookupError))  # error: reportUnnecessaryIsInstance
        assert ratio > 0 and isinstance(name, str)
  `));

test('unused names, and constants that are assigned in two branches', () =>
  checkStrictly(`
    from decimal import Decimal
    from typing import ClassVar
    class Till:
        rate: ClassVar["Decimal"]
    try:
        WIDTH = int(input())
    except ValueError:
        WIDTH = 80  # error: reportConstantRedefinition
    def keys(table: dict[str, int]) -> list[str]:
        for round in range(3):
            pass
        return [key for key, count in table.items()]  # error: reportUnusedVariable
  `));

test('each name from a missing module is unknown', () =>
  checkStrictly(`
    from nowhere import (  # error: reportMissingImports
        first,  # error: reportUnknownVariableType
    )
    __all__ = ["first"]
  `));

test('a type variable that relates nothing is reported, unless a parameter nests it', () =>
  checkStrictly(`
    from typing import TypeVar
    T = TypeVar("T")
    def size(items: list[T]) -> int: ...
    def quoted(item: "T") -> None: ...  # error: reportInvalidTypeVarUse
    def optional(item: T | None) -> None: ...  # error: reportInvalidTypeVarUse
    def make() -> type[T]: ...  # error: reportInvalidTypeVarUse
  `));

test('a string is never among pairs', () =>
  checkStrictly(`
    def has(name: str, pairs: list[tuple[str, int]], sets: list[frozenset[int]]) -> None:
        print(name in pairs)  # error: reportUnnecessaryContains
        print({1} in sets)
  `));

test('one wrong entry of a display leaves the lambdas beside it their types', () =>
  checkStrictly(`
    from typing import Callable
    steps: list[Callable[[str], str]] = [
        lambda text: text.strip(),
        lambda text: len(text),  # error: reportAssignmentType
    ]
  `));
