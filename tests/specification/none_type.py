from collections.abc import Hashable, Iterable, Sized
from types import NoneType
from typing import Optional, assert_type, TypeVar

def takes_none(value: None) -> None:
    assert_type(value, None)
takes_none(None)
takes_none(type(None))  # error
takes_none(0)  # error
hashable: Hashable = None
anything: object = None
iterable: Iterable[int] = None  # error
sized: Sized = None  # error
None.__class__
None.__doc__
None.__bool__()
None.upper()  # error

def takes_class(cls: type[None]) -> None: ...
takes_class(type(None))
takes_class(NoneType)
takes_class(None.__class__)
takes_class(None)  # error
assert_type(type(None), type[None])
def implicit(value: int = None) -> None: ...  # error
def returns() -> None:
    return 1  # error
def make[T](cls: type[T]) -> T: ...
assert_type(make(type(None)), None)
None[int]  # error
subscripted: None[int]  # error
class Derives(None): ...  # error
