from typing import Any, Generic, Never, NoReturn, Self, TypeVar, assert_type, overload
T = TypeVar("T")

class Box(Generic[T]):
    def __new__(cls, item: T) -> Self:
        return super().__new__(cls)

assert_type(Box(1), Box[int])
assert_type(Box(1.5), Box[float])
assert_type(Box[float](1), Box[float])
Box[str](1)  # error
Box()  # error

class Late(Generic[T]):
    def __new__(cls, *args, **kwargs) -> Self:
        return super().__new__(cls)
    def __init__(self, item: T) -> None: ...

assert_type(Late(""), Late[str])
Late[int]("")  # error

class Half[K, V]:
    def __new__(cls, key: K, value: object) -> Self: ...
    def __init__(self, key: object, value: V) -> None: ...
assert_type(Half(1, ""), Half[int, str])

class Other:
    def __new__(cls) -> str: ...
    def __init__(self, size: int) -> None: ...
assert_type(Other(), str)

class Perhaps:
    def __new__(cls) -> "Perhaps | Any": ...
    def __init__(self, size: int) -> None: ...
assert_type(Perhaps(), Perhaps | Any)

class Anything:
    def __new__(cls) -> Any: ...
    def __init__(self, size: int) -> None: ...
assert_type(Anything(), Any)

class Either:
    def __new__(cls) -> "int | Either": ...
    def __init__(self, size: int) -> None: ...
assert_type(Either(), int | Either)

class Refuses:
    def __new__(cls) -> NoReturn: ...
    def __init__(self, size: int) -> None: ...
def refuse() -> None:
    assert_type(Refuses(), Never)
try:
    assert_type(Refuses(), NoReturn)
except TypeError:
    pass

class Unannotated:
    def __new__(cls, *args, **kwargs):
        return super().__new__(cls)
    def __init__(self, size: int) -> None: ...
assert_type(Unannotated(1), Unannotated)
Unannotated()  # error

class Wraps(Generic[T]):
    def __new__(cls, *args, **kwargs) -> "Wraps[list[T]]": ...
assert_type(Wraps[int](), Wraps[list[int]])

class Parent:
    def __new__(cls, *args) -> "Child": ...
    def __init__(self, size: int) -> None: ...
class Child(Parent): ...
assert_type(Parent(1), Child)
Parent()  # error

class Root:
    def __new__(cls) -> "Root": ...
class Leaf(Root):
    def __init__(self, size: int) -> None: ...
assert_type(Leaf(), Root)

class Ints(Generic[T]):
    def __new__(cls: "type[Ints[int]]") -> "Ints[int]": ...
assert_type(Ints(), Ints[int])
Ints[int]()
Ints[str]()  # error

class Old:
    def __new__(cls: type[T]) -> T: ...
class Older(Old): ...
assert_type(Older(), Older)

class Picks:
    @overload
    def __new__(cls, value: int) -> int: ...
    @overload
    def __new__(cls, value: str) -> Self: ...
    def __new__(cls, value: object) -> object: ...
    def __init__(self, value: str) -> None: ...
assert_type(Picks(1), int)
assert_type(Picks(""), Picks)
