import { test } from 'vitest';
import { check } from '../literate.js';

function checkOverride(base: string, override: string, verdict: string) {
  check(`
    from typing import Any, Self

    class Base:
        def run${base}: ...
    class Child(Base):
        def run${override}: ...  ${verdict}
  `);
}

test.each([
  ['(self, a: int) -> float', '(self, a: float, b: int = 0) -> int'],
  ['(self, a: int, /)', '(self, b: int)'],
  ['(self, _a: int)', '(self, b: int)'],
  ['(self, *, a: int)', '(self, a: int)'],
  ['(self, a: int, *, b: int)', '(self, *args: int, **kwargs: int)'],
  ['(self, *args: Any, **kwargs: Any)', '(self, a: int)'],
  ['[T](self, a: T) -> T', '[U](self, a: U) -> U'],
  ['(self) -> Self', '(self) -> "Child"'],
])('%s may be overridden by %s', (base, override) => checkOverride(base, override, ''));

test.each([
  ['(self, a: float)', '(self, a: int)'],
  ['(self) -> int', '(self) -> float'],
  ['(self, a: int)', '(self, b: int)'],
  ['(self, a: int)', '(self, a: int, /)'],
  ['(self, a: int)', '(self)'],
  ['(self)', '(self, a: int)'],
  ['(self)', '(self, *, a: int)'],
  ['(self, a: int = 0)', '(self, a: int)'],
  ['(self, *, a: int)', '(self)'],
  ['(self, *args: int)', '(self)'],
  ['(self, **kwargs: int)', '(self)'],
])('%s may not be overridden by %s', (base, override) =>
  checkOverride(base, override, '# error: reportIncompatibleMethodOverride'),
);

test('overloads, properties and kinds of method must be kept', () => {
  check(`
    from typing import overload

    class Base:
        @overload
        def read(self, size: int) -> bytes: ...
        @overload
        def read(self, size: None) -> str: ...
        def read(self, size): raise NotImplementedError
        @classmethod
        def create(cls) -> None: ...
        @property
        def size(self) -> int: ...
        @size.setter
        def size(self, value: int) -> None: ...
        @property
        def name(self) -> str: ...

    class Child(Base):
        def read(self, size: int) -> bytes: ...  # error: reportIncompatibleMethodOverride
        def create(self) -> None: ...  # error: reportIncompatibleMethodOverride
        @property
        def size(self) -> int: ...  # error: reportIncompatibleMethodOverride
        @property
        def name(self) -> bytes: ...  # error: reportIncompatibleMethodOverride
  `);
});

test('a mutable variable keeps its type and its place', () => {
  check(`
    from dataclasses import dataclass
    from typing import ClassVar

    class Base:
        limit: int | None
        label: str | None
        registry: ClassVar[int]

    class Child(Base):
        limit: int  # error: reportIncompatibleVariableOverride
        label = "inferred"
        registry: int  # error: reportIncompatibleVariableOverride

    @dataclass(frozen=True)
    class Reading:
        value: float
    @dataclass(frozen=True)
    class Count(Reading):
        value: int
  `);
});

test('@final, Final and @override', () => {
  check(`
    from typing import Final, final, override

    class Base:
        LIMIT: Final = 1
        def __init__(self, a: int): ...
        @final
        def close(self): ...

    class Child(Base):
        LIMIT = 2  # error: reportGeneralTypeIssues
        def __init__(self): ...
        def close(self): ...  # error: reportIncompatibleMethodOverride
        @override
        def clsoe(self): ...  # error: reportGeneralTypeIssues

    class Strict(Base):
        @override
        def __init__(self): ...  # error: reportIncompatibleMethodOverride
  `);
});

test('one base may not hide an incompatible member of another', () => {
  check(`
    class Text:
        def read(self) -> str: ...
    class Anything:
        def read(self) -> object: ...

    class Good(Text, Anything): ...
    class Bad(Anything, Text): ...  # error: reportIncompatibleMethodOverride
  `);
});

test('an inferred return binds an override only in outline', () => {
  check(`
    class Base:
        def problems(self):
            return [KeyError()]
        def position(self):
            return len(""), [KeyError()]

    class Child(Base):
        def problems(self):
            return [OSError()]
        def position(self):  # error: reportIncompatibleMethodOverride
            return len(""), (KeyError(),)
  `);
});
