// Valid code of kinds that real packages hold, each with a neighbour that must still be reported.
import { expect, test } from 'vitest';
import { check } from '../literate.js';
import { projectWith } from './project.js';

test('a name in __slots__ is an attribute', () =>
  check(`
    class Message(str):
        __slots__ = ("record",)
    message = Message()
    message.record = 1
    print(Message().record)
    message.other = 1  # error: reportAttributeAccessIssue
  `));

test('a function that is stored on an instance does not bind, beside one of the class that does', () =>
  check(`
    def log(text: str) -> None: ...
    class Parser:
        def parse_slowly(self, text: str) -> None: ...
        parse = parse_slowly
        def trace(self) -> None:
            self.parse = log
    Parser().parse("")
    Parser().parse("", "")  # error: reportCallIssue
  `));

test('a default of unknown type does not make getattr give None', () =>
  check(`
    def name_of(value: object, default):
        getattr(value, "name", default).upper()
        getattr(value, "name", None).upper()  # error: reportOptionalMemberAccess
  `));

test('an implementation may spell out the keywords that its overloads unpack', () =>
  check(`
    from typing import TypedDict, Unpack, overload
    class Options(TypedDict, total=False):
        retries: int
    @overload
    def fetch(key: int, **options: Unpack[Options]) -> int: ...
    @overload
    def fetch(key: str, **options: Unpack[Options]) -> str: ...
    def fetch(key: int | str, *, retries: int = 0) -> int | str: ...
    @overload
    def store(key: int, **options: Unpack[Options]) -> int: ...
    @overload
    def store(key: str, **options: Unpack[Options]) -> str: ...
    def store(key: int | str) -> int | str: ...  # error: reportInconsistentOverload
  `));

test('an unannotated parameter takes the annotation of its base only in the same signature', () =>
  check(`
    class Base:
        def add(self, other: object, /): ...
        def remove(self, other: object): ...
    class Child(Base):
        def add(self, other):
            len(other)
        def remove(self, other):
            len(other)  # error: reportArgumentType
  `));

test('a value in parentheses is reported, and silenced, where they open', () => {
  const text = [
    'first: int = (  # "(" is no end',
    '    # nor is this (',
    '    "a" + "b"',
    ')',
    'second: int = (  # type: ignore',
    '    "a" + "b"',
    ')',
    'len(',
    '    3',
    ')',
  ].join('\n');
  expect(
    projectWith({ 'main.py': text })('main.py').map(({ line, marked }) => [line, marked[0], marked.at(-1)]),
  ).toEqual([
    [1, '(', ')'],
    [9, '3', '3'],
  ]);
});

test('an enum with a data type has the metaclass of enums', () =>
  check(`
    from enum import Enum, StrEnum
    class Mode(StrEnum):
        READ = "r"
    class Tide(str, Enum):
        EBB = "ebb"
    reveal_type(Mode["READ"])  # revealed: Mode
    reveal_type(list(Tide))  # revealed: list[Tide]
  `));

test('slots do not limit what is stored on the class', () =>
  check(`
    class Message:
        __slots__ = ("text",)
        def __init_subclass__(cls) -> None:
            cls.bubbles = True
        def send(self) -> None:
            self.sent = True  # error
  `));

test('a call that gives the function of a TypeVarTuple leaves its optional parameters out', () =>
  check(`
    from collections.abc import Callable
    from functools import partial
    def run[*Ts](function: Callable[[*Ts], str], *args: *Ts) -> None: ...
    def read(path: str, mode: str = "") -> str: ...
    run(partial(read, "a"))
    run(partial(read))  # error
  `));

test('hasattr vouches for an attribute until the value changes', () =>
  check(`
    def show(value: object, other: object):
        value.name  # error: reportAttributeAccessIssue
        print(hasattr(value, "name") and value.name)
        if not hasattr(value, "name"):
            return value.name  # error: reportAttributeAccessIssue
        value.name
        value.size  # error: reportAttributeAccessIssue
        other.name  # error: reportAttributeAccessIssue
        value = other
        value.name  # error: reportAttributeAccessIssue
  `));

