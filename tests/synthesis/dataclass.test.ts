import { test } from 'vitest';
import { check } from '../literate.js';

test('the constructor takes the fields in order, inherited ones first', () => {
  check(`
    from dataclasses import dataclass, field
    from typing import ClassVar

    @dataclass
    class Item[T]:
        name: str
        payload: T
        count: ClassVar[int] = 0
        cache: dict[str, T] = field(init=False)

    @dataclass
    class Priced(Item[bytes]):
        tags: list[str] = field(default_factory=list)
        price: int = 0

    reveal_type(Item("a", 1))  # revealed: Item[int]
    reveal_type(Priced("a", b"", [], 3).payload)  # revealed: bytes
    reveal_type(Priced.__match_args__[2])  # revealed: Literal['tags']
    Priced("a", 1)  # error: reportArgumentType
    Priced("a")  # error: reportCallIssue
    Item("a", 1, cache={})  # error: reportCallIssue
  `);
});

test('fields become keyword-only by option, by marker or one by one', () => {
  check(`
    from dataclasses import KW_ONLY, dataclass, field

    @dataclass
    class Job:
        retries: int = field(default=0, kw_only=True)
        name: str
        _: KW_ONLY
        queue: str

    @dataclass(kw_only=True)
    class Task:
        owner: str = ""
        name: str = field(kw_only=False)

    Job("a", queue="q", retries=1)
    Job("a", "q")  # error: reportCallIssue
    Task("a", owner="b")
    Task("a", "b")  # error: reportCallIssue
  `);
});

test('options decide on assignment, order and hashing', () => {
  check(`
    from collections.abc import Hashable
    from dataclasses import dataclass

    @dataclass(frozen=True, order=True)
    class Version:
        major: int

    @dataclass
    class Draft:
        major: int

    @dataclass(eq=False)
    class Handle:
        fd: int

    Version(1).major = 2  # error: reportAttributeAccessIssue
    reveal_type(Version(1) < Version(2))  # revealed: bool
    Draft(1) < Draft(2)  # error: reportOperatorIssue
    a: Hashable = Version(1)
    b: Hashable = Draft(1)  # error: reportAssignmentType
    c: Hashable = Handle(1)
  `);
});

test('an InitVar is a parameter and no attribute', () => {
  check(`
    from dataclasses import InitVar, dataclass

    @dataclass
    class Account:
        password: InitVar[str]

    Account("secret").password  # error: reportAttributeAccessIssue
  `);
});

test('outside annotations, InitVar is a class', () => {
  check(`
    import dataclasses
    from dataclasses import InitVar

    def unwrap(annotation: object):
        if isinstance(annotation, (dataclasses.InitVar, int)):
            reveal_type(annotation)  # revealed: InitVar[Unknown] | int
        return annotation is InitVar or isinstance(InitVar[int], InitVar)

    kind: type = InitVar
    reveal_type(InitVar(int))  # revealed: InitVar[int]
  `);
});

test('a descriptor field takes what its __set__ takes', () => {
  check(`
    from dataclasses import dataclass

    class Column[T]:
        def __get__(self, instance: object, owner: object) -> T: ...
        def __set__(self, instance: object, value: T) -> None: ...

    @dataclass
    class Row:
        id: Column[int]

    reveal_type(Row(1).id)  # revealed: int
    Row("1")  # error: reportArgumentType
  `);
});

test('__replace__ takes any of the fields by name', () => {
  check(
    `
    from dataclasses import dataclass

    @dataclass
    class Point:
        x: int
        y: int

    reveal_type(Point(1, 2).__replace__(y=3))  # revealed: Point
    Point(1, 2).__replace__(z=3)  # error: reportCallIssue
  `,
    { version: 313 },
  );
});

test('dataclass_transform applies through a function, a base class or a metaclass', () => {
  check(`
    from typing import Any, Callable, dataclass_transform

    @dataclass_transform(kw_only_default=True)
    def model(*, frozen: bool = False) -> Callable[[Any], Any]: ...

    @dataclass_transform(frozen_default=True)
    class Record: ...

    @dataclass_transform()
    class Meta(type): ...
    class Entity(metaclass=Meta): ...

    @model(frozen=True)
    class A:
        id: int
    class B(Record):
        id: int
    class C(Entity, frozen=True):
        id: int

    A(1)  # error: reportCallIssue
    A(id=1).id = 2  # error: reportAttributeAccessIssue
    B(1).id = 2  # error: reportAttributeAccessIssue
    C(1).id = 2  # error: reportAttributeAccessIssue
  `);
});

test('field specifiers give aliases, implied flags and converters', () => {
  check(`
    from typing import Any, Literal, dataclass_transform

    def attribute(*, default: Any = ..., alias: str = "", converter: Any = None) -> Any: ...
    def private(*, init: Literal[False] = False) -> Any: ...
    def parse(text: str | bytes) -> int: ...

    @dataclass_transform(field_specifiers=(attribute, private))
    class Model: ...

    class User(Model):
        name: str = attribute(alias="userName")
        secret: str = private()
        age: int = attribute(converter=parse, default="0")

    user = User(userName="a", age=b"3")
    reveal_type(user.age)  # revealed: int
    user.age = "4"
    user.age = 4  # error: reportAttributeAccessIssue
    User("a", secret="")  # error: reportCallIssue
  `);
});
