import dataclasses
from collections.abc import Callable, Sequence
from typing import (
    Annotated, Any, DefaultDict, Generic, List, Literal, LiteralString, Never, Optional, Protocol, Required, Self,
    TypedDict, TypeVar, Union, assert_type,
)

T = TypeVar("T")

a: Optional[int, str]  # error
b: Generic[T]  # error
c: Protocol  # error
d: TypedDict  # error
e: Callable[int]  # error
f: type[int, str]  # error
g: b"int"  # error
h: """
    int |
    str
"""
i: Required[int]  # error
j: dataclasses.InitVar[int]  # error
k: "list[int"  # error
l: Callable[[...], int]  # error
m: dict[str]  # error
n: list[int][int]  # error
o: int or str  # error

def by_parameter(cls) -> None:
    value: cls  # error

def at_run_time(parts: tuple[Any, ...]) -> object:
    return Annotated[parts]

class Pair(tuple[int, str]): ...
assert_type(Pair((1, ""))[1], str)
class Either(int | str): ...  # error
class Perhaps(Optional[int]): ...  # error
class Value(Literal[1]): ...  # error
class Nothing(Never): ...  # error
class Itself(Self): ...  # error
class Text(LiteralString): ...  # error

assert_type(DefaultDict[int, bytes]()[0], bytes)
List[int]()  # error
Union[int, str]()  # error
Any()  # error
T()  # error
Sequence[int]()  # error
