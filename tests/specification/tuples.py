from collections import namedtuple
from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, Never, TypeVar, TypeVarTuple, Unpack, assert_type, Tuple, Literal

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

one: tuple[int] = (1,)
one = (1, 2)  # error
one = ()  # error
one = ("",)  # error
empty: tuple[()] = ()
empty = (1,)  # error
many: tuple[int, ...] = ()
many = (1, 2, "")  # error

def unpacked(a: tuple[int, *tuple[str, str]], b: tuple[*tuple[int, ...]], c: tuple[int, Unpack[Tuple[str, ...]], int], d: tuple[*tuple[()]], e: tuple[*tuple[int, *tuple[str, ...]], bytes]) -> None:
    assert_type(a, tuple[int, str, str])
    assert_type(b, tuple[int, ...])
    assert_type(c, tuple[int, *tuple[str, ...], int])
    assert_type(d, tuple[()])
    assert_type(e, tuple[int, *tuple[str, ...], bytes])

u1: tuple[*tuple[int], *tuple[str, ...]]
u2: tuple[*tuple[int, ...], *tuple[str, ...]]  # error
u3: tuple[*tuple[int, *tuple[int, ...]], *tuple[str, ...]]  # error
u4: tuple[Unpack[tuple[int, ...]], Unpack[tuple[str, ...]]]  # error
u5: tuple[Unpack[tuple[int, Unpack[tuple[int, ...]]]], Unpack[tuple[str, ...]]]  # error
u6: tuple[*list[int]]  # error
u7: Unpack[tuple[int]]  # error
u8: list[*tuple[int, ...]]  # error
u9: tuple[int, ()]  # error

def with_pack(values: tuple[*Ts]) -> None:
    fine: tuple[*tuple[str], *Ts]
    twice: tuple[*tuple[str, ...], *Ts]  # error

class Point(NamedTuple):
    x: int
    y: int
    unit: str = "m"
class Labelled(NamedTuple, Generic[T]):
    label: str
    value: T
class Derived(Point): ...
Untyped = namedtuple("Untyped", "a b")

def named(point: Point, labelled: Labelled[int], derived: Derived, untyped: Untyped, plain: tuple[int, int, str]) -> None:
    a: tuple[int, int, str] = point
    b: tuple[float, complex, object] = point
    c: tuple[Any, ...] = point
    d: tuple[int | str, ...] = derived
    e: tuple[int, int] = point  # error
    f: tuple[int, str, str] = point  # error
    g: tuple[int, ...] = point  # error
    h: Sequence[int | str] = point
    i: Sequence[int] = point  # error
    j: Point = plain  # error
    k: tuple[str, float] = labelled
    m: tuple[int, str] = untyped
    n: tuple[int] = untyped  # error
    o: tuple[int, *tuple[Any, ...]] = point
    p: NamedTuple = point