test('hasattr vouches for a place, however it is spelt, until what holds it changes', () =>
  check(`
    class Box:
        item: object
    def show(box: Box, other: Box, named: dict[str, object]):
        if hasattr(named["a"], "name"):
            named['a'].name
        if hasattr(box.item, "name"):
            box.item.name
            box = other
            box.item.name  # error: reportAttributeAccessIssue
  `));

test('a builtin keeps its meaning until the module hides it', () =>
  check(`
    def first(items: list[int]) -> int: ...
    def list() -> None: ...
    def second(items: list[int]) -> int: ...  # error
  `));

test('a large power is an int', () => check('reveal_type(2**4096)  # revealed: int'));

test('the class of a type variable that may be a function has attributes', () =>
  check(`
    from collections.abc import Callable
    def name_of[T: int | Callable[[], int]](value: T) -> str:
        return type(value).__name__
  `));

test('an unannotated override need not be generic as its base is', () =>
  check(`
    class Base:
        def wrap[T](self, value: T) -> list[T]: ...
    class Child(Base):
        def wrap(self, value):
            return [1]
    class Wrong(Base):
        def wrap(self, value):  # error: reportIncompatibleMethodOverride
            return 1
  `));

test('a compiled module may have submodules', () => {
  const files = { 'fast.so': '', 'main.py': 'import fast.maths\nfrom fast.text import fold\nimport slow.maths\n' };
  const errors = projectWith(files)('main.py').filter(({ severity }) => severity === 'error');
  expect(errors.map(({ line }) => line)).toEqual([3]);
});

test('a class in an except clause only stands in for what the try gives', () =>
  check(
    `
    from compat import Failure
    def handle(error: Failure) -> None: ...
    try:
        pass
    except Failure as error:
        handle(error)
    `,
    {
      files: {
        'compat.py':
          'try:\n    import ssl\n    Failure = ssl.SSLError\nexcept ImportError:\n    class Failure(Exception): ...',
      },
    },
  ));

test('a value that proves callable against its type returns something unknown', () =>
  check(`
    def name(pattern: str) -> str:
        return pattern() if callable(pattern) else pattern
  `));

test('a store on the class replaces a property', () =>
  check(`
    class Select:
        @property
        def choices(self) -> list[str]: ...
    Select.choices = ["a"]
    Select().choices = ["a"]  # error: reportAttributeAccessIssue
  `));

test('a value of a mixed display may be unpacked as a mapping', () =>
  check(`
    context = {"size": 1, "attributes": {"id": "a"}}
    print({**context["attributes"]})
    print({**1})  # error
  `));

test('the subclasses of an abstract class may be instantiated', () =>
  check(`
    from abc import ABC, abstractmethod
    class Plugin(ABC):
        @abstractmethod
        def run(self) -> None: ...
    plugins = [cls() for cls in Plugin.__subclasses__()]
    Plugin()  # error: reportAbstractUsage
  `));

test('a name that a comprehension assigns counts as bound after it', () =>
  check(`
    def first(lines: list[str], flag: bool):
        if any((found := line).strip() for line in lines):
            print(found)
        if flag and (other := lines[0]):
            pass
        print(other)  # error: reportPossiblyUnboundVariable
  `));

test('a wildcard after cases that leave nothing does not lead to the end', () =>
  check(`
    def whole(value: int | str) -> str:
        match value:
            case int(): return "number"
            case str(): return "text"
            case _: pass
    def part(value: int | str) -> str:  # error: reportReturnType
        match value:
            case int(): return "number"
            case _: pass
  `));

test("a mixin's super() has the members of the protocol that its self names", () =>
  check(`
    from typing import Protocol
    class Saving(Protocol):
        def save(self, force: bool) -> int: ...
    class Logging:
        def save(self: Saving, force: bool) -> int:
            super().load()  # error: reportAttributeAccessIssue
            super().save("yes")  # error: reportArgumentType
            return super().save(force)
  `));

test('a coroutine whose type is asserted is not forgotten', () =>
  check(`
    from types import CoroutineType
    from typing import Any, assert_type
    async def fetch() -> int: ...
    assert_type(fetch(), CoroutineType[Any, Any, int])
    fetch()  # error: reportUnusedCoroutine
  `));
