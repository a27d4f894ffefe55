from collections.abc import Callable
from typing import Any, Concatenate, Generic, ParamSpec, TypeAlias, TypeVar, Unpack, cast

P = ParamSpec("P")
T = TypeVar("T")
Misnamed = ParamSpec("Other")  # error
Constrained = ParamSpec("Constrained", int, str)  # error

Alone: TypeAlias = P  # error
Wrapped: TypeAlias = Callable[P, int]
Prefixed: TypeAlias = Callable[Concatenate[int, P], T]
Loose: TypeAlias = Concatenate[int, P]  # error

def a(value: P) -> None: ...  # error
def b() -> P: ...  # error
def c(value: Concatenate[int, P]) -> None: ...  # error
def d(value: list[P]) -> None: ...  # error
def e(value: Callable[[P], int]) -> None: ...  # error
def f(value: Callable[..., P]) -> None: ...  # error
def g(*args: P) -> None: ...  # error
def h(**kwargs: P) -> None: ...  # error
def i(value: tuple[P]) -> None: ...  # error
def j(value: P | None) -> None: ...  # error
def k(value: Callable[Concatenate[P, int], int]) -> None: ...  # error
def l(value: Callable[Concatenate[P, P], int]) -> None: ...  # error
def m(value: Callable[Concatenate[int, T], int]) -> None: ...  # error
def n(value: Callable[T, int]) -> None: ...  # error
def o(value: type[P]) -> None: ...  # error
def p(value: Callable[[Concatenate[int, P]], int]) -> None: ...  # error
def q(value: Callable[Concatenate, int]) -> None: ...  # error
def r(*args: *P) -> None: ...  # error
def s(value: "Callable[P, int]", other: Callable["P", int]) -> None: ...

class Derives(P): ...  # error
class Lists(list[P]): ...  # error
variable: P  # error

def inside(function: Callable[P, int]) -> None:
    local: P  # error
    other: Callable[P, int] = function
    cast(P, function)  # error
