from collections.abc import Collection, Sized
from typing import Any, Generic, TypeVar, assert_type, Literal, Protocol

T = TypeVar("T")
Measured = TypeVar("Measured", bound=Sized)
Forward = TypeVar("Forward", bound="Later | None")
class Later: ...
Open = TypeVar("Open", bound=list[T])  # error
Direct = TypeVar("Direct", bound=T)  # error
Both = TypeVar("Both", str, bytes, bound=Sized)  # error
Number = TypeVar("Number", bound=3)  # error
Misnamed = TypeVar("Other")  # error

class Owner(Generic[T]):
    Inner = TypeVar("Inner", bound=list[T])  # error

def longest(a: Measured, b: Measured) -> Measured:
    a.append(1)  # error
    return a if len(a) > len(b) else b

def use(numbers: list[int], unique: set[int], anything: Any) -> None:
    assert_type(longest(numbers, numbers), list[int])
    assert_type(longest(numbers, unique), list[int] | set[int])
    longest(anything, numbers)
    longest(1, 2)  # error
    longest(numbers, None)  # error

assert_type(longest([1], [2, 3]), list[int])
assert_type(longest({1}, {2, 3}), set[int])
assert_type(longest([1], {2, 3}), list[int] | set[int])

class Ruler(Generic[Measured]): ...
good: Ruler[str]
bad: Ruler[int]  # error
class Unbounded(Ruler[T]): ...  # error
def unbounded(ruler: Ruler[T]) -> T: ...  # error
def passes(value: T) -> T:
    return longest(value, value)  # error

# A repeated definition holds from its line on.
Again = TypeVar("Again", bound=int)
def first(value: Again) -> Again: ...
Again = TypeVar("Again", bound=str)
def second(value: Again) -> Again: ...
first(1)
second(1)  # error
