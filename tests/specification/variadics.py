from collections.abc import Callable
from typing import Any, Generic, NewType, TypeVar, TypeVarTuple, Unpack, assert_type, overload, Literal

Ts = TypeVarTuple("Ts")
T = TypeVar("T")
A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")

def gather(*args: *Ts) -> tuple[*Ts]:
    assert_type(args, tuple[*Ts])
    return args
assert_type(gather(), tuple[()])
assert_type(gather(1, ""), tuple[int, str])

class Options: ...
def launch(path: str, *args: *tuple[*Ts, Options]) -> tuple[*Ts]: ...
assert_type(launch("", Options()), tuple[()])
assert_type(launch("", 1, "", Options()), tuple[int, str])
launch("")  # error
launch("", 1)  # error
launch("", Options(), 1)  # error

def keyworded(*args: *Ts, options: Options) -> tuple[*Ts]: ...
assert_type(keyworded(1, options=Options()), tuple[int])
keyworded(1, Options())  # error

def numbers(*args: *tuple[int, ...]) -> None:
    assert_type(args, tuple[int, ...])
numbers()
numbers(1, 2)
numbers(1, "")  # error

def framed(*args: *tuple[int, *tuple[str, ...], bytes]) -> None:
    assert_type(args[0], int)
    assert_type(args[-1], bytes)
framed(1, b"")
framed(1, "", "", b"")
framed(1)  # error
framed(1, "")  # error
framed(1, 2, b"")  # error
framed("", b"")  # error

def exactly(*args: Unpack[tuple[int, str]]) -> None:
    assert_type(args, tuple[int, str])
exactly(1, "")
exactly(*(1, ""))
exactly(1)  # error
exactly(1, "", 2)  # error
exactly("", 1)  # error

def rows(*args: tuple[*Ts]) -> None: ...
rows((0,), (1,))
rows((0,), (1, 2))  # error

def packed(*args: Ts) -> None: ...  # error
def single(value: *Ts) -> None: ...  # error
def keywords(**kwargs: Unpack[Ts]) -> None: ...  # error
def plain(*args: *int) -> None: ...  # error

class Grid(Generic[*Ts]):
    @overload
    def flip(self: "Grid[A, B]") -> "Grid[B, A]": ...
    @overload
    def flip(self: "Grid[A, B, C]") -> "Grid[C, B, A]": ...
    def flip(self) -> Any: ...

def flips(two: Grid[int, str], three: Grid[Literal[1], Literal[2], Literal[3]], one: Grid[int]) -> None:
    assert_type(two.flip(), Grid[str, int])
    assert_type(three.flip(), Grid[Literal[3], Literal[2], Literal[1]])
    one.flip()  # error

def forwards(function: Callable[[*Ts], T], *args: *Ts) -> T:
    function()  # error
    return function(*args)

def rotate(first: T, *rest: *Ts) -> tuple[*Ts, T]:
    return (*rest, first)
assert_type(rotate(1, "", b""), tuple[str, bytes, int])
def spread(values: list[int], pair: tuple[int, str]) -> None:
    assert_type(gather(*values), tuple[int, ...])
    assert_type(gather(*pair, 1.5), tuple[int, str, float])

def log(*lines: int | str) -> None: ...
forwards(log)
forwards(log, 1, "")
forwards(log, 1.5)  # error
