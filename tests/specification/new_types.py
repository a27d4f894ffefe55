from collections.abc import Callable, Hashable, Sequence
from typing import Any, Literal, NewType, Protocol, TypedDict, TypeVar, assert_type, NamedTuple, Never

T = TypeVar("T")
Metres = NewType("Metres", float)
Height = NewType("Height", Metres)
Names = NewType("Names", list[str])
Loose = NewType("Loose", list)
Pair = NewType("Pair", tuple[int, str])
Later = NewType("Later", "Box")

class Box: ...
class Row(TypedDict):
    key: int

height = Height(Metres(2))
Height(2.0)  # error
Metres("2")  # error
Metres()  # error
Metres(1, 2)  # error
plain: float = height
wrong: Metres = 2.0  # error
assert_type(Metres(1) + 1, float)
assert_type(Names([])[0], str)
assert_type(Pair((1, ""))[1], str)
Later(Box())
convert: Callable[[float], Metres] = Metres
cls: type = Metres  # error
cls2: type[float] = Metres  # error
isinstance(plain, Metres)  # error
issubclass(int, Metres)  # error
Metres.__supertype__
Metres.fromhex("1")  # error
optional: Metres | None = None
MaybeMetres = Metres | None
maybe: MaybeMetres = 1.0  # error
subscripted: Names[int]  # error
Names[int]  # error

class Longer(Metres): ...  # error

Misnamed = NewType("Other", int)  # error
Either = NewType("Either", int | str)  # error
Open = NewType("Open", list[T])  # error
Variable = NewType("Variable", T)  # error
Structural = NewType("Structural", Hashable)  # error
Value = NewType("Value", Literal[1])  # error
Keys = NewType("Keys", Row)  # error
Anything = NewType("Anything", Any)  # error
Function = NewType("Function", Callable[[], int])  # error
Many = NewType("Many", int, str)  # error
Few = NewType("Few")  # error
Number = NewType("Number", 3)  # error
Abstract = NewType("Abstract", Sequence[int])

def match(value: object) -> None:
    match value:
        case Metres():  # error
            pass
